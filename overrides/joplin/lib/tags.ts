import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { hiddenNotes } from './notes.js';
import { scan, type With } from './records.js';

export function tagsOf(context: Context, noteId: string): Promise<{ id: string; title: string }[]> {
  return scan(context, ['id', 'title'], (query) => context.all.listNoteTags({ path: { id: noteId }, query }));
}

export async function hasTag(context: Context, noteId: string, tagId: string): Promise<boolean> {
  return (await tagsOf(context, noteId)).some((tag) => tag.id === tagId);
}

/** Every note with a tag. Joplin's own list leaves out the trash, whose notes come back with their tags. */
export async function notesTagged(
  context: Context,
  tagId: string,
): Promise<With<Note, 'id' | 'parent_id'>[]> {
  const notes: With<Note, 'id' | 'parent_id'>[] = await scan(context, ['id', 'parent_id'], (query) =>
    context.all.listTagNotes({ path: { id: tagId }, query }),
  );
  for await (const note of hiddenNotes(context, 'deleted_time')) {
    if (await hasTag(context, note.id, tagId)) notes.push(note);
  }
  return notes;
}

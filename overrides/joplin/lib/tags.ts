import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { hiddenNotes } from './notes.js';
import { LARGEST_PAGE } from './paging.js';
import { columnsOf, scan, type With } from './records.js';

const FEWEST_FOR_A_LIST = 20;
/** Joplin loads about so many of a tag's notes in the time of one small request. */
const LOADS_PER_REQUEST = 15;

export function tagsOf(context: Context, noteId: string): Promise<{ id: string; title: string }[]> {
  return scan(context, ['id', 'title'], (query) => context.all.listNoteTags({ path: { id: noteId }, query }));
}

export async function hasTag(context: Context, noteId: string, tagId: string): Promise<boolean> {
  return (await tagsOf(context, noteId)).some((tag) => tag.id === tagId);
}

/** `tags` can be asked for among the fields of a list, though it is no column. */
export function withoutTagsField(fields: string): string {
  return columnsOf(fields)
    .filter((name) => name !== 'tags')
    .join();
}

/** The notes of one page, each with the titles of its tags if `fields` asks for them. */
export async function withTags<Row extends { id?: string }>(
  context: Context,
  notes: Row[],
  fields: string,
): Promise<(Row & { tags?: string[] })[]> {
  if (!columnsOf(fields).includes('tags')) return notes;
  return context.map(notes, async (note) => {
    const tags = await tagsOf(context, note.id ?? '');
    return { ...note, tags: tags.map(({ title }) => title).sort() };
  });
}

/**
 * The notes outside the trash that have a tag, unless it is cheaper to ask `chosen` notes for theirs. Joplin loads
 * all of a tag's notes for each page, so the cost of that list grows with the square of its length.
 */
export async function fewNotesTagged(
  context: Context,
  id: string,
  chosen: number,
): Promise<string[] | undefined> {
  if (chosen < FEWEST_FOR_A_LIST) return undefined;
  const query = { fields: 'id', order_by: 'id' } as const;
  const most = Math.floor(Math.sqrt(chosen * LOADS_PER_REQUEST * LARGEST_PAGE));
  const beyond = await context.read.listTagNotes({
    path: { id },
    query: { ...query, page: most + 1, limit: 1 },
  });
  if (beyond.items.length > 0) return undefined;
  const notes = await scan(context, ['id'], (whole) =>
    context.all.listTagNotes({ path: { id }, query: whole }),
  );
  return notes.map((note) => note.id);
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

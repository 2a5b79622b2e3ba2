// What the later calls of a batch see of the earlier ones.
import type { Context, Foreseen, PlannedRecord, Verdict } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { quoted } from '../../common/words.js';
import { hasTag, tagsOf } from './tags.js';

/** Joplin keeps a note's tags apart from it. Here their ids stand in for that table. */
export type PlannedNote = PlannedRecord<Note & { tags: string[] }>;

interface Tagging {
  tagId: string;
  noteId: string;
  isOn: boolean;
}

export function hasChanged({ isNew, changed }: PlannedRecord<object>, ...fields: string[]): boolean {
  return isNew || fields.some((field) => changed.includes(field));
}

/** For a list that leaves out the trash, and picks by one field. */
export function byField(note: PlannedNote, field: 'parent_id' | 'tags', id: string): Verdict {
  if (!hasChanged(note, field, 'deleted_time')) return 'as before';
  if (note.after.deleted_time) return false;
  const value = note.after[field];
  return value === undefined ? 'unknown' : [value].flat().includes(id);
}

async function describeTagging(
  { read, orMissing }: Context,
  { tagId, noteId, isOn }: Tagging,
): Promise<Foreseen[]> {
  // A tag that the same call creates has no id yet.
  const tag = typeof tagId === 'string' ? await orMissing(read.getTag({ path: { id: tagId } })) : undefined;
  const detail = `${isOn ? 'Gains' : 'Loses'} ${tag?.title === undefined ? 'a new tag' : `the tag ${quoted(tag.title)}`}.`;
  return [{ kind: 'note', effect: 'update', id: noteId, fields: {}, detail }];
}

async function effectsOfTagging(context: Context, { tagId, noteId, isOn }: Tagging): Promise<Foreseen[]> {
  const note = await context.read.getNote({ path: { id: noteId } });
  const tag = await context.read.getTag({ path: { id: tagId } });
  const before = (await tagsOf(context, noteId)).map(({ id }) => id);
  const tags = [...before.filter((id) => id !== tagId), ...(isOn ? [tagId] : [])];
  return [
    { kind: 'note', effect: 'update', id: noteId, was: { ...note, tags: before }, fields: { tags } },
    // Only a record that is planned can join a list.
    { kind: 'tag', effect: 'update', id: tagId, was: tag, fields: {} },
  ];
}

type Hook<Request, Result> = (context: Context & { request: Request }) => Promise<Result>;

/** The hooks of putting a tag on a note, or of taking it off. */
export function taggingHooks<Request extends { path: { id: string } }>(
  isOn: boolean,
  noteIdOf: (request: Request) => string,
): {
  foresee: Hook<Request, Foreseen[]>;
  sideEffects: Hook<Request, Foreseen[]>;
  isDone: Hook<Request, boolean>;
} {
  const taggingOf = (request: Request): Tagging => ({
    tagId: request.path.id,
    noteId: noteIdOf(request),
    isOn,
  });
  return {
    foresee: (context) => describeTagging(context, taggingOf(context.request)),
    sideEffects: (context) => effectsOfTagging(context, taggingOf(context.request)),
    isDone: async (context) =>
      (await hasTag(context, noteIdOf(context.request), context.request.path.id)) === isOn,
  };
}

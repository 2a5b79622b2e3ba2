import type { Context, Write, Writer } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { firstFew, quoted } from '../../common/words.js';
import { hiddenNotes } from './notes.js';
import { scan, type With } from './records.js';

export interface NamedTag {
  id: string;
  title: string;
}

export function allTags(context: Context): Promise<NamedTag[]> {
  return scan(context, ['id', 'title'], (query) => context.all.listTags({ query }));
}

export function tagsOf(context: Context, noteId: string): Promise<NamedTag[]> {
  return scan(context, ['id', 'title'], (query) => context.all.listNoteTags({ path: { id: noteId }, query }));
}

export async function hasTag(context: Context, noteId: string, tagId: string): Promise<boolean> {
  return (await tagsOf(context, noteId)).some((tag) => tag.id === tagId);
}

export function titleKey(title: string): string {
  return title.trim().normalize().toLowerCase();
}

/** The tag with this id or title. Exact spelling wins, as Joplin lets "Été" and "été" both exist. */
export function findTag({ refuse }: Context, tags: NamedTag[], reference: string): NamedTag | undefined {
  const wanted = reference.trim();
  const exact = tags.find(({ id, title }) => id === wanted || title === wanted);
  const alike = exact ? [exact] : tags.filter(({ title }) => titleKey(title) === titleKey(wanted));
  if (alike.length < 2) return alike[0];
  const candidates = firstFew(alike.map((tag) => `${quoted(tag.title)} (${tag.id})`));
  throw refuse(`${quoted(reference)} fits several tags: ${candidates}. Give the id of one.`);
}

export async function requireTag(context: Context, reference: string): Promise<NamedTag> {
  const tag = findTag(context, await allTags(context), reference);
  if (tag) return tag;
  throw context.refuse(`The tag ${quoted(reference)} was not found. Choose one from tags_list.`, 'not-found');
}

/** The id of the one tag that an id or a title means. */
export async function resolveTag(reference: string, context: Context): Promise<string> {
  return /^[0-9a-f]{32}$/.test(reference) ? reference : (await requireTag(context, reference)).id;
}

/** The ids for these titles. The id of a tag that is new stands for the reply of one of `creates`. */
export async function planTags(
  context: Context,
  write: Writer<'createTag'>,
  titles: string[],
): Promise<{ ids: string[]; creates: Write[] }> {
  const tags = titles.length > 0 ? await allTags(context) : [];
  const ids = new Set<string>();
  const creates = new Map<string, Write>();
  for (const title of titles) {
    const existing = findTag(context, tags, title);
    if (existing) ids.add(existing.id);
    else if (!creates.has(titleKey(title))) {
      const create = write.createTag({ body: { title: title.trim() } });
      creates.set(titleKey(title), create);
      ids.add(create.ref('id'));
    }
  }
  return { ids: [...ids], creates: [...creates.values()] };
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

/** Whether a note has a tag. Both must exist, which Joplin does not check. */
export async function isAttached(
  context: Context,
  ids: { tag_id: string; note_id: string },
): Promise<boolean> {
  await context.read.getTag({ path: { id: ids.tag_id } });
  await context.read.getNote({ path: { id: ids.note_id }, query: { fields: 'id' } });
  return hasTag(context, ids.note_id, ids.tag_id);
}

import type { Context, Done, Write, Writer } from '../../../generated/joplin/handlers.js';
import type { Note, Requests } from '../../../generated/joplin/types.js';
import { htmlToText } from '../../../generated/runtime/policies/text/html.js';
import { type FetchPage, type Page, walk } from './paging.js';
import { having, onlyColumns, plusColumns, scan, type With } from './records.js';
import { withIsoDates } from './todos.js';

export type WholeNote = With<Note, 'id' | 'title' | 'body' | 'parent_id' | 'deleted_time'>;
export type PlacedNote = With<Note, 'id' | 'parent_id'>;

export const STILL_ENCRYPTED =
  'This note is still encrypted. Enter the master password in Joplin, then try again.';

const MARKS = ['deleted_time', 'is_conflict', 'encryption_applied', 'is_locked'] as const;
const HTML_MARKUP = 2;
const ALWAYS_SHOWN = 'id,title,body,parent_id,created_time,updated_time';
const SHOWN_WHEN_SET = ['source_url', 'author', 'is_conflict', 'deleted_time'] as const;

export async function readNote(context: Context, id: string): Promise<WholeNote> {
  const note = await context.read.getNote({ path: { id } });
  if (note.encryption_applied) throw context.refuse(STILL_ENCRYPTED);
  return having(context, note, ['id', 'title', 'body', 'parent_id', 'deleted_time']);
}

export function isHtml(note: Note): boolean {
  return note.markup_language === HTML_MARKUP;
}

export function textOf(note: Note): string {
  return isHtml(note) ? htmlToText(note.body ?? '') : (note.body ?? '');
}

/** A note without the columns that say nothing about it. */
export function shownNote(note: Note): ReturnType<typeof withIsoDates<Note>> {
  const todo = note.is_todo ? ['is_todo', 'todo_due', 'todo_completed'] : [];
  const dates = (['created_time', 'updated_time'] as const)
    .filter((name) => note[`user_${name}`] !== note[name])
    .map((name) => `user_${name}`);
  const fields = plusColumns(ALWAYS_SHOWN, ...dates, ...todo, ...SHOWN_WHEN_SET.filter((name) => note[name]));
  return withIsoDates(onlyColumns(note, fields));
}

/** The plan of a tool that edits one note. `extra` joins the note in the result. */
export function editPlan<Extra extends object>(
  write: Writer<'updateNote'>,
  note: WholeNote,
  changes: Requests['updateNote']['body'],
  extra: Extra,
): { writes: Write[]; result: (done: Done) => ReturnType<typeof shownNote> & Extra } {
  const edit = write.updateNote({ path: { id: note.id }, body: changes }, { seen: note });
  return { writes: [edit], result: (done) => ({ ...shownNote(done.replyOf(edit)), ...extra }) };
}

/** A list that is sorted by a mark ends with the last note that has it. */
export function markedOnly(page: Page<Note>, order: string | undefined): Page<Note> {
  const mark = MARKS.find((name) => name === order);
  if (!mark) return page;
  const items = page.items.filter((note) => note[mark]);
  return { items, has_more: page.has_more && items.length === page.items.length };
}

/** The notes with a mark, such as the trash, last deleted first. Joplin has no filter for these, but sorts them first. */
export async function* hiddenNotes(
  context: Context,
  mark: (typeof MARKS)[number],
  fields = 'id',
): AsyncGenerator<PlacedNote> {
  const query = {
    fields: plusColumns(fields, 'id', 'parent_id', mark),
    include_deleted: 1,
    include_conflicts: 1,
    order_by: mark,
    order_dir: 'DESC',
  } as const;
  // A page is read to its end, since that is where a batch puts what it will have moved to the trash.
  const marked: FetchPage<Note> = async (position) =>
    markedOnly(await context.read.listNotes({ query: { ...query, ...position } }), mark);
  for await (const note of walk(marked)) yield having(context, note, ['id', 'parent_id']);
}

/** The notes outside the trash whose text holds an id. A substring search needs no index, so it never lags. */
export function notesHolding(
  context: Context,
  id: string,
): Promise<With<Note, 'id' | 'title' | 'body' | 'parent_id'>[]> {
  return scan(context, ['id', 'title', 'body', 'parent_id', 'markup_language'], (query) =>
    context.all.search({ query: { ...query, query: `/${id}` } }),
  );
}

/** The notes directly in a notebook. Joplin shows conflict copies elsewhere, yet lists them here. */
export async function notesIn(
  context: Context,
  notebookId: string,
  columns: readonly ('id' | 'title' | 'parent_id' | 'encryption_applied')[] = [],
): Promise<With<Note, 'id'>[]> {
  const notes = await scan(context, [...new Set(['id', 'is_conflict', ...columns] as const)], (query) =>
    context.all.listFolderNotes({ path: { id: notebookId }, query }),
  );
  return notes.filter((note) => !note.is_conflict);
}

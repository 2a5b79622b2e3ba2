import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import type { Found } from '../../../generated/runtime/finding.js';
import { noteSearch } from './note-search.js';
import { notesIn } from './notes.js';
import { plusColumns, scan, type With } from './records.js';

const COLUMNS = ['id', 'title', 'parent_id', 'encryption_applied'] as const;
const FEWEST_FOR_A_LIST = 100;
/** A page has a hundred, so the list takes at most one request for every five ids. */
const NOTES_PER_ID = 20;

/** The notes that a search finds, or those directly in some notebooks, or those that are both. */
export async function selectNotes(
  context: Context,
  text: string | undefined,
  notebookIds: Set<string> | undefined,
): Promise<With<Note, 'id'>[]> {
  const query = text?.trim();
  if (query === undefined)
    return (await context.map([...(notebookIds ?? [])], (id) => notesIn(context, id, COLUMNS))).flat();
  const search = await noteSearch(context, query);
  const hits = await scan(context, COLUMNS, (columns) => {
    const fields = plusColumns(columns.fields, ...search.columns);
    if (search.listed) return collected(search.listed(fields));
    return context.all.search({ query: { ...columns, fields, query: search.query } });
  });
  return hits.filter((note) => (notebookIds?.has(note.parent_id) ?? true) && (search.passes?.(note) ?? true));
}

/** Reads the list of all notes where that takes far fewer requests than one for each id. */
export async function notesWithIds(
  context: Context,
  ids: string[],
): Promise<Found<With<Note, 'id'>, string>> {
  const wanted = new Set(ids);
  const listed = (await fewNotes(context, wanted.size)).filter(({ id }) => wanted.has(id));
  const byId = new Map<string, With<Note, 'id'>>(listed.map((note) => [note.id, note]));
  // A list lacks the notes that a batch is still to create.
  const { found, missing } = await context.records.note.byIds(ids.filter((id) => !byId.has(id)));
  for (const note of found) byId.set(note.id, note);
  return { found: [...wanted].flatMap((id) => byId.get(id) ?? []), missing };
}

/** Every note, or none if there are too many for so few ids. A confined list may cost any number of requests. */
async function fewNotes(context: Context, chosen: number): Promise<With<Note, 'id'>[]> {
  if (chosen < FEWEST_FOR_A_LIST || context.settings.notebooks !== undefined) return [];
  const most = chosen * NOTES_PER_ID;
  const hidden = { include_deleted: 1, include_conflicts: 1 } as const;
  const beyond = await context.read.listNotes({
    query: { ...hidden, fields: 'id', order_by: 'id', page: most + 1, limit: 1 },
  });
  if (beyond.items.length > 0) return [];
  return scan(context, [...COLUMNS, 'deleted_time'], (query) =>
    context.all.listNotes({ query: { ...hidden, ...query } }, { most: Infinity }),
  );
}

async function collected(notes: AsyncIterable<Note>): Promise<Note[]> {
  const all: Note[] = [];
  for await (const note of notes) all.push(note);
  return all;
}

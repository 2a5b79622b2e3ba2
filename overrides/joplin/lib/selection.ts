import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { noteSearch } from './note-search.js';
import { notesIn } from './notes.js';
import { plusColumns, scan, type With } from './records.js';

const COLUMNS = ['id', 'title', 'parent_id', 'encryption_applied'] as const;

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

async function collected(notes: AsyncIterable<Note>): Promise<Note[]> {
  const all: Note[] = [];
  for await (const note of notes) all.push(note);
  return all;
}

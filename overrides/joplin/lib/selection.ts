import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { quote } from '../../../generated/runtime/words.js';
import { notesIn } from './notes.js';
import { exactSearch, notebookTitles, queryProblem } from './query.js';
import { plusColumns, scan, type With } from './records.js';

const COLUMNS = ['id', 'title', 'parent_id'] as const;

/** The notes that a search finds, or those directly in a notebook, or those that are both. */
export async function selectNotes(
  context: Context,
  text: string | undefined,
  parentId: string | undefined,
): Promise<With<Note, 'id'>[]> {
  const query = text?.trim();
  if (query === undefined) return notesIn(context, parentId ?? '', COLUMNS);
  await checkQuery(context, query);
  const exact = exactSearch(query);
  const hits = await scan(context, COLUMNS, (columns) => {
    const fields = exact ? plusColumns(columns.fields, 'body') : columns.fields;
    return context.all.search({ query: { ...columns, fields, query: exact?.query ?? query } });
  });
  return hits.filter((note) => (!parentId || note.parent_id === parentId) && (!exact || exact.matches(note)));
}

/** Refuses a note search that Joplin would answer with every note, or with none, without saying why. */
export async function checkQuery(context: Context, query: string): Promise<void> {
  const problem = queryProblem(query);
  if (problem) throw context.refuse(problem);
  for (const title of notebookTitles(query)) {
    const { all } = await context.records.notebook.list();
    if (all.some((notebook) => notebook.title.toLowerCase() === title.toLowerCase())) continue;
    throw context.refuse(
      `No notebook has the title ${quote(title)}. notebook: takes one title from folders_tree, in quotes if it has spaces, and no id or path.`,
    );
  }
}

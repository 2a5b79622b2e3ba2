import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { count, firstFew, quoted } from '../../common/words.js';
import { liveNotebooks } from './notebook-lookup.js';
import { noteIdsIn } from './notes.js';
import { exactSearch, notebookTitles, queryProblem } from './query.js';
import { having, plusColumns, scan } from './records.js';

export interface Selector {
  note_ids?: string[] | undefined;
  query?: string | undefined;
  parent_id?: string | undefined;
}

export interface Selection {
  notes: { id: string; parent_id: string }[];
  not_found?: string[];
  in_trash?: string[];
}

/** All the notes that a bulk change is for, found before any is touched. */
export async function selectNotes(context: Context, selector: Selector): Promise<Selection> {
  const { note_ids, parent_id } = selector;
  const query = selector.query?.trim();
  if (note_ids) {
    if ((query ?? parent_id) === undefined) return selectByIds(context, [...new Set(note_ids)]);
    throw context.refuse('Give note_ids alone, without query or parent_id. To move notes, use move_to.');
  }
  if (query === undefined) {
    if (!parent_id) throw context.refuse('Choose the notes with note_ids, query or parent_id.');
    return { notes: (await noteIdsIn(context, parent_id)).map((id) => ({ id, parent_id })) };
  }
  await checkQuery(context, query);
  const exact = exactSearch(query);
  const hits = await scan(context, ['id', 'parent_id'], (columns) => {
    const fields = exact ? plusColumns(columns.fields, 'title', 'body') : columns.fields;
    return context.all.search({ query: { ...columns, fields, query: exact?.query ?? query } });
  });
  const fits = (note: Note): boolean =>
    (!parent_id || note.parent_id === parent_id) && (!exact || exact.matches(note));
  return { notes: hits.filter(fits) };
}

/** A warning for a choice that came up empty, if the notebooks below hold notes. */
export async function notesBelowWarning(context: Context, parentId: string): Promise<string[]> {
  const notebooks = await liveNotebooks(context);
  const below = await context.map(notebooks.withDescendants(parentId).slice(1), async ({ id }) => {
    const { length } = await noteIdsIn(context, id);
    return length > 0 ? [`${quoted(notebooks.pathOf(id))} (${count(length, 'note')})`] : [];
  });
  const holding = firstFew(below.flat());
  if (holding === '') return [];
  return [
    `parent_id takes only the notes directly in a notebook. Its sub-notebooks hold notes: ${holding}. Call once for each.`,
  ];
}

/** Refuses a note search that Joplin would answer with every note, or with none, without saying why. */
export async function checkQuery(context: Context, query: string): Promise<void> {
  const problem = queryProblem(query);
  if (problem) throw context.refuse(problem);
  for (const title of notebookTitles(query)) {
    const { all } = await liveNotebooks(context);
    if (all.some((notebook) => notebook.title.toLowerCase() === title.toLowerCase())) continue;
    throw context.refuse(
      `No notebook has the title ${quoted(title)}. notebook: takes one title from folders_tree, in quotes if it has spaces, and no id or path.`,
    );
  }
}

async function selectByIds(context: Context, ids: string[]): Promise<Selection> {
  const query = { fields: 'id,parent_id,deleted_time' };
  const found = await context.map(ids, (id) =>
    context.orMissing(context.read.getNote({ path: { id }, query })),
  );
  const not_found = ids.filter((_, index) => !found[index]);
  const in_trash = ids.filter((_, index) => found[index]?.deleted_time);
  return {
    notes: found.flatMap((note) =>
      note && !note.deleted_time ? having(context, note, ['id', 'parent_id']) : [],
    ),
    ...(not_found.length > 0 && { not_found }),
    ...(in_trash.length > 0 && { in_trash }),
  };
}

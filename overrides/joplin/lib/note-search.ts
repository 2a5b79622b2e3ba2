// What Joplin's search leaves to the server: exact text, its limits, and notebooks by id or path.
import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { ToolError } from '../../../generated/runtime/errors.js';
import { quote } from '../../../generated/runtime/words.js';
import { resolveNotebook } from './notebooks.js';
import { isHtml, textOf } from './notes.js';
import { walk } from './paging.js';
import { type ExactSearch, exactSearch, queryProblem, type Term, termsOf } from './query.js';
import { scan } from './records.js';

export interface NoteSearch {
  /** For Joplin. It finds every note that matches, and perhaps more. */
  query: string;
  /** Absent when Joplin's answer is right as it is. */
  passes?: (note: Note) => boolean;
  /** Those that `passes` looks at. */
  columns: string[];
  exact?: ExactSearch;
  /** A shorter way than `query` to every note that may pass. */
  listed?: ((fields: string) => AsyncGenerator<Note>) | undefined;
}

interface NotebookLimit extends Term {
  /** The notebooks that it names, with all below them. */
  ids: string[];
  /** Joplin knows a notebook only by this. */
  title: string;
  isByTitle: boolean;
}

const unquoted = ({ value }: Term): string => value.replaceAll('"', '');

/** Refuses a query that Joplin would answer with every note, or with none, without saying why. */
export async function noteSearch(context: Context, query: string): Promise<NoteSearch> {
  const problem = queryProblem(query);
  if (problem) throw context.refuse(problem);
  const terms = termsOf(query);
  const exact = exactSearch(query);
  const named = terms.filter(({ filter }) => filter === 'notebook');
  const found = await context.map(named, (term) => notebookLimit(context, term));
  const limits = found.filter((limit) => limit !== undefined);
  if (!exact && limits.every(({ isByTitle }) => isByTitle)) return { query, columns: [] };
  if (limits.length < named.length) {
    throw context.refuse(
      'notebook: takes no wildcard in a query that starts with "/", nor beside an id or a path. Name each notebook: a note may be in any of them.',
    );
  }
  const [wanted, unwanted] = [false, true].map(
    (negated) => new Set(limits.flatMap((limit) => (limit.negated === negated ? limit.ids : []))),
  ) as [Set<string>, Set<string>];
  const isPlaced = ({ parent_id = '' }: Note): boolean =>
    (wanted.size === 0 || wanted.has(parent_id)) && !unwanted.has(parent_id);
  if (!exact) return { query: byTitles(terms, limits), passes: isPlaced, columns: ['parent_id'] };

  const tags = await context.map(
    terms.filter(({ filter }) => filter === 'tag'),
    (term) => tagLimit(context, term),
  );
  const tagId = tags.find(({ negated }) => !negated)?.id;
  const isLimited = tagId !== undefined || wanted.size > 0;
  return {
    query: exact.query,
    exact,
    columns: ['id', 'title', 'body', 'markup_language', 'parent_id', 'is_conflict'],
    passes: (note) =>
      !note.is_conflict &&
      isPlaced(note) &&
      tags.every(({ notes, negated }) => notes.has(note.id ?? '') !== negated) &&
      (exact.matches(note) || (isHtml(note) && exact.matches({ ...note, body: textOf(note) }))),
    listed: exact.isVague && isLimited ? (fields) => notesOf(context, tagId, wanted, fields) : undefined,
  };
}

/** A title means every notebook that has it, as it does to Joplin. Undefined for a pattern. */
async function notebookLimit(context: Context, term: Term): Promise<NotebookLimit | undefined> {
  const name = unquoted(term);
  const notebooks = await context.records.notebook.list();
  const titled = notebooks.all.filter(({ title }) => title.toLowerCase() === name.toLowerCase());
  const isByTitle = titled.length > 0;
  if (!isByTitle && /[*%]/.test(name)) return undefined;
  const roots = isByTitle ? titled.map(({ id }) => id) : [await notebookAt(context, name)];
  const ids = roots.flatMap((root) => notebooks.withDescendants(root).map(({ id }) => id));
  return { ...term, ids, title: notebooks.get(roots[0] ?? '')?.title ?? name, isByTitle };
}

async function notebookAt(context: Context, reference: string): Promise<string> {
  try {
    return await resolveNotebook(reference, context);
  } catch (error) {
    if (!(error instanceof ToolError) || error.kind !== 'not-found') throw error;
    throw context.refuse(
      `No notebook has the title, path or id ${quote(reference)}; one with spaces needs double quotes. ${error.message}`,
      'not-found',
    );
  }
}

/** The query with titles for its notebooks. Others may share a title, so none can be left out by it. */
function byTitles(terms: Term[], limits: NotebookLimit[]): string {
  const patterns = limits.flatMap(({ negated, title }) =>
    negated ? [] : title.replace(/[^a-zA-Z\d]+/g, '*'),
  );
  return [
    ...terms.flatMap(({ filter, source }) => (filter === 'notebook' ? [] : source)),
    ...(patterns.length > 0 ? patterns : ['*']).map((pattern) => `notebook:${pattern}`),
  ].join(' ');
}

async function tagLimit(
  context: Context,
  term: Term,
): Promise<{ id: string; notes: Set<string>; negated: boolean }> {
  const { id } = await context.records.tag.require(unquoted(term));
  const notes = await scan(context, ['id'], (query) => context.all.listTagNotes({ path: { id }, query }));
  return { id, notes: new Set(notes.map((note) => note.id)), negated: term.negated };
}

async function* notesOf(
  { read }: Context,
  tagId: string | undefined,
  notebookIds: Iterable<string>,
  fields: string,
): AsyncGenerator<Note> {
  const [list, ids] =
    tagId === undefined ? [read.listFolderNotes, notebookIds] : [read.listTagNotes, [tagId]];
  for (const id of ids)
    yield* walk((position) => list({ path: { id }, query: { ...position, fields, order_by: 'id' } }));
}

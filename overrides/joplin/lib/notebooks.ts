import type { Context, RecordSet } from '../../../generated/joplin/handlers.js';
import { firstFew, quote } from '../../../generated/runtime/words.js';
import { entriesOf } from './entries.js';
import { scan } from './records.js';

export type Notebooks = RecordSet<'notebook'>;
export type NotebookNode = { id: string; title: string; read_only?: true; children: NotebookNode[] };

const byTitle = new Intl.Collator('en', { numeric: true });

/** With those in the trash, which only a search lists. */
export async function everyNotebook(context: Context): Promise<Notebooks> {
  const { notebook } = context.records;
  const trashed = await scan(context, ['id', 'title', 'parent_id', 'deleted_time'], (query) =>
    context.all.search({ query: { ...query, query: '*', type: 'folder' } }),
  );
  return notebook.setOf([...trashed, ...(await notebook.list()).all]);
}

/** The server's hooks put this mark in every list of notebooks. */
export function isReadOnly(notebook: object): boolean {
  return 'read_only' in notebook;
}

/** The ids that a call's parent_id and sub_notebooks mean. Undefined for every notebook. */
export async function notebooksChosen(
  context: Context,
  { parent_id, sub_notebooks }: { parent_id?: string | undefined; sub_notebooks?: boolean | undefined },
  among = ({ records }: Context): Promise<Notebooks> => records.notebook.list(),
): Promise<Set<string> | undefined> {
  if (!parent_id) return undefined;
  const below = sub_notebooks ? (await among(context)).withDescendants(parent_id) : [];
  return new Set([parent_id, ...below.map(({ id }) => id)]);
}

/** A confined server sees nothing above its notebooks, but a person still writes the whole path. */
async function asSeen(reference: string, context: Context): Promise<string | undefined> {
  const path = reference.replace(/^\s*\//, '');
  const confining = entriesOf(context, 'notebooks');
  const shortened = (confining?.concat(entriesOf(context, 'readOnlyNotebooks') ?? []) ?? [])
    .map((setting) => setting.replace(/^\/|\/$/g, ''))
    .filter((entry) => `${path}/`.toLowerCase().startsWith(`${entry}/`.toLowerCase()))
    .map((entry) => `/${path.slice(entry.lastIndexOf('/') + 1)}`);
  const notebooks = await context.records.notebook.list();
  return [reference, ...shortened].find((reading) => notebooks.matching(reading).length > 0);
}

/** The id of the one notebook, outside the trash, that an id or a path means. */
export async function resolveNotebook(reference: string, context: Context): Promise<string> {
  const seen = await asSeen(reference, context);
  const [trashed] = seen === undefined ? (await everyNotebook(context)).matching(reference) : [];
  if (!trashed) return (await context.records.notebook.require(seen ?? reference)).id;
  throw context.refuse(
    `The notebook ${quote(reference)} is in the trash. Choose from folders_tree.`,
    'not-found',
  );
}

/** A path given as a title would make one notebook of that name, and the real path would then fit two. */
export async function refusePathAsTitle(
  context: Context,
  title: string,
  literalParent: string,
): Promise<void> {
  const parts = title.split('/').filter((part) => part.trim() !== '');
  for (let depth = parts.length - 1; depth > 0; depth -= 1) {
    const above = parts.slice(0, depth).join('/').trim();
    if ((await asSeen(above, context)) === undefined) continue;
    const below = parts.slice(depth).map((part) => quote(part.trim()));
    const titles = below.length > 1 ? `${firstFew(below)}, one level per call` : below.join();
    throw context.refuse(
      `title is not a path, and the notebook ${quote(above)} exists. To go inside it, give parent_id ${quote(above)} and title ${titles}. To keep the slash in the title, give parent_id ${quote(literalParent)}.`,
    );
  }
}

/** Each notebook once, siblings by title. */
export function treeOf(notebooks: Notebooks): NotebookNode[] {
  const nodes = new Map<string, NotebookNode>();
  const top: NotebookNode[] = [];
  for (const notebook of notebooks.parentsFirst()) {
    const { id, title, parent_id } = notebook;
    const node: NotebookNode = { id, title, ...(isReadOnly(notebook) && { read_only: true }), children: [] };
    (nodes.get(parent_id)?.children ?? top).push(node);
    nodes.set(id, node);
  }
  for (const siblings of [top, ...[...nodes.values()].map((node) => node.children)])
    siblings.sort((a, b) => byTitle.compare(a.title, b.title));
  return top;
}

export async function notebookTree(
  { records }: Context,
  rootId: string | undefined,
): Promise<NotebookNode[]> {
  const notebooks = await records.notebook.list();
  return treeOf(rootId === undefined ? notebooks : records.notebook.setOf(notebooks.withDescendants(rootId)));
}

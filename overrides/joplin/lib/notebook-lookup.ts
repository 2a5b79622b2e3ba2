import type { Context } from '../../../generated/joplin/handlers.js';
import { firstFew, quoted } from '../../common/words.js';
import { type Notebook, type NotebookNode, Notebooks } from './notebooks.js';
import { noteIdsIn } from './notes.js';
import { scan } from './records.js';

const COLUMNS = ['id', 'title', 'parent_id', 'deleted_time'] as const;

export async function liveNotebooks(context: Context): Promise<Notebooks> {
  return new Notebooks(await scan(context, COLUMNS, (query) => context.all.listFolders({ query })));
}

/** With those in the trash, which only a search lists. */
export async function everyNotebook(context: Context): Promise<Notebooks> {
  const trashed = await scan(context, COLUMNS, (query) =>
    context.all.search({ query: { ...query, query: '*', type: 'folder' } }),
  );
  return new Notebooks([...trashed, ...(await liveNotebooks(context)).all]);
}

/** The entries of JOPLIN_NOTEBOOKS. */
export function configuredNotebooks({ settings }: Context): string[] | undefined {
  return settings.notebooks
    ?.split(/[,\n]/)
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '');
}

/** The id of the one notebook, outside the trash, that an id or a path means. */
export async function resolveNotebook(reference: string, context: Context): Promise<string> {
  const notebooks = await liveNotebooks(context);
  const [found, ...rivals] = matches(notebooks, reference, context);
  if (!found) {
    const trashed = (await everyNotebook(context)).matching(reference).length > 0;
    const why = trashed ? 'is in the trash' : 'was not found';
    throw context.refuse(
      `The notebook ${quoted(reference)} ${why}. Choose one from folders_tree.`,
      'not-found',
    );
  }
  if (rivals.length === 0) return found.id;
  const candidates = [found, ...rivals].map(({ id }) => `${quoted(notebooks.pathOf(id))} (${id})`);
  throw context.refuse(
    `${quoted(reference)} fits several notebooks: ${firstFew(candidates)}. Give the id of one.`,
  );
}

/** A confined server sees nothing above its notebooks, but a person still writes the whole path. */
function matches(notebooks: Notebooks, reference: string, context: Context): Notebook[] {
  const direct = notebooks.matching(reference);
  if (direct.length > 0) return direct;
  const path = reference.replace(/^\s*\//, '');
  const shortened = (configuredNotebooks(context) ?? []).flatMap((setting) => {
    const entry = setting.replace(/^\/|\/$/g, '');
    if (!`${path}/`.toLowerCase().startsWith(`${entry}/`.toLowerCase())) return [];
    return notebooks.matching(`/${path.slice(entry.lastIndexOf('/') + 1)}`);
  });
  return [...new Set(shortened)];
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
    if (matches(await liveNotebooks(context), above, context).length === 0) continue;
    const below = parts.slice(depth).map((part) => quoted(part.trim()));
    const titles = below.length > 1 ? `${firstFew(below)}, one level per call` : below.join();
    throw context.refuse(
      `title is not a path, and the notebook ${quoted(above)} exists. To go inside it, give parent_id ${quoted(above)} and title ${titles}. To keep the slash in the title, give parent_id ${quoted(literalParent)}.`,
    );
  }
}

/** Joplin stores any parent id, and then shows the item nowhere. */
export async function requireParent(context: Context, id: string): Promise<void> {
  const parent = await context.read.getFolder({ path: { id } });
  if (parent.deleted_time) {
    throw context.refuse(`The notebook ${id} is in the trash. Choose one from folders_tree.`);
  }
}

export async function reasonToKeepNotebook(context: Context, id: string): Promise<string | undefined> {
  const hasChildren = (await liveNotebooks(context)).all.some((notebook) => notebook.parent_id === id);
  const hasContents = hasChildren || (await noteIdsIn(context, id)).length > 0;
  return hasContents ? 'The notebook holds something now, so it stays.' : undefined;
}

export async function notebookTree(context: Context, rootId: string | undefined): Promise<NotebookNode[]> {
  const notebooks = await liveNotebooks(context);
  return (rootId === undefined ? notebooks : new Notebooks(notebooks.withDescendants(rootId))).tree();
}

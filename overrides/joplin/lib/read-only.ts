// Which notebooks JOPLIN_READ_ONLY_NOTEBOOKS protects, and how handlers get to know that.
import type { Context, ReadCall } from '../../../generated/joplin/handlers.js';
import type { Folder } from '../../../generated/joplin/types.js';
import { entriesOf, namedBy } from './entries.js';
import { everyNotebook, isReadOnly, type Notebooks } from './notebooks.js';
import type { Page } from './paging.js';

export const IN_READ_ONLY_NOTEBOOK =
  'Notes in a notebook under JOPLIN_READ_ONLY_NOTEBOOKS cannot be changed.';
export const INTO_READ_ONLY_NOTEBOOK =
  'Nothing can be put in a notebook under JOPLIN_READ_ONLY_NOTEBOOKS. Choose another from folders_tree.';

export interface Protection {
  /** All of Joplin's, in the trash too. */
  notebooks: Notebooks;
  /** One for each entry. */
  roots: string[];
  /** The roots and all below them. */
  ids: Set<string>;
}

/** A context lasts for one plan, which may check thousands of writes. */
const protections = new WeakMap<Context, Promise<Protection | undefined>>();

async function resolve(context: Context): Promise<Protection | undefined> {
  if (!entriesOf(context, 'readOnlyNotebooks')) return undefined;
  const notebooks = await everyNotebook(context);
  const roots = namedBy(context, 'readOnlyNotebooks', notebooks);
  return { notebooks, roots, ids: new Set(notebooks.withDescendants(...roots).map(({ id }) => id)) };
}

/** For the server hooks, whose context sees all of Joplin. Undefined without the setting. */
export function protectionOf(context: Context): Promise<Protection | undefined> {
  const protection = protections.get(context) ?? resolve(context);
  protections.set(context, protection);
  return protection;
}

/** A confined handler cannot follow a path from the top, so each list of notebooks tells it which are read-only. */
export async function withReadOnlyMarks(call: ReadCall, reply: unknown, context: Context): Promise<unknown> {
  const listsNotebooks =
    call.operation === 'listFolders' || (call.operation === 'search' && call.request.query.type === 'folder');
  const protection = listsNotebooks ? await protectionOf(context) : undefined;
  if (!protection) return reply;
  const page = reply as Page<Folder>;
  const items = page.items.map((folder) =>
    protection.ids.has(folder.id ?? '') ? { ...folder, read_only: true } : folder,
  );
  return { ...page, items };
}

/** For handlers and the hooks of operations. */
export async function readOnlyIds(context: Context): Promise<Set<string>> {
  const notebooks = entriesOf(context, 'readOnlyNotebooks') ? (await everyNotebook(context)).all : [];
  return new Set(notebooks.filter(isReadOnly).map(({ id }) => id));
}

import type { JsonObject } from '../templates/runtime/contract.js';

/** The ways in which the stand-ins take records. Each has only its own. */
export interface Seedable {
  addLink(fields: JsonObject): unknown;
  addBookmark(fields: JsonObject): { id: number };
  insert(kind: 'note' | 'folder', fields: JsonObject): { id: string };
}

/** A tool whose work grows with a person's collection. */
export interface Job {
  app: string;
  tool: string;
  /** Stores that many records, and gives the arguments that cover them all. */
  seed(state: Seedable, count: number): JsonObject;
  /** How many records the result accounts for. */
  handled(result: JsonObject): unknown;
}

const CHILDREN_PER_FOLDER = 10;

/** One address in ten repeats the one before it. Nothing fetches them. */
function urls(count: number): string[] {
  return Array.from({ length: count }, (_, index) =>
    index % 10 === 9
      ? `http://127.0.0.1/pages/${index - 1}?utm_source=feed`
      : `http://127.0.0.1/pages/${index}`,
  );
}

function links(args: JsonObject): Job['seed'] {
  return (state, count) => {
    for (const url of urls(count)) state.addLink({ url, name: 'A page', tags: ['inbox'] });
    return args;
  };
}

function bookmarks(args: JsonObject): Job['seed'] {
  return (state, count) => {
    for (const url of urls(count)) state.addBookmark({ url, title: 'A page', tag_names: ['inbox'] });
    return args;
  };
}

function notes(argsFor: (parent_id: string) => JsonObject): Job['seed'] {
  return (state, count) => {
    const parent_id = state.insert('folder', { title: `${count} notes` }).id;
    for (let index = 0; index < count; index++) state.insert('note', { title: `Note ${index}`, parent_id });
    return argsFor(parent_id);
  };
}

function folders(state: Seedable, count: number): JsonObject {
  const ids: string[] = [];
  for (let index = 0; index < count; index++) {
    const parent_id = ids[Math.floor(index / CHILDREN_PER_FOLDER) - 1] ?? '';
    ids.push(state.insert('folder', { title: `Notebook ${index}`, parent_id }).id);
  }
  return {};
}

export const JOBS: Job[] = [
  {
    app: 'linkwarden',
    tool: 'retag_links',
    seed: links({ query: 'page', add_tags: ['read'] }),
    handled: (result) => result.updated_count,
  },
  {
    app: 'linkding',
    tool: 'linkding_bulk_update',
    seed: bookmarks({ q: '#inbox', add_tags: ['read'], confirm: true }),
    handled: (result) => (result.result as JsonObject).updated_count,
  },
  {
    app: 'joplin',
    tool: 'notes_bulk_update',
    seed: notes((parent_id) => ({ parent_id, add_tags: ['read'] })),
    handled: (result) => result.updated,
  },
  {
    app: 'joplin',
    tool: 'run_read_script',
    seed: notes((id) => ({ code: `return (await all.notes_list({ parent_id: '${id}' })).length;` })),
    handled: (result) => result.result,
  },
  {
    app: 'linkwarden',
    tool: 'run_write_script',
    seed: links({
      code: `for (const { id, name } of await all.search_links({})) await tools.update_link({ link_id: id, name: name + id });
        return null;`,
    }),
    handled: (result) => result.done,
  },
  {
    app: 'linkwarden',
    tool: 'find_duplicate_links',
    seed: links({}),
    handled: (result) => result.checked_count,
  },
  {
    app: 'linkding',
    tool: 'linkding_find_duplicates',
    seed: bookmarks({}),
    handled: (result) => result.scanned,
  },
  {
    app: 'joplin',
    tool: 'folders_tree',
    seed: folders,
    handled: (result) => JSON.stringify(result).split('"title":').length - 1,
  },
];

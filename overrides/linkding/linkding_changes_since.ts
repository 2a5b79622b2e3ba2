import type { Handlers } from '../../generated/linkding/handlers.js';
import type { Bookmark } from '../../generated/linkding/types.js';

type Scope = 'active' | 'archived';

export const handler: Handlers['linkding_changes_since'] = async (args, { page }) => {
  const { since, field, scope, limit, max_pages } = args;
  const scopes: Scope[] = scope === 'both' ? ['active', 'archived'] : [scope];
  // In this order, an edit between two pages cannot push another bookmark onto a page already read.
  const sort = 'added_asc';
  const bookmarks: Bookmark[] = [];
  let offset = args.offset ?? 0;
  let pages = 0;
  let next = null;

  while (scopes[0] && pages < max_pages) {
    const list = scopes[0] === 'active' ? page.listBookmarks : page.listArchivedBookmarks;
    const fetched = await list({ query: { [field]: since, sort, limit, offset } });
    bookmarks.push(...fetched.items);
    pages += 1;
    next = fetched.next;
    offset = next?.offset ?? 0;
    if (!next) scopes.shift();
  }

  const [unfinished = null] = scopes;
  const rest = scopes.length > 1 ? 'both' : unfinished;
  return {
    since,
    field,
    scope,
    complete: unfinished === null,
    pages_fetched: pages,
    truncated_scope: unfinished,
    next,
    ...(rest && { note: `For the rest, call again with scope ${rest} and offset ${offset}.` }),
    bookmarks,
  };
};

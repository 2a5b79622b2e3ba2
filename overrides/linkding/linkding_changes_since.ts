import type { Handlers } from '../../generated/linkding/handlers.js';
import type { Bookmark } from '../../generated/linkding/types.js';
import { hitsIn } from './lib/pages.js';

type Scope = 'active' | 'archived';
type Result = Awaited<ReturnType<Handlers['linkding_changes_since']>>;

export const handler: Handlers['linkding_changes_since'] = async (args, context) => {
  const { page, room } = context;
  const { since, field, scope, limit, max_pages } = args;
  const scopes: Scope[] = scope === 'both' ? ['active', 'archived'] : [scope];
  // In this order, an edit between two pages cannot push another bookmark onto a page already read.
  const sort = 'added_asc';
  const bookmarks: Bookmark[] = [];
  let offset = args.offset ?? 0;
  let pages = 0;
  let path = '';
  let used = 0;
  let isFull = false;
  const progress = (): Omit<Result, 'bookmarks'> => {
    const [unfinished = null] = scopes;
    const rest = scopes.length > 1 ? 'both' : unfinished;
    return {
      since,
      field,
      scope,
      complete: unfinished === null,
      pages_fetched: pages,
      truncated_scope: unfinished,
      next: offset > 0 ? { path, offset, limit } : null,
      ...(rest && {
        note: `For the rest, call again with scope ${rest} and offset ${offset}.`,
        continue_with: { scope: rest, offset },
      }),
    };
  };

  while (scopes[0] && pages < max_pages && !isFull) {
    const list = scopes[0] === 'active' ? page.listBookmarks : page.listArchivedBookmarks;
    const fetched = await list({ query: { [field]: since, sort, limit, offset } });
    pages += 1;
    path = fetched.path;
    for (const bookmark of fetched.items) {
      used += JSON.stringify(bookmark).length + 1;
      offset += 1;
      // Stopping here, rather than being cut to the budget later, keeps `complete` true to its word.
      isFull = bookmarks.length > 0 && used > room({ ...progress(), bookmarks: [] });
      if (isFull) {
        offset -= 1;
        break;
      }
      bookmarks.push(bookmark);
    }
    if (offset >= fetched.count || fetched.items.length === 0) {
      scopes.shift();
      offset = 0;
    }
  }

  const isBare = scope === 'active' && bookmarks.length === 0 && !args.offset;
  const hint =
    isBare && (await hitsIn('listArchivedBookmarks', context, { [field]: since }, 'Use scope both.'));
  return { ...progress(), ...hint, bookmarks };
};

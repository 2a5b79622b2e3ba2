// The app's lists of links, read only as far as they are taken.
import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Link, Requests } from '../../../generated/linkwarden/types.js';

export type Query = NonNullable<Requests['searchLinks']['query']>;
/** `isPast` says that no link after this one is wanted. */
export type Lister = (query: Query, isPast?: (link: Link) => boolean) => AsyncGenerator<Link>;

interface Page {
  links: Link[];
  nextCursor: number | null;
}

export const PAGE_SIZE = 50;
export const MOST_EXAMINED = 50_000;
export const OLDEST_FIRST = 1;
export const NEWEST_FIRST = 0;
const FINDS_NOTHING = { query: { searchQueryString: 'before:1970-01-01' } };

export async function take(links: AsyncIterable<Link>, most = Number.POSITIVE_INFINITY): Promise<Link[]> {
  const taken: Link[] = [];
  for await (const link of links) if (taken.push(link) >= most) break;
  return taken;
}

/** Only Meilisearch answers a search without hits with a bare list. */
export async function hasMeilisearch({ read }: Context): Promise<boolean> {
  return Array.isArray(await read.searchLinks(FINDS_NOTHING, { bestEffort: true }));
}

/** The app's own search, which gives text to Meilisearch if it has that. */
export function appSearch(context: Context, options?: { bestEffort: true }): Lister {
  return pagesOf(context, async (query) => {
    const page = await context.read.searchLinks({ query }, options);
    return Array.isArray(page) ? { links: [], nextCursor: null } : page;
  });
}

/**
 * A search for text as part of what links hold now. Meilisearch knows only whole words and lags behind, but the
 * deprecated list always asks the database. Undefined where an instance has the first and not the second.
 */
export async function databaseSearch(context: Context): Promise<Lister | undefined> {
  // Otherwise a batch would stop at each new link whose title the app has yet to fetch.
  if (!(await hasMeilisearch(context))) return appSearch(context, { bestEffort: true });
  if (!(await context.read.listLinks(FINDS_NOTHING, { bestEffort: true }).catch(() => undefined)))
    return undefined;
  return pagesOf(context, async (query) => {
    const { items, next_cursor } = await context.page.listLinks({ query });
    return { links: items, nextCursor: next_cursor as number | null };
  });
}

function pagesOf({ refuse }: Context, readPage: (query: Query) => Promise<Page>): Lister {
  return async function* (query, isPast) {
    let { cursor } = query;
    for (let examined = 0; examined < MOST_EXAMINED; ) {
      const page = await readPage({ ...query, cursor });
      yield* page.links;
      // In a batch, the first page ends with the links that were edited, wherever they belong.
      const last = cursor === undefined ? undefined : page.links.at(-1);
      if (page.nextCursor === null || (last && isPast?.(last))) return;
      cursor = page.nextCursor;
      examined += Math.max(page.links.length, 1);
    }
    throw refuse(`This would read more than ${MOST_EXAMINED} links. Narrow it by collection or tag.`);
  };
}

// Which bookmarks a search means. Lists, bulk changes and the search for duplicates all ask here.
import type { Context } from '../../../generated/linkding/handlers.js';
import type { Bookmark, Requests } from '../../../generated/linkding/types.js';
import { joinPages, merged, type Sort } from './order.js';
import { type Query, readQuery } from './query.js';
import { isTime } from './time.js';
import { has } from './versions.js';

export type List = 'listBookmarks' | 'listArchivedBookmarks' | 'listSharedBookmarks';
export type Filters = NonNullable<Requests['listSharedBookmarks']['query']>;

export interface Selected {
  /** Of all pages. */
  count: number;
  bookmarks: Bookmark[];
  path: string;
}

export const OWN_LISTS: List[] = ['listBookmarks', 'listArchivedBookmarks'];
const MOST_READ = 200_000;
const PAGE_SIZE = 500;
const LARGEST_PAGE = 1000;

/** Every bookmark that matches, archived or not, oldest first. */
export async function search(context: Context, q?: string): Promise<Bookmark[]> {
  // Oldest first, so that a bookmark saved meanwhile does not shift the pages.
  return (await select(context, OWN_LISTS, { ...(q && { q }), sort: 'added_asc' })).bookmarks;
}

/** The matches in these lists, in one order. With a `limit`, only that page of them. */
export async function select(context: Context, lists: List[], given: Filters): Promise<Selected> {
  const { q = '', offset = 0, limit = Infinity, ...rest } = given;
  const { sort = 'added_desc' } = rest;
  const query = readQuery(q, context.refuse);
  const { after, before, isWhole } = await rangeForLinkding(query, sort, context);
  const sources = lists.flatMap((list) =>
    query.searches.map((text) => ({
      read: context.page[list],
      filters: savedFrom(after, { ...rest, ...(text && { q: text }) }),
    })),
  );

  // Where Linkding's counts are true, nothing after the page is read, and from a single list nothing before it.
  const trustsCounts = query.isExact && isWhole && limit < Infinity;
  const isThePage = trustsCounts && sources.length === 1;
  const stretch = {
    skip: isThePage ? offset : 0,
    most: isThePage ? limit : trustsCounts ? offset + limit : Infinity,
  };
  const parts = await context.map(sources, (source) => readList(context, { ...source, ...stretch, before }));
  const matches = parts
    .map(({ bookmarks }) => bookmarks.filter(query.holds))
    .reduce((left, right) => merged(left, right, sort));
  const distinct = [...new Map(matches.map((bookmark) => [bookmark.id, bookmark])).values()];
  return {
    count: trustsCounts ? parts.reduce((sum, { count }) => sum + count, 0) : distinct.length,
    bookmarks: isThePage ? distinct : distinct.slice(offset, offset + limit),
    path: parts[0]?.path ?? '',
  };
}

/** The limits of the range that Linkding can apply. `before` takes an order by date, where it cuts off one end. */
async function rangeForLinkding(
  query: Query,
  sort: Sort,
  context: Context,
): Promise<{ after: number | undefined; before: number | undefined; isWhole: boolean }> {
  const { length } = [query.after, query.before].filter(Number.isFinite);
  const filtersByDate = length > 0 && (await has('dateFilters', context));
  const usable = (limit: number): number | undefined =>
    filtersByDate && limit > 0 && limit < Infinity && isTime(justBefore(limit)) ? limit : undefined;
  const [after, before] = [usable(query.after), sort.startsWith('added_') ? usable(query.before) : undefined];
  return { after, before, isWhole: [after, before].filter(Boolean).length === length };
}

/** Linkding's added_since leaves out its own instant, and counts in microseconds. */
function justBefore(limit: number): string {
  return new Date(limit - 1).toISOString().replace('Z', '999Z');
}

function savedFrom(limit: number | undefined, filters: Filters): Filters {
  const isNarrower = limit !== undefined && !(Date.parse(filters.added_since ?? '') >= limit);
  return isNarrower ? { ...filters, added_since: justBefore(limit) } : filters;
}

export interface Stretch {
  read: (request: { query: Filters }) => Promise<{ items: Bookmark[]; count: number; path: string }>;
  filters: Filters;
  before?: number | undefined;
  skip?: number;
  most?: number;
}

/** It may read some bookmarks past `before`, which it does not count. */
export async function readList(context: Context, stretch: Stretch): Promise<Selected> {
  const { read, filters, before, skip = 0, most = Infinity } = stretch;
  // Linkding has no filter for "before", but can count what came later.
  const later =
    before === undefined ? undefined : await read({ query: { ...savedFrom(before, filters), limit: 1 } });
  const laterCount = later?.count ?? 0;
  const start = filters.sort === 'added_asc' ? 0 : laterCount;
  const limit = most <= LARGEST_PAGE ? most : PAGE_SIZE;
  const pagesFrom = (index: number, pageCount = 1): ReturnType<typeof read> => {
    const offset = start + skip + index * limit;
    return read({ query: { ...filters, limit: limit * pageCount, ...(offset > 0 && { offset }) } });
  };

  const first = await pagesFrom(0);
  const count = Math.max(first.count - laterCount, 0);
  const end = Math.min(count, skip + most);
  if (end - skip > MOST_READ) {
    throw context.refuse(`That covers more than ${MOST_READ} bookmarks. Narrow it, and go in parts.`);
  }
  const pages = [first.items];
  while (skip + pages.length * limit < end) pages.push((await pagesFrom(pages.length)).items);
  const joined = await joinPages(
    pages,
    filters.sort ?? 'added_desc',
    async (index, pageCount) => (await pagesFrom(index, pageCount)).items,
  );
  // What earlier calls of a batch change shows only on a list's very first page.
  const planned = later && start > 0 && skip === 0 ? later.items : [];
  return { count, bookmarks: [...planned, ...joined], path: first.path };
}

import type { Bookmark, Requests } from '../../../generated/linkding/types.js';

export type Sort = NonNullable<NonNullable<Requests['listBookmarks']['query']>['sort']>;

function sortKey({ date_added, date_modified, title, url }: Bookmark, sort: Sort): number | string {
  if (sort.startsWith('title_')) return (title || url).toLowerCase();
  return Date.parse(sort.startsWith('added_') ? date_added : date_modified);
}

/** Each list keeps its own order, so pages follow each other even where the database sorts titles otherwise. */
export function merged(left: Bookmark[], right: Bookmark[], sort: Sort): Bookmark[] {
  const comesFirst = (one: Bookmark, other: Bookmark): boolean =>
    sort.endsWith('_asc')
      ? sortKey(one, sort) < sortKey(other, sort)
      : sortKey(one, sort) > sortKey(other, sort);
  const all: Bookmark[] = [];
  let taken = 0;
  for (const bookmark of left) {
    for (let next = right[taken]; next && comesFirst(next, bookmark); next = right[++taken]) all.push(next);
    all.push(bookmark);
  }
  return all.concat(right.slice(taken));
}

/**
 * The bookmarks of consecutive pages, each once. Linkding sorts by one field alone, and PostgreSQL orders
 * bookmarks that tie in it anew for each page. One that comes twice has then taken another's place, so the
 * pages that hold that tie are read again as one.
 */
export async function joinPages(
  pages: Bookmark[][],
  sort: Sort,
  readAsOne: (firstPage: number, pageCount: number) => Promise<Bookmark[]>,
): Promise<Bookmark[]> {
  const joined = new Map<number, Bookmark>();
  const mended = new Set<number | string>();
  for (const page of pages) {
    const earlier = new Set(page.filter(({ id }) => joined.has(id)));
    for (const bookmark of page) {
      joined.set(bookmark.id, bookmark);
      const key = sortKey(bookmark, sort);
      if (!earlier.has(bookmark) || mended.has(key)) continue;
      mended.add(key);
      const ties = (other: Bookmark): boolean => sortKey(other, sort) === key;
      const holdsTie = pages.map((each) => each.some(ties));
      const first = holdsTie.indexOf(true);
      const again = await readAsOne(first, holdsTie.lastIndexOf(true) - first + 1);
      for (const tied of again.filter(ties)) joined.set(tied.id, tied);
    }
  }
  return [...joined.values()];
}

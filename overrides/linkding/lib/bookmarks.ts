import type { Context } from '../../../generated/linkding/handlers.js';
import type { Bookmark } from '../../../generated/linkding/types.js';
import { tagQuery } from './query-syntax.js';
import { sameUrlKey, searchWordFor } from './same-url.js';
import { tagKey } from './tag-names.js';

const MOST_READ = 200_000;
/** Beyond this many look-ups, reading the whole library takes fewer requests. */
const MOST_LOOK_UPS = 50;
const MOST_READ_PER_ID = 20;

/** Every bookmark that matches, archived or not, oldest first. */
export async function search({ all }: Context, q?: string, bestEffort = false): Promise<Bookmark[]> {
  // Oldest first, so that a bookmark saved meanwhile does not shift the pages.
  const request = { query: { ...(q ? { q } : {}), sort: 'added_asc' as const } };
  const lists = await Promise.all([
    all.listBookmarks(request, { most: MOST_READ, bestEffort }),
    all.listArchivedBookmarks(request, { most: MOST_READ, bestEffort }),
  ]);
  return distinct(lists.flat());
}

/** Many ids are picked from the whole library, unless they are a small part of it. */
export async function withIds(
  context: Context,
  ids: number[],
): Promise<{ found: Bookmark[]; missing: number[] }> {
  const { read, records } = context;
  const wanted = new Set(ids);
  const lists = wanted.size > MOST_LOOK_UPS ? [read.listBookmarks, read.listArchivedBookmarks] : [];
  const counts = await context.map(
    lists,
    async (list) => (await list({ query: { limit: 1 } }, { bestEffort: true })).count,
  );
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (lists.length === 0 || total > wanted.size * MOST_READ_PER_ID) return records.bookmark.byIds(ids);
  const library = records.bookmark.setOf(await search(context));
  return {
    found: library.all.filter(({ id }) => wanted.has(id)),
    missing: [...wanted].filter((id) => !library.get(id)),
  };
}

/** The bookmarks that have any of these tags. */
export async function taggedWith(context: Context, names: string[]): Promise<Bookmark[]> {
  const keys = new Set(names.map(tagKey));
  // A search for each tag, as "or" is a plain word to an account that uses Linkding's legacy search.
  const found = await context.map(names, (name) => search(context, tagQuery(name)));
  return distinct(found.flat()).filter(({ tag_names }) => tag_names.some((name) => keys.has(tagKey(name))));
}

/**
 * Gives a function that tells which bookmarks Linkding would overwrite if one of `urls` were saved. Linkding's
 * own check would tell too, but it fetches the page, which a preview must not cause.
 */
export async function savedUrls(context: Context, urls: string[]): Promise<(url: string) => Bookmark[]> {
  const words = [...new Set(urls.map(searchWordFor))];
  const found = await context.map(words.length > MOST_LOOK_UPS ? [''] : words, (word) =>
    // Only a hit by its URL counts, and a batch can always foresee that.
    search(context, word, true),
  );
  const byUrl = new Map<string, Bookmark[]>();
  for (const bookmark of distinct(found.flat())) {
    const key = sameUrlKey(bookmark.url);
    byUrl.set(key, [...(byUrl.get(key) ?? []), bookmark]);
  }
  return (url) => byUrl.get(sameUrlKey(url)) ?? [];
}

export async function savedAt(context: Context, url: string): Promise<Bookmark[]> {
  return (await savedUrls(context, [url]))(url);
}

/** For a planned create: by its turn, someone may have saved the URL, and Linkding would overwrite that. */
export function unlessSaved(url: string): { skipIf: (context: Context) => Promise<string | undefined> } {
  return {
    skipIf: async (context) => {
      const [saved] = await savedAt(context, url);
      return saved && `The URL was saved meanwhile, as bookmark ${saved.id}.`;
    },
  };
}

/** Linkding makes up a Wayback Machine address from the date added when it has archived nothing. */
export function withoutGuessedSnapshot(bookmark: Bookmark): Bookmark {
  const added = bookmark.date_added.replace(/\D/g, '').slice(0, 14);
  const guess = `https://web.archive.org/web/${added}/${bookmark.url}`;
  return bookmark.web_archive_snapshot_url === guess
    ? { ...bookmark, web_archive_snapshot_url: null }
    : bookmark;
}

function distinct(bookmarks: Bookmark[]): Bookmark[] {
  const byId = new Map(bookmarks.map((bookmark) => [bookmark.id, bookmark]));
  return [...byId.values()].sort(
    (a, b) => Date.parse(a.date_added) - Date.parse(b.date_added) || a.id - b.id,
  );
}

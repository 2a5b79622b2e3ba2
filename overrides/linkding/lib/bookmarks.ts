import type { Context } from '../../../generated/linkding/handlers.js';
import type { Bookmark } from '../../../generated/linkding/types.js';
import { tagQuery } from './query-syntax.js';
import { search } from './selection.js';
import { tagKey } from './tag-names.js';

/** Up to this many look-ups, it is not worth asking how large the library is. */
const FEW_LOOK_UPS = 50;
const MOST_READ_PER_ID = 20;

/** Whether the library may be read whole in place of the look-ups, so that what is read still grows with them. */
export async function isSmallLibrary(
  context: Context,
  lookUps: number,
  mostPerLookUp: number,
): Promise<boolean> {
  if (lookUps <= FEW_LOOK_UPS) return false;
  const { listBookmarks, listArchivedBookmarks } = context.read;
  const counts = await context.map(
    [listBookmarks, listArchivedBookmarks],
    async (list) => (await list({ query: { limit: 1 } }, { bestEffort: true })).count,
  );
  return counts.reduce((sum, count) => sum + count, 0) <= lookUps * mostPerLookUp;
}

export async function withIds(
  context: Context,
  ids: number[],
): Promise<{ found: Bookmark[]; missing: number[] }> {
  const { records } = context;
  const wanted = new Set(ids);
  if (!(await isSmallLibrary(context, wanted.size, MOST_READ_PER_ID))) return records.bookmark.byIds(ids);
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

/** Linkding makes up a Wayback Machine address from the date added when it has archived nothing. */
export function withoutGuessedSnapshot(bookmark: Bookmark): Bookmark {
  const added = bookmark.date_added.replace(/\D/g, '').slice(0, 14);
  const guess = `https://web.archive.org/web/${added}/${bookmark.url}`;
  return bookmark.web_archive_snapshot_url === guess
    ? { ...bookmark, web_archive_snapshot_url: null }
    : bookmark;
}

/** Each once, oldest first. */
export function distinct(bookmarks: Bookmark[]): Bookmark[] {
  const byId = new Map(bookmarks.map((bookmark) => [bookmark.id, bookmark]));
  return [...byId.values()].sort(
    (a, b) => Date.parse(a.date_added) - Date.parse(b.date_added) || a.id - b.id,
  );
}

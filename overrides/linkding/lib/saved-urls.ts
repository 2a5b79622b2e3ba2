// Whether a URL is saved. Linkding's own check would tell, but it fetches the page, which a preview must not cause.
import type { Context } from '../../../generated/linkding/handlers.js';
import type { Bookmark } from '../../../generated/linkding/types.js';
import { count, firstFew } from '../../../generated/runtime/words.js';
import { differByTracking, duplicateKey, groupDuplicates } from '../../common/duplicates.js';
import { distinct, isSmallLibrary } from './bookmarks.js';
import { parameterWords, sameUrlKey, searchWords } from './same-url.js';
import { type Filters, readList, type Stretch } from './selection.js';

export interface Saved {
  /** The bookmarks that Linkding would overwrite if the URL were saved. */
  at(url: string): Bookmark[];
  /** Other bookmarks of the same page. */
  like(url: string): Bookmark[];
}

/** A search scans the whole table, which takes Linkding longer than sending this many bookmarks. */
const MOST_READ_PER_URL = 100;
const FEW_HITS = 10;
const MOST_NAMED = 10;
const LISTS = ['listBookmarks', 'listArchivedBookmarks'] as const;
// Only a hit by its URL counts, and a batch can always foresee that.
const OPTIONS = { bestEffort: true };

async function candidates(context: Context, words: string[], more: string[] = []): Promise<Bookmark[]> {
  const having = (terms: string[]): Filters => ({
    ...(terms.length > 0 && { q: terms.join(' ') }),
    sort: 'added_asc',
  });
  const lists = LISTS.map(async (list) => {
    const read: Stretch['read'] = async (request) => {
      const { results, count } = await context.read[list](request, OPTIONS);
      return { items: results, count, path: '' };
    };
    const few = more.length > 0 ? await read({ query: { ...having(words), limit: FEW_HITS } }) : undefined;
    if (few && few.count <= FEW_HITS) return few.items;
    return (await readList(context, { read, filters: having([...words, ...more]) })).bookmarks;
  });
  return (await Promise.all(lists)).flat();
}

function indexBy(keyOf: (url: string) => string, bookmarks: Bookmark[]): (url: string) => Bookmark[] {
  const index = new Map<string, Bookmark[]>();
  for (const bookmark of bookmarks) {
    const key = keyOf(bookmark.url);
    index.set(key, [...(index.get(key) ?? []), bookmark]);
  }
  return (url) => index.get(keyOf(url)) ?? [];
}

export async function savedUrls(context: Context, urls: string[]): Promise<Saved> {
  const found = (await isSmallLibrary(context, urls.length, MOST_READ_PER_URL))
    ? [await candidates(context, [])]
    : await context.map(urls, (url) => candidates(context, searchWords(url), parameterWords(url)));
  const bookmarks = distinct(found.flat());
  const [at, ofPage] = [indexBy(sameUrlKey, bookmarks), indexBy(duplicateKey, bookmarks)];
  return { at, like: (url) => ofPage(url).filter((bookmark) => !at(url).includes(bookmark)) };
}

export async function savedAt(context: Context, url: string): Promise<Bookmark[]> {
  return (await savedUrls(context, [url])).at(url);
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

function difference(pairs: [string, string][]): string {
  const tracked = pairs.filter((pair) => differByTracking(...pair)).length;
  const kinds = [
    tracked > 0 && 'tracking parameters',
    tracked < pairs.length && 'spelling, such as http or www.',
  ];
  return kinds.filter(Boolean).join(' or ').replace(/\.?$/, '.');
}

/** Warnings for URLs that are about to be stored, and that repeat a saved page or each other. */
export function duplicateWarnings(urls: string[], like: Saved['like']): string[] {
  const repeating = urls.filter((url) => like(url).length > 0);
  const ids = [...new Set(repeating.flatMap(like).map(({ id }) => String(id)))];
  const withSaved = repeating.flatMap((url) => like(url).map((twin): [string, string] => [url, twin.url]));
  const withEachOther = groupDuplicates(urls, (url) => url).flatMap(([first = '', ...rest]) =>
    rest.map((url): [string, string] => [first, url]),
  );
  const subject = urls.length === 1 ? 'This URL' : count(repeating.length, 'URL');
  const warnings = [
    withSaved.length > 0 &&
      `${subject} will duplicate bookmark${ids.length > 1 ? 's' : ''} ${firstFew(ids, MOST_NAMED)}, differing only by ${difference(withSaved)}`,
    withEachOther.length > 0 &&
      `${count(withEachOther.length, 'URL')} will duplicate another in this call, differing only by ${difference(withEachOther)}`,
  ];
  return warnings.filter((warning) => warning !== false);
}

// Finds the links that a URL is saved in already, however it was spelt there.
import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Link } from '../../../generated/linkwarden/types.js';
import { duplicateKey } from '../../common/duplicates.js';
import { siteSearchText } from '../../common/sites.js';
import {
  appSearch,
  databaseSearch,
  type Lister,
  MOST_EXAMINED,
  NEWEST_FIRST,
  PAGE_SIZE,
  take,
} from './listing.js';

const MOST_SEARCHES = 3;

/** The oldest link of each of these URLs that is saved, by `duplicateKey`. It may hold others too. */
export async function savedLinks(context: Context, urls: string[]): Promise<Map<string, Link>> {
  const collections = await context.read.listCollections({});
  const size = collections.reduce((sum, { _count }) => sum + (_count?.links ?? 0), 0);
  const isListingShorter = size <= Math.min(urls.length * PAGE_SIZE, MOST_EXAMINED);
  const search = isListingShorter ? undefined : await databaseSearch(context);
  const links = search
    ? (await context.map(urls, (url) => twinsOf(url, search))).flat()
    : await take(appSearch(context)({ sort: NEWEST_FIRST }));
  return new Map(links.map((link) => [duplicateKey(link.url ?? ''), link]));
}

/**
 * Newest first. Any one of the searches finds them all, but which is the shortest is not known ahead, so they take
 * turns until one ends.
 */
export async function twinsOf(
  url: string,
  search: Lister,
  mostRounds = Number.POSITIVE_INFINITY,
): Promise<Link[]> {
  const key = duplicateKey(url);
  const searches = textsIn(key).map((searchQueryString) => search({ searchQueryString, sort: NEWEST_FIRST }));
  const twins = new Map<number, Link>();
  const found = (): Link[] => [...twins.values()].sort((left, right) => right.id - left.id);
  for (let round = 0; round < mostRounds; round++) {
    for (const links of searches) {
      for (let read = 0; read < PAGE_SIZE; read++) {
        const { done, value: link } = await links.next();
        if (done) return found();
        if (duplicateKey(link.url ?? '') === key) twins.set(link.id, link);
      }
    }
  }
  return found();
}

/**
 * Stretches that every spelling of a URL has, the likeliest to be rare first. Parameters may come in any order, a
 * port may follow the host, and what is percent-encoded here may be stored plain.
 */
function textsIn(key: string): string[] {
  const [, host = '', rest = ''] = /^(?:\/\/([^/?#]*))?(.*)/s.exec(key) ?? [];
  const stretches = rest.split(/%[0-9A-F]{2}|[%?&#\\]/).filter((text) => /[\p{L}\p{N}]/u.test(text));
  const longest = stretches.sort((left, right) => right.length - left.length).slice(0, MOST_SEARCHES - 1);
  return [...longest, siteSearchText(host.replace(/:\d+$/, ''))];
}

import { duplicateKey } from '../../common/duplicates.js';
import { isJoiner } from './query-syntax.js';

const MOST_WORDS = 3;
const LONGEST_WORD = 80;
const URL_PARTS = /^([^/?#]*\/\/)?([^/?#]*@)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)$/s;

/**
 * Equal for the URLs that Linkding takes for one bookmark: it ignores the case of scheme and host, trailing
 * slashes, and the order and encoding of the query. `URL` would not do, as it also drops default ports and
 * resolves dot segments.
 */
export function sameUrlKey(url: string): string {
  const [, scheme = '', user = '', host = '', path = '', query = '', fragment = ''] =
    URL_PARTS.exec(url.trim()) ?? [];
  // Python keeps the last segment's ;parameters apart from the path, whose slashes it then trims.
  const [, segments = path, parameters = ''] = /^(.*\/[^/;]*);([^/]*)$/s.exec(path) ?? [];
  return JSON.stringify([
    scheme.toLowerCase(),
    // An empty password is dropped, and so is a password without a user.
    user.replace(/^(:.*)?@$/s, '').replace(/^([^:]*):@$/, '$1@'),
    host.toLowerCase().replace(/:0*(\d*)$/, (_, port: string) => port && `:${port}`),
    segments.replace(/\/+$/, '') + (parameters && `;${parameters}`),
    [...new URL(`http://host/?${query}`).searchParams].map((pair) => JSON.stringify(pair)).sort(),
    fragment,
  ]);
}

/**
 * Plain words that every spelling of the URL contains, to search by. They have no quotes, which Linkding's
 * legacy search mode would take literally. Of the host only ASCII counts, as SQLite folds the case of nothing else.
 */
export function searchWords(url: string): string[] {
  const [, , , host = '', path = '', , fragment = ''] = URL_PARTS.exec(url.trim()) ?? [];
  const site = host.replace(/^www\.|:\d*$/gi, '');
  const page = `${path.replace(/;.*/s, '').replace(/\/+$/, '')} ${fragment}`;
  return [...longest(site.split(/[^\w.-]/)), ...longest(page.split(/[\s\p{Cc}()"'#!]/u))];
}

/**
 * More words, for a path that many bookmarks share, as on a video site. They would miss a spelling that
 * percent-encodes letters or digits, so they are only for where `searchWords` finds too much.
 */
export function parameterWords(url: string): string[] {
  const query = URL_PARTS.exec(duplicateKey(url))?.[5];
  const values = [...new URLSearchParams(query).values()];
  return longest(values.flatMap((value) => `=${value}`.match(/(^=)?[a-z\d]+/gi) ?? []));
}

/** A request's line has a limit. The end of a long word is what tells pages apart. */
function longest(words: string[]): string[] {
  return words
    .filter((word) => word !== '' && !isJoiner(word))
    .sort((left, right) => right.length - left.length)
    .slice(0, MOST_WORDS)
    .map((word) => [...word].slice(-LONGEST_WORD).join(''));
}

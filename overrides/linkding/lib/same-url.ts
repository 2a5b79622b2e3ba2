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
 * One plain word that every spelling of the URL contains, to search by. It has no quotes, which Linkding's
 * legacy search mode would take literally, and only ASCII, as SQLite folds the case of nothing else.
 */
export function searchWordFor(url: string): string {
  const [, , , host = '', path = ''] = URL_PARTS.exec(url.trim()) ?? [];
  const fixedParts = [host.replace(/:\d*$/, ''), path.replace(/;.*/s, '').replace(/\/+$/, '')];
  const words = fixedParts.flatMap((part) => part.match(/[\w./%~-]{4,}/g) ?? []);
  // The path tells bookmarks of one site apart better than the host does.
  return words.findLast((word) => word.length > 8) ?? words[0] ?? '';
}

/**
 * Parameters that only say how a visitor arrived. Names that pick the content on some sites are left out on
 * purpose (`ref` is a branch on code hosts; `s`, `source`, `id` and `si` have many uses): a missed duplicate
 * costs little, while a false one gets a bookmark deleted.
 */
const TRACKING_NAMES = new Set([
  '_ga',
  '_gl',
  '_hsenc',
  '_hsmi',
  'dclid',
  'fbclid',
  'gad_source',
  'gbraid',
  'gclid',
  'gclsrc',
  'igsh',
  'igshid',
  'li_fat_id',
  'mc_cid',
  'mc_eid',
  'mkt_tok',
  'msclkid',
  'oly_anon_id',
  'oly_enc_id',
  'ref_src',
  'srsltid',
  'ttclid',
  'twclid',
  'vero_id',
  'wbraid',
  'yclid',
]);
const MOST_NAMED = 20;
const TRACKING_PREFIX = /^(utm|mtm)_/;
/** Sites whose share button adds `si`, which there identifies the sender. */
const SHARE_ID_HOSTS = /(^|\.)(youtube\.com|youtu\.be|spotify\.com)$/;

/**
 * A key that is equal for two spellings of one web page. It ignores http against https, `www.`, the host's
 * case, a trailing slash, tracking parameters and the order of differently named parameters. The fragment
 * counts, because some sites route by it. Anything but a web URL is its own key.
 */
export function duplicateKey(url: string): string {
  const parsed = URL.parse(url);
  if (parsed?.protocol !== 'http:' && parsed?.protocol !== 'https:') return url.trim();

  const host = parsed.host.replace(/^www\./, '');
  const path = parsed.pathname.replace(/\/$/, '');
  const query = pairsOf(parsed)
    .filter((pair) => !isTracking(pair, host))
    .sort(byName)
    .join('&');
  const key = `//${host}${path}${query && `?${query}`}${parsed.hash}`;
  return key.replace(/%[0-9a-f]{2}/gi, (encoded) => encoded.toUpperCase());
}

/** Whether two URLs are one page by `duplicateKey`, and one has tracking parameters that the other lacks. */
export function differByTracking(left: string, right: string): boolean {
  return duplicateKey(left) === duplicateKey(right) && trackingOf(left) !== trackingOf(right);
}

/** The groups of two or more records that point at one page, in the order given. Records without a URL join none. */
export function groupDuplicates<Item>(
  records: Iterable<Item>,
  urlOf: (record: Item) => string | null | undefined,
): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const record of records) {
    const key = duplicateKey(urlOf(record) ?? '');
    if (key === '') continue;
    const group = groups.get(key);
    if (group) group.push(record);
    else groups.set(key, [record]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Names the records that `groupDuplicates` keeps apart only for their fragments, so that a person can judge them. */
export function fragmentNote(records: readonly { id: number; url?: string | null }[]): string | undefined {
  const groups = groupDuplicates(records, ({ url }) => url?.split('#', 1)[0]).filter(
    (group) => new Set(group.map(({ url }) => duplicateKey(url ?? ''))).size > 1,
  );
  if (groups.length === 0) return undefined;
  const ids = groups.flatMap((group) => group.map(({ id }) => id));
  const named = groups.slice(0, MOST_NAMED).map((group) => group.slice(0, MOST_NAMED).map(({ id }) => id));
  const which = named.flat().length < ids.length ? 'The first ids' : 'Their ids';
  return `${ids.length} bookmarks differ from another only by a #fragment. That can be another page, so it makes no group. ${which}: ${JSON.stringify(named)}.`;
}

/** Pairs stay undecoded: decoding would make all bytes that are not UTF-8 look alike. */
function pairsOf({ search }: URL): string[] {
  return search.slice(1).split('&').filter(Boolean);
}

function trackingOf(url: string): string {
  const parsed = URL.parse(url);
  const pairs = parsed ? pairsOf(parsed).filter((pair) => isTracking(pair, parsed.host)) : [];
  return pairs.sort().join('&');
}

function isTracking(pair: string, host: string): boolean {
  const name = nameOf(pair).toLowerCase();
  return (
    TRACKING_NAMES.has(name) || TRACKING_PREFIX.test(name) || (name === 'si' && SHARE_ID_HOSTS.test(host))
  );
}

function nameOf(pair: string): string {
  return pair.split('=', 1)[0] ?? '';
}

/** Repeats of one name keep their order, which a site may read as a list. */
function byName(left: string, right: string): number {
  const [a, b] = [nameOf(left), nameOf(right)];
  return Number(a > b) - Number(a < b);
}

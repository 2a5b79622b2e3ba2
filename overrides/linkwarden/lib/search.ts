import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Link } from '../../../generated/linkwarden/types.js';
import { hasOperatorShape } from '../../common/operators.js';
import {
  appSearch,
  databaseSearch,
  hasMeilisearch,
  type Lister,
  NEWEST_FIRST,
  OLDEST_FIRST,
  type Query,
  take,
} from './listing.js';
import {
  contradictionsIn,
  isPinned,
  mentions,
  parseQuery,
  sameText,
  searchablePart,
  type Term,
} from './query.js';
import { tagsLike } from './tags.js';

export interface Filters {
  query?: string | undefined;
  collection_id?: number | undefined;
  tag_id?: number | undefined;
  pinned_only?: boolean | undefined;
}

export interface Options {
  newestFirst?: boolean;
  /** Starts past this link id, whether or not that link still exists. */
  after?: number | undefined;
  /** Stops Meilisearch from taking a single word as a prefix or a typo. */
  exact?: boolean | undefined;
}

export interface Matches {
  /** In order of id, and read only as far as they are taken. */
  links: AsyncIterable<Link>;
  notes: string[];
  /** False when Meilisearch held back further hits. */
  complete: boolean;
}

/** Meilisearch's default for maxTotalHits, which the app leaves alone. */
const MOST_HITS = 1000;
const GROUPS = ['tag', 'collection'];
/** Ids rise with the time of creation, unless the app's clock was set back. */
const CLOCK_SLACK_MS = 86_400_000;

/**
 * The links that pass every filter. The app joins some filters by OR, so it is only asked for a superset,
 * and each link is judged here.
 */
export async function findLinks(context: Context, filters: Filters, options: Options = {}): Promise<Matches> {
  const { read } = context;
  const terms = parseQuery(filters.query ?? '', context.refuse);
  // An id that does not exist would otherwise look like an empty result.
  const tag = filters.tag_id && (await read.getTag({ path: { id: filters.tag_id } }));
  const collection =
    filters.collection_id && (await read.getCollection({ path: { id: filters.collection_id } }));
  const words = terms.filter(isWord);
  const indexed = words.length > 0 && (await hasMeilisearch(context));
  const { newestFirst = false, after } = options;
  const passes = (link: Link): boolean =>
    (!after || (newestFirst ? link.id < after : link.id > after)) &&
    (!tag || link.tags.some(({ id }) => id === tag.id)) &&
    (!collection || link.collectionId === collection.id) &&
    (!filters.pinned_only || isPinned(link)) &&
    terms.every((term) => (indexed && isWord(term)) || term.holds(link));
  // An import's date lies before its creation, so only the start of a range can narrow.
  const starts = terms.flatMap(({ field, limit }) => (field === 'after' && limit !== undefined ? limit : []));
  const createdSince = Math.max(...starts) - CLOCK_SLACK_MS;

  if (indexed) {
    const narrowing = [
      ...(tag ? [`tag:${escaped(tag.name)}`] : []),
      ...(collection ? [`collection:${escaped(collection.name)}`] : []),
      ...terms.filter(isNamedGroup).map(({ field, value }) => `${field}:${escaped(value)}`),
      ...(createdSince > 0 ? [`after:${new Date(createdSince).toISOString()}`] : []),
    ];
    const hits = await askIndex(context, [...indexWords(words, options), ...narrowing].join(' '));
    hits.sort((left, right) => (newestFirst ? right.id - left.id : left.id - right.id));
    const complete = hits.length < MOST_HITS;
    const note = complete
      ? 'Words were looked up in the search index, which can lag behind recent changes.'
      : `The search index gives at most ${MOST_HITS} hits, so matching links may be missing. Narrow the query.`;
    const loosely = isLoose(words, options)
      ? ' A lone word also matches as a prefix or with a typo; exact: true lists what retag_links would choose.'
      : '';
    return { links: only(hits, passes), notes: [note + loosely], complete };
  }

  const named = await idsOfNames(context, terms);
  const notes = [...named.notes];
  if (words.length > 0) notes.push('Article text was not searched: this instance has no Meilisearch.');
  if (named.notes.length > 0) return { links: only([], passes), notes, complete: true };
  const [list, narrowing] = await narrowest(context, filters.tag_id ?? named.tagId, terms, filters);
  const query: Query = {
    sort: newestFirst ? NEWEST_FIRST : OLDEST_FIRST,
    collectionId: filters.collection_id ?? named.collectionId,
    ...narrowing,
  };
  const isPast = (link: Link): boolean => newestFirst && Date.parse(link.createdAt) < createdSince;
  const listed = list({ ...query, cursor: await cursorFor(context, query, after) }, isPast);
  return { links: only(listed, passes), notes, complete: true };
}

/** Meilisearch finds nothing for a term without a letter or digit, so such a term is only judged here. */
const isWord = ({ field, negated, value }: Term): boolean =>
  field === '' && !negated && /[\p{L}\p{N}]/u.test(value);
const isNamedGroup = ({ field, negated, isWildcard }: Term): boolean =>
  GROUPS.includes(field) && !negated && !isWildcard;

/** The app's own parser splits at spaces and strips quotes, unless a backslash comes first. */
const escaped = (text: string): string => text.replace(/[\\"' ]/g, '\\$&');

const isLoose = ([first, second]: Term[], { exact }: Options): boolean =>
  !exact && !second && /^[\p{L}\p{N}]+$/u.test(first?.value ?? '');

/** Meilisearch drops words to find more hits, but never a quoted phrase. */
function indexWords(words: Term[], options: Options): string[] {
  const loose = isLoose(words, options);
  return words.map(({ value }) => (loose ? value : escaped(`"${value.replace(/["\s]+/g, ' ')}"`)));
}

async function askIndex(context: Context, searchQueryString: string): Promise<Link[]> {
  const hits = await take(appSearch(context)({ searchQueryString, sort: NEWEST_FIRST }));
  // Its cursor is an offset, so a link that is indexed between two pages repeats another.
  return [...new Map(hits.map((link) => [link.id, link])).values()];
}

/** One of the three filters that the app would join by OR, and the list that takes it. */
async function narrowest(
  context: Context,
  tagId: number | undefined,
  terms: Term[],
  filters: Filters,
): Promise<[Lister, Query]> {
  const search = appSearch(context);
  if (tagId) return [search, { tagId }];
  const wantsPins = terms.some(
    ({ field, value, negated }) => field === 'pinned' && sameText(value, 'true') !== negated,
  );
  if (filters.pinned_only || wantsPins) return [search, { pinnedOnly: true }];
  const searchQueryString = searchablePart(...terms.map(({ contains = '' }) => contains));
  // Words come this far only on an instance without Meilisearch.
  const byText = searchQueryString && (terms.some(isWord) ? search : await databaseSearch(context));
  return byText ? [byText, { searchQueryString }] : [search, {}];
}

interface NamedIds {
  tagId?: number | undefined;
  collectionId?: number | undefined;
  /** Names that nothing has. */
  notes: string[];
}

/** Turns tag: and collection: into ids where a name is unique, which spares reading every link. */
async function idsOfNames(context: Context, terms: Term[]): Promise<NamedIds> {
  const named: NamedIds = { notes: [] };
  for (const { field, value } of terms.filter(isNamedGroup)) {
    const [first, second] = await groupsNamed(context, field, value);
    if (!first) named.notes.push(`No ${field} is named ${JSON.stringify(value)}.`);
    else if (!second) named[field === 'tag' ? 'tagId' : 'collectionId'] = first.id;
  }
  return named;
}

async function groupsNamed(context: Context, field: string, value: string): Promise<{ id: number }[]> {
  const candidates =
    field === 'tag' ? await tagsLike(context, value) : await context.read.listCollections({});
  return candidates.filter(({ name }) => sameText(name, value));
}

/** Parts of a query that are valid, but may select far more or less than was meant. */
export async function doubtsAbout(context: Context, query = ''): Promise<string[]> {
  const terms = parseQuery(query, context.refuse);
  const doubts = await context.map(terms, async ({ field, value, negated, isWildcard, remark }) => {
    if (remark) return [remark];
    const text = JSON.stringify(value);
    if (field === '' && hasOperatorShape(value)) return [`${text} was read as text, not as an operator.`];
    if (
      !negated ||
      isWildcard ||
      !GROUPS.includes(field) ||
      (await groupsNamed(context, field, value)).length > 0
    )
      return [];
    return [`No ${field} is named ${text}, so excluding it leaves out nothing.`];
  });
  return [...contradictionsIn(terms), ...doubts.flat()];
}

/** The app loses links after a cursor whose link is gone or no longer matches, so then this starts over. */
async function cursorFor(
  context: Context,
  query: Query,
  after: number | undefined,
): Promise<number | undefined> {
  const last = after ? await context.orMissing(context.read.getLink({ path: { id: after } })) : undefined;
  return last && isListedBy(query, last) ? last.id : undefined;
}

function isListedBy({ collectionId, tagId, pinnedOnly, searchQueryString }: Query, link: Link): boolean {
  return (
    (!collectionId || link.collectionId === collectionId) &&
    (!tagId || link.tags.some(({ id }) => id === tagId)) &&
    (!pinnedOnly || isPinned(link)) &&
    (!searchQueryString || mentions(searchQueryString)(link))
  );
}

async function* only(
  links: AsyncIterable<Link> | Link[],
  passes: (link: Link) => boolean,
): AsyncGenerator<Link> {
  for await (const link of links) if (passes(link)) yield link;
}

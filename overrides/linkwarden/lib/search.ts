import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Link, Requests } from '../../../generated/linkwarden/types.js';
import { hasOperatorShape } from '../../common/operators.js';
import { isPinned, mentions, parseQuery, sameText, searchablePart, type Term } from './query.js';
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
  exact?: boolean;
}

export interface Matches {
  /** In order of id, and read only as far as they are taken. */
  links: AsyncIterable<Link>;
  notes: string[];
  /** False when Meilisearch held back further hits. */
  complete: boolean;
}

type Query = NonNullable<Requests['searchLinks']['query']>;

const MOST_EXAMINED = 50_000;
/** Meilisearch's default for maxTotalHits, which the app leaves alone. */
const MOST_HITS = 1000;
const GROUPS = ['tag', 'collection'];
const OLDEST_FIRST = 1;
const NEWEST_FIRST = 0;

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

  if (indexed) {
    const narrowing = [
      ...(tag ? [`tag:${escaped(tag.name)}`] : []),
      ...(collection ? [`collection:${escaped(collection.name)}`] : []),
      ...terms.filter(isNamedGroup).map(({ field, value }) => `${field}:${escaped(value)}`),
    ];
    const hits = await askIndex(context, [...indexWords(words, options), ...narrowing].join(' '));
    hits.sort((left, right) => (newestFirst ? right.id - left.id : left.id - right.id));
    const complete = hits.length < MOST_HITS;
    const note = complete
      ? 'Words were looked up in the search index, which can lag behind recent changes.'
      : `The search index gives at most ${MOST_HITS} hits, so matching links may be missing. Narrow the query.`;
    return { links: only(hits, passes), notes: [note], complete };
  }

  const named = await idsOfNames(context, terms);
  const query: Query = {
    sort: newestFirst ? NEWEST_FIRST : OLDEST_FIRST,
    collectionId: filters.collection_id ?? named.collectionId,
    ...narrowest(filters.tag_id ?? named.tagId, words, filters),
  };
  const notes = [...named.notes];
  if (words.length > 0) notes.push('Article text was not searched: this instance has no Meilisearch.');
  if (named.notes.length > 0) return { links: only([], passes), notes, complete: true };
  return { links: only(listFrom(context, query, after), passes), notes, complete: true };
}

export async function take(links: AsyncIterable<Link>, most = Number.POSITIVE_INFINITY): Promise<Link[]> {
  const taken: Link[] = [];
  for await (const link of links) if (taken.push(link) >= most) break;
  return taken;
}

/** Meilisearch finds nothing for a term without a letter or digit, so such a term is only judged here. */
const isWord = ({ field, negated, value }: Term): boolean =>
  field === '' && !negated && /[\p{L}\p{N}]/u.test(value);
const isNamedGroup = ({ field, negated }: Term): boolean => GROUPS.includes(field) && !negated;

/** The app's own parser splits at spaces and strips quotes, unless a backslash comes first. */
const escaped = (text: string): string => text.replace(/[\\"' ]/g, '\\$&');

/** Meilisearch drops words to find more hits, but never a quoted phrase. */
function indexWords(words: Term[], { exact }: Options): string[] {
  const loose = !exact && words.length === 1;
  return words.map(({ value }) =>
    loose && /^[\p{L}\p{N}]+$/u.test(value) ? value : escaped(`"${value.replace(/["\s]+/g, ' ')}"`),
  );
}

/** Only Meilisearch answers a search without hits with a bare list. */
async function hasMeilisearch({ read }: Context): Promise<boolean> {
  return Array.isArray(await read.searchLinks({ query: { searchQueryString: 'before:1970-01-01' } }));
}

async function askIndex(context: Context, searchQueryString: string): Promise<Link[]> {
  const hits = await take(pages(context, { searchQueryString, sort: NEWEST_FIRST }));
  // Its cursor is an offset, so a link that is indexed between two pages repeats another.
  return [...new Map(hits.map((link) => [link.id, link])).values()];
}

/** One of the three filters that the app would join by OR. */
function narrowest(tagId: number | undefined, words: Term[], filters: Filters): Query {
  if (tagId) return { tagId };
  if (filters.pinned_only) return { pinnedOnly: true };
  const text = searchablePart(...words.map(({ value }) => value));
  return text ? { searchQueryString: text } : {};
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
  const doubts = await context.map(parseQuery(query, context.refuse), async ({ field, value, negated }) => {
    const text = JSON.stringify(value);
    if (field === '' && hasOperatorShape(value)) return [`${text} was read as text, not as an operator.`];
    if (!negated || !GROUPS.includes(field) || (await groupsNamed(context, field, value)).length > 0)
      return [];
    return [`No ${field} is named ${text}, so excluding it leaves out nothing.`];
  });
  return doubts.flat();
}

/** The app loses links after a cursor whose link is gone or no longer matches, so then this starts over. */
async function* listFrom(context: Context, query: Query, after: number | undefined): AsyncGenerator<Link> {
  const last = after ? await context.orMissing(context.read.getLink({ path: { id: after } })) : undefined;
  yield* pages(context, last && isListedBy(query, last) ? { ...query, cursor: last.id } : query);
}

function isListedBy({ collectionId, tagId, pinnedOnly, searchQueryString }: Query, link: Link): boolean {
  return (
    (!collectionId || link.collectionId === collectionId) &&
    (!tagId || link.tags.some(({ id }) => id === tagId)) &&
    (!pinnedOnly || isPinned(link)) &&
    (!searchQueryString || mentions(searchQueryString)(link))
  );
}

async function* pages({ read, refuse }: Context, query: Query): AsyncGenerator<Link> {
  let { cursor } = query;
  for (let examined = 0; examined < MOST_EXAMINED; ) {
    const page = await read.searchLinks({ query: { ...query, cursor } });
    if (Array.isArray(page)) return;
    yield* page.links;
    if (page.nextCursor === null) return;
    cursor = page.nextCursor;
    examined += Math.max(page.links.length, 1);
  }
  throw refuse(`This would read more than ${MOST_EXAMINED} links. Narrow it by collection or tag.`);
}

async function* only(
  links: AsyncIterable<Link> | Link[],
  passes: (link: Link) => boolean,
): AsyncGenerator<Link> {
  for await (const link of links) if (passes(link)) yield link;
}

import { type Call, data, json, linkView, ok, type Routes, refuse, without } from './replies.js';
import { PAGE_SIZE } from './state.js';

/** Meilisearch's default for maxTotalHits. */
const MOST_HITS = 1000;

/** The caller's links in the order asked for, from the cursor's link on. */
function* ordered({ state, userId, query }: Call, cursor = 0) {
  if (query.sort === '2' || query.sort === '3') {
    const direction = query.sort === '2' ? 1 : -1;
    const all = [...state.links.values()].filter((link) => state.allows(userId, link.collectionId));
    all.sort((a, b) => direction * a.name.localeCompare(b.name));
    // The cursor is compared by name alone, which is how equal names get skipped and repeated.
    const from = state.links.get(cursor)?.name;
    yield* all.filter((link) => from === undefined || direction * link.name.localeCompare(from) >= 0);
    return;
  }
  const step = query.sort === '1' ? 1 : -1;
  for (let id = cursor || (step > 0 ? 1 : state.lastId.link); id > 0 && id <= state.lastId.link; id += step) {
    const link = state.links.get(id);
    if (link && state.allows(userId, link.collectionId)) yield link;
  }
}

function take(links, count, matches) {
  const taken = [];
  for (const link of links) {
    if (matches(link) && taken.push(link) === count) break;
  }
  return taken;
}

const tagNames = ({ state }: Call, link) => [...link.tagIds].map((id) => state.tags.get(id).name);
/** The database takes a backslash as an escape. */
const holds = (fields, text) =>
  fields.some((field) => field?.toLowerCase().includes(text.replace(/\\(.)/g, '$1').toLowerCase()));
const inCollection = ({ query }: Call, link) =>
  !query.collectionId || link.collectionId === +query.collectionId;
const page = (call, links, nextCursor) =>
  data({ links: links.map((link) => without(linkView(call, link), 'textContent')), nextCursor });

/** The tag, pin and text filters widen each other. */
function anyFilter(call: Call, link, text) {
  const { tagId, pinnedOnly } = call.query;
  const verdicts = [
    ...(tagId ? [link.tagIds.has(+tagId)] : []),
    ...(pinnedOnly === 'true' ? [link.pinnedBy.has(call.userId)] : []),
    ...(text ? [holds([link.name, link.url, link.description, ...tagNames(call, link)], text)] : []),
  ];
  return verdicts.length === 0 || verdicts.includes(true);
}

function fromDatabase(call: Call) {
  const cursor = Number(call.query.cursor ?? 0);
  if (cursor && !call.state.links.has(cursor)) return [];
  // The first match is dropped on the assumption that it is the cursor's link.
  const skip = cursor ? 1 : 0;
  const matches = (link) => inCollection(call, link) && anyFilter(call, link, call.query.searchQueryString);
  return take(ordered(call, cursor), PAGE_SIZE + skip, matches).slice(skip);
}

function searchDatabase(call: Call) {
  const links = fromDatabase(call);
  return page(call, links, links.length === PAGE_SIZE ? links.at(-1).id : null);
}

/** Splits at spaces, except in quotes or after a backslash. */
const tokensOf = (query: string) =>
  query.match(/(?:\\.|["'].*?["']|[^ ])+/g).map((token) => token.replace(/\\(.)|["']/g, '$1'));
const wordsIn = (text) =>
  ` ${text
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join(' ')} `;

/** Every phrase must match, but of the loose words only the first, as a prefix. */
function isHit(call: Call, link, tokens) {
  const tags = tagNames(call, link);
  const text = wordsIn([link.name, link.url, link.description, link.textContent, ...tags].join(' '));
  const fields = { tag: tags, collection: [call.state.collections.get(link.collectionId).name] };
  const firstLoose = tokens.find((token) => !/^(\w+:|")/.test(token));
  return tokens.every((token) => {
    const [, field, value] = token.match(/^(?:(tag|collection|before|after):)?(.*)/s);
    if (field === 'before') return Date.parse(link.createdAt) < Date.parse(value);
    if (field === 'after') return Date.parse(link.createdAt) > Date.parse(value);
    if (field) return fields[field].some((name) => name.toLowerCase() === value.toLowerCase());
    if (token.startsWith('"')) return text.includes(wordsIn(token));
    return token !== firstLoose || text.includes(wordsIn(token).trimEnd());
  });
}

function searchIndex(call: Call) {
  const offset = Number(call.query.cursor ?? 0);
  const tokens = tokensOf(call.query.searchQueryString);
  const matches = (link) => !call.state.unindexed.has(link.id) && isHit(call, link, tokens);
  const hits = take(ordered(call), Math.min(offset + PAGE_SIZE, MOST_HITS), matches).slice(offset);
  if (hits.length === 0) return json({ data: [], success: true, message: 'Nothing found.' });
  const links = hits.filter((link) => inCollection(call, link) && anyFilter(call, link, ''));
  return page(call, links, hits.length === PAGE_SIZE ? offset + PAGE_SIZE : null);
}

export const searchRoutes: Routes = {
  'GET /search': (call) =>
    call.state.meilisearch && call.query.searchQueryString ? searchIndex(call) : searchDatabase(call),

  'GET /links': (call) =>
    call.state.deprecatedRoutes
      ? ok(fromDatabase(call).map((link) => linkView(call, link)))
      : refuse(400, 'This route is deprecated.'),

  'GET /dashboard': (call) => {
    const recent = take(ordered(call), 10, () => true);
    const pinned = take(ordered(call), 10, (link) => link.pinnedBy.has(call.userId));
    const links = [...new Set([...recent, ...pinned])].sort((a, b) => b.id - a.id);
    return ok(links.map((link) => linkView(call, link)));
  },
};

import type { Bookmark, Bundle, State } from './state.js';

type Match = (bookmark: Bookmark) => boolean;

const TOKEN = /[()]|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|[#!][^\s()"']*|[^\s()"'#!]+/gs;

function hasText(word: string): Match {
  const wanted = word.toLowerCase();
  return (b) => [b.title, b.description, b.notes, b.url].some((text) => text.toLowerCase().includes(wanted));
}

function hasTag(name: string): Match {
  return (bookmark) => bookmark.tags.some((tag) => tag.name.toLowerCase() === name.toLowerCase());
}

function atom(token: string): Match {
  if (token[0] === '#') return hasTag(token.slice(1));
  if (token.toLowerCase() === '!unread') return (bookmark) => bookmark.unread;
  if (token.toLowerCase() === '!untagged') return (bookmark) => bookmark.tags.length === 0;
  if (token[0] === '!') return () => true;
  return hasText(/^["']/.test(token) ? token.replace(/^.|["']$/g, '').replace(/\\(.)/g, '$1') : token);
}

/** Linkding's search language. A syntax error matches nothing. */
function parseQuery(query: string): Match {
  const tokens = (query.match(TOKEN) ?? []).filter((token) => token !== '#' && token !== '!');
  let broken = false;
  const take = (word: string) => tokens[0]?.toLowerCase() === word && Boolean(tokens.shift());

  function operand(): Match {
    if (take('not')) {
      const inner = operand();
      return (bookmark) => !inner(bookmark);
    }
    if (take('(')) {
      const inner = alternatives();
      if (!take(')')) broken = true;
      return inner;
    }
    const token = tokens.shift() ?? ')';
    if (/^(and|or|\))$/i.test(token)) broken = true;
    return atom(token);
  }
  function alternatives(): Match {
    const groups = [[operand()]];
    while (tokens.length > 0 && tokens[0] !== ')') {
      if (take('or')) groups.unshift([]);
      else take('and');
      groups[0].push(operand());
    }
    return (bookmark) => groups.some((group) => group.every((match) => match(bookmark)));
  }

  const match = tokens.length > 0 ? alternatives() : () => true;
  return broken || tokens.length > 0 ? () => false : match;
}

function flag(field: 'unread' | 'shared', wanted?: string): Match {
  return (bookmark) => (wanted === 'yes' || wanted === 'no' ? bookmark[field] === (wanted === 'yes') : true);
}

/** Microseconds, or NaN for what Django would not parse. */
function micros(time: string): number {
  if (!/^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/.test(time)) return Number.NaN;
  return Date.parse(time) * 1000 + Number((/\.\d{3}(\d{1,3})/.exec(time)?.[1] ?? '').padEnd(3, '0'));
}

function after(field: 'date_added' | 'date_modified', time = ''): Match {
  const since = micros(time);
  return (bookmark) => Number.isNaN(since) || micros(bookmark[field]) > since;
}

function inBundle(bundle: Bundle): Match[] {
  const words = (text: string) => text.split(' ').filter(Boolean);
  const [any, excluded] = [words(bundle.any_tags).map(hasTag), words(bundle.excluded_tags).map(hasTag)];
  return [
    ...words(bundle.search)
      .filter((word) => !/^[#!]/.test(word))
      .map(hasText),
    ...words(bundle.all_tags).map(hasTag),
    (bookmark) => any.length === 0 || any.some((match) => match(bookmark)),
    (bookmark) => !excluded.some((match) => match(bookmark)),
    flag('unread', bundle.filter_unread),
    flag('shared', bundle.filter_shared),
  ];
}

const SORT_KEYS: Record<string, (bookmark: Bookmark) => string | number> = {
  added: (bookmark) => micros(bookmark.date_added),
  modified: (bookmark) => micros(bookmark.date_modified),
  title: (bookmark) => (bookmark.title || bookmark.url).toLowerCase(),
};

/** Filters and sorts as Linkding does: a filter that it cannot read is dropped without a word. */
export function search(state: State, scope: Match, query: Record<string, string>): Bookmark[] {
  const bundle = state.bundles.get(Number(query.bundle));
  const filters = [
    scope,
    parseQuery(query.q ?? ''),
    after('date_added', state.isOlderThan(41) ? '' : query.added_since),
    after('date_modified', query.modified_since),
    flag('unread', query.unread),
    flag('shared', query.shared),
    ...(bundle ? inBundle(bundle) : []),
  ];
  const [, field = 'added', direction] = /^(added|modified|title)_(asc|desc)$/.exec(query.sort ?? '') ?? [];
  const sign = direction === 'asc' ? 1 : -1;
  // The join that finds untagged bookmarks gives a row for each tag of the others.
  const joinsTags = /(?<!not \(?)!untagged/i.test(query.q ?? '');
  const rows = [...state.bookmarks.values()];
  if (state.reordersTies && Number(query.offset) > 0) rows.reverse();
  return rows
    .filter((bookmark) => filters.every((match) => match(bookmark)))
    .flatMap((bookmark) => Array<Bookmark>((joinsTags && bookmark.tags.length) || 1).fill(bookmark))
    .map((bookmark) => ({ bookmark, key: SORT_KEYS[field](bookmark) }))
    .sort((a, b) => sign * (Number(a.key > b.key) - Number(a.key < b.key)))
    .map(({ bookmark }) => bookmark);
}

// Divides a search into what Linkding reads and what it lacks: site:, before: and after:.
import type { Context } from '../../../generated/linkding/handlers.js';
import type { Bookmark } from '../../../generated/linkding/types.js';
import { isSavedOnSide, readDateLimit } from '../../common/saved-dates.js';
import { isOnSite, readSite, siteSearchText } from '../../common/sites.js';
import { ADDED_OPERATOR, AS_TEXT, inOwnSpelling, isJoiner, tokensOf } from './query-syntax.js';

export interface Query {
  /** Searches in Linkding's own syntax. Together they find every match. */
  searches: string[];
  /** The part that Linkding cannot judge. */
  holds: (bookmark: Bookmark) => boolean;
  /** The range that every match was saved in, in milliseconds. A side that is open is infinite. */
  after: number;
  before: number;
  /** Whether Linkding's hits within that range are the matches, each once. */
  isExact: boolean;
}

type Part = { text: string } & (
  | { kind: 'native' }
  | { kind: 'site'; site: string }
  | { kind: 'before' | 'after'; limit: number }
  | { kind: 'and' | 'or' | 'not'; parts: Part[] }
);

/** `query` must have passed `queryProblem`. */
export function readQuery(query: string, refuse: Context['refuse']): Query {
  const text = inOwnSpelling(query);
  const tokens = tokensOf(text);
  const required = tokens.length > 0 ? requiredIn(parse(tokens, refuse)) : [];
  const own = required.filter((part) => !isNative(part));
  const tests = own.map((part) => testOf(part, refuse));
  const native = required.filter(isNative).map((part) => part.text);
  const limits = (side: string): number[] =>
    own.flatMap((part) => (part.kind === side && 'limit' in part ? part.limit : []));
  const searchesWith = (words: string[]): string[] => words.map((word) => [...native, word].join(' ').trim());
  // Beside "or", !untagged makes Linkding list a bookmark once for each of its tags.
  const repeats = ['!untagged', 'or'].every((word) => tokens.some((token) => token.toLowerCase() === word));
  return {
    searches: own.length === 0 ? [text] : searchesWith(wordsOfAll(own)),
    holds: (bookmark) => tests.every((test) => test(bookmark)),
    after: Math.max(...limits('after')),
    before: Math.min(...limits('before')),
    isExact: !repeats && own.every((part) => 'limit' in part),
  };
}

/** With Linkding's precedence: not, then and, then or. */
function parse(tokens: string[], refuse: Context['refuse']): Part {
  let at = 0;
  const take = (word: string): boolean => tokens[at]?.toLowerCase() === word && ++at > 0;
  const since = (start: number): string => tokens.slice(start, at).join(' ');

  function operand(): Part {
    const start = at;
    if (take('not')) return { kind: 'not', parts: [operand()], text: since(start) };
    if (!take('(')) return termOf(tokens[at++] ?? '', refuse);
    const inner = alternatives();
    take(')');
    return inner.kind === 'or' ? { ...inner, text: since(start) } : inner;
  }
  function joined(kind: 'and' | 'or', next: () => Part, goesOn: () => boolean): Part {
    const [start, first] = [at, next()];
    const parts = [first];
    while (goesOn()) parts.push(next());
    return parts.length > 1 ? { kind, parts, text: since(start) } : first;
  }
  const conjunction = (): Part =>
    joined('and', operand, () => take('and') || !/^(or|\)|)$/i.test(tokens[at] ?? ''));
  const alternatives = (): Part => joined('or', conjunction, () => take('or'));
  return alternatives();
}

function termOf(text: string, refuse: Context['refuse']): Part {
  const [, not, name, written = ''] = ADDED_OPERATOR.exec(text) ?? [];
  if (name === undefined) return { kind: 'native', text };
  if (not) return { kind: 'not', parts: [termOf(text.slice(1), refuse)], text };
  const needs = (expected: string): Error => refuse(`In the search, ${text} needs ${expected}. ${AS_TEXT}`);
  const value = written.replace(/^(["'])(.*)\1$/s, '$2');
  const kind = name.toLowerCase() as 'site' | 'before' | 'after';
  return kind === 'site'
    ? { kind, site: readSite(value, needs), text }
    : { kind, limit: readDateLimit(value, needs), text };
}

function requiredIn(part: Part): Part[] {
  return part.kind === 'and' ? part.parts.flatMap(requiredIn) : [part];
}

function isNative(part: Part): boolean {
  return 'parts' in part ? part.parts.every(isNative) : part.kind === 'native';
}

function testOf(part: Part, refuse: Context['refuse']): Query['holds'] {
  if (part.kind === 'site') return ({ url }) => isOnSite(url, part.site);
  if ('limit' in part) return ({ date_added }) => isSavedOnSide(part.kind, date_added, part.limit);
  if (part.kind === 'native') {
    throw refuse(
      `Under "or" or "not", site:, before: and after: go only with each other, and here they meet ${part.text}. ` +
        'Keep them apart, as in (site:a.example or site:b.example) (#x or #y) not #z, or make one call for each alternative.',
    );
  }
  const tests = part.parts.map((inner) => testOf(inner, refuse));
  if (part.kind === 'or') return (bookmark) => tests.some((test) => test(bookmark));
  return (bookmark) => tests.every((test) => test(bookmark)) === (part.kind === 'and');
}

/** Words of which every match holds one. The empty word narrows nothing. */
function wordsOf(part: Part): string[] {
  if (part.kind === 'site') return [siteSearchText(part.site)].map((word) => (isJoiner(word) ? '' : word));
  if (part.kind === 'and') return wordsOfAll(part.parts);
  const words = part.kind === 'or' ? part.parts.flatMap(wordsOf) : [''];
  return words.includes('') ? [''] : [...new Set(words)];
}

function wordsOfAll(parts: Part[]): string[] {
  return parts.map(wordsOf).find((words) => !words.includes('')) ?? [''];
}

import { attemptedOperator, type Field, hasOperatorShape, hasWildcard } from '../../common/operators.js';

const SPELLING: Record<Field, (value: string) => string> = {
  tag: (value) => `tag:${value}`,
  collection: (value) => `collection:${value}`,
  name: (value) => `name:${value} for a whole title, or ${value} for part of one`,
  url: (value) => `${value} as a plain word, which also matches part of a URL`,
  description: (value) => `description:${value} for a whole description, or ${value} for part of one`,
  type: (value) => `type:${value}`,
  date: () => 'before: or after: with a date such as 2026-01-31',
  state: () => 'pinned: or public: with true or false; links have no other states',
};

const NEGATE = 'To exclude something, put one ! right before it, as in !tag:old.';
const JOINERS: [always: RegExp, besideOperator: RegExp, advice: string][] = [
  [/^(OR|\|\|)$/, /^(or|\|)$/i, 'There is no OR: make one call for each alternative.'],
  [/^(AND|&&)$/, /^(and|&|\+)$/i, 'Leave it out: every part must match anyway.'],
  [/^NOT$/, /^(not|!|-)$/i, NEGATE],
];

export interface PlainWord {
  word: string;
  negated: boolean;
  /** The query from this word on. */
  rest: string;
}

/** What to write instead, if an unquoted word is another search language's syntax. As text it would match nothing. */
export function nearMiss({ word, negated, rest }: PlainWord): string | undefined {
  const beforeOperator = attemptedOperator(rest.slice(word.length).replace(/^[\s!(-]+/, '')) !== undefined;
  const joiner = JOINERS.find(
    ([always, beside]) => always.test(word) || (beforeOperator && beside.test(word)),
  );
  if (joiner) return joiner[2];

  const signs = /^[-+!(]*/.exec(word)?.[0] ?? '';
  const unsigned = rest.slice(signs.length);
  const hashTag = /^#([^\s#]+)/.exec(unsigned)?.[1];
  const attempt = hashTag ? { field: 'tag' as const, value: hashTag } : attemptedOperator(unsigned);
  if (signs.includes('(') && (attempt || negated)) return 'Brackets do not group: give each part by itself.';
  if (attempt) {
    const not = negated || signs === '-' ? '!' : '';
    return `Write ${not}${SPELLING[attempt.field](attempt.value || 'news')}.`;
  }
  if (negated && hasOperatorShape(word)) return 'It has no such operator, so this would exclude nothing.';
  if (/^-[\p{L}"']/u.test(word) || (negated && /^!./.test(word))) return NEGATE;
  if (negated && /^(pinned|public|unread|untagged)$/i.test(word)) return `Write ${SPELLING.state('')}.`;
  return hasWildcard(word) ? 'There are no wildcards: leave out the *.' : undefined;
}

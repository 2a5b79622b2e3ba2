import { attemptedOperator, type Field, hasOperatorShape, hasWildcard } from '../../common/operators.js';

const SPELLING: Record<Field, (value: string) => string> = {
  tag: (value) => `tag:${value}`,
  collection: (value) => `collection:${value}`,
  name: (value) => `name:${value} for a whole title, or ${value} for part of one`,
  url: (value) => `site:${value} for a host and its subdomains, or a plain word for part of a URL`,
  description: (value) => `description:${value} for a whole description, or ${value} for part of one`,
  type: (value) => `type:${value}`,
  date: () => 'before: or after: with a date such as 2026-01-31',
  state: () => 'pinned: or public: with true or false; links have no other states',
};

const UNTAGGED = 'Write !tag:* for links without tags, or tag:* for those with any.';
export const NO_OR = 'There is no OR: make one call for each alternative.';
const NEGATE = 'To exclude something, put one ! right before it, as in !tag:old.';
const JOINERS: [always: RegExp, besideOperator: RegExp, advice: string][] = [
  [/^(OR|\|\|)$/, /^(or|\|)$/i, NO_OR],
  [/^(AND|&&)$/, /^(and|&|\+)$/i, 'Leave it out: every part must match anyway.'],
  [/^NOT$/, /^(not|!|-)$/i, NEGATE],
];

export interface PlainWord {
  word: string;
  negated: boolean;
  /** Other parts come before and after it. */
  isBetween: boolean;
  /** The query from this word on. */
  rest: string;
}

/** What to write instead, if an unquoted word is another search language's syntax. As text it would match nothing. */
export function nearMiss({ word, negated, isBetween, rest }: PlainWord): string | undefined {
  const beforeOperator = attemptedOperator(rest.slice(word.length).replace(/^[\s!(-]+/, '')) !== undefined;
  const joiner = JOINERS.find(
    ([always, beside]) => always.test(word) || (beforeOperator && beside.test(word)),
  );
  if (joiner) return joiner[2];
  if (isBetween && !negated && /^or$/i.test(word)) return NO_OR;
  if (
    /^-?((is:|-)untagged|is:tagged|(has|no):tags?)$/i.test(word) ||
    (negated && /^(un)?tagged$/i.test(word))
  )
    return UNTAGGED;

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
  if (negated && /^(pinned|public|unread)$/i.test(word)) return `Write ${SPELLING.state('')}.`;
  return hasWildcard(word) ? 'There are no wildcards: leave out the *.' : undefined;
}

/** Titles often have these words, so they stay text. As that, "soup not leek" finds the opposite of what it says. */
export function remarkOn({ word, negated, isBetween, rest }: PlainWord): string | undefined {
  const asText = `"${word}" was read as a word that links must contain.`;
  if (negated) return undefined;
  if (/^and$/i.test(word) && isBetween) return `${asText} Every part must match without it too.`;
  if (word === '|' && isBetween) return `${asText} ${NO_OR}`;
  if (/^not$/i.test(word) && rest.trim() !== word) return `${asText} ${NEGATE}`;
  return /^untagged$/i.test(word) ? `${asText} ${UNTAGGED}` : undefined;
}

import { attemptedOperator, type Field, hasOperatorShape, hasWildcard } from '../../common/operators.js';
import { spelled } from './tag-names.js';

/** Linkding's tokens, after those of the operators that this server adds, whose values may be in quotes. */
const TOKEN =
  /!?(?:site|before|after):(?![:/])(?:"[^"]*"|'[^']*'|[^\s()]+)|[()]|(["'])((?:\\.|(?!\1)[^\\])*)(\1?)|[#!][^\s()"']*|[^\s()"'#!]+/gis;
/** A whole token: a ! that negates it, as on Linkwarden, the operator's name, and its value. */
export const ADDED_OPERATOR = /^(!?)(site|before|after):(?![:/])(.+)$/is;
/** Linkwarden's spelling of !untagged. */
const NO_TAG = /^!tag:\*$/i;
const KEYWORDS = ['!unread', '!untagged'];
export const AS_TEXT = 'To search for it as text, put the whole word in double quotes.';

export const isJoiner = (word: string): boolean => /^(and|or|not)$/i.test(word);

/** With Linkding's spelling of "untagged". */
export function inOwnSpelling(query: string): string {
  return query.replace(TOKEN, (token) => (NO_TAG.test(token) ? '!untagged' : token));
}

export function tokensOf(query: string): string[] {
  return query.match(TOKEN) ?? [];
}

type Advice = (not: string, value: string) => string;
const asWord: Advice = (not, value) =>
  `Write ${not}${value}: a word is looked for in the title, description, notes and URL.`;
const INSTEAD: Record<Field, Advice> = {
  tag: (not, value) =>
    value === '*'
      ? 'Write !untagged for bookmarks without tags, and not !untagged for those with some.'
      : `Write ${not}#${spelled(value.replace(/^[#"']+|["']$/g, '')) || 'name'}.`,
  collection: () => 'Linkding has tags, written #name, and bundles, which lists take as bundle.',
  name: asWord,
  url: (not, value) =>
    `Write ${not}site:${value} for a host and its subdomains, or ${not}${value} for any text, a URL's included.`,
  description: asWord,
  type: asWord,
  date: () =>
    'Write after: or before: with the date saved, such as 2026-01-31. Lists also take modified_since.',
  state: () => 'Write !unread or !untagged. Archived and shared bookmarks have lists of their own.',
};

/**
 * Why Linkding would misread a search, if it would. It never says so itself: a syntax error matches nothing,
 * while an unknown keyword, a lone # or an empty phrase matches everything.
 */
export function queryProblem(query: string): string | undefined {
  /** For each open bracket, whether a "not" covers it. */
  const brackets: boolean[] = [];
  let needsOperand = true;
  let previous: string | undefined;

  for (const match of query.matchAll(TOKEN)) {
    const token = match[0].toLowerCase();
    const problem = tokenProblem(match);
    if (problem) return problem;
    const negated = previous === 'not' || brackets.at(-1) === true;
    const quote = /^["']/.exec(query.slice(match.index + match[0].length))?.[0] ?? '';
    if (negated && hasOperatorShape(token + quote) && !ADDED_OPERATOR.test(token)) {
      return `Linkding has no operator like ${match[0]}, so this would exclude nothing. ${AS_TEXT}`;
    }

    const followsOperand = token === ')' || token === 'and' || token === 'or';
    if (followsOperand && needsOperand) return `"${token}" has no search term before it. ${AS_TEXT}`;
    if (token === '(') brackets.push(negated);
    if (token === ')' && brackets.pop() === undefined) return `A ")" has no "(". ${AS_TEXT}`;
    needsOperand = ['(', 'and', 'or', 'not'].includes(token);
    previous = token;
  }
  if (previous !== undefined && needsOperand) return `"${previous}" has no search term after it. ${AS_TEXT}`;
  return brackets.length > 0 ? `A "(" is never closed. ${AS_TEXT}` : undefined;
}

function tokenProblem({
  0: token,
  1: quote,
  2: phrase,
  3: closing,
  index,
  input,
}: RegExpExecArray): string | undefined {
  if (quote) {
    if (!closing) return `The ${quote} opens a phrase that is never closed. ${AS_TEXT}`;
    return phrase === '' ? 'An empty phrase matches every bookmark. Leave it out.' : undefined;
  }
  if (ADDED_OPERATOR.test(token) || NO_TAG.test(token)) return undefined;
  if (!/^[#!]/.test(token)) {
    const advice = nearMiss(token, input.slice(index));
    return advice && `Linkding reads ${token} as plain text. ${advice} ${AS_TEXT}`;
  }
  if (token.length === 1 || /[^\s()"']/.test(input[index - 1] ?? ' ')) {
    return `Linkding reads ${token[0]} as the start of a ${token[0] === '#' ? 'tag' : 'keyword'}. ${AS_TEXT}`;
  }
  if (token[0] === '#') return tagProblem(token, input.slice(index + token.length));
  if (!KEYWORDS.includes(token.toLowerCase())) {
    return `${token} is not a keyword; Linkding has only ${KEYWORDS.join(' and ')}. To exclude a term, write "not" before it.`;
  }
  return undefined;
}

function tagProblem(tag: string, after: string): string | undefined {
  if (/^[("']/.test(after)) {
    return `The ${after[0]} ends the tag at ${tag}, and no search can name a tag that has one. Put that tag in a bundle's all_tags and list by bundle. If two terms were meant, put a space between them.`;
  }
  return tag.includes(',')
    ? 'A comma does not separate tags. Write #a #b for both, or #a or #b for either.'
    : undefined;
}

/** What to write instead, if a word is another search language's syntax. `rest` is the query from it on. */
function nearMiss(word: string, rest: string): string | undefined {
  if (word === '&&' || word === '||') return `Write ${word === '&&' ? 'and' : 'or'}.`;
  if (/^[|&-]\s+[#!]/.test(rest)) return 'Write and, or, or not.';
  if (/^(site:\s+\S+\.\w|(before|after):\s+\d{4}-)/i.test(rest))
    return 'Leave out the space after the colon.';
  const attempt = attemptedOperator(rest.replace(/^[-+]/, ''));
  if (attempt) return INSTEAD[attempt.field](word[0] === '-' ? 'not ' : '', attempt.value);
  if (/^-[\p{L}"'(]/u.test(rest)) return 'To exclude a term, write "not" before it.';
  return hasWildcard(word) ? 'Leave out the *: a word matches any part of the text.' : undefined;
}

/** Why Linkding would misread a bundle's search, which it takes as plain words that must all occur. */
export function bundleSearchProblem(words: string): string | undefined {
  const syntax = words
    .split(/\s+/)
    .find((word) => /^[#!"]/.test(word) || isJoiner(word) || attemptedOperator(word.replace(/^[-+(]+/, '')));
  return (
    syntax &&
    `A bundle's search takes only plain words that must all occur, so Linkding would misread ${syntax}. ` +
      'Use any_tags, all_tags, excluded_tags or filter_unread. For the rest, give q beside bundle in a list.'
  );
}

/** The tags that a search names. */
export function tagsIn(query: string): string[] {
  return tokensOf(query)
    .filter((token) => token[0] === '#')
    .map((token) => token.slice(1));
}

/** A search for one tag, unless its name holds a character that ends a tag in a search. */
export function tagQuery(name: string): string | undefined {
  return /[\s()"']/.test(name) ? undefined : `#${name}`;
}

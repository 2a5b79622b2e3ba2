const TOKEN = /[()]|(["'])((?:\\.|(?!\1)[^\\])*)(\1?)|[#!][^\s()"']*|[^\s()"'#!]+/gs;
const KEYWORDS = ['!unread', '!untagged'];
const AS_TEXT = 'To search for it as text, put the whole word in double quotes.';

/**
 * Why Linkding would misread a search, if it would. It never says so itself: a syntax error matches nothing,
 * while an unknown keyword, a lone # or an empty phrase matches everything.
 */
export function queryProblem(query: string): string | undefined {
  let depth = 0;
  let needsOperand = true;
  let previous: string | undefined;

  for (const match of query.matchAll(TOKEN)) {
    const token = match[0].toLowerCase();
    const problem = tokenProblem(match);
    if (problem) return problem;

    const followsOperand = token === ')' || token === 'and' || token === 'or';
    if (followsOperand && needsOperand) return `"${token}" has no search term before it. ${AS_TEXT}`;
    if (token === '(') depth += 1;
    if (token === ')' && --depth < 0) return `A ")" has no "(". ${AS_TEXT}`;
    needsOperand = ['(', 'and', 'or', 'not'].includes(token);
    previous = token;
  }
  if (previous !== undefined && needsOperand) return `"${previous}" has no search term after it. ${AS_TEXT}`;
  return depth > 0 ? `A "(" is never closed. ${AS_TEXT}` : undefined;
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
  if (!/^[#!]/.test(token)) return undefined;
  if (token.length === 1 || /[^\s()"']/.test(input[index - 1] ?? ' ')) {
    return `Linkding reads ${token[0]} as the start of a ${token[0] === '#' ? 'tag' : 'keyword'}. ${AS_TEXT}`;
  }
  if (token[0] === '!' && !KEYWORDS.includes(token.toLowerCase())) {
    return `${token} is not a keyword; Linkding has only ${KEYWORDS.join(' and ')}. To exclude a term, write "not" before it.`;
  }
  return undefined;
}

/** A search for one tag, unless its name holds a character that ends a tag in a search. */
export function tagQuery(name: string): string | undefined {
  return /[\s()"']/.test(name) ? undefined : `#${name}`;
}

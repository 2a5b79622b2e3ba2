/** What other search boxes call a field. Words that prose often puts before a colon, such as "note", are left out. */
const SPELLINGS = {
  tag: ['tag', 'tagged', 'label', 'category', 'categories'],
  collection: ['collection', 'folder', 'notebook', 'bundle'],
  name: ['name', 'title', 'intitle'],
  url: ['url', 'inurl', 'site', 'domain'],
  description: ['description', 'desc'],
  type: ['type', 'filetype'],
  date: ['before', 'after', 'since', 'until', 'date', 'created', 'added', 'updated', 'modified'],
  state: ['is', 'has', 'in', 'pin', 'pinned', 'public', 'private', 'shared', 'unread', 'archived'],
};

export type Field = keyof typeof SPELLINGS;

/** A URL goes on with slashes, and a name in code with a second colon. */
const OPERATOR = /^([a-z]+)([:=])(?![:/])(\s*)("[^"]*"|'[^']*'|[^\s()]*)/i;

/** The field and value that a text starts with, if it starts like an operator of some search language. */
export function attemptedOperator(text: string): { field: Field; value: string } | undefined {
  const [, word = '', sign, gap, value = ''] = OPERATOR.exec(text) ?? [];
  const field = (Object.keys(SPELLINGS) as Field[]).find((each) =>
    SPELLINGS[each].some((spelling) => resembles(word.toLowerCase(), spelling)),
  );
  // "Title: a memoir" and name=value are ordinary text.
  const isTight = sign === ':' && gap === '' && value !== '';
  return field && (isTight || field === 'tag' || field === 'collection') ? { field, value } : undefined;
}

/** Shaped like `topic:old` or `topic:"old news"`. Excluded as text, it would leave nothing out. */
export const hasOperatorShape = (word: string): boolean => /^[a-z]+:(?:["']|[^\s:/]+$)/i.test(word);

/** The same, a plural, or a slip. One letter makes a short word another word, so there only a swap counts. */
function resembles(word: string, spelling: string): boolean {
  if (word === spelling || word === `${spelling}s`) return true;
  const at = [...word].findIndex((letter, index) => letter !== spelling[index]);
  const [typed, meant] = at < 0 ? ['', spelling.slice(word.length)] : [word.slice(at), spelling.slice(at)];
  if (spelling.length > 2 && typed === `${meant[1]}${meant[0]}${meant.slice(2)}`) return true;
  return (
    spelling.length > 7 && (typed === meant.slice(1) || [meant, meant.slice(1)].includes(typed.slice(1)))
  );
}

/** A word with a * before or after it. A single letter, as in A*, is a name. */
export const hasWildcard = (word: string): boolean => /^\*[\p{L}.]|^[^/]*\p{L}{2}\*$/u.test(word);

import { findPassages } from '../../../generated/runtime/policies/text/passages.js';
import { attemptedOperator, hasOperatorShape } from '../../common/operators.js';

export interface Term {
  /** Absent for a plain word or phrase. */
  filter: string | undefined;
  value: string;
  negated: boolean;
  /** As it was written. */
  source: string;
}

interface Rule {
  pattern: RegExp;
  expected: string;
}

export const INDEX_LAG =
  "Joplin's search index lags behind edits, and the terminal app's server fills it only at start-up. A query that starts with / finds exact text at once, and notes_list filters by tag and notebook.";

const TEXT = { pattern: /[^\s"]/, expected: 'some text' };
const FLAG = { pattern: /^[01]$/, expected: '0 or 1' };
const NUMBER = { pattern: /^-?\d+(\.\d+)?$/, expected: 'a number' };
const DATE = {
  pattern: /^(\d{4}((0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?)?|(day|week|month|year)[+-]\d+)$/i,
  expected: 'YYYYMMDD, YYYYMM, YYYY or a distance such as day-7',
};
const FILTERS = new Map<string, Rule>([
  ...['title', 'body', 'tag', 'notebook', 'resource', 'sourceurl', 'id'].map((name) => [name, TEXT] as const),
  ...['created', 'updated', 'due'].map((name) => [name, DATE] as const),
  ...['latitude', 'longitude', 'altitude'].map((name) => [name, NUMBER] as const),
  ['any', FLAG],
  ['iscompleted', FLAG],
  ['type', { pattern: /^(note|todo)$/, expected: 'note or todo' }],
]);
const EXACT_FILTERS = ['title', 'body', 'notebook', 'tag'];
const ONLY_PUNCTUATION = /^[\x20-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e]*$/;
const TERM = new RegExp(`(-?)(?:(${[...FILTERS.keys()].join('|')}): *)?([^ "]*"[^"]*"|[^ "]*)`, 'gi');

/**
 * Why Joplin would misread a note search, if it would. It never reports a bad query: it answers with every
 * note, or with none.
 */
export function queryProblem(query: string): string | undefined {
  if (query.split('"').length % 2 === 0) return 'The query has an unclosed quote. Close it or remove it.';
  const terms = termsOf(query);
  if (!terms.some(({ filter, value }) => filter !== 'any' && (filter || /[^\s"*]/.test(value)))) {
    return 'The query has no word or filter. To see every note, use notes_list.';
  }
  const problem = query.startsWith('/') ? exactProblem(terms) : punctuationProblem(terms);
  if (problem) return problem;
  for (const { filter, value, negated } of terms) {
    if (!filter && !query.startsWith('/') && isMeantAsFilter(value, negated)) {
      return `Joplin reads ${value} as plain text. Its filters are ${[...FILTERS.keys()].join(':, ')}:. To search for it as text, put it in double quotes.`;
    }
    const rule = FILTERS.get(filter ?? '');
    if (rule && !rule.pattern.test(value)) return `The filter "${filter}:" takes ${rule.expected}.`;
    if (negated && (filter === 'type' || filter === 'iscompleted')) {
      return `The filter "${filter}:" cannot be negated. Give its other value instead.`;
    }
  }
  return undefined;
}

const isLimit = ({ filter }: Term): boolean => filter === 'notebook' || filter === 'tag';

function exactProblem(terms: Term[]): string | undefined {
  const texts = terms.filter((term) => !isLimit(term));
  const ignored = texts.find(({ filter, negated }) => negated || (filter && !EXACT_FILTERS.includes(filter)));
  if (ignored) {
    const { filter, value, negated } = ignored;
    const part = `${negated ? '-' : ''}${filter ? `${filter}:` : value}`;
    return `A query that starts with "/" would ignore "${part}": it takes only ${EXACT_FILTERS.join(':, ')}:. To find that part as text, put it in double quotes. Otherwise remove it, or the "/".`;
  }
  if (texts.some(({ value }) => /[^\s"]/.test(value))) return undefined;
  return 'A query that starts with "/" needs text to find. To see the notes of a notebook or a tag, use notes_list.';
}

function punctuationProblem(terms: Term[]): string | undefined {
  const words = terms.filter(({ filter, value }) => !filter && value !== '*');
  if (words.length === 0 || !words.every(({ value }) => ONLY_PUNCTUATION.test(value))) return undefined;
  return 'Word search does not see punctuation. To find exact text, start the query with "/", as in /- [ ]';
}

function isMeantAsFilter(text: string, negated: boolean): boolean {
  const word = text.replace(/^\(+/, '');
  return attemptedOperator(word) !== undefined || (negated && hasOperatorShape(word));
}

/** The words and phrases that a matching note's text may hold. */
export function searchWords(query: string): string[] {
  return termsOf(query)
    .filter(({ filter, negated }) => !negated && (!filter || filter === 'body'))
    .map(({ value }) => value.replace(/["*]/g, ''))
    .filter((word) => word !== '');
}

export interface ExactSearch {
  /** For Joplin. It finds every note that matches, and perhaps more. */
  query: string;
  /** Whether that query holds so little of the text that Joplin would answer with most notes. */
  isVague: boolean;
  /** What a matching line of the body holds. */
  texts: string[];
  matches(note: { title?: string; body?: string }): boolean;
}

/**
 * A query that starts with "/". Joplin strips its accents and lowers its case, but not the notes', so "/Café"
 * would find nothing. It also takes % and _ for wildcards. So it is asked loosely, and its answers are checked.
 */
export function exactSearch(query: string): ExactSearch | undefined {
  if (!query.startsWith('/')) return undefined;
  const parts = ([undefined, 'title', 'body'] as const).flatMap((column) => {
    const terms = termsOf(query).filter(({ filter }) => filter === column);
    const text = terms.map(({ value }) => value.replaceAll('"', '').normalize()).join(' ');
    return text.trim() === '' ? [] : [{ column, text }];
  });
  const loose = parts.map(
    ({ column, text }) => (column ? `${column}:` : '') + text.replace(/[^a-zA-Z\d\p{Lo}[\]]+/gu, '%'),
  );
  return {
    query: `/${loose.join(' ')}`,
    isVague: parts.every(({ text }) => !/[a-zA-Z\d\p{Lo}]/u.test(text)),
    texts: parts.filter(({ column }) => column !== 'title').map(({ text }) => text),
    matches: (note) =>
      parts.every(({ column, text }) =>
        (column ? [note[column]] : [note.title, note.body]).some(
          (stored = '') => findPassages(stored, text).match_count > 0,
        ),
      ),
  };
}

export function termsOf(query: string): Term[] {
  return [...query.replace(/^\//, '').trim().matchAll(TERM)]
    .filter(([source]) => source !== '')
    .map(([source, minus, filter, value = '']) => {
      // In exact text, a dash that no word follows is a bullet, a rule or an arrow.
      const isDash = query.startsWith('/') && !filter && !/^[\p{L}"]/u.test(value);
      if (isDash) return { filter: undefined, value: source, negated: false, source };
      return { filter: filter?.toLowerCase(), value, negated: minus === '-', source };
    });
}

import { findPassages } from '../../../generated/runtime/policies/text/passages.js';
import { attemptedOperator, hasOperatorShape } from '../../common/operators.js';

interface Term {
  /** Absent for a plain word or phrase. */
  filter: string | undefined;
  value: string;
  negated: boolean;
}

interface Rule {
  pattern: RegExp;
  expected: string;
}

export const INDEX_LAG =
  "Joplin's search index lags behind edits. A query that starts with / finds exact text at once, and notes_list filters by tag and notebook.";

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
  for (const { filter, value, negated } of terms) {
    if (query.startsWith('/') && (negated || (filter && filter !== 'title' && filter !== 'body'))) {
      return `A query that starts with "/" would ignore "${negated ? '-' : ''}${filter ? `${filter}:` : value}". Remove the "/", or that part.`;
    }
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

/** The titles that notebook: filters name, leaving out those with a wildcard. */
export function notebookTitles(query: string): string[] {
  return termsOf(query)
    .filter(({ filter, value }) => filter === 'notebook' && !/[*%]/.test(value))
    .map(({ value }) => value.replaceAll('"', ''));
}

export interface ExactSearch {
  /** For Joplin. It finds every note that matches, and perhaps more. */
  query: string;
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
    ({ column, text }) => (column ? `${column}:` : '') + text.replace(/[^a-zA-Z\d\p{Lo}]+/gu, '%'),
  );
  return {
    query: `/${loose.join(' ')}`,
    matches: (note) =>
      parts.every(({ column, text }) =>
        (column ? [note[column]] : [note.title, note.body]).some(
          (stored = '') => findPassages(stored, text).match_count > 0,
        ),
      ),
  };
}

function termsOf(query: string): Term[] {
  return [...query.replace(/^\//, '').trim().matchAll(TERM)]
    .filter(([whole]) => whole !== '')
    .map(([, minus, filter, value = '']) => ({
      filter: filter?.toLowerCase(),
      value,
      negated: minus === '-',
    }));
}

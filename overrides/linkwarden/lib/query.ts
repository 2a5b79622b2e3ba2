import * as z from 'zod';
import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Link } from '../../../generated/linkwarden/types.js';
import { nearMiss } from './near-misses.js';

/** One part of a query. `field` is an operator's name, or empty for plain text. */
export interface Term {
  field: string;
  value: string;
  negated: boolean;
  holds: (link: Link) => boolean;
}

type Refuse = Context['refuse'];
type Operator = (value: string, refuse: (expected: string) => Error) => Term['holds'];

export const sameText = (left: string, right: string): boolean => left.toLowerCase() === right.toLowerCase();

const equals =
  (valuesOf: (link: Link) => string[]): Operator =>
  (value) =>
  (link) =>
    valuesOf(link).some((each) => sameText(each, value));

const wholeUrl: Operator = (value, refuse) => {
  if (!value.includes(':')) throw refuse('a whole URL; a plain word matches part of one');
  return equals((link) => [link.url ?? ''])(value, refuse);
};

const flag =
  (isSet: (link: Link) => boolean): Operator =>
  (value, refuse) => {
    if (!/^(true|false)$/i.test(value)) throw refuse('true or false');
    return (link) => isSet(link) === sameText(value, 'true');
  };

const saved =
  (isOnSide: (savedAt: number, limit: number) => boolean): Operator =>
  (value, refuse) => {
    if (!z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(value).success) {
      throw refuse('a date such as 2026-01-31, or a time such as 2026-01-31T08:00:00Z');
    }
    return (link) => isOnSide(Date.parse(link.createdAt), Date.parse(value));
  };

export const tagNamesOf = (link: Link): string[] => link.tags.map((tag) => tag.name);
export const isPinned = (link: Link): boolean => (link.pinnedBy ?? []).length > 0;

/** The app knows these only with Meilisearch, and then ignores a value that it cannot read. */
const OPERATORS = new Map<string, Operator>([
  ['tag', equals(tagNamesOf)],
  ['collection', equals((link) => [link.collection.name])],
  ['name', equals((link) => [link.name])],
  ['url', wholeUrl],
  ['description', equals((link) => [link.description])],
  ['type', equals((link) => [link.type])],
  ['pinned', flag(isPinned)],
  ['public', flag((link) => link.collection.isPublic)],
  ['before', saved((savedAt, limit) => savedAt < limit)],
  ['after', saved((savedAt, limit) => savedAt >= limit)],
]);

export const mentions =
  (value: string): Term['holds'] =>
  (link) =>
    [link.name, link.url ?? '', link.description, ...tagNamesOf(link)].some((text) =>
      text.toLowerCase().includes(value.toLowerCase()),
    );

// A quote inside a word, as in "don't", is part of the word.
const TERM = new RegExp(
  `(?=\\S)(!(?=\\S))?(?:(${[...OPERATORS.keys()].join('|')}):)?(?:(["'])(.*?)\\3(?!\\S)|(\\S*))`,
  'gis',
);

export function parseQuery(query: string, refuse: Refuse): Term[] {
  return [...query.matchAll(TERM)].map((match) => {
    const [written, not, name = '', , quoted, bare = ''] = match;
    const [field, value, negated] = [name.toLowerCase(), quoted ?? bare, not !== undefined];
    const needs = (expected: string): Error => refuse(`In the query, ${written} needs ${expected}.`);
    if (bare.startsWith('"')) throw needs('a closing quote, followed by a space or the end');
    if (value.trim() === '') throw needs('a value, as in tag:news or tag:"to read"');
    const rest = query.slice(match.index + written.length - bare.length);
    const advice = field === '' && quoted === undefined && nearMiss({ word: bare, negated, rest });
    if (advice) {
      throw refuse(
        `In the query, ${written} is not Linkwarden's syntax. ${advice} To search for it as text, put it in double quotes.`,
      );
    }
    const test = (OPERATORS.get(field) ?? mentions)(value, needs);
    return { field, value, negated, holds: (link) => test(link) !== negated };
  });
}

/**
 * The longest stretch of the texts that the app's database search reads literally: it takes a backslash as an
 * escape, and for tags decodes percent signs a second time.
 */
export function searchablePart(...texts: string[]): string {
  const parts = texts.flatMap((text) => text.split(/[\\%]/));
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest), '');
}

import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Link } from '../../../generated/linkwarden/types.js';
import { isSavedOnSide, readDateLimit, type Side } from '../../common/saved-dates.js';
import { isOnSite, readSite, siteSearchText } from '../../common/sites.js';
import { NO_OR, nearMiss, remarkOn } from './near-misses.js';

interface Test {
  holds: (link: Link) => boolean;
  /** Text that a name, URL, description or tag of every such link contains, for the app to narrow by. */
  contains?: string;
  /** The moment that a date names. */
  limit?: number;
  /** The host that a site: names. */
  site?: string;
}

/** One part of a query. `field` is an operator's name, or empty for plain text. */
export interface Term extends Test {
  field: string;
  value: string;
  negated: boolean;
  /** Its value is a bare *, which stands for any. */
  isWildcard: boolean;
  /** Says how it was read, if something else may have been meant. */
  remark: string | undefined;
}

type Refuse = Context['refuse'];
type Operator = (value: string, needs: (expected: string) => Error) => Test;

export const sameText = (left: string, right: string): boolean => left.toLowerCase() === right.toLowerCase();
export const tagNamesOf = (link: Link): string[] => link.tags.map((tag) => tag.name);
export const isPinned = (link: Link): boolean => (link.pinnedBy ?? []).length > 0;

const VALUES = new Map<string, (link: Link) => string[]>([
  ['tag', tagNamesOf],
  ['collection', (link) => [link.collection.name]],
  ['name', (link) => [link.name]],
  ['url', (link) => [link.url ?? '']],
  ['description', (link) => [link.description]],
  ['type', (link) => [link.type]],
]);

const equals =
  (field: string): Operator =>
  (value) => ({ holds: (link) => valuesOf(field, link).some((each) => sameText(each, value)) });

const valuesOf = (field: string, link: Link): string[] => VALUES.get(field)?.(link) ?? [];

const wholeText =
  (field: string): Operator =>
  (value, needs) => {
    if (field === 'url' && !value.includes(':'))
      throw needs('a whole URL; site: matches a host, and a plain word part of a URL');
    return { ...equals(field)(value, needs), contains: value };
  };

const onSite: Operator = (value, needs) => {
  const site = readSite(value, needs);
  return { holds: (link) => isOnSite(link.url, site), contains: siteSearchText(site), site };
};

const flag =
  (isSet: (link: Link) => boolean): Operator =>
  (value, needs) => {
    if (!/^(true|false)$/i.test(value)) throw needs('true or false');
    return { holds: (link) => isSet(link) === sameText(value, 'true') };
  };

/** An imported link goes by the date that it came with, which is also the one that the app shows. */
const saved =
  (side: Side): Operator =>
  (value, needs) => {
    const limit = readDateLimit(value, needs);
    return { holds: (link) => isSavedOnSide(side, link.importDate ?? link.createdAt, limit), limit };
  };

/** The app knows most of these, but only with Meilisearch, and then ignores a value that it cannot read. */
const OPERATORS = new Map<string, Operator>([
  ['tag', equals('tag')],
  ['collection', equals('collection')],
  ['name', wholeText('name')],
  ['url', wholeText('url')],
  ['description', wholeText('description')],
  ['type', equals('type')],
  ['site', onSite],
  ['pinned', flag(isPinned)],
  ['public', flag((link) => link.collection.isPublic)],
  ['before', saved('before')],
  ['after', saved('after')],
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
  const matches = [...query.matchAll(TERM)];
  return matches.map((match, place) => {
    const [written, not, name = '', , quoted, bare = ''] = match;
    const [field, value, negated] = [name.toLowerCase(), quoted ?? bare, not !== undefined];
    const needs = (expected: string): Error => refuse(`In the query, ${written} needs ${expected}.`);
    if (bare.startsWith('"')) throw needs('a closing quote, followed by a space or the end');
    if (value.trim() === '') throw needs('a value, as in tag:news or tag:"to read"');
    const rest = query.slice(match.index + written.length - bare.length);
    const isBetween = place > 0 && place < matches.length - 1;
    const plain = field === '' && quoted === undefined ? { word: bare, negated, isBetween, rest } : undefined;
    const advice = plain && nearMiss(plain);
    if (advice) {
      throw refuse(
        `In the query, ${written} is not Linkwarden's syntax. ${advice} To search for it as text, put it in double quotes.`,
      );
    }
    const isWildcard = bare === '*' && VALUES.has(field);
    const { holds, ...hints }: Test = isWildcard
      ? { holds: (link) => valuesOf(field, link).some((each) => each !== '') }
      : (OPERATORS.get(field)?.(value, needs) ?? { holds: mentions(value), contains: value });
    const remark = plain && remarkOn(plain);
    return {
      field,
      value,
      negated,
      isWildcard,
      remark,
      ...(!negated && hints),
      holds: (link) => holds(link) !== negated,
    };
  });
}

/** Why no link can pass these terms, whatever the library holds. A bare zero would read as a fact about it. */
export function contradictionsIn(terms: Term[]): string[] {
  const limits = (side: Side): number[] =>
    terms.flatMap(({ field, limit }) => (field === side ? (limit ?? []) : []));
  const sites = terms.flatMap(({ site }) => site ?? []).sort((left, right) => right.length - left.length);
  return [
    ...(Math.max(...limits('after')) >= Math.min(...limits('before'))
      ? [
          'That range of dates is empty: after: includes its date, and before: must be later. One day is after:2026-01-30 before:2026-01-31.',
        ]
      : []),
    ...(sites.some((site) => !isOnSite(`http://${sites[0]}`, site))
      ? [`No link is on two sites. ${NO_OR}`]
      : []),
  ];
}

/**
 * The longest stretch of the texts that the app's database search reads literally: it takes a backslash as an
 * escape, and for tags decodes percent signs a second time.
 */
export function searchablePart(...texts: string[]): string {
  const parts = texts.flatMap((text) => text.split(/[\\%]/));
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest), '');
}

// What search knows of one tool.
import type { ToolListing } from '../contract.js';
import { isRecord } from '../json.js';
import { fieldOf, valueAt } from '../paths.js';
import type { ToolHints } from '../search-hints.js';
import { FIELDS_ARGUMENT, TOKEN_ARGUMENT } from '../tool.js';
import type { Action } from './search-english.js';
import { PLAIN, TELLING, termsOf, wordsOf } from './search-words.js';

export interface Entry {
  name: string;
  /** `other` is a write that is none of the usual ones, such as a merge. */
  actions: (Action | 'other')[];
  /** How much each term says about the tool, with 1 for the last noun of its path. */
  weights: Map<string, number>;
  /** The ways in which it says what it is about: its path, the end of that, its name and its summary. */
  subjects: string[][];
  keywords: string[][];
  /** Neighbouring terms, which people may shorten to their initials: "VM". */
  pairs: string[];
  /** The fixed parts of its path, as words, without plain verbs. */
  nouns: string[];
  isDeprecated: boolean;
}

const WEIGHTS = {
  keyword: 1.5,
  head: 1,
  name: 0.9,
  summary: 0.8,
  path: 0.8,
  tag: 0.6,
  description: 0.35,
  argument: 0.3,
};
const MOST_VALUES = 8;
const DESCRIPTION_LENGTH = 80;
/** The server's own arguments, whose descriptions say nothing about the tool. */
const CONTROLS = [TOKEN_ARGUMENT, FIELDS_ARGUMENT];
const LIST_PLACES = ['result', ...['items', 'results', 'data'].map((name) => `result.properties.${name}`)];
const DEPRECATED = /^Deprecated\.\s+/;
/** A name that was cut ends in part of a word and a hash. */
const CUT_END = /_[^_]*_(?=[a-f]*\d)[\da-f]{6}$/;

function nounsOf(path: string): string[] {
  return path
    .split(/\{[^}]*\}|[/.:]/)
    .map((part) => wordsOf(part).join(' '))
    .filter((part) => !/^(?:|api|rest|v?\d+)$/.test(part) && !PLAIN.has(part));
}

/** Many specs never say "list", but their replies do. */
function givesList({ outputSchema }: ToolListing): boolean {
  return LIST_PLACES.some((path) =>
    [valueAt(outputSchema, `properties.${path}.type`)].flat().includes('array'),
  );
}

function verbsIn(text: string): Action[] {
  return wordsOf(text).flatMap((word) => PLAIN.get(word) ?? []);
}

function openingVerb(text: string): Action | undefined {
  const [first = ''] = wordsOf(text);
  return PLAIN.get(first) ?? PLAIN.get(first.replace(/s$/, ''));
}

/** A method says little where an API posts everything, so the tool's own verb comes first. */
function actionOf(listing: ToolListing, summary: string, { effect }: ToolHints): Action | 'other' {
  const inName = verbsIn(listing.name);
  const said = openingVerb(summary);
  const reads = listing.annotations.readOnlyHint || said === 'get' || said === 'list';
  if (reads) return said === 'list' || inName.includes('list') || givesList(listing) ? 'list' : 'get';
  if (effect === 'delete') return effect;
  if (said) return said;
  if (effect === 'update') return effect;
  const named = verbsIn(listing.name.replace(/^post_|_post$/, '')).find((verb) => !/get|list/.test(verb));
  return named ?? 'other';
}

/** An edit is often asked for by its field or its value: "close" for a state of "closed". */
function argumentWords(schema: unknown, inDetail: boolean): string[] {
  const fields = fieldOf(fieldOf(schema, 'items') ?? schema, 'properties');
  return Object.entries(isRecord(fields) ? fields : {}).flatMap(([name, field]) => {
    const words = [name, ...[fieldOf(field, 'enum') ?? []].flat().slice(0, MOST_VALUES).map(String)];
    if (!inDetail || CONTROLS.includes(name)) return words;
    const description = String(fieldOf(field, 'description') ?? '').slice(0, DESCRIPTION_LENGTH);
    return [...words, description, ...argumentWords(field, false)];
  });
}

function pairsIn(text: string): string[] {
  const terms = termsOf(text);
  return terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
}

function withoutVerbs(text: string): string {
  return wordsOf(text)
    .filter((word) => !PLAIN.has(word))
    .join(' ');
}

export function entryOf(listing: ToolListing, hints: ToolHints = {}): Entry {
  const { path = '', tags = [], keywords = [] } = hints;
  const description = listing.description.replace(DEPRECATED, '');
  const [line = ''] = description.split(/\n|(?<=\.) /, 1);
  const summary = /^[A-Z]+ \//.test(line) ? '' : line;
  const name = listing.name.replace(CUT_END, '');
  const nouns = nounsOf(path);
  const head = nouns.at(-1) ?? '';
  const texts: Record<keyof typeof WEIGHTS, string> = {
    keyword: keywords.join(' '),
    head,
    name,
    summary,
    path: nouns.join(' '),
    tag: tags.join(' '),
    description,
    argument: argumentWords(listing.inputSchema, !listing.annotations.readOnlyHint).join(' '),
  };
  const weights = new Map<string, number>();
  for (const [field, weight] of Object.entries(WEIGHTS) as [keyof typeof WEIGHTS, number][])
    for (const term of termsOf(texts[field])) if (!weights.has(term)) weights.set(term, weight);
  const summarised = openingVerb(summary) ? wordsOf(summary).slice(1).join(' ') : summary;
  return {
    name: listing.name,
    actions: [
      actionOf(listing, summary, hints),
      ...keywords.flatMap((keyword) => openingVerb(keyword) ?? TELLING.get(wordsOf(keyword)[0] ?? '') ?? []),
    ],
    weights,
    subjects: [texts.path, head, name, summarised]
      .map((text) => termsOf(withoutVerbs(text)))
      .filter((terms) => terms.length > 0),
    keywords: keywords.map(termsOf),
    pairs: [...new Set([summary, ...nouns].flatMap(pairsIn))],
    nouns,
    isDeprecated: description !== listing.description,
  };
}

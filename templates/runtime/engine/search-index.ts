import type { ToolListing } from '../contract.js';
import type { SearchHints } from '../search-hints.js';
import type { Action } from './search-english.js';
import { type Entry, entryOf } from './search-entry.js';
import { type Concept, type Request, RequestReader } from './search-request.js';

/** How well each action of a tool serves the one that was asked for. People say "show" of one thing and of many. */
const FIT: Record<Action | 'unsaid', Record<Entry['actions'][number], number>> = {
  get: { get: 0.9, list: 1, create: 0.3, update: 0.3, delete: 0.25, other: 0.45 },
  list: { get: 0.65, list: 1, create: 0.3, update: 0.3, delete: 0.25, other: 0.45 },
  create: { get: 0.35, list: 0.35, create: 1, update: 0.65, delete: 0.3, other: 0.75 },
  update: { get: 0.35, list: 0.35, create: 0.6, update: 1, delete: 0.35, other: 0.7 },
  delete: { get: 0.3, list: 0.3, create: 0.3, update: 0.4, delete: 1, other: 0.6 },
  unsaid: { get: 0.8, list: 0.8, create: 1, update: 0.9, delete: 0.7, other: 1 },
};
const DEPRECATED = 0.6;
/** What is left of a tool's score when the request names nothing of its subject. */
const LEAST_FOCUS = 0.3;
/** Keeps a word that only one or two tools have from outweighing the rest of a request. */
const RARITY_DAMPING = 5;
const LEAST_CONFIDENCE = 0.45;
const MOST_NOUNS = 120;

interface Match {
  name: string;
  score: number;
  /** From 0 to 1, so that it compares across requests. */
  confidence: number;
}

export interface Found {
  /** The tools that match, best first. */
  names: string[];
  isWeak: boolean;
  /** The request's words that no tool has in any form. */
  unknown: string[];
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Ranks tools by how much of a request they hold, by how little else they are about, and by their action. */
export class SearchIndex {
  readonly #entries: Entry[];
  readonly #reader: RequestReader;
  /** How many tools have each term. A passing mention counts as part of one. */
  readonly #counts = new Map<string, number>();

  constructor(tools: Iterable<ToolListing>, { tools: hints, synonyms }: SearchHints) {
    const byName = new Map(Object.entries(hints));
    this.#entries = [...tools].map((tool) => entryOf(tool, byName.get(tool.name)));
    this.#reader = new RequestReader(this.#entries, synonyms);
    for (const [term, weight] of this.#entries.flatMap(({ weights }) => [...weights]))
      this.#counts.set(term, (this.#counts.get(term) ?? 0) + Math.min(1, weight));
  }

  find(query: string): Found {
    const request = this.#reader.read(query);
    const matches = this.#entries
      .map((entry) =>
        entry.name === query.trim()
          ? { name: entry.name, score: Infinity, confidence: 1 }
          : this.#match(entry, request),
      )
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    return {
      names: matches.map(({ name }) => name),
      isWeak: (matches[0]?.confidence ?? 0) < LEAST_CONFIDENCE,
      unknown: request.concepts.flatMap(({ word, readings, isOptional }) =>
        readings.length > 0 || isOptional ? [] : word,
      ),
    };
  }

  /** What the paths of these tools name, the most frequent first. */
  nouns(): string[] {
    const counts = new Map<string, number>();
    for (const noun of this.#entries.flatMap(({ nouns }) => nouns))
      counts.set(noun, (counts.get(noun) ?? 0) + 1);
    return [...counts]
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_NOUNS)
      .map(([noun]) => noun);
  }

  #rarity(terms: string[]): number {
    const count = Math.min(...terms.map((term) => this.#counts.get(term) ?? 0));
    return Math.log(1 + this.#entries.length / (count + RARITY_DAMPING));
  }

  /** A rare word for the same thing is worth no more than the word that was used. */
  #worth({ readings: [first] }: Concept, terms: string[]): number {
    return Math.min(this.#rarity(terms), first?.likelihood === 1 ? this.#rarity(first.terms) : Infinity);
  }

  #match(
    { name, weights, subjects, keywords, actions, isDeprecated }: Entry,
    { action, concepts }: Request,
  ): Match {
    const named = new Map<string, number>();
    const held = concepts.map((concept) => {
      let best = 0;
      for (const { terms, likelihood } of concept.readings) {
        const weight = Math.min(...terms.map((term) => weights.get(term) ?? 0));
        if (weight === 0) continue;
        best = Math.max(best, likelihood * weight * this.#worth(concept, terms));
        for (const term of terms) named.set(term, Math.max(named.get(term) ?? 0, Math.sqrt(likelihood)));
      }
      return best;
    });
    if (named.size === 0) return { name, score: 0, confidence: 0 };
    const namedShare = (terms: string[]): number =>
      sum(terms.map((term) => this.#rarity([term]) * (named.get(term) ?? 0))) /
      sum(terms.map((term) => this.#rarity([term])));
    const ownFocus = sum(subjects.map(namedShare)) / (subjects.length || 1);
    // A keyword counts for half, so that "close" alone does not win "close the account" for an issue's tool.
    const focus = (ownFocus + Math.max(ownFocus, ...keywords.map(namedShare))) / 2;
    const fit = Math.max(...actions.map((own) => FIT[action ?? 'unsaid'][own]));
    const wanted = concepts.flatMap(({ isOptional }, at) => (isOptional ? [] : [held[at] ? 1 : 0]));
    return {
      name,
      score: sum(held) * (LEAST_FOCUS + focus) * fit * (isDeprecated ? DEPRECATED : 1),
      confidence: fit * Math.sqrt(focus * (wanted.length > 0 ? sum(wanted) / wanted.length : 1)),
    };
  }
}

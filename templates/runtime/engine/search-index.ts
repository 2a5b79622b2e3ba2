import MiniSearch from 'minisearch';
import type { ToolListing } from '../contract.js';
import { valueAt } from '../paths.js';

const FILLER = new Set('a an the of to in on for from by with and or is my i am api'.split(' '));
const LIST_PLACES = ['result', ...['items', 'results', 'data'].map((name) => `result.properties.${name}`)];

/** Specs and people name one action in several ways. */
const SAME_ACTION = new Map(
  [
    'get retrieve read fetch show info view',
    'list all find',
    'create add new post',
    'update edit change patch put modify rename',
    'delete remove destroy',
  ]
    .map((line) => line.split(' '))
    .flatMap((words) => words.map((word) => [word, words[0]] as const)),
);

function stem(word: string): string {
  const singular = word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<=..[^su])s$/, '');
  return SAME_ACTION.get(singular) ?? singular;
}

function wordsOf(text: string): string[] {
  const words = text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);
  return words.filter((word) => word !== '' && !FILLER.has(word));
}

/** Each term once, because generated names repeat words by accident. */
function termsOf(text: string): string[] {
  return [...new Set(wordsOf(text).map(stem))];
}

function summaryOf({ description }: ToolListing): string {
  return description.replace(/^Deprecated\.\s+/, '').split('\n', 1)[0] ?? '';
}

/** Many specs never say "list", but their replies do. */
function isListing({ annotations, outputSchema }: ToolListing): boolean {
  const isList = (path: string): boolean =>
    [valueAt(outputSchema, `properties.${path}.type`)].flat().includes('array');
  return annotations.readOnlyHint === true && LIST_PLACES.some(isList);
}

/** Finds tools by keywords. Of two tools that have the words, the one that is about less else comes first. */
export class SearchIndex {
  readonly #index = new MiniSearch<Record<string, string>>({
    fields: ['name', 'summary', 'description'],
    tokenize: termsOf,
  });
  readonly #subjects = new Map<string, string[][]>();

  constructor(tools: Iterable<ToolListing>) {
    for (const tool of tools) {
      const { name, description } = tool;
      const summary = summaryOf(tool);
      const kind = isListing(tool) ? ' list' : '';
      this.#index.add({ id: name, name: name + kind, summary: summary + kind, description });
      this.#subjects.set(name, [termsOf(name), termsOf(summary)]);
    }
  }

  /** The names of the tools that match, best first. */
  find(query: string): string[] {
    const hits = this.#index.search(query, {
      boost: { name: 2, summary: 1.5, description: 0.5 },
      prefix: (term) => term.length > 2,
      fuzzy: (term) => term.length > 4 && 0.2,
    });
    const scored = hits.map(({ id, score, terms }) => {
      const strays = (this.#subjects.get(id) ?? []).map(
        (subject) => subject.filter((term) => !terms.includes(term)).length,
      );
      const [inName = 0, inSummary = 0] = strays;
      return {
        id,
        score: id === query.trim() ? Infinity : score / (4 + inName + Math.min(inName, inSummary)),
      };
    });
    return scored.sort((a, b) => b.score - a.score).map(({ id }) => id);
  }
}

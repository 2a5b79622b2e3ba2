import MiniSearch from 'minisearch';
import * as z from 'zod';
import { checkArguments } from '../call/arguments.js';
import type { JsonObject, ToolListing, ToolResult } from '../contract.js';
import { ToolError } from '../errors.js';
import { nearest } from '../nearest.js';
import { jsonResult } from '../results/result.js';

const SUMMARY_LENGTH = 160;
const CALL = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()).optional() });
const QUERY = z.object({ query: z.string().max(500), limit: z.int().min(1).max(50).optional() });

/** Specs and people name one action in several ways. */
const SAME_ACTION = new Map(
  [
    'get retrieve read fetch show',
    'create add new post',
    'update edit change patch put',
    'delete remove destroy',
  ]
    .map((line) => line.split(' '))
    .flatMap((words) => words.map((word) => [word, words[0]] as const)),
);

function words(text: string): string[] {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').split(/[^\p{L}\p{N}]+/u);
}

function stem(word: string): string {
  const lower = word.toLowerCase();
  const singular = lower.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<=..[^su])s$/, '');
  return SAME_ACTION.get(singular) ?? singular;
}

/** Answers search mode's own tools, over the tools that the filters leave. */
export class ToolSearch {
  readonly #listings: ReadonlyMap<string, ToolListing>;
  #index: MiniSearch<ToolListing> | undefined;

  constructor(listings: ReadonlyMap<string, ToolListing>) {
    this.#listings = listings;
  }

  /** Gives a result, or the tool to call in its place. */
  route(listing: ToolListing, given: JsonObject): ToolResult | { name: string; args: JsonObject } {
    if (listing.name === 'search_tools') {
      const { query, limit = 10 } = QUERY.parse(checkArguments(listing, QUERY, given));
      return jsonResult(this.#search(query, limit));
    }
    const { name, arguments: args = {} } = CALL.parse(checkArguments(listing, CALL, given));
    const found = this.#listings.get(name);
    if (!found) {
      const advice = `The nearest is ${nearest(name, this.#listings.keys())}; search_tools finds others.`;
      throw new ToolError('not-found', `There is no tool ${JSON.stringify(name.slice(0, 80))}. ${advice}`);
    }
    const { description, inputSchema } = found;
    if (listing.name === 'describe_tool') {
      return jsonResult({ name, description, call_with: routeOf(found), inputSchema });
    }
    if (routeOf(found) === listing.name) return { name, args };
    throw new ToolError('invalid-input', `Call ${name} through ${routeOf(found)}.`);
  }

  #search(query: string, limit: number): JsonObject {
    if (!this.#index) {
      this.#index = new MiniSearch({
        idField: 'name',
        fields: ['name', 'description'],
        tokenize: words,
        processTerm: stem,
      });
      this.#index.addAll([...this.#listings.values()]);
    }
    const hits = this.#index.search(query, {
      boost: { name: 3 },
      boostDocument: (name) => (name === query.trim() ? 100 : 1),
      prefix: (term) => term.length > 2,
      fuzzy: (term) => term.length > 4 && 0.2,
    });
    const found = hits.slice(0, limit).flatMap(({ id }) => this.#listings.get(id) ?? []);
    const tools = found.map((listing) => ({
      name: listing.name,
      summary: listing.description.replace(/\s+/g, ' ').slice(0, SUMMARY_LENGTH),
      call_with: routeOf(listing),
    }));
    return { matches: hits.length, tools, ...(hits.length === 0 && { note: 'Try other or fewer words.' }) };
  }
}

function routeOf({ annotations }: ToolListing): string {
  return annotations.readOnlyHint ? 'call_read_tool' : 'call_write_tool';
}

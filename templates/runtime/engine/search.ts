import * as z from 'zod';
import { checkArguments } from '../arguments/check.js';
import type { JsonObject, ToolListing, ToolResult } from '../contract.js';
import { ToolError } from '../errors.js';
import { nearest } from '../nearest.js';
import { jsonResult } from '../results/result.js';
import type { SearchHints } from '../search-hints.js';
import { SearchIndex } from './search-index.js';

const SUMMARY_LENGTH = 160;
const CALL = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()).optional() });
const QUERY = z.object({ query: z.string().max(500), limit: z.int().min(1).max(50).optional() });

/** Answers search mode's own tools, over the tools that the filters leave. */
export class ToolSearch {
  readonly #listings: ReadonlyMap<string, ToolListing>;
  readonly #hints: SearchHints;
  #index: SearchIndex | undefined;

  constructor(listings: ReadonlyMap<string, ToolListing>, hints: SearchHints) {
    this.#listings = listings;
    this.#hints = hints;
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
    this.#index ??= new SearchIndex(this.#listings.values(), this.#hints);
    const { names, isWeak, unknown } = this.#index.find(query);
    const found = names.slice(0, limit).flatMap((name) => this.#listings.get(name) ?? []);
    const tools = found.map((listing) => ({
      name: listing.name,
      summary: listing.description.replace(/\s+/g, ' ').slice(0, SUMMARY_LENGTH),
      call_with: routeOf(listing),
    }));
    if (!isWeak) return { matches: names.length, tools };
    const verdict = names.length === 0 ? 'Nothing matches.' : 'These match only weakly.';
    const lacking =
      unknown.length > 0 ? ` No tool speaks of ${unknown.map((word) => `"${word}"`).join(' or ')}.` : '';
    const note = `${verdict}${lacking} Ask again with a verb and one of this API's own nouns.`;
    return { matches: names.length, weak: true, note, tools, nouns: this.#index.nouns() };
  }
}

function routeOf({ annotations }: ToolListing): string {
  return annotations.readOnlyHint ? 'call_read_tool' : 'call_write_tool';
}

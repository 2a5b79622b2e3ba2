import * as z from 'zod';
import { checkArguments } from '../arguments/check.js';
import type { JsonObject, ToolListing, ToolResult } from '../contract.js';
import { ToolError } from '../errors.js';
import { nearest } from '../nearest.js';
import { jsonResult } from '../results/result.js';
import { SearchIndex } from './search-index.js';

const SUMMARY_LENGTH = 160;
const CALL = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()).optional() });
const QUERY = z.object({ query: z.string().max(500), limit: z.int().min(1).max(50).optional() });

/** Answers search mode's own tools, over the tools that the filters leave. */
export class ToolSearch {
  readonly #listings: ReadonlyMap<string, ToolListing>;
  #index: SearchIndex | undefined;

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
    this.#index ??= new SearchIndex(this.#listings.values());
    const hits = this.#index.find(query);
    const found = hits.slice(0, limit).flatMap((name) => this.#listings.get(name) ?? []);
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

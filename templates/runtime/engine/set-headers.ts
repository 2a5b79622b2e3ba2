import type { JsonObject, ToolListing } from '../contract.js';
import type { ServerDefinition } from '../tool.js';

/** The listing, no longer asking for the headers that the HEADERS setting sends. Their values stay out of it. */
export function withoutSetHeaders(
  listing: ToolListing,
  { tools, info }: ServerDefinition,
  headers: Record<string, string> = {},
): ToolListing {
  const set = Object.keys(headers).map((name) => name.toLowerCase());
  const names = Object.entries(tools[listing.name]?.headers ?? {})
    .filter(([, header]) => set.includes(header))
    .map(([name]) => name);
  if (names.length === 0) return listing;
  const { required = [], ...schema } = listing.inputSchema;
  const description = `Leave this out: ${info.api.envPrefix}_HEADERS sets it, and replaces any value given here.`;
  const properties = Object.entries(schema.properties as Record<string, JsonObject>).map(
    ([name, property]) => [name, names.includes(name) ? { ...property, description } : property],
  );
  const left = (required as string[]).filter((name) => !names.includes(name));
  return {
    ...listing,
    inputSchema: {
      ...schema,
      properties: Object.fromEntries(properties),
      ...(left.length > 0 && { required: left }),
    },
  };
}

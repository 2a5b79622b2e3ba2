import type { JsonObject, ToolListing } from '../contract.js';

export const SEARCH_TOOLS = ['search_tools', 'describe_tool', 'call_read_tool', 'call_write_tool'];

const LOOKS = { readOnlyHint: true, openWorldHint: false };
const NAME = { type: 'string', description: 'A name from search_tools.' };

/** These schemas are written by hand in the form that docs/clients.md gives. */
function takes(properties: JsonObject, required: string[]): ToolListing['inputSchema'] {
  return { type: 'object', properties, required };
}

/** These promise no output schema, since the tool that they call may give only content. */
const CALL = takes(
  {
    name: NAME,
    arguments: { type: 'object', additionalProperties: {}, description: 'As describe_tool gives them.' },
  },
  ['name'],
);

/** What a large server lists in place of its tools. Reads are apart, so that a client can auto-approve them. */
export function searchListings(title: string, count: number, hasWrites: boolean): ToolListing[] {
  const outputSchema = { type: 'object' } as const;
  const listings: ToolListing[] = [
    {
      name: 'search_tools',
      description: `Find among the ${count} tools of ${title.slice(0, 80)} by keywords. Start here, then use describe_tool.`,
      inputSchema: takes(
        {
          query: { type: 'string', description: 'What to do, and to what, such as "list devices".' },
          limit: { type: 'integer', minimum: 1, maximum: 50, description: 'Default 10.' },
        },
        ['query'],
      ),
      outputSchema,
      annotations: LOOKS,
    },
    {
      name: 'describe_tool',
      description: "Get a tool's description and the schema of its arguments.",
      inputSchema: takes({ name: NAME }, ['name']),
      outputSchema,
      annotations: LOOKS,
    },
    {
      name: 'call_read_tool',
      description: 'Call a tool that only reads.',
      inputSchema: CALL,
      annotations: LOOKS,
    },
    {
      name: 'call_write_tool',
      description: 'Call a tool that creates, changes or deletes.',
      inputSchema: CALL,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
  ];
  return hasWrites ? listings : listings.slice(0, -1);
}

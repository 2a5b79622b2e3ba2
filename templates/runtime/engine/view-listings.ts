// What a client that shows views is told besides the tools that every client gets.
import type { ToolListing } from '../contract.js';
import { ACT_TOOL, LOOK_TOOL, PAGE_URI } from '../review/sheet.js';
import type { ServerDefinition } from '../tool.js';

export const VIEW_TOOLS = [LOOK_TOOL, ACT_TOOL];

const TEXT = { type: 'string' };
const COUNT = { type: 'integer' };
/** A host keeps such a tool from the model. */
const FOR_THE_VIEW = { ui: { visibility: ['app'] } };

const OWN_LISTINGS: ToolListing[] = [
  {
    name: LOOK_TOOL,
    description: 'For the review view only: shows more of a change.',
    inputSchema: { type: 'object', properties: { review: TEXT, change_id: TEXT, from: COUNT, find: TEXT } },
    annotations: { readOnlyHint: true, openWorldHint: false },
    _meta: FOR_THE_VIEW,
  },
  {
    name: ACT_TOOL,
    description: 'For the review view only: carries out what the user chose there.',
    inputSchema: {
      type: 'object',
      properties: {
        action: { ...TEXT, enum: ['approve', 'decline', 'stop', 'undo'] },
        review: TEXT,
        key: TEXT,
        leave_out: { type: 'array', items: COUNT },
        change_id: TEXT,
      },
      required: ['action'],
    },
    annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    _meta: FOR_THE_VIEW,
  },
];

/** Batches, write scripts, the history, and the tools that may ask. In search mode, one tool stands for the writes. */
export function toolsWithView(
  { tools }: ServerDefinition,
  visible: ReadonlySet<string>,
  searchListings: readonly ToolListing[],
): Set<string> {
  const isSearching = searchListings.length > 0;
  const own = [...visible].filter((name) => {
    const { builtIn, asks } = tools[name] ?? {};
    if (isSearching) return builtIn === 'run_write_script' || builtIn === 'get_change';
    return asks || (builtIn !== undefined && builtIn !== 'run_read_script');
  });
  const routes = searchListings.flatMap(({ name, annotations }) => (annotations.readOnlyHint ? [] : name));
  return new Set([...own, ...routes]);
}

export function withViewListings(
  listings: readonly ToolListing[],
  viewed: ReadonlySet<string>,
): ToolListing[] {
  // Older hosts know only the flat key.
  const _meta = { ui: { resourceUri: PAGE_URI }, 'ui/resourceUri': PAGE_URI };
  const canWrite = listings.some(({ annotations }) => !annotations.readOnlyHint);
  return [
    ...listings.map((listing) => (viewed.has(listing.name) ? { ...listing, _meta } : listing)),
    ...OWN_LISTINGS.filter(({ annotations }) => annotations.readOnlyHint || canWrite),
  ];
}

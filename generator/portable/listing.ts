import type { ToolListing } from '../../templates/runtime/contract.js';
import { noted } from './notes.js';
import { portableSchema } from './schema.js';

/** Azure OpenAI refuses a request with a longer description of a tool. */
const LONGEST_DESCRIPTION = 1024;

/** Parts at the last space that fits, or else between two characters. */
function parted(text: string): [head: string, rest: string] {
  if (text.length <= LONGEST_DESCRIPTION) return [text, ''];
  const most = text.slice(0, LONGEST_DESCRIPTION - 1).replace(/\p{Surrogate}$/u, '');
  const head = /^.*\S(?=\s)/s.exec(most)?.[0] ?? most;
  return [`${head}…`, `…${text.slice(head.length).trim()}`];
}

/** A tool as clients get it. A description that is too long goes on in the schema's. */
export function portableListing(listing: ToolListing): ToolListing {
  const [description, rest] = parted(listing.description);
  const schema = noted(portableSchema(listing.inputSchema), [rest]);
  return { ...listing, description, inputSchema: { ...schema, type: 'object' } };
}

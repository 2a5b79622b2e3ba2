import type { Approvals } from '../change/approvals.js';
import type { Caller, JsonObject, Settings, ToolListing } from '../contract.js';
import type { Locks } from '../locks/locks.js';
import type { ReadCache } from '../reads/cache.js';
import type { ReadSetup } from '../reads/context.js';
import type { ServerDefinition, Services, Shared, Tool } from '../tool.js';
import type { Upstream } from '../upstream/upstream.js';

/** What lasts from call to call. */
export interface ServerState {
  server: ServerDefinition;
  shared: Shared;
  settings: Settings;
  upstream: Upstream;
  cache: ReadCache | undefined;
  locks: Locks;
  /** For an app that fails when two writes overlap: held while one is on its way. */
  wire: Locks | undefined;
  approvals: Approvals;
}

/** One tool call, with valid arguments. */
export interface Call extends ServerState {
  listing: ToolListing;
  tool: Tool;
  caller: Caller;
  /** The tool's own arguments, with defaults. */
  args: JsonObject;
  /** The same as the caller gave them, to repeat the call with. */
  given: JsonObject;
  /** The arguments that the pipeline itself takes. */
  control: { confirmed: boolean; token: string | undefined; skip: number };
  reads: ReadSetup;
  services: Services;
}

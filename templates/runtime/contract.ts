import type { Api, Connection, RouteOption } from './upstream/endpoint.js';

export type JsonObject = Record<string, unknown>;

export type SignInOption = 'publicUrl' | 'issuer' | 'subjects' | 'tokensFile' | 'tokenHeader';

/** One row of a server's settings table, which also feeds its README and manifests. */
export interface SettingSpec {
  key: string;
  /** The first name is the documented one. An alias in other units has a `scale` to multiply by. */
  names: { name: string; scale?: number }[];
  /** `literalTrue` is on for exactly `true` and off for anything else. `headers` is a JSON object. */
  type:
    | 'text'
    | 'url'
    | 'boolean'
    | 'literalTrue'
    | 'integer'
    | 'number'
    | 'list'
    | 'choice'
    | 'headers'
    | 'proxy'
    | 'path';
  description: string;
  default?: string | number | boolean;
  choices?: string[];
  /** For text, the least length. */
  min?: number;
  max?: number;
  /** Zero is accepted below `min`, and means off. */
  zeroIsOff?: boolean;
  /** Scrubbed from output, removed from the environment once read, and readable from `<name>_FILE`. */
  secret?: boolean;
  /** Each value of this setting has an undo history of its own. */
  splitsJournal?: boolean;
  /** The part of the connection that it sets. */
  routeOption?: RouteOption;
  /** The part of signing in that it sets. */
  signIn?: SignInOption;
  /** Tells a built-in setting of scripts from a server's own one under the same key. */
  ofScripts?: boolean;
}

/** The settings that every server has. A server's own ones sit beside them, under their keys. */
export interface Settings extends Partial<Omit<Connection, RouteOption>> {
  timeoutMs: number;
  readOnly: boolean;
  allowTools?: string[];
  denyTools?: string[];
  toolMode: 'all' | 'search' | 'auto';
  maxResultChars: number;
  maxAttachmentBytes: number;
  /** Only on a server that decodes files. */
  decodeSeconds?: number;
  allowLoopbackUrls: boolean;
  uploadDir?: string;
  journalDir?: string;
  confirm: 'off' | 'ask' | 'require';
  elicitation: boolean;
  /** Only on a server with the preview gate. */
  allowWrites?: boolean;
  cacheTtlSec: number;
  perMinute: number;
  transport: 'stdio' | 'http';
  host: string;
  port: number;
  apiKey?: string;
  allowedHosts?: string[];
  /** Only on a server with a change feed. */
  eventsPollSeconds?: number;
}

/** A tool as `tools/list` shows it. */
export interface ToolListing {
  name: string;
  title?: string;
  description: string;
  inputSchema: JsonObject & { type: 'object' };
  outputSchema?: JsonObject & { type: 'object' };
  annotations: {
    readOnlyHint: boolean;
    destructiveHint?: boolean;
    idempotentHint?: boolean;
    openWorldHint: boolean;
  };
  /** Only for a client that shows views. */
  _meta?: JsonObject;
}

export type ContentBlock =
  | { type: 'text'; text: string }
  | { type: 'image' | 'audio'; data: string; mimeType: string }
  | { type: 'resource'; resource: { uri: string; mimeType: string; blob: string } };

export interface ToolResult {
  content: ContentBlock[];
  structuredContent?: JsonObject;
  isError?: boolean;
}

/** The call is waiting for a person. Ask, then call again with the `state` and the answer. */
export interface Dialog {
  question: string;
  /** Random and single-use; what it is bound to stays in the server. */
  state: string;
}

/** What a transport knows about whoever made a call. */
export interface Caller {
  signal: AbortSignal;
  /** Aborts when the client has gone or the server is stopping. A bulk change then begins no more records. */
  leaving?: AbortSignal;
  /** `key` tells one client from another; `name` is its own word. */
  client?: { key: string; name: string };
  canAsk: boolean;
  /** A question would end the call, since nobody is there to answer. */
  unattended?: boolean;
  /** It runs in this process, so no message limits its result. */
  local?: boolean;
  /** It wants the requests that the call would send, and no write. */
  dryRun?: boolean;
  /** `approved` takes an explicit tick, and `unticked` is a form that was sent without one. */
  answer?: { state: string; verdict: 'approved' | 'declined' | 'cancelled' | 'unticked' };
  progress?: (done: number, total: number) => void;
  /** The client shows this call in the review view. What is passed here reaches the view, and not the model. */
  view?: ((sheet: object) => void) | undefined;
  /** A person approved this plan in the view, without the records at these places. */
  approval?:
    | { origin: { time: number; nonce: string }; plan: string | undefined; leftOut: number[] }
    | undefined;
  /** For work that goes on after its call has been answered. A shutdown waits for it. */
  outlast?: (work: Promise<unknown>) => void;
}

export interface ResourceListing {
  name: string;
  /** RFC 6570. A template whose variables are all optional is also listed as a plain resource. */
  uriTemplate: string;
  description: string;
  mimeType?: string;
  /** The tool that reads it, in place of a hook. */
  tool?: string;
}

export type ResourceContent = { mimeType: string; text: string } | { mimeType: string; blob: string };

export interface PromptListing {
  name: string;
  title: string;
  description: string;
  arguments: { name: string; description: string; required: boolean }[];
}

export interface ListedResource {
  uri: string;
  name: string;
  mimeType?: string | undefined;
}

export interface Completion {
  values: string[];
  /** Never false, since a search may have stopped short. */
  hasMore?: true;
}

/** What a client offers a person to pick from. Its methods fail with a ToolError. */
export interface Menu {
  prompts(): PromptListing[];
  promptText(name: string, given: Record<string, string>): string;
  completePrompt(name: string, argument: string, typed: string, signal: AbortSignal): Promise<Completion>;
  recentResources(signal: AbortSignal): Promise<ListedResource[]>;
  completeResource(uriTemplate: string, typed: string, signal: AbortSignal): Promise<Completion>;
  /** The variables of a resource's URI, with the id in place of a completion. */
  withIds(resource: string, variables: Record<string, string>): Record<string, string>;
}

export interface FeedBatch {
  cursor: string;
  /** The resources that changed after the cursor that was given; none when there was no cursor. */
  uris: string[];
}

export interface AppVersion {
  /** Absent when the app does not tell. */
  version?: string | undefined;
  /** A sentence for each thing that will not work, with the version that it needs. */
  lacks: string[];
}

/** What transports and commands need to know about a server before it runs. */
export interface ServerInfo {
  api: Api;
  instructions: string;
  /** Where a person finds the credential. */
  tokenHelp: string;
  settings: SettingSpec[];
  /** `serve` needs `MCP_API_KEY` on loopback too. */
  requireApiKey?: boolean;
  /** `serve` and `doctor` read `.env` from the working folder. */
  dotEnv?: boolean;
  resources?: ResourceListing[];
}

/** A running server, without a transport. All that it returns, throws or logs is scrubbed of secrets. */
export interface Engine {
  readonly info: ServerInfo;
  readonly settings: Settings;
  /** `withView` is for a client that shows the review view. */
  listTools(withView?: boolean): Promise<ToolListing[]>;
  /** False for a name that does not exist and for one that a filter hides. */
  hasTool(name: string, withView?: boolean): boolean;
  /** It lists the search tools in place of its own. */
  readonly isSearching: boolean;
  /** Whether any visible tool has the review view. */
  readonly hasView: boolean;
  /** Never rejects: a failure is a result with `isError`. */
  callTool(name: string, args: JsonObject, caller: Caller): Promise<ToolResult | Dialog>;
  /** Rejects with a ToolError. */
  readResource(
    name: string,
    variables: Record<string, string>,
    signal: AbortSignal,
  ): Promise<ResourceContent>;
  /** Absent on a server that has no prompts and lists no records. */
  readonly menu: (() => Promise<Menu>) | undefined;
  /** Absent on a server with no change feed. Rejects with a ToolError. */
  pollFeed?: (cursor: string | undefined, signal: AbortSignal) => Promise<FeedBatch>;
  /**
   * Asks the app, uncached. Rejects with a ToolError. `tokenChecked` is false when the API has no
   * read that could prove the credential, or when it is asked `withoutToken`.
   */
  probe(signal: AbortSignal, withoutToken?: boolean): Promise<{ tokenChecked: boolean }>;
  /** Nothing for a server that has no way to ask. Rejects with a ToolError. */
  appVersion(signal: AbortSignal): Promise<AppVersion | undefined>;
  /** The same server for one person. It shares no state with this one, and has no credential but theirs. */
  actingAs(token: string, subject: string | undefined): Engine;
  /** Some call is still at work, perhaps after its answer. */
  readonly isBusy: boolean;
  /** Refuses new calls, lets the records in hand finish, then closes upstream connections. */
  close(): Promise<void>;
  /** Writes one line to standard error. */
  log(message: string): void;
}

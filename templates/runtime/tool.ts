// What the generator writes: a server, and one declaration per tool.
import type * as z from 'zod';
import type { JsonObject, Menu, ServerInfo, Settings, ToolListing } from './contract.js';
import type { ReadFile, ReadText, TextFormat } from './declared.js';
import type { Awaitable, Context, Plan, ServerHooks, Writer } from './handler.js';
import type { Mask } from './mask.js';
import type { Operation, RecordKind } from './operation.js';
import type { ValueSource } from './paths.js';
import type { SearchHints } from './search-hints.js';
import type { Shape, Shapes } from './shape.js';
import type { ApiRequest } from './upstream/endpoint.js';

export const CONFIRM_ARGUMENT = 'confirm';
export const TOKEN_ARGUMENT = 'confirm_token';
export const DRY_RUN_ARGUMENT = 'dry_run';
export const SKIP_ARGUMENT = 'skip_items';
export const FIELDS_ARGUMENT = 'fields';
export const CONTROL_ARGUMENTS: readonly string[] = [
  CONFIRM_ARGUMENT,
  TOKEN_ARGUMENT,
  DRY_RUN_ARGUMENT,
  SKIP_ARGUMENT,
];
/** Where an argument goes to become the version that a guard expects. */
export const VERSION_TARGET = 'version';

export interface Argument {
  to?: string;
  default?: unknown;
  /** What to send for a value, by its text. Null sends nothing. */
  values?: Record<string, unknown>;
  listOf?: string[];
  /** The list goes out as an array, not as text. */
  asArray?: boolean;
  /** The most bytes of the file that this path names. */
  file?: number;
  /** The caller gives text, and the app gets its UTF-8 in base64. */
  encode?: 'base64';
  /** A resolver of the server's hooks, or else a kind of record. */
  resolve?: string;
  /** The kind of record whose id this may be, so that a question can name it. */
  record?: string;
}

export interface Output {
  /** `reply` is shaped by the keys below; `whole` and `content` come finished from a handler. */
  kind: 'reply' | 'page' | 'whole' | 'content';
  as?: string;
  /** The field that holds the result's list, if it is one. */
  list?: string;
  /** `fields` is the pipeline's argument, not the tool's own. */
  trims?: boolean;
  spread?: boolean;
  from?: string;
  with?: Record<string, ValueSource>;
  reread?: { operation: string; with: Record<string, ValueSource> };
  omitLong?: Record<string, number>;
  budget?: false;
  redact?: Shape;
}

export type Handler = (
  args: JsonObject,
  context: Context & {
    request: ApiRequest;
    given: JsonObject;
    write: Writer;
    bulk?: ((options?: object) => Promise<Plan>) | undefined;
    text?: ReadText | undefined;
    file?: ReadFile | undefined;
  },
) => Awaitable<unknown>;

/** Plans a call from a declaration. A handler of the same tool gets it as `bulk`. */
export type Planner = (args: JsonObject, context: Parameters<Handler>[1], options?: object) => Promise<Plan>;

/** What reading a file needs of its call. */
export interface FileCall {
  args: { find?: string; offset?: number; original?: boolean };
  text: ReadText;
  uri: string;
  settings: Settings;
  settingName(key: keyof Settings): string;
  scrub(text: string): string;
  signal: AbortSignal | undefined;
}

export interface LongText {
  /** Where a result without a handler holds the text. */
  field?: string | undefined;
  /** Without it, a file's type decides. */
  format?: TextFormat | undefined;
  reader(args: JsonObject, room: Context['room']): ReadText;
  /** The text is a file's. `mostBytes` stands in for the attachment setting in the tool's downloads. */
  files?: { mostBytes(settings: Settings): number; reader(call: FileCall): ReadFile };
}

export interface Tool {
  input: z.ZodType;
  /** A path is short for `{ to: path }`. */
  arguments?: Record<string, string | Argument>;
  fixed?: Record<string, unknown>;
  atLeastOne?: string[];
  atMostOne?: string[];
  /** An optional body: once one of `any` is given, all of `needs` must be. */
  together?: { any: string[]; needs: string[] };
  /** Other arguments become fields of the body, except for its listed fields that are no argument's name. */
  open?: { except: string[] };
  operation?: Operation;
  uses?: Operation[];
  handler?: Handler;
  plan?: Planner;
  text?: LongText;
  /** A tool of the server's own. It gets the whole call, and a write gives its change. */
  builtIn?: (call: never) => Awaitable<unknown>;
  /** What a call does, with `{argument}` for the caller's values. */
  says?: string;
  /** Plans only once every other write has finished. */
  exclusive?: boolean;
  withoutDialog?: 'proceed';
  output: Output;
}

export interface CatalogEntry {
  /** The operations that it may write, its own first. Absent for a read. */
  writes?: string[];
  /** The arguments that are required headers, each with its header's name in lower case. */
  headers?: Record<string, string>;
  /** A built-in tool, which sends operations only on behalf of other tools. */
  builtIn?: 'batch' | 'undo' | 'list_changes' | 'get_change' | 'run_read_script' | 'run_write_script';
  /** It may ask before it writes. */
  asks?: true;
  load(): Promise<{ tool: Tool }>;
}

/** The parts that only a call needs, loaded with the first one. */
export interface Shared {
  /** Each tool's input schema in full. Clients are shown a plainer one. */
  inputs: Pick<ToolListing, 'name' | 'inputSchema'>[];
  operations: Record<string, Operation>;
  kinds: Record<string, RecordKind>;
  /** For each kind, its fields that hold the id of another record, with that record's kind. */
  references: Record<string, Record<string, string>>;
  shapes: Shapes;
  mask: Mask;
  hooks?: ServerHooks;
}

/** What a menu may use of its server. Reads pass the same allowlists and hooks as a client's calls. */
export interface MenuSource {
  isVisible(tool: string): boolean;
  readTool(tool: string, args: JsonObject, signal: AbortSignal): Promise<JsonObject>;
  withContext<T>(signal: AbortSignal, work: (context: Context) => Promise<T>): Promise<T>;
}

export type MenuOf = (source: MenuSource) => Menu;

export interface ServerDefinition {
  info: ServerInfo;
  tools: Record<string, CatalogEntry>;
  presets: Record<string, string[]>;
  listings(): Promise<ToolListing[]>;
  /** Apart from the rest, so that search mode can list them without loading those. */
  scriptListings(): Promise<ToolListing[]>;
  searchHints(): Promise<SearchHints>;
  shared(): Promise<Shared>;
  menu?(): Promise<MenuOf>;
  probe?: { operation: string; request: ApiRequest; provesToken: boolean };
  previewGate?: boolean;
  serialWrites?: boolean;
  errorPrefix?: boolean;
  nullMeansAbsent?: boolean;
  maxReplyBytes?: number;
}

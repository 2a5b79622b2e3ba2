// One immutable description of a server. The emitters read nothing else.

import type { BulkRule } from '../../templates/policies/bulk/rule.js';
import type { Membership } from '../../templates/policies/members.js';
import type { MenuRule } from '../../templates/policies/menu.js';
import type { EmptyRule } from '../../templates/policies/undo-empty.js';
import type { FileRule } from '../../templates/policies/undo-file.js';
import type { ServerInfo, ToolListing } from '../../templates/runtime/contract.js';
import type { TextFormat } from '../../templates/runtime/declared.js';
import type { MaskRule } from '../../templates/runtime/mask.js';
import type {
  Current,
  RecordKind,
  Operation as RuntimeOperation,
  Target,
} from '../../templates/runtime/operation.js';
import type { ValueSource } from '../../templates/runtime/paths.js';
import type { SearchHints } from '../../templates/runtime/search-hints.js';
import type { Shapes } from '../../templates/runtime/shape.js';
import type { Argument, CatalogEntry, Output, ServerDefinition, Tool } from '../../templates/runtime/tool.js';
import type { Endpoint } from '../../templates/runtime/upstream/endpoint.js';
import type { At } from '../at.js';
import type { OperationFile } from '../overrides/operation-file.js';
import type { ServerFile } from '../overrides/server-file.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import type { JsonSchema } from '../schema/json-schema.js';
import type { Redactor } from './redaction.js';

export interface Catalogs {
  requests: SchemaCatalog;
  replies: SchemaCatalog;
}

/** What the spec says about an operation. */
export interface ApiOperation {
  /** Its name in code: the operationId where that is an identifier. */
  id: string;
  /** The name of its tool when no override gives one. */
  toolName: string;
  description: string;
  tags: string[];
  endpoint: Endpoint;
  /** An object with `path`, `query`, `header`, `cookie` and `body`. */
  request: JsonSchema;
  /** The spec says in so many words that the body may be left out. */
  bodyIsOptional: boolean;
  /** The JSON payload, inside its envelope. */
  reply: JsonSchema;
  at: At;
}

export interface CurrentRead {
  operation: string;
  with: Record<string, ValueSource>;
  options?: Pick<Current, 'optional' | 'bestEffort'> | undefined;
}

export interface RestoreRule {
  except?: string[] | undefined;
  empty?: EmptyRule | undefined;
  picks?: string[] | undefined;
  others?: string[] | undefined;
  caveat?: string | undefined;
  with?: Record<string, ValueSource> | undefined;
  unmapped?: string[] | undefined;
}

export type TargetModel = Omit<Target, 'kind'> & { kind: string };

export interface Shows {
  kinds: string[];
  how: NonNullable<RuntimeOperation['shows']>['how'];
}

export type Undo =
  | { form: 'none'; reason: string }
  | { form: 'restore'; rule: RestoreRule }
  | { form: 'hook'; rule: { caveat?: string | undefined } }
  | {
      form: 'inverse';
      rule: {
        operation: string;
        with: Record<string, ValueSource>;
        deletes?: boolean;
        guessed?: true | undefined;
        caveat?: string | undefined;
      };
      watch: { fields: string[]; current: CurrentRead } | undefined;
      file?: FileRule | undefined;
    };

export interface Operation extends ApiOperation {
  target?: TargetModel | undefined;
  shows?: Shows | undefined;
  current?: CurrentRead | undefined;
  merge?: OperationFile['merge'];
  /** Every field that the merge sends back. */
  keep?: string[] | undefined;
  /** The kept fields that a read may show as null, and that the body takes no null for. */
  keepNoNull?: string[] | undefined;
  /** For an open body, which also sends back the record's fields other than these. */
  keepAllBut?: string[] | undefined;
  fetchedUrls: string[];
  urlSchemes?: string[] | undefined;
  version?: string | undefined;
  confirm?:
    | (Exclude<OperationFile['confirm'], false | undefined> & { mask?: MaskRule | undefined })
    | undefined;
  undo?: Undo | undefined;
  /** The operations that its undo may use. */
  undoUses: string[];
  lock?: 'all' | undefined;
  checkWith?: string | undefined;
  page?: OperationFile['page'];
  /** One item of a paged read. */
  item?: JsonSchema | undefined;
  fields?: { param: string; default: string[]; always?: string[] | undefined; asArray?: boolean | undefined };
  cache?: false | undefined;
  hooksFile?: string | undefined;
  /** It reads or changes the members of a record. With `undoes`, its undo follows from that. */
  membership?: Omit<Membership, 'owner' | 'member'> & { owner: string; member: string };
}

export interface TextRule {
  field?: string | undefined;
  format?: TextFormat | 'file' | undefined;
}

export interface ToolModel
  extends Pick<Tool, 'fixed' | 'atLeastOne' | 'atMostOne' | 'together' | 'open' | 'withoutDialog' | 'says'> {
  listing: ToolListing;
  operation: Operation | undefined;
  /** The other operations that it may write. */
  uses: Operation[];
  /** Every operation that it names, reads included. */
  covers: string[];
  input: JsonSchema;
  arguments: Record<string, Argument>;
  output: Output;
  /** What leaves, as the model's redactor knows it. */
  leaving?: JsonSchema | undefined;
  handler?: { file: string; args: JsonSchema; result: JsonSchema | undefined } | undefined;
  planner?: { form: 'unique' | 'members' } | { form: 'bulk'; rule: BulkRule } | undefined;
  text?: TextRule | undefined;
  builtIn?: CatalogEntry['builtIn'];
  /** It may ask before it writes. */
  asks?: boolean;
}

export interface Model {
  info: ServerInfo;
  description: string;
  replaces: ServerFile['replaces'];
  menu: MenuRule | undefined;
  catalogs: Catalogs;
  /** Those that are not excluded. */
  operations: Operation[];
  kinds: Record<string, RecordKind>;
  /** One record of each kind that server.yaml declares. */
  recordSchemas: Record<string, JsonSchema>;
  /** The operations that server.yaml itself names. */
  serverUses: string[];
  tools: ToolModel[];
  presets: Record<string, string[]>;
  searchHints: SearchHints;
  redactor: Redactor;
  shapes: Shapes;
  mask: MaskRule | undefined;
  switches: Pick<
    ServerDefinition,
    'probe' | 'previewGate' | 'serialWrites' | 'errorPrefix' | 'nullMeansAbsent' | 'maxReplyBytes'
  >;
  /** The keys of the settings that server.yaml adds. */
  ownSettings: string[];
  overridesFolder: string;
  /** An override file could not be read in full. */
  overridesAreIncomplete: boolean;
  serverHooksFile: string | undefined;
  /** The operations of the spec that cannot work, as `METHOD /path`. */
  skipped: string[];
}

export function isWrite({ endpoint }: Pick<ApiOperation, 'endpoint'>): boolean {
  return endpoint.effect !== 'read';
}

export function writesOf({ operation, uses }: Pick<ToolModel, 'operation' | 'uses'>): Operation[] {
  return [...(operation ? [operation] : []), ...uses].filter(isWrite);
}

export function routeOf({ endpoint }: Pick<ApiOperation, 'endpoint'>): string {
  return `${endpoint.method} ${endpoint.path}`;
}

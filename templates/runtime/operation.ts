// The slots that an operation's policies fill.
import type { JsonObject, Settings } from './contract.js';
import type { Awaitable, Context, OperationHooks, Write, Writer } from './handler.js';
import type { ValueSource } from './paths.js';
import type { Shape } from './shape.js';
import type { Answer, ApiRequest, Endpoint } from './upstream/endpoint.js';

/** A request that the server makes by itself, and where its values come from. */
export interface Derived {
  operation: string;
  with: Record<string, ValueSource>;
}

/** Something that depends on a record. Without `count` or `list`, a server hook finds it. */
export interface Dependent {
  name: string;
  one: string;
  many: string;
  /** The field of the record that counts them. */
  count?: string;
  list?: Derived;
  /** The values that an item of `list` must have. */
  where?: Record<string, ValueSource>;
}

/** A write that gives a record a member, or takes one away. `with` starts from the record's address. */
export interface MemberWrite extends Derived {
  /** Where the member's id goes. */
  member: string;
  takesList?: boolean;
}

/** A list of other records that a record has, kept by operations of its own. */
export interface Members {
  kind: string;
  list: Derived;
  add: MemberWrite;
  remove: MemberWrite;
}

/** One kind of thing that the app stores. */
export interface RecordKind {
  kind: string;
  noun: string;
  get?: string;
  /** The parameters of `get` that pick a record. The last is its id. */
  key: string[];
  /** The field that holds the id. */
  id: string;
  /** The first of these fields that has text names a record. */
  name?: string[];
  /** Lists whose order means nothing. */
  sets?: string[];
  /** The read that lists every record. */
  list?: string;
  /** What the server's own look-ups send to `get` and `list`, beside the id. */
  lookUp?: { get?: Record<string, ValueSource>; list?: Record<string, ValueSource> };
  /** How a name is compared with the first field of `name`. Without it, records are found only by id. */
  match?: 'exact' | 'caseless';
  /** Beside `match`: ids are numbers, so no other text is tried as one. */
  isNumbered?: true | undefined;
  /** `create` makes the levels that a path lacks. */
  parent?: { field: string; prefer?: 'top'; create?: Derived | undefined };
  /** The field that is set while a record is in the trash. */
  trash?: string;
  /** `create` makes one from its name alone. */
  unique?: { by: string; existing: 'return' | 'refuse'; create?: Derived | undefined };
  dependents?: Dependent[];
  members?: Record<string, Members>;
  /** The tool that lists them, for an error's advice. */
  foundWith?: string;
  /** The fields that may leave, and how. */
  fields: string[];
  shape?: Shape;
}

/** The record that a write acts on. */
export interface Target {
  kind: RecordKind;
  /** What becomes of the record, which for a write to a part of it is an update. */
  effect: 'create' | 'update' | 'delete';
  /** Where each parameter of the kind's `key` comes from: the request, or a create's reply. */
  address: Record<string, ValueSource>;
  /** Fields that the write sets without naming them. */
  to?: JsonObject;
}

/** The question that a write needs. */
export interface Asked {
  sentence: string;
  /** The paths of the request that the sentence already tells of. */
  covers: string[];
  /** Text from the app that the sentence points to. */
  named: Record<string, string>;
  /** The sentence that tells of the record's dependents. */
  dependents?: string | undefined;
}

/** A call as its policies see it: the caller's own values, before any merge. */
export interface Subject {
  write?: { encoded: ReadonlySet<unknown> | undefined };
  operation: Operation;
  request: ApiRequest;
  /** The record before the write. */
  current?: unknown;
  /** The version that the caller expects the record to have. */
  version?: unknown;
}

export type Guard = (subject: Subject, settings: Settings) => Awaitable<void>;

/** The read that returns a write's record. */
export interface Current {
  operation: string;
  request(write: ApiRequest): ApiRequest;
  /** The write also makes a record that is missing. */
  optional?: boolean;
  /** Nothing is decided by the record, so a batch goes on where it cannot foresee it. */
  bestEffort?: boolean;
}

export interface Merge {
  /** With `replaces`, a kept object that the body gives is sent as given, not merged. */
  apply(body: unknown, current: unknown, replaces?: boolean): unknown;
  /** The paths that a caller's body changes. */
  touched(body: unknown): string[];
}

/** The app, as the survey of a list reads it. */
export interface Surveyor {
  read(request: ApiRequest): Promise<Answer>;
  /** Reads a page that may be asked for next. */
  peek(request: ApiRequest): Promise<Answer>;
  /** By request, the items of the page that led to it. */
  before: Map<string, unknown[]>;
}

export interface Paging {
  /** For a list whose replies have no marker: reads a page, and marks it with what follows. */
  survey?(request: ApiRequest, app: Surveyor): Promise<Answer>;
  /** The items, and the style's own result fields. `path` is where the request went. */
  page(reply: unknown, request: ApiRequest, path: string): JsonObject & { items: unknown[] };
  /** The same page with other items; with no reply, the only page. */
  withItems(reply: unknown, items: unknown[]): unknown;
  isFirst(request: ApiRequest): boolean;
  first(request: ApiRequest): ApiRequest;
  /** The same request for the largest page that the app gives. */
  widest(request: ApiRequest): ApiRequest;
  next(reply: unknown, request: ApiRequest): ApiRequest | undefined;
  /** The marker that goes on after the first `kept` items, where the style can express that. */
  resume?(request: ApiRequest, path: string, kept: number): JsonObject;
}

export interface Saved {
  before: unknown;
  /** Absent when the write's outcome is unknown. */
  after: unknown;
  /** The write is known to have happened, by its reply or by a look at the app. */
  happened: boolean;
  /** Where the file that the write erased is kept, and what it must hold. */
  file?: { path: string; digest: string } | undefined;
  /** Points a stored request at the ids that records have now. */
  repoint(operation: string, request: ApiRequest): ApiRequest;
}

/** Room in the history for the files of one call. */
export interface FileRoom {
  /** The same object for all the writes of the call. */
  owner: object;
  free(): number;
  /** Reads the app as it is now, and holds on to nothing. */
  context(): Context;
  holdsCredential(text: string): boolean;
}

/** Keeps the file that a write erases. */
export interface FileKeeper {
  /** Why it cannot be kept. The first answer holds for the rest of the call. */
  obstacle(subject: Subject, room: FileRoom): Promise<string | undefined>;
  /** Rejects when the file is not as `obstacle` found it, and then the write must not be sent. */
  fetch(subject: Subject, room: FileRoom, context: Context): Promise<Uint8Array>;
  /** Why the record at this address does not have the kept file. */
  mismatch(address: ApiRequest, saved: Saved, context: Context): Promise<string | undefined>;
}

export interface UndoPolicy {
  caveat?: string;
  file?: FileKeeper;
  /** True when undo puts earlier values back through the same operation. */
  restores?: boolean;
  /** The record as the write's body would spell it, where the two differ. */
  asBody?: ((record: unknown) => unknown) | undefined;
  /** Why this write cannot be undone. */
  obstacle(subject: Subject): string | undefined;
  /** Why its undo may fall short, though it will be tried. */
  doubt?(subject: Subject): string | undefined;
  /** An obstacle, and a doubt, that show only once the write is done. Neither rejects. */
  lateObstacle?(subject: Subject, reply: unknown, context: Context): Promise<string | undefined>;
  lateDoubt?(subject: Subject, reply: unknown, context: Context): Promise<string | undefined>;
  before?(subject: Subject): Awaitable<unknown>;
  after?(subject: Subject, reply: unknown, context: Context): Promise<unknown>;
  /** Throws a refusal when the record must be left alone. */
  revert?(operation: Operation, saved: Saved, context: Context & { write: Writer }): Promise<Write[]>;
  /** Whether the record reads as it did before the write. */
  isRestored?(operation: Operation, saved: Saved, context: Context): Promise<boolean>;
}

export interface Operation {
  endpoint: Endpoint;
  guards?: Guard[];
  hooks?: OperationHooks;

  paging?: Paging;
  fields?: (request: ApiRequest) => ApiRequest;
  cache?: false;
  /** The kinds that a read shows: one record, all of them, or some. */
  shows?: { kinds: RecordKind[]; how: 'one' | 'all' | 'some' };

  target?: Target;
  current?: Current;
  merge?: Merge;
  confirm?: (subject: Subject) => Asked | undefined;
  undo?: UndoPolicy;
  /** The operations that its undo may use. */
  undoneBy?: string[];
  lock?: 'all';
  checkWith?: string;
}

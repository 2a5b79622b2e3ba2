// What handlers and hooks work with. A server's `handlers.ts` fills in its own operations.
import type {
  AppVersion,
  ContentBlock,
  FeedBatch,
  JsonObject,
  ResourceContent,
  Settings,
} from './contract.js';
import type { ErrorKind, ToolError } from './errors.js';
import type { RecordId, Records } from './finding.js';
import type { ApiRequest, Download } from './upstream/endpoint.js';

export type Awaitable<T> = T | Promise<T>;
export type { RecordId };

export interface ApiTypes {
  requests: object;
  replies: object;
  /** The ids of the read operations. */
  reads: string;
  /** One page of each paged read. */
  pages: object;
  /** One record of each declared kind. */
  records: object;
  settings: Settings;
}

/** The pipeline's own view, which knows no operation by name. */
export interface AnyApi extends ApiTypes {
  requests: Record<string, ApiRequest>;
  replies: Record<string, unknown>;
  pages: Record<string, { items: unknown[] }>;
  records: Record<string, JsonObject>;
}

type Of<Table, Id> = Id extends keyof Table ? Table[Id] : never;
type Call<Request, Options, Reply> =
  Record<never, never> extends Request
    ? (request?: Request, options?: Options) => Reply
    : (request: Request, options?: Options) => Reply;

type Partially<T> = T extends unknown[] ? T : T extends object ? { [Key in keyof T]?: Partially<T[Key]> } : T;

/** The request of an operation that merges, where the body holds only what changes. */
export type Merged<Request> = Omit<Request, 'body'> & { body?: Partially<Of<Request, 'body'>> };

export interface PageLink {
  path: string;
  offset: number;
  limit: number;
}

export interface Pages<Item> {
  page: { items: Item[]; page: number; limit: number; has_more: boolean; next_page: number | null };
  offset: { items: Item[]; path: string; count: number; next: PageLink | null; previous: PageLink | null };
  cursor: { items: Item[]; count: number; next_cursor: number | string | null };
}

/** A page of a list whose replies have no marker. */
export type SurveyedPage<Item, Style extends keyof Pages<Item>> = {
  items: Item[];
  total?: number;
  has_more: boolean;
  incomplete?: string;
} & Record<Exclude<Style, 'cursor'>, number> &
  Record<`next_${Style}`, (Style extends 'cursor' ? string : number) | null>;

interface ReadOptions {
  /** In a batch, leave a record as the app lists it when its place in the list cannot be foreseen. */
  bestEffort?: boolean;
}

export interface Context<Api extends ApiTypes = AnyApi> {
  read: {
    [Id in Api['reads']]: Call<
      Of<Api['requests'], Id>,
      ReadOptions & { maxBytes?: number; asStored?: boolean },
      Promise<Of<Api['replies'], Id>>
    >;
  };
  page: { [Id in keyof Api['pages']]: Call<Of<Api['requests'], Id>, never, Promise<Api['pages'][Id]>> };
  all: {
    [Id in keyof Api['pages']]: Call<
      Of<Api['requests'], Id>,
      ReadOptions & { most?: number },
      Promise<Of<Api['pages'][Id], 'items'>>
    >;
  };
  records: { [Kind in keyof Api['records']]: Records<Api['records'][Kind], Api['reads'], Write<Api>> };
  orMissing<T>(reply: Promise<T>): Promise<NonNullable<T> | undefined>;
  map<Item, Result>(items: readonly Item[], task: (item: Item) => Promise<Result>): Promise<Result[]>;
  refuse(message: string, kind?: ErrorKind): ToolError;
  fileBlock(file: Download, uri: string): ContentBlock;
  /** How many characters of JSON a result has left, beside `rest` and the fields that the server adds. */
  room(rest?: object): number;
  settings: Api['settings'];
}

export interface WriteOptions<Api extends ApiTypes = AnyApi> {
  seen?: object;
  overlaps?: boolean;
  repeatable?: boolean;
  skipIf?: (context: Context<Api>) => Awaitable<string | undefined>;
}

/** A write that is planned, not sent. */
export interface Write<Api extends ApiTypes = AnyApi, Reply = unknown> {
  readonly operation: string;
  readonly request: ApiRequest;
  /** Only a type: it lets `replyOf` know what comes back. */
  readonly reply?: Reply;
  ref<Field extends keyof NonNullable<Reply> & string>(field: Field): NonNullable<NonNullable<Reply>[Field]>;
  skippingIf(skipIf: NonNullable<WriteOptions<Api>['skipIf']>): Write<Api, Reply>;
}

export type Writer<Api extends ApiTypes = AnyApi, Ids extends string = string> = {
  [Id in Ids]: Call<Of<Api['requests'], Id>, WriteOptions<Api>, Write<Api, Of<Api['replies'], Id>>>;
};

/** Any write, whatever it returns. */
export type Planned = Pick<Write, 'operation' | 'request'>;

export interface Bulk {
  id: RecordId;
  writes: Planned[];
}

export interface Done<Api extends ApiTypes = AnyApi> extends Context<Api> {
  /** Throws for a write that did not go through. */
  replyOf<Reply>(write: Planned & { readonly reply?: Reply }): Reply;
  wentThrough(write: Planned): boolean;
  succeeded: RecordId[];
}

export interface Plan<Api extends ApiTypes = AnyApi, Result = unknown> {
  writes?: Planned[];
  each?: Bulk[];
  afterAll?: Planned[];
  /** In place of the tool's `says`, with `{argument}` for the caller's values. It makes nobody ask. */
  says?: string;
  /** Records that belong in `each` and cannot be changed. The question gives each reason, so it quotes nothing from the app. */
  refused?: { id: RecordId; error: string }[];
  question?: string;
  /** The question is put only where a dialog can show it. Elsewhere the call goes ahead, so give a warning too. */
  onlyInDialog?: boolean;
  /** The app's own names for what the question gives by id, such as `{ 'Collection 7': name }`. */
  named?: Record<string, string>;
  warnings?: string[];
  /** More fields for the result. */
  adds?: JsonObject;
  result?: (done: Done<Api>) => Awaitable<Result>;
}

export interface RevertContext<Api extends ApiTypes, Path, Ids extends string, Before, After>
  extends Context<Api> {
  path: Path;
  before: Before;
  after: After | undefined;
  write: Writer<Api, Ids>;
  declared(): Promise<Write<Api>[]>;
  skip(id: RecordId, reason: string): void;
  /** The id that a record has now, which differs once this undo has had to create it anew. */
  idNow<Id extends RecordId>(kind: string, id: Id): Id;
}

/** What a write will do to one record. */
export interface Foreseen {
  /** A name under `records`. */
  kind: string;
  effect: 'create' | 'update' | 'delete';
  /** Without it: a new record, or else the write's own. */
  id?: RecordId;
  /** The record as it is before. */
  was?: object;
  /** As a read will show them. A deleted record that has some stays readable, as in a trash. */
  fields?: object;
  /** What `fields` cannot tell a person. */
  detail?: string;
  /** A record without which this cannot be undone, such as the container that it is moved out of. */
  undoNeeds?: { kind: string; id: RecordId } | undefined;
}

/** A record that earlier calls of a batch will have changed. */
export interface PlannedRecord<Fields = JsonObject> {
  kind: string;
  id: RecordId;
  /** Empty for a new record. */
  before: Partial<Fields>;
  after: Partial<Fields>;
  changed: string[];
  isNew: boolean;
  isGone: boolean;
}

/** Whether a list will hold a record. */
export type Verdict = boolean | 'as before' | 'unknown';

export interface SelectsContext<Request> {
  request: Request;
  /** `within` has the parameters above the record. */
  planned(kind: string, id: RecordId, within?: ApiRequest): PlannedRecord | undefined;
}

export type HookContext<Api extends ApiTypes, Id, Current> = Context<Api> & {
  request: Of<Api['requests'], Id>;
  current: Current;
};

export interface OperationHooks<
  Api extends ApiTypes = AnyApi,
  Id = string,
  Current = unknown,
  Reverts extends string = string,
  Before = unknown,
  After = unknown,
> {
  check?(context: HookContext<Api, Id, Current>): Awaitable<void>;
  /** More fields for the body, which undo neither guards nor puts back. `undoes` is what the hooks saved of the write that this one takes back. */
  alongside?(
    context: HookContext<Api, Id, Current> & {
      undoes: { before: Before | undefined; after: After | undefined } | undefined;
    },
  ): Awaitable<Partial<Of<Of<Api['requests'], Id>, 'body'>> | undefined>;
  question?(context: HookContext<Api, Id, Current>): Awaitable<string | undefined>;
  warn?(context: HookContext<Api, Id, Current>): Awaitable<string | undefined>;
  foresee?(context: HookContext<Api, Id, Current>): Awaitable<Foreseen[]>;
  sideEffects?(context: HookContext<Api, Id, Current>): Awaitable<Foreseen[]>;
  prepare?(context: HookContext<Api, Id, Current> & { write: Writer<Api, Reverts> }): Awaitable<Planned[]>;
  selects?(context: SelectsContext<Of<Api['requests'], Id>>): (record: PlannedRecord) => Verdict;
  /** `sentAt` is in milliseconds since 1970. For a create, the record found stands in for the reply. */
  isDone?(context: HookContext<Api, Id, undefined> & { sentAt: number }): Awaitable<boolean | object>;
  verify?(context: HookContext<Api, Id, Current> & { reply: Of<Api['replies'], Id> }): Awaitable<void>;
  cleanUp?(
    context: HookContext<Api, Id, Current> & { write: Writer<Api, Reverts> },
  ): Awaitable<{ writes: Planned[]; say: string } | undefined>;
  cannotUndo?(context: HookContext<Api, Id, Current>): Awaitable<string | undefined>;
  saveBefore?(context: HookContext<Api, Id, Current>): Awaitable<Before>;
  saveAfter?(context: HookContext<Api, Id, Current> & { reply: Of<Api['replies'], Id> }): Awaitable<After>;
  revert?(
    context: RevertContext<Api, Of<Of<Api['requests'], Id>, 'path'>, Reverts, Before, After>,
  ): Awaitable<Planned[]>;
}

export type ReadCall<Api extends ApiTypes> = {
  [Id in Api['reads']]: {
    operation: Id;
    request: Of<Api['requests'], Id>;
    send(request?: Of<Api['requests'], Id>): Promise<Of<Api['replies'], Id>>;
    /** To answer from another read. The hook's own reads are kept for a whole bulk change, and these are not. */
    read: Context<Api>['read'];
  };
}[Api['reads']];

export type WriteCall<Api extends ApiTypes, Ids extends string> = {
  [Id in Ids]: { operation: Id; request: Of<Api['requests'], Id> };
}[Ids];

export interface ServerHooks<Api extends ApiTypes = AnyApi, Writes extends string = string> {
  resolvers?: Record<string, (value: string, context: Context<Api>) => Awaitable<RecordId>>;
  dependents?: {
    [Kind in keyof Api['records']]?: Record<
      string,
      (record: Api['records'][Kind], context: Context<Api>) => Awaitable<readonly unknown[]>
    >;
  };
  /** Whether an error may offer this record as what a mistaken name meant. */
  suggests?: {
    [Kind in keyof Api['records']]?: (
      record: Api['records'][Kind],
      context: Context<Api>,
    ) => Awaitable<boolean>;
  };
  aroundRead?(call: ReadCall<Api>, context: Context<Api>): Promise<unknown>;
  beforeWrite?(call: WriteCall<Api, Writes>, context: Context<Api>): Awaitable<void>;
  question?(writes: WriteCall<Api, Writes>[], context: Context<Api>): Awaitable<string | undefined>;
  resources?: Record<
    string,
    (variables: Record<string, string>, context: Context<Api>) => Promise<ResourceContent>
  >;
  feed?(cursor: string | undefined, context: Context<Api>): Promise<FeedBatch>;
  version?(context: Context<Api>): Promise<AppVersion>;
}

/** The generated contracts have checked the code against the spec; the pipeline calls it untyped. */
export function untyped<Plain>(typed: object): Plain {
  return typed as Plain;
}

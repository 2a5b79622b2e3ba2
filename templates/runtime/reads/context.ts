import type { Settings } from '../contract.js';
import { ToolError } from '../errors.js';
import type { Context } from '../handler.js';
import { identityOf, stringifyJson } from '../json.js';
import type { Mask } from '../mask.js';
import type { Operation, Paging } from '../operation.js';
import { findersIn } from '../records/finder.js';
import { type Listing, refuseIfCut, type Surroundings } from '../records/lists.js';
import { fileBlock, isDownload, scrubFile } from '../results/files.js';
import { type Answer, answerOf } from '../results/http.js';
import type { ApiRequest, ReplyHead } from '../upstream/endpoint.js';
import type { Upstream } from '../upstream/upstream.js';
import type { ReadCache } from './cache.js';
import { AS_SENT, onwardOf, Surveys, withOnward } from './page-marks.js';
import { mapBounded } from './pool.js';

const MOST_ITEMS = 20_000;
/** A list may hold empty pages that still have a cursor, but not without end. */
const MOST_EMPTY_PAGES = 1000;

export interface PendingRead {
  operation: Operation;
  request: ApiRequest;
  bestEffort: boolean;
  asStored?: boolean | undefined;
  listing?: Listing | undefined;
  /** Called when a best effort may not show what is planned. */
  onDoubt?: () => void;
  send(): Promise<unknown>;
}

interface ReadOptions {
  maxBytes?: number;
  bestEffort?: boolean;
  asStored?: boolean;
  listing?: Listing;
}

export interface ReadSetup extends Surroundings {
  upstream: Upstream;
  settings: Settings;
  mask: Mask;
  attachmentSetting: string;
  /** The characters of a result that are the tool's to fill. */
  resultChars: number;
  signal?: AbortSignal | undefined;
  /** Only for a call that writes nothing. */
  cache?: ReadCache | undefined;
  onCacheHit?: (age: number) => void;
  onHead?: (operation: string, head: ReplyHead) => void;
  /** Replies are scrubbed before a slice or base64 can hide a secret, unless they may be written back. */
  scrubs?: boolean;
  /** Stands between a read and the app, so that it can show what is planned. */
  through?: ((read: PendingRead) => Promise<unknown>) | undefined;
  /** Told the size of each reply. */
  onBytes?: ((bytes: number) => void) | undefined;
  /** Called before each request. */
  admit?: () => void;
  /** Told of each read that goes out. */
  onRequest?: (endpoint: Operation['endpoint'], request: ApiRequest) => void;
}

type Read = (operation: string, request?: ApiRequest, options?: ReadOptions) => Promise<unknown>;

/** An object with one function for every operation. */
export function byOperation<Table>(call: (operation: string, ...rest: never[]) => unknown): Table {
  return new Proxy({}, { get: (_, operation) => call.bind(undefined, String(operation)) }) as Table;
}

export function readThrough(
  context: Context,
  operation: string,
  request: ApiRequest,
  bestEffort = false,
): Promise<unknown> {
  return (context.read[operation] as Context['read'][string])(
    request,
    bestEffort ? { bestEffort } : undefined,
  );
}

export function nextRequest(paging: Paging, reply: unknown, request: ApiRequest): ApiRequest | undefined {
  return paging.next(Reflect.get(Object(reply), AS_SENT) ?? reply, request);
}

export function scrubbed(reply: unknown, secrets: Upstream['secrets']): unknown {
  return isDownload(reply) ? scrubFile(reply, secrets) : secrets.scrubValue(reply);
}

function isMissing(error: unknown): boolean {
  return error instanceof ToolError && error.kind === 'not-found';
}

/** For the server hooks themselves: its reads do not pass through `aroundRead`. */
export function unscopedContext(setup: ReadSetup): Context {
  return contextOver(setup, senderFor(setup));
}

/** Equal reads through one context are sent once, so make a new one wherever the app may have changed. */
export function createContext(setup: ReadSetup, unscoped?: Context): Context {
  const { hooks } = setup;
  if (!hooks?.aroundRead) return unscopedContext(setup);
  const forHooks = unscoped ?? unscopedContext(setup);
  const send = senderFor(setup);
  const context: Context = contextOver(setup, async (operation, request = {}, options) => {
    let sent: unknown;
    const sending = async (changed = request): Promise<unknown> => {
      sent = await send(operation, changed, options);
      return sent;
    };
    const reply = await hooks.aroundRead?.(
      { operation, request, send: sending, read: context.read },
      forHooks,
    );
    const onward = onwardOf(sent) ?? (operationOf(setup, operation).paging?.survey && {});
    // The hook may hide records, which the total would still count.
    return onward && reply ? withOnward(reply, { ...onward, total: undefined }) : reply;
  });
  return context;
}

function contextOver(setup: ReadSetup, fetch: Read): Context {
  const memo = new Map<string, Promise<unknown>>();
  const read: Read = (id, given = {}, options) => {
    const key = identityOf([id, given, options]);
    const reply = memo.get(key) ?? checkedRead(id, given, options);
    memo.set(key, reply);
    return reply;
  };
  const checkedRead: Read = async (id, given = {}, options) => {
    const operation = operationOf(setup, id);
    const request = operation.fields?.(given) ?? given;
    for (const guard of operation.guards ?? []) await guard({ operation, request }, setup.settings);
    await operation.hooks?.check?.({ ...context, request, current: undefined });
    const reply = await fetch(id, request, options);
    await operation.hooks?.verify?.({ ...context, request, current: undefined, reply });
    return reply;
  };
  const context: Context = {
    read: byOperation(read),
    page: byOperation(async (id, request: ApiRequest = {}) => {
      const operation = operationOf(setup, id);
      const page = pageOf(setup.upstream, operation, request, await read(id, request));
      return { ...page, path: setup.upstream.describe(operation.endpoint, request).path };
    }),
    all: byOperation(
      (id, request: ApiRequest = {}, { most, bestEffort, listing }: ReadOptions & { most?: number } = {}) =>
        readAll(
          pagingOf(operationOf(setup, id)),
          request,
          (next) => read(id, next, bestEffort || listing ? { bestEffort, listing } : undefined),
          most,
        ),
    ),
    records: findersIn(() => context, setup),
    orMissing: (reply) =>
      reply.then(
        (value) => value ?? undefined,
        (error: unknown) => (isMissing(error) ? undefined : Promise.reject(error)),
      ),
    map: mapBounded,
    refuse: (message, kind = 'invalid-input') => new ToolError(kind, message),
    fileBlock(file, uri) {
      const block = fileBlock(file, uri);
      // In another charset, a secret shows only once the bytes are text.
      return block.type === 'text' ? setup.upstream.secrets.scrubValue(block) : block;
    },
    room: (rest = {}) => Math.max(setup.resultChars - stringifyJson(rest).length, 1),
    settings: setup.settings,
  };
  return context;
}

function operationOf({ operations }: ReadSetup, id: string): Operation {
  const operation = operations.get(id);
  if (operation?.endpoint.effect === 'read') return operation;
  throw new Error(`${id} is not a read of this server`);
}

function pagingOf({ paging, endpoint }: Operation): Paging {
  if (paging) return paging;
  throw new Error(`${endpoint.id} declares no paging`);
}

function pageOf(
  upstream: Upstream,
  operation: Operation,
  request: ApiRequest,
  reply: unknown,
): ReturnType<Paging['page']> {
  return pagingOf(operation).page(reply, request, upstream.describe(operation.endpoint, request).path);
}

function senderFor(setup: ReadSetup): Read {
  const surveys = new Surveys();
  return async (id, request = {}, { bestEffort = false, asStored, listing, ...options } = {}) => {
    const operation = operationOf(setup, id);
    const ask = (page: ApiRequest): Promise<Answer> => askApp(setup, id, page, options);
    const send = async (): Promise<unknown> => {
      const { reply, head } = await (operation.paging?.survey?.(request, surveys.of(id, ask)) ??
        ask(request));
      if (head) setup.onHead?.(id, head);
      if (head && listing && !operation.paging) refuseIfCut(id, head, reply);
      return reply;
    };
    return setup.through?.({ operation, request, bestEffort, asStored, listing, send }) ?? send();
  };
}

function askApp(setup: ReadSetup, id: string, request: ApiRequest, options: ReadOptions): Promise<Answer> {
  const { endpoint, cache } = operationOf(setup, id);
  const { upstream, signal, mask } = setup;
  const isFile = endpoint.reply.format === 'file' || endpoint.reply.format === 'either';
  const cap =
    isFile && options.maxBytes === undefined
      ? { maxBytes: setup.settings.maxAttachmentBytes, maxBytesSetting: setup.attachmentSetting }
      : options;
  const ask = async (): Promise<Answer> => {
    setup.admit?.();
    setup.onRequest?.(endpoint, request);
    const answer = await answerOf((onReply) =>
      upstream.send(endpoint, request, { signal, mask, ...cap, onReply }),
    );
    setup.onBytes?.(answer.head?.bytes ?? 0);
    return setup.scrubs ? { ...answer, reply: scrubbed(answer.reply, upstream.secrets) } : answer;
  };
  const store = cache !== false && endpoint.reply.format === 'json' ? setup.cache : undefined;
  return store?.through(stringifyJson([id, request]), ask, setup.onCacheHit) ?? ask();
}

async function readAll(
  paging: Paging,
  request: ApiRequest,
  read: (request: ApiRequest) => Promise<unknown>,
  most = MOST_ITEMS,
): Promise<unknown[]> {
  const items: unknown[] = [];
  const visited = new Set<string>();
  for (let next: ApiRequest | undefined = paging.first(request); next; ) {
    const key = stringifyJson(next);
    if (visited.has(key) || visited.size > items.length + MOST_EMPTY_PAGES) {
      throw new ToolError(
        'upstream-unavailable',
        "The app's pages do not end, so the list cannot be read whole.",
      );
    }
    visited.add(key);
    const reply = await read(next);
    for (const item of paging.page(reply, next, '').items) items.push(item);
    if (items.length > most) {
      throw new ToolError(
        'invalid-input',
        `That covers more than ${most} items. Narrow it, and go in parts.`,
      );
    }
    next = nextRequest(paging, reply, next);
  }
  return items;
}

// The slots that an operation's policies fill.
import type { JsonObject, Settings } from './contract.js';
import type { Awaitable, Context, OperationHooks, Write, Writer } from './handler.js';
import type { ApiRequest, Endpoint } from './upstream/endpoint.js';

/** A call as its policies see it: the caller's own values, before any merge. */
export interface Subject {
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
}

export interface Merge {
  /** With `replaces`, a kept object that the body gives is sent as given, not merged. */
  apply(body: unknown, current: unknown, replaces?: boolean): unknown;
  /** The paths that a caller's body changes. */
  touched(body: unknown): string[];
}

export interface Paging {
  /** The items, and the style's own result fields. `path` is where the request went. */
  page(reply: unknown, request: ApiRequest, path: string): JsonObject & { items: unknown[] };
  first(request: ApiRequest): ApiRequest;
  next(reply: unknown, request: ApiRequest): ApiRequest | undefined;
  /** The marker that goes on after the first `kept` items, where the style can express that. */
  resume?(request: ApiRequest, path: string, kept: number): JsonObject;
}

export interface Saved {
  before: unknown;
  /** Absent when the write's outcome is unknown. */
  after: unknown;
}

export interface UndoPolicy {
  caveat?: string;
  /** True when undo puts earlier values back through the same operation. */
  restores?: boolean;
  /** Why this write cannot be undone. */
  obstacle(subject: Subject): string | undefined;
  before?(subject: Subject): unknown;
  after?(subject: Subject, reply: unknown, context: Context): Promise<unknown>;
  /** Throws a refusal when the record must be left alone. */
  revert?(operation: Operation, saved: Saved, context: Context & { write: Writer }): Promise<Write[]>;
}

export interface Operation {
  endpoint: Endpoint;
  guards?: Guard[];
  hooks?: OperationHooks;

  paging?: Paging;
  fields?: (request: ApiRequest) => ApiRequest;
  cache?: false;

  current?: Current;
  merge?: Merge;
  /** The question for this write, if it needs one. */
  confirm?: (subject: Subject) => string | undefined;
  undo?: UndoPolicy;
  lock?: 'all';
  checkWith?: string;
}

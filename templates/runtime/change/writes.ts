import { ToolError } from '../errors.js';
import type { AnyApi, Planned, Write, WriteOptions, Writer } from '../handler.js';
import { isRecord } from '../json.js';
import { fieldOf } from '../paths.js';
import { byOperation } from '../reads/context.js';
import type { ApiRequest } from '../upstream/endpoint.js';

/** Stands in a request for a field of an earlier write's reply. No argument can forge one. */
export class ReplyField {
  readonly write: PlannedWrite;
  readonly field: string;

  constructor(write: PlannedWrite, field: string) {
    this.write = write;
    this.field = field;
  }

  toJSON(): string {
    return `(the ${this.field} from ${this.write.operation})`;
  }
}

export class PlannedWrite implements Write {
  readonly operation: string;
  readonly request: ApiRequest;
  readonly options: WriteOptions;
  /** It puts earlier values back, so keys that an object has gained since must go. */
  replaces = false;
  /** Called once the write has gone through. */
  onDone: ((reply: unknown) => void) | undefined;

  constructor(operation: string, request: ApiRequest = {}, options: WriteOptions = {}) {
    this.operation = operation;
    this.request = request;
    this.options = options;
  }

  ref<Field extends string>(field: Field): never {
    return new ReplyField(this, field) as never;
  }

  skippingIf(skipIf: WriteOptions['skipIf']): Write<AnyApi, unknown> {
    this.options.skipIf = skipIf;
    return this;
  }
}

export const writer: Writer = byOperation(
  (operation, request?: ApiRequest, options?: WriteOptions) =>
    new PlannedWrite(operation, request, { ...options }),
);

export function asPlanned(write: Planned): PlannedWrite {
  if (write instanceof PlannedWrite) return write;
  throw new Error('a plan may hold only what write.<operation>() returns');
}

export function referencesIn(value: unknown): ReplyField[] {
  if (value instanceof ReplyField) return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(referencesIn) : [];
}

export function withReplies(value: unknown, replies: ReadonlyMap<Planned, unknown>): unknown {
  if (value instanceof ReplyField) {
    const found = fieldOf(replies.get(value.write), value.field);
    if (found !== undefined && found !== null) return found;
    throw new ToolError(
      'upstream-unavailable',
      `${value.write.operation} gave no ${value.field} to go on with.`,
    );
  }
  if (Array.isArray(value)) return value.map((item) => withReplies(item, replies));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, child]) => [name, withReplies(child, replies)]),
  );
}

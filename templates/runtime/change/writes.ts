import { ToolError } from '../errors.js';
import type { AnyApi, Context, Planned, Write, WriteOptions, Writer } from '../handler.js';
import { isRecord } from '../json.js';
import { fieldOf } from '../paths.js';
import { byOperation } from '../reads/context.js';
import type { Answer } from '../results/http.js';
import type { ApiRequest } from '../upstream/endpoint.js';

/** Stands in a request for a field of an earlier write's reply. No argument can forge one. */
export class ReplyField {
  /** The word by which a script knows it. In a text, that word stands for it until the text is sent. */
  standIn: string | undefined = undefined;
  readonly #write: PlannedWrite;
  readonly #label: string;
  readonly #take: ((reply: unknown) => unknown) | undefined;

  /** Without `take`, the app makes the record on the side and no reply gives its id. */
  constructor(write: PlannedWrite, label: string, take?: (reply: unknown) => unknown) {
    this.#write = write;
    this.#label = label;
    this.#take = take;
  }

  get write(): PlannedWrite {
    return this.#write;
  }

  get isKnowable(): boolean {
    return this.#take !== undefined;
  }

  /** Undefined until the write has gone through. */
  get value(): unknown {
    return (this.#write.sent && this.#take?.(this.#write.sent.reply)) ?? undefined;
  }

  required(): unknown {
    if (this.value !== undefined) return this.value;
    const what = `the ${this.#label} from ${this.#write.operation}`;
    throw new ToolError('upstream-unavailable', `There is nothing to go on with for (${what}).`);
  }

  toJSON(): string {
    return this.standIn ?? `(the ${this.#label} from ${this.#write.operation})`;
  }

  /** How it reads in a sentence. */
  toString(): string {
    return this.standIn ?? '(new)';
  }
}

/** Follows one write on its way. */
export interface Watcher {
  sending(): void;
  /** The app has certainly not applied it. */
  refused(): void;
  /** Never rejects. */
  done(request: ApiRequest, before: unknown, context: Context): Promise<void>;
}

export class PlannedWrite implements Write {
  readonly operation: string;
  readonly request: ApiRequest;
  readonly options: WriteOptions;
  /** It puts earlier values back, so keys that an object has gained since must go. */
  replaces = false;
  /** It is valid only once the writes before it are done, so the app is not asked about it until then. */
  waits = false;
  /** What the hooks saved of the write that it takes back, if that was of the same operation. */
  undoes: { before: unknown; after: unknown } | undefined;
  watcher: Watcher | undefined;
  /** Puts real ids in place of a script's stand-ins. */
  fillsIn: ((text: string) => string) | undefined;
  /** The values in it that the caller gave as text, and that go out in base64. */
  encoded: ReadonlySet<unknown> | undefined;
  /** The earlier writes of its change that cannot be undone once it has gone through. */
  strands: { writes: PlannedWrite[]; why: string } | undefined;
  /** A person took its record out of the change. */
  isLeftOut = false;
  /** Set once the write has gone through. */
  sent: Answer | undefined;
  readonly #refs = new Map<string, ReplyField>();

  constructor(operation: string, request: ApiRequest = {}, options: WriteOptions = {}) {
    this.operation = operation;
    this.request = request;
    this.options = options;
  }

  /** The same object each time, so that handlers can compare it as they would an id. */
  ref<Field extends string>(field: Field): never {
    if (!this.#refs.has(field))
      this.#refs.set(field, new ReplyField(this, field, (reply) => fieldOf(reply, field)));
    return this.#refs.get(field) as never;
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

export function withReplies<Value>(value: Value, fillsIn?: PlannedWrite['fillsIn']): Value {
  if (value instanceof ReplyField) return value.required() as Value;
  if (typeof value === 'string') return (fillsIn?.(value) ?? value) as Value;
  if (Array.isArray(value)) return value.map((item) => withReplies(item, fillsIn)) as Value;
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, child]) => [fillsIn?.(name) ?? name, withReplies(child, fillsIn)]),
  ) as Value;
}

// One request and its reply, within a deadline and a size.
import type { Dispatcher } from 'undici';
import { isStreamType } from './media.js';

export interface Outgoing {
  origin: string;
  method: string;
  /** With the query. */
  path: string;
  headers: Map<string, string>;
  body: Buffer | undefined;
}

export interface Incoming {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  bytes: Buffer;
  /** The body had not ended. Only a failure or a stream is delivered so. */
  partial?: boolean;
  /** It answers another address than the one that was asked for. */
  redirected?: boolean;
}

export interface Limits {
  /** On the clock of `performance.now()`. */
  deadline: number;
  maxBytes: number;
  isWrite: boolean;
  signal?: AbortSignal | undefined;
}

/** An exchange that ended without a whole reply. */
export class Interrupted extends Error {
  constructor(
    readonly why: 'timeout' | 'too-large' | 'network',
    /** The request, or some of it, left this process. */
    readonly sent: boolean,
    readonly code = '',
  ) {
    super(why);
  }
}

/** A failure needs only its status and first words, however long it goes on. */
const MAX_FAILURE_BYTES = 256 * 1024;

export function headerOf(reply: Pick<Incoming, 'headers'>, name: string): string {
  const value = reply.headers[name];
  return (Array.isArray(value) ? value[0] : value) ?? '';
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

export function capFor(status: number, { maxBytes }: Limits): number {
  return isSuccess(status) ? maxBytes : MAX_FAILURE_BYTES;
}

export function exchange(dispatcher: Dispatcher, request: Outgoing, limits: Limits): Promise<Incoming> {
  return new Promise((resolve, reject) => {
    const { signal } = limits;
    signal?.throwIfAborted();
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Omit<Incoming, 'bytes'> | undefined;
    let started: Dispatcher.DispatchController | undefined;
    let settled = false;

    const settle = (finish: () => void): void => {
      if (settled) return;
      settled = true;
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      finish();
    };
    const deliver = (partial: boolean): void =>
      settle(() => head && resolve({ ...head, bytes: Buffer.concat(chunks), partial }));
    const hangUp = (): void => started?.abort(new Error('The exchange was ended'));
    const interrupt = (why: Interrupted['why'], code?: string): void => {
      if (head && (!isSuccess(head.status) || isStreamType(headerOf(head, 'content-type')))) deliver(true);
      else settle(() => reject(new Interrupted(why, started !== undefined, code)));
      hangUp();
    };
    const cancel = (): void => {
      // Hanging up on a write would not undo it, only hide how it ended.
      if (limits.isWrite && started !== undefined) return;
      settle(() => reject(signal?.reason));
      hangUp();
    };
    const timer = setTimeout(interrupt, limits.deadline - performance.now(), 'timeout');
    signal?.addEventListener('abort', cancel);

    dispatcher.dispatch(
      { ...request, headers: Object.fromEntries(request.headers), idempotent: false },
      {
        onRequestStart(controller: Dispatcher.DispatchController): void {
          // undici starts a request again when it loses a socket in certain ways.
          if (started !== undefined) interrupt('network');
          if (settled) controller.abort(new Error('The exchange was ended'));
          else started = controller;
        },
        onResponseStart(_: unknown, status: number, headers: Incoming['headers']): void {
          if (status >= 200) head = { status, headers };
        },
        onResponseData(_: unknown, chunk: Buffer): void {
          size += chunk.length;
          if (size > capFor(head?.status ?? 0, limits)) interrupt('too-large');
          else chunks.push(chunk);
        },
        onResponseEnd: () => deliver(false),
        onResponseError(_: unknown, error: NodeJS.ErrnoException): void {
          interrupt('network', error.code);
        },
      },
    );
  });
}

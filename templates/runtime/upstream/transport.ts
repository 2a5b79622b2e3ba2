import type { Dispatcher, Pool } from 'undici';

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
const MAX_SOCKETS = 64;

export function headerOf(reply: Incoming, name: string): string {
  const value = reply.headers[name];
  return (Array.isArray(value) ? value[0] : value) ?? '';
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

function exchange(pool: Pool, request: Outgoing, limits: Limits): Promise<Incoming> {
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
    const deliver = (): void => settle(() => head && resolve({ ...head, bytes: Buffer.concat(chunks) }));
    const hangUp = (): void => started?.abort(new Error('The exchange was ended'));
    const interrupt = (why: Interrupted['why'], code?: string): void => {
      if (head !== undefined && !isSuccess(head.status)) deliver();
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

    pool.dispatch(
      { ...request, idempotent: false },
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
          if (size > (isSuccess(head?.status ?? 0) ? limits.maxBytes : MAX_FAILURE_BYTES))
            interrupt('too-large');
          else chunks.push(chunk);
        },
        onResponseEnd: deliver,
        onResponseError(_: unknown, error: NodeJS.ErrnoException): void {
          interrupt('network', error.code);
        },
      },
    );
  });
}

/** undici's entry point also loads fetch, WebSocket, caches and mocks, at several times the cost. */
async function loadPool(): Promise<typeof Pool> {
  // @ts-expect-error undici ships no types for its single files.
  const module: { default: typeof Pool } = await import('undici/lib/dispatcher/pool.js');
  return module.default;
}

/** Sends a request and collects its reply. It follows no redirect, and sends a write only once. */
export class Transport {
  readonly #pools = new Map<string, Promise<Pool>>();

  constructor(
    private readonly connectTimeoutMs: number,
    /** The one origin whose certificate is not checked. */
    private readonly insecureOrigin: string | undefined,
  ) {}

  /**
   * An app may close an idle connection just as a request goes out on it. That would leave a write in
   * doubt, so each write gets a new connection, and a read that loses its own is sent again on a new one.
   */
  async send(request: Outgoing, limits: Limits): Promise<Incoming> {
    if (!limits.isWrite) {
      try {
        return await exchange(await this.#poolFor(request.origin, 'reused'), request, limits);
      } catch (error) {
        if (!(error instanceof Interrupted && error.why === 'network' && error.sent)) throw error;
      }
    }
    return exchange(await this.#poolFor(request.origin, 'new'), request, limits);
  }

  async close(): Promise<void> {
    const pools = [...this.#pools.values()];
    this.#pools.clear();
    await Promise.allSettled(pools.map(async (pool) => (await pool).destroy()));
  }

  #poolFor(origin: string, sockets: 'reused' | 'new'): Promise<Pool> {
    const key = `${sockets} ${origin}`;
    const pool =
      this.#pools.get(key) ??
      loadPool().then(
        (Loaded) =>
          new Loaded(origin, {
            connections: MAX_SOCKETS,
            pipelining: sockets === 'reused' ? 1 : 0,
            connectTimeout: this.connectTimeoutMs,
            headersTimeout: 0,
            bodyTimeout: 0,
            allowH2: false,
            connect: origin === this.insecureOrigin ? { rejectUnauthorized: false } : {},
          }),
      );
    this.#pools.set(key, pool);
    return pool;
  }
}

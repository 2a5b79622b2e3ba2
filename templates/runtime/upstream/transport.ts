import type { Dispatcher } from 'undici';
import { decompressed } from './compression.js';
import { exchange, type Incoming, Interrupted, type Limits, type Outgoing } from './exchange.js';
import { BAD_PROXY, followsEnvironment } from './proxy.js';

const MAX_SOCKETS = 64;

export interface Route {
  connectTimeoutMs: number;
  /** The one origin whose certificate is not checked. */
  insecureOrigin: string | undefined;
  proxy: string | undefined;
}

type Sockets = 'reused' | 'new';

let client: Promise<typeof import('undici')> | undefined;

/** Loaded by the first request, which on a busy machine can take longer than the app does to answer. */
export function httpClient(): Promise<typeof import('undici')> {
  client ??= import('undici');
  return client;
}

async function dispatcherFor(origin: string, sockets: Sockets, route: Route): Promise<Dispatcher> {
  const { EnvHttpProxyAgent, Pool, ProxyAgent } = await httpClient();
  const tls = origin === route.insecureOrigin ? { rejectUnauthorized: false } : {};
  const options = {
    connections: MAX_SOCKETS,
    pipelining: sockets === 'reused' ? 1 : 0,
    connectTimeout: route.connectTimeoutMs,
    headersTimeout: 0,
    bodyTimeout: 0,
    allowH2: false,
    connect: tls,
  };
  if (!route.proxy) return new Pool(origin, options);
  try {
    // Both tunnel even plain http, so no proxy can cache a read or repeat a write.
    return followsEnvironment(route.proxy)
      ? new EnvHttpProxyAgent(options)
      : new ProxyAgent({ ...options, uri: route.proxy, requestTls: tls });
  } catch {
    // undici's message would quote the address, with its password.
    throw new Interrupted('network', false, BAD_PROXY);
  }
}

/** Sends a request and collects its reply, decompressed. It follows no redirect, and sends a write only once. */
export class Transport {
  readonly #dispatchers = new Map<string, Promise<Dispatcher>>();

  constructor(private readonly route: Route) {}

  /**
   * An app may close an idle connection just as a request goes out on it. That would leave a write in
   * doubt, so each write gets a new connection, and a read that loses its own is sent again on a new one.
   */
  async send(request: Outgoing, limits: Limits): Promise<Incoming> {
    if (!limits.isWrite) {
      try {
        return await this.#sendOn('reused', request, limits);
      } catch (error) {
        if (!(error instanceof Interrupted && error.why === 'network' && error.sent)) throw error;
      }
    }
    return this.#sendOn('new', request, limits);
  }

  async close(): Promise<void> {
    const dispatchers = [...this.#dispatchers.values()];
    this.#dispatchers.clear();
    await Promise.allSettled(dispatchers.map(async (dispatcher) => (await dispatcher).destroy()));
  }

  async #sendOn(sockets: Sockets, request: Outgoing, limits: Limits): Promise<Incoming> {
    const key = `${sockets} ${request.origin}`;
    const dispatcher = this.#dispatchers.get(key) ?? dispatcherFor(request.origin, sockets, this.route);
    this.#dispatchers.set(key, dispatcher);
    return decompressed(await exchange(await dispatcher, request, limits), limits);
  }
}

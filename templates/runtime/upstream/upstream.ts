import { messageOf, ToolError } from '../errors.js';
import { Secrets } from '../secrets.js';
import {
  type Auth,
  bearer,
  chooseAuth,
  credentialTexts,
  type OAuthScheme,
  otherWaysAdvice,
  withUsualScheme,
} from './auth.js';
import type { Api, ApiRequest, Connection, Endpoint, RequestSummary, SendOptions } from './endpoint.js';
import { type Incoming, Interrupted, type Limits } from './exchange.js';
import { type Call, interruption, isWrite, retryAfter } from './failure.js';
import { AccessToken } from './oauth.js';
import { proxyAdvice, proxyPasswords } from './proxy.js';
import { MAX_REDIRECTS, redirectedDraft } from './redirect.js';
import { readReply } from './reply.js';
import { headOf } from './reply-head.js';
import {
  connectionHeaders,
  type Draft,
  draftRequest,
  leak,
  refuseLeak,
  summarize,
  withCredentials,
} from './request.js';
import { httpClient, Transport } from './transport.js';
import { type Base, baseOf } from './url.js';

const DEFAULT_TIMEOUT_MS = 30_000;
/** Node fires a longer timer at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const DEFAULT_MAX_REPLY_BYTES = 8 * 1024 * 1024;
const MAX_READ_ATTEMPTS = 4;
const STALE_TOKEN = ' If the access token was just revoked, repeat the call: it gets a new one.';

interface Prepared {
  draft: Draft;
  auth: Auth;
  token: AccessToken | undefined;
}

/** Stops waiting when the caller cancels. The work goes on, since other calls may share it. */
function unlessCancelled<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (signal === undefined) return work;
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal.reason);
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel));
  });
}

/** One instance of an API: builds each request, sends it, and verifies the reply. */
export class Upstream {
  /** The credential, the extra headers and every access token. Add whatever else must not leave. */
  readonly secrets = new Secrets();
  /** Narrower than `secrets`: an extra header may be a host name, which people do save. */
  readonly #credentials = new Secrets();
  readonly #api: Api;
  readonly #connection: Connection;
  /** What advice calls the token. */
  readonly #tokenName: string;
  readonly #timeoutMs: number;
  readonly #transport: Transport;
  readonly #tokens = new Map<OAuthScheme, AccessToken>();
  readonly #inFlight = new Set<Promise<unknown>>();
  #base: Base | undefined;
  #headers: Map<string, string> | undefined;

  /** Never throws: a connection that cannot work is explained by the first request. */
  constructor(api: Api, connection: Connection, tokenName: string = `${api.envPrefix}_TOKEN`) {
    this.#tokenName = tokenName;
    this.#api = {
      ...withUsualScheme(api),
      basePath: connection.basePath?.replace(/^\/*/, '/') ?? api.basePath,
    };
    this.#connection = connection;
    this.#timeoutMs = Math.min(connection.timeoutMs ?? DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS);
    const insecureOrigin = connection.insecureTls ? URL.parse(connection.url)?.origin : undefined;
    this.#transport = new Transport({
      connectTimeoutMs: this.#timeoutMs,
      insecureOrigin,
      proxy: connection.proxy,
    });
    for (const password of proxyPasswords(connection)) this.secrets.add(password);
    for (const text of credentialTexts(this.#api, connection)) {
      this.secrets.add(text);
      this.#credentials.add(text);
    }
    for (const value of Object.values(connection.headers ?? {})) {
      this.secrets.add(value);
      // An app that echoes `Bearer x` or `session=x` may echo only the x.
      for (const [, inner] of value.matchAll(/(?:^\w+ |=)([^\s;]{16,})/g)) this.secrets.add(inner);
    }
  }

  /** Makes every check that `send` makes before it connects, and throws the same ToolError. */
  describe(endpoint: Endpoint, request: ApiRequest): RequestSummary {
    try {
      return summarize(this.#prepare(endpoint, request).draft);
    } catch (error) {
      throw this.#scrubbed(error);
    }
  }

  /** For a text that goes out in a form in which `describe` would not know the credential. */
  refuseCredential(text: string): void {
    if (this.#credentials.foundIn(text)) throw leak('text');
  }

  /**
   * Gives the payload inside its envelope, a Download, or null. Rejects with a scrubbed ToolError, or
   * with the signal's reason. A write is sent at most once, and is not cancelled after that.
   */
  async send(endpoint: Endpoint, request: ApiRequest, options: SendOptions = {}): Promise<unknown> {
    const work = this.#send(endpoint, request, options);
    this.#inFlight.add(work);
    try {
      return await work;
    } catch (error) {
      throw options.signal?.aborted && error === options.signal.reason ? error : this.#scrubbed(error);
    } finally {
      this.#inFlight.delete(work);
    }
  }

  /** Lets requests in flight finish, then closes the sockets. */
  async close(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.allSettled(this.#inFlight);
    await this.#transport.close();
  }

  #prepare(endpoint: Endpoint, request: ApiRequest): Prepared {
    this.#base ??= baseOf(this.#api, this.#connection.url);
    this.#headers ??= connectionHeaders(this.#api, this.#connection);
    const auth = chooseAuth(this.#api, endpoint, this.#connection);
    const draft = draftRequest(this.#api, this.#base, this.#headers, endpoint, request);
    refuseLeak(draft, this.#base, this.#credentials);
    return { draft, auth, token: auth.oauth && this.#tokenFor(auth.oauth) };
  }

  #tokenFor(scheme: OAuthScheme): AccessToken {
    const token =
      this.#tokens.get(scheme) ??
      new AccessToken(scheme, {
        api: this.#api,
        connection: this.#connection,
        transport: this.#transport,
        timeoutMs: this.#timeoutMs,
        secrets: [this.secrets, this.#credentials],
      });
    this.#tokens.set(scheme, token);
    return token;
  }

  async #send(endpoint: Endpoint, request: ApiRequest, options: SendOptions): Promise<unknown> {
    options.signal?.throwIfAborted();
    const prepared = this.#prepare(endpoint, request);
    const { envPrefix } = this.#api;
    const scrub = (words: string): string => {
      const clean = this.secrets.scrub(words);
      return options.mask?.text(clean, request) ?? clean;
    };
    const call: Call = {
      api: this.#api,
      endpoint,
      secrets: { scrub },
      address: prepared.draft.origin + prepared.draft.path,
      credentialSetting: prepared.token ? `${envPrefix}_CLIENT_ID` : this.#tokenName,
      advice: {
        unauthorized:
          prepared.token && isWrite(endpoint) ? STALE_TOKEN : otherWaysAdvice(this.#api, prepared.auth),
        proxy: () => proxyAdvice(this.#api, this.#connection),
      },
    };
    // The timeout is the app's, so it starts once the request can go out.
    await httpClient();
    const limits: Limits = {
      deadline: performance.now() + this.#timeoutMs,
      maxBytes: options.maxBytes ?? this.#connection.maxReplyBytes ?? DEFAULT_MAX_REPLY_BYTES,
      isWrite: isWrite(endpoint),
      signal: options.signal,
    };
    try {
      const reply = await this.#following(prepared, limits, options.tokenProvenSince);
      const payload = readReply(call, reply);
      options.onReply?.(headOf(this.#api, endpoint, reply));
      return payload;
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      throw interruption(call, error, { ...options, timeoutMs: this.#timeoutMs, maxBytes: limits.maxBytes });
    }
  }

  /** Only a read is redirected, and only within the origin, so the credential goes nowhere else. */
  async #following(prepared: Prepared, limits: Limits, provenSince: number | undefined): Promise<Incoming> {
    const mostHops = limits.isWrite || this.#api.followRedirects === false ? 0 : MAX_REDIRECTS;
    let { draft } = prepared;
    for (let hops = 0; ; hops++) {
      const reply = await this.#finalReply({ ...prepared, draft }, limits, provenSince);
      const next = mostHops > 0 ? redirectedDraft(draft, reply) : undefined;
      if (next === undefined) return { ...reply, redirected: hops > 0 };
      if (hops === mostHops) {
        const { title, envPrefix } = this.#api;
        const advice = `Check ${envPrefix}_URL; behind a sign-in proxy, set ${envPrefix}_HEADERS.`;
        throw new ToolError(
          'upstream-unavailable',
          `${title} redirects more than ${mostHops} times. ${advice}`,
          reply,
        );
      }
      draft = next;
    }
  }

  /** A read is tried again after a wait that fits its timeout, and once with a fresh access token. */
  async #finalReply(
    { draft, auth, token }: Prepared,
    limits: Limits,
    provenSince: number | undefined,
  ): Promise<Incoming> {
    for (let attempt = 1; ; attempt++) {
      const access = token && (await unlessCancelled(token.get(provenSince), limits.signal));
      const credentials = access === undefined ? auth.credentials : [...auth.credentials, bearer(access)];
      const reply = await this.#transport.send(withCredentials(draft, credentials), limits);
      const staleToken = reply.status === 401 && access !== undefined;
      if (access !== undefined) token?.judge(access, reply.status);
      if (limits.isWrite || attempt === MAX_READ_ATTEMPTS) return reply;
      if (staleToken && attempt === 1) continue;
      const wait = reply.status === 429 ? retryAfter(reply) : undefined;
      if (wait === undefined || performance.now() + wait >= limits.deadline) return reply;
      let timer: NodeJS.Timeout | undefined;
      const waited = new Promise((resolve) => {
        timer = setTimeout(resolve, wait);
      });
      await unlessCancelled(waited, limits.signal).finally(() => clearTimeout(timer));
    }
  }

  #scrubbed(error: unknown): ToolError {
    if (error instanceof ToolError)
      return new ToolError(error.kind, this.secrets.scrub(error.message), error);
    // Only a value that cannot be serialized gets here, such as one that contains itself.
    return new ToolError(
      'invalid-input',
      this.secrets.scrub(`The request cannot be built: ${messageOf(error)}`),
    );
  }
}

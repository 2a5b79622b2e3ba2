import { ToolError } from '../errors.js';
import { isRecord } from '../json.js';
import type { Secrets } from '../secrets.js';
import { failureWords, quotable } from './app-words.js';
import { basicHeader, type OAuthScheme } from './auth.js';
import type { Api, Connection } from './endpoint.js';
import { type Incoming, Interrupted, isSuccess } from './exchange.js';
import { connectProblem, textOfReply } from './failure.js';
import { fitsHeader, percentEncode } from './parameters.js';
import { proxyAdvice } from './proxy.js';
import { connectionHeaders } from './request.js';
import type { Transport } from './transport.js';
import { baseOf, isWeb } from './url.js';

export interface TokenSource {
  api: Api;
  connection: Connection;
  transport: Transport;
  timeoutMs: number;
  /** Each set learns every access token. The first scrubs errors. */
  secrets: [Secrets, ...Secrets[]];
}

const MAX_TOKEN_REPLY_BYTES = 1024 * 1024;
/** A call in flight may still carry an earlier token; older ones are forgotten to bound memory. */
const TOKENS_REMEMBERED = 8;

function jsonOf(reply: Incoming): Record<string, unknown> {
  try {
    const body: unknown = JSON.parse(textOfReply(reply));
    return isRecord(body) ? body : {};
  } catch {
    return {};
  }
}

/** One scheme's access token, by the client credentials grant. Parallel calls share one fetch. */
export class AccessToken {
  readonly #url: URL;
  readonly #issued: string[] = [];
  #current: { value: string; renewAt: number; provenAt: number } | undefined;
  #fetching: Promise<string> | undefined;

  constructor(
    private readonly scheme: OAuthScheme,
    private readonly source: TokenSource,
  ) {
    const { api, connection } = source;
    const base = baseOf(api, connection.url);
    const url = URL.parse(connection.tokenUrl ?? scheme.tokenUrl, `${base.origin}${base.path}/`);
    if (url === null || !isWeb(url)) {
      throw new ToolError(
        'unauthorized',
        `Set ${api.envPrefix}_TOKEN_URL to the http or https address that issues tokens.`,
      );
    }
    this.#url = url;
  }

  /** A write is never sent twice, so it asks for a token that was good a moment ago. */
  async get(provenSince = 0): Promise<string> {
    const held = this.#current && Date.now() < this.#current.renewAt ? this.#current : undefined;
    if (held && held.provenAt >= provenSince) return held.value;
    this.#fetching ??= this.#fetch().finally(() => {
      this.#fetching = undefined;
    });
    // An issuer that is down or out of patience is no reason to give up a token that may well work.
    // After a timeout, though, a write would have no time left for its reply, and only end in doubt.
    return this.#fetching.catch((error: unknown) => {
      if (held === undefined || error instanceof Interrupted) throw error;
      return held.value;
    });
  }

  /** Takes note of how the app answered a request that carried this token. */
  judge(value: string, status: number): void {
    if (this.#current?.value !== value) return;
    if (status === 401) this.#current = undefined;
    else this.#current.provenAt = performance.now();
  }

  async #fetch(): Promise<string> {
    const deadline = performance.now() + this.source.timeoutMs;
    let reply = await this.#ask('header', deadline);
    // RFC 6749 makes servers accept the header, yet some read only the form.
    if (reply.status === 400 || reply.status === 401) reply = await this.#ask('form', deadline);
    const body = jsonOf(reply);
    const value = body.access_token;
    if (!isSuccess(reply.status) || typeof value !== 'string' || value === '' || !fitsHeader(value)) {
      throw this.#refused(reply.status, body);
    }
    const lifetimeMs = Number(body.expires_in ?? 3600) * 1000;
    const renewAt = Date.now() + lifetimeMs - Math.min(30_000, lifetimeMs / 10);
    this.#current = { value, renewAt, provenAt: performance.now() };
    this.#remember(value);
    return value;
  }

  #remember(value: string): void {
    if (this.#issued.includes(value)) return;
    const stale = this.#issued.push(value) > TOKENS_REMEMBERED ? this.#issued.shift() : undefined;
    for (const secrets of this.source.secrets) {
      secrets.add(value);
      if (stale !== undefined) secrets.delete(stale);
    }
  }

  async #ask(secretIn: 'header' | 'form', deadline: number): Promise<Incoming> {
    const { api, connection, transport, secrets } = this.source;
    const [id, secret] = [connection.clientId?.trim() ?? '', connection.clientSecret?.trim() ?? ''];
    const { origin, pathname, search } = this.#url;
    // The extra headers are secrets meant for the instance alone.
    const isInstance = origin === baseOf(api, connection.url).origin;
    const headers = connectionHeaders(api, isInstance ? connection : { ...connection, headers: {} });
    headers.set('accept', 'application/json').set('content-type', 'application/x-www-form-urlencoded');
    const form = new URLSearchParams({ grant_type: 'client_credentials' });
    if (this.scheme.scopes.length > 0) form.set('scope', this.scheme.scopes.join(' '));
    if (secretIn === 'header') {
      const pair = `${percentEncode(id)}:${percentEncode(secret)}`;
      secrets[0].add(pair);
      headers.set('authorization', basicHeader(pair));
    } else {
      form.set('client_id', id);
      form.set('client_secret', secret);
    }
    try {
      return await transport.send(
        { origin, method: 'POST', path: pathname + search, headers, body: Buffer.from(form.toString()) },
        { deadline, maxBytes: MAX_TOKEN_REPLY_BYTES, isWrite: false },
      );
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      // The call that waits for this token has sent nothing yet.
      if (error.why === 'timeout') throw new Interrupted('timeout', false);
      const problem =
        connectProblem(error.code, `${api.envPrefix}_TOKEN_URL`, api) + proxyAdvice(api, connection);
      throw new ToolError('upstream-unavailable', `No access token came from ${origin}: ${problem}`);
    }
  }

  #refused(status: number, body: Record<string, unknown>): ToolError {
    const { envPrefix } = this.source.api;
    const quote = isSuccess(status) ? '' : quotable(failureWords(body, undefined), this.source.secrets[0]);
    const said = quote === '' ? '' : ` and said ${JSON.stringify(quote)}`;
    const what = `${this.#url.origin} gave no access token: it answered ${status}${said}.`;
    if ([400, 401, 403].includes(status)) {
      return new ToolError(
        'unauthorized',
        `${what} Check ${envPrefix}_CLIENT_ID and ${envPrefix}_CLIENT_SECRET.`,
      );
    }
    if (status === 429) return new ToolError('rate-limited', `${what} Wait a while, then try again.`);
    return new ToolError('upstream-unavailable', `${what} Check ${envPrefix}_TOKEN_URL.`);
  }
}

// The user's own OAuth issuer: what it says of itself, and whether a token is one of its own for this server.
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import * as z from 'zod';
import { messageOf } from '../errors.js';
import { quote } from '../words.js';
import { isSafeAddress } from './sign-in.js';

const TIMEOUT_MS = 5000;
/** Anybody can send a token, so none may make the server ask the issuer more often than this. */
const PAUSE_MS = 5000;
/** A key that the issuer has withdrawn is trusted for no longer. */
const KEYS_KEPT_MS = 5 * 60_000;
const CLOCK_SLACK_SECONDS = 30;

const METADATA = z.looseObject({
  issuer: z.string(),
  jwks_uri: z.string(),
  scopes_supported: z.array(z.string()).optional(),
  code_challenge_methods_supported: z.array(z.string()).optional(),
});

export interface Discovered {
  metadata: z.infer<typeof METADATA>;
  keys: ReturnType<typeof createRemoteJWKSet>;
}

/** The token is at fault, and not the issuer or the way to it. The message quotes nothing of the token. */
export class BadToken extends Error {}

const withoutSlash = (url: string): string => url.replace(/\/+$/, '');

/** In the order that the MCP specification gives clients. */
function metadataAddresses(issuer: string): string[] {
  const { origin, pathname } = new URL(issuer);
  const path = withoutSlash(pathname);
  return [
    ...new Set([
      `${origin}/.well-known/oauth-authorization-server${path}`,
      `${origin}/.well-known/openid-configuration${path}`,
      `${origin}${path}/.well-known/openid-configuration`,
    ]),
  ];
}

function causeOf(error: unknown): string {
  return messageOf((error as { cause?: unknown }).cause ?? error);
}

async function discover(issuer: string): Promise<Discovered> {
  let mismatch: string | undefined;
  for (const address of metadataAddresses(issuer)) {
    const reply = await fetch(address, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
      (error: unknown) => Promise.reject(new Error(`${issuer} does not answer (${causeOf(error)}).`)),
    );
    const { data: metadata } = METADATA.safeParse(await reply.json().catch(() => undefined));
    if (reply.status >= 500) throw new Error(`${issuer} answers with the status ${reply.status}.`);
    if (!reply.ok || !metadata) continue;
    // People add or drop the last slash. Tokens and clients go by the issuer's own spelling.
    if (withoutSlash(URL.parse(metadata.issuer)?.href ?? '') !== withoutSlash(issuer)) {
      mismatch ??= `${issuer} calls itself ${quote(metadata.issuer, 200)}. Use that address.`;
      continue;
    }
    if (!isSafeAddress(metadata.jwks_uri)) throw new Error(`${issuer} does not serve its keys over https.`);
    const options = { timeoutDuration: TIMEOUT_MS, cooldownDuration: PAUSE_MS, cacheMaxAge: KEYS_KEPT_MS };
    return { metadata, keys: createRemoteJWKSet(new URL(metadata.jwks_uri), options) };
  }
  throw new Error(
    mismatch ??
      `${issuer} has no OAuth or OpenID metadata that names its keys. Give the "issuer" of its discovery document.`,
  );
}

function faultOf(error: unknown, issuer: string, audience: string): string {
  if (error instanceof errors.JWTExpired) return 'The access token has expired.';
  if (error instanceof errors.JWTClaimValidationFailed) {
    if (error.claim === 'aud')
      return `The access token is not for this server: its audience must be ${audience}.`;
    return error.claim === 'iss'
      ? `The access token names another issuer than ${issuer}.`
      : `The access token has no valid ${error.claim} claim.`;
  }
  if (error instanceof errors.JWSInvalid || error instanceof errors.JWTInvalid)
    return 'The access token is not a signed JWT. Set the issuer to give JWT access tokens for this server.';
  return 'The access token is not signed with a key of the issuer.';
}

export class Issuer {
  readonly #address: string;
  readonly #audience: string;
  #discovery: Promise<Discovered> | undefined;

  constructor(address: string, audience: string) {
    this.#address = address;
    this.#audience = audience;
  }

  /** Asked for on first use, since the issuer may start after this server. */
  discovered(): Promise<Discovered> {
    this.#discovery ??= discover(this.#address).catch((error: unknown) => {
      setTimeout(() => {
        this.#discovery = undefined;
      }, PAUSE_MS).unref();
      throw error;
    });
    return this.#discovery;
  }

  /** Rejects with a BadToken, or with another error when the issuer cannot be asked. */
  async subjectOf(token: string): Promise<string> {
    const { metadata, keys } = await this.discovered();
    let outage: Error | undefined;
    const keyFor: JWTVerifyGetKey = (...parts) =>
      keys(...parts).catch((error: unknown) => {
        const isTokens = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
        if (!isTokens.some((kind) => error instanceof kind))
          outage = new Error(`The issuer's keys cannot be read (${causeOf(error)}).`);
        throw error;
      });
    const { payload } = await jwtVerify(token, keyFor, {
      issuer: metadata.issuer,
      audience: [this.#audience, `${this.#audience}/`],
      requiredClaims: ['exp', 'sub'],
      clockTolerance: CLOCK_SLACK_SECONDS,
    }).catch((error: unknown) =>
      Promise.reject(outage ?? new BadToken(faultOf(error, metadata.issuer, this.#audience))),
    );
    if (typeof payload.sub === 'string' && payload.sub !== '') return payload.sub;
    throw new BadToken('The access token has no valid sub claim.');
  }
}

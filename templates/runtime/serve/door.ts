// Who a request comes from, whether they may enter, and which token of the app is theirs.
import type { IncomingMessage } from 'node:http';
import { getOAuthProtectedResourceMetadataUrl } from '@modelcontextprotocol/server';
import type { Engine } from '../contract.js';
import { messageOf } from '../errors.js';
import { quote } from '../words.js';
import { bearerOf, hasKey } from './guards.js';
import type { Issuer } from './issuer.js';
import { Refusal } from './replies.js';
import type { SignIn } from './sign-in.js';
import { TokenFile } from './token-file.js';

const LONGEST_SUBJECT = 255;
const LOGGED = { most: 100, everyMs: 60_000 };

export interface Visitor {
  /** Absent for one who came with the API key, or where nothing is asked for. */
  subject: string | undefined;
  /** Their own token for the app. Absent only where all share the server's. */
  token: string | undefined;
  isTokenFromFile: boolean;
}

export class Door {
  readonly #engine: Engine;
  readonly #signIn: SignIn;
  readonly #file: TokenFile | undefined;
  #issuer: Issuer | undefined;
  #logged = { since: 0, lines: new Set<string>() };

  /** Throws a SettingError for a token file that cannot be used. */
  constructor(engine: Engine, signIn: SignIn) {
    this.#engine = engine;
    this.#signIn = signIn;
    this.#file =
      signIn.tokensFile === undefined
        ? undefined
        : new TokenFile(signIn.tokensFile, signIn.nameOf('tokensFile'));
    this.#file?.current();
  }

  /** Whether the caller may be told what only the server's owner should know. */
  isOwner(request: IncomingMessage): boolean {
    const { apiKey } = this.#engine.settings;
    return apiKey === undefined ? this.#signIn.issuer === undefined : hasKey(request, apiKey);
  }

  /** RFC 9728. */
  async metadata(): Promise<object> {
    const { metadata } = await (await this.#openIssuer())
      .discovered()
      .catch((error) => this.#unavailable(error));
    return {
      resource: this.#signIn.publicUrl,
      resource_name: this.#engine.info.api.title,
      authorization_servers: [metadata.issuer],
      bearer_methods_supported: ['header'],
      // No scope is checked. But told of none, some clients ask for all that the issuer has, or for none at all.
      ...(metadata.scopes_supported?.includes('openid') && { scopes_supported: ['openid'] }),
    };
  }

  async admit(request: IncomingMessage): Promise<Visitor> {
    const { subjects, isPersonal, tokenHeader, nameOf } = this.#signIn;
    const subject = await this.#subjectOf(request);
    const tokens = this.#tokens();
    if (subject !== undefined && !(subjects ?? tokens)?.has(subject)) {
      const list = nameOf(subjects ? 'subjects' : 'tokensFile');
      throw this.#forbidden(
        `The subject ${quote(subject, LONGEST_SUBJECT)} may not use this server. Its owner can add that to ${list}.`,
      );
    }
    if (!isPersonal) return { subject, token: undefined, isTokenFromFile: false };
    const brought = this.#broughtToken(request);
    const token = brought ?? (subject === undefined ? undefined : tokens?.get(subject));
    if (token !== undefined) return { subject, token, isTokenFromFile: brought === undefined };
    const { title } = this.#engine.info.api;
    const ways = [
      tokenHeader !== undefined && `send yours in the ${tokenHeader} header`,
      tokens &&
        (subject === undefined
          ? 'sign in instead of using the API key'
          : `have the owner add the subject ${quote(subject, LONGEST_SUBJECT)} to ${nameOf('tokensFile')}`),
    ];
    throw this.#forbidden(
      `Each caller needs a ${title} token of their own: ${ways.filter(Boolean).join(', or ')}.`,
    );
  }

  /** Tells whom the token file still lets in as they came. */
  stillAdmitted(): (visitor: Visitor) => boolean {
    const tokens = this.#tokens();
    return ({ subject, token, isTokenFromFile }) => {
      if (!tokens || subject === undefined) return true;
      return isTokenFromFile ? tokens.get(subject) === token : (this.#signIn.subjects ?? tokens).has(subject);
    };
  }

  async #subjectOf(request: IncomingMessage): Promise<string | undefined> {
    const { issuer, publicUrl, isPersonal } = this.#signIn;
    const { apiKey } = this.#engine.settings;
    const bearer = bearerOf(request);
    // A proxy may add the key to every request. Where people differ, their own sign-in then counts.
    const prefersSignIn = issuer !== undefined && isPersonal && bearer !== undefined && bearer !== apiKey;
    if (this.isOwner(request) && !prefersSignIn) return undefined;
    const byKey = "the server's MCP_API_KEY in an X-API-Key header, or as a bearer token";
    if (issuer === undefined) throw new Refusal(401, `Send ${byKey}.`);
    const where = `resource_metadata="${getOAuthProtectedResourceMetadataUrl(new URL(publicUrl as string))}"`;
    if (bearer === undefined)
      throw new Refusal(401, `Sign in${apiKey === undefined ? '' : `, or send ${byKey}`}.`).challenging(
        where,
      );
    const { BadToken } = await import('./issuer.js');
    return (await this.#openIssuer()).subjectOf(bearer).catch((error: unknown) => {
      if (!(error instanceof BadToken)) return this.#unavailable(error);
      // Most clients show no reason, and an issuer that is set up wrongly looks like this.
      this.#log(`A sign-in was refused. ${error.message}`);
      const description = `error_description="${error.message.replace(/["\\]/g, '')}"`;
      throw new Refusal(401, error.message).challenging(`error="invalid_token", ${description}, ${where}`);
    });
  }

  #broughtToken(request: IncomingMessage): string | undefined {
    const { tokenHeader, issuer } = this.#signIn;
    if (tokenHeader === undefined) return undefined;
    const [written = '', ...others] = request.headersDistinct[tokenHeader] ?? [];
    if (others.length > 0) throw new Refusal(400, `Send the ${tokenHeader} header only once.`);
    const token = written.replace(/^Bearer(?: +|$)/i, '').trim();
    const forThisServer = [
      this.#engine.settings.apiKey,
      issuer === undefined ? undefined : bearerOf(request),
    ];
    if (!forThisServer.some((secret) => secret !== undefined && token.includes(secret)))
      return token || undefined;
    const { title } = this.#engine.info.api;
    throw new Refusal(
      400,
      `The ${tokenHeader} header holds your credential for this server, which is never passed on. Put your ${title} token there.`,
    );
  }

  #tokens(): ReadonlyMap<string, string> | undefined {
    try {
      return this.#file?.current();
    } catch (error) {
      return this.#unavailable(error);
    }
  }

  async #openIssuer(): Promise<Issuer> {
    const { Issuer } = await import('./issuer.js');
    this.#issuer ??= new Issuer(this.#signIn.issuer as string, this.#signIn.publicUrl as string);
    return this.#issuer;
  }

  #forbidden(message: string): Refusal {
    this.#log(`A caller was refused. ${message}`);
    return new Refusal(403, message);
  }

  /** Not a 401, at which a client would throw a good token away. */
  #unavailable(error: unknown): never {
    this.#log(`Nobody can sign in: ${messageOf(error)}`);
    throw new Refusal(503, "Sign-in does not work just now. The server's log says why.");
  }

  /** Anybody can cause these lines, so each stands once a minute. */
  #log(line: string): void {
    if (Date.now() - this.#logged.since > LOGGED.everyMs)
      this.#logged = { since: Date.now(), lines: new Set() };
    const { lines } = this.#logged;
    if (lines.has(line) || lines.size >= LOGGED.most) return;
    lines.add(line);
    this.#engine.log(line);
  }
}

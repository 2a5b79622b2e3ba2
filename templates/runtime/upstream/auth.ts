import { ToolError } from '../errors.js';
import type { Api, Connection, Endpoint, SecurityScheme } from './endpoint.js';
import { fitsHeader, percentEncode } from './parameters.js';

export type OAuthScheme = Extract<SecurityScheme, { type: 'clientCredentials' }>;
type TokenScheme = Exclude<SecurityScheme, OAuthScheme>;

/** A credential as it goes on the wire. */
export interface Credential {
  in: 'header' | 'query' | 'cookie';
  name: string;
  value: string;
}

export interface Auth {
  credentials: Credential[];
  /** Its access token is still to be fetched. */
  oauth?: OAuthScheme | undefined;
  /** The other ways in which the operation would take the token. */
  otherWays?: string[];
}

/** A scheme's name for a person who chooses one. Under OAuth, a token that is set goes as a bearer token. */
function wayOf(scheme: SecurityScheme): string {
  if (scheme.type === 'clientCredentials') return 'bearer';
  return scheme.type === 'apiKey' ? scheme.name : scheme.type;
}

export function waysOf(schemes: SecurityScheme[]): string[] {
  return [...new Set(schemes.map(wayOf))];
}

/** For a 401: how to send the token in another way. */
export function otherWaysAdvice({ envPrefix, displaced }: Api, { otherWays = [] }: Auth): string {
  if (otherWays.length === 0 || displaced?.includes('authScheme')) return '';
  const basic = otherWays.includes('basic') ? ' For basic, the token is user:password.' : '';
  return ` To send it in another way, set ${envPrefix}_AUTH_SCHEME to ${otherWays.join(' or ')}.${basic}`;
}

export function basicHeader(userAndPassword: string): string {
  return `Basic ${Buffer.from(userAndPassword).toString('base64')}`;
}

export function bearer(token: string): Credential {
  return { in: 'header', name: 'authorization', value: `Bearer ${token}` };
}

/** People paste a token together with the word before it. */
function withoutPrefix(token: string, prefix: string): string {
  const pasted = prefix !== '' && token.toLowerCase().startsWith(prefix.toLowerCase());
  return pasted ? token.slice(prefix.length).trim() : token;
}

function prefixOf(scheme: SecurityScheme): string {
  if (scheme.type === 'bearer') return 'Bearer ';
  return scheme.type === 'apiKey' ? (scheme.prefix ?? '').replace(/[A-Za-z0-9]$/, '$& ') : '';
}

function credentialFor(scheme: TokenScheme, token: string): Credential {
  if (scheme.type === 'basic') return { in: 'header', name: 'authorization', value: basicHeader(token) };
  const prefix = prefixOf(scheme);
  const bare = withoutPrefix(token, prefix);
  if (scheme.type === 'bearer') return bearer(bare);
  if (scheme.in === 'query') {
    return { in: 'query', name: percentEncode(scheme.name), value: percentEncode(prefix + bare) };
  }
  const name = scheme.in === 'header' ? scheme.name.toLowerCase() : scheme.name;
  return { in: scheme.in, name, value: prefix + bare };
}

/** A spec often leaves its security out. A token that was set all the same goes as most APIs take it. */
export function withUsualScheme(api: Api): Api {
  if (Object.keys(api.schemes).length > 0 || api.security.length > 0) return api;
  return { ...api, schemes: { bearer: { type: 'bearer' } }, security: [['bearer'], []] };
}

/** Every text that gives the connection's credential away. */
export function credentialTexts(api: Api, connection: Connection): string[] {
  const token = connection.token?.trim();
  const texts = connection.clientSecret ? [connection.clientSecret] : [];
  if (!token) return texts;
  texts.push(token);
  for (const scheme of Object.values(api.schemes)) {
    if (scheme.type === 'basic') texts.push(token.slice(token.indexOf(':') + 1), basicHeader(token));
    const prefix = prefixOf(scheme);
    const bare = withoutPrefix(token, prefix);
    texts.push(bare);
    // A token too short to be recognised alone is still recognised where the wire puts it.
    if (bare.length < 8)
      texts.push(scheme.type === 'apiKey' && !prefix ? `${scheme.name}=${bare}` : prefix + bare);
  }
  return texts;
}

function headerOf(scheme: SecurityScheme): string | undefined {
  if (scheme.type !== 'apiKey') return 'authorization';
  return scheme.in === 'header' ? scheme.name.toLowerCase() : undefined;
}

/** The extra header that would sign a request in by itself, with no token at all. */
export function credentialAmong(api: Api, headers: Record<string, string> = {}): string | undefined {
  const { schemes, security } = withUsualScheme(api);
  // An API that wants two keys at once takes one of them from the extra headers.
  const isPaired = (name: string): boolean =>
    security.some((names) => names.includes(name)) &&
    security.every((names) => !names.includes(name) || names.length > 1);
  const alone = Object.entries(schemes).flatMap(([name, scheme]) =>
    isPaired(name) ? [] : (headerOf(scheme) ?? []),
  );
  const given = Object.keys(headers);
  const has = (name: string): boolean =>
    given.some((header) => header.toLowerCase() === headerOf(schemes[name] as SecurityScheme));
  const isWhole = security.some(
    (names) => names.length > 1 && names.every((name) => Object.hasOwn(schemes, name) && has(name)),
  );
  return isWhole ? 'both keys' : given.find((header) => alone.includes(header.toLowerCase()));
}

function satisfy(schemes: SecurityScheme[], connection: Connection): Auth | undefined {
  const token = connection.token?.trim() ?? '';
  const extraHeaders = Object.keys(connection.headers ?? {}).map((name) => name.toLowerCase());
  const auth: Auth = { credentials: [] };
  for (const scheme of schemes) {
    const inExtraHeaders = extraHeaders.includes(headerOf(scheme) ?? '');
    // There is one token, so an API that wants two keys takes the other from the extra headers.
    if (inExtraHeaders && schemes.length > 1) continue;
    if (scheme.type === 'clientCredentials') {
      if (connection.clientId && connection.clientSecret) auth.oauth = scheme;
      else if (token !== '') auth.credentials.push(credentialFor({ type: 'bearer' }, token));
      else if (!inExtraHeaders) return undefined;
    } else if (scheme.type === 'basic' ? token.includes(':') : token !== '') {
      auth.credentials.push(credentialFor(scheme, token));
    } else if (!inExtraHeaders) return undefined;
  }
  return auth;
}

function setUpAdvice(schemes: SecurityScheme[], prefix: string): string {
  const onlyBasic = schemes.every(({ type }) => type === 'basic' || type === 'clientCredentials');
  const ways = schemes.map(({ type }) => {
    if (type === 'clientCredentials') return `${prefix}_CLIENT_ID and ${prefix}_CLIENT_SECRET`;
    return onlyBasic ? `${prefix}_TOKEN to user:password` : `${prefix}_TOKEN`;
  });
  return [...new Set(ways)].join(', or ') || `${prefix}_HEADERS`;
}

/** Beside another scheme, a cookie is the session of the app's own pages, which no API token opens. */
function usesCookie(schemes: SecurityScheme[]): boolean {
  return schemes.some((scheme) => scheme.type === 'apiKey' && scheme.in === 'cookie');
}

/** Takes the chosen way, or the first that the connection can satisfy. Cookies, then anonymous access, come last. */
export function chooseAuth(api: Api, endpoint: Endpoint, connection: Connection): Auth {
  const alternatives = endpoint.security ?? api.security;
  const known = alternatives
    .filter((names) => names.length > 0 && names.every((name) => Object.hasOwn(api.schemes, name)))
    .map((names) => names.flatMap((name) => api.schemes[name] ?? []))
    .sort((a, b) => Number(usesCookie(a)) - Number(usesCookie(b)));
  const isChosen = (way: string): boolean => way.toLowerCase() === connection.authScheme?.toLowerCase();
  const offered = waysOf(Object.values(api.schemes));
  if (connection.authScheme && !offered.some(isChosen))
    throw new ToolError('unauthorized', `authScheme must be one of: ${offered.join(', ')}.`);
  const chosen = known.filter((schemes) => waysOf(schemes).some(isChosen));
  const candidates = chosen.length > 0 ? chosen : known;
  for (const schemes of candidates) {
    const auth = satisfy(schemes, connection);
    if (auth === undefined) continue;
    const others = waysOf(known.flat()).filter((way) => !waysOf(schemes).includes(way));
    if (auth.credentials.every(({ value }) => fitsHeader(value)))
      return { ...auth, otherWays: auth.credentials.length > 0 ? others : [] };
    throw new ToolError(
      'unauthorized',
      `${api.envPrefix}_TOKEN holds a line break or another character that cannot be sent. Copy it again.`,
    );
  }
  const anonymous = alternatives.length === 0 || alternatives.some((names) => names.length === 0);
  const isUnsendable = chosen.length > 0 && Boolean(connection.token);
  if ((anonymous && !isUnsendable) || (known.length === 0 && connection.headers !== undefined))
    return { credentials: [] };
  throw new ToolError(
    'unauthorized',
    `${api.title} needs a credential. Set ${setUpAdvice(candidates.flat(), api.envPrefix)}.`,
  );
}

import { ToolError } from '../errors.js';
import { programName } from '../program-name.js';
import type { Secrets } from '../secrets.js';
import type { Credential } from './auth.js';
import { encodeBody } from './body.js';
import type { Api, ApiRequest, Connection, Endpoint, RequestSummary } from './endpoint.js';
import type { Outgoing } from './exchange.js';
import {
  cookiePairs,
  fillPath,
  fitsHeader,
  headerValues,
  isHeaderName,
  joinPairs,
  type Pair,
  queryPairs,
} from './parameters.js';
import type { Base } from './url.js';

/** A checked request that lacks only its credential. */
export interface Draft {
  origin: string;
  method: string;
  path: string;
  /** A query that the spec wrote into the path, as in `/files?action=copy`. */
  fixedQuery: string;
  query: Pair[];
  cookies: Pair[];
  headers: Map<string, string>;
  body: Buffer | undefined;
}

/** These frame the message, so a value from outside could split it or send it elsewhere. */
const FRAMING = /^(?:content-length|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer)$/;

/** The headers of every request to the instance, by lower-case name. */
export function connectionHeaders(api: Api, connection: Connection): Map<string, string> {
  const contact = connection.contact?.trim();
  const agent = `${programName(api)}/${api.version}${contact ? ` (${contact})` : ''}`;
  const headers = new Map([['user-agent', agent.replace(/[^\x20-\x7e]+/g, ' ')]]);
  for (const [name, value] of Object.entries(connection.headers ?? {})) {
    if (!isHeaderName(name) || FRAMING.test(name.toLowerCase()) || !fitsHeader(value.trim())) {
      throw new ToolError(
        'upstream-unavailable',
        `${api.envPrefix}_HEADERS has a header that cannot be sent. Use plain names and one-line values, and leave out Content-Length, Connection and the like.`,
      );
    }
    if (connection.proxy && name.toLowerCase() === 'proxy-authorization') {
      throw new ToolError(
        'upstream-unavailable',
        `${api.envPrefix}_HEADERS go to the app. Put the proxy's user and password in its URL instead of Proxy-Authorization.`,
      );
    }
    headers.set(name.toLowerCase(), value.trim());
  }
  return headers;
}

function parseCookies(header = ''): Pair[] {
  return [...header.matchAll(/([^=;\s]+)=([^;]*)/g)].map(([, name = '', value = '']) => [name, value]);
}

/** The pairs of `winners` replace those of the same name. */
function override(pairs: Pair[], winners: Pair[]): Pair[] {
  return [...pairs.filter(([name]) => !winners.some(([taken]) => taken === name)), ...winners];
}

export function draftRequest(
  api: Api,
  base: Base,
  fixedHeaders: Map<string, string>,
  endpoint: Endpoint,
  request: ApiRequest,
): Draft {
  const [, path = '', fixedQuery = ''] =
    /^([^?#]*)(?:\?([^#]*))?/.exec(fillPath(endpoint.path, endpoint, request.path)) ?? [];
  const body = encodeBody(api, endpoint, request.body);
  const usualAccept = endpoint.reply.format === 'json' ? 'application/json' : '*/*';
  const headers = new Map([
    ['accept', api.accept ?? endpoint.reply.accept ?? usualAccept],
    ...[...headerValues(endpoint, endpoint.headers), ...headerValues(endpoint, request.header)].filter(
      ([name]) => name !== 'host' && !FRAMING.test(name),
    ),
  ]);
  const cookies = [...parseCookies(headers.get('cookie')), ...cookiePairs(endpoint, request.cookie)];
  for (const [name, value] of fixedHeaders) headers.set(name, value);
  headers.delete('cookie');
  // Servers change the ETag of what they compress, and then refuse it in If-Match.
  headers.set('accept-encoding', 'identity');
  if (body !== undefined) headers.set('content-type', body.contentType);
  return {
    origin: base.origin,
    method: endpoint.method.toUpperCase(),
    path: base.path + path || '/',
    fixedQuery,
    query: queryPairs(endpoint, request.query),
    cookies: override(cookies, parseCookies(fixedHeaders.get('cookie'))),
    headers,
    body: body?.bytes,
  };
}

function targetOf(draft: Draft, query: Pair[]): string {
  const text = [draft.fixedQuery, joinPairs(query)].filter((part) => part !== '').join('&');
  return text === '' ? draft.path : `${draft.path}?${text}`;
}

export function summarize(draft: Draft): RequestSummary {
  return { method: draft.method, path: draft.path, target: targetOf(draft, draft.query) };
}

/** Once stored, a credential could be read by anyone who sees the record, or sent to a saved URL. */
export function refuseLeak(draft: Draft, base: Base, credentials: Secrets): void {
  const inUrl = credentials.foundIn(targetOf(draft, draft.query).slice(base.path.length));
  if (inUrl || (draft.body !== undefined && credentials.foundIn(draft.body.toString())))
    throw leak(inUrl ? 'URL' : 'body');
}

export function leak(part: string): ToolError {
  return new ToolError(
    'invalid-input',
    `The request's ${part} holds the credential of this connection, so it was not sent. Take the token or password out of the text.`,
  );
}

/** The credential goes in last, so that no parameter can replace it. */
export function withCredentials(draft: Draft, credentials: Credential[]): Outgoing {
  const pairsIn = (place: Credential['in']): Pair[] =>
    credentials.filter((credential) => credential.in === place).map(({ name, value }) => [name, value]);
  const headers = new Map([...draft.headers, ...pairsIn('header')]);
  const cookies = override(draft.cookies, pairsIn('cookie'));
  if (cookies.length > 0) headers.set('cookie', joinPairs(cookies, '; '));
  const inQuery = pairsIn('query');
  // A redirect may have repeated the credential.
  const fixed = draft.fixedQuery
    .split('&')
    .filter((pair) => !inQuery.some(([name]) => pair.startsWith(`${name}=`)));
  const path = targetOf({ ...draft, fixedQuery: fixed.join('&') }, override(draft.query, inQuery));
  return { origin: draft.origin, method: draft.method, path, headers, body: draft.body };
}

import type { Endpoint } from './endpoint.js';
import { headerOf, type Incoming } from './exchange.js';
import type { Draft } from './request.js';

export const MAX_REDIRECTS = 5;
const SEE_OTHER = 303;
const REDIRECTS = [301, 302, SEE_OTHER, 307, 308];

/** The same read at the address that a redirect names. Undefined unless that has the same origin. */
export function redirectedDraft(draft: Draft, reply: Incoming): Draft | undefined {
  const location = headerOf(reply, 'location');
  if (!REDIRECTS.includes(reply.status) || location === '') return undefined;
  // undici reads a header as Latin-1, so each character here is one byte of the address.
  const escaped = location.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const target = URL.parse(escaped, draft.origin + draft.path);
  if (target?.origin !== draft.origin) return undefined;
  const moved = { ...draft, path: target.pathname, fixedQuery: target.search.slice(1), query: [] };
  // A browser would turn any POST into a GET, and a search would then run without its filters.
  if (reply.status !== SEE_OTHER || draft.method === 'HEAD') return moved;
  const headers = new Map([...draft.headers].filter(([name]) => name !== 'content-type'));
  return { ...moved, method: 'GET', headers, body: undefined };
}

/** A status of the 300s that the spec gives as one of the operation's good endings. */
export function isDeclaredEnding({ reply }: Endpoint, status: number): boolean {
  return reply.statuses?.includes(status) ?? false;
}

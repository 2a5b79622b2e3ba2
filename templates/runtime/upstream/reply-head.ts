// What a reply says beside its body.
import type { Api, Endpoint, ReplyHead } from './endpoint.js';
import type { Incoming } from './exchange.js';

/** Where to go on, how much there is, and where something new or unfinished is. */
const ALWAYS =
  /^(?:link|location|operation-location|content-range|retry-after|(?:x-)?(?:[a-z]+-)?(?:total(?:-count|-pages|-items|pages)?|next-(?:page|cursor)|has-?more))$/;
const VALIDATORS = ['etag', 'last-modified'];
/** The usual names for the length of a whole list. */
export const TOTAL_HEADER = /^(?:x-)?(?:pagination-|wp-)?total(?:-count|-items)?$/;

export function headOf(api: Api, endpoint: Endpoint, { status, headers, bytes }: Incoming): ReplyHead {
  const named = [...(endpoint.reply.headers ?? []), ...(api.conditional ? VALIDATORS : [])];
  const kept = Object.entries(headers)
    .filter(([name, value]) => value !== undefined && (ALWAYS.test(name) || named.includes(name)))
    .map(([name, value]): [string, string] => [name, [value].flat().join(', ')]);
  return { status, headers: Object.fromEntries(kept), bytes: bytes.length };
}

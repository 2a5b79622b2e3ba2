// What a reply's headers say about its list. A spec rarely declares them, so any may be missing or junk.
import LinkHeader from 'http-link-header';
import { valueAt } from '../runtime/paths.js';
import type { Answer } from '../runtime/upstream/endpoint.js';
import { TOTAL_HEADER } from '../runtime/upstream/reply-head.js';

const PAGING_RELATION = /^(?:next|prev|previous|first|last)$/i;

export type LinkSign =
  | { says: 'nothing' | 'junk' | 'last' }
  /** `value` is that of the paging parameter, where the link has it. */
  | { says: 'more'; value: string | undefined };

export function wholeNumber(value: unknown): number | undefined {
  const isScalar = typeof value === 'string' || typeof value === 'number';
  return isScalar && /^\d{1,15}$/.test(String(value)) ? Number(value) : undefined;
}

export function totalIn(
  { reply, head }: Answer,
  rule: { total?: string; totalHeader?: string },
): number | undefined {
  if (rule.total !== undefined) return wholeNumber(valueAt(reply, rule.total));
  const headers = head?.headers ?? {};
  const name = rule.totalHeader?.toLowerCase() ?? Object.keys(headers).find((key) => TOTAL_HEADER.test(key));
  if (name !== undefined) return wholeNumber(headers[name]);
  return wholeNumber(/^(?!bytes).*\/(\d+)$/.exec(headers['content-range'] ?? '')?.[1]);
}

/** A link may name another host or hold a credential, so one parameter is all that is taken from it. */
export function linkIn({ head }: Answer, param: string): LinkSign {
  let links: LinkHeader;
  try {
    links = LinkHeader.parse(head?.headers.link ?? '');
  } catch {
    return { says: 'junk' };
  }
  const [next] = links.rel('next');
  if (!next) return { says: links.refs.some(({ rel }) => PAGING_RELATION.test(rel)) ? 'last' : 'nothing' };
  const [, query] = /\?([^#]*)/.exec(next.uri) ?? [];
  return { says: 'more', value: new URLSearchParams(query).get(param) || undefined };
}

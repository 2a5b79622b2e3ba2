// What a result says of the reply's status and headers.
import type { JsonObject } from '../contract.js';
import { isRecord } from '../json.js';
import type { Mask } from '../mask.js';
import { fieldOf } from '../paths.js';
import type { Answer, ReplyHead } from '../upstream/endpoint.js';
import { TOTAL_HEADER } from '../upstream/reply-head.js';
import { count } from '../words.js';

export type { Answer };

export const HTTP_FIELD = 'http';
export const ACCEPTED = 202;

const LONGEST_VALUE = 4000;
const NEXT_PAGE = /^link$|next/;
const NOTES: Record<number, string> = {
  [ACCEPTED]: 'Accepted, but not finished.',
  206: 'This is only the range that was asked for.',
  304: 'Not modified: the copy that you have is current.',
};

export async function answerOf(
  send: (onReply: (head: ReplyHead) => void) => Promise<unknown>,
): Promise<Answer> {
  let head: ReplyHead | undefined;
  const reply = await send((given) => {
    head = given;
  });
  return { reply, head };
}

export function unfinished(writes: number): string {
  return `The app accepted ${count(writes, 'write')} without having finished, and may still fail. Check the outcome before you rely on it.`;
}

/** Empty when the head adds nothing to the reply. */
export function httpOf({ status, headers }: ReplyHead, reply: unknown, mask: Mask): JsonObject {
  // Some frameworks copy a record's `url` field into Location, which then is not the record's address.
  const isEcho = ([name, value]: [string, string]): boolean =>
    name === 'location' && value === fieldOf(reply, 'url');
  const telling = Object.entries(headers).filter(
    (header) => !isEcho(header) && header[1].length <= LONGEST_VALUE,
  );
  const shown = telling.map(([name, value]) => [name, mask.value(mask.text(value), name)]);
  const note = NOTES[status];
  if (telling.length === 0 && note === undefined) return {};
  return {
    [HTTP_FIELD]: { status, headers: telling.length > 0 ? Object.fromEntries(shown) : undefined, note },
  };
}

/** A surveyed page says these things itself, and its links may lead to another host or hold a credential. */
export function withoutPagingHeaders(head: ReplyHead): ReplyHead {
  const others = Object.entries(head.headers).filter(
    ([name]) => !NEXT_PAGE.test(name) && !TOTAL_HEADER.test(name),
  );
  return { ...head, headers: Object.fromEntries(others) };
}

/** For a part that is not the last: the next page would skip the rest of this one. */
export function withoutNextPage(result: JsonObject): JsonObject {
  const http = result[HTTP_FIELD];
  if (!isRecord(http) || !isRecord(http.headers)) return result;
  const headers = Object.entries(http.headers).filter(([name]) => !NEXT_PAGE.test(name));
  return { ...result, [HTTP_FIELD]: { ...http, headers: Object.fromEntries(headers) } };
}

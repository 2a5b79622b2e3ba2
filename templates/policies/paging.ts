import { ToolError } from '../runtime/errors.js';
import type { PageLink } from '../runtime/handler.js';
import { isRecord } from '../runtime/json.js';
import type { Paging } from '../runtime/operation.js';
import { valueAt, withValue } from '../runtime/paths.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';

interface Sizing {
  limit?: string;
  size?: number;
}

interface Rule extends Sizing {
  items: string;
  param: string;
}

function itemsOf(reply: unknown, { items }: Rule): unknown[] {
  // Some apps answer a search without hits with a bare empty list.
  const found = Array.isArray(reply) && reply.length === 0 ? reply : valueAt(reply, items);
  if (Array.isArray(found)) return found;
  // Protocol buffers leave out an empty list, and the empty cursor with it.
  if (isRecord(reply) && Object.keys(reply).length === 0) return [];
  throw new ToolError(
    'upstream-unavailable',
    `The app's reply lacks the list "${items}". Check its version.`,
  );
}

export function withQuery(request: ApiRequest, query: Record<string, unknown>): ApiRequest {
  return { ...request, query: { ...request.query, ...query } };
}

function numberIn(request: ApiRequest, param: string | undefined): number | undefined {
  const value = param === undefined ? undefined : request.query?.[param];
  return value === undefined ? undefined : Number(value);
}

/** `alone` gives the markers of a list that has no other page. */
function pageParts(
  rule: Rule,
  start: number | undefined,
  alone: (count: number) => [path: string, value: unknown],
): Pick<Paging, 'first' | 'widest' | 'isFirst' | 'withItems'> {
  return {
    first: (request) => firstPage(request, rule),
    widest: (request) => widestPage(request, rule),
    isFirst: (request) => [undefined, start].includes(numberIn(request, rule.param)),
    withItems: (reply, items) =>
      withValue(isRecord(reply) ? reply : withValue({}, ...alone(items.length)), rule.items, items),
  };
}

export function widestPage(request: ApiRequest, { limit, size }: Sizing): ApiRequest {
  return limit === undefined || size === undefined ? request : withQuery(request, { [limit]: size });
}

export function firstPage(request: ApiRequest, rule: Sizing): ApiRequest {
  return numberIn(request, rule.limit) === undefined ? widestPage(request, rule) : request;
}

function marker<T>(reply: unknown, path: string, isValid: (value: unknown) => value is T): T {
  const value = valueAt(reply, path);
  if (isValid(value)) return value;
  throw new ToolError(
    'upstream-unavailable',
    `The app's reply lacks "${path}", so the list may be incomplete.`,
  );
}

/** Numbered pages, from 1. */
export function byPage(rule: Rule & { more: string }): Paging {
  const hasMore = (reply: unknown): boolean =>
    marker(reply, rule.more, (value) => typeof value === 'boolean');
  const numberOf = (request: ApiRequest): number => numberIn(request, rule.param) ?? 1;
  return {
    ...pageParts(rule, 1, () => [rule.more, false]),
    next: (reply, request) =>
      hasMore(reply) ? withQuery(request, { [rule.param]: numberOf(request) + 1 }) : undefined,
    page: (reply, request) => ({
      items: itemsOf(reply, rule),
      page: numberOf(request),
      limit: numberIn(request, rule.limit) ?? rule.size ?? itemsOf(reply, rule).length,
      has_more: hasMore(reply),
      next_page: hasMore(reply) ? numberOf(request) + 1 : null,
    }),
  };
}

/** Links are worked out here: the app's own may name another origin. */
export function byOffset(rule: Rule & { total: string }): Paging {
  const totalOf = (reply: unknown): number => marker(reply, rule.total, (value) => typeof value === 'number');
  const offsetOf = (request: ApiRequest): number => numberIn(request, rule.param) ?? 0;
  const endOf = (reply: unknown, request: ApiRequest): number | undefined => {
    const { length } = itemsOf(reply, rule);
    return length > 0 && offsetOf(request) + length < totalOf(reply) ? offsetOf(request) + length : undefined;
  };
  const link = (request: ApiRequest, path: string, offset: number, shown: number): PageLink => ({
    path,
    offset,
    limit: numberIn(request, rule.limit) ?? Math.max(shown, 1),
  });
  return {
    ...pageParts(rule, 0, (count) => [rule.total, count]),
    next(reply, request) {
      const end = endOf(reply, request);
      return end === undefined ? undefined : withQuery(request, { [rule.param]: end });
    },
    page(reply, request, path) {
      const items = itemsOf(reply, rule);
      const [offset, end] = [offsetOf(request), endOf(reply, request)];
      const back = link(request, path, 0, items.length);
      return {
        count: totalOf(reply),
        next: end === undefined ? null : link(request, path, end, items.length),
        previous: offset === 0 ? null : { ...back, offset: Math.max(0, offset - back.limit) },
        items,
      };
    },
    resume: (request, path, kept) => ({ next: link(request, path, offsetOf(request) + kept, kept) }),
  };
}

export function byCursor(rule: Rule & { next: string }): Paging {
  const cursorOf = (reply: unknown): unknown => {
    const cursor = valueAt(reply, rule.next);
    return cursor === undefined || cursor === '' ? null : cursor;
  };
  return {
    ...pageParts(rule, undefined, () => [rule.next, null]),
    next: (reply, request) =>
      cursorOf(reply) === null ? undefined : withQuery(request, { [rule.param]: cursorOf(reply) }),
    page: (reply) => ({
      count: itemsOf(reply, rule).length,
      next_cursor: cursorOf(reply),
      items: itemsOf(reply, rule),
    }),
  };
}

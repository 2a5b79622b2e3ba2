// Checks an operation's `page`, and says what a page of it holds.
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { OperationFile } from '../overrides/operation-file.js';
import { coversType, type JsonSchema } from '../schema/json-schema.js';
import type { ApiOperation, Operation } from './model.js';
import { refuseKeys } from './refusals.js';
import { objectOf } from './request.js';
import { findPath, itemsOf, possibleTypes, schemaAt } from './schema-paths.js';
import { replyField, requestField, type Scope } from './scope.js';

export type PageRule = NonNullable<OperationFile['page']> & { takesNumber?: true };

/** The key by which each style finds its marker in the reply. */
const MARKER_KEYS = { page: 'more', offset: 'total', cursor: 'next' } as const;
const INTEGER: JsonSchema = { type: 'integer', format: 'int32' };
const FLAG: JsonSchema = { type: 'boolean' };
const CURSOR: JsonSchema = { type: ['number', 'string'] };
const LINK: JsonSchema = objectOf(
  [
    ['path', { type: 'string' }],
    ['offset', INTEGER],
    ['limit', INTEGER],
  ],
  [],
);
const MARKED_FIELDS: Record<PageRule['style'], Record<string, JsonSchema>> = {
  page: { page: INTEGER, limit: INTEGER, has_more: FLAG, next_page: INTEGER },
  offset: { count: INTEGER, next: LINK, previous: LINK },
  cursor: { count: INTEGER, next_cursor: CURSOR },
};

/** Without a marker in the reply, the list is surveyed: its end is found by headers, or by the next page. */
export function isSurveyed(page: PageRule): boolean {
  return Reflect.get(page, MARKER_KEYS[page.style]) === undefined;
}

/** The result's fields beside the list. */
export function pageFields(page: PageRule): Record<string, JsonSchema> {
  const { style } = page;
  if (!isSurveyed(page)) return MARKED_FIELDS[style];
  return {
    total: INTEGER,
    ...(style !== 'cursor' && { [style]: INTEGER }),
    has_more: FLAG,
    [`next_${style}`]: style === 'cursor' ? CURSOR : INTEGER,
    incomplete: { type: 'string' },
  };
}

/** A bare array stays in the field that holds it without paging. */
export function listName({ items }: PageRule): string {
  return items === undefined ? 'result' : String(parsePath(items).at(-1));
}

function checkKeys(page: PageRule, at: At): void {
  const marker = MARKER_KEYS[page.style];
  if (page.limit === undefined)
    refuseKeys(page, ['size'], 'without "limit"', at, 'Name the parameter that sizes a page.');
  if (page.items === undefined) {
    const hint = 'Name the list with "items", or a header with "totalHeader".';
    refuseKeys<object>(page, [...new Set([marker, 'total'])] as never[], 'on a bare array', at, hint);
  } else if (!isSurveyed(page)) {
    const others = ['first', 'last', 'total', 'totalHeader'].filter((key) => key !== marker);
    refuseKeys<object>(page, others as never[], `beside "${marker}"`, at, 'Keep one of the two.');
  } else if (page.total !== undefined) refuseKeys(page, ['totalHeader'], 'beside "total"', at);
}

function takesNumber({ request }: ApiOperation, page: PageRule, { catalogs: { requests } }: Scope): boolean {
  if (page.style !== 'cursor' || !isSurveyed(page)) return false;
  const found = findPath(request, ['query', page.param], requests);
  const types = 'schema' in found ? possibleTypes(found.schema, requests) : [];
  return types.length > 0 && !types.includes('string');
}

export function pagingOf(operation: ApiOperation, page: PageRule, at: At, scope: Scope): Partial<Operation> {
  const { replies } = scope.catalogs;
  checkKeys(page, at);
  for (const [key, value] of Object.entries(page)) {
    if (key === 'param' || key === 'limit')
      requestField(scope, operation, formatPath(['query', String(value)]), at.in(key));
    else if (['more', 'total', 'next'].includes(key) && page.items !== undefined)
      replyField(scope, operation, String(value), at.in(key));
  }
  const list =
    page.items === undefined
      ? operation.reply
      : replyField(scope, operation, page.items, at.in('items'))?.schema;
  if (list && !coversType(possibleTypes(list, replies), 'array')) {
    if (page.items === undefined)
      at.error('invalid-value', 'The reply is not a list.', 'Name its list with "items".');
    else
      at.in('items').error(
        'invalid-value',
        `"${page.items}" is not a list.`,
        "Name the reply's list of records.",
      );
  }
  const item = list && (itemsOf(list, replies) ?? {});
  if (item && 'last' in page && page.last !== undefined)
    schemaAt(item, page.last, replies, at.in('last'), 'An item of the list');
  const rule: PageRule = takesNumber(operation, page, scope) ? { ...page, takesNumber: true } : page;
  const { endpoint } = operation;
  const headers = page.totalHeader && [...(endpoint.reply.headers ?? []), page.totalHeader.toLowerCase()];
  return {
    page: rule,
    item,
    ...(headers && { endpoint: { ...endpoint, reply: { ...endpoint.reply, headers } } }),
  };
}

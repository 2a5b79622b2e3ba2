import { ToolError } from '../errors.js';
import type { Context, ServerHooks } from '../handler.js';
import type { Operation, RecordKind } from '../operation.js';
import type { ApiRequest, ReplyHead } from '../upstream/endpoint.js';
import { TOTAL_HEADER } from '../upstream/reply-head.js';

const MOST_RECORDS = 200_000;

/** What a record's rules need of the server. */
export interface Surroundings {
  kinds: Readonly<Record<string, RecordKind>>;
  operations: ReadonlyMap<string, Operation>;
  hooks: ServerHooks | undefined;
}

export function finderOf(
  { kind }: Pick<RecordKind, 'kind'>,
  { records }: Context,
): Context['records'][string] {
  return records[kind] as Context['records'][string];
}

/** A read that must give every record, or every one that its query picks. */
export type Listing = 'all' | 'filtered';

/** A first page that passed for the whole list would leave records out of a change, or out of a count. */
export function refuseIfCut(operation: string, { headers }: ReplyHead, reply: unknown): void {
  const [, total] = Object.entries(headers).find(([name]) => TOTAL_HEADER.test(name)) ?? [];
  const isShort = Array.isArray(reply) && Number(total) > reply.length;
  if (!isShort && !/rel="?next/.test(headers.link ?? '')) return;
  throw new ToolError(
    'invalid-input',
    `The app gave only a part of ${operation}, and the server is not told how its pages follow each other. Nothing was changed. Declare "page" in ${operation}.yaml.`,
  );
}

/** Every item of a read, whether it is paged or one list. */
export async function readList(
  operation: string,
  request: ApiRequest,
  { all, read }: Context,
  { operations }: Pick<Surroundings, 'operations'>,
  listing: Listing = request.query ? 'filtered' : 'all',
): Promise<unknown[]> {
  const [whole, paged] = [
    { listing, bestEffort: false },
    { listing, most: MOST_RECORDS },
  ];
  const items = await (operations.get(operation)?.paging
    ? all[operation]?.(request, paged)
    : read[operation]?.(request, whole));
  // Some frameworks write an empty list as null.
  if (Array.isArray(items) || items === null) return items ?? [];
  throw new ToolError(
    'upstream-unavailable',
    `The reply of ${operation} is not a list. Check the URL setting, and that this version of the app is supported.`,
  );
}

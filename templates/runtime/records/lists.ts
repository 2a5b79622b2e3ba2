import { ToolError } from '../errors.js';
import type { Context, ServerHooks } from '../handler.js';
import type { Operation, RecordKind } from '../operation.js';
import type { ApiRequest } from '../upstream/endpoint.js';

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

/** Every item of a read, whether it is paged or one list. */
export async function readList(
  operation: string,
  request: ApiRequest,
  { all, read }: Context,
  { operations }: Pick<Surroundings, 'operations'>,
): Promise<unknown[]> {
  const items = await (operations.get(operation)?.paging
    ? all[operation]?.(request, { most: MOST_RECORDS })
    : read[operation]?.(request));
  // Some frameworks write an empty list as null.
  if (Array.isArray(items) || items === null) return items ?? [];
  throw new ToolError(
    'upstream-unavailable',
    `The reply of ${operation} is not a list. Check the URL setting, and that this version of the app is supported.`,
  );
}

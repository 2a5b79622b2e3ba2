// Finds out from the app what became of a write whose reply was lost.

import { holds } from '../change/verify.js';
import type { PlannedWrite } from '../change/writes.js';
import { digest, fingerprint } from '../fingerprint.js';
import type { Context } from '../handler.js';
import type { RecordedWrite, StoredChange } from '../journal/format.js';
import { isRecord, stringifyJson } from '../json.js';
import type { Operation } from '../operation.js';
import { fieldOf } from '../paths.js';
import { readThrough } from '../reads/context.js';
import type { Shared } from '../tool.js';
import { recordsOf } from './stored.js';

/** Undefined when nothing can tell. */
export async function hasHappened(
  { intent: { probe }, outcome }: RecordedWrite,
  { hooks, current }: Operation,
  sentAt: number,
  context: Context,
): Promise<boolean | undefined> {
  if (outcome?.state === 'done') return true;
  if (!probe) return undefined;
  if (probe.print === undefined) {
    const found = await hooks?.isDone?.({ ...context, request: probe.request, current: undefined, sentAt });
    return found === undefined ? undefined : Boolean(found);
  }
  if (!current) return undefined;
  const record = await context.orMissing(readThrough(context, current.operation, probe.request));
  if (record === undefined) return true;
  // A record that reads otherwise may be in a trash, or may only have been edited.
  return fingerprint(record) === probe.print ? false : undefined;
}

/** A delete whose outcome is unknown is often repeated, and then it is the repeat that took the record. */
export function wasDeletedLater(write: RecordedWrite, later: StoredChange[], shared: Shared): boolean {
  const deletedBy = (other: RecordedWrite): string[] =>
    recordsOf(other, shared).flatMap(({ effect, key }) => (effect === 'delete' ? key : []));
  const own = deletedBy(write);
  const done = later.flatMap(({ writes }) => writes).filter(({ outcome }) => outcome?.state === 'done');
  return own.length > 0 && done.some((other) => deletedBy(other).some((key) => own.includes(key)));
}

export function requestDigest({ operation, request }: PlannedWrite): string {
  return digest(stringifyJson([operation, request]));
}

/** For a create: the record that it made, false, or undefined when nothing can tell. */
export async function lookForCreated(
  { hooks, target }: Operation,
  { request }: PlannedWrite,
  sentAt: number,
  context: Context,
  shared: Shared,
): Promise<unknown> {
  if (hooks?.isDone) return hooks.isDone({ ...context, request, current: undefined, sentAt });
  const { body, path } = request;
  const list = target?.kind.list;
  if (list === undefined || !isRecord(body)) return undefined;
  const read = shared.operations[list]?.paging ? context.all[list] : context.read[list];
  const items = await read?.({ path });
  const isShown = (item: unknown): boolean =>
    Object.keys(body).some((name) => fieldOf(item, name) !== undefined);
  return Array.isArray(items)
    ? (items.findLast((item) => isShown(item) && holds(item, body)) ?? false)
    : undefined;
}

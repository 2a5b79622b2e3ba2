// What the journal says about a change: its records, what is left to undo, and its summary.
import type { ServerState } from '../change/change.js';
import { merged, UNKNOWN_KIND } from '../change/describe.js';
import { tally } from '../change/question.js';
import { chainsOf } from '../change/record.js';
import { obstaclesOf } from '../change/undoability.js';
import type { JsonObject } from '../contract.js';
import { isOutage, ToolError } from '../errors.js';
import type { RecordId } from '../handler.js';
import type { Described, RecordedWrite, StoredChange } from '../journal/format.js';
import type { Journal } from '../journal/journal.js';
import type { Operation } from '../operation.js';
import { fieldOf } from '../paths.js';
import { asRecordId } from '../records/address.js';
import { redact } from '../results/redact.js';
import type { Shared } from '../tool.js';
import { capitalised } from '../words.js';

export const ANOTHER_CHANGE = 'To undo another change, list the changes and give its change_id.';

export interface StoredRecord extends Described {
  key: string;
}

/** A refusal's own advice is for the tool that it was written for. */
export function asUndoError(error: unknown): unknown {
  if (!(error instanceof ToolError) || isOutage(error)) return error;
  return new ToolError(
    error.kind,
    `The way back is blocked. ${error.message}\nClear the way and undo again. ${ANOTHER_CHANGE}`,
    error,
  );
}

export function journalOf({ journal }: ServerState): Journal {
  if (journal) return journal;
  throw new ToolError('invalid-input', 'The undo history is off: the JOURNAL_DIR setting says so.');
}

export function openChange(journal: Journal, id: string): StoredChange {
  const change = journal.open(id.trim().toLowerCase());
  if (!change) throw new ToolError('not-found', `There is no such change. ${ANOTHER_CHANGE}`);
  if (!('damage' in change)) return change;
  throw new ToolError(
    'invalid-input',
    `Change ${change.id} cannot be opened. ${change.damage} ${ANOTHER_CHANGE}`,
  );
}

export function operationOf({ intent }: RecordedWrite, { operations }: Shared): Operation | undefined {
  return fieldOf(operations, intent.operation) as Operation | undefined;
}

/** The writes that cannot be undone, each with the reason. */
export function lostIn({ writes }: StoredChange): Map<RecordedWrite, string> {
  const calls = chainsOf(writes, ({ intent }) => intent);
  return new Map(calls.flatMap((chains) => [...obstaclesOf(chains, ({ intent }) => intent.obstacle)]));
}

/** The writes that an undo would still have to take back. */
export function outstanding(change: StoredChange): RecordedWrite[] {
  const lost = lostIn(change);
  return change.writes.filter(
    (write) => !write.reverted && write.intent.partOf === undefined && !lost.has(write),
  );
}

/** Why nothing of it can be undone. */
export function obstacleIn(change: StoredChange): string | undefined {
  const lost = lostIn(change);
  return lost.size === change.writes.length ? [...lost.values()][0] : undefined;
}

/** Journal format 1 describes no records, so the operation and the path must do. */
function undescribed(write: RecordedWrite, shared: Shared): Described {
  const { intent, outcome } = write;
  const { target, endpoint, undo } = operationOf(write, shared) ?? {};
  const effect =
    target?.effect ??
    (endpoint?.effect === 'create' || endpoint?.effect === 'delete' ? endpoint.effect : 'update');
  const source = target?.address[target.kind.key.at(-1) ?? ''];
  const inPath =
    typeof source === 'string'
      ? source.startsWith('path.')
        ? intent.path?.[source.slice('path.'.length)]
        : intent.item
      : Object.values(intent.path ?? {}).at(-1);
  const values = undo?.restores && target ? fieldOf(intent.policy, 'values') : undefined;
  return {
    kind: target?.kind.kind ?? UNKNOWN_KIND,
    effect,
    id: effect === 'create' ? outcome?.record : asRecordId(inPath),
    before: redact(values, target?.kind.shape, shared.shapes) as JsonObject | undefined,
  };
}

export function recordsOf(write: RecordedWrite, shared: Shared): StoredRecord[] {
  const { intent, outcome } = write;
  return (intent.records ?? [undescribed(write, shared)]).map((record, index) => {
    const id =
      record.id ?? outcome?.ids?.[index] ?? (record.kind === UNKNOWN_KIND ? outcome?.record : undefined);
    const scope = record.kind === UNKNOWN_KIND ? intent.operation : record.within;
    return {
      ...record,
      id,
      key: JSON.stringify([record.kind, scope, id === undefined ? [intent.intent, index] : String(id)]),
    };
  });
}

export function recordsIn(writes: readonly RecordedWrite[], shared: Shared): StoredRecord[] {
  return merged(writes.flatMap((write) => recordsOf(write, shared)));
}

/** How a result names the record of a write. */
export function idOf(write: RecordedWrite, shared: Shared): RecordId {
  const { item, path = {}, operation } = write.intent;
  return item ?? recordsOf(write, shared)[0]?.id ?? asRecordId(Object.values(path).at(-1)) ?? operation;
}

export function summaryIn({ summary, writes }: StoredChange, shared: Shared): string {
  return summary ?? `${capitalised(tally(recordsIn(writes, shared), shared))}.`;
}

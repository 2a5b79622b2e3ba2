// The tools that show the history.
import * as z from 'zod';
import type { Call } from '../change/change.js';
import { contextsOver } from '../change/plan.js';
import { nameOf } from '../change/question.js';
import { shownRecord } from '../change/shown-records.js';
import { caveatsOf } from '../change/undoability.js';
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import type { StoredChange } from '../journal/format.js';
import type { Shared } from '../tool.js';
import {
  idOf,
  journalOf,
  lostIn,
  obstacleIn,
  openChange,
  operationOf,
  outstanding,
  recordsIn,
  recordsOf,
  type StoredRecord,
  summaryIn,
} from './stored.js';

const MOST_IDS = 5;
/** Each costs a read of the app. */
const MOST_NAMES_READ = 50;

function stateOf(change: StoredChange, isPartlyLost: boolean): string {
  if (obstacleIn(change) !== undefined) return 'cannot be undone';
  if (outstanding(change).length === 0 && !isPartlyLost) return 'undone';
  if (change.writes.some(({ reverted }) => reverted)) return 'partly undone';
  return isPartlyLost ? 'can be undone in part' : 'can be undone';
}

export function overviewOf(
  change: StoredChange,
  shared: Shared,
): JsonObject & { summary: string; state: string; reason: string | undefined } {
  const [reason] = lostIn(change).values();
  const { stopped } = change;
  return {
    change_id: change.id,
    time: change.time,
    tool: change.tool,
    summary: summaryIn(change, shared),
    state: stateOf(change, reason !== undefined),
    reason: reason ?? outstanding(change).find(({ intent }) => intent.doubt)?.intent.doubt,
    undoes: change.undoes,
    outcome_unknown: change.writes.some(({ outcome }) => outcome?.state !== 'done') || undefined,
    stopped: stopped && { reason: stopped.reason, left: stopped.left },
  };
}

function timeOf(since: string): number {
  const text = since.trim().toUpperCase().replace(' ', 'T');
  if (z.iso.date().safeParse(text).success) return Date.parse(`${text}T00:00`);
  if (z.iso.datetime({ offset: true, local: true }).safeParse(text).success) return Date.parse(text);
  throw new ToolError(
    'invalid-input',
    'since must be a real date or time, such as 2027-01-15 or 2027-01-15T09:00:00Z.',
  );
}

export function listChanges(call: Call): JsonObject {
  const { args, shared } = call;
  const since = typeof args.since === 'string' ? timeOf(args.since) : Number.NEGATIVE_INFINITY;
  const changes: JsonObject[] = [];
  for (const change of journalOf(call).changes()) {
    // A clock may have been set back, so an earlier time does not end the list.
    if (!('damage' in change) && Date.parse(change.time) < since) continue;
    if (changes.length === args.limit) return { changes, has_more: true };
    if ('damage' in change) {
      changes.push({ change_id: change.id, state: 'damaged', reason: change.damage });
      continue;
    }
    const ids = [...new Set(change.writes.map((write) => String(idOf(write, shared))))];
    const records = Math.max(recordsIn(change.writes, shared).length, ids.length);
    changes.push({ ...overviewOf(change, shared), records, ids: ids.slice(0, MOST_IDS) });
  }
  return { changes, has_more: false };
}

interface WithState {
  record: StoredRecord;
  undone: true | undefined;
  cannot_undo: string | undefined;
  outcome_unknown: true | undefined;
}

export function recordsWithState(change: StoredChange, shared: Shared): WithState[] {
  const keysOf = (writes: StoredChange['writes']): Set<string> =>
    new Set(writes.flatMap((write) => recordsOf(write, shared).map(({ key }) => key)));
  const reasons = new Map(
    [...lostIn(change)].flatMap(([write, reason]) =>
      [...keysOf([write])].map((key) => [key, reason] as const),
    ),
  );
  const [open, unsure] = [
    keysOf(outstanding(change)),
    keysOf(change.writes.filter(({ outcome }) => outcome?.state !== 'done')),
  ];
  return recordsIn(change.writes, shared).map((record) => ({
    record,
    undone: (!open.has(record.key) && !reasons.has(record.key)) || undefined,
    cannot_undo: reasons.get(record.key),
    outcome_unknown: unsure.has(record.key) || undefined,
  }));
}

export async function getChange(call: Call): Promise<JsonObject> {
  const { args, shared, control } = call;
  const change = openChange(journalOf(call), String(args.change_id));
  const { context } = contextsOver({ ...call.reads, scrubs: true });
  const records = recordsWithState(change, shared);
  const unnamed = records.slice(control.skip).filter(({ record }) => record.name === undefined);
  await context.map(unnamed.slice(0, MOST_NAMES_READ), async ({ record }) => {
    // The history must open while the app is down.
    record.name = await nameOf(record, context, shared).catch(() => undefined);
  });
  const caveats = caveatsOf(outstanding(change).map((write) => ({ operation: operationOf(write, shared) })));
  return {
    ...overviewOf(change, shared),
    undo_caveats: caveats.length > 0 ? caveats : undefined,
    stopped: change.stopped,
    client: change.client?.name,
    records: records.map(({ record, ...state }) => ({ ...shownRecord(record, shared), ...state })),
  };
}

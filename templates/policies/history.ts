// What the journal says about a change, and the tool that lists them.
import type { JsonObject } from '../runtime/contract.js';
import { ToolError } from '../runtime/errors.js';
import type { RecordId } from '../runtime/handler.js';
import type { Change, RecordedWrite } from '../runtime/journal/format.js';
import type { Journal } from '../runtime/journal/journal.js';
import type { Handler, Services } from '../runtime/tool.js';

const MOST_RECORDS_NAMED = 5;

export function journalOf({ journal }: Services): Journal {
  if (journal) return journal;
  throw new ToolError('invalid-input', 'The undo history is off: the JOURNAL_DIR setting says so.');
}

/** The writes that an undo would still have to take back. */
export function outstanding({ writes }: Change): RecordedWrite[] {
  return writes.filter(({ intent, reverted }) => !reverted && intent.partOf === undefined);
}

export function obstacleIn({ writes }: Change): string | undefined {
  return writes.find(({ intent }) => intent.obstacle !== undefined)?.intent.obstacle;
}

export function recordOf({ intent, outcome }: RecordedWrite): RecordId {
  const inPath = Object.values(intent.path ?? {}).at(-1);
  return (
    intent.item ??
    (typeof inPath === 'bigint' ? String(inPath) : (inPath as RecordId)) ??
    outcome?.record ??
    intent.operation
  );
}

function stateOf(change: Change): string {
  if (obstacleIn(change) !== undefined) return 'cannot be undone';
  if (outstanding(change).length === 0) return 'undone';
  return change.writes.some(({ reverted }) => reverted) ? 'partly undone' : 'can be undone';
}

function summaryOf(change: Change): JsonObject {
  const records = [...new Set(change.writes.map(recordOf))];
  return {
    change_id: change.id,
    time: change.time,
    tool: change.tool,
    records: records.length,
    ids: records.slice(0, MOST_RECORDS_NAMED).map(String),
    state: stateOf(change),
    reason: obstacleIn(change),
    undoes: change.undoes,
    outcome_unknown: change.writes.some(({ outcome }) => outcome?.state !== 'done') || undefined,
  };
}

export const listChanges: Handler = ({ limit }, _context, services) => {
  const changes: JsonObject[] = [];
  for (const change of journalOf(services).changes()) {
    if (changes.length === limit) return { changes, has_more: true };
    changes.push(
      'damage' in change
        ? { change_id: change.id, state: 'damaged', reason: change.damage }
        : summaryOf(change),
    );
  }
  return { changes, has_more: false };
};

// The result of an undo.
import type { Ending, Failure, Skipped } from '../change/change.js';
import { kindOf } from '../change/question.js';
import { allFailed, brokenOff, wentThrough, withReport } from '../change/report.js';
import { messageOf } from '../errors.js';
import type { RecordedWrite, StoredChange } from '../journal/format.js';
import type { Assembled } from '../results/assemble.js';
import type { Shared } from '../tool.js';
import { count } from '../words.js';
import type { Ledger } from './ledger.js';
import { writesIn } from './outline.js';
import type { Chains, Undoing } from './reversal.js';
import { asUndoError, idOf, recordsOf, summaryIn } from './stored.js';

interface Undone {
  undoing: Undoing;
  ledger: Ledger;
  /** In the order of the ending's parts. */
  calls: Chains[];
  /** The records that could never be brought back. */
  staying: Skipped[];
  warnings: string[];
}

/** A record that this server itself has changed since can be undone after that change. */
function explained(skipped: Ledger['skipped'], later: StoredChange[], shared: Shared): Skipped[] {
  if (skipped.size === 0) return [];
  const keysOf = (write: RecordedWrite): string[] => recordsOf(write, shared).map(({ key }) => key);
  const standing = later.filter(({ undoes, isRedo }) => !undoes || isRedo).toReversed();
  const changers = new Map(
    standing.flatMap((change) =>
      change.writes
        .filter(({ reverted }) => !reverted)
        .flatMap(keysOf)
        .map((key) => [key, change.id] as const),
    ),
  );
  return [...skipped].map(([{ id, reason }, write]) => {
    const changer = keysOf(write)
      .map((key) => changers.get(key))
      .find(Boolean);
    return {
      id,
      reason: changer ? `${reason} The later change ${changer} touched it: undo that one first.` : reason,
    };
  });
}

function noteOn({ undoing: { call }, ledger }: Undone, left: RecordedWrite[]): string | undefined {
  const { unapplied } = ledger;
  const isPartial = call.args.only !== undefined;
  const notes = [
    unapplied.size > 0 &&
      `The app shows nothing of ${count(unapplied.size, 'write')} whose outcome was unknown. Should that land after all, undo this change again.`,
    isPartial && 'This undo covered the records that you named, and no others.',
    (left.length > 0 || isPartial) &&
      'Without a change_id, undo goes on with the rest of the latest change. To undo an earlier one, give its id.',
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}

export function reportUndo(undone: Undone, ending: Ending): Assembled {
  const { undoing, ledger, calls, staying } = undone;
  const { call, change, later } = undoing;
  const { parts, stopped } = ending;
  const [only] = parts.length === 1 ? parts : [];
  if (only?.state === 'broken') throw asUndoError(brokenOff(only, ending));
  const firstIdOf = (index: number): Failure['id'] =>
    idOf(writesIn(calls[index] as Chains).at(-1) as RecordedWrite, call.shared);
  const failures = parts.flatMap(({ failures: own, part, error }, index) =>
    part || !error ? own : { id: firstIdOf(index), error: messageOf(error) },
  );
  const notAttempted = parts.flatMap((sent, index) =>
    sent.state === 'unsent' && sent.notAttempted.length === 0 ? firstIdOf(index) : sent.notAttempted,
  );
  if (failures.length > 0 && !parts.some(wentThrough))
    throw asUndoError(allFailed(failures, notAttempted.length, ending));

  const isUndone = (write: RecordedWrite): boolean =>
    [ledger.restored, ledger.needless, ledger.unapplied].some((set) => set.has(write));
  const open = calls.flatMap(writesIn).filter((write) => !isUndone(write));
  // Beside the records of a bulk call, what only prepared for them does not count.
  const counted = calls.flatMap((chains) => (chains.each.length > 0 ? chains.each.flat() : writesIn(chains)));
  const reverted = counted.filter((write) => ledger.restored.has(write));
  const skipped = [
    ...explained(ledger.skipped, later, call.shared),
    ...parts.flatMap((sent) => sent.skipped),
    ...staying,
  ];
  const fields = {
    undid: change.id,
    tool: change.tool,
    summary: (call.args.only === undefined ? '' : 'A part of this change: ') + summaryIn(change, call.shared),
    complete: open.length + skipped.length === 0,
    note: noteOn(
      undone,
      open.filter((write) => !ledger.settled.has(write)),
    ),
    new_ids:
      ledger.newIds.length > 0
        ? ledger.newIds.map(({ kind, was, now }) => ({ kind: kindOf(call.shared, { kind })?.noun, was, now }))
        : undefined,
    reverted: new Set(reverted.map((write) => recordsOf(write, call.shared)[0]?.key)).size,
    not_restored: ledger.notRestored.length > 0 ? ledger.notRestored : undefined,
  };
  const warnings = [
    ...new Set([
      ...undone.warnings,
      ...parts.flatMap((sent) => sent.warnings),
      ...(stopped === undefined ? [] : [stopped]),
    ]),
  ];
  return withReport(call, { fields }, ending, { warnings, failures, skipped, not_attempted: notAttempted });
}

// The result of a batch: counts, new ids and failures.
import type { Call, Ending, Sent } from '../change/change.js';
import type { Composed } from '../change/compose.js';
import { merged } from '../change/describe.js';
import { wentThrough, withReport } from '../change/report.js';
import { referencesIn } from '../change/writes.js';
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import type { RecordId } from '../handler.js';
import { fieldOf } from '../paths.js';
import { asRecordId } from '../records/address.js';
import type { Assembled } from '../results/assemble.js';
import { shortened } from '../words.js';
import { linesOf } from './faults.js';

const WARNINGS = { most: 3, chars: 200 };

/** The records that the call was made for, without those that it made on the way, such as tags. */
function newIdsOf({ invocation, description }: Composed): RecordId[] {
  return description.records.flatMap(({ effect, address, by }) => {
    if (effect !== 'create' || !by?.sent || by.operation !== invocation.tool.operation?.endpoint.id)
      return [];
    const own = referencesIn(address).findLast(({ write }) => write === by);
    return asRecordId(own ? own.value : fieldOf(by.sent.reply, 'id')) ?? [];
  });
}

export function countsOf(parts: readonly Composed[], sent: readonly Sent[]): JsonObject {
  const isDone = ({ state, failures, notAttempted }: Sent): boolean =>
    state === 'sent' && failures.length + notAttempted.length === 0;
  const records = merged(
    parts.flatMap(({ description }) => description.records.filter(({ by }) => by?.sent)),
  );
  const having = (wanted: string): number => records.filter(({ effect }) => effect === wanted).length;
  return {
    calls: parts.length,
    done: sent.filter((part) => isDone(part) && wentThrough(part)).length,
    unchanged: sent.filter((part) => isDone(part) && !wentThrough(part)).length,
    failed: sent.filter(({ failures }) => failures.length > 0).length,
    records: { created: having('create'), updated: having('update'), deleted: having('delete') },
  };
}

export function reportBatch(call: Call, parts: readonly Composed[], ending: Ending): Assembled {
  const { parts: sent, stopped, undo } = ending;
  const perCall = <Entry>(entries: (part: Sent) => Entry[]): ({ call: number } & Entry)[] =>
    sent.flatMap((part, index) => entries(part).map((entry) => ({ call: index, ...entry })));
  // The id of a leading write is its operation's name, which says less than the call's index.
  const failures = perCall(({ failures: own, state }) =>
    own.map((failure) => ({ ...failure, id: state === 'broken' ? undefined : failure.id })),
  );
  const indexesOf = (test: (part: Sent) => boolean): number[] =>
    sent.flatMap((part, index) => (test(part) ? index : []));
  const blocked = indexesOf(({ state }) => state === 'blocked');
  const unsent = indexesOf(({ state, notAttempted }) => state === 'unsent' || notAttempted.length > 0);
  if (failures.length > 0 && !sent.some(wentThrough)) {
    const id = typeof undo.change_id === 'string' ? ` Its change_id is ${undo.change_id}.` : '';
    const first = sent.find(({ error }) => error)?.error;
    const head = `None went through, and ${blocked.length + unsent.length} of the calls were not sent.${id}`;
    const lines = linesOf(failures.map(({ call: index, error }) => ({ call: index, message: error })));
    throw new ToolError(
      first instanceof ToolError ? first.kind : 'invalid-input',
      [head, ...lines].join('\n'),
    );
  }
  const newIds = parts.map(newIdsOf).flatMap((ids, index) => (ids.length > 0 ? { call: index, ids } : []));
  const own = linesOf(
    perCall(({ warnings }) => warnings.map((message) => ({ message }))),
    WARNINGS.most,
  );
  const warnings = [
    ...(stopped === undefined ? [] : [stopped]),
    ...(blocked.length > 0 ? ['The calls under not_sent depend on one that did not go through.'] : []),
    ...own.map((line) =>
      line.replace(
        /^calls\[([^\]]*)\]/,
        (_, ranges: string) => `calls[${shortened(ranges, WARNINGS.chars / 4)}]`,
      ),
    ),
  ];
  const fields = { ...countsOf(parts, sent), new_ids: newIds.length > 0 ? newIds : undefined };
  return withReport(call, { fields }, ending, {
    warnings,
    failures,
    skipped: perCall(({ skipped }) => skipped),
    not_sent: blocked,
    not_attempted: unsent,
  });
}

// Which records a person may take out of a change: those that no other depends on.
import type { Described } from '../journal/format.js';
import { hasDependents } from '../records/dependents.js';
import type { Shared } from '../tool.js';
import { capitalised } from '../words.js';
import type { Choice, Part, Step, Touched } from './change.js';
import { merged } from './describe.js';
import { movedText } from './moved-text.js';
import { counted, kindOf, tally } from './question.js';
import type { PlannedWrite } from './writes.js';

type Keyed = Described & { key: string };

/** The records that some writes are for, without those that they create on the way, such as a tag. */
export function subjectsOf(records: readonly Keyed[]): Set<string> {
  const existing = records.filter(({ effect }) => effect !== 'create');
  return new Set((existing.length > 0 ? existing : records).map(({ key }) => key));
}

/** Whether a record of the first one's kind may have the second inside it, or on it. */
export function mayHold(outer: Described, inner: Described, shared: Shared): boolean {
  const kind = kindOf(shared, outer);
  if (!kind) return true;
  return outer.kind === inner.kind ? kind.parent !== undefined : hasDependents(kind);
}

/** The keys of the records that must stay for the sake of the writes that they were planned with. */
function tiedByWrites(parts: readonly Part[], entries: readonly Touched[]): Set<string> {
  const byWrite = new Map<PlannedWrite | undefined, Touched[]>();
  for (const entry of entries) if (!byWrite.get(entry.by)?.push(entry)) byWrite.set(entry.by, [entry]);
  const recordsOf = (steps: readonly Step[]): Touched[] =>
    steps.flatMap(({ write }) => byWrite.get(write) ?? []);
  const tied = new Set<string>();
  const tie = (records: readonly Touched[], forThe?: Set<string>): void => {
    for (const { key } of records) if (forThe?.size !== 1 || !forThe.has(key)) tied.add(key);
  };
  for (const { first, each, last, steps, needs, buildsOn = [] } of parts) {
    if (last.length > 0) tie(recordsOf(steps));
    if (each.length > 0) tie(recordsOf(first));
    for (const chain of [first, ...each.map((unit) => unit.steps)].map(recordsOf))
      tie(chain, subjectsOf(chain));
    const own = subjectsOf(recordsOf(steps));
    for (const write of new Set([...needs, ...buildsOn])) tie(byWrite.get(write) ?? [], own);
  }
  return tied;
}

/**
 * The keys of the records that a later write may count on, though no request shows it. A note that is not moved
 * out goes with its notebook. And a script may have put into one record what it then takes from another.
 */
function tiedByOrder(entries: readonly Touched[], shared: Shared, isScript: boolean): Set<string> {
  const tied = new Set<string>();
  /** One delete of each operation, of those that come later. */
  const deletes = new Map<string | undefined, Touched>();
  let isFollowed = false;
  for (const [index, entry] of [...entries.entries()].reverse()) {
    const { key, effect, by } = entry;
    const isInside = [...deletes.values()].some(
      (later) =>
        later.key !== key &&
        (kindOf(shared, later) || later.by?.operation !== by?.operation) &&
        mayHold(later, entry, shared),
    );
    const isCopy = effect === 'create' ? isFollowed : effect === 'update' && deletes.size > 0;
    if (isInside || (isScript && isCopy)) tied.add(key);
    if (effect === 'delete' && !deletes.has(by?.operation)) deletes.set(by?.operation, entry);
    isFollowed ||= entries[index - 1]?.key !== key;
  }
  return tied;
}

/** `entries` has one for each record of each write, in the order of the writes. */
export function choiceAmong(parts: readonly Part[], entries: readonly Touched[], shared: Shared): Choice {
  const isScript = parts.some(({ follows }) => follows !== undefined);
  const tied = [tiedByWrites(parts, entries), tiedByOrder(entries, shared, isScript)];
  if (isScript) tied.push(movedText(entries, shared).takers);
  const isOneRecord = parts.length === 1 && (parts[0] as Part).each.length < 2;
  const keys = isOneRecord ? [] : entries.map(({ key }) => key);
  return {
    free: new Set(keys.filter((key) => !tied.some((held) => held.has(key)))),
    async without(left, change) {
      const gone = entries.filter(({ key }) => left.has(key));
      for (const { by } of gone) if (by) by.isLeftOut = true;
      const kept = merged(entries.filter(({ key }) => !left.has(key)));
      // One call's own sentence says more than a tally, but its counts are those of the plan.
      const plan = parts.length === 1 ? ` The plan was: ${change.header.summary}` : '';
      const summary = `${capitalised(tally(kept, shared))}. The user left out ${counted(merged(gone), shared)}.${plan}`;
      return { ...change, header: { ...change.header, summary } };
    },
  };
}

// Which records a person may take out of an undo. What is left is undone as `only` would.
import type { Change, Choice, Touched } from '../change/change.js';
import { mayHold, subjectsOf } from '../change/choice.js';
import { movedText } from '../change/moved-text.js';
import { nameForOnly } from './only.js';
import type { Chains, Undoing } from './reversal.js';
import { recordsOf, type StoredRecord } from './stored.js';

/** A record of the undo's description, and the stored records that the write which it takes back was about. */
export type Link = [shown: Touched, stored: StoredRecord[]];

/** `calls` are last first. */
export function undoChoice(
  calls: readonly Chains[],
  links: readonly Link[],
  { call: { shared, server }, change }: Undoing,
  undoOnly: (names: string[]) => Promise<Change>,
): Choice {
  const chains = calls.flatMap(({ first, each, last }) =>
    [first, ...each, last].map((chain) => ({
      records: chain.flatMap((write) => recordsOf(write, shared)),
      isShared: last.length > 0 || (chain === first && each.length > 0),
    })),
  );
  const stored = new Map(chains.flatMap(({ records }) => records.map((record) => [record.key, record])));
  const samples = [...new Map([...stored.values()].map((record) => [record.kind, record])).values()];
  const isScript = server.tools[change.tool]?.builtIn === 'run_write_script';
  const asMade = isScript ? chains.toReversed().flatMap(({ records }) => records) : [];
  // Their text would be in neither record.
  const tied = movedText(asMade, shared).givers;
  for (const { records, isShared } of chains) {
    const subjects = subjectsOf(records);
    for (const record of records) {
      const isAlone = !isShared && subjects.size === 1 && subjects.has(record.key);
      // Others may have to go back into it.
      const isPlace = record.effect === 'delete' && samples.some((other) => mayHold(record, other, shared));
      if (!isAlone || isPlace) tied.add(record.key);
    }
  }
  const sources = new Map<string, Set<string>>();
  for (const [{ key }, records] of links)
    sources.set(key, new Set([...(sources.get(key) ?? []), ...subjectsOf(records)]));
  const names = new Map([...stored].map(([key, record]) => [key, nameForOnly(record, shared)]));
  // `only` goes by names, so each record must have one of its own.
  const canName = [...stored.values()].every(({ id }) => id !== undefined);
  const isPossible = canName && new Set(names.values()).size === names.size && stored.size > 1;
  const isFree = (keys: Set<string>): boolean => keys.size === 1 && ![...keys].some((key) => tied.has(key));
  const claims = new Map<string, number>();
  for (const key of [...sources.values()].flatMap((keys) => [...keys]))
    claims.set(key, (claims.get(key) ?? 0) + 1);
  const isSole = (keys: Set<string>): boolean => [...keys].every((key) => claims.get(key) === 1);
  return {
    free: new Set(
      [...sources].flatMap(([key, keys]) => (isPossible && isFree(keys) && isSole(keys) ? key : [])),
    ),
    without(left) {
      const staying = new Set([...left].flatMap((key) => [...(sources.get(key) ?? [])]));
      return undoOnly([...names].flatMap(([key, name]) => (staying.has(key) ? [] : name)));
    },
  };
}

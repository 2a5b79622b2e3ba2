// A script may move text from one record to another. No request says so, but the records' fields hint at it.
import type { Described } from '../journal/format.js';
import { fieldOf } from '../paths.js';
import type { Shared } from '../tool.js';

type Pair = [before: unknown, after: unknown];

/** The lines of each first text that the second does not hold whole. */
function linesOnlyIn(pairs: readonly Pair[]): string[] {
  return pairs.flatMap(([text, other]) =>
    typeof text === 'string' && !String(other ?? '').includes(text)
      ? text.split('\n').flatMap((line) => line.trim() || [])
      : [],
  );
}

function textsOf({ kind, before = {}, after = {}, diffs = {} }: Described, { references }: Shared): Pair[] {
  const names = Object.keys({ ...before, ...after }).filter((name) => !fieldOf(references[kind], name));
  const hunks = Object.values(diffs).flat();
  return [
    ...names.map((name): Pair => [fieldOf(before, name), fieldOf(after, name)]),
    ...hunks.map(({ removed, added }): Pair => [removed, added]),
  ];
}

/**
 * The keys of the records that may have taken text from a later one, and of those that may have given it.
 * A record that replaces its own text, as in a search and replace, takes only if the same line turns up.
 */
export function movedText(
  entries: readonly (Described & { key: string })[],
  shared: Shared,
): { takers: Set<string>; givers: Set<string> } {
  const sides = entries.map((entry) => {
    const pairs = textsOf(entry, shared);
    const [lost, gained] = [linesOnlyIn(pairs), linesOnlyIn(pairs.map(([before, after]) => [after, before]))];
    const loses = entry.effect === 'delete' || lost.length > 0;
    const onlyGains = entry.effect === 'create' || (gained.length > 0 && !loses);
    // The empty line stands for any text, so it pairs what only gains with all that lose.
    return { key: entry.key, takes: onlyGains ? [''] : gained, gives: loses ? ['', ...lost] : [] };
  });
  const matched = (ordered: typeof sides, first: 'takes' | 'gives', second: typeof first): Set<string> => {
    const [keysByLine, found] = [new Map<string, Set<string>>(), new Set<string>()];
    for (const { key, [first]: offered, [second]: sought } of ordered) {
      const hasOther = (keys = new Set<string>()): boolean => keys.size > Number(keys.has(key));
      if (sought.some((line) => hasOther(keysByLine.get(line)))) found.add(key);
      for (const line of offered) keysByLine.set(line, (keysByLine.get(line) ?? new Set<string>()).add(key));
    }
    return found;
  };
  return { takers: matched(sides.toReversed(), 'gives', 'takes'), givers: matched(sides, 'takes', 'gives') };
}

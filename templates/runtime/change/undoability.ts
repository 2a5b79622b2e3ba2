// Whether a write can be undone, which is asked before a person is and again for the journal.
import type { Context } from '../handler.js';
import type { Intent } from '../journal/format.js';
import type { Journal } from '../journal/journal.js';
import { stringifyJson } from '../json.js';
import type { Operation } from '../operation.js';
import { pick } from '../paths.js';
import type { Step } from './change.js';
import { touchedBy } from './check.js';

export const NO_HISTORY = 'This server keeps no undo history.';
const WAS_ABSENT = 'The app showed no such record before, so there are no earlier values to put back.';
const HOLDS_CREDENTIAL = 'The earlier content holds a credential, which is never stored.';

/** What the journal must hold for this write, or why it cannot be undone. */
export async function prepareUndo(
  step: Step,
  context: Context,
  journal: Journal | undefined,
): Promise<Pick<Intent, 'obstacle' | 'doubt' | 'policy' | 'hook'>> {
  const { operation, request, current, write } = step;
  const { undo, hooks } = operation;
  if (!undo) return { obstacle: NO_HISTORY };
  const off = journal ? undefined : 'The undo history is off.';
  if (step.ofNewRecord && undo.restores) return { obstacle: off };
  // A record that a handler saw may lack fields that the real read has.
  const declared = undo.obstacle(current === write.options.seen ? { operation, request } : step);
  if (declared !== undefined && !hooks?.revert) return { obstacle: declared };
  if (step.isAbsent) return { obstacle: WAS_ABSENT };
  const isUnread = operation.current !== undefined && current === undefined;
  if (isUnread) return { obstacle: off };
  const forHooks = { ...context, request, current };
  const obstacle = (step.deferred ? undefined : await hooks?.cannotUndo?.(forHooks)) ?? off;
  if (obstacle !== undefined || !journal) return { obstacle };
  const saved = {
    doubt: undo.doubt?.(step),
    policy: await undo.before?.(step),
    hook: step.deferred ? undefined : await hooks?.saveBefore?.(forHooks),
  };
  // A difference could hold a piece of the credential that no search would find.
  const earlier = undo.restores ? pick(current, touchedBy(step)).value : undefined;
  return journal.secrets.foundIn(stringifyJson([saved, earlier])) ? { obstacle: HOLDS_CREDENTIAL } : saved;
}

export function caveatsOf(steps: readonly { operation?: Operation | undefined }[]): string[] {
  return [...new Set(steps.flatMap(({ operation }) => operation?.undo?.caveat ?? []))];
}

/** Writes of one chain are undone together, and none can be while the writes after all chains stay. */
export function obstaclesOf<Write>(
  { first, each, last }: { first: Write[]; each: Write[][]; last: Write[] },
  obstacleOf: (write: Write) => string | undefined,
): Map<Write, string> {
  const inChain = (chain: Write[]): string | undefined => chain.map(obstacleOf).find(Boolean);
  const forAll = inChain(last);
  return new Map(
    [first, ...each, last].flatMap((chain) => {
      const obstacle = inChain(chain) ?? forAll;
      return obstacle === undefined ? [] : chain.map((write) => [write, obstacle] as const);
    }),
  );
}

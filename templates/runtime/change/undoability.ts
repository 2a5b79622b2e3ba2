// Whether a write can be undone, which is asked before a person is and again for the journal.
import type { Context } from '../handler.js';
import type { Intent } from '../journal/format.js';
import type { Journal } from '../journal/journal.js';
import { roomIn } from '../journal/retention.js';
import { stringifyJson } from '../json.js';
import type { FileRoom, Operation } from '../operation.js';
import { pick } from '../paths.js';
import { createContext, unscopedContext } from '../reads/context.js';
import type { Call, Step } from './change.js';
import { touchedBy } from './check.js';

export const NO_HISTORY = 'This server keeps no undo history.';
const WAS_ABSENT = 'The app showed no such record before, so there are no earlier values to put back.';
export const HOLDS_CREDENTIAL = 'The earlier content holds a credential, which is never stored.';

export function fileRoomOf({ caller, reads }: Call, journal: Journal): FileRoom {
  // A file is not among the replies that a script's plan has to keep.
  const own = { ...reads, onBytes: undefined };
  const forHooks = unscopedContext(own);
  return {
    owner: caller,
    free: () => roomIn(journal.folder),
    context: () => createContext(own, forHooks),
    holdsCredential: (text) => journal.secrets.foundIn(text),
  };
}

/** What the journal must hold for this write, or why it cannot be undone. */
export async function prepareUndo(
  step: Step,
  context: Context,
  call: Call,
): Promise<Pick<Intent, 'obstacle' | 'doubt' | 'policy' | 'hook'>> {
  const { operation, request, current, write } = step;
  const { undo, hooks } = operation;
  const { journal } = call;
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
  const unkept = await undo.file?.obstacle(step, fileRoomOf(call, journal));
  if (unkept !== undefined) return { obstacle: unkept };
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

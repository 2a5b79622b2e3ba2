// What an undo will do, as far as that can be told before any of it is sent.
import type { Change, Description, Skipped, Step, Touched } from '../change/change.js';
import { describePart, merged } from '../change/describe.js';
import { contextsOver } from '../change/plan.js';
import { outlookOf, tally } from '../change/question.js';
import { askingSteps } from '../change/sentences.js';
import { leftOut } from '../change/single-call.js';
import { caveatsOf } from '../change/undoability.js';
import { isOutage } from '../errors.js';
import type { Context } from '../handler.js';
import type { RecordedWrite } from '../journal/format.js';
import type { Shared } from '../tool.js';
import { asStatement, count } from '../words.js';
import { type Chains, Forbidden, planReversal, type Reversal, type Undoing } from './reversal.js';
import { asUndoError, operationOf, recordsOf, type StoredRecord, summaryIn } from './stored.js';
import { type Link, undoChoice } from './undo-choice.js';

const MOST_CAUTIONS = 3;
const OPPOSITE = { create: 'delete', update: 'update', delete: 'create' } as const;

export interface Outlined {
  chains: Chains;
  /** Absent for a call whose way back depends on that of a later one. */
  reversal: Reversal | undefined;
  /** What it would skip today. By its turn, the reason may be gone. */
  maySkip?: Skipped[];
}

export const writesIn = ({ first, each, last }: Chains): RecordedWrite[] => [
  ...first,
  ...each.flat(),
  ...last,
];

/** `calls` are last first, as they are undone. */
export async function outline(calls: Chains[], undoing: Undoing): Promise<Outlined[]> {
  const { call } = undoing;
  const contexts = contextsOver(call.reads);
  const touched = new Set<string>();
  const entries = calls.map((chains) => {
    const keys = writesIn(chains).flatMap((write) => recordsOf(write, call.shared).map(({ key }) => key));
    const waits = keys.some((key) => touched.has(key));
    for (const key of keys) touched.add(key);
    return { chains, waits };
  });
  const outlined = await contexts.context.map(entries, async ({ chains, waits }) => {
    try {
      return { chains, reversal: waits ? undefined : await planReversal(chains, undoing, contexts) };
    } catch (error) {
      if (isOutage(error) || error instanceof Forbidden) throw error;
      if (calls.length === 1) throw asUndoError(error);
      return { chains, reversal: undefined };
    }
  });
  return doubtingObstacles(outlined, call.shared);
}

/**
 * Each way back was planned on the app as it is now, but an earlier step of the undo may clear it: by bringing back
 * the notebook that notes return to, or a tag's old name. Such a call counts in full, or more would happen than was asked.
 */
function doubtingObstacles(outlined: readonly Outlined[], shared: Shared): Outlined[] {
  const editedKinds = new Set<string | undefined>();
  let addsOrDeletes = false;
  return outlined.map((entry) => {
    const { chains, reversal } = entry;
    const records = writesIn(chains).flatMap((write) => recordsOf(write, shared));
    const maySkip = reversal?.ways.flatMap(({ skipped }) => skipped) ?? [];
    const hasObstacle = maySkip.length > 0 || (reversal?.part.refused.length ?? 0) > 0;
    const mayClear =
      addsOrDeletes || [...editedKinds].some((edited) => records.some(({ kind }) => kind !== edited));
    if (hasWork([entry])) {
      addsOrDeletes ||= records.some(({ effect }) => effect !== 'update');
      for (const { kind } of records) editedKinds.add(kind);
    }
    return hasObstacle && mayClear ? { chains, reversal: undefined, maySkip } : entry;
  });
}

export function hasWork(outlined: readonly Outlined[]): boolean {
  return outlined.some(({ reversal }) => !reversal || reversal.part.steps.length > 0);
}

function isConditionalDelete({ operation, write }: Step): boolean {
  return operation.endpoint.effect === 'delete' && write.options.skipIf !== undefined;
}

function turnedAround({ effect, before, after, diffs = {}, details: _, ...record }: StoredRecord): Touched {
  const back = Object.entries(diffs).map(([name, hunks]) => [
    name,
    hunks.map(({ line, removed, added }) => ({ line, removed: added, added: removed })),
  ]);
  return {
    ...record,
    effect: OPPOSITE[effect],
    before: after,
    after: before,
    diffs: Object.fromEntries(back),
  };
}

/** `cautions` are about the change as a whole. `undoOnly` plans the undo of some records. */
export async function describeUndo(
  outlined: readonly Outlined[],
  cautions: string[],
  undoing: Undoing,
  context: Context,
  undoOnly: (names: string[]) => Promise<Change>,
): Promise<Description> {
  const { call, change } = undoing;
  const { shared } = call;
  const parts = outlined.flatMap(({ reversal }) => reversal?.part ?? []);
  const planned = (await context.map(parts, (part) => describePart(part, call, context))).flat();
  const waiting = outlined.flatMap(({ chains, reversal }) => (reversal ? [] : writesIn(chains).toReversed()));
  const stored = waiting.flatMap((write) => recordsOf(write, shared).map(turnedAround));
  const byId = (record: Touched): Touched =>
    record.id === undefined ? record : { ...record, key: `${record.kind} ${record.within} ${record.id}` };
  const records = merged([...planned, ...stored].map(byId));
  const ways = outlined.flatMap(({ reversal }) => reversal?.ways ?? []);
  const skipped = [...ways.flatMap((way) => way.skipped), ...outlined.flatMap(({ maySkip = [] }) => maySkip)];
  const links = (): Link[] => {
    const sources = new Map(ways.flatMap(({ writes, recorded }) => writes.map((write) => [write, recorded])));
    const storedFor = ({ by }: Touched): StoredRecord[] => {
      const source = by && sources.get(by);
      return source ? recordsOf(source, shared) : [];
    };
    return [
      ...planned.map((record): Link => [byId(record), storedFor(record)]),
      ...stored.map((record): Link => [byId(record), [record]]),
    ];
  };
  // That a delete deletes is in the tally. Any other question tells of a consequence.
  const asked = parts.flatMap(askingSteps).filter(({ step }) => step.operation.endpoint.effect !== 'delete');
  const isKnown = waiting.length === 0 || planned.some(({ obstacle }) => obstacle !== undefined);
  return {
    sentences: [
      `Undo ${call.args.only === undefined ? '' : 'a part of '}this change? It was: ${summaryIn(change, shared)}`,
      ...(records.length > 0 ? [`Undoing it will ${tally(records, shared)}.`] : []),
      ...asked.slice(0, MOST_CAUTIONS).map(({ asked: { sentence } }) => asStatement(sentence)),
    ],
    warnings: [
      ...cautions,
      ...(skipped.length > 0
        ? [
            `This ${outlined.length > 1 ? 'may leave' : 'leaves'} out ${count(skipped.length, 'record')}. ${skipped[0]?.reason}`,
          ]
        : []),
      ...(parts.some(({ steps }) => steps.some(isConditionalDelete))
        ? ['What is in use by then, or has gained contents, is not deleted.']
        : []),
      ...leftOut(parts),
      ...parts.flatMap(({ plan }) => plan.warnings ?? []),
      ...caveatsOf(waiting.map((write) => ({ operation: operationOf(write, shared) }))),
    ],
    outlook: isKnown ? outlookOf(planned, [], shared, 'The undo itself') : undefined,
    records,
    named: {},
    mentioned: [],
    choice: () =>
      undoChoice(
        outlined.map(({ chains }) => chains),
        links(),
        undoing,
        undoOnly,
      ),
  };
}

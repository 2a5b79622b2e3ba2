import { asPlanned } from '../change/writes.js';
import { ToolError } from '../errors.js';
import { digest } from '../fingerprint.js';
import type { Context, Plan, Planned, RecordId } from '../handler.js';
import { stringifyJson } from '../json.js';
import type { Operation } from '../operation.js';
import { mapBounded } from '../reads/pool.js';
import { type Checker, lockKeyOf, obstacleOf, planStep, type Step } from './step.js';

const MOST_RECORDS = 10_000;
const MOST_SENTENCES = 5;

export interface Failure {
  id: RecordId;
  error: string;
  outcome?: 'unknown';
}

export interface Skipped {
  id: RecordId;
  reason: string;
}

/** What the undo tool adds to a handler's plan. */
export interface FullPlan extends Plan {
  /** The change that this plan takes back. Its later writes can be checked only after the earlier ones. */
  undoes?: string;
  isRedo?: boolean;
  skipped?: Skipped[];
}

export interface Reviewed {
  plan: FullPlan;
  first: Step[];
  each: { id: RecordId; steps: Step[] }[];
  last: Step[];
  steps: Step[];
  /** The entries of `each` that their policies refused. */
  failures: Failure[];
  keys: Set<string>;
}

/** Trouble with the app as a whole, rather than with one record. */
export function isOutage(error: unknown): boolean {
  return !(error instanceof ToolError) || !['invalid-input', 'not-found'].includes(error.kind);
}

export async function review(
  plan: FullPlan,
  operations: ReadonlyMap<string, Operation>,
  checker: Checker,
  version: unknown,
): Promise<Reviewed> {
  const { writes = [], each = [], afterAll = [] } = plan;
  if (each.length > MOST_RECORDS) {
    const advice = `One call changes at most ${MOST_RECORDS}. Narrow it, and go in parts.`;
    throw new ToolError('invalid-input', `That covers ${each.length} records. ${advice}`);
  }
  const versioned = writes.find(({ operation }) => operations.get(operation)?.current);
  const chain = async (list: Planned[], follows: boolean): Promise<Step[]> => {
    const steps: Step[] = [];
    for (const write of list) {
      const operation = operations.get(write.operation);
      if (!operation) throw new Error(`the tool's "uses" does not list ${write.operation}`);
      const waits = plan.undoes !== undefined && (follows || steps.length > 0);
      const options = { version: write === versioned ? version : undefined, waits };
      steps.push(await planStep(asPlanned(write), operation, checker, options));
    }
    return steps;
  };
  const first = await chain(writes, false);
  const judged = await mapBounded(each, async ({ id, writes: own }) => {
    try {
      return { id, steps: await chain(own, first.length > 0) };
    } catch (error) {
      if (isOutage(error)) throw error;
      return { id, error: (error as ToolError).message };
    }
  });
  const accepted = judged.flatMap(({ id, steps }) => (steps ? [{ id, steps }] : []));
  const failures = judged.flatMap(({ id, error }) => (error === undefined ? [] : [{ id, error }]));
  // The leading writes only prepare for the records, and would leave an empty container behind.
  if (failures.length > 0 && accepted.length === 0 && plan.undoes === undefined) first.length = 0;
  const last = await chain(afterAll, true);
  const steps = [...first, ...accepted.flatMap((entry) => entry.steps), ...last];
  return { plan, first, each: accepted, last, steps, failures, keys: new Set(steps.map(lockKeyOf)) };
}

/** What a person must agree to, or undefined when the plan needs nobody's word. */
export async function questionOf(reviewed: Reviewed, context: Context): Promise<string | undefined> {
  const { plan, each, steps } = reviewed;
  if (steps.length === 0) return undefined;
  const asking = steps.flatMap((step) => {
    const message =
      step.ofNewRecord && step.operation.undo?.restores ? undefined : step.operation.confirm?.(step);
    return message === undefined ? [] : [{ step, message }];
  });
  const changing = each.filter((entry) =>
    entry.steps.some(({ operation, ofNewRecord, request }) => {
      const addsRecord = operation.endpoint.effect === 'create' && request.path === undefined;
      return !addsRecord && !ofNewRecord;
    }),
  );
  if (plan.undoes !== undefined) return asking.length + changing.length > 0 ? plan.question : undefined;
  if (plan.question !== undefined) return plan.question;
  const sentences =
    changing.length > 0 ? [`Change ${each.length} ${each.length === 1 ? 'record' : 'records'}?`] : [];
  for (const { step, message } of asking.slice(0, MOST_SENTENCES)) {
    const { operation, request, current, deferred } = step;
    const more = deferred ? undefined : await operation.hooks?.question?.({ ...context, request, current });
    sentences.push(more ? `${message} ${more}` : message);
  }
  if (asking.length > MOST_SENTENCES)
    sentences.push(`There are ${asking.length - MOST_SENTENCES} more like that.`);
  return sentences.length > 0 ? sentences.join(' ') : undefined;
}

/** Tells a person, before they decide, whether there is a way back. */
export async function undoOutlook(
  { steps }: Reviewed,
  context: Context,
  journaled: boolean,
): Promise<string> {
  if (!steps.some(({ operation }) => operation.undo)) return 'This server cannot undo it.';
  for (const step of steps) {
    const obstacle = await obstacleOf(step, context);
    if (obstacle !== undefined) return `This cannot be undone. ${obstacle}`;
  }
  if (!journaled) return 'This cannot be undone. The undo history is off.';
  return ['This can be undone.', ...caveatsOf(steps)].join(' ');
}

export function caveatsOf(steps: readonly { operation: Operation }[]): string[] {
  return [...new Set(steps.flatMap(({ operation }) => operation.undo?.caveat ?? []))];
}

/** An approval holds only while this stays the same. */
export function planDigest({ steps }: Reviewed, question: string): string {
  const requests = steps.map(({ write, final }) => digest(stringifyJson([write.operation, final])));
  return digest(JSON.stringify([question, requests]));
}

import { caveatsOf, type FullPlan, isOutage, type Skipped } from '../runtime/call/review.js';
import { asPlanned, type PlannedWrite } from '../runtime/change/writes.js';
import { messageOf, ToolError } from '../runtime/errors.js';
import type { Context, Done, RecordId, Write, Writer } from '../runtime/handler.js';
import type { Change, RecordedWrite } from '../runtime/journal/format.js';
import type { Journal } from '../runtime/journal/journal.js';
import type { Operation } from '../runtime/operation.js';
import { fieldOf } from '../runtime/paths.js';
import type { Handler, Services } from '../runtime/tool.js';
import { journalOf, obstacleIn, outstanding, recordOf } from './history.js';

const MOST_IDS_IN_QUESTION = 5;

function refusal(message: string): ToolError {
  return new ToolError('invalid-input', message);
}

/** Never looks past a change that cannot be undone: the caller would expect that one. */
function findChange(journal: Journal, id: unknown): Change {
  let found = typeof id === 'string' ? journal.open(id.trim().toLowerCase()) : undefined;
  for (const change of id === undefined ? journal.changes() : []) {
    if (!('damage' in change) && ((change.undoes && !change.isRedo) || outstanding(change).length === 0))
      continue;
    found = change;
    break;
  }
  const other = 'To undo another change, list the changes and give its change_id.';
  if (!found) {
    throw new ToolError(
      'not-found',
      id === undefined ? 'There is no change to undo.' : `There is no such change. ${other}`,
    );
  }
  if ('damage' in found) throw refusal(`Change ${found.id} cannot be opened. ${found.damage} ${other}`);
  const obstacle = obstacleIn(found);
  if (obstacle) throw refusal(`Change ${found.id} (${found.tool}) cannot be undone. ${obstacle} ${other}`);
  if (outstanding(found).length === 0) throw refusal(`Change ${found.id} has already been undone.`);
  return found;
}

/** Plans the way back from one change, last write first. */
class Reversal {
  readonly skipped: Skipped[] = [];
  /** The recorded writes whose effect is already gone. */
  readonly needless: RecordedWrite[] = [];
  readonly planned = new Map<RecordedWrite, PlannedWrite[]>();
  readonly #context: Context & { write: Writer };
  readonly #services: Services;

  constructor(context: Context & { write: Writer }, services: Services) {
    this.#context = context;
    this.#services = services;
  }

  operationOf({ intent }: RecordedWrite): Operation {
    const operation = this.#services.operations.get(intent.operation);
    if (operation?.undo) return operation;
    throw refusal(`This version of the server cannot undo ${intent.operation}.`);
  }

  /** The writes of a chain belong together, so one conflict leaves all of them in place. */
  async chain(recorded: RecordedWrite[]): Promise<PlannedWrite[]> {
    const found = new Map<RecordedWrite, { writes: PlannedWrite[]; skipped: Skipped[] }>();
    for (const write of recorded.toReversed()) {
      try {
        const skipped: Skipped[] = [];
        found.set(write, { writes: await this.#revert(write, skipped), skipped });
      } catch (error) {
        if (isOutage(error)) throw error;
        this.skipped.push({ id: recordOf(write), reason: messageOf(error) });
        return [];
      }
    }
    for (const [write, { writes, skipped }] of found) {
      const hidden = writes.find(
        ({ operation }) => operation !== write.intent.operation && !this.#services.mayWrite(operation),
      );
      if (hidden) throw refusal(`Undoing this needs ${hidden.operation}, which the tool filters turn off.`);
      this.skipped.push(...skipped);
      if (writes.length > 0) this.planned.set(write, writes);
      else if (skipped.length === 0) this.needless.push(write);
    }
    return [...found.values()].flatMap(({ writes }) => writes);
  }

  async #revert(write: RecordedWrite, skipped: Skipped[]): Promise<PlannedWrite[]> {
    const operation = this.operationOf(write);
    const { intent, outcome } = write;
    const declared = async (): Promise<Write[]> =>
      (await operation.undo?.revert?.(
        operation,
        { before: intent.policy, after: outcome?.policy },
        this.#context,
      )) ?? [];
    const writes = await (operation.hooks?.revert?.({
      ...this.#context,
      path: intent.path,
      before: intent.hook,
      after: outcome?.hook,
      declared,
      skip: (id, reason) => void skipped.push({ id, reason }),
    }) ?? declared());
    return writes.map(asPlanned);
  }
}

export const undoChange: Handler = async ({ change_id: id }, context, services): Promise<FullPlan> => {
  const journal = journalOf(services);
  const change = findChange(journal, id);
  if (!services.isVisible(change.tool)) {
    throw refusal(`Change ${change.id} was made by ${change.tool}, which the tool filters turn off.`);
  }
  const recorded = outstanding(change);
  const staged = (stage: string): RecordedWrite[] => recorded.filter(({ intent }) => intent.stage === stage);
  const items = new Map<RecordId, RecordedWrite[]>();
  for (const write of staged('each'))
    items.set(recordOf(write), [...(items.get(recordOf(write)) ?? []), write]);

  const reversal = new Reversal(context, services);
  const writes = await reversal.chain(staged('last'));
  const chains = await context.map([...items], async ([id, own]) => ({
    id,
    writes: await reversal.chain(own),
  }));
  const each = chains.filter((chain) => chain.writes.length > 0);
  const setUp = await reversal.chain(staged('first'));

  const mark = (reverted: RecordedWrite[]): void => {
    try {
      journal.markReverted(
        change.id,
        reverted.map(({ intent }) => intent.intent),
      );
    } catch {
      // The write has happened. A second undo finds the record already as it was.
    }
  };
  const effectOf = ({ operation }: PlannedWrite): string | undefined =>
    services.operations.get(operation)?.endpoint.effect;
  const newIds: { was: unknown; now: unknown }[] = [];
  const reverted = new Set<RecordedWrite>();
  for (const [write, planned] of reversal.planned) {
    let left = planned.length;
    for (const step of planned) {
      step.onDone = (reply) => {
        const isRecreated =
          reversal.operationOf(write).endpoint.effect === 'delete' && effectOf(step) === 'create';
        const [was, now] = [Object.values(write.intent.path ?? {}), fieldOf(reply, 'id')];
        if (isRecreated && step === planned[0] && was.length === 1 && now !== undefined && now !== was[0])
          newIds.push({ was: was[0], now });
        if (--left > 0) return;
        reverted.add(write);
        mark([write]);
      };
    }
  }
  const recordsIn = (list: Iterable<RecordedWrite>): number => new Set([...list].map(recordOf)).size;
  const count = each.length || recordsIn(reversal.planned.keys());
  const deletes = [...reversal.planned.values()].flat().some((step) => effectOf(step) === 'delete');
  const ids = [...new Set([...reversal.planned.keys()].map(recordOf))].filter((record) =>
    /^[\w-]{1,40}$/.test(String(record)),
  );
  const which = count <= MOST_IDS_IN_QUESTION && ids.length === count ? ` (${ids.join(', ')})` : '';
  const how = deletes ? ' It deletes what that call added.' : '';
  return {
    undoes: change.id,
    isRedo: change.undoes !== undefined && !change.isRedo,
    ...(items.size > 0 ? { writes, each, afterAll: setUp } : { writes: [...writes, ...setUp] }),
    skipped: reversal.skipped,
    warnings: caveatsOf(
      [...reversal.planned.keys()].map((write) => ({ operation: reversal.operationOf(write) })),
    ),
    question: `Undo ${change.tool} of ${change.time}? This changes ${count} ${count === 1 ? 'record' : 'records'}${which}.${how}`,
    result({ succeeded }: Done) {
      mark(reversal.needless);
      const complete =
        reversal.skipped.length === 0 && reverted.size + reversal.needless.length === recorded.length;
      return {
        undid: change.id,
        tool: change.tool,
        complete,
        ...(!complete && {
          note: 'This stays the latest change. To undo an earlier one, give its change_id.',
        }),
        ...(newIds.length > 0 && { new_ids: newIds }),
        reverted: each.length > 0 ? succeeded.length : recordsIn(reverted),
      };
    },
  };
};

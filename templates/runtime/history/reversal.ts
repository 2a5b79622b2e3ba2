// Plans the way back from the writes of one call, last write first.
import type { Call, Contexts, Part, Skipped } from '../change/change.js';
import { checkPlan } from '../change/plan.js';
import { caveatsOf } from '../change/undoability.js';
import { asPlanned, type PlannedWrite, withReplies, writer } from '../change/writes.js';
import { isOutage, messageOf, ToolError } from '../errors.js';
import type { Context, Plan, RecordId, Write } from '../handler.js';
import type { RecordedWrite, StoredChange } from '../journal/format.js';
import type { Operation, Saved } from '../operation.js';
import { buildFrom } from '../paths.js';
import { idAt } from '../records/address.js';
import { hasDependents } from '../records/dependents.js';
import { finderOf } from '../records/lists.js';
import type { Shared } from '../tool.js';
import type { NewIds } from './new-ids.js';
import { hasHappened, lookForCreated, requestDigest, wasDeletedLater } from './outcomes.js';
import { idOf, journalOf, operationOf } from './stored.js';

export interface Chains {
  first: RecordedWrite[];
  each: RecordedWrite[][];
  last: RecordedWrite[];
}

/** What undo will do about one recorded write. */
export interface Way {
  recorded: RecordedWrite;
  /** Both are absent for a write that is left alone. */
  operation?: Operation;
  saved?: Saved;
  /** With those that an earlier undo turns out to have sent. */
  writes: PlannedWrite[];
  skipped: Skipped[];
  /** It cannot be told what became of a write, so no later undo could do more. */
  isUnknowable?: boolean;
}

export interface Reversal {
  part: Part;
  ways: Way[];
}

export interface Undoing {
  call: Call;
  change: StoredChange;
  /** The changes after it, newest first. */
  later: StoredChange[];
  newIds: NewIds;
}

/** Ends the whole undo, where another refusal only leaves a record alone. */
export class Forbidden extends ToolError {
  constructor(message: string) {
    super('invalid-input', message);
  }
}

const unsent = ({ writes }: Way): PlannedWrite[] => writes.filter(({ sent }) => !sent);

async function plannedFor(
  { recorded, skipped }: Way,
  operation: Operation,
  saved: Saved,
  { newIds, call }: Undoing,
  context: Context,
): Promise<PlannedWrite[]> {
  const { intent, outcome } = recorded;
  const writing = { ...context, write: writer };
  const declared = async (): Promise<Write[]> =>
    (await operation.undo?.revert?.(operation, saved, writing)) ?? [];
  const writes = await (operation.hooks?.revert?.({
    ...writing,
    path: newIds.repoint(operation, { path: intent.path }).path,
    before: intent.hook,
    after: outcome?.hook,
    declared,
    skip: (id, reason) => void skipped.push({ id, reason }),
    idNow: (kind, id) => newIds.idNow(kind, id),
  }) ?? declared());
  return writes.map(asPlanned).map((write) => {
    if (write.operation === intent.operation) write.undoes = { before: intent.hook, after: outcome?.hook };
    return keptWhileInUse(write, call.shared);
  });
}

/** Undo deletes no record that something depends on when its turn comes, unless a hook has its own rule. */
function keptWhileInUse(write: PlannedWrite, { operations }: Shared): PlannedWrite {
  const target = operations[write.operation]?.target;
  if (target?.effect !== 'delete' || !hasDependents(target.kind)) return write;
  write.options.skipIf ??= (context) => {
    const address = buildFrom(withReplies(write.request), target.address);
    return finderOf(target.kind, context).reasonToKeep(idAt(target.kind, address) as RecordId, address);
  };
  return write;
}

/** A create that an earlier undo sent must not be sent again. False when it cannot be told whether it went through. */
async function settleTried({ recorded, writes }: Way, { shared }: Call, context: Context): Promise<boolean> {
  for (const write of writes) {
    const [sentAt, operation] = [
      recorded.tried.get(requestDigest(write)),
      shared.operations[write.operation],
    ];
    if (sentAt === undefined || !operation || write.options.repeatable) continue;
    const found = await lookForCreated(operation, write, sentAt, context, shared);
    if (found === undefined) return false;
    if (found) write.sent = { reply: found };
  }
  return true;
}

async function wayFor(recorded: RecordedWrite, undoing: Undoing, context: Context): Promise<Way> {
  const { call, change, newIds } = undoing;
  const { intent, outcome } = recorded;
  const operation = operationOf(recorded, call.shared);
  if (!operation?.undo)
    throw new ToolError('invalid-input', `This version of the server cannot undo ${intent.operation}.`);
  const isRepeated = outcome?.state !== 'done' && wasDeletedLater(recorded, undoing.later, call.shared);
  const happened = !isRepeated && (await hasHappened(recorded, operation, Date.parse(change.time), context));
  const saved: Saved = {
    before: intent.policy,
    after: outcome?.policy,
    happened: happened === true,
    file: intent.file && { ...intent.file, path: journalOf(call).keptFile(change.id, intent.intent) },
    repoint: (id, request) => newIds.repoint(call.shared.operations[id], request),
  };
  const way: Way = { recorded, operation, saved, writes: [], skipped: [] };
  const unknowable = (reason: string): Way => ({
    ...way,
    writes: [],
    skipped: [{ id: idOf(recorded, call.shared), reason }],
    isUnknowable: true,
  });
  try {
    if (happened !== false) way.writes = await plannedFor(way, operation, saved, undoing, context);
  } catch (error) {
    if (isOutage(error) || outcome?.state === 'done') throw error;
    return unknowable(messageOf(error));
  }
  const hidden = way.writes.find(
    (write) => write.operation !== intent.operation && !call.visibility.mayWrite(write.operation),
  );
  if (hidden) throw new Forbidden(`Undoing this needs ${hidden.operation}, which the tool filters turn off.`);
  if (await settleTried(way, call, context))
    return { ...way, isUnknowable: outcome?.state !== 'done' && way.skipped.length > 0 };
  return unknowable(
    'An earlier undo may have brought it back, and another would make a second copy. Check it in the app.',
  );
}

/** The writes of a chain belong together, so one conflict leaves all of them in place. */
async function waysFor(chain: RecordedWrite[], undoing: Undoing, context: Context): Promise<Way[]> {
  const ways: Way[] = [];
  for (const recorded of chain.toReversed()) {
    try {
      ways.push(await wayFor(recorded, undoing, context));
    } catch (error) {
      if (isOutage(error) || error instanceof Forbidden) throw error;
      const skipped = [{ id: idOf(recorded, undoing.call.shared), reason: messageOf(error) }];
      return [{ recorded, writes: [], skipped }];
    }
  }
  return ways;
}

export async function planReversal(
  { first, each, last }: Chains,
  undoing: Undoing,
  contexts: Contexts,
): Promise<Reversal> {
  const { call } = undoing;
  const { context } = contexts;
  const leading = await waysFor(last, undoing, context);
  // The records of a merge would be taken from what it kept, and not get back what it deleted.
  const isBarred = leading.some(({ operation }) => operation === undefined);
  const records = await context.map(isBarred ? [] : each, (chain) => waysFor(chain, undoing, context));
  const setUp = isBarred ? [] : await waysFor(first, undoing, context);
  const ways = [...leading, ...records.flat(), ...setUp];

  const [writes, afterAll] = [leading.flatMap(unsent), setUp.flatMap(unsent)];
  const bulk = records.flatMap((own) => {
    const chain = own.flatMap(unsent);
    return own[0] && chain.length > 0 ? { id: idOf(own[0].recorded, call.shared), writes: chain } : [];
  });
  for (const chain of [
    [...writes, ...afterAll],
    ...bulk.map((entry) => [...writes.slice(0, 1), ...entry.writes]),
  ])
    for (const write of chain.slice(1)) write.waits = true;
  for (const write of bulk.length > 0 ? afterAll : []) write.waits = true;
  const warnings = caveatsOf(ways.filter((way) => unsent(way).length > 0));
  const plan: Plan =
    each.length > 0
      ? { writes, each: bulk, afterAll, warnings }
      : { writes: [...writes, ...afterAll], warnings };
  return { part: await checkPlan(plan, call, contexts, call), ways };
}

import type { JsonObject } from '../contract.js';
import { isOutage, ToolError } from '../errors.js';
import type { Context } from '../handler.js';
import { identityOf } from '../json.js';
import type { UndoPolicy } from '../operation.js';
import { fieldOf } from '../paths.js';
import type { PendingRead, ReadSetup } from '../reads/context.js';
import { keyOf } from '../records/address.js';
import type { Call, Invocation, Mention, Step } from './change.js';
import { checkWrite } from './check.js';
import { describeCall, describePart, type PartDescription } from './describe.js';
import { addressOf, type Edit, editsOf, sideEffectsOf } from './edits.js';
import { type CallPart, contextsOver, planCall } from './plan.js';
import { EVERY_LIST, EVERYTHING, PlannedState, type Series, unforeseeable } from './planned-state.js';
import { asPlanned, type PlannedWrite, referencesIn, writer } from './writes.js';

export interface Composed extends CallPart {
  description: PartDescription;
  /** The records that each write leaves, as they will be. */
  afterwards: Map<Step, JsonObject[]>;
}

function recordKeyOf(step: Step): string {
  const { target, endpoint } = step.operation;
  if (target) return keyOf(target.kind, addressOf(step) ?? {});
  // Nothing says what the write is about, so its path has to.
  return identityOf(endpoint.effect === 'create' ? step.write : [endpoint.path, step.request.path]);
}

/** A field that the body spells in another way than the record cannot be laid over it. */
function isRespelled({ was, fields = {} }: Edit, undo: UndoPolicy | undefined): boolean {
  const view = undo?.asBody?.(was) ?? was;
  return Object.keys(fields).some((name) => fieldOf(view, name) !== fieldOf(was, name));
}

/** Plans calls one after another, each on the state that those before it will have left. */
export class Composer {
  readonly #call: Call;
  readonly #state: PlannedState;
  readonly #reads: ReadSetup;
  readonly #series: Series;
  readonly #latestWrites = new Map<string, PlannedWrite>();
  /** By a record's key, the writes that have changed it on the side since it was last written. */
  readonly #sideWrites = new Map<string, PlannedWrite[]>();

  constructor(call: Call, series: Series) {
    const state = new PlannedState(call.shared.kinds, series);
    this.#series = series;
    this.#call = call;
    this.#state = state;
    this.#reads = { ...call.reads, through: (read) => state.read(read) };
  }

  /** Rejects when the call is refused, and then leaves no trace of it. */
  async add(invocation: Invocation, index: number): Promise<Composed> {
    const state = this.#state;
    state.relied.clear();
    state.doubt = undefined;
    const contexts = contextsOver(this.#reads);
    let part: Composed;
    try {
      const planned = await planCall(invocation, contexts, this.#call);
      const relied = [...state.relied];
      const description = await describeCall(planned, this.#call, contexts.context, this.#lenient());
      if (state.doubt) throw state.doubt;
      part = {
        ...planned,
        description,
        afterwards: new Map(),
        needs: [...new Set([...relied, ...this.#earlierWrites(planned.steps)])],
        buildsOn: description.records.flatMap(({ key }) => this.#sideWrites.get(key) ?? []),
        contexts: undefined,
      };
    } catch (error) {
      // A handler may count on a field that only the app will give a new record.
      throw (
        state.doubt ??
        (error instanceof TypeError && index > 0 ? unforeseeable(index - 1, this.#series) : error)
      );
    }
    const prepared: Step[] = [];
    for (const step of part.steps) {
      try {
        for (const extra of await this.#preparations(step)) {
          const { context } = contextsOver(this.#reads);
          const alone = { ...part, first: [extra], each: [], last: [], steps: [extra] };
          part.description.records.push(...(await describePart(alone, this.#call, context, this.#lenient())));
          prepared.push(extra);
          await this.#apply(extra, index);
        }
        part.afterwards.set(step, await this.#apply(step, index));
      } catch (error) {
        if (isOutage(error) && !(error instanceof TypeError)) throw error;
        state.unsettle([EVERYTHING], index);
      }
    }
    return { ...part, first: [...prepared, ...part.first], steps: [...prepared, ...part.steps] };
  }

  /** A read beside the calls, which shows as much of them as can be foreseen. */
  read(read: PendingRead, onDoubt: () => void): Promise<unknown> {
    return this.#state.read({ ...read, bestEffort: true, onDoubt });
  }

  /** The index of the call after which the record is gone. */
  deletedBy({ kind, id }: Mention): number | undefined {
    const record = this.#state.planned(kind, id);
    return record?.isGone ? record.call : undefined;
  }

  #lenient(): Context {
    return contextsOver({
      ...this.#reads,
      through: (read) => this.#state.read({ ...read, bestEffort: true }),
    }).context;
  }

  /** The writes of earlier calls that these refer to, or whose records they write again. */
  #earlierWrites(steps: Step[]): PlannedWrite[] {
    const own = new Set(steps.map(({ write }) => write));
    const references = steps.flatMap(({ request }) => referencesIn(request));
    if (references.some(({ isKnowable }) => !isKnowable)) {
      throw new ToolError(
        'invalid-input',
        `It needs the id of a record that the app makes by itself for an earlier call. Put it in a second ${this.#series.noun}.`,
      );
    }
    if (
      steps.some(
        (step) =>
          step.version !== undefined &&
          this.#latestWrites.get(recordKeyOf(step))?.operation === step.write.operation,
      )
    ) {
      throw new ToolError(
        'invalid-input',
        'An earlier call edits this record, so it will not have the version that this one expects. Give the version with the first call only.',
      );
    }
    const earlier = steps.flatMap((step) => this.#latestWrites.get(recordKeyOf(step)) ?? []);
    for (const step of steps) this.#latestWrites.set(recordKeyOf(step), step.write);
    return [...references.map(({ write }) => write).filter((write) => !own.has(write)), ...earlier];
  }

  /** What the app would create on the side is created outright, where undo can then remove it. */
  async #preparations({ operation, request, current }: Step): Promise<Step[]> {
    const { shared, journal, visibility } = this.#call;
    if (!journal || !operation.hooks?.prepare || (operation.current && current === undefined)) return [];
    const contexts = contextsOver(this.#reads);
    const writes = await operation.hooks.prepare({ ...contexts.context, request, current, write: writer });
    const steps: Step[] = [];
    for (const write of writes.map(asPlanned)) {
      const own = shared.operations[write.operation];
      if (!own?.undoneBy || ![write.operation, ...own.undoneBy].every((id) => visibility.mayWrite(id)))
        continue;
      steps.push(await checkWrite({ write, operation: own }, { pending: new Set() }, contexts, this.#call));
    }
    return steps;
  }

  /** Each write sees those before it, or two that count the same thing would each count one. */
  async #apply(step: Step, index: number): Promise<JsonObject[]> {
    const [state, { shared }] = [this.#state, this.#call];
    const { endpoint, hooks, lock, target, undo } = step.operation;
    const { context } = contextsOver(this.#reads);
    const [edits, more] = [await editsOf(step, context, shared), await sideEffectsOf(step, context, shared)];
    for (const edit of edits)
      state.apply(isRespelled(edit, undo) ? { ...edit, fields: undefined } : edit, index, step.write);
    for (const { kind, address } of edits) this.#sideWrites.delete(keyOf(kind, address));
    for (const edit of more) {
      state.apply(edit, index, undefined);
      const key = keyOf(edit.kind, edit.address);
      if (!this.#sideWrites.get(key)?.push(step.write)) this.#sideWrites.set(key, [step.write]);
    }
    // What lies below a record in a tree goes along unchanged when it moves.
    const isMove = target?.effect === 'update' && target.kind.parent !== undefined;
    if (lock === 'all' && !hooks?.sideEffects && !isMove) state.unsettle([EVERYTHING], index);
    if (edits.length === 0 && !hooks?.foresee)
      state.unsettle([endpoint.effect === 'create' ? EVERY_LIST : EVERYTHING], index);
    return edits.filter(({ effect }) => effect !== 'delete').map((edit) => state.after(edit));
  }
}

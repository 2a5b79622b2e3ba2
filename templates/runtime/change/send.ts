import { isOutage, messageOf, ToolError } from '../errors.js';
import type { RecordId } from '../handler.js';
import { unscopedContext } from '../reads/context.js';
import { mapBounded } from '../reads/pool.js';
import { asRecordId, idAt } from '../records/address.js';
import { ACCEPTED, unfinished } from '../results/http.js';
import {
  type Call,
  type Change,
  type Contexts,
  type Ending,
  isPlanned,
  type LaterPart,
  type Part,
  type Sent,
  type Step,
  type Unit,
} from './change.js';
import { addressOf } from './edits.js';
import { contextsOver } from './plan.js';
import { type Position, Recorder } from './record.js';
import { inRounds } from './rounds.js';
import { type Courier, sendWrite } from './send-write.js';
import { type PlannedWrite, referencesIn } from './writes.js';

/** So many failures in a row mean that the app is down, and the rest would only wait for it. */
const OUTAGES_BEFORE_STOPPING = 8;
/** A longer chain is a bulk change in all but name, so it shows progress and can be stopped. */
const LONGEST_UNIT = 10;
const MOST_IDS_LEFT = 100;
export const LEFT_OUT = 'The user left it out.';

function nameOfStep({ operation, request }: Step): string {
  const ids = Object.values(request.path ?? {}).filter((id) => typeof id !== 'object');
  return [operation.endpoint.id, ...ids].join(' ');
}

function unitsOf(chain: Step[]): Unit[] {
  const units: Unit[] = [];
  for (const step of chain) {
    const continues = chain.length <= LONGEST_UNIT || referencesIn(step.request).length > 0;
    if (continues && units.length > 0) units.at(-1)?.steps.push(step);
    else units.push({ id: nameOfStep(step), steps: [step] });
  }
  return units;
}

/** Beside `each`, a short chain only prepares or tidies up, and does not count. */
function countsIn(part: Part, chain: Step[]): boolean {
  return part.each.length === 0 || chain.length > LONGEST_UNIT;
}

export function sizeOf(part: Part | LaterPart): number {
  if (!isPlanned(part)) return part.units;
  const chains = [part.first, part.last].filter((chain) => countsIn(part, chain));
  return part.each.length + chains.flatMap(unitsOf).length;
}

function idOfStep(step: Step): RecordId | undefined {
  const [kind, address] = [step.operation.target?.kind, addressOf(step)];
  return asRecordId(kind && address && idAt(kind, address));
}

function idsLeft({ state, part, notAttempted }: Sent): RecordId[] {
  if (state !== 'unsent' || notAttempted.length > 0) return notAttempted;
  return [...new Set((part?.steps ?? []).flatMap((step) => idOfStep(step) ?? []))];
}

/** Sends the parts of a change in order, and keeps what became of each. */
export class Sending {
  /** Whether any write may have reached the app. */
  sentAny = false;
  readonly #call: Call;
  readonly #change: Change;
  readonly #courier: Courier;
  readonly #total: number;
  readonly #isBulk: boolean;
  /** The writes that were left out, once their turn has come. */
  readonly #passed = new Set<PlannedWrite>();
  #begun = 0;
  #finished = 0;
  #outages = 0;
  #stopped: string | undefined;

  constructor(call: Call, change: Change) {
    this.#call = call;
    this.#change = change;
    this.#total = change.parts.reduce((sum, part) => sum + sizeOf(part), 0);
    this.#isBulk =
      this.#total > 1 || change.parts.some((part) => (isPlanned(part) ? part : part.shown)?.each.length);
    this.#courier = {
      call,
      reads: { ...call.reads, signal: undefined },
      recorder: new Recorder(call, change.header, this.#total),
      onSend: () => {
        this.sentAny = true;
      },
    };
  }

  async run(): Promise<Ending> {
    const { recorder } = this.#courier;
    const parts: Sent[] = [];
    let left = 0;
    this.#call.caller.signal.throwIfAborted();
    try {
      for (const [index, part] of this.#change.parts.entries()) {
        const end = this.#finished + sizeOf(part);
        const sent = await this.#part(part, index);
        parts.push(sent);
        left += sent.state === 'unsent' ? sizeOf(part) : sent.notAttempted.length;
        if (this.#stopped === undefined && this.#finished < end) this.#advance(end - this.#finished);
      }
    } finally {
      const ids = parts.flatMap(idsLeft).slice(0, MOST_IDS_LEFT);
      recorder.close(this.#stopped === undefined ? undefined : { reason: this.#stopped, left, ids });
    }
    return { parts, stopped: this.#stopped, undo: recorder.report(), storedAs: recorder.storedAs };
  }

  /** Asked before anything new is begun. */
  #mustStop(): boolean {
    const { signal, leaving } = this.#call.caller;
    if (signal.aborted) this.#stopped ??= 'Stopped: the call was cancelled.';
    if (leaving?.aborted && this.#total > 1)
      this.#stopped ??= 'Stopped: the client left, or the server was told to stop.';
    if (this.#outages >= OUTAGES_BEFORE_STOPPING) this.#stopped ??= 'Stopped: the app kept failing.';
    return this.#stopped !== undefined;
  }

  #advance(units: number): void {
    const every = Math.ceil(this.#total / 100);
    const before = this.#finished;
    this.#finished = Math.min(before + units, this.#total);
    const isNews =
      Math.floor(this.#finished / every) > Math.floor(before / every) ||
      (this.#finished === this.#total && before < this.#total);
    if (this.#isBulk && isNews) this.#call.caller.progress?.(this.#finished, this.#total);
  }

  async #part(given: Part | LaterPart, index: number): Promise<Sent> {
    const sent: Sent = {
      part: undefined,
      succeeded: [],
      failures: [],
      skipped: [],
      notAttempted: [],
      warnings: [],
      state: 'sent',
    };
    sent.part = isPlanned(given) ? given : given.shown;
    if (sizeOf(given) > 0 && this.#mustStop())
      return { ...sent, state: 'unsent', notAttempted: sent.part?.each.map(({ id }) => id) ?? [] };
    let part: Part;
    try {
      part = isPlanned(given) ? given : await given.plan(contextsOver(this.#courier.reads));
    } catch (error) {
      this.#count(error);
      return { ...sent, state: 'broken', error };
    }
    const earlier = [...part.needs, ...(part.follows ?? [])];
    if (earlier.some((write) => !write.sent && !this.#passed.has(write)))
      return { ...sent, state: 'blocked' };
    Object.assign(sent, { part, failures: [...part.refused], warnings: [...(part.plan.warnings ?? [])] });
    const place =
      this.#change.parts.length > 1 || part.tool !== this.#call.listing.name
        ? { call: index, tool: part.tool }
        : {};
    const isFresh = index === 0 || !isPlanned(given);

    const failed = await this.#chain(
      part,
      sent,
      { ...place, stage: 'first' },
      isFresh ? part.contexts : undefined,
    );
    if (failed) return { ...sent, state: 'broken' };
    const unscoped = unscopedContext(this.#courier.reads);
    const nextReads = inRounds(part.each, this.#courier.reads);
    await mapBounded(part.each, async (unit) => {
      if (this.#mustStop()) return void sent.notAttempted.push(unit.id);
      const position: Position = { ...place, stage: 'each', item: unit.id, unit: this.#begun++ };
      const reads = nextReads();
      const isSound = await this.#unit(unit, sent, position, () => contextsOver(reads, unscoped));
      // One whose every write was skipped did not go through.
      if (isSound && (unit.steps.length === 0 || unit.steps.some(({ write }) => write.sent)))
        sent.succeeded.push(unit.id);
      this.#advance(1);
    });
    const order = new Map(part.each.map(({ id }, at) => [id, at]));
    sent.succeeded.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
    if (sent.failures.length + sent.notAttempted.length === 0)
      await this.#chain(part, sent, { ...place, stage: 'last' });
    else if (part.last.length > 0)
      sent.warnings.push(
        `Not sent, since some records failed: ${part.last.slice(0, LONGEST_UNIT).map(nameOfStep).join(', ')}.`,
      );
    const pending = part.steps.filter(({ write }) => write.sent?.head?.status === ACCEPTED).length;
    if (pending > 0) sent.warnings.push(unfinished(pending));
    return sent;
  }

  /** Sends in order up to the first failure, and gives whether there was one. */
  async #chain(part: Part, sent: Sent, position: Position, planning?: Contexts): Promise<boolean> {
    const chain = position.stage === 'first' ? part.first : part.last;
    const [units, counts] = [unitsOf(chain), countsIn(part, chain)];
    // What planning read still holds for the very first write, unless that must see whether it changed.
    const contextsOf = (step: Step): Contexts =>
      planning && step === chain[0] && !step.write.options.seen && !step.write.options.skipIf
        ? planning
        : contextsOver(this.#courier.reads);
    for (const [at, unit] of units.entries()) {
      if (at > 0 && this.#mustStop()) {
        for (const { id } of units.slice(at)) sent.notAttempted.push(id);
        return false;
      }
      if (
        !(await this.#unit(unit, sent, { ...position, unit: counts ? this.#begun++ : undefined }, contextsOf))
      )
        return true;
      if (counts) this.#advance(1);
    }
    return false;
  }

  async #unit(
    { id, steps }: Unit,
    sent: Sent,
    position: Position,
    contextsOf: (step: Step) => Contexts,
  ): Promise<boolean> {
    const leftOut = steps.filter(({ write }) => write.isLeftOut);
    for (const { write } of leftOut) this.#passed.add(write);
    if (leftOut[0]) sent.skipped.push({ id: position.item ?? idOfStep(leftOut[0]) ?? id, reason: LEFT_OUT });
    try {
      for (const step of steps.filter(({ write }) => !write.isLeftOut)) {
        const reason = await sendWrite(step, position, contextsOf(step), this.#courier);
        if (reason !== undefined) sent.skipped.push({ id: position.item ?? nameOfStep(step), reason });
      }
      this.#outages = 0;
      return true;
    } catch (error) {
      sent.error ??= error;
      this.#count(error);
      const done = steps.filter(({ write }) => write.sent).length;
      const partly = done > 0 ? ` Its first ${done} of ${steps.length} writes were done.` : '';
      const unknown = error instanceof ToolError && error.outcomeUnknown;
      sent.failures.push({ id, error: messageOf(error) + partly, ...(unknown && { outcome: 'unknown' }) });
      return false;
    }
  }

  #count(error: unknown): void {
    const isRecordOnly = !isOutage(error) || (error instanceof ToolError && error.kind === 'unauthorized');
    this.#outages = isRecordOnly ? 0 : this.#outages + 1;
  }
}

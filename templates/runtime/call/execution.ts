import { withReplies, writer } from '../change/writes.js';
import type { Caller } from '../contract.js';
import { messageOf, ToolError } from '../errors.js';
import type { Context, Planned, RecordId } from '../handler.js';
import type { Position, Recorder } from '../journal/recorder.js';
import { ALL, type Locks } from '../locks/locks.js';
import type { Operation } from '../operation.js';
import { createContext, type ReadSetup, unscopedContext } from '../reads/context.js';
import { mapBounded } from '../reads/pool.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { type Failure, isOutage, type Reviewed, type Skipped } from './review.js';
import { refreshStep, type Step } from './step.js';

/** So many failures in a row mean that the app is down, and the rest would only wait for it. */
const OUTAGES_BEFORE_STOPPING = 8;

/** Sends a reviewed plan, each write at most once, and keeps what became of it. */
export class Execution {
  readonly replies = new Map<Planned, unknown>();
  readonly succeeded: RecordId[] = [];
  readonly failures: Failure[];
  readonly skipped: Skipped[];
  readonly notAttempted: RecordId[] = [];
  readonly warnings: string[];
  /** Whether any write may have reached the app. */
  sentAny = false;
  firstError: unknown;
  readonly #reviewed: Reviewed;
  readonly #setup: ReadSetup;
  readonly #recorder: Recorder;
  readonly #wire: Locks | undefined;
  #outages = 0;

  /** `setup` has no signal: a chain that has begun is finished, so that no record is left half changed. */
  constructor(reviewed: Reviewed, setup: ReadSetup, recorder: Recorder, wire: Locks | undefined) {
    this.#wire = wire;
    this.#reviewed = reviewed;
    this.#setup = setup;
    this.#recorder = recorder;
    this.failures = [...reviewed.failures];
    this.skipped = [...(reviewed.plan.skipped ?? [])];
    this.warnings = [...(reviewed.plan.warnings ?? [])];
  }

  /** Rejects when one of the leading writes fails. Other failures are collected. */
  async run({ signal, progress }: Caller): Promise<void> {
    const { first, each, last } = this.#reviewed;
    signal.throwIfAborted();
    for (const step of first) await this.#send(step, { stage: 'first' });

    const unscoped = unscopedContext(this.#setup);
    const every = Math.ceil(each.length / 100);
    let finished = 0;
    await mapBounded(each, async ({ id, steps }) => {
      if (signal.aborted || this.#outages >= OUTAGES_BEFORE_STOPPING) this.notAttempted.push(id);
      else {
        if (await this.#chain(id, steps, { stage: 'each', item: id }, unscoped)) this.succeeded.push(id);
        if (++finished % every === 0 || finished === each.length) progress?.(finished, each.length);
      }
    });
    const order = new Map(each.map(({ id }, index) => [id, index]));
    this.succeeded.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));

    if (this.notAttempted.length > 0) {
      this.warnings.push(
        signal.aborted ? 'Stopped: the call was cancelled.' : 'Stopped: the app kept failing.',
      );
    }
    if (last.length === 0) return;
    if (this.failures.length + this.notAttempted.length === 0) {
      await this.#chain(nameOf(last[0] as Step), last, { stage: 'last' });
    } else this.warnings.push(`Not sent, since some records failed: ${last.map(nameOf).join(', ')}.`);
  }

  /** True when the chain went through. One whose every write was skipped did not. */
  async #chain(id: RecordId, steps: Step[], position: Position, unscoped?: Context): Promise<boolean> {
    const done = (): number => steps.filter(({ write }) => this.replies.has(write)).length;
    try {
      for (const step of steps) await this.#send(step, position, unscoped);
      this.#outages = 0;
      return steps.length === 0 || done() > 0;
    } catch (error) {
      this.firstError ??= error;
      const recordOnly = !isOutage(error) || (error instanceof ToolError && error.kind === 'unauthorized');
      this.#outages = recordOnly ? 0 : this.#outages + 1;
      const partly = done() > 0 ? ` Its first ${done()} of ${steps.length} writes were done.` : '';
      const unknown = error instanceof ToolError && error.outcomeUnknown;
      this.failures.push({ id, error: messageOf(error) + partly, ...(unknown && { outcome: 'unknown' }) });
      return false;
    }
  }

  async #send(planned: Step, position: Position, unscoped = unscopedContext(this.#setup)): Promise<void> {
    const { upstream, hooks, admit } = this.#setup;
    const { write, operation } = planned;
    const context = createContext(this.#setup, unscoped);
    const reason = await write.options.skipIf?.(context);
    if (reason !== undefined) {
      this.skipped.push({ id: position.item ?? nameOf(planned), reason });
      return;
    }
    // Only the very first write of a plan can rely on what planning read.
    const fresh = planned === this.#reviewed.first[0] && !planned.deferred && !write.options.seen;
    const request = withReplies(planned.request, this.replies) as ApiRequest;
    const step = fresh
      ? planned
      : await refreshStep(planned, request, { upstream, hooks, context, unscoped });
    upstream.describe(operation.endpoint, step.final);
    admit?.();

    const entry = await this.#recorder.intend(step, position, context);
    const afterwards = (): Context =>
      createContext(this.#setup, position.stage === 'each' ? unscoped : undefined);
    let reply: unknown;
    try {
      this.sentAny = true;
      reply = await this.#transmit(operation, step.final, write.options.overlaps);
      await verify(step, reply, afterwards());
    } catch (error) {
      const unknown = !(error instanceof ToolError) || error.outcomeUnknown;
      const cleanedUp = unknown ? await this.#cleanUp(step, error, afterwards()) : undefined;
      entry.failed(unknown && !cleanedUp);
      if (cleanedUp) throw cleanedUp;
      throw unknown ? outcomeUnknown(error, step) : error;
    }
    this.replies.set(write, reply);
    await entry.done(reply, afterwards());
    write.onDone?.(reply);
  }

  async #transmit({ endpoint }: Operation, request: ApiRequest, overlaps = false): Promise<unknown> {
    const release = overlaps ? undefined : await this.#wire?.acquire(new Set([ALL]));
    return this.#setup.upstream.send(endpoint, request).finally(release);
  }

  /** The error to give once a crashed write's remains are gone. A gateway's 5xx proves no crash. */
  async #cleanUp(step: Step, error: unknown, context: Context): Promise<ToolError | undefined> {
    if (!(error instanceof ToolError) || error.status !== 500) return undefined;
    const { operation, request, current } = step;
    try {
      const remedy = await operation.hooks?.cleanUp?.({ ...context, request, current, write: writer });
      if (!remedy) return undefined;
      for (const write of remedy.writes) {
        const remover = this.#setup.operations.get(write.operation);
        if (!remover) return undefined;
        await this.#transmit(remover, write.request);
      }
      return context.refuse(remedy.say);
    } catch {
      // The remains may still be there, which "outcome unknown" then says.
      return undefined;
    }
  }
}

function nameOf({ operation, request }: Step): string {
  const ids = Object.values(request.path ?? {}).filter((id) => typeof id !== 'object');
  return [operation.endpoint.id, ...ids].join(' ');
}

/** A refusal means that the app did not do it. Any other failure leaves the question open. */
async function verify(
  { operation, request, current }: Step,
  reply: unknown,
  context: Context,
): Promise<void> {
  const refusals = new Set<unknown>();
  const refuse: Context['refuse'] = (message, kind) => {
    const refusal = context.refuse(message, kind);
    refusals.add(refusal);
    return refusal;
  };
  try {
    await operation.hooks?.verify?.({ ...context, refuse, request, current, reply });
  } catch (error) {
    if (refusals.has(error)) throw error;
    const message = `The app accepted the write, but checking it failed: ${messageOf(error)}`;
    throw new ToolError('upstream-unavailable', message, { outcomeUnknown: true });
  }
}

function outcomeUnknown(error: unknown, { operation }: Step): ToolError {
  const how = operation.checkWith ? `with ${operation.checkWith}` : 'by reading the record';
  return new ToolError(
    error instanceof ToolError ? error.kind : 'upstream-unavailable',
    `Outcome unknown: the write was sent once and may have been applied. Check ${how} before you repeat it. ${messageOf(error)}`,
    { outcomeUnknown: true },
  );
}

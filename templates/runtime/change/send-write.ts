// One write, from its last check to its reply. It goes out at most once.
import { messageOf, ToolError } from '../errors.js';
import type { Context } from '../handler.js';
import { ALL } from '../locks/locks.js';
import type { ReadSetup } from '../reads/context.js';
import { type Answer, answerOf } from '../results/http.js';
import type { Call, Contexts, Step } from './change.js';
import { checkWrite } from './check.js';
import { contextsOver } from './plan.js';
import type { Position, Recorder } from './record.js';
import { verifyReply } from './verify.js';
import { asPlanned, writer } from './writes.js';

export interface Courier {
  call: Call;
  /** Has no signal: a unit that has begun is finished, so that no record is left half changed. */
  reads: ReadSetup;
  recorder: Recorder;
  /** Called when a write may be about to reach the app. */
  onSend(): void;
}

/** Gives the reason when the write skips itself. `contexts` must be no older than the last write to its record. */
export async function sendWrite(
  planned: Step,
  position: Position,
  contexts: Contexts,
  courier: Courier,
): Promise<string | undefined> {
  const { call, reads, recorder } = courier;
  const { write } = planned;
  const reason = await write.options.skipIf?.(contexts.context);
  if (reason !== undefined) return reason;
  const step = await checkWrite(planned, 'sending', contexts, call);
  reads.admit?.();

  const entry = await recorder.intend(step, planned.ofNewRecord, position, contexts.context);
  const afterwards = (): Context =>
    contextsOver(reads, position.stage === 'each' ? contexts.unscoped : undefined).context;
  let answer: Answer;
  try {
    courier.onSend();
    write.watcher?.sending();
    answer = await transmit(step, call);
    await verifyReply(step, answer.reply, afterwards());
  } catch (error) {
    const unknown = !(error instanceof ToolError) || error.outcomeUnknown;
    const cleanedUp = unknown ? await cleanUp(step, error, courier) : undefined;
    entry.failed(unknown && !cleanedUp);
    if (unknown && !cleanedUp) throw outcomeUnknown(error, step);
    write.watcher?.refused();
    throw cleanedUp ?? error;
  }
  write.sent = answer;
  const context = afterwards();
  await entry.done(answer.reply, context);
  await write.watcher?.done(step.request, step.current, context);
  return undefined;
}

async function transmit(
  { operation, final, write }: Step,
  { wire, upstream, startedAt, shared: { mask } }: Call,
): Promise<Answer> {
  const release = write.options.overlaps ? undefined : await wire?.acquire(new Set([ALL]));
  return answerOf((onReply) =>
    upstream.send(operation.endpoint, final, { onReply, mask, tokenProvenSince: startedAt }),
  ).finally(release);
}

/** The error to give once a crashed write's remains are gone. A gateway's 5xx proves no crash. */
async function cleanUp(
  { operation, request, current }: Step,
  error: unknown,
  { call, reads }: Courier,
): Promise<ToolError | undefined> {
  if (!(error instanceof ToolError) || error.status !== 500) return undefined;
  const { context } = contextsOver(reads);
  try {
    const remedy = await operation.hooks?.cleanUp?.({ ...context, request, current, write: writer });
    if (!remedy) return undefined;
    for (const write of remedy.writes.map(asPlanned)) {
      const remover = call.shared.operations[write.operation];
      if (!remover) return undefined;
      await transmit(
        await checkWrite({ write, operation: remover }, 'sending', contextsOver(reads), call),
        call,
      );
    }
    return context.refuse(remedy.say);
  } catch {
    // The remains may still be there, which "outcome unknown" then says.
    return undefined;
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

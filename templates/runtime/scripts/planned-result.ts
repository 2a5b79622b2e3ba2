// What a write tool will return, as far as that is known before anything is sent.
import type { Call, Step } from '../change/change.js';
import type { Composed } from '../change/compose.js';
import { fieldsIn } from '../change/edits.js';
import { nonEmpty } from '../change/report.js';
import { resultOf } from '../change/single-call.js';
import type { JsonObject } from '../contract.js';
import type { Context } from '../handler.js';
import { overlay } from '../paths.js';
import { trimmed } from '../results/trim.js';

/** An app is taken to answer with the record as it will be. */
function likelyReply(step: Step, { afterwards }: Composed): unknown {
  const { operation, write, final, current } = step;
  const { effect, reply } = operation.endpoint;
  if (effect === 'delete') return null;
  const own = afterwards.get(step) ?? [];
  if (reply.types?.join() === 'array') return own;
  const body = fieldsIn(final.body);
  return own[0] ?? overlay(current ?? {}, effect === 'create' ? { id: write.ref('id'), ...body } : body);
}

export async function plannedResult(call: Call, part: Composed, context: Context): Promise<JsonObject> {
  const replies = new Map<unknown, unknown>(part.steps.map((step) => [step.write, likelyReply(step, part)]));
  const succeeded = part.each.map(({ id }) => id);
  const report = nonEmpty({ warnings: part.plan.warnings ?? [], failures: part.refused });
  // A result that needs more than is known must not undo a write that is already planned.
  const { fields } = await resultOf(call, part, succeeded, context, (write) => ({
    reply: replies.get(write),
  })).catch(() => ({ fields: {} }));
  return { ...(call.server.previewGate ? { result: fields } : trimmed(call, fields)), ...report };
}

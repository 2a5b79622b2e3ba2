import { mapArguments, resolveArguments } from '../arguments/mapping.js';
import { PlannedWrite, writer } from '../change/writes.js';
import type { Dialog, JsonObject, ToolResult } from '../contract.js';
import { messageOf, ToolError } from '../errors.js';
import type { Context, Done } from '../handler.js';
import { Recorder } from '../journal/recorder.js';
import { ALL } from '../locks/locks.js';
import { buildFrom } from '../paths.js';
import { createContext, readThrough, unscopedContext } from '../reads/context.js';
import { type Assembled, assemble } from '../results/assemble.js';
import { finish } from '../results/result.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import type { Call } from './call.js';
import { ask, mayAsk, redeemApproval } from './confirmation.js';
import { Execution } from './execution.js';
import { executed, previewOf } from './preview.js';
import { type FullPlan, planDigest, questionOf, type Reviewed, review, undoOutlook } from './review.js';

const MOST_NAMED_FAILURES = 20;

interface Prepared extends Reviewed {
  request: ApiRequest;
  context: Context;
}

export async function runWrite(call: Call): Promise<ToolResult | Dialog> {
  const { server, settings, control, services, upstream } = call;
  if (server.previewGate && !(settings.allowWrites && control.confirmed)) {
    return finish(call, { fields: await preview(call) });
  }
  const approved = redeemApproval(call);
  const { prepared, release } = await prepareUnderLock(call);
  try {
    const asked = mayAsk(call) ? await questionOf(prepared, prepared.context) : undefined;
    if (asked !== undefined) {
      const outlook = await undoOutlook(prepared, prepared.context, services.journal !== undefined);
      const question = upstream.secrets.scrub(`${asked} ${outlook}`);
      const digest = planDigest(prepared, question);
      if (digest !== approved) {
        const outcome = ask(call, question, digest);
        return 'pending' in outcome ? finish(call, { fields: outcome.pending }) : outcome;
      }
    }
    return await carryOut(call, prepared);
  } finally {
    release();
  }
}

async function prepare(call: Call): Promise<Prepared> {
  const { tool, shared, settings, server, services, upstream } = call;
  const unscoped = unscopedContext(call.reads);
  const context = createContext(call.reads, unscoped);
  const args = await resolveArguments(tool, call.args, shared.hooks, context);
  const { request, version } = await mapArguments(tool, args, settings, server.info.api.envPrefix);
  const plan = tool.handler
    ? ((await tool.handler(args, { ...context, request, write: writer }, services)) as FullPlan)
    : { writes: [new PlannedWrite(tool.operation?.endpoint.id ?? '', request)] };
  const checker = { upstream, hooks: shared.hooks, context, unscoped };
  return { ...(await review(plan, services.operations, checker, version)), request, context };
}

/** Only a plan knows its records. So plan, lock them, and plan again if anything was written meanwhile. */
async function prepareUnderLock(call: Call): Promise<{ prepared: Prepared; release: () => void }> {
  const { locks, caller, tool } = call;
  let held = new Set(tool.exclusive ? [ALL] : []);
  let release = tool.exclusive ? await locks.acquire(held, caller.signal) : (): void => undefined;
  try {
    for (;;) {
      const writesBefore = locks.writes;
      const prepared = await prepare(call);
      if (held.has(ALL) || [...prepared.keys].every((key) => held.has(key))) return { prepared, release };
      release();
      held = new Set([...held, ...prepared.keys]);
      release = await locks.acquire(held, caller.signal);
      if (locks.writes === writesBefore) return { prepared, release };
    }
  } catch (error) {
    release();
    throw error;
  }
}

async function preview(call: Call): Promise<JsonObject> {
  const { tool, settings, server, services } = call;
  if (!settings.allowWrites) {
    const { request } = await mapArguments(tool, call.args, settings, server.info.api.envPrefix);
    return previewOf(call, { operation: tool.operation, request });
  }
  const prepared = await prepare(call);
  const { steps, plan, context, failures } = prepared;
  const outlook =
    steps.length > 0 ? [await undoOutlook(prepared, context, services.journal !== undefined)] : [];
  const shown = previewOf(call, {
    operation: steps[0]?.operation,
    request: steps[0]?.final ?? {},
    writes: steps.length,
    summary: (await questionOf(prepared, context)) ?? plan.question,
    warnings: [...(plan.warnings ?? []), ...outlook],
  });
  return { ...shown, ...nonEmpty({ failures, skipped: plan.skipped ?? [] }) };
}

async function carryOut(call: Call, prepared: Prepared): Promise<ToolResult> {
  const { plan } = prepared;
  const recorder = new Recorder(call.services.journal, call.listing.name, plan);
  const reads = { ...call.reads, signal: undefined };
  const execution = new Execution(prepared, reads, recorder, call.wire);
  call.cache?.clear();
  try {
    await execution.run(call.caller);
  } catch (error) {
    if (!execution.sentAny) throw error;
    throw withProgress(error, execution, prepared, recorder.report());
  } finally {
    recorder.close();
    call.cache?.clear();
    if (execution.sentAny) call.locks.writes++;
  }
  const { failures, skipped, notAttempted, warnings, replies } = execution;
  if (failures.length > 0 && replies.size === 0) throw allFailed(execution, recorder.report());

  let assembled: Assembled = { fields: {} };
  try {
    assembled = await resultOf(call, prepared, execution, createContext(reads));
  } catch (error) {
    if (replies.size === 0) throw error;
    warnings.push(`The change was made, but its result could not be read: ${messageOf(error)}`);
  }
  const report = {
    ...recorder.report(),
    ...nonEmpty({ warnings, failures, skipped, not_attempted: notAttempted }),
  };
  const fields = call.server.previewGate
    ? executed(assembled.fields, report)
    : { ...assembled.fields, ...report };
  return finish(call, { ...assembled, fields });
}

async function resultOf(
  call: Call,
  prepared: Prepared,
  execution: Execution,
  context: Context,
): Promise<Assembled> {
  const { plan, request, steps } = prepared;
  const { replies, succeeded } = execution;
  const replyOf: Done['replyOf'] = (write) => {
    if (!replies.has(write)) throw new Error(`${write.operation} did not go through`);
    return replies.get(write) as never;
  };
  const own = steps.find(({ operation }) => operation === call.tool.operation) ?? steps.at(-1);
  const reply = plan.result
    ? await plan.result({ ...context, replyOf, succeeded })
    : own && replies.get(own.write);
  const { reread } = call.tool.output;
  if (!reread) return assemble(call, request, reply);
  const record = await readThrough(context, reread.operation, buildFrom({ ...request, reply }, reread.with));
  return assemble(call, request, record);
}

function nonEmpty(lists: Record<string, unknown[]>): JsonObject {
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
}

function changeNote({ change_id: id }: JsonObject): string {
  return typeof id === 'string' ? ` Its change_id is ${id}.` : '';
}

function withProgress(
  error: unknown,
  { replies }: Execution,
  { steps }: Prepared,
  report: JsonObject,
): ToolError {
  const done = [...replies].map(([{ operation }, reply]) => {
    const { id } = buildFrom({ reply }, { id: 'reply.id' });
    return id === undefined || id === null ? operation : `${operation} (id ${id})`;
  });
  const partly =
    done.length > 0 ? ` Of ${steps.length} writes, these were already done: ${done.join(', ')}.` : '';
  const known = error instanceof ToolError ? error : new ToolError('upstream-unavailable', messageOf(error));
  return new ToolError(known.kind, known.message + partly + changeNote(report), known);
}

function allFailed({ failures, notAttempted, firstError }: Execution, report: JsonObject): ToolError {
  const named = failures.slice(0, MOST_NAMED_FAILURES).map(({ id, error }) => `${id}: ${error}`);
  const more = failures.length - named.length;
  const lines = [
    `None went through: ${failures.length} failed and ${notAttempted.length} were not attempted.${changeNote(report)}`,
    ...named,
    ...(more > 0 ? [`... and ${more} more.`] : []),
  ];
  return new ToolError(firstError instanceof ToolError ? firstError.kind : 'invalid-input', lines.join('\n'));
}

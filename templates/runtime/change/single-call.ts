// The change that one call of a tool makes.
import { messageOf } from '../errors.js';
import type { Context, Done, RecordId } from '../handler.js';
import { buildFrom } from '../paths.js';
import { readThrough } from '../reads/context.js';
import { type Assembled, assemble } from '../results/assemble.js';
import type { Answer } from '../results/http.js';
import { count, firstFew, shownId } from '../words.js';
import type { Call, Change, Description, Ending, Part, Sent, Step } from './change.js';
import { choiceAmong } from './choice.js';
import { describeCall, merged, remarksOn } from './describe.js';
import { type CallPart, contextsOver, planCall } from './plan.js';
import { outlookOf } from './question.js';
import { allFailed, brokenOff, nonEmpty, wentThrough, withReport } from './report.js';
import { askingSteps, mentionsIn, summaryOf } from './sentences.js';
import { asPlanned, type PlannedWrite } from './writes.js';

const MOST_IDS = 5;

export function changesExisting({ operation, ofNewRecord, request }: Step): boolean {
  return !ofNewRecord && !(operation.endpoint.effect === 'create' && request.path === undefined);
}

/** A policy asks, or it is a bulk change of records that exist. */
export function needsConsent(part: Part): boolean {
  return askingSteps(part).length > 0 || part.each.some(({ steps }) => steps.some(changesExisting));
}

/** Only a plan's own reasons are given, since a check's may quote the app. */
export function leftOut(parts: readonly Part[]): string[] {
  const ids = [...new Set(parts.flatMap(({ refused }) => refused.map(({ id }) => shownId(id))))];
  if (ids.length === 0) return [];
  const reasons = new Set(parts.flatMap(({ plan }) => plan.refused ?? []).map(({ error }) => error));
  const which = `${count(ids.length, 'record')} that cannot be changed: ${firstFew(ids, MOST_IDS)}.`;
  return [[`This leaves out ${which}`, ...reasons].join(' ')];
}

export async function singleCall(call: Call): Promise<Change> {
  const contexts = contextsOver(call.reads);
  const part = await planCall(call, contexts, call);
  const insists = part.plan.question !== undefined && !part.plan.onlyInDialog;
  const asks = part.steps.length > 0 && (insists || needsConsent(part));
  return {
    parts: [part],
    question: asks ? 'needed' : part.isDoubtful ? 'optional' : 'none',
    header: { summary: summaryOf(part) },
    foregone: nonEmpty({ failures: part.refused }),
    async describe(): Promise<Description> {
      const { sentence, named, records, caveats } = await describeCall(part, call, contexts.context);
      const remarks = await remarksOn(part.steps, call, contexts.context);
      const warnings = [...remarks, ...(part.plan.warnings ?? []), ...leftOut([part])];
      return {
        sentences: [sentence],
        warnings,
        outlook: outlookOf(records, caveats, call.shared),
        records: merged(records),
        named,
        mentioned: mentionsIn(call),
        choice: () => choiceAmong([part], records, call.shared),
      };
    },
    report: (ending, context) => report(call, part, ending, context),
  };
}

async function report(call: Call, part: CallPart, ending: Ending, context: Context): Promise<Assembled> {
  const sent = ending.parts[0] as Sent;
  const { failures, skipped, notAttempted } = sent;
  const warnings = [...sent.warnings, ...(ending.stopped === undefined ? [] : [ending.stopped])];
  if (sent.state === 'broken') throw brokenOff(sent, ending);
  if ((failures.length > 0 || sent.state === 'unsent') && !wentThrough(sent))
    throw allFailed(failures, notAttempted.length, ending);
  let own: Assembled = { fields: {} };
  try {
    own = await resultOf(call, part, sent.succeeded, context, (write) => write.sent);
  } catch (error) {
    if (!wentThrough(sent)) throw error;
    warnings.push(`The change was made, but its result could not be read: ${messageOf(error)}`);
  }
  return withReport(call, own, ending, { warnings, failures, skipped, not_attempted: notAttempted });
}

/** `answerTo` gives nothing for a write that did not go through. */
export async function resultOf(
  call: Call,
  { plan, request, steps }: CallPart,
  succeeded: RecordId[],
  context: Context,
  answerTo: (write: PlannedWrite) => Answer | undefined,
): Promise<Assembled> {
  const done: Done = {
    ...context,
    succeeded,
    wentThrough: (write) => answerTo(asPlanned(write)) !== undefined,
    replyOf(write) {
      const sent = answerTo(asPlanned(write));
      if (!sent) throw new Error(`${write.operation} did not go through`);
      return sent.reply as never;
    },
  };
  const own = steps.find(({ operation }) => operation === call.tool.operation) ?? steps.at(-1);
  const answer = own && answerTo(own.write);
  const reply = plan.result ? await plan.result(done) : answer?.reply;
  const { reread } = call.tool.output;
  const shown = reread
    ? await readThrough(context, reread.operation, buildFrom({ ...request, reply }, reread.with))
    : reply;
  const assembled = assemble(call, request, shown, answer?.head);
  return { ...assembled, fields: { ...assembled.fields, ...plan.adds } };
}

// The batch tool: calls of the write tools, planned one on another and sent as one change.
import { setImmediate } from 'node:timers/promises';
import type { Call, Change, Description, Invocation, Touched } from '../change/change.js';
import { choiceAmong } from '../change/choice.js';
import { type Composed, Composer } from '../change/compose.js';
import { merged, remarksOn, UNKNOWN_KIND } from '../change/describe.js';
import { contextsOver } from '../change/plan.js';
import { kindOf, outlookOf } from '../change/question.js';
import { nonEmpty } from '../change/report.js';
import { mentionsIn } from '../change/sentences.js';
import { changesExisting, leftOut } from '../change/single-call.js';
import type { JsonObject } from '../contract.js';
import { isOutage, messageOf, ToolError } from '../errors.js';
import { nearest } from '../nearest.js';
import { quote } from '../words.js';
import { type Fault, refusalOf } from './faults.js';
import { reportBatch } from './report.js';
import { sentencesOfBatch, stepsByRecord, summaryOfBatch } from './sentences.js';

export const MOST_WRITES = 50_000;

interface Entry {
  tool: string;
  arguments?: JsonObject;
}

async function invocationOf({ tool, arguments: args = {} }: Entry, call: Call): Promise<Invocation> {
  const { server, visibility } = call;
  const isAllowed = (name: string): boolean =>
    visibility.tools.has(name) && server.tools[name]?.writes !== undefined && !server.tools[name].builtIn;
  if (isAllowed(tool)) return call.invoke(tool, args);
  if (visibility.tools.has(tool))
    throw new ToolError('invalid-input', `${tool} cannot be part of a batch. Call it by itself.`);
  const guess = nearest(tool, [...visibility.tools].filter(isAllowed));
  throw new ToolError('invalid-input', `Unknown tool: ${quote(tool)}. The nearest that writes is ${guess}.`);
}

/** Tries every item, so that one refusal names all the calls at fault. */
async function forAll<Item, Result>(
  items: readonly Item[],
  { caller, settings }: Call,
  task: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const [results, faults]: [Result[], Fault[]] = [[], []];
  for (const [index, item] of items.entries()) {
    caller.signal.throwIfAborted();
    try {
      results.push(await task(item, index));
    } catch (error) {
      // A hook refuses with this kind where the account lacks a right on one record.
      const lacksRight =
        error instanceof ToolError &&
        error.kind === 'unauthorized' &&
        error.status === undefined &&
        settings.token !== undefined;
      if (isOutage(error) && !lacksRight) throw error;
      faults.push({ call: index, message: messageOf(error) });
    }
    // Planning may need no request for long, and would then hold up progress and other calls.
    await setImmediate();
  }
  if (faults.length > 0) throw refusalOf(faults);
  return results;
}

function touchesExisting({ steps, description: { isAsked, records } }: Composed): boolean {
  const isTold = records.every(({ kind }) => kind !== UNKNOWN_KIND);
  if (steps.length > 0 && isAsked) return true;
  return isTold
    ? records.some(({ effect, id }) => effect !== 'create' && id !== undefined)
    : steps.some(changesExisting);
}

/** A record cannot go back to a place that a later call deletes for good. */
function withLostWaysBack(parts: Composed[], composer: Composer, { shared }: Call): Touched[] {
  return parts
    .flatMap(({ description }) => description.records)
    .map((entry) => {
      const { undoNeeds: needed, obstacle, by } = entry;
      if (obstacle !== undefined || !needed || !by) return entry;
      const deletion = parts[composer.deletedBy(needed) ?? -1]?.description.records.find(
        (other) => other.kind === needed.kind && other.effect === 'delete' && other.obstacle !== undefined,
      )?.by;
      if (!deletion) return entry;
      const why = `Nothing can go back to a ${kindOf(shared, needed)?.noun} that is deleted.`;
      deletion.strands ??= { writes: [], why };
      deletion.strands.writes.push(by);
      return { ...entry, obstacle: why };
    });
}

export async function batch(call: Call): Promise<Change> {
  const invocations = await forAll(call.args.calls as Entry[], call, (entry) => invocationOf(entry, call));
  const composer = new Composer(call, { noun: 'batch', nameOf: (index) => `calls[${index}]` });
  let writes = 0;
  const parts = await forAll(invocations, call, async (invocation, index) => {
    const advice = `A batch sends at most ${MOST_WRITES} writes, and the calls before it have more. Put it in a second batch.`;
    if (writes > MOST_WRITES) throw new ToolError('invalid-input', advice);
    const part = await composer.add(invocation, index);
    writes += part.steps.length;
    return part;
  });
  return changeOf(call, parts, composer);
}

export function changeOf(call: Call, parts: Composed[], composer: Composer): Change {
  const entries = withLostWaysBack(parts, composer, call);
  const records = merged(entries);
  return {
    parts,
    question: parts.some(touchesExisting)
      ? 'needed'
      : parts.some(({ isDoubtful }) => isDoubtful)
        ? 'optional'
        : 'none',
    header: { summary: summaryOfBatch(parts, records, call.shared) },
    foregone: nonEmpty({
      failures: parts.flatMap(({ refused }, index) =>
        refused.map((failure) => ({ call: index, ...failure })),
      ),
    }),
    describe: async (): Promise<Description> => ({
      sentences: sentencesOfBatch(parts, records, call.shared),
      warnings: [
        ...(await remarksOn(
          parts.flatMap(({ steps }) => steps),
          call,
          contextsOver(call.reads).context,
        )),
        ...leftOut(parts),
        ...parts.flatMap(({ plan }) => plan.warnings ?? []),
      ],
      outlook: outlookOf(
        entries,
        [...new Set(parts.flatMap(({ description }) => description.caveats))],
        call.shared,
      ),
      records,
      mentioned: parts.flatMap(({ invocation, steps }) => (steps.length > 0 ? mentionsIn(invocation) : [])),
      named:
        parts.length === 1
          ? (parts[0] as Composed).description.named
          : Object.fromEntries(parts.flatMap(({ plan }) => Object.entries(plan.named ?? {}))),
      ...(parts.length > 1 && stepsByRecord(parts)),
      choice: () => choiceAmong(parts, entries, call.shared),
    }),
    report: async (ending) => reportBatch(call, parts, ending),
  };
}

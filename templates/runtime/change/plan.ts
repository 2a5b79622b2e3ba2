import { decoded, encodedIn } from '../arguments/base64.js';
import { mapArguments, resolveArguments } from '../arguments/mapping.js';
import type { JsonObject } from '../contract.js';
import { isOutage, ToolError } from '../errors.js';
import type { Plan, Planned } from '../handler.js';
import { stringifyJson } from '../json.js';
import type { Operation } from '../operation.js';
import { createContext, type ReadSetup, unscopedContext } from '../reads/context.js';
import { mapBounded } from '../reads/pool.js';
import type { Handler, Tool } from '../tool.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { blankSelectorWarnings, erasureWarnings } from './blanks.js';
import type { Contexts, Invocation, Part, ServerState, Step } from './change.js';
import { checkWrite } from './check.js';
import { asPlanned, PlannedWrite, writer } from './writes.js';

const MOST_RECORDS = 10_000;

/** The part that one call of a tool plans. */
export interface CallPart extends Part {
  invocation: Invocation;
  /** What the tool's arguments map to. */
  request: ApiRequest;
  /** It may do what nobody meant, as by an empty argument, so a person is asked where one can be. */
  isDoubtful: boolean;
}

export function contextsOver(
  reads: ReadSetup,
  unscoped: Contexts['unscoped'] = unscopedContext(reads),
): Contexts {
  return { context: createContext(reads, unscoped), unscoped };
}

async function planOf(tool: Tool, args: JsonObject, context: Parameters<Handler>[1]): Promise<Plan> {
  const { handler, plan, operation } = tool;
  const bulk = plan && ((options?: object): Promise<Plan> => plan(args, context, options));
  if (handler) return (await handler(args, { ...context, bulk })) as Plan;
  return bulk?.() ?? { writes: [new PlannedWrite(operation?.endpoint.id ?? '', context.request)] };
}

export async function planCall(
  invocation: Invocation,
  contexts: Contexts,
  state: ServerState,
): Promise<CallPart> {
  const { tool, given } = invocation;
  const { shared, settings, server } = state;
  const widening = blankSelectorWarnings(invocation);
  const args = await resolveArguments(tool, invocation.args, shared, contexts.context);
  const { request, version } = await mapArguments(tool, args, settings, server.info.api.envPrefix);
  const plan = await planOf(tool, args, { ...contexts.context, request, given, write: writer });
  const part = await checkPlan(plan, invocation, contexts, state, version);
  noteEncoded(part.steps, encodedIn(tool, args), state);
  const doubts = [...widening, ...(await erasureWarnings(invocation, part.steps, contexts.context, shared))];
  const warned = { ...part.plan, warnings: [...doubts, ...(part.plan.warnings ?? [])] };
  const isDoubtful = doubts.length > 0 || (plan.onlyInDialog === true && part.steps.length > 0);
  return { ...part, plan: warned, invocation, request, isDoubtful };
}

function noteEncoded(steps: Step[], encoded: Set<unknown>, { upstream }: ServerState): void {
  for (const { write, request } of encoded.size > 0 ? steps : []) {
    write.encoded = encoded;
    // In base64, the credential would pass the check that keeps it out of requests.
    upstream.refuseCredential(stringifyJson(decoded(request, encoded)));
  }
}

/** Checks every write. A refusal ends the plan, except that of an entry of `each`, which only leaves that out. */
export async function checkPlan(
  plan: Plan,
  { listing, tool }: Invocation,
  contexts: Contexts,
  state: ServerState,
  version?: unknown,
): Promise<Part> {
  const { writes = [], each = [], afterAll = [] } = plan;
  if (each.length > MOST_RECORDS) {
    const advice = `One call changes at most ${MOST_RECORDS}. Narrow it, and go in parts.`;
    throw new ToolError('invalid-input', `That covers ${each.length} records. ${advice}`);
  }
  const operationOf = ({ operation: id }: Planned): Operation => {
    const operation = [tool.operation, ...(tool.uses ?? [])].find((used) => used?.endpoint.id === id);
    if (operation) return operation;
    throw new Error(`the tool's "uses" does not list ${id}`);
  };
  const pending = new Set([...writes, ...each.flatMap((entry) => entry.writes), ...afterAll]);
  const versioned = writes.find((write) => operationOf(write).current);
  const chain = async (list: Planned[]): Promise<Step[]> => {
    const steps: Step[] = [];
    for (const write of list) {
      const candidate = {
        write: asPlanned(write),
        operation: operationOf(write),
        version: write === versioned ? version : undefined,
      };
      steps.push(await checkWrite(candidate, { pending }, contexts, state));
    }
    return steps;
  };
  const leading = await chain(writes);
  const judged = await mapBounded(each, async ({ id, writes: own }) => {
    try {
      return { id, steps: await chain(own) };
    } catch (error) {
      if (isOutage(error)) throw error;
      return { id, error: (error as ToolError).message };
    }
  });
  const accepted = judged.flatMap(({ id, steps }) => (steps ? [{ id, steps }] : []));
  const refused = [
    ...(plan.refused ?? []),
    ...judged.flatMap(({ id, error }) => (error === undefined ? [] : [{ id, error }])),
  ];
  // The leading writes only prepare for the records, and would leave an empty container behind.
  const first = refused.length > 0 && accepted.length === 0 ? [] : leading;
  const last = await chain(afterAll);
  const steps = [...first, ...accepted.flatMap((entry) => entry.steps), ...last];
  const warnings = await mapBounded(steps, async ({ operation, request, current, deferred }) =>
    deferred ? undefined : operation.hooks?.warn?.({ ...contexts.context, request, current }),
  );
  const warned = {
    ...plan,
    warnings: [...(plan.warnings ?? []), ...new Set(warnings.filter((warning) => warning !== undefined))],
  };
  return {
    tool: listing.name,
    plan: warned,
    first,
    each: accepted,
    last,
    steps,
    refused,
    needs: [],
    contexts,
  };
}

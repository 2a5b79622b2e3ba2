// `call --dry-run`: the requests that a call would send. Only the reads that planning needs go out.
import { masked } from '../arguments/masked.js';
import { type Call, isPlanned, type Part } from '../change/change.js';
import type { CallPart } from '../change/plan.js';
import { fewWarnings, questionOf } from '../change/question.js';
import type { Planner } from '../change/run.js';
import { toldArguments } from '../change/sentences.js';
import { referencesIn } from '../change/writes.js';
import type { JsonObject, ToolResult } from '../contract.js';
import { parseJson, stringifyJson } from '../json.js';
import { fieldOf, valueAt, withValue } from '../paths.js';
import type { PendingRead } from '../reads/context.js';
import { jsonResult } from '../results/result.js';
import type { ApiRequest, Endpoint } from '../upstream/endpoint.js';
import { baseOf } from '../upstream/url.js';
import { asStatement, count } from '../words.js';
import { runRead } from './read-call.js';

/** Without a planner, the tool only reads. */
export async function dryRun(given: Call, planner: Planner | undefined): Promise<ToolResult> {
  const sent = new Set<string>();
  const onRequest = (endpoint: Endpoint, request: ApiRequest): void => {
    sent.add(`${endpoint.method} ${shownRequest(given, endpoint, request).url}`);
  };
  const call = { ...given, reads: { ...given.reads, onRequest } };
  const planned = planner ? await plannedWrites(call, planner) : await plannedRead(call);
  const fields = parseJson(stringifyJson({ dry_run: true, reads_sent: [...sent], ...planned }));
  return jsonResult(call.upstream.secrets.scrubValue(fields) as JsonObject);
}

async function plannedWrites(call: Call, planner: Planner): Promise<JsonObject> {
  const change = await planner(call);
  const description = await change.describe();
  const parts = change.parts.map((part) => (isPlanned(part) ? part : part.shown));
  const later = parts.filter((part) => part === undefined).length;
  const warnings = [
    ...fewWarnings(description.warnings),
    ...(later > 0 ? [`Not listed: the requests of ${count(later, 'call')}, each planned at its turn.`] : []),
  ];
  return {
    requests: parts.flatMap((part) => (part ? requestsOf(call, part) : [])),
    ...(change.question === 'none' || call.settings.confirm === 'off'
      ? { summary: asStatement(description.sentences.join(' ')), undo: description.outlook }
      : { question: questionOf(description, call) }),
    warnings: warnings.length > 0 ? warnings : undefined,
    ...change.foregone,
  };
}

function requestsOf(call: Call, part: Part | CallPart): JsonObject[] {
  // In a batch or a script, each part is the call of another tool.
  const own = 'invocation' in part ? { ...call, ...part.invocation } : call;
  return part.steps.map(({ operation, final, deferred }) => ({
    ...shownRequest(own, operation.endpoint, final),
    note:
      deferred || referencesIn(final).length > 0
        ? 'It waits for an earlier write, and is completed after that.'
        : undefined,
  }));
}

/** What a handler asks for next depends on each reply, so its reads go out. A plain tool's one read is held back. */
async function plannedRead(call: Call): Promise<JsonObject> {
  const requests: JsonObject[] = [];
  const through = async ({ operation, request, send }: PendingRead): Promise<unknown> => {
    if (call.tool.handler || operation !== call.tool.operation) return send();
    requests.push(shownRequest(call, operation.endpoint, request));
    throw new Error('held back');
  };
  await runRead({ ...call, reads: { ...call.reads, through } }).catch((error: unknown) => {
    if (requests.length === 0) throw error;
  });
  return { requests };
}

/** The connection's credential and headers are added only at sending, so they are not in here. */
function shownRequest(call: Call, endpoint: Endpoint, request: ApiRequest): JsonObject {
  const plain = parseJson(stringifyJson(request)) as ApiRequest;
  let shown = { ...(masked(call.shared.mask.value(plain), '') as ApiRequest), path: plain.path };
  // Only an argument's schema tells a password under a plain name.
  for (const { name, value, to } of toldArguments(call)) {
    const isMasked = stringifyJson(value) !== stringifyJson(fieldOf(call.given, name));
    if (isMasked && to !== '' && valueAt(shown, to) !== undefined)
      shown = withValue(shown, to, value) as typeof shown;
  }
  const { method, target } = call.upstream.describe(endpoint, { ...shown, body: plain.body });
  const isConcrete = referencesIn([request.path, request.query]).length === 0;
  return {
    method,
    url:
      baseOf(call.server.info.api, call.settings.url ?? '').origin +
      (isConcrete ? target : decodeURI(target)),
    headers: shown.header,
    cookies: shown.cookie,
    body: shown.body,
  };
}

// Shows a change and sends nothing: a dry run, or a write behind the preview gate.
import { mapArguments } from '../arguments/mapping.js';
import type { JsonObject } from '../contract.js';
import { isRecord, parseJson, stringifyJson } from '../json.js';
import type { Operation } from '../operation.js';
import { settingName } from '../settings.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { asStatement, oneLine } from '../words.js';
import { type Call, type Change, stepsOf } from './change.js';
import { IN_VIEW, offerPreview } from './consent.js';
import { contextsOver } from './plan.js';
import { fewWarnings, namesOf } from './question.js';
import { unplannedSentence } from './sentences.js';
import { shownRecord } from './shown-records.js';

/** While writes are off, a preview does not plan, because planning would call the app. */
export async function blockedPreview(call: Call): Promise<JsonObject> {
  const { tool, listing, settings, server } = call;
  const { request } = await mapArguments(tool, call.args, settings, server.info.api.envPrefix);
  const summary = tool.operation ? unplannedSentence(call, request) : listing.description.split('. ')[0];
  return { ...gateFields(call, tool.operation, request), summary, warnings: [] };
}

export async function previewOf(call: Call, change: Change): Promise<JsonObject> {
  const { server, control, shared } = call;
  const description = await change.describe();
  const { sentences, warnings, outlook, records } = description;
  const text = sentences.map(oneLine).join('\n');
  const steps = stepsOf(change);
  const names = await namesOf(description, contextsOver(call.reads).context, call);
  // The first request would stand for a change of many calls no better than any other.
  const first = change.parts.length === 1 ? steps[0] : undefined;
  const isInView = await offerPreview(call, change, description);
  return {
    ...(server.previewGate
      ? gateFields(call, first?.operation, first?.final ?? {}, steps.length)
      : { dry_run: true }),
    ...(isInView && {
      next_step: `${IN_VIEW} Wait for it, unless they see no such view or agree in the chat.`,
    }),
    summary:
      records.length === 0
        ? 'failures' in change.foregone || 'skipped' in change.foregone
          ? 'Nothing can be changed.'
          : 'Nothing needs changing.'
        : change.question === 'none' && change.header.undoes === undefined
          ? asStatement(text)
          : text,
    ...(names.length > 0 && { names: names.join('\n') }),
    warnings: [...fewWarnings(warnings), ...(outlook === undefined ? [] : [outlook])],
    ...((steps.length > 1 || records.length === 0) && { writes: steps.length }),
    ...change.foregone,
    ...(control.dryRun && { records: records.map((record) => shownRecord(record, shared)) }),
  };
}

function gateFields(
  call: Call,
  operation: Operation | undefined,
  request: ApiRequest,
  writes = 1,
): JsonObject {
  const { settings, control, server } = call;
  const which = operation && writes > 1 ? ` The request shown is the first of ${writes}.` : '';
  const next = control.dryRun ? 'with confirm: true and no dry_run' : 'with confirm: true';
  const reason = settings.allowWrites
    ? `Nothing was changed.${which} Repeat the call ${next} to do it.`
    : `Writes are off, so nothing was sent. A person must set ${settingName(server.info, 'allowWrites')}=true; then call ${next}.`;
  return {
    executed: false,
    dry_run: true,
    blocked: control.confirmed && !settings.allowWrites,
    ...(operation && requestLine(call, operation, request)),
    reason,
    query: shown(call.shared.mask.value(request.query)),
    body: shown(call.shared.mask.value(request.body)),
  };
}

function requestLine({ upstream }: Call, { endpoint }: Operation, request: ApiRequest): JsonObject {
  try {
    return { method: endpoint.method, path: upstream.describe(endpoint, request).path };
  } catch {
    // The path waits for an id that only planning or an earlier write gives, or there is no instance yet.
    const fill = (whole: string, name: string): string => {
      const value = request.path?.[name];
      return value === undefined || typeof value === 'object' ? whole : encodeURIComponent(String(value));
    };
    return { method: endpoint.method, path: endpoint.path.replace(/\{([^}]*)\}/g, fill) };
  }
}

/** A file's content would fill the result, and the caller may not have seen it. */
function shown(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(shown);
  if (!isRecord(value)) return value && parseJson(stringifyJson(value));
  const { data_base64: data, ...rest } = value;
  if (typeof data === 'string') return { ...rest, bytes: Buffer.byteLength(data, 'base64') };
  return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, shown(child)]));
}

// The preview gate: a write is shown until `confirm: true`, and blocked unless a setting allows it.
import type { JsonObject } from '../contract.js';
import { isRecord, parseJson, stringifyJson } from '../json.js';
import type { Operation } from '../operation.js';
import { settingName } from '../settings.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import type { Call } from './call.js';

export interface Intent {
  operation: Operation | undefined;
  request: ApiRequest;
  /** Unknown while writes are off, because planning would call the app. */
  writes?: number;
  summary?: string | undefined;
  warnings?: string[] | undefined;
}

export function previewOf(
  call: Call,
  { operation, request, writes, summary, warnings = [] }: Intent,
): JsonObject {
  const { settings, control, server, listing } = call;
  const setting = settingName(server.info, 'allowWrites');
  const line = operation && requestLine(call, operation, request);
  const reason = settings.allowWrites
    ? 'Nothing was changed. Repeat the call with confirm: true to do it.'
    : `Writes are off, so nothing was sent. A person must set ${setting}=true; then call with confirm: true.`;
  return {
    executed: false,
    dry_run: true,
    blocked: control.confirmed,
    ...line,
    summary: summary ?? (writes === 0 ? 'Nothing needs changing.' : `${listing.description.split('. ')[0]}`),
    warnings,
    reason,
    ...(writes !== undefined && writes !== 1 && { writes }),
    query: shown(request.query),
    body: shown(request.body),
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

export function executed(result: JsonObject, { warnings = [], ...report }: JsonObject): JsonObject {
  return { executed: true, dry_run: false, blocked: false, warnings, result, ...report };
}

import type { ContentBlock, JsonObject } from '../contract.js';
import type { FilePart } from '../declared.js';
import { isRecord } from '../json.js';
import type { Mask } from '../mask.js';
import { buildFrom, parsePath, valueAt, withValue } from '../paths.js';
import type { Shapes } from '../shape.js';
import type { Tool } from '../tool.js';
import type { ApiRequest, Download, ReplyHead } from '../upstream/endpoint.js';
import type { Upstream } from '../upstream/upstream.js';
import { fileBlock, isDownload, mediaTypeOf, scrubFile } from './files.js';
import { httpOf, withoutPagingHeaders } from './http.js';
import { redact, withoutCuts } from './redact.js';

export interface Assembled {
  fields: JsonObject;
  blocks?: ContentBlock[];
  /** The paging marker that goes on after so many items of the list. */
  resume?: ((kept: number) => JsonObject) | undefined;
  /** The field that holds the reply, when that is one text. */
  textField?: string | undefined;
  /** The same call would give another reply, so it cannot be continued. */
  fleeting?: boolean | undefined;
}

/** What shapes a tool's result. */
export interface Assembly {
  tool: Pick<Tool, 'output' | 'operation' | 'handler'>;
  listing: { name: string };
  server: { info: { api: { name: string } } };
  shared: { shapes: Shapes; mask: Mask };
  upstream: Upstream;
  /** For a script, whose reads cost no context. */
  uncut?: boolean;
  /** What stands for a reply that is a file, where the tool has read it. */
  filePart?: FilePart | undefined;
}

/** Turns a reply, or what a handler returned, into the fields that may leave. */
export function assemble(call: Assembly, request: ApiRequest, reply: unknown, head?: ReplyHead): Assembled {
  const assembled = assembleBody(call, request, reply);
  // A handler's result is its own, and one of its requests says little about it.
  if (!head || call.tool.handler) return assembled;
  const isSurveyed = call.tool.output.kind === 'page' && call.tool.operation?.paging?.survey;
  const shown = isSurveyed ? withoutPagingHeaders(head) : head;
  return { ...assembled, fields: { ...httpOf(shown, reply, call.shared.mask), ...assembled.fields } };
}

function assembleBody(call: Assembly, request: ApiRequest, given: unknown): Assembled {
  const { output, operation } = call.tool;
  if (output.kind === 'content') return { fields: {}, blocks: given as ContentBlock[] };
  // First, since an override may give a secret another name.
  const reply = call.shared.mask.value(given);
  const extra = buildFrom({ ...request, reply }, output.with ?? {});
  if (isDownload(reply)) return assembleFile(call, scrubFile(reply, call.upstream.secrets), extra);

  let fields = extra;
  const payload = output.from === undefined ? reply : valueAt(reply, output.from);
  if (output.kind === 'page' && operation?.paging) {
    const { path } = call.upstream.describe(operation.endpoint, request);
    const { items, ...markers } = operation.paging.page(given, request, path);
    fields = { ...markers, [output.as ?? 'items']: call.shared.mask.value(items, output.as), ...extra };
  } else if (output.kind === 'whole' || output.spread)
    fields = { ...(isRecord(payload) && payload), ...extra };
  else if (output.as !== undefined) fields = { ...extra, [output.as]: payload ?? null };

  if (call.uncut)
    return {
      fields: redact(fields, withoutCuts(output.redact), withoutCuts(call.shared.shapes)) as JsonObject,
    };
  const allowed = redact(fields, output.redact, call.shared.shapes) as JsonObject;
  const textField = typeof reply === 'string' ? output.as : undefined;
  return {
    fields: withoutLongText(allowed, output.omitLong ?? {}),
    resume: resumeOf(call, request, fields),
    textField,
  };
}

function resumeOf(
  { tool, upstream }: Assembly,
  request: ApiRequest,
  fields: JsonObject,
): Assembled['resume'] {
  const { operation, output } = tool;
  const exact = operation?.paging?.resume;
  // A handler's own result is a page of its operation when it links back as one does.
  if (!exact || !(output.kind === 'page' || 'previous' in fields)) return undefined;
  return (kept) => exact(request, upstream.describe(operation.endpoint, request).path, kept);
}

export function fileUri({ server, listing }: Pick<Assembly, 'server' | 'listing'>): string {
  return `toolcast://${server.info.api.name}/${listing.name}`;
}

function assembleFile(call: Assembly, file: Download, extra: JsonObject): Assembled {
  const stream = file.partial && { partial: true, omitted: ['later events (the stream had not ended)'] };
  const fields = { ...extra, content_type: mediaTypeOf(file), content_length: file.bytes.length, ...stream };
  if (call.filePart) {
    const { block, ...part } = call.filePart;
    return { fields: { ...fields, ...part, ...stream }, blocks: block && [block] };
  }
  const block = fileBlock(file, fileUri(call));
  return block.type === 'text'
    ? { fields: { ...fields, text: block.text }, textField: 'text', fleeting: file.partial }
    : { fields, blocks: [block] };
}

function withoutLongText(fields: JsonObject, limits: Record<string, number>): JsonObject {
  let result = fields;
  const omitted: string[] = [];
  for (const [path, limit] of Object.entries(limits)) {
    const text = valueAt(fields, path);
    if (typeof text !== 'string' || text.length <= limit) continue;
    result = withValue(result, parsePath(path), undefined) as JsonObject;
    omitted.push(`${path} (${text.length} characters)`);
  }
  return omitted.length > 0 ? { ...result, omitted } : result;
}

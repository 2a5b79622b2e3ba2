import type {
  Caller,
  ContentBlock,
  JsonObject,
  ServerInfo,
  Settings,
  ToolListing,
  ToolResult,
} from '../contract.js';
import { ToolError } from '../errors.js';
import { fieldOf } from '../paths.js';
import type { Secrets } from '../secrets.js';
import { settingName } from '../settings.js';
import { FIELDS_ARGUMENT, type Output, SKIP_ARGUMENT } from '../tool.js';
import type { Assembled } from './assemble.js';
import { fitBudget } from './budget.js';
import { conform } from './conform.js';
import { charsFor, fitsMessage, tooLarge } from './message.js';
import { sizeOf } from './pieces.js';
import type { ServedCuts } from './served-cuts.js';
import { trimmed } from './trim.js';

const SMALL_FIELD = 10_000;
const BASE64 = /^[\w+/=-]*$/;

/** What a result must fit. */
export interface Frame {
  listing: ToolListing;
  tool: { output: Output };
  server: { info: ServerInfo };
  settings: Settings;
  upstream: { secrets: Secrets };
  cuts: ServedCuts;
  caller: Pick<Caller, 'local'>;
  /** The caller's arguments, to continue a cut result with. */
  given: JsonObject;
  control: { skip: number; fields?: string | undefined };
}

function textBlock(text: string): ContentBlock {
  return { type: 'text', text };
}

export function jsonResult(value: JsonObject): ToolResult {
  return { content: [textBlock(JSON.stringify(value))], structuredContent: value };
}

export function cachedNote(seconds: number): string {
  return `${Math.round(seconds)} s old; edits made in the app since are missing.`;
}

export function marksOf({ api }: ServerInfo): JsonObject {
  return { untrusted: true, source: api.name };
}

/** The budget, without what the server adds to a read's result. */
export function resultChars(info: ServerInfo, settings: Settings, caller?: Frame['caller']): number {
  const cached = settings.cacheTtlSec > 0 ? cachedNote(settings.cacheTtlSec) : undefined;
  return charsFor(settings, caller) - sizeOf({ ...marksOf(info), cached });
}

/** The last step of every call: scrub, mark as the app's content, and fit the schema, the budget and a message. */
export function finish(call: Frame, assembled: Assembled): ToolResult {
  const { listing, server, settings, tool, control, caller } = call;
  const { secrets } = call.upstream;
  const blocks = (assembled.blocks ?? []).map((block) =>
    block.type === 'text' ? textBlock(secrets.scrub(block.text)) : block,
  );
  const fields = conform(
    { ...trimmed(call, assembled.fields), ...marksOf(server.info) },
    listing.outputSchema,
    secrets,
  );
  const isExempt = tool.output.budget === false;
  const isWhole = isExempt || (control.skip === 0 && sizeOf(fields) <= settings.maxResultChars);
  const result =
    tool.output.kind === 'content'
      ? { content: blocks }
      : resultOf(call, isWhole ? fields : partOf(call, fields, assembled), blocks);
  if (fitsMessage(result, caller)) return result;

  const inParts = !isExempt && blocks.length === 0 && jsonResult(partOf(call, fields, assembled));
  if (inParts && fitsMessage(inParts, caller)) return inParts;
  const why = tooLarge('The result', result);
  // A change that was made must not look as if it had failed.
  if (!listing.annotations.readOnlyHint) {
    const small = Object.entries(fields).filter(([key, value]) => sizeOf([key, value]) <= SMALL_FIELD);
    const omitted = [`${why} The call itself went through.`];
    return jsonResult(partOf(call, { ...Object.fromEntries(small), omitted }, assembled));
  }
  throw new ToolError(
    'invalid-input',
    `${why} Ask for less, or have the user open it in ${server.info.api.title}. In a terminal, the server's "call ${listing.name} --json" has no such limit.`,
  );
}

function partOf(call: Frame, fields: JsonObject, { resume, textField, fleeting }: Assembled): JsonObject {
  const continues = !fleeting && fieldOf(call.listing.inputSchema.properties, SKIP_ARGUMENT) !== undefined;
  return fitBudget(fields, {
    maxChars: charsFor(call.settings, call.caller),
    setting: settingName(call.server.info, 'maxResultChars'),
    skip: call.control.skip,
    repeat: continues
      ? conform({ [FIELDS_ARGUMENT]: call.control.fields, ...call.given }, undefined, call.upstream.secrets)
      : undefined,
    resume,
    textField: textField !== undefined && typeof fields[textField] === 'string' ? textField : undefined,
    onCut: (whole, at) => call.cuts.add(whole, at),
  });
}

/** Some clients show a model only the structured result when there is one, and others only the content. */
function resultOf({ listing, settings }: Frame, fields: JsonObject, blocks: ContentBlock[]): ToolResult {
  const once = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.length > settings.maxResultChars && BASE64.test(value)
      ? `(${value.length} characters of base64, sent only in structuredContent)`
      : value;
  const content = [textBlock(JSON.stringify(fields, once)), ...blocks];
  if (blocks.length === 0) return { content, structuredContent: fields };
  if (listing.outputSchema === undefined) return { content };
  const omitted = [fields.omitted ?? [], "the file (it is in the result's content)"].flat();
  return { content, structuredContent: { ...fields, omitted } };
}

import type { JsonObject, ServerInfo, Settings, ToolListing, ToolResult } from '../contract.js';
import { fieldOf } from '../paths.js';
import type { Secrets } from '../secrets.js';
import { settingName } from '../settings.js';
import { type Output, SKIP_ARGUMENT } from '../tool.js';
import type { Assembled } from './assemble.js';
import { type Budget, fitBudget, fitText } from './budget.js';
import { conform } from './conform.js';

/** What a result must fit. */
export interface Frame {
  listing: ToolListing;
  tool: { output: Output };
  server: { info: ServerInfo };
  settings: Settings;
  upstream: { secrets: Secrets };
  /** The caller's arguments, to continue a cut result with. */
  given: JsonObject;
  control: { skip: number };
}

export function jsonResult(value: JsonObject): ToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value };
}

/** The last step of every call: scrub, mark as the app's content, and fit the schema and the budget. */
export function finish(call: Frame, { fields, blocks = [], resume, textField }: Assembled): ToolResult {
  const { listing, server, settings, tool, control } = call;
  const { secrets } = call.upstream;
  const content = blocks.map((block) =>
    block.type === 'text' ? { ...block, text: secrets.scrub(block.text) } : block,
  );
  if (tool.output.kind === 'content') return { content };

  const marked = { ...fields, untrusted: true, source: server.info.api.name };
  const conformed = conform(marked, listing.outputSchema, secrets);
  const continues = fieldOf(listing.inputSchema.properties, SKIP_ARGUMENT) !== undefined;
  const budget: Budget = {
    maxChars: settings.maxResultChars,
    setting: settingName(server.info, 'maxResultChars'),
    skip: control.skip,
    repeat: continues ? conform(call.given, undefined, secrets) : undefined,
    resume,
  };
  const isSliced = continues && textField !== undefined && typeof conformed[textField] === 'string';
  const fitted = (): JsonObject =>
    isSliced ? fitText(conformed, textField, budget) : fitBudget(conformed, budget);
  const result = jsonResult(tool.output.budget === false ? conformed : fitted());
  return { ...result, content: [...result.content, ...content] };
}

import type { Call } from '../call/call.js';
import type { JsonObject, ToolResult } from '../contract.js';
import { fieldOf } from '../paths.js';
import { settingName } from '../settings.js';
import { SKIP_ARGUMENT } from '../tool.js';
import type { Assembled } from './assemble.js';
import { type Budget, fitBudget, fitText } from './budget.js';
import { conform } from './conform.js';

export function jsonResult(value: JsonObject): ToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value };
}

/** The last step of every call: scrub, mark as the app's content, and fit the schema and the budget. */
export function finish(call: Call, { fields, blocks = [], resume, textField }: Assembled): ToolResult {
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

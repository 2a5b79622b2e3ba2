import { mapArguments, resolveArguments } from '../arguments/mapping.js';
import type { Call } from '../change/change.js';
import { writer } from '../change/writes.js';
import type { JsonObject, ToolResult } from '../contract.js';
import { createContext, readThrough } from '../reads/context.js';
import { assemble } from '../results/assemble.js';
import { finish } from '../results/result.js';

const NOTABLE_AGE_MS = 2000;

export async function runRead(call: Call): Promise<ToolResult> {
  const { tool, server, shared, settings } = call;
  if (tool.builtIn) return finish(call, { fields: (await tool.builtIn(call as never)) as JsonObject });
  let oldest = 0;
  const onCacheHit = (age: number): void => {
    oldest = Math.max(oldest, age);
  };
  const context = createContext({ ...call.reads, cache: call.cache, onCacheHit, scrubs: true });
  const args = await resolveArguments(tool, call.args, shared.hooks, context);
  const { request } = await mapArguments(tool, args, settings, server.info.api.envPrefix);
  const reply = tool.handler
    ? await tool.handler(args, { ...context, request, given: call.given, write: writer })
    : await readThrough(context, tool.operation?.endpoint.id ?? '', request);
  const assembled = assemble(call, request, reply);
  // Text that is written back from an old copy would erase what was typed in the app since.
  if (oldest >= NOTABLE_AGE_MS)
    assembled.fields.cached = `${Math.round(oldest / 1000)} s old; edits made in the app since are missing.`;
  return finish(call, assembled);
}

import type { ToolResult } from '../contract.js';
import { assemble } from '../results/assemble.js';
import { finish } from '../results/result.js';
import type { Call } from './call.js';
import { createContext, readThrough } from './context.js';
import { mapArguments, resolveArguments } from './mapping.js';
import { writer } from './writes.js';

export async function runRead(call: Call): Promise<ToolResult> {
  const { tool, server, shared, settings } = call;
  const context = createContext({ ...call.reads, cache: call.cache, scrubs: true });
  const args = await resolveArguments(tool, call.args, shared.hooks, context);
  const { request } = await mapArguments(tool, args, settings, server.info.api.envPrefix);
  const reply = tool.handler
    ? await tool.handler(args, { ...context, request, write: writer }, call.services)
    : await readThrough(context, tool.operation?.endpoint.id ?? '', request);
  return finish(call, assemble(call, request, reply));
}

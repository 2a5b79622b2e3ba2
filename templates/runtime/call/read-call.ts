import { mapArguments, resolveArguments } from '../arguments/mapping.js';
import type { Call } from '../change/change.js';
import { writer } from '../change/writes.js';
import type { JsonObject, ToolResult } from '../contract.js';
import { buildFrom } from '../paths.js';
import { createContext, readThrough } from '../reads/context.js';
import { assemble } from '../results/assemble.js';
import { cachedNote, finish } from '../results/result.js';
import type { ReplyHead } from '../upstream/endpoint.js';

const NOTABLE_AGE_MS = 2000;

export async function runRead(call: Call): Promise<ToolResult> {
  const { tool, server, shared, settings } = call;
  if (tool.builtIn) return finish(call, { fields: (await tool.builtIn(call as never)) as JsonObject });
  let oldest = 0;
  const onCacheHit = (age: number): void => {
    oldest = Math.max(oldest, age);
  };
  const heads = new Map<string, ReplyHead>();
  // A hook may hide records, which a total in a header would still count.
  const onHead = shared.hooks?.aroundRead ? undefined : heads.set.bind(heads);
  const context = createContext({ ...call.reads, cache: call.cache, onCacheHit, onHead, scrubs: true });
  const own = tool.operation?.endpoint.id ?? '';
  const args = await resolveArguments(tool, call.args, shared.hooks, context);
  const { request } = await mapArguments(tool, args, settings, server.info.api.envPrefix);
  const room = (rest?: object): number =>
    context.room({ ...buildFrom(request, tool.output.with ?? {}), ...rest });
  const reply = tool.handler
    ? await tool.handler(args, { ...context, room, request, given: call.given, write: writer })
    : await readThrough(context, own, request);
  const assembled = assemble(call, request, reply, heads.get(own));
  // Text that is written back from an old copy would erase what was typed in the app since.
  if (oldest >= NOTABLE_AGE_MS) assembled.fields.cached = cachedNote(oldest / 1000);
  return finish(call, assembled);
}

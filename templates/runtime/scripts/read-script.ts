import type { Call } from '../change/change.js';
import type { JsonObject } from '../contract.js';
import { ReadCache } from '../reads/cache.js';
import { notesOf, runScript } from './run-script.js';

export async function runReadScript(call: Call): Promise<JsonObject> {
  // Its own cache: a loop's calls repeat the same lookups, and none may be older than the script.
  const cache = new ReadCache(Number.POSITIVE_INFINITY);
  const ended = await runScript(call, (reads) => ({ readsAt: () => ({ ...reads, cache, scrubs: true }) }));
  return { result: JSON.parse(ended.json), ...notesOf(ended) };
}

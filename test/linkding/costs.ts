import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { listen } from '../support/loopback.js';
import type { Target } from './app.js';
import { startServer } from './server.js';

export interface Cost {
  requests: number;
  /** Of Linkding's replies. */
  bytes: number;
}

/** A server whose requests to the target are counted on their way. */
export async function meteredServer(target: Target) {
  let cost: Cost = { requests: 0, bytes: 0 };
  const { origin } = new URL(target.url);
  const relay = await listen(async (request, response) => {
    const { method, url, headers } = request;
    const sent = await buffer(request);
    const reply = await fetch(origin + url, {
      method,
      headers: {
        authorization: headers.authorization,
        accept: headers.accept,
        'content-type': 'application/json',
      },
      body: sent.length > 0 ? sent : undefined,
    });
    const body = Buffer.from(await reply.arrayBuffer());
    cost.requests += 1;
    cost.bytes += body.length;
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') ?? '' }).end(body);
  });
  const server = await startServer({ ...target, url: target.url.replace(origin, relay.url) });
  onTestFinished(async () => {
    await server.close();
    await relay.close();
  });
  return async (tool: string, args: object) => {
    cost = { requests: 0, bytes: 0 };
    const result = await server.ok(tool, args);
    return { result, cost };
  };
}

/**
 * What each change costs after `step` bookmarks were saved, and after as many again. They all share one host
 * and path, as on a video site, which is the worst case for finding a URL.
 */
export async function costsOfChanges(
  target: Target,
  site: string,
  step: number,
  save: (urls: string[]) => Promise<{ id: number }[]> | { id: number }[],
): Promise<Record<string, Cost[]>> {
  const call = await meteredServer(target);
  const costs: Record<string, Cost[]> = {};
  let serial = 100_000;
  const urls = (length: number) => Array.from({ length }, () => `${site}/watch?v=${serial++}`);
  const saving = (length: number) => ({
    bookmarks: urls(length).map((url) => ({ url })),
    disable_scraping: true,
  });
  for (const _ of ['small', 'large']) {
    const ids = (await save(urls(step))).slice(0, 51).map(({ id }) => id);
    const changes = {
      'save a URL': [
        'create_bookmark',
        { url: urls(1)[0], disable_scraping: true },
        { already_existed: false },
      ],
      'save a list of 1': ['save_bookmarks', saving(1), { created_count: 1 }],
      // A smaller library is read whole for so many.
      ...(step > 5100 && {
        'change 51 ids': ['bulk_update', { ids, unread: true }, { updated_count: 51 }],
        'save a list of 51': ['save_bookmarks', saving(51), { created_count: 51 }],
      }),
    } as Record<string, [string, object, object]>;
    for (const [name, [tool, args, expected]] of Object.entries(changes)) {
      const { result, cost } = await call(tool, { ...args, confirm: true });
      expect(result.result).toMatchObject(expected);
      costs[name] = [...(costs[name] ?? []), cost];
    }
  }
  return costs;
}

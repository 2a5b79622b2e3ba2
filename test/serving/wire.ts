import { request } from 'node:http';
import { text } from 'node:stream/consumers';

export const JSON_HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};

export const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'tests', version: '1' } },
};

/** Every era on every transport. */
export const ROUTES = (['2025', '2026'] as const).flatMap((era) =>
  (['stdio', 'http'] as const).map((transport) => ({ era, transport })),
);

/** One request with headers that `fetch` would not send, such as another Host. No body makes it a GET. */
export function exchange(url: URL, headers: Record<string, string>, body?: string | Buffer) {
  return new Promise<{ status: number; headers: object; text: string }>((resolve, reject) => {
    const method = body === undefined ? 'GET' : 'POST';
    request(url, { method, headers: { ...JSON_HEADERS, ...headers } }, async (response) => {
      resolve({
        status: response.statusCode as number,
        headers: response.headers,
        text: await text(response),
      });
    })
      .on('error', reject)
      .end(body);
  });
}

/** Follows resources in the way of the client's era. Gives what it hears, and the function that stops it. */
export async function follow({ client }, era: string, uri: string) {
  const heard: string[] = [];
  client.fallbackNotificationHandler = async ({ method, params }) => {
    if (method === 'notifications/resources/updated') heard.push(params.uri);
  };
  if (era === '2026') {
    const subscription = await client.listen({ resourceSubscriptions: [uri] });
    return { heard, stop: () => subscription.close() };
  }
  await client.subscribeResource({ uri });
  return { heard, stop: () => client.unsubscribeResource({ uri }) };
}

// A proxy before the app, which notes what a server asks of it.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Launch } from './stdio-server.js';

export interface Sent {
  method: string;
  path: string;
  body: Buffer;
}

export interface Traffic {
  requests: Sent[];
  replyBytes: number;
}

/** `work` gets the launch with the proxy in place of the app, whose address is in the setting. */
export async function metered<Result>(
  { entry, env }: Launch,
  setting: string,
  work: (launch: Launch, traffic: Traffic) => Promise<Result>,
): Promise<Result> {
  const traffic: Traffic = { requests: [], replyBytes: 0 };
  const proxy = http.createServer(async (request, response) => {
    const { method = 'GET', url: path = '/', headers } = request;
    const body = await buffer(request);
    traffic.requests.push({ method, path, body });
    const onward = http.request(env[setting] + path, { method, headers, agent: false }, (reply) => {
      reply.on('data', (chunk: Buffer) => {
        traffic.replyBytes += chunk.length;
      });
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    onward.on('error', () => response.destroy()).end(body);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return work({ entry, env: { ...env, [setting]: url } }, traffic).finally(() => proxy.close());
}

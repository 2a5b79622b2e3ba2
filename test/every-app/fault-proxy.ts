import { request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from '../support/loopback.js';

const html = { 'content-type': 'text/html' };
const CHUNK = Buffer.alloc(1024 * 1024, ' ');

/** `pass()` lets the app see the request, and gives its reply. `leak` is the credential, as a careless proxy echoes it. */
export const FAULTS = {
  hang: () => undefined,
  'hang after the app': ({ pass }) => pass(),
  'reset before the app': ({ response }) => response.socket.resetAndDestroy(),
  'reset after the app': async ({ response, pass }) => {
    await pass();
    response.socket?.resetAndDestroy();
  },
  'a reply cut short': async ({ response, pass }) => {
    const { headers, body } = await pass();
    response.writeHead(200, {
      'content-type': headers['content-type'] ?? 'text/plain',
      'content-length': body.length + 10,
    });
    response.write(body.subarray(0, body.length >> 1), () => response.socket?.end());
  },
  'a sign-in page': ({ response, leak }) =>
    response.writeHead(200, html).end(`<!doctype html><form action="${leak}">`),
  429: ({ response, leak }) => response.writeHead(429, { 'retry-after': '120' }).end(`Slow down, ${leak}`),
  502: ({ response, leak }) => response.writeHead(502, html).end(`<html><h1>Bad gateway</h1>${leak}</html>`),
  'a redirect': ({ response, leak }) =>
    response.writeHead(302, { location: `/followed/${leak}?next=${leak}` }).end(),
  'an endless body': ({ response }) => {
    // Only the error tells that the client has gone: `response.destroyed` waits for a turn of the event loop,
    // which never comes on Node 26 while each failed write starts the next.
    const more = (error?) => error || response.write(CHUNK, more);
    response.writeHead(200, { 'content-type': 'application/json' }).write('{"a":');
    more();
  },
};

/** Stands between a server and its app. Once struck, a request fails the same way each time it is repeated. */
export async function startFaultProxy(app) {
  const state = { seen: [], struck: undefined, fault: undefined, chooses: () => false };
  const server = await listen(async (request, response) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const { method, headers } = request;
    const seen = { method, path: request.url, key: `${method} ${request.url} ${body}` };
    state.seen.push(seen);
    const pass = () =>
      new Promise((resolve, reject) => {
        const reply = async (incoming) =>
          resolve({ status: incoming.statusCode, headers: incoming.headers, body: await buffer(incoming) });
        forward(new URL(request.url, app.url), { method, headers }, reply).on('error', reject).end(body);
      });
    if (state.chooses(seen)) state.struck ??= seen;
    if (state.struck?.key === seen.key)
      return FAULTS[state.fault]({ response, pass, leak: encodeURIComponent(app.token) });
    // A test may close the app while a read that nobody waits for is still on its way.
    const reply = await pass().catch(() => void response.destroy());
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  return {
    ...server,
    state,
    /** Strikes the nth read or the nth write from now on. With no fault, it only watches. */
    arm(fault, kind, nth) {
      let count = 0;
      const chooses = ({ method }) =>
        fault !== undefined && (method === 'GET' ? 'read' : 'write') === kind && count++ === nth;
      Object.assign(state, { seen: [], struck: undefined, fault, chooses });
    },
  };
}

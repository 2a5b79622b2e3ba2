import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { Upstream } from '../../templates/runtime/upstream/upstream.js';
import { listen } from '../support/loopback.js';

export const TOKEN = 's3cret/token+for tests=';

export const API = {
  name: 'shelf',
  title: 'Shelf',
  version: '1.0.0',
  envPrefix: 'SHELF',
  basePath: '',
  schemes: { key: { type: 'bearer' } },
  security: [['key']],
};

export const READ = { id: 'get', method: 'GET', path: '/books', effect: 'read', reply: { format: 'json' } };
export const WRITE = {
  ...READ,
  id: 'create',
  method: 'POST',
  effect: 'create',
  body: { format: 'json', mediaType: 'application/json' },
};

/** A handler that always gives this reply. Anything but text and bytes goes as JSON. */
export function answer(status, body = {}, headers = {}) {
  const raw = typeof body === 'string' || body instanceof Uint8Array;
  return (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(raw ? body : JSON.stringify(body));
}

/** Uses each handler once, and the last from then on. */
export function inTurn(...handlers) {
  return (...args) => (handlers.length > 1 ? handlers.shift() : handlers[0])(...args);
}

/** A loopback server that records each request before `handler` answers it. */
export async function recorder(handler = answer(200)) {
  const seen = [];
  const server = await listen(async (request, response) => {
    const { method, url, headers, socket } = request;
    const entry = { method, url, headers, socket, response, body: await buffer(request) };
    seen.push(entry);
    handler(response, entry);
  });
  onTestFinished(() => server.close());
  return { ...server, seen };
}

export function connect(connection, api = {}) {
  const upstream = new Upstream({ ...API, ...api }, { token: TOKEN, ...connection });
  onTestFinished(() => upstream.close());
  return upstream;
}

/** An app on loopback, and a client of it. */
export async function mockApp(handler?, { api = {}, connection = {} } = {}) {
  const app = await recorder(handler);
  const upstream = connect({ url: app.url, ...connection }, api);
  return {
    ...app,
    upstream,
    /** What the app received for this request. */
    async wire(endpoint, request = {}) {
      await upstream.send(endpoint, request);
      return app.seen.at(-1);
    },
    failure: (endpoint, request = {}, options?) => failureOf(upstream.send(endpoint, request, options)),
  };
}

export function failureOf(work) {
  return work.then(
    (value) => Promise.reject(new Error(`The call should have failed, but gave ${JSON.stringify(value)}`)),
    (error) => error,
  );
}

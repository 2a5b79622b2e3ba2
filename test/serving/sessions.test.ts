import { text } from 'node:stream/consumers';
import { Server } from '@modelcontextprotocol/server';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { sendRefusal } from '../../templates/runtime/serve/replies.js';
import { Sessions } from '../../templates/runtime/serve/sessions.js';
import { listen } from '../support/loopback.js';
import { INITIALIZE, JSON_HEADERS } from './wire.js';

/** Sessions with small limits, on a server whose one tool never answers. */
async function serve(limits) {
  const counts = { ended: 0, calls: 0 };
  const sessions = new Sessions(
    () => {
      const server = new Server({ name: 'test', version: '1' }, { capabilities: { tools: {} } });
      server.setRequestHandler('tools/call', () => new Promise(() => counts.calls++));
      server.onclose = () => counts.ended++;
      return server;
    },
    { mostOpen: 10, ...limits },
  );
  const { url, close } = await listen(async (request, response) => {
    const id = request.headers['mcp-session-id'];
    const body = request.method === 'POST' ? JSON.parse(await text(request)) : undefined;
    const handled = id
      ? sessions.resume(id, request, response, body)
      : sessions.begin(request, response, body);
    handled.catch((refusal) => sendRefusal(response, refusal));
  });
  onTestFinished(() => sessions.close().then(close));

  const send = (id, message, method = 'POST') =>
    fetch(url, {
      method,
      headers: { ...JSON_HEADERS, ...(id && { 'mcp-session-id': id }) },
      body: message && JSON.stringify({ jsonrpc: '2.0', ...message }),
    });
  const finished = async (pending) => {
    const response = await pending;
    await response.text();
    return response;
  };
  return {
    counts,
    send,
    url,
    begin: async () => (await finished(send(undefined, INITIALIZE))).headers.get('mcp-session-id'),
    ping: async (id) => (await finished(send(id, { id: 2, method: 'ping' }))).status,
  };
}

describe('2025 sessions over HTTP', () => {
  it('make room by ending the one that was used least recently', async () => {
    const { begin, ping, counts } = await serve({ most: 2, idleMs: 60_000 });
    const [first, second] = [await begin(), await begin()];
    await ping(first);
    const third = await begin();
    expect([await ping(first), await ping(second), await ping(third)]).toEqual([200, 404, 200]);
    expect(counts.ended).toBe(1);
  });

  it('never end a connected client to make room', async () => {
    const { begin, ping, send } = await serve({ most: 1, idleMs: 60_000 });
    const id = await begin();
    const stream = await send(id, undefined, 'GET');
    expect((await send(undefined, INITIALIZE)).status).toBe(503);
    expect(await ping(id)).toBe(200);
    await stream.body.cancel();
  });

  it('end once idle', async () => {
    const { begin, ping, counts } = await serve({ most: 2, idleMs: 20 });
    const id = await begin();
    await vi.waitFor(() => expect(counts.ended).toBe(1), 30_000);
    expect(await ping(id)).toBe(404);
  });

  it('end when the client deletes them', async () => {
    const { begin, ping, send, counts } = await serve({ most: 2, idleMs: 60_000 });
    const id = await begin();
    await send(id, undefined, 'DELETE');
    expect([await ping(id), counts.ended]).toEqual([404, 1]);
  });

  it('keep nothing of a handshake that was refused', async () => {
    const { url, counts } = await serve({ most: 2, idleMs: 60_000 });
    const headers = { ...JSON_HEADERS, accept: 'text/html' };
    expect((await fetch(url, { method: 'POST', headers, body: JSON.stringify(INITIALIZE) })).status).toBe(
      406,
    );
    await vi.waitFor(() => expect(counts.ended).toBe(1), 30_000);
  });

  it('limit open requests, and close the stream of a cancelled one', async () => {
    const { begin, send, ping, counts } = await serve({ most: 2, idleMs: 60_000, mostOpen: 1 });
    const id = await begin();
    const call = send(id, { id: 7, method: 'tools/call', params: { name: 'wait' } });
    await vi.waitFor(() => expect(counts.calls).toBe(1), 30_000);
    expect(await ping(id)).toBe(429);
    await send(id, { method: 'notifications/cancelled', params: { requestId: 7 } });
    expect(await (await call).text()).not.toContain('data:');
    expect(await ping(id)).toBe(200);
  });
});

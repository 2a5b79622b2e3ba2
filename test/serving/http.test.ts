import { describe, expect, it } from 'vitest';
import { joplin, linkwarden } from '../support/gated-app.js';
import { API_KEY, runCommand } from '../support/process.js';
import { exchange, INITIALIZE } from './wire.js';

const HELLO = JSON.stringify(INITIALIZE);

describe('the MCP endpoint', () => {
  it('serves both eras at once, on loopback, with instructions', async () => {
    const { serve, connect, addLink } = await linkwarden();
    const http = await serve({ MCP_API_KEY: '' });
    expect(http.url.hostname).toBe('127.0.0.1');
    const [old, modern] = [await connect({ http, era: '2025' }), await connect({ http, era: '2026' })];
    const link_id = addLink();
    await old.ok('update_link', { link_id, name: 'Renamed' });
    expect((await modern.ok('get_link', { link_id })).link.name).toBe('Renamed');
    expect(old.tools).toEqual(modern.tools);
    for (const { client } of [old, modern]) expect(client.getInstructions()).toContain('Linkwarden');
    expect((await http.stop()).code).toBe(0);
  });

  it('wants the API key, in either header', async () => {
    const { url, stderr } = await (await linkwarden()).serve();
    for (const [headers, status] of [
      [{}, 401],
      [{ 'x-api-key': '' }, 401],
      [{ 'x-api-key': API_KEY.slice(0, -1) }, 401],
      [{ 'x-api-key': `${API_KEY}x` }, 401],
      [{ authorization: API_KEY }, 401],
      [{ authorization: `Basic ${API_KEY}` }, 401],
      [{ 'x-api-key': API_KEY }, 200],
      [{ authorization: `Bearer ${API_KEY}` }, 200],
      [{ authorization: `bearer ${API_KEY}` }, 200],
      [{ 'x-api-key': API_KEY, authorization: 'Bearer for-a-proxy' }, 200],
    ]) {
      expect([headers, (await exchange(url, headers, HELLO)).status]).toEqual([headers, status]);
    }
    expect(stderr()).not.toContain(API_KEY);
  });

  it('wants the key on every request of a session', async () => {
    const { url, headers } = await (await linkwarden()).serve();
    const session = { 'mcp-session-id': (await exchange(url, headers, HELLO)).headers['mcp-session-id'] };
    const ping = JSON.stringify({ jsonrpc: '2.0', id: 2, method: 'ping' });
    expect((await exchange(url, session, ping)).status).toBe(401);
    expect((await exchange(url, session)).status).toBe(401);
    expect((await exchange(url, { ...session, ...headers }, ping)).status).toBe(200);
  });

  it('refuses a foreign Host or Origin, and takes those of MCP_ALLOWED_HOSTS', async () => {
    const MCP_ALLOWED_HOSTS = 'MCP.example:8443, https://app.example/mcp';
    const { url, headers } = await (await linkwarden()).serve({ MCP_ALLOWED_HOSTS });
    for (const [site, status] of [
      [{ host: 'evil.example' }, 421],
      [{ host: 'localhost.evil.example' }, 421],
      [{ host: 'evil.example@localhost' }, 421],
      [{ host: 'sub.mcp.example' }, 421],
      [{ host: 'evil.example', 'x-forwarded-host': 'localhost' }, 421],
      [{ origin: 'https://evil.example' }, 403],
      [{ origin: 'http://127.0.0.1.evil.example' }, 403],
      [{ origin: 'null' }, 403],
      [{ host: 'LOCALHOST:1' }, 200],
      [{ host: '[::1]:1' }, 200],
      [{ host: 'mcp.example', origin: 'https://app.example' }, 200],
      [{ origin: 'http://localhost:6274' }, 200],
    ]) {
      expect([site, (await exchange(url, { ...headers, ...site }, HELLO)).status]).toEqual([site, status]);
    }
  });

  it('says what is wrong with a body or a path, and goes on serving', async () => {
    const { url, headers } = await (await linkwarden()).serve({ LINKWARDEN_MAX_ATTACHMENT_BYTES: '1000' });
    const huge = HELLO.padEnd(4 * 1024 * 1024 + 1);
    const statusOf = async (body, more = {}, at = url) =>
      (await exchange(at, { ...headers, ...more }, body)).status;
    expect(await statusOf(huge)).toBe(413);
    expect(await statusOf(huge, { 'transfer-encoding': 'chunked' })).toBe(413);
    expect(await statusOf(huge.slice(0, -1))).toBe(200);
    for (const body of ['{', '', 'null', '[]', '{"a":1}', Buffer.from([0x22, 0xff, 0x22])]) {
      expect([body, await statusOf(body)]).toEqual([body, 400]);
    }
    expect(await statusOf(HELLO, { 'content-type': 'text/plain' })).toBe(415);
    expect(await statusOf(HELLO, {}, new URL('/sse', url))).toBe(404);
    expect(await statusOf(HELLO, {}, new URL('/mcp/?x=1', url))).toBe(200);
    expect(await statusOf(`\uFEFF${HELLO}`)).toBe(200);
  });

  it.each(['2025', '2026'] as const)(
    'takes an attachment of the largest size from a %s client',
    async (era) => {
      const { app, connect } = await joplin();
      const { ok } = await connect({ era, transport: 'http' });
      const bytes = Buffer.alloc(10 * 1024 * 1024, 7);
      const { id } = await ok('resources_create', {
        filename: 'a.bin',
        data_base64: bytes.toString('base64'),
      });
      expect(app.state.files.get(id).equals(bytes)).toBe(true);
    },
  );
});

describe('serve', () => {
  it.each([
    ['Joplin has no key', joplin, {}, 'needs MCP_API_KEY'],
    ['another address has no key', linkwarden, { MCP_HOST: '0.0.0.0' }, 'MCP_HOST is not a loopback'],
    ['the key is short', linkwarden, { MCP_API_KEY: 'elevenchars' }, 'MCP_API_KEY must have at least 12'],
    [
      'a host is a wildcard',
      linkwarden,
      { MCP_ALLOWED_HOSTS: 'a.example,*' },
      'Entry 2 of MCP_ALLOWED_HOSTS',
    ],
  ])('exits with 2 when %s', async (_, start, env, message) => {
    const { code, stderr } = await runCommand((await start()).program({ MCP_PORT: '0', ...env }), ['serve']);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it('exits with 1 when its port is taken', async () => {
    const { program, gate } = await linkwarden();
    const { code, stderr } = await runCommand(program({ MCP_PORT: new URL(gate.url).port }), ['serve']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('Set MCP_PORT to another port')]);
  });

  it.each([
    [['--http'], {}],
    [[], { MCP_TRANSPORT: 'http' }],
  ])('is also started by %j with %j', async (args, env) => {
    const { url, headers } = await (await linkwarden()).serve(env, args);
    expect((await exchange(url, headers, HELLO)).status).toBe(200);
  });
});

describe('/health', () => {
  async function get({ url }, path: string, headers = {}) {
    const { status, text } = await exchange(new URL(path, url), headers);
    return { status, ...JSON.parse(text) };
  }

  it('asks the app once for many askers, who need no key', async () => {
    const { app, serve } = await joplin();
    const http = await serve();
    const replies = await Promise.all(Array.from({ length: 10 }, () => get(http, '/health')));
    for (const reply of replies) expect(reply).toMatchObject({ status: 200, ok: true, joplin: 'ok' });
    expect(app.requests.filter(({ query }) => query.page === undefined)).toHaveLength(1);
    expect((await get(http, '/health', { host: 'evil.example' })).status).toBe(421);
  });

  it.each([
    ['a wrong token', { JOPLIN_TOKEN: 'not-the-right-token' }],
    ['no token', { JOPLIN_TOKEN: '' }],
  ])('is 503 with %s, while /health/live is 200', async (_, env) => {
    const http = await (await joplin()).serve(env);
    const reply = await get(http, '/health', http.headers);
    expect(reply).toMatchObject({ status: 503, ok: false, joplin: 'unauthorized' });
    expect(reply.detail).toContain('JOPLIN_TOKEN');
    expect(await get(http, '/health/live')).toEqual({ status: 200, ok: true });
    const { stderr } = await http.stop();
    expect(stderr).toContain('Health is unauthorized');
    expect(reply.detail + stderr).not.toContain('not-the-right-token');
  });

  it("names an unreachable app's address only to those who have the key", async () => {
    const { app, gate, serve } = await joplin();
    const http = await serve({ JOPLIN_TIMEOUT_MS: '200' });
    gate.hold('GET');
    const [open, keyed] = [await get(http, '/health'), await get(http, '/health', http.headers)];
    expect(open).toMatchObject({ status: 503, joplin: 'unreachable' });
    expect(open.detail).toMatch(/^Joplin does not answer\./);
    expect(keyed.detail).toContain('JOPLIN_TIMEOUT_MS');
    expect(keyed.detail).not.toContain(app.token);
  });
});

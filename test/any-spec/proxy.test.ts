import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runCommand } from '../support/process.js';
import { answer, recorder } from '../upstream/mock.js';
import { scripted } from './scripted.js';
import { body, object, served, specOf, TEXT, TOKEN } from './support.js';

const PASSWORD = 'pr0xy/pass word';
const spec = specOf({ 'GET /birds listBirds': {}, 'POST /birds addBird': body(object({ name: TEXT })) });
const world = served(spec);

/** Tunnels to ports of 127.0.0.1, for those who know the password. `stalls` never answers. */
async function tunnellingProxy({ stalls = false } = {}) {
  const tunnels = [];
  const sockets = [];
  const server = createServer().on('connect', ({ url, headers }, client) => {
    tunnels.push(url);
    sockets.push(client.on('error', () => client.destroy()));
    if (stalls) return;
    if (headers['proxy-authorization'] !== `Basic ${btoa(`ann:${PASSWORD}`)}`)
      return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const app = connect(Number(url.split(':')[1]), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      client.pipe(app).pipe(client);
    });
    sockets.push(app.on('error', () => client.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(close);
  const host = `127.0.0.1:${server.address().port}`;
  return { tunnels, close, host, url: `http://ann:${encodeURIComponent(PASSWORD)}@${host}` };
}

async function proxied(handler?, env = {}) {
  const proxy = await tunnellingProxy();
  return { proxy, ...(await scripted(world, handler, { APP_PROXY: proxy.url, ...env })) };
}

it("uses the environment's proxy only when APP_PROXY says so", async () => {
  const proxy = await tunnellingProxy();
  const env = { HTTP_PROXY: proxy.url, http_proxy: proxy.url };
  await (await scripted(world, undefined, env)).ok('list_birds');
  expect(proxy.tunnels).toEqual([]);
  await (await scripted(world, undefined, { ...env, APP_PROXY: 'env' })).ok('list_birds');
  expect(proxy.tunnels).toHaveLength(1);
});

it("sends reads and writes through the proxy, and keeps the proxy's password from the app", async () => {
  const { proxy, ok, seen, url } = await proxied();
  await ok('list_birds');
  await ok('add_bird', { name: 'wren' });
  expect(proxy.tunnels).toEqual([new URL(url).host, new URL(url).host]);
  expect(seen.map(({ headers }) => [headers.authorization, headers['proxy-authorization']])).toEqual([
    [`Bearer ${TOKEN}`, undefined],
    [`Bearer ${TOKEN}`, undefined],
  ]);
});

it('gives each of many calls its own reply', async () => {
  const { ok, seen } = await proxied((response, { body }) => answer(200, body)(response));
  const names = Array.from({ length: 20 }, (_, index) => `bird ${index}`);
  const results = await Promise.all(names.map((name) => ok('add_bird', { name })));
  expect(results.map(({ result }) => result.name)).toEqual(names);
  expect(seen).toHaveLength(20);
});

it.skipIf(spawnSync('openssl', ['version']).error)("still checks the app's certificate", async () => {
  const command = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout -';
  const pem = execFileSync('openssl', command.split(' '), { stdio: 'pipe' });
  const app = createTlsServer({ key: pem, cert: pem }, (_, response) => response.end('[1]'));
  await once(app.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => app.close());
  const APP_URL = `https://127.0.0.1:${app.address().port}`;
  const proxy = await tunnellingProxy();
  for (const route of [{ APP_PROXY: proxy.url }, { APP_PROXY: 'env', HTTPS_PROXY: proxy.url }]) {
    const strict = await scripted(world, undefined, { APP_URL, ...route });
    expect(await strict.fails('list_birds')).toContain('APP_INSECURE_TLS');
    const lax = await scripted(world, undefined, { APP_URL, ...route, APP_INSECURE_TLS: 'true' });
    expect((await lax.ok('list_birds')).result).toEqual([1]);
  }
  expect(proxy.tunnels).toHaveLength(4);
});

it.each([
  [{ APP_PROXY: 'env' }, 1],
  [{ APP_PROXY: 'env', NO_PROXY: '127.0.0.1' }, 0],
  [{}, 0],
])('with HTTP_PROXY and %j, opens %i tunnels', async (env, count) => {
  const proxy = await tunnellingProxy();
  await (await scripted(world, undefined, { HTTP_PROXY: proxy.url, ...env })).ok('list_birds');
  expect(proxy.tunnels).toHaveLength(count);
});

it('sends a write once when the tunnel breaks', async () => {
  const { fails, seen } = await proxied((response) => response.destroy());
  expect(await fails('add_bird', { name: 'wren' })).toMatch(/^Outcome unknown.*APP_PROXY/);
  expect(seen).toHaveLength(1);
});

it('holds a reply to the size cap', async () => {
  const { fails } = await proxied(answer(200, `"${'a'.repeat(9_000_000)}"`));
  expect(await fails('list_birds')).toContain('larger than the limit');
});

it('scrubs the password from results, but not the address', async () => {
  const { proxy, ok } = await proxied((response) => answer(200, { via: proxy.url })(response));
  expect((await ok('list_birds')).result.via).toBe(`http://ann:[redacted]@${proxy.host}`);
});

describe('a failure to connect', () => {
  it('times out at a proxy that says nothing, with the write unsent', async () => {
    const proxy = await tunnellingProxy({ stalls: true });
    const { fails } = await scripted(world, undefined, { APP_PROXY: proxy.url, APP_TIMEOUT_MS: '300' });
    const error = await fails('add_bird', { name: 'wren' });
    expect(error).toMatch(/did not answer within 300 ms.*APP_PROXY/);
    expect(error).not.toContain('Outcome unknown');
  });

  it('blames a proxy that refuses the password', async () => {
    const { host } = await tunnellingProxy();
    const { fails, seen } = await scripted(world, undefined, { APP_PROXY: `http://ann:wrong@${host}` });
    expect(await fails('list_birds')).toMatch(/the proxy would not connect.*APP_PROXY/);
    expect(seen).toEqual([]);
  });

  it('says that a proxy variable counts only with the setting', async () => {
    const gone = await recorder();
    await gone.close();
    const env = { APP_URL: gone.url };
    expect(await (await scripted(world, undefined, env)).fails('list_birds')).not.toContain('PROXY');
    const { fails } = await scripted(world, undefined, { ...env, HTTPS_PROXY: gone.url });
    expect(await fails('list_birds')).toContain('HTTPS_PROXY is set, but only counts with APP_PROXY=env');
  });

  it('does not quote a variable that holds no address', async () => {
    const { fails } = await scripted(world, undefined, { APP_PROXY: 'env', HTTP_PROXY: 'ann:pw7@127.0.0.1' });
    const error = await fails('list_birds');
    expect(error).toMatch(/must start with http.*HTTP_PROXY/);
    expect(error).not.toContain('pw7');
  });
});

it.each([
  ['one that is down', (proxy) => proxy.url, 1],
  ['one with no scheme', (proxy) => proxy.url.slice('http://'.length), 2],
  ['a password that is not encoded', (proxy) => `http://ann:${PASSWORD}@${proxy.host}`, 2],
])('doctor names APP_PROXY and not its password, for %s', async (_, address, exitCode) => {
  const proxy = await tunnellingProxy();
  proxy.close();
  const env = { APP_URL: world.app.url, APP_PROXY: address(proxy), MCP_PORT: '0' };
  const { code, stdout, stderr } = await runCommand({ bin: world.server.bin, env }, ['doctor']);
  expect(code).toBe(exitCode);
  expect(stdout + stderr).toContain('APP_PROXY');
  expect(stdout + stderr).not.toContain('pr0xy');
});

describe.each([
  ['proxy', 'APP_PROXY'],
  ['upstreamProxy', 'APP_RELAY'],
])("a server's own setting %s, named %s", (key, name) => {
  const own = served(spec, {
    overrides: {
      'server.yaml': { unlisted: 'tool', settings: { [key]: { name, type: 'text', description: 'Ours.' } } },
      'listBirds.yaml': { tools: { list_birds: { handler: true } } },
      'list_birds.ts': `export const handler = async (_, context) => ({
        ...(await context.read.listBirds({})), own: context.settings.${key} });`,
    },
  });

  it('stays its own, and routes nothing', async () => {
    const proxy = await tunnellingProxy();
    const { ok, seen } = await scripted(own, undefined, { [name]: `http://${proxy.host}` });
    expect((await ok('list_birds')).result.own).toBe(`http://${proxy.host}`);
    expect([seen.length, proxy.tunnels.length]).toEqual([1, 0]);
  });
});

describe('the typed client', () => {
  it('takes a proxy and a base path', async () => {
    const [proxy, app] = [await tunnellingProxy(), await recorder()];
    const { createClient } = await import('../../generated/linkwarden/client.js');
    const client = createClient({ url: app.url, token: TOKEN, proxy: proxy.url, basePath: '/v9' });
    onTestFinished(client.close);
    await expect(client.listCollections()).rejects.toThrow('lacks "response"');
    expect([proxy.tunnels.length, app.seen[0].url]).toEqual([1, expect.stringMatching(/^\/v9\//)]);
  });
});

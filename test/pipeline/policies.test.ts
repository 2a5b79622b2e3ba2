import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, it, vi } from 'vitest';
import { overlay } from '../../templates/runtime/paths.js';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { listen } from '../support/loopback.js';
import { runCommand } from '../support/process.js';

const plant = { type: 'object', properties: { name: { type: 'string' }, care: { type: 'object' } } };
const content = { 'application/json': { schema: plant } };
const responses = { 200: { description: 'ok', content } };
const spec = {
  openapi: '3.1.0',
  info: { title: 'Plants', version: '1' },
  security: [{ token: [] }],
  components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  paths: {
    '/plants': { get: { operationId: 'listPlants', responses } },
    '/plants/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
      get: { operationId: 'getPlant', responses },
      put: { operationId: 'putPlant', requestBody: { content }, responses },
      patch: { operationId: 'patchPlant', requestBody: { content }, responses },
    },
  },
};
const restoring = { current: 'getPlant', undo: { restore: true } };
const FERN = { name: 'fern', care: { water: 'often' } };

let stored;
let app;
let server;
let env;
let session;
beforeAll(async () => {
  app = await listen(async (request, response) => {
    if (request.method === 'PUT') stored = await json(request);
    if (request.method === 'PATCH') stored = overlay(stored, await json(request));
    response.writeHead(request.url.startsWith('/plants') ? 200 : 404).end(JSON.stringify(stored));
  });
  server = await generateServer(spec, {
    'putPlant.yaml': { ...restoring, merge: { keep: ['name', 'care'] } },
    'patchPlant.yaml': restoring,
  });
  env = { APP_URL: app.url, APP_TOKEN: 'a-token-for-tests', APP_CACHE_TTL_SEC: '600' };
  session = await connect({ bin: server.bin, env });
});
beforeEach(() => {
  stored = FERN;
});
afterAll(async () => {
  await Promise.all([session.close(), app.close()]);
  server.remove();
});

it('undo takes back a key that a merged update added to an object', async () => {
  await session.ok('put_plant', { id: 1, care: { light: 'shade' } });
  expect(stored.care).toEqual({ water: 'often', light: 'shade' });
  expect(await session.ok('undo')).toMatchObject({ complete: true });
  expect(stored).toEqual(FERN);
});

it('a patch that adds a key says that it cannot be undone, and one that changes a key can be', async () => {
  await session.ok('patch_plant', { id: 1, care: { water: 'rarely' } });
  await session.ok('undo');
  expect(stored).toEqual(FERN);
  expect((await session.ok('patch_plant', { id: 1, care: { light: 'shade' } })).cannot_undo).toContain(
    'care.light',
  );
});

it('a cached read says how old it is, and never feeds a write', async () => {
  expect(await session.ok('get_plant', { id: 1 })).not.toHaveProperty('cached');
  stored = { ...FERN, name: 'renamed in the app' };
  const old = await vi.waitUntil(async () => (await session.ok('get_plant', { id: 1 })).cached, {
    timeout: 60_000,
    interval: 500,
  });
  expect(old).toMatch(/^\d+ s old/);
  await session.ok('put_plant', { id: 1, care: {} });
  expect(stored.name).toBe('renamed in the app');
});

it('doctor proves the token with a plain list, and blames a wrong path on the URL', async () => {
  expect(
    (await runCommand({ bin: server.bin, env: { ...env, MCP_PORT: '0' } }, ['doctor'])).stdout,
  ).toContain('Plants accepts it');
  const wrong = await runCommand({ bin: server.bin, env: { ...env, APP_URL: `${app.url}/v9` } }, ['doctor']);
  expect(wrong).toMatchObject({ code: 1, stdout: expect.stringContaining('Check the path in APP_URL') });
});

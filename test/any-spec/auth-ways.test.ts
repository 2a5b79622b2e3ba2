import { describe, expect, it } from 'vitest';
import { runCommand } from '../support/process.js';
import { answer } from '../upstream/mock.js';
import { scripted } from './scripted.js';
import { served, specOf, TOKEN } from './support.js';

const securitySchemes = {
  bearer: { type: 'http', scheme: 'bearer' },
  basic: { type: 'http', scheme: 'basic' },
  key: { type: 'apiKey', in: 'header', name: 'X-Api-Key' },
};

describe('an API that takes the token in several ways', () => {
  const world = served(
    specOf(
      { 'GET /birds listBirds': {}, 'GET /admin getAdmin': { security: [{ bearer: [] }] } },
      { components: { securitySchemes }, security: [{ bearer: [] }, { basic: [] }, { key: [] }] },
    ),
  );
  const APP_TOKEN = 'ann:her-password';

  it('says at a 401 how to choose another', async () => {
    const { fails, seen } = await scripted(world, answer(401), { APP_TOKEN });
    expect(await fails('list_birds')).toContain('set APP_AUTH_SCHEME to basic or X-Api-Key');
    expect(seen.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${APP_TOKEN}`]);
    expect(await fails('get_admin')).not.toContain('AUTH_SCHEME');
  });

  it.each([
    ['Basic', [`Basic ${btoa(APP_TOKEN)}`, undefined]],
    ['x-api-key', [undefined, APP_TOKEN]],
  ])('sends it as %s when chosen, to the operations that take it so', async (APP_AUTH_SCHEME, sent) => {
    const { ok, seen } = await scripted(world, undefined, { APP_TOKEN, APP_AUTH_SCHEME });
    await ok('list_birds');
    await ok('get_admin');
    expect(seen.map(({ headers }) => [headers.authorization, headers['x-api-key']])).toEqual([
      sent,
      [`Bearer ${APP_TOKEN}`, undefined],
    ]);
  });

  it('asks for the token once when there is none', async () => {
    const { fails } = await scripted(world, undefined, { APP_TOKEN: undefined });
    expect(await fails('list_birds')).toMatch(/needs a credential\. Set APP_TOKEN\.$/);
  });

  it('sends nothing when basic is chosen and the token is no user:password', async () => {
    const { fails, seen } = await scripted(world, undefined, { APP_AUTH_SCHEME: 'basic' });
    expect(await fails('list_birds')).toContain('APP_TOKEN to user:password');
    expect(seen).toEqual([]);
  });

  it('does not start with a way that the API lacks', async () => {
    const env = { APP_URL: world.app.url, APP_TOKEN: TOKEN, APP_AUTH_SCHEME: 'digest' };
    expect(await runCommand({ bin: world.server.bin, env }, ['tools'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('APP_AUTH_SCHEME must be one of: bearer, basic, X-Api-Key'),
    });
  });
});

describe('an API with OAuth alone', () => {
  const machine = { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token', scopes: {} } } };
  const world = served(
    specOf(
      { 'GET /birds listBirds': {}, 'POST /birds addBird': {} },
      { components: { securitySchemes: { machine } }, security: [{ machine: [] }] },
    ),
    { env: { APP_TOKEN: undefined, APP_CLIENT_ID: 'id', APP_CLIENT_SECRET: 'client-secret' } },
  );

  it('has no setting for the way', async () => {
    const { stdout } = await runCommand({ bin: world.server.bin }, ['--help']);
    expect(stdout).toContain('APP_PROXY');
    expect(stdout).not.toContain('APP_AUTH_SCHEME');
  });

  it('renews a token that was revoked since the last call, before it sends a write', async () => {
    let issued = 0;
    let revoked = 0;
    const { ok, seen } = await scripted(world, (response, { url, headers }) => {
      if (url === '/token') return answer(200, { access_token: `access-token-${++issued}` })(response);
      answer(headers.authorization === `Bearer access-token-${revoked}` ? 401 : 200)(response);
    });
    await ok('list_birds');
    revoked = issued;
    await ok('add_bird');
    expect(seen.filter(({ method, url }) => method === 'POST' && url === '/birds')).toHaveLength(1);
  });

  it('never resends a write that met a revoked token, and gets a new token for the next', async () => {
    let issued = 0;
    let writes = 0;
    const { ok, fails, seen } = await scripted(world, (response, { url }) => {
      if (url === '/token') return answer(200, { access_token: `access-token-${++issued}` })(response);
      answer(++writes === 1 ? 401 : 200)(response);
    });
    expect(await fails('add_bird')).toContain('repeat the call');
    await ok('add_bird');
    expect(seen.filter(({ url }) => url === '/birds').map(({ headers }) => headers.authorization)).toEqual([
      'Bearer access-token-1',
      'Bearer access-token-2',
    ]);
  });
});

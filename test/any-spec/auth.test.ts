import { expect, it, onTestFinished } from 'vitest';
import { parameter, served, specOf, TOKEN } from './support.js';

const key = (place, name, description?) => ({ type: 'apiKey', in: place, name, description });
const authorization = (value) => ({ headers: { authorization: value } });

const SCHEMES = [
  ['bearer', { type: 'http', scheme: 'Bearer' }, authorization(`Bearer ${TOKEN}`)],
  ['x-api-key', key('header', 'X-Api-Key'), { headers: { 'x-api-key': TOKEN } }],
  ['query', key('query', 'api_key'), { url: `/query?api_key=${TOKEN}` }],
  ['cookie', key('cookie', 'sid'), { headers: { cookie: `sid=${TOKEN}` } }],
  ['bare', key('header', 'Authorization', 'The key, without "Bearer".'), authorization(TOKEN)],
  ['django', key('header', 'Authorization', 'With required prefix "Token"'), authorization(`Token ${TOKEN}`)],
  [
    'forge',
    key('header', 'Authorization', 'Must be prepended with "token".'),
    authorization(`token ${TOKEN}`),
  ],
  ['jwt', key('header', 'Authorization', 'Uses the Bearer scheme.'), authorization(`Bearer ${TOKEN}`)],
  ['oidc', { type: 'openIdConnect', openIdConnectUrl: '/oidc' }, authorization(`Bearer ${TOKEN}`)],
];

const securitySchemes = {
  ...Object.fromEntries(SCHEMES),
  basic: { type: 'http', scheme: 'basic' },
  machine: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token', scopes: { read: '' } } } },
};

const world = served(
  specOf(
    {
      ...Object.fromEntries(
        [...Object.keys(securitySchemes), 'misspelt'].map((name) => [
          `GET /${name}`,
          {
            security: [{ [name]: name === 'machine' ? ['read'] : [] }],
            parameters: [parameter('query', 'api_key')],
          },
        ]),
      ),
      'GET /default': {},
      'GET /public': { security: [] },
    },
    { components: { securitySchemes }, security: [{ cookie: [] }, { bearer: [] }] },
  ),
);

async function opened(env) {
  const session = await world.open(env);
  onTestFinished(session.close);
  return session;
}

it.each(SCHEMES)('sends the token as the scheme %s says', async (name, _, request) => {
  expect(await world.sent(`get_${name.replaceAll('-', '_')}`)).toMatchObject(request);
});

it('sends user:password as basic auth', async () => {
  const request = await world.sent('get_basic', {}, await opened({ APP_TOKEN: 'ann:pass:word' }));
  expect(request).toMatchObject(authorization(`Basic ${btoa('ann:pass:word')}`));
});

it('trades client credentials for one access token', async () => {
  const session = await opened({
    APP_TOKEN: undefined,
    APP_CLIENT_ID: 'id',
    APP_CLIENT_SECRET: 'client-secret',
  });
  world.app.reply = { body: { access_token: 'fresh-access-token', token_type: 'bearer', expires_in: 3600 } };
  await session.ok('get_machine');
  expect(JSON.stringify(await session.ok('get_machine'))).not.toContain('fresh-access-token');
  const call = { url: '/machine', ...authorization('Bearer fresh-access-token') };
  const text = 'grant_type=client_credentials&scope=read';
  expect(world.app.seen).toMatchObject([
    { method: 'POST', url: '/token', text, ...authorization(`Basic ${btoa('id:client-secret')}`) },
    call,
    call,
  ]);
});

it("prefers a header among the document's alternatives, and sends nothing to a public operation", async () => {
  const { headers } = await world.sent('get_default');
  expect([headers.authorization, headers.cookie]).toEqual([`Bearer ${TOKEN}`, undefined]);
  expect(JSON.stringify((await world.sent('get_public')).headers)).not.toContain(TOKEN);
});

it('takes the first scheme for one that is required but not defined, and warns', async () => {
  expect(await world.sent('get_misspelt')).toMatchObject(authorization(`Bearer ${TOKEN}`));
  expect(world.server.diagnostics.all.map(({ code }) => code)).toContain('undeclared-security');
});

it('never asks a model for the key, nor shows it one that the app repeats', async () => {
  expect(world.argumentsOf('get_query')).toEqual([]);
  world.app.reply = { status: 400, body: { message: `Bad request to /query?api_key=${TOKEN}` } };
  expect(await world.session.fails('get_query')).not.toContain(TOKEN);
});

it('says which setting is missing before it sends anything', async () => {
  expect(await (await opened({ APP_TOKEN: undefined })).fails('get_bearer')).toContain('APP_TOKEN');
  expect(world.app.seen).toEqual([]);
});

import { expect, it, onTestFinished } from 'vitest';
import { credentialAmong } from '../../templates/runtime/upstream/auth.js';
import { exchange, INITIALIZE } from '../serving/wire.js';
import { linkding } from '../support/gated-app.js';
import { generateServer } from '../support/generated.js';
import { API_KEY, runCommand, startHttp } from '../support/process.js';
import { tokenFile } from './household.js';

/** None of these is ever asked, since each server stops before it listens. */
const SIGN_IN = {
  MCP_OAUTH_ISSUER: 'https://id.example',
  MCP_PUBLIC_URL: 'https://mcp.example/mcp',
  MCP_OAUTH_SUBJECTS: 'ann',
};

it.each([
  [{ ...SIGN_IN, MCP_OAUTH_SUBJECTS: '' }, 'Everyone with an account at the issuer could enter'],
  [{ ...SIGN_IN, MCP_OAUTH_SUBJECTS: '', LINKDING_TOKEN_HEADER: 'X-App-Token' }, 'Everyone with an account'],
  [{ ...SIGN_IN, MCP_OAUTH_SUBJECTS: '*' }, 'takes no wildcard'],
  [{ ...SIGN_IN, MCP_PUBLIC_URL: '' }, 'MCP_OAUTH_ISSUER needs MCP_PUBLIC_URL'],
  [{ ...SIGN_IN, MCP_PUBLIC_URL: 'https://mcp.example/' }, 'MCP_PUBLIC_URL lacks its path'],
  [{ ...SIGN_IN, MCP_PUBLIC_URL: 'http://mcp.example/mcp' }, 'MCP_PUBLIC_URL must start with https://'],
  [{ ...SIGN_IN, MCP_OAUTH_ISSUER: 'http://id.example' }, 'MCP_OAUTH_ISSUER must start with https://'],
  [{ MCP_OAUTH_SUBJECTS: 'ann' }, 'MCP_OAUTH_SUBJECTS needs MCP_OAUTH_ISSUER'],
  [{ LINKDING_USER_TOKENS_FILE: 'tokens.json' }, 'LINKDING_USER_TOKENS_FILE needs MCP_OAUTH_ISSUER'],
  [{ ...SIGN_IN, LINKDING_USER_TOKENS_FILE: '{"ann":"a-secret"}' }, 'must name a readable file (ENOENT)'],
  [{ ...SIGN_IN, LINKDING_TOKEN_HEADER: 'Authorization' }, 'a header that clients use to reach this server'],
  [{ MCP_API_KEY: API_KEY, LINKDING_TOKEN_HEADER: 'X-API-Key' }, 'a header that clients use'],
  [{ LINKDING_TOKEN_HEADER: 'X-App-Token: a-secret' }, "must be a header's name alone"],
  [
    { LINKDING_TOKEN_HEADER: 'X-App-Token', LINKDING_HEADERS: '{"Authorization":"Token a-secret"}' },
    'every caller would act with that',
  ],
  [{ LINKDING_TOKEN_HEADER: 'X-App-Token', MCP_HOST: '0.0.0.0' }, 'serve needs MCP_API_KEY'],
])('refuses to serve with %j', async (env, message) => {
  const { code, stderr } = await runCommand((await linkding()).program({ MCP_PORT: '0', ...env }), ['serve']);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('a-secret');
});

it.each([
  ['["a-secret"]', 'must hold a JSON object'],
  ['{"ann": "a-secret",}', 'must hold a JSON object'],
  ['{"ann": "a-secret", "ann": "another"}', 'gives the subject "ann" twice'],
  ['{"ann": "a-secret", "ann ": "another"}', 'gives the subject "ann" twice'],
  ['{"ann": "a-secret", "ben": ""}', 'has no token in entry 2'],
  ['{"ann": {"url": "http://127.0.0.1", "token": "a-secret"}}', 'has no token in entry 1'],
])('refuses the token file %s', async (text, message) => {
  const env = { ...SIGN_IN, MCP_PORT: '0', LINKDING_USER_TOKENS_FILE: tokenFile(text) };
  const { code, stderr } = await runCommand((await linkding()).program(env), ['serve']);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`LINKDING_USER_TOKENS_FILE ${message}`)]);
  expect(stderr).not.toContain('a-secret');
});

it('answers to the public name without MCP_ALLOWED_HOSTS', async () => {
  const { url, headers } = await (await linkding()).serve({ MCP_PUBLIC_URL: 'https://MCP.example/mcp' });
  const status = async (host) =>
    (await exchange(url, { ...headers, host }, JSON.stringify(INITIALIZE))).status;
  expect([await status('mcp.example'), await status('other.example')]).toEqual([200, 421]);
});

it("leaves a name to a server's own setting that already has it", async () => {
  const spec = {
    openapi: '3.1.0',
    info: { title: 'App', version: '1' },
    paths: { '/a': { get: { responses: { 200: { description: 'A' } } } } },
  };
  const settings = { own: { name: 'APP_TOKEN_HEADER', type: 'text', description: 'Its own.' } };
  const { bin, remove } = await generateServer(spec, {
    'server.yaml': { settings },
    'getA.yaml': { tools: { get_a: {} } },
  });
  const { url, headers, stop } = await startHttp({ bin, env: { APP_TOKEN_HEADER: 'X-Own' } });
  onTestFinished(() => stop().then(remove));
  expect((await exchange(url, headers, JSON.stringify(INITIALIZE))).status).toBe(200);
});

it.each([
  [[['user']], { 'CF-Access-Client-Id': 'x' }, undefined],
  [[['user']], { authorization: 'x' }, 'authorization'],
  [[['user', 'app']], { 'X-App': 'x' }, undefined],
  [[['user', 'app']], { 'X-App': 'x', Authorization: 'x' }, 'both keys'],
  [[['user'], ['app']], { 'X-App': 'x' }, 'X-App'],
])('under the security %j, finds among %j the credential %s', (security, headers, found) => {
  const schemes = { user: { type: 'bearer' }, app: { type: 'apiKey', in: 'header', name: 'x-app' } };
  expect(credentialAmong({ schemes, security }, headers)).toBe(found);
});

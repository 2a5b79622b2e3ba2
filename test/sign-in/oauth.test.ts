import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, it } from 'vitest';
import { exchange } from '../serving/wire.js';
import { eventually, joplin, jumpingClock, linkding } from '../support/gated-app.js';
import { API_KEY, runCommand } from '../support/process.js';
import { household } from './household.js';
import { newKey } from './issuer.js';

const MCP_OAUTH_SUBJECTS = 'ann, ben';
const metadataAt = async (url: URL, path: string) =>
  exchange(new URL(`/.well-known/oauth-protected-resource${path}`, url), {});

describe.each(['2025', '2026'] as const)("the SDK's %s OAuth client", (era) => {
  it('finds the issuer, registers, signs in with PKCE, writes, and refreshes its token', async () => {
    const server = await linkding();
    const { env, pass } = jumpingClock();
    const { signIn, issuer, url } = await household(server, { MCP_OAUTH_SUBJECTS, ...env });
    const { ok, kept } = await signIn('ann', era);
    expect(issuer.requests).toContain('POST /reg');
    expect(Object.fromEntries(kept.asked)).toMatchObject({
      code_challenge_method: 'S256',
      resource: url.href,
    });
    const first = kept.tokens.access_token;
    expect(decodeJwt(first)).toMatchObject({ aud: url.href, sub: 'ann' });
    await ok('linkding_create_tag', { name: 'soup', confirm: true });
    expect(server.writes().map(({ body }) => body)).toEqual([{ name: 'soup' }]);

    issuer.lifetime = 3600;
    pass(200);
    await ok('linkding_list_tags');
    expect(kept.tokens.access_token).not.toBe(first);

    const sent = JSON.stringify(server.app.requests);
    for (const token of [first, kept.tokens.access_token]) expect(sent).not.toContain(token.split('.')[2]);
    expect(new Set(server.app.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Token ${server.app.token}`]),
    );
  });

  it('is refused for a person who is not listed, whose subject the log then gives', async () => {
    const server = await linkding();
    const { signIn, http } = await household(server, { MCP_OAUTH_SUBJECTS });
    await expect(signIn('eve', era)).rejects.toThrow(/403|may not use this server/);
    expect(http.stderr()).toContain('The subject "eve" may not use this server');
    expect(server.app.requests).toEqual([]);
  });

  it('signs in below a path of the proxy, where the key was required', async () => {
    const server = await joplin();
    const { signIn } = await household(server, { MCP_OAUTH_SUBJECTS }, '/notes/mcp');
    expect((await (await signIn('ben', era)).ok('notes_get', { note_id: server.addNote() })).title).toBe(
      'Soup',
    );
  });
});

it('challenges with the address of its metadata, which needs no token', async () => {
  const { knock, url, issuer } = await household(await linkding(), { MCP_OAUTH_SUBJECTS });
  const { status, headers } = await knock({});
  expect([status, headers['www-authenticate']]).toEqual([
    401,
    `Bearer resource_metadata="${url.origin}/.well-known/oauth-protected-resource/mcp"`,
  ]);
  for (const path of ['', '/mcp'])
    expect(JSON.parse((await metadataAt(url, path)).text)).toMatchObject({
      resource: url.href,
      authorization_servers: [issuer.url],
      bearer_methods_supported: ['header'],
    });
  expect((await metadataAt(url, '/other')).status).toBe(404);
});

it("refuses every token that is not the issuer's own, current, and for this server", async () => {
  const server = await linkding();
  const { knock, bearer, url, issuer, http } = await household(server, { MCP_OAUTH_SUBJECTS });
  const now = Math.floor(Date.now() / 1000);
  const claims = { sub: 'ann', aud: url.href, iss: issuer.url, exp: now + 600 };
  const as = (token) => ({ authorization: `Bearer ${token}` });
  const [head, , signature] = (await issuer.sign({ ...claims, sub: 'eve' })).split('.');
  const cases = [
    [await bearer('ann', { exp: now - 60 }), 'has expired'],
    [await bearer('ann', { exp: undefined }), 'no valid exp'],
    [await bearer('ann', { nbf: now + 600 }), 'no valid nbf'],
    [await bearer('ann', { aud: `${url.origin}/other/mcp` }), 'not for this server'],
    [await bearer('ann', { aud: undefined }), 'not for this server'],
    [await bearer('ann', { iss: `${issuer.url}/other` }), 'another issuer'],
    [await bearer(undefined), 'no valid sub'],
    [await bearer('ann', {}, await newKey()), 'not signed with a key'],
    [
      as([head, Buffer.from(JSON.stringify(claims)).toString('base64url'), signature].join('.')),
      'not signed with a key',
    ],
    [as(new UnsecuredJWT(claims).encode()), 'not signed with a key'],
    [
      as(await new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(new Uint8Array(32))),
      'not signed with a key',
    ],
    [as('an-opaque-token'), 'not a signed JWT'],
  ];
  for (const [headers, reason] of cases) {
    const reply = await knock(headers);
    expect([reply.status, reply.headers['www-authenticate']]).toEqual([
      401,
      expect.stringMatching(
        `error="invalid_token", error_description="[^"]*${reason}[^"]*", resource_metadata=`,
      ),
    ]);
    expect(http.stderr()).not.toContain(headers.authorization.slice(-15));
  }
  for (const aud of [`${url.href}/`, ['other', url.href]])
    expect((await knock(await bearer('ann', { aud }))).status).toBe(200);
  expect((await knock(await bearer('Ann'))).status).toBe(403);
  expect((await exchange(new URL(`?access_token=${await issuer.sign(claims)}`, url), {}, '{}')).status).toBe(
    401,
  );
  expect(issuer.requests.filter((line) => line === 'GET /jwks').length).toBeLessThan(3);
});

it('takes a new key of the issuer, and then no longer the one it withdrew', async () => {
  const { env, pass } = jumpingClock();
  const { knock, bearer, issuer } = await household(await linkding(), { MCP_OAUTH_SUBJECTS, ...env });
  const old = await bearer('ann');
  expect((await knock(old)).status).toBe(200);
  await issuer.rotate();
  pass(6);
  expect([(await knock(await bearer('ann'))).status, (await knock(old)).status]).toEqual([200, 401]);
});

it('starts while the issuer is down, does not call a good token bad, and recovers', async () => {
  const { env, pass } = jumpingClock();
  const { knock, bearer, issuer, http } = await household(await linkding(), { MCP_OAUTH_SUBJECTS, ...env });
  const status = async () => (await knock(await bearer('ann'))).status;
  issuer.isDown = true;
  expect(await status()).toBe(503);
  issuer.isDown = false;
  await eventually(async () => expect(await status()).toBe(200));
  issuer.isDown = true;
  expect(await status()).toBe(200);
  pass(301);
  expect(await status()).toBe(503);
  expect(http.stderr()).toContain("Nobody can sign in: The issuer's keys cannot be read");
});

it('keeps taking the API key, and tells only its holder what is wrong with the app', async () => {
  const { knock, bearer, url } = await household(await linkding(), {
    MCP_OAUTH_SUBJECTS,
    MCP_API_KEY: API_KEY,
    LINKDING_TOKEN: 'wrong-token',
  });
  for (const headers of [
    { 'x-api-key': API_KEY },
    { authorization: `Bearer ${API_KEY}` },
    await bearer('ann'),
  ])
    expect((await knock(headers)).status).toBe(200);
  expect((await knock({ 'x-api-key': `${API_KEY}x` })).status).toBe(401);
  const health = async (headers) => (await exchange(new URL('/health', url), headers)).text;
  expect(await health({ 'x-api-key': API_KEY })).toContain('LINKDING_TOKEN');
  expect(await health({})).not.toContain('LINKDING_TOKEN');
});

it("does not let one person into another's session, though they share the app's token", async () => {
  const { knock, bearer, url } = await household(await linkding(), { MCP_OAUTH_SUBJECTS });
  const session = { 'mcp-session-id': (await knock(await bearer('ann'))).headers['mcp-session-id'] };
  const ping = async (person) =>
    (
      await exchange(
        url,
        { ...session, ...(await bearer(person)) },
        '{"jsonrpc":"2.0","id":2,"method":"ping"}',
      )
    ).status;
  expect([await ping('ben'), await ping('ann')]).toEqual([404, 200]);
});

it('takes its addresses with a slash at the end, and doctor checks the issuer', async () => {
  const server = await linkding();
  const { settings, issuer, url } = await household(server, { MCP_OAUTH_SUBJECTS });
  const slashed = {
    ...settings,
    MCP_OAUTH_ISSUER: `${issuer.url}/`,
    MCP_PUBLIC_URL: `${url.href}/`,
    MCP_PORT: '0',
  };
  expect(JSON.parse((await metadataAt((await server.serve(slashed)).url, '/mcp')).text)).toMatchObject({
    resource: url.href,
    authorization_servers: [issuer.url],
  });
  expect(await runCommand(server.program(slashed), ['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/ok +issuer .* has 1 key/),
  });
  const misnamed = await runCommand(server.program({ ...slashed, MCP_OAUTH_ISSUER: `${issuer.url}/realm` }), [
    'doctor',
  ]);
  expect(misnamed).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAIL +issuer .* has no OAuth or OpenID metadata/),
  });
});

import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { answer, inTurn, mockApp, READ, recorder, TOKEN, WRITE } from './mock.js';

const key = (place, name, rest = {}) => ({ type: 'apiKey', in: place, name, ...rest });
const using = (scheme, connection = {}) => ({ api: { schemes: { key: scheme } }, connection });
const basic = (pair) => `Basic ${Buffer.from(pair).toString('base64')}`;

describe('the token', () => {
  it.each([
    [{ type: 'bearer' }, ' abc\n', { headers: { authorization: 'Bearer abc' } }],
    [{ type: 'bearer' }, 'bearer abc', { headers: { authorization: 'Bearer abc' } }],
    [{ type: 'basic' }, 'mé:p:w', { headers: { authorization: basic('mé:p:w') } }],
    [key('header', 'X-Key'), 'abc', { headers: { 'x-key': 'abc' } }],
    [key('header', 'Authorization', { prefix: 'Token' }), 'abc', { headers: { authorization: 'Token abc' } }],
    [
      key('header', 'Authorization', { prefix: 'Token ' }),
      'Token abc',
      { headers: { authorization: 'Token abc' } },
    ],
    [key('query', 'token'), 'a&b c', { url: '/books?token=a%26b%20c' }],
    [key('cookie', 'session'), 'abc=', { headers: { cookie: 'session=abc=' } }],
  ])('goes where %j says, given as %j', async (scheme, token, expected) => {
    expect(await (await mockApp(undefined, using(scheme, { token }))).wire(READ)).toMatchObject(expected);
  });

  it.each(['query', 'header', 'cookie'])('is not replaced by a %s parameter of its name', async (place) => {
    const app = await mockApp(undefined, using(key(place, 'key'), { token: 'real' }));
    const { url, headers } = await app.wire(READ, { [place]: { key: 'forged' } });
    expect(JSON.stringify([url, headers]).match(/real|forged/g)).toEqual(['real']);
  });

  it('is not taken for the session cookie of a browser when the API has another way in', async () => {
    const schemes = {
      session: key('cookie', 'sessionid'),
      login: { type: 'basic' },
      token: key('header', 'X-Key'),
    };
    const api = { schemes, security: [[], ['session'], ['login'], ['token']] };
    const { headers } = await (await mockApp(undefined, { api })).wire(READ);
    expect([headers['x-key'], headers.cookie, headers.authorization]).toEqual([TOKEN, undefined, undefined]);
  });

  it('is joined by an extra header where two keys are needed', async () => {
    const api = { schemes: { a: key('header', 'X-App'), b: key('header', 'X-Key') }, security: [['a', 'b']] };
    const app = await mockApp(undefined, { api, connection: { headers: { 'X-App': 'app' } } });
    expect((await app.wire(READ)).headers).toMatchObject({ 'x-app': 'app', 'x-key': TOKEN });
  });

  it.each([
    ['abc', 'Bearer abc'],
    [undefined, undefined],
  ])('%j goes as %j where the spec names no scheme', async (token, header) => {
    const app = await mockApp(undefined, { api: { schemes: {}, security: [] }, connection: { token } });
    expect((await app.wire(READ)).headers.authorization).toBe(header);
  });

  it('may be left unset when an extra header holds the key of a later alternative', async () => {
    const api = { schemes: { a: { type: 'bearer' }, b: key('header', 'X-Key') }, security: [['a'], ['b']] };
    const connection = { token: undefined, headers: { 'x-key': 'abc' } };
    const { headers } = await (await mockApp(undefined, { api, connection })).wire(READ);
    expect([headers['x-key'], headers.authorization]).toEqual(['abc', undefined]);
  });

  it('stays away from a public operation', async () => {
    const { headers } = await (await mockApp()).wire({ ...READ, security: [] });
    expect(headers).not.toHaveProperty('authorization');
  });

  it.each([
    [{ type: 'bearer' }, { token: undefined }, 'Set SHELF_TOKEN.'],
    [{ type: 'basic' }, { token: 'no-colon' }, 'Set SHELF_TOKEN to user:password.'],
    [{ type: 'bearer' }, { token: 'a\nb' }, 'SHELF_TOKEN holds a line break'],
    [
      { type: 'bearer' },
      { headers: { 'Content-Length': '1' } },
      'SHELF_HEADERS has a header that cannot be sent',
    ],
    [{ type: 'clientCredentials' }, { token: '' }, 'Set SHELF_CLIENT_ID and SHELF_CLIENT_SECRET.'],
  ])('for %j with %j is explained, and nothing is sent', async (scheme, connection, words) => {
    const app = await mockApp(undefined, using(scheme, connection));
    expect((await app.failure(READ)).message).toContain(words);
    expect(app.seen).toEqual([]);
  });
});

describe('a credential', () => {
  it.each([
    [key('query', 'token'), TOKEN],
    [key('query', 'token'), 'abc'],
    [{ type: 'bearer' }, TOKEN],
    [{ type: 'basic' }, 'me:long-password'],
  ])('that the app echoes is not in the error: %j, %s', async (scheme, token) => {
    const echo = (response, { url, headers }) =>
      answer(500, { error: `${headers.authorization ?? url} failed` })(response);
    const { message, stack } = await (await mockApp(echo, using(scheme, { token }))).failure(READ);
    expect(message).toMatch(/said "(\/books\?|\/books\?token=|Bearer )?\[redacted\] failed"/);
    expect(stack).not.toContain(token);
  });

  it('is not in the summary of a request', async () => {
    const { upstream } = await mockApp(undefined, using(key('query', 'token')));
    expect(upstream.describe(READ, { query: { a: 1 } })).toEqual({
      method: 'GET',
      path: '/books',
      target: '/books?a=1',
    });
  });

  it.each([
    { body: { url: `https://example.com/?t=${encodeURIComponent(TOKEN)}` } },
    { query: { q: TOKEN } },
  ])('is not sent as data: %j', async (request) => {
    const app = await mockApp();
    expect((await app.failure(WRITE, request)).message).toContain('holds the credential');
    expect(app.seen).toEqual([]);
  });
});

describe('OAuth client credentials', () => {
  function issuing() {
    let issued = 0;
    return (response) => answer(200, { access_token: `access-token-${++issued}`, expires_in: 600 })(response);
  }

  async function setUp(appHandler?, issuerHandler = issuing()) {
    const issuer = await recorder(issuerHandler);
    const scheme = { type: 'clientCredentials', tokenUrl: `${issuer.url}/token`, scopes: ['a', 'b'] };
    const connection = {
      clientId: 'id:1',
      clientSecret: 'client secret',
      headers: { 'X-Proxy': 'proxy-secret' },
    };
    const app = await mockApp(appHandler, using(scheme, connection));
    return { issuer, app, used: () => app.seen.map(({ headers }) => headers.authorization.at(-1)).join('') };
  }

  it("fetch one token for parallel calls, without the instance's extra headers", async () => {
    const { issuer, app, used } = await setUp();
    await Promise.all([app.wire(READ), app.wire(READ), app.wire(WRITE)]);
    expect(used()).toBe('111');
    expect(issuer.seen).toHaveLength(1);
    const [{ headers, body }] = issuer.seen;
    expect([headers.authorization, headers['x-proxy']]).toEqual([basic('id%3A1:client%20secret'), undefined]);
    expect(String(body)).toBe('grant_type=client_credentials&scope=a+b');
    expect(app.upstream.secrets.scrub('access-token-1')).toBe('[redacted]');
  });

  it('renew a token before it expires', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    const { app, used } = await setUp();
    for (const seconds of [0, 500, 90]) {
      vi.setSystemTime(Date.now() + seconds * 1000);
      await app.wire(READ);
    }
    expect(used()).toBe('112');
  });

  it('try a read again with a new token after a 401, but not a write', async () => {
    const { app, used } = await setUp(inTurn(answer(401), answer(200), answer(401), answer(200)));
    await app.wire(READ);
    expect((await app.failure(WRITE)).kind).toBe('unauthorized');
    await app.wire(WRITE);
    expect(used()).toBe('1223');
  });

  it('put the secret in the form for an issuer that reads only that', async () => {
    const { issuer, app } = await setUp(undefined, inTurn(answer(401), issuing()));
    await app.wire(READ);
    expect(new URLSearchParams(String(issuer.seen[1].body)).get('client_secret')).toBe('client secret');
  });

  it.each([
    [answer(401, { error: 'Bad client secret' }), 'said "Bad [redacted]". Check SHELF_CLIENT_ID'],
    [answer(200, '<html>'), 'Check SHELF_TOKEN_URL'],
    [(response) => response.destroy(), 'No access token came'],
  ])('explain an issuer that gives no token, and send no write (%#)', async (handler, words) => {
    const { app } = await setUp(undefined, handler);
    expect(await app.failure(WRITE)).toMatchObject({
      message: expect.stringContaining(words),
      outcomeUnknown: false,
    });
    expect(app.seen).toEqual([]);
  });
});

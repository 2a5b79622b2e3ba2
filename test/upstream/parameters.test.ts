import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { connect, failureOf, mockApp, READ, recorder } from './mock.js';

const VALUES = ['blue', ['blue', 'black'], { R: 100, G: 200 }];
const BY_ID = { ...READ, path: '/books/{id}' };

describe('styles, for a text, a list and an object', () => {
  it.each([
    ['simple', false, ['blue', 'blue,black', 'R,100,G,200']],
    ['simple', true, ['blue', 'blue,black', 'R=100,G=200']],
    ['label', false, ['.blue', '.blue,black', '.R,100,G,200']],
    ['label', true, ['.blue', '.blue.black', '.R=100.G=200']],
    ['matrix', false, [';id=blue', ';id=blue,black', ';id=R,100,G,200']],
    ['matrix', true, [';id=blue', ';id=blue;id=black', ';R=100;G=200']],
  ])('in a path: %s, explode %s', async (style, explode, expected) => {
    const app = await mockApp();
    for (const id of VALUES)
      await app.wire({ ...BY_ID, encodings: { 'path.id': { style, explode } } }, { path: { id } });
    expect(app.seen.map(({ url }) => url)).toEqual(expected.map((segment) => `/books/${segment}`));
  });

  it.each([
    [{}, ['c=blue', 'c=blue&c=black', 'R=100&G=200']],
    [{ explode: false }, ['c=blue', 'c=blue,black', 'c=R,100,G,200']],
    [{ style: 'spaceDelimited' }, ['c=blue', 'c=blue%20black', 'c=R%20100%20G%20200']],
    [{ style: 'pipeDelimited' }, ['c=blue', 'c=blue%7Cblack', 'c=R%7C100%7CG%7C200']],
    [{ style: 'deepObject' }, ['c=blue', 'c%5B0%5D=blue&c%5B1%5D=black', 'c%5BR%5D=100&c%5BG%5D=200']],
    [
      { contentType: 'application/json' },
      VALUES.map((value) => `c=${encodeURIComponent(JSON.stringify(value))}`),
    ],
  ])('in a query: %j', async (encoding, expected) => {
    const app = await mockApp();
    for (const c of VALUES) await app.wire({ ...READ, encodings: { 'query.c': encoding } }, { query: { c } });
    expect(app.seen.map(({ url }) => url)).toEqual(expected.map((query) => `/books?${query}`));
  });

  it('in a header and a cookie', async () => {
    const app = await mockApp();
    for (const c of VALUES) await app.wire(READ, { header: { 'X-C': c }, cookie: { c } });
    expect(app.seen.map(({ headers }) => [headers['x-c'], headers.cookie])).toEqual([
      ['blue', 'c=blue'],
      ['blue,black', 'c=blue; c=black'],
      ['R,100,G,200', 'R=100; G=200'],
    ]);
  });
});

describe('a value stays a value', () => {
  it('whatever text it holds', async () => {
    const app = await mockApp();
    const text = fc.oneof(
      fc.constantFrom('a/b', 'a?b#c d', '../x', '%2e%2e', 'a&b=c+d'),
      fc.string({ unit: 'binary' }),
    );
    const property = fc.asyncProperty(text, async (value) => {
      fc.pre(!['', '.', '..'].includes(value));
      const { url } = await app.wire(BY_ID, { path: { id: value }, query: { 'StartTime<': value } });
      const { pathname, searchParams } = new URL(url, app.url);
      expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'books', value]);
      expect([...searchParams]).toEqual([['StartTime<', value]]);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it.each([
    [{ path: { id: '..' } }, 'cannot be empty'],
    [{ path: { id: '.' } }, 'cannot be empty'],
    [{ path: { id: '' } }, 'cannot be empty'],
    [{ path: { id: [] } }, 'cannot be empty'],
    [{ path: {} }, 'is missing'],
    [{ path: { id: '\ud800' } }, 'half of a Unicode character'],
    [{ path: { id: 1 }, header: { 'X-A': 'a\r\nX-B: b' } }, 'line break'],
    [{ path: { id: 1 }, cookie: { a: 'a\nb' } }, 'line break'],
  ])('or is refused before anything is sent: %j', async (request, words) => {
    const app = await mockApp();
    expect(await app.failure(BY_ID, request)).toMatchObject({
      kind: 'invalid-input',
      message: expect.stringContaining(words),
    });
    expect(app.seen).toEqual([]);
  });

  it('with false, zero and big integers sent, and null left out', async () => {
    const query = { a: false, b: 0, c: '', d: null, e: undefined, f: 9007199254740993n };
    expect((await (await mockApp()).wire(READ, { query })).url).toBe(
      '/books?a=false&b=0&c=&f=9007199254740993',
    );
  });

  it('with allowReserved keeping only what cannot end it', async () => {
    const endpoint = { ...READ, encodings: { 'query.q': { allowReserved: true } } };
    const { url } = await (await mockApp()).wire(endpoint, { query: { q: 'a/b:c&d#e+f' } });
    expect(url).toBe('/books?q=a/b:c%26d%23e%2Bf');
  });

  it('and cannot reframe the request', async () => {
    const app = await mockApp();
    const { headers } = await app.wire(READ, { header: { Host: 'other', 'Content-Length': 5 } });
    expect(headers.host).toBe(new URL(app.url).host);
    expect(headers).not.toHaveProperty('content-length');
  });
});

describe("the instance's address", () => {
  it.each([
    ['', '/api/v1/books'],
    ['/', '/api/v1/books'],
    ['/api/v1/', '/api/v1/books'],
    ['/shelf', '/shelf/api/v1/books'],
    ['/shelf/api/v1', '/shelf/api/v1/books'],
    ['/myapi/v1', '/myapi/v1/api/v1/books'],
  ])('ending in "%s" leads to %s', async (ending, path) => {
    const app = await recorder();
    await connect({ url: app.url + ending }, { basePath: '/api/v1' }).send(READ, {});
    expect(app.seen[0].url).toBe(path);
  });

  it.each([
    ['', 'is not set'],
    ['localhost:1', 'must be a full address'],
    ['http://me:pw@127.0.0.1:1', 'must not hold a user name'],
    ['http://127.0.0.1:1/?a=b', 'must not have a query'],
  ])('"%s" is explained', async (url, words) => {
    expect((await failureOf(connect({ url }).send(READ, {}))).message).toContain(`SHELF_URL ${words}`);
  });

  it("joins a query that the spec wrote into a path with the call's own", async () => {
    const endpoint = { ...READ, path: '/books?action=copy#variant' };
    expect((await (await mockApp()).wire(endpoint, { query: { a: 1 } })).url).toBe('/books?action=copy&a=1');
  });
});

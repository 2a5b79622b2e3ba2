import { describe, expect, it } from 'vitest';
import { answer, mockApp, READ, recorder, WRITE } from './mock.js';

const HTML = { 'content-type': 'text/html' };
const SIGN_IN = '<!doctype html><title>Sign in</title>';
const expecting = (reply, endpoint = READ) => ({ ...endpoint, reply: { format: 'json', ...reply } });
const result = async (handler, endpoint = READ) => (await mockApp(handler)).upstream.send(endpoint, {});
const failure = async (handler, endpoint = READ, api = {}) =>
  (await mockApp(handler, { api })).failure(endpoint);

describe('a success', () => {
  it('keeps the digits of a big integer and an undeclared null', async () => {
    expect(await result(answer(200, '{"id":9007199254740993,"a":null}'))).toEqual({
      id: 9007199254740993n,
      a: null,
    });
  });

  it('is taken out of its envelope, after a byte order mark', async () => {
    expect(await result(answer(200, '\ufeff{"data":[1]}'), expecting({ envelope: 'data' }))).toEqual([1]);
  });

  it('keeps a character that is split between two chunks', async () => {
    const bytes = Buffer.from('"日本"');
    const split = (response) => response.write(bytes.subarray(0, 2), () => response.end(bytes.subarray(2)));
    expect(await result(split)).toBe('日本');
  });

  it.each(['file', 'either', 'none'])(
    'gives the bytes of an image where the format is %s',
    async (format) => {
      const bytes = Buffer.from([0x89, 0x50, 0xff, 0]);
      const reply = answer(200, bytes, { 'content-type': 'image/png' });
      expect(await result(reply, expecting({ format }))).toEqual({ bytes, contentType: 'image/png' });
    },
  );

  it.each(['file', 'either', 'none'])('is null for a 204 where the format is %s', async (format) => {
    expect(await result(answer(204, ''), expecting({ format }, WRITE))).toBeNull();
  });
});

describe.each([READ, WRITE])('a 200 to a $effect is an error when it is', (endpoint) => {
  it.each([
    ['a sign-in page', answer(200, SIGN_IN, HTML), {}, 'a web page'],
    ['a sign-in page called JSON', answer(200, SIGN_IN), {}, 'a web page'],
    ['a sign-in page in place of nothing', answer(200, SIGN_IN, HTML), { format: 'none' }, 'a web page'],
    [
      'a sign-in page in place of a file',
      answer(200, SIGN_IN, HTML),
      { format: 'file', accept: 'image/png' },
      'a web page',
    ],
    ['cut-off JSON', answer(200, '[{"id":1},'), {}, 'cut off'],
    ['JSON in Latin-1', answer(200, Buffer.from('{"a":"café"}', 'latin1')), {}, 'not UTF-8'],
    ['empty', answer(200, ''), { types: ['array'] }, 'an empty reply'],
    [
      'of another type',
      answer(200, { error: 'Busy' }),
      { types: ['array'] },
      'array was expected, and said "Busy"',
    ],
    ['without its envelope', answer(200, {}), { envelope: 'data' }, 'lacks "data"'],
    ['without a required field', answer(200, {}), { required: ['id'] }, 'lacks "id"'],
    ['not compressed as it says', answer(200, '{}', { 'content-encoding': 'gzip' }), {}, 'decompressed'],
  ])('%s', async (_, handler, reply, words) => {
    const error = await failure(handler, expecting(reply, endpoint));
    expect(error).toMatchObject({
      message: expect.stringContaining(words),
      outcomeUnknown: endpoint === WRITE,
    });
    expect(error.message).not.toContain('<');
  });
});

describe('a failing status', () => {
  it.each([
    [400, 'invalid-input', false],
    [401, 'unauthorized', false],
    [404, 'not-found', false],
    [429, 'rate-limited', false],
    [500, 'upstream-unavailable', true],
    [504, 'upstream-unavailable', true],
  ])('%i is %s, and leaves a write in doubt: %s', async (status, kind, outcomeUnknown) => {
    const app = await mockApp(answer(status));
    expect(await app.failure(WRITE)).toMatchObject({ status, kind, outcomeUnknown });
    expect(app.seen).toHaveLength(1);
  });

  it.each([
    [{ detail: 'No such book.' }, 'No such book.'],
    [{ url: ['Enter a URL.'], title: ['Too long.'] }, 'url: Enter a URL.; title: Too long.'],
    [{ detail: [{ loc: ['body', 'a'], msg: 'Required' }] }, 'body.a: Required'],
    [{ error: 'Bad id: \n\nError: x\n    at get (/srv/app/a.js:1:2)' }, 'Bad id'],
    [{ error: 'Bad id at get (/srv/app/a.js:1:2) at /srv/b.js:3:4' }, 'Bad id'],
    [{ error: 'Bad id at dist/a.js:1:2' }, 'Bad id'],
    [{ reason: 'Bad id', stack: 'Error' }, 'reason: Bad id'],
    [{ error: 'Cannot open /home/me/db.sqlite now' }, 'Cannot open [path] now'],
    [{ error: '<b>Bad</b> id' }, 'Bad id'],
    [{ error: 'Locked. It opens at 12:30.' }, 'Locked. It opens at 12:30.'],
    [{ error: 'Expired at 2025-01-02T03:04:05Z' }, 'Expired at 2025-01-02T03:04:05Z'],
    ['x'.repeat(1_000_000), `${'x'.repeat(300)}…`],
  ])("quotes the app's words, without traces or markup (%#)", async (body, words) => {
    expect((await failure(answer(400, body))).message).toContain(`said ${JSON.stringify(words)}.`);
  });

  it.each([403, 502])('%i quotes nothing of a web page', async (status) => {
    expect((await failure(answer(status, SIGN_IN, HTML))).message).not.toMatch(/<|Sign in/);
  });
});

describe('an error rule', () => {
  const errors = [
    { status: 401, contains: 'NOT ACCESSIBLE', kind: 'not-found', say: 'No such book.' },
    { status: 500, contains: 'duplicate', kind: 'invalid-input' },
    { status: 200, equals: false, kind: 'invalid-input' },
  ];

  it.each([
    [answer(401, { error: 'Book is not accessible' }), { kind: 'not-found', message: 'No such book.' }],
    [answer(401, { error: 'Bad token' }), { kind: 'unauthorized' }],
    [answer(500, { error: 'Duplicate title' }), { kind: 'invalid-input', outcomeUnknown: false }],
    [answer(201, 'false'), { kind: 'invalid-input', outcomeUnknown: false }],
  ])('gives a reply its real meaning (%#)', async (handler, expected) => {
    expect(await failure(handler, WRITE, { errors })).toMatchObject(expected);
  });
});

it.each([
  [301, false],
  [302, true],
  [307, false],
])('does not follow a %i, and names its target without the query', async (status, outcomeUnknown) => {
  const elsewhere = await recorder();
  const error = await failure(answer(status, '', { location: `${elsewhere.url}/login?session=abc` }), WRITE);
  expect(error).toMatchObject({
    message: expect.stringContaining(`${elsewhere.url}/login,`),
    outcomeUnknown,
  });
  expect(elsewhere.seen).toEqual([]);
});

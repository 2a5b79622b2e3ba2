import { describe, expect, it, onTestFinished } from 'vitest';
import { listen } from '../support/loopback.js';
import { body, INTEGER, listOf, object, parameter, replies, served, specOf, TEXT, TOKEN } from './support.js';

const BIRD = object({ id: INTEGER, name: TEXT, url: TEXT });
const id = parameter('path', 'id', INTEGER);
const plain = (status, more = {}) => ({ [status]: { description: 'ok', ...more } });
const world = served(
  specOf({
    'GET /birds listBirds': replies(listOf(BIRD)),
    'POST /birds addBird': { ...body(BIRD), responses: plain(201) },
    'GET /birds/{id} getBird': {
      parameters: [id, parameter('header', 'If-None-Match')],
      responses: { ...replies(BIRD).responses, ...plain(304) },
    },
    'PATCH /birds/{id} editBird': {
      parameters: [id, parameter('header', 'If-Match')],
      ...body(object({ name: TEXT })),
      ...replies(BIRD),
    },
    'POST /imports addImport': { responses: { ...plain(202), ...plain(303) } },
    'GET /quota getQuota': {
      responses: plain(200, { headers: { 'X-Left': { schema: INTEGER }, 'Set-Cookie': { schema: TEXT } } }),
    },
    'GET /events getEvents': replies(TEXT, 'text/event-stream'),
    'GET /sheet getSheet': replies(TEXT, 'text/csv'),
  }),
  { env: { APP_MAX_RESULT_CHARS: '2000' } },
);

async function answered(name, reply, args = {}, session = world.session) {
  world.app.reply = reply;
  return session.ok(name, args);
}

describe("a reply's headers", () => {
  const link = '</birds?after=k9>; rel="next"';
  const paging = { link, 'x-total-count': '731' };

  it('give the next page and the total, also from the cache, and nothing else', async () => {
    const session = await world.open({ APP_CACHE_TTL_SEC: '600' });
    onTestFinished(session.close);
    const reply = { body: [], headers: { ...paging, 'set-cookie': 'session=abc', server: 'aviary' } };
    for (const _ of [1, 2])
      expect((await answered('list_birds', reply, {}, session)).http).toEqual({
        status: 200,
        headers: paging,
      });
    expect(world.app.seen).toHaveLength(1);
  });

  it('give the next page only with the last part of this one', async () => {
    world.app.reply = { body: Array.from({ length: 200 }, (_, index) => ({ id: index })), headers: paging };
    const first = await world.session.ok('list_birds');
    expect(first.http.headers).toEqual({ 'x-total-count': '731' });
    expect((await world.session.ok('list_birds', first.truncated.continue_with)).http.headers).toEqual(
      paging,
    );
  });

  it('add nothing to a plain reply', async () => {
    expect(await answered('list_birds', { body: [] })).not.toHaveProperty('http');
  });

  it('give the address of a new record, unless that only repeats its url field', async () => {
    const created = { status: 201, body: '', headers: { location: '/birds/7' } };
    expect((await answered('add_bird', created)).http).toEqual({
      status: 201,
      headers: { location: '/birds/7' },
    });
    expect(await answered('add_bird', { ...created, body: { url: '/birds/7' } })).not.toHaveProperty('http');
  });

  it('give the ETag that an edit needs', async () => {
    const { http } = await answered('get_bird', { body: { id: 1 }, headers: { etag: '"v1"' } }, { id: 1 });
    const name = world.argumentsOf('edit_bird').find((argument) => /match/i.test(argument));
    const { headers } = await world.sent('edit_bird', { id: 1, name: 'Wren', [name]: http.headers.etag });
    expect(headers['if-match']).toBe('"v1"');
  });

  it('give what the spec declares, but never a cookie or the credential', async () => {
    const headers = { 'x-left': '9', 'set-cookie': 'session=abc', link: `</quota?key=${TOKEN}>` };
    expect((await answered('get_quota', { headers })).http.headers).toEqual({
      'x-left': '9',
      link: '</quota?key=[redacted]>',
    });
  });
});

describe("a reply's status", () => {
  it('202 says that the work is not finished, in a batch too', async () => {
    const result = await answered('add_import', { status: 202, body: '', headers: { location: '/jobs/3' } });
    expect(result.http).toEqual({
      status: 202,
      headers: { location: '/jobs/3' },
      note: expect.stringContaining('not finished'),
    });
    const { warnings } = await world.session.ok('batch', { calls: [{ tool: 'add_import', arguments: {} }] });
    expect(warnings).toEqual([expect.stringContaining('without having finished')]);
  });

  it('303 gives the address that it names', async () => {
    const { http } = await answered('add_import', {
      status: 303,
      body: '',
      headers: { location: '/jobs/3' },
    });
    expect(http).toEqual({ status: 303, headers: { location: '/jobs/3' } });
  });

  it('304 says why there is no content', async () => {
    expect((await answered('get_bird', { status: 304, body: '' }, { id: 1 })).http.note).toContain(
      'Not modified',
    );
  });
});

describe('a text file', () => {
  it.each([
    ['shift_jis', [0x92, 0xb9, 0x2c, 0x31], '鳥,1'],
    ['iso-8859-1', [0x63, 0x61, 0x66, 0xe9], 'café'],
    ['utf-16le', [...Buffer.from(`a,${TOKEN}`, 'utf16le')], 'a,[redacted]'],
  ])('in %s is text, as declared', async (charset, bytes, text) => {
    const reply = { type: `text/csv; charset=${charset}`, body: Buffer.from(bytes) };
    expect((await answered('get_sheet', reply)).text).toBe(text);
  });
});

describe('an event stream that does not end', () => {
  async function eventsOf(sent) {
    const app = await listen((_, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(sent),
    );
    const session = await world.open({ APP_URL: app.url, APP_TIMEOUT_MS: '2000' });
    onTestFinished(() => session.close().then(app.close));
    return session.ok('get_events');
  }

  it('gives its whole events so far, marked as partial', async () => {
    expect(await eventsOf('data: one\n\ndata: two\n\ndata: thr')).toMatchObject({
      text: 'data: one\n\ndata: two\n\n',
      partial: true,
    });
  });

  it('offers no continuation, since the next stream would be another', async () => {
    const { text, truncated } = await eventsOf('data: tick\n\n'.repeat(500));
    expect(text).toContain('data: tick');
    expect(truncated).toMatchObject({ text: 'text' });
    expect(truncated).not.toHaveProperty('continue_with');
  });
});

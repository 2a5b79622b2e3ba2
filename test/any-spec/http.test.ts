// Replies as servers really send them: compressed, in other charsets, redirected, or without an end.
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { textOf } from '../support/client.js';
import { answer, inTurn, recorder } from '../upstream/mock.js';
import { scripted } from './scripted.js';
import { body, object, parameter, replies, served, specOf, TEXT, TOKEN } from './support.js';

const bird = object({ name: TEXT });
const declaring = (...statuses) => ({
  responses: Object.fromEntries(statuses.map((status) => [status, { description: 'declared' }])),
});
const spec = specOf(
  {
    'GET /birds listBirds': replies(bird),
    'GET /keyed listKeyed': { security: [{ key: [] }] },
    'POST /birds addBird': { ...body(bird), ...replies(bird) },
    'POST /search findBirds': body(bird),
    'GET /cached getCached': { parameters: [parameter('header', 'If-None-Match')], ...declaring(200, 304) },
    'GET /download getDownload': declaring(302),
    'POST /sightings addSighting': declaring(201, 302, 303, 304),
    'POST /forms sendForm': declaring(302),
    'GET /events watch': replies(TEXT, 'text/event-stream'),
    'GET /lines tail': replies(TEXT, 'application/x-ndjson'),
  },
  {
    security: [{ bearer: [] }],
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        key: { type: 'apiKey', in: 'query', name: 'key' },
      },
    },
  },
);
const world = served(spec, {
  overrides: { 'server.yaml': { unlisted: 'tool' }, 'findBirds.yaml': { effect: 'read' } },
});
const WREN = '{"name":"wren"}';
const moved = (status, location) => answer(status, '', { location });

describe('a compressed reply', () => {
  const coded = (coding, bytes, status = 200) => answer(status, bytes, { 'content-encoding': coding });

  it.each([
    ['gzip', gzipSync(WREN)],
    ['deflate', deflateSync(WREN)],
    ['br', brotliCompressSync(WREN)],
    ['br, GZIP', gzipSync(brotliCompressSync(WREN))],
  ])('is decoded from %s, though none was asked for', async (coding, bytes) => {
    const { ok, seen } = await scripted(world, coded(coding, bytes));
    expect((await ok('list_birds')).result).toEqual({ name: 'wren' });
    expect(seen[0].headers['accept-encoding']).toBe('identity');
  });

  it('is held to the size cap once decoded', async () => {
    const { fails } = await scripted(world, coded('gzip', gzipSync(`"${'a'.repeat(9_000_000)}"`)));
    expect(await fails('list_birds')).toContain('larger than the limit of 8388608 bytes');
  });

  it("gives a failure's words, without the token", async () => {
    const { fails } = await scripted(world, coded('gzip', gzipSync(`{"error":"No bird ${TOKEN}"}`), 422));
    expect(await fails('list_birds')).toContain('No bird [redacted]');
  });

  it('is an error when it is cut off, or in a coding that Node lacks', async () => {
    const handler = inTurn(coded('gzip', gzipSync(WREN).subarray(0, -8)), coded('compress', 'x'));
    const { fails } = await scripted(world, handler);
    expect(await fails('list_birds')).toContain('cannot be decompressed as "gzip"');
    expect(await fails('list_birds')).toContain('cannot be decompressed as "compress"');
  });
});

describe('JSON in a declared charset', () => {
  const named = (...parts) => Buffer.concat(['{"name":"', ...parts, '"}'].map((part) => Buffer.from(part)));
  const labelled = (charset, bytes, status = 200) =>
    answer(status, bytes, { 'content-type': `application/json; charset=${charset}` });

  it.each([
    ['iso-8859-1', named('caf', [0xe9]), 'café'],
    ['"windows-1252"', named([0x80, 0x93]), '€“'],
    ['Shift_JIS', named([0x92, 0xb9]), '鳥'],
    ['UTF-16', Buffer.from('\ufeff{"name":"鳥"}', 'utf16le').swap16(), '鳥'],
    ['utf8mb4', named('café'), 'café'],
    ['us-ascii', named('café'), 'café'],
  ])('is read from %s', async (charset, bytes, name) => {
    const { ok } = await scripted(world, labelled(charset, bytes));
    expect((await ok('list_birds')).result).toEqual({ name });
  });

  it('is an error when the bytes are not in it', async () => {
    const { fails } = await scripted(world, labelled('Shift_JIS', named([0x92, 0x20])));
    expect(await fails('list_birds')).toContain('text that is not Shift_JIS');
  });

  it('is quoted rightly from a failure', async () => {
    const refusal = Buffer.from('{"error":"déjà vu"}', 'latin1');
    const { fails } = await scripted(world, labelled('iso-8859-1', refusal, 409));
    expect(await fails('add_bird', { name: 'wren' })).toContain('déjà vu');
  });

  it('leaves an image an image, whatever charset it is given', async () => {
    const png = Buffer.from('89504e470d0a1a0a00', 'hex');
    const { call } = await scripted(
      world,
      answer(200, png, { 'content-type': 'image/png;charset=ISO-8859-1' }),
    );
    expect((await call('get_cached')).content).toContainEqual(
      expect.objectContaining({ type: 'image', data: png.toString('base64') }),
    );
  });
});

describe('a redirect', () => {
  it.each([301, 302, 303, 307, 308])('with %i is followed by a read, within the origin', async (status) => {
    const { ok, seen } = await scripted(world, inTurn(moved(status, 'v2/birds?all=1'), answer(200, WREN)));
    expect((await ok('list_birds')).result).toEqual({ name: 'wren' });
    expect(seen[1]).toMatchObject({ url: '/v2/birds?all=1', headers: { authorization: `Bearer ${TOKEN}` } });
  });

  it('is followed to a path that is written in raw UTF-8', async () => {
    const location = Buffer.from('/vögel').toString('latin1');
    const { ok, seen } = await scripted(world, inTurn(moved(302, location), answer(200, WREN)));
    await ok('list_birds');
    expect(seen[1].url).toBe('/v%C3%B6gel');
  });

  it('carries a key in the query once', async () => {
    const { ok, seen } = await scripted(world, inTurn(moved(301, `/keyed/?key=${TOKEN}&a=1`), answer(200)));
    await ok('list_keyed');
    expect(seen[1].url).toBe(`/keyed/?a=1&key=${TOKEN}`);
  });

  it("keeps a search's body, until a 303 says where the answer is", async () => {
    const { ok, seen } = await scripted(world, inTurn(moved(302, '/s'), moved(303, '/found'), answer(200)));
    await ok('find_birds', { name: 'wren' });
    expect(seen.map(({ method, url, body }) => `${method} ${url} ${body}`)).toEqual([
      `POST /search ${WREN}`,
      `POST /s ${WREN}`,
      'GET /found ',
    ]);
  });

  it('is given up after five hops', async () => {
    const { fails, seen } = await scripted(world, moved(302, '/birds'));
    expect(await fails('list_birds')).toContain('redirects more than 5 times');
    expect(seen).toHaveLength(6);
  });

  it('never leads to another origin, even on a later hop', async () => {
    const other = await recorder();
    const { fails } = await scripted(world, inTurn(moved(302, '/on'), moved(302, `${other.url}/birds?s=1`)));
    expect(await fails('list_birds')).toContain(`a redirect to ${other.url}/birds, which is not followed`);
    expect(other.seen).toEqual([]);
  });

  it('to a page to sign in on is an error', async () => {
    const page = answer(200, '<html>Sign in</html>', { 'content-type': 'text/html' });
    const { fails } = await scripted(world, inTurn(moved(302, '/login'), page));
    expect(await fails('list_birds')).toContain('a web page');
  });

  it.each([302, 303, 307])('with %i never makes a write go out again', async (status) => {
    const { fails, seen } = await scripted(world, moved(status, '/birds/'));
    expect(await fails('add_bird', { name: 'wren' })).toContain('which is not followed');
    expect(seen).toHaveLength(1);
  });

  it.each([
    ['joplin', 'folders_list'],
    ['linkding', 'linkding_list_tags'],
    ['linkwarden', 'list_collections'],
  ])('is not followed by the %s server', async (server, tool) => {
    const app = await recorder(moved(302, '/elsewhere'));
    const prefix = server.toUpperCase();
    const env = { [`${prefix}_URL`]: app.url, [`${prefix}_TOKEN`]: TOKEN };
    const { fails } = await scripted(world, undefined, {}, { bin: undefined, server, env });
    expect(await fails(tool)).toContain('which is not followed');
    expect(app.seen).toHaveLength(1);
  });
});

describe('a status of the 300s', () => {
  it.each([
    ['add_sighting', 303],
    ['send_form', 302],
    ['get_cached', 304],
    ['get_download', 302],
  ])('is a success for %s, which declares %i', async (tool, status) => {
    const other = await recorder();
    const { ok, seen } = await scripted(world, moved(status, `${other.url}/7`));
    await ok(tool);
    expect([seen.length, other.seen.length]).toEqual([1, 0]);
  });

  it.each([
    ['add_sighting', 302, 'not followed'],
    ['add_sighting', 304, 'It changed nothing'],
    ['list_birds', 304, 'Leave out the condition'],
  ])('is no success for %s with %i', async (tool, status, words) => {
    const { fails } = await scripted(world, moved(status, '/login'));
    expect(await fails(tool)).toContain(words);
  });
});

describe('a stream that does not end', () => {
  const streaming = (type, text) => (response) =>
    response.writeHead(200, { 'content-type': type }).write(text);
  const env = { APP_TIMEOUT_MS: '2000' };

  it.each([
    ['watch', 'text/event-stream', 'data: one\n\ndata: two\n\ndata: thr'],
    ['tail', 'application/x-ndjson', '"one"\n"two"\n"thr'],
  ])('gives %s its whole events so far', async (tool, type, text) => {
    const { call, seen } = await scripted(world, streaming(type, text), env);
    const result = await call(tool);
    expect(result.isError).toBeFalsy();
    expect(textOf(result)).toMatch(/one.*two/s);
    expect(textOf(result)).not.toContain('thr');
    expect(seen).toHaveLength(1);
  });

  it('is named as the cause where the spec declares JSON', async () => {
    const { fails } = await scripted(world, streaming('text/event-stream', 'data: one\n\n'), env);
    expect(await fails('list_birds')).toContain('a stream that did not end');
  });
});

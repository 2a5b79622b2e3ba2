import { describe, expect, it, onTestFinished } from 'vitest';
import { textOf } from '../support/client.js';
import {
  BINARY,
  body,
  INTEGER,
  listOf,
  object,
  parameter,
  ref,
  replies,
  served,
  specOf,
  TEXT,
  TOKEN,
} from './support.js';

const schemas = {
  User: object(
    {
      id: INTEGER,
      name: TEXT,
      password: { ...TEXT, format: 'password' },
      pin: { ...TEXT, writeOnly: true },
      friends: listOf(ref('User')),
    },
    ['id', 'name'],
  ),
  Login: { ...object({ kind: TEXT }), discriminator: { propertyName: 'kind' } },
  KeyLogin: { allOf: [ref('Login'), object({ key: { ...TEXT, writeOnly: true } })] },
};

const world = served(
  specOf(
    {
      'GET /user getUser': replies(ref('User')),
      'POST /user addUser': { ...body(ref('User')), ...replies(ref('User')) },
      'GET /users listUsers': replies(listOf(ref('User')), '*/*'),
      'GET /logins listLogins': replies(listOf(ref('Login'))),
      'GET /image getImage': replies(BINARY, 'image/png'),
      'GET /pdf getPdf': replies(BINARY, 'application/pdf'),
      'GET /log getLog': replies(TEXT, 'text/plain'),
      'GET /quote getQuote': replies(TEXT),
      'GET /vague getVague': { responses: { 200: { description: 'ok' } } },
      'DELETE /account deleteAccount': body(
        object({ pin: { ...TEXT, format: 'password' }, api_key: TEXT, why: TEXT }),
      ),
      'DELETE /users/{id} deleteUser': {
        parameters: [parameter('path', 'id', INTEGER)],
        responses: { 204: { description: 'gone' } },
      },
    },
    { components: { schemas } },
  ),
  { env: { APP_MAX_RESULT_CHARS: '2000' } },
);

async function resultOf(name, reply, args = {}) {
  world.app.reply = reply;
  return (await world.session.ok(name, args)).result;
}

describe('a reply', () => {
  const bytes = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 255]);

  it('that is a PNG is an image block with the same bytes', async () => {
    world.app.reply = { type: 'image/png', body: bytes };
    const { content } = await world.session.call('get_image');
    expect(content).toContainEqual({ type: 'image', mimeType: 'image/png', data: bytes.toString('base64') });
  });

  it('that is another file is a resource with the same bytes', async () => {
    world.app.reply = { type: 'application/pdf', body: bytes };
    const { content } = await world.session.call('get_pdf');
    expect(content.at(-1).resource).toMatchObject({
      mimeType: 'application/pdf',
      blob: bytes.toString('base64'),
    });
  });

  it('that is a file loses the token, and keeps its other bytes', async () => {
    const holding = (text) => Buffer.concat([bytes, Buffer.from(text), bytes]);
    world.app.reply = { type: 'application/pdf', body: holding(TOKEN) };
    const { content } = await world.session.call('get_pdf');
    expect(Buffer.from(content.at(-1).resource.blob, 'base64')).toEqual(holding('[redacted]'));
  });

  it('loses the API key, and the values of extra headers', async () => {
    const env = { MCP_API_KEY: 'the-key-of-the-door', APP_HEADERS: '{"X-Gate":"the-word-of-the-gate"}' };
    const session = await world.open(env);
    onTestFinished(session.close);
    world.app.reply = { body: { id: 1, name: 'the-key-of-the-door, the-word-of-the-gate' } };
    expect((await session.ok('get_user')).result.name).toBe('[redacted], [redacted]');
  });

  it('keeps the digits of an integer beyond 2^53', async () => {
    world.app.reply = { body: '{"id":9007199254740993,"name":"a"}' };
    expect(textOf(await world.session.call('get_user'))).toContain('9007199254740993');
  });

  it.each(['2025', '2026'])('that departs from the spec is accepted by the %s client', async (era) => {
    const session = await world.open({}, { era });
    onTestFinished(session.close);
    world.app.reply = { body: { id: null, friends: 'none', extra: 1 } };
    expect(await session.ok('get_user')).toMatchObject({
      result: { id: null, extra: 1 },
      unexpected: { 'result.friends': 'none' },
    });
  });

  it('that is a failure gives the words of the app', async () => {
    world.app.reply = { status: 404, body: { message: 'No such user' } };
    expect(await world.session.fails('get_user')).toContain('No such user');
  });
});

describe('a writeOnly or password field', () => {
  const user = { id: 1, name: 'a', password: 'p', pin: '1', friends: [{ id: 2, pin: '2' }] };
  const shown = { id: 1, name: 'a', friends: [{ id: 2 }] };

  it('is sent, and never comes back, at any depth', async () => {
    expect(await resultOf('add_user', { body: user }, { id: 1, name: 'a', pin: '1' })).toEqual(shown);
    expect(world.app.seen[0].text).toContain('"pin":"1"');
    expect(await resultOf('list_users', { body: [user] })).toEqual([shown]);
    expect(JSON.stringify(world.tool('get_user').outputSchema)).not.toMatch(/pin|password/);
  });

  it('of a subtype does not come back either', async () => {
    const reply = { body: [{ kind: 'KeyLogin', key: 'k' }] };
    expect(await resultOf('list_logins', reply)).toEqual([{ kind: 'KeyLogin' }]);
  });
});

describe('a result over the budget', () => {
  const text = Array.from({ length: 700 }, (_, line) => `${line} "😀"\n`).join('');

  async function pagesOf(name) {
    const pages = [];
    for (let args = {}; args; args = pages.at(-1).truncated?.continue_with) {
      pages.push(await world.session.ok(name, args));
      expect(JSON.stringify(pages.at(-1)).length).toBeLessThanOrEqual(2000);
    }
    expect(pages.length).toBeGreaterThan(2);
    return pages;
  }

  it.each([
    ['get_log', 'text', { type: 'text/plain', body: text }],
    ['get_vague', 'result', { type: 'text/plain', body: text }],
    ['get_quote', 'result', { body: JSON.stringify(text) }],
  ])('of %s comes in slices that join to the whole text', async (name, field, reply) => {
    world.app.reply = reply;
    const slices = (await pagesOf(name)).map((page) => page[field]);
    expect(slices.join('')).toBe(text);
    expect(slices.filter((slice) => !slice.isWellFormed())).toEqual([]);
  });

  it('that is a list comes in whole items', async () => {
    const users = Array.from({ length: 300 }, (_, id) => ({ id, name: 'a' }));
    world.app.reply = { body: users };
    expect((await pagesOf('list_users')).flatMap(({ result }) => result)).toEqual(users);
  });
});

describe('a DELETE', () => {
  it.each([
    [true, ['/users/7']],
    [false, []],
  ])('asks first, and the answer %s decides', async (answer, urls) => {
    const session = await world.open({}, { dialog: () => answer });
    onTestFinished(session.close);
    await session.call('delete_user', { id: 7 });
    expect(session.questions).toEqual([expect.stringMatching(/DELETE \/users\/"?7/)]);
    expect(world.app.seen.map(({ url }) => url)).toEqual(urls);
  });

  it('shows its body in the question, without secrets', async () => {
    const { question } = await world.session.ok('delete_account', {
      pin: 'sesame',
      api_key: 'hunter2',
      why: 'Moving',
    });
    expect(question).toContain('why "Moving"');
    expect(question).not.toMatch(/sesame|hunter2/);
  });

  it('falls back on a token that is good once, for the same arguments', async () => {
    const tokenFor = async (id) => (await world.session.ok('delete_user', { id })).confirm_token;
    await world.session.call('delete_user', { id: 8, confirm_token: await tokenFor(7) });
    const args = { id: 7, confirm_token: await tokenFor(7) };
    expect(world.app.seen).toEqual([]);
    await world.session.ok('delete_user', args);
    await world.session.call('delete_user', args);
    expect(world.app.seen).toMatchObject([{ method: 'DELETE', url: '/users/7' }]);
  });
});

describe('a question that an override words', () => {
  const worded = served(specOf({ 'POST /keys rotateKey': body(object({ api_key: TEXT, why: TEXT })) }), {
    overrides: {
      'server.yaml': { unlisted: 'tool' },
      'rotateKey.yaml': { confirm: { message: 'Rotate to {body.api_key}, with {body}?' } },
    },
  });

  it('shows no value that is named like a secret', async () => {
    const { question } = await worded.session.ok('rotate_key', { api_key: 'hunter2', why: 'Leaked' });
    expect(question).toContain('Leaked');
    expect(question).not.toContain('hunter2');
  });
});

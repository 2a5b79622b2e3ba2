import { describe, expect, it, onTestFinished } from 'vitest';
import {
  body,
  INTEGER,
  listOf,
  object,
  parameter,
  replies,
  served,
  specOf,
  TEXT,
} from '../any-spec/support.js';
import { listen } from '../support/loopback.js';

const ID = { type: 'integer', format: 'int32', minimum: 1 };
const BIRD = object({
  id: ID,
  name: TEXT,
  mate_id: ID,
  pin: { ...TEXT, format: 'password' },
  nest: object({ tree: TEXT, height: INTEGER }),
});
const byId = { parameters: [parameter('path', 'id', ID)] };
const spec = specOf({
  'GET /birds listBirds': replies(listOf(BIRD)),
  'GET /flocks listFlocks': {
    parameters: [parameter('query', 'page', INTEGER), parameter('query', 'size', INTEGER)],
    ...replies(object({ birds: listOf(BIRD), more: { type: 'boolean' } })),
  },
  'GET /nests listNests': { parameters: [parameter('query', 'page', INTEGER)], ...replies(listOf(BIRD)) },
  'GET /trees listTrees': { parameters: [parameter('query', 'fields')], ...replies(listOf(BIRD)) },
  'POST /birds addBird': { ...body(object({ name: TEXT, mate_id: ID })), ...replies(BIRD) },
  'GET /birds/{id} getBird': { ...byId, ...replies(BIRD) },
  'DELETE /birds/{id} deleteBird': byId,
});
const page = { style: 'page', items: 'birds', param: 'page', limit: 'size', size: 2, more: 'more' };
const world = served(spec, {
  overrides: { 'server.yaml': { unlisted: 'tool' }, 'listFlocks.yaml': { page } },
});

/** `answer` gives a status and a body for each request. */
async function scripted(answer, options = {}) {
  const seen = [];
  const app = await listen(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    seen.push([request.method, request.url, ...(text ? [JSON.parse(text)] : [])]);
    const [status, reply] = answer(request, seen);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  const session = await world.open({ APP_URL: app.url }, options);
  onTestFinished(() => session.close().then(app.close));
  return { ...session, seen, writes: () => seen.filter(([method]) => method !== 'GET') };
}
const numbered = (_, seen) => [200, { id: seen.length * 10 }];

describe('all', () => {
  it('follows declared pages, at their largest', async () => {
    const { ok, seen } = await scripted((_, { length }) => [
      200,
      { birds: [{ id: length, pin: 'x' }], more: length < 3 },
    ]);
    expect((await ok('run_read_script', { code: 'return all.list_flocks({ size: 1 });' })).result).toEqual([
      { id: 1 },
      { id: 2 },
      { id: 3 },
    ]);
    expect(seen.map(([, url]) => url)).toEqual([
      '/flocks?size=2',
      '/flocks?size=2&page=2',
      '/flocks?size=2&page=3',
    ]);
  });

  it('refuses pages that repeat a record, since it has taken the place of another', async () => {
    const { fails } = await scripted((_, { length }) => [
      200,
      { birds: [{ id: length % 2 }], more: length < 3 },
    ]);
    expect(await fails('run_read_script', { code: 'return all.list_flocks({});' })).toContain('on two pages');
  });

  it.each([
    ['list_nests({})', { body: [] }, 'cannot be read whole'],
    [
      'list_birds({})',
      { body: [], headers: { link: '</birds?after=1>; rel="next"' } },
      'cannot be read whole',
    ],
    ['get_bird({ id: 1 })', { body: { id: 1 } }, 'does not return one list'],
  ])('refuses %s, where it cannot give every item', async (call, reply, message) => {
    world.app.reply = reply;
    expect(await world.session.fails('run_read_script', { code: `return all.${call};` })).toContain(message);
  });

  it.each([
    ['list_birds({})', 'mate_id'],
    ["list_birds({ fields: 'id,nest.tree' })", 'nest'],
    ["list_trees({ fields: 'id,name' })", 'name'],
  ])('of %s reads %s, which is merely optional, as undefined', async (call, field) => {
    world.app.reply = { body: [{ id: 1 }] };
    const code = `return typeof (await all.${call})[0].${field};`;
    expect((await world.session.ok('run_read_script', { code })).result).toBe('undefined');
  });

  it('does not keep what the script has let go of', async () => {
    world.app.reply = { body: [{ name: 'x'.repeat(7_000_000) }] };
    const code =
      'let sum = 0; for (let i = 0; i < 80; i++) sum += (await all.list_birds({}))[0].name.length; return sum;';
    expect((await world.session.ok('run_read_script', { code })).result).toBe(560_000_000);
  });
});

describe("a new record's id", () => {
  const code = `const wren = await tools.add_bird({ name: 'Wren' });
    const { id } = wren.result;
    await tools.add_bird({ name: 'Mate of ' + id, mate_id: id });
    await tools.add_bird({ name: id });
    return { wren: wren.result, text: 'It is ' + id, [id]: true };`;

  it('is real in what is sent and returned, as a number or as text', async () => {
    const { ok, seen } = await scripted(numbered);
    expect((await ok('run_write_script', { code })).result).toEqual({
      wren: { id: 10, name: 'Wren' },
      text: 'It is 10',
      10: true,
    });
    expect(seen.map(([, , sent]) => sent)).toEqual([
      { name: 'Wren' },
      { name: 'Mate of 10', mate_id: 10 },
      { name: '10' },
    ]);
  });

  it('reads as new in a dry run, which sends nothing', async () => {
    const { ok, seen } = await scripted(numbered);
    const { summary, result } = await ok('run_write_script', { code, dry_run: true });
    expect([summary, result.wren.name, seen]).toEqual([expect.stringContaining('Mate of (new)'), 'Wren', []]);
  });

  it('is refused once it is cut', async () => {
    const cut =
      'const { result } = await tools.add_bird({}); await tools.add_bird({ name: result.id.slice(2) });';
    expect(await world.refused('run_write_script', { code: cut })).toContain('a stand-in id that was cut');
  });
});

describe('a write script', () => {
  it('sends what was approved, although it uses the time and chance', async () => {
    const { ok, writes, questions } = await scripted(numbered, { dialog: () => true });
    const code =
      "await tools.add_bird({ name: Math.random() + ' ' + new Date().getTime() / 7 }); await tools.delete_bird({ id: 1 });";
    await ok('run_write_script', { code });
    expect(questions).toEqual([expect.stringContaining(writes()[0][2].name)]);
  });

  it('asks again when the data changed while the person decided', async () => {
    let id = 1;
    const answers = [true, false];
    const dialog = () => ++id && answers.shift();
    const { fails, writes, questions } = await scripted(() => [200, [{ id }]], { dialog });
    const code = 'for (const { id } of await all.list_birds({})) await tools.delete_bird({ id });';
    expect(await fails('run_write_script', { code })).toContain('declined');
    expect([questions, writes()]).toEqual([
      [expect.stringContaining('/birds/1'), expect.stringContaining('/birds/2')],
      [],
    ]);
  });

  it('takes a token where there is no dialog', async () => {
    const code = 'await tools.delete_bird({ id: 1 + Math.floor(Math.random() * 1e9) });';
    const { question, confirm_token } = await world.session.ok('run_write_script', { code });
    expect(question).toContain((await world.sent('run_write_script', { code, confirm_token })).url);
  });

  it('stops at a write that fails, so that no later one deletes what it was to keep', async () => {
    const { ok, writes } = await scripted((_, { length }) => [length === 2 ? 422 : 200, { id: 5 }], {
      dialog: () => true,
    });
    const code =
      "await tools.add_bird({});\nawait tools.add_bird({ name: 'Copy' });\nawait tools.delete_bird({ id: 1 }); return 'Moved';";
    expect(await ok('run_write_script', { code })).toMatchObject({
      done: 1,
      failures: [{ line: 2 }],
      warnings: [expect.stringContaining('1 later call stayed unsent')],
    });
    expect(writes().map(([method]) => method)).toEqual(['POST', 'POST']);
  });

  it('warns of a read that cannot show an earlier write', async () => {
    const { ok } = await scripted(({ method }) => [200, method === 'GET' ? [] : { id: 5 }]);
    const { warnings } = await ok('run_write_script', {
      code: 'await tools.add_bird({});\nreturn all.list_birds({});',
    });
    expect(warnings).toEqual([expect.stringContaining('The read at line 2 may not show')]);
  });
});

describe('fields', () => {
  const wren = { id: 1, name: 'Wren', pin: 'x', nest: { tree: 'Oak', height: 3 }, ring: 'A7' };

  it.each([
    ['list_birds', {}, [wren], 'id, nest.tree', { result: [{ id: 1, nest: { tree: 'Oak' } }] }],
    ['list_birds', {}, [wren], 'ring,mate_id', { result: [{ ring: 'A7' }] }],
    ['list_flocks', {}, { birds: [wren], more: true }, 'name', { birds: [{ name: 'Wren' }], has_more: true }],
    ['get_bird', { id: 1 }, wren, 'nest', { result: { nest: wren.nest } }],
    ['add_bird', {}, wren, 'id', { result: { id: 1 } }],
  ])('trims %s', async (name, args, reply, fields, expected) => {
    world.app.reply = { body: reply };
    const result = await world.session.ok(name, { ...args, fields });
    for (const [key, value] of Object.entries(expected)) expect(result[key]).toEqual(value);
    expect(JSON.stringify(world.app.seen.map(({ url, text }) => [url, text]))).not.toContain('fields');
  });

  it.each([
    ['nmae', [wren], 'no field "nmae". Did you mean name?'],
    ['nest.hieght', [], 'Did you mean nest.height?'],
    ['pin', [wren], 'no field "pin"'],
  ])('names %s as unknown, with the nearest', async (fields, reply, message) => {
    world.app.reply = { body: reply };
    expect(await world.session.fails('list_birds', { fields })).toContain(message);
  });

  it('does not fail a write that was made', async () => {
    world.app.reply = { body: wren };
    expect(await world.session.ok('add_bird', { fields: 'nmae' })).toMatchObject({
      result: { name: 'Wren' },
      warnings: [expect.stringContaining('Did you mean name?')],
    });
  });

  it('holds for the later parts of a long list', async () => {
    world.app.reply = { body: Array.from({ length: 9000 }, (_, id) => ({ ...wren, id })) };
    const first = await world.session.ok('list_birds', { fields: 'id' });
    expect((await world.session.ok('list_birds', first.truncated.continue_with)).result[0]).toEqual({
      id: first.result.length,
    });
  });

  it("stays the API's own where it has one", async () => {
    world.app.reply = { body: [wren] };
    expect((await world.sent('list_trees', { fields: 'anything' })).url).toBe('/trees?fields=anything');
  });
});

describe('an API or a server.yaml that has the new names already', () => {
  const settings = { scripts: { name: 'APP_SCRIPTS', type: 'text', description: 'Where the scripts are.' } };
  const old = served(specOf({ 'GET /run run_read_script': {} }), {
    overrides: { 'server.yaml': { unlisted: 'tool', settings } },
    env: { APP_SCRIPTS: '/srv/scripts' },
  });

  it('keeps them', async () => {
    expect((await old.sent('run_read_script')).url).toBe('/run');
    expect((await old.session.ok('toolcast_run_read_script', { code: 'return 1;' })).result).toBe(1);
  });
});

// What `update` and `delete` of a record imply, on an app whose ids and numbers differ.
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { body, INTEGER, listOf, object, parameter, ref, replies, specOf, TEXT } from '../any-spec/support.js';
import { modelsOf } from '../generator/notes.js';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { listen } from '../support/loopback.js';

const fields = { title: TEXT, note: TEXT, due: TEXT, pin: TEXT, owners: listOf(TEXT) };
const at = (...names) => ({ parameters: names.map((name) => parameter('path', name)) });
const card = replies(ref('Card'));
const draft = body(object(fields));
const SPEC = specOf(
  {
    'POST /boards/{board}/cards addCard': { ...at('board'), ...draft, ...card },
    'GET /boards/{boardId}/cards/{n} getCard': { ...at('boardId', 'n'), ...card },
    'POST /boards/{b}/cards/{card}/edit editCard': { ...at('b', 'card'), ...draft, ...card },
    'PUT /boards/{b}/cards/{card}/put putCard': { ...at('b', 'card'), ...draft, ...card },
    'POST /boards/{b}/cards/{card}/drop dropCard': at('b', 'card'),
    'PUT /boards/{b}/cards/{card}/star starCard': at('b', 'card'),
    'PATCH /boards/{b}/cards patchCard': {
      ...at('b'),
      ...body(object({ number: INTEGER, ...fields })),
      ...card,
    },
    'POST /boards/{board}/copies copyCard': { ...at('board'), ...draft, ...card },
    'GET /boards/{board}/copies/{n} getCopy': { ...at('board', 'n'), ...card },
    'DELETE /boards/{board}/copies/{n} deleteCopy': at('board', 'n'),
    'POST /ping ping': {},
  },
  {
    components: {
      schemas: {
        Card: object({ id: INTEGER, number: INTEGER, ...fields, owners: listOf(object({ login: TEXT })) }),
      },
    },
  },
);
const CARD = {
  get: 'getCard',
  create: 'addCard',
  update: ['editCard', 'putCard', 'patchCard'],
  delete: 'dropCard',
  id: 'number',
  name: 'title',
  restore: { with: { 'body.owners': 'current.owners[].login' }, except: ['pin'] },
};
const SERVER = {
  unlisted: 'tool',
  undo: { none: 'Nothing takes this back' },
  mayIgnoreEmpty: true,
  // The copy's key is guessed wrongly: its path takes the number too.
  records: { card: CARD, copy: { get: 'getCopy', create: 'copyCard', delete: 'deleteCopy' } },
};
const UPSERT = {
  current: {
    operation: 'getCard',
    with: { 'path.boardId': 'path.b', 'path.n': 'path.card' },
    optional: true,
  },
};

describe('on a server', () => {
  const cards = new Map();
  let nextId: number;
  let app, server, session;

  function save(number, { owners, ...given }) {
    const card = cards.get(number) ?? { id: nextId++, number, note: '', due: null, pin: '1', owners: null };
    const logins = owners && { owners: owners.length > 0 ? owners.map((login) => ({ login })) : null };
    return cards.set(number, { ...card, ...given, ...logins }).get(number);
  }

  async function answer(request) {
    const [, , , , digits, action] = request.url.split('/');
    const number = Number(digits);
    const given = await json(request).catch(() => ({}));
    if (request.url === '/ping' || action === 'star') return {};
    if (digits === undefined) return save(given.number ?? cards.size + 1, given);
    if (action === 'put') return save(number, given);
    if (!cards.has(number)) return undefined;
    if (action === 'drop' || request.method === 'DELETE') return { gone: cards.delete(number) };
    // As some apps do, it resets one field when another changes.
    if (given.title === 'Reset') given.note = 'reset';
    if (given.owners?.includes('alias')) given.owners = ['bob'];
    return action === 'edit' ? save(number, given) : cards.get(number);
  }

  beforeAll(async () => {
    app = await listen(async (request, response) => {
      const reply = await answer(request);
      response.writeHead(reply ? 200 : 404, { 'content-type': 'application/json' });
      response.end(JSON.stringify(reply ?? {}));
    });
    server = await generateServer(SPEC, { 'server.yaml': SERVER, 'putCard.yaml': UPSERT });
    session = await connect({ bin: server.bin, env: { APP_URL: app.url }, dialog: () => true });
  });
  beforeEach(() => {
    cards.clear();
    nextId = 7;
    save(1, { title: 'First' });
    nextId = 1;
  });
  afterAll(async () => {
    await session?.close();
    await app?.close();
    server?.remove();
  });
  const first = { b: 'x', card: '1' };

  test.each([
    ['edit_card', first],
    ['patch_card', { b: 'x', number: 1 }],
  ])('undo restores what %s changed, in the form that the body takes', async (tool, address) => {
    const before = cards.get(1);
    const result = await session.ok(tool, { ...address, title: 'New', owners: ['ann'] });
    expect([result.cannot_undo, cards.get(1).owners]).toEqual([undefined, [{ login: 'ann' }]]);
    expect(await session.ok('undo')).toMatchObject({ complete: true });
    expect([...cards.values()]).toEqual([before]);
  });

  test.each([
    [{ due: 'today' }, 'no way to unset due', false],
    [{ pin: '2' }, 'earlier pin cannot be written back', false],
    [{ note: 'hello' }, 'will try to empty note', true],
  ])('an edit of %j says beforehand where its undo falls short', async (change, reason, isTried) => {
    const calls = [{ tool: 'edit_card', arguments: { ...first, ...change } }];
    expect(JSON.stringify(await session.ok('batch', { calls, dry_run: true }))).toContain(reason);
    const result = await session.ok('edit_card', { ...first, ...change });
    expect(result.cannot_undo).toContain(reason);
    expect('change_id' in result).toBe(isTried);
    expect((await session.ok('list_changes')).changes[0].reason).toContain(reason);
  });

  test('undo also puts back a field that the app changed unasked', async () => {
    const before = save(1, { note: 'Mine' });
    await session.ok('edit_card', { ...first, title: 'Reset' });
    expect(cards.get(1).note).toBe('reset');
    expect(await session.ok('undo')).toMatchObject({ complete: true });
    expect(cards.get(1)).toEqual(before);
  });

  test('a mapped field that does not read as it was sent is not undone', async () => {
    const { change_id, cannot_undo } = await session.ok('edit_card', { ...first, owners: ['alias'] });
    expect([change_id, cannot_undo]).toEqual([undefined, expect.stringContaining('owners as it was sent')]);
  });

  test('undo deletes a new record by its number, unless it was edited since', async () => {
    await session.ok('add_card', { board: 'x', title: 'Second' });
    save(2, { title: 'Edited' });
    expect((await session.ok('undo')).skipped[0].reason).toContain('edited since');
    save(2, { title: 'Second' });
    expect(await session.ok('undo')).toMatchObject({ complete: true });
    expect([...cards.keys()]).toEqual([1]);
  });

  test.each([
    [1, 'may be another record'],
    [40, 'could not be read by its id'],
  ])('a create whose id %i is not its key says so, and undo deletes nothing', async (id, reason) => {
    nextId = id;
    const result = await session.ok('copy_card', { board: 'x', title: 'First' });
    expect([result.change_id, result.cannot_undo]).toEqual([undefined, expect.stringContaining(reason)]);
    const [change] = (await session.ok('list_changes')).changes;
    expect(change).toMatchObject({ state: 'cannot be undone', reason: result.cannot_undo });
    expect(await session.fails('undo')).toContain(reason);
    expect([...cards.keys()]).toEqual([1, 2]);
  });

  test('a delete by POST asks, names its record, and gives the default reason', async () => {
    expect((await session.ok('drop_card', first)).cannot_undo).toBe('Nothing takes this back.');
    expect(session.questions.at(-1)).toMatch(/cannot be undone\. Nothing takes this back\.[\s\S]*"First"/);
    expect(cards.size).toBe(0);
  });

  test('an optional current lets a write make its record', async () => {
    const result = await session.ok('put_card', { b: 'x', card: '5', title: 'Fifth' });
    expect([result.cannot_undo, cards.get(5).title]).toEqual([
      expect.stringContaining('no such record'),
      'Fifth',
    ]);
  });

  test('a script may make a record and edit it, and one undo takes back both', async () => {
    const code = `const { result } = await tools.add_card({ board: 'x', title: 'Second' });
      await tools.patch_card({ b: 'x', number: result.number, title: 'Edited' });`;
    expect((await session.ok('run_write_script', { code })).cannot_undo).toBeUndefined();
    expect(cards.get(2).title).toBe('Edited');
    expect(await session.ok('undo')).toMatchObject({ complete: true });
    expect([...cards.keys()]).toEqual([1]);
  });

  test('a batch may edit a record after a write whose effect is not known', async () => {
    const calls = [
      { tool: 'star_card', arguments: first },
      { tool: 'edit_card', arguments: { ...first, title: 'Starred' } },
    ];
    await session.ok('batch', { calls });
    expect(cards.get(1).title).toBe('Starred');
  });
});

describe('in the model', () => {
  let modelWith: Awaited<ReturnType<typeof modelsOf>>;
  async function described(record, files = {}) {
    modelWith ??= await modelsOf(SPEC);
    const { model, diagnostics } = modelWith({
      'server.yaml': { ...SERVER, records: { card: record } },
      ...files,
    });
    const said = diagnostics.all.map(({ place, message }) => `${place.excerpt.trim()} ${message}`);
    return { said, ...Object.fromEntries(model.operations.map((operation) => [operation.id, operation])) };
  }

  test("a key in an operation's own file wins", async () => {
    const own = { undo: { none: 'Never.' } };
    const { said, editCard, addCard } = await described(CARD, { 'editCard.yaml': own, 'addCard.yaml': own });
    expect(said).toEqual([]);
    expect([editCard.undo.reason, addCard.undo.reason]).toEqual(['Never.', 'Never.']);
    expect(editCard.current.operation).toBe('getCard');
  });

  test('a record without update and delete implies nothing', async () => {
    const { editCard, addCard } = await described({ get: 'getCard', create: 'addCard' });
    expect([editCard.current, editCard.endpoint.effect, addCard.undo.form]).toEqual([
      undefined,
      'create',
      'none',
    ]);
  });

  test.each([
    [{ update: 'editCart' }, /^"update".* no operation "editCart"/],
    [{ update: 'getCopy' }, /^"update".* not a write/],
    [{ update: 'ping' }, /^"update".* getCard needs path\.\w+, which ping does not have/],
    [{ update: 'editCard', delete: 'editCard' }, /^"delete".* is the update of "card" already/],
    [
      { create: 'ping', delete: 'dropCard' },
      /^"create".* neither its request nor its reply gives path.boardId/,
    ],
    [{ update: 'editCard', restore: { except: ['pim'] } }, /^"pim" There is no field "pim"/],
    [
      { update: 'editCard', restore: { with: { 'body.pin': 'current.x' } } },
      /^"update".* has no "current.x"/,
    ],
    [{ watch: ['title'] }, /^"watch".* does nothing without "delete"/],
    [{ get: undefined, list: 'getCopy', delete: 'dropCard' }, /^"delete".* needs the read of one/],
  ])('the mistake in %j is reported at the record', async (keys, message) => {
    expect((await described({ get: 'getCard', ...keys })).said).toContainEqual(
      expect.stringMatching(message),
    );
  });
});

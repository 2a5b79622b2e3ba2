import { execFile } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../generator/scratch.js';
import { runCommand, startHttp } from '../support/process.js';
import { typeProblems } from '../support/type-check.js';
import { pantryProject } from './pantry.js';
import { TOKEN } from './pantry-app.js';

const project = pantryProject();
const namesOf = (records) => records.map(({ name }) => name);
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

/** Each tool's own arguments. `!` marks a required one. A later release may add tools and optional arguments. */
const ARGUMENTS = {
  get_account: '',
  list_items: 'page limit shelf shelf_id order include',
  count_stock: 'shelf_ids!',
  get_item: 'item_id!',
  get_whole_item: 'item_id!',
  search_items: 'text!',
  create_item: 'name! quantity url tags',
  stock_shelf: 'shelf_name! names!',
  update_item: 'item_id! name quantity url tags revision confirm_token',
  use_up_item: 'item_id!',
  append_note: 'item_id! text!',
  delete_item: 'item_id! confirm_token',
  move_item: 'item_id! shelf!',
  clear_shelf: 'from_id! to_id!',
  list_shelves: 'offset limit fields',
  create_shelf: 'name!',
  delete_shelf: 'shelf_id!',
  list_labels: 'cursor',
  create_labels: 'names!',
  delete_label: 'label_id!',
  upload_photo: 'file_path!',
  view_photo: 'photo_id!',
  pantry_list_changes: '',
  pantry_undo: 'change_id',
};

describe('a project written for 0.1.0', () => {
  it.each(['overrides', 'program'])('has no type errors in its %s', (name) => {
    expect(typeProblems(join(project.folder, name))).toEqual([]);
  });

  it('calls the app through the typed client, with no policy applied', async () => {
    const { app } = await project.start();
    const outfile = join(project.folder, 'program.cjs');
    await esbuild.build({
      entryPoints: [join(project.folder, 'program/main.ts')],
      nodePaths: ['node_modules'],
      bundle: true,
      platform: 'node',
      outfile,
    });
    const { stdout } = await promisify(execFile)(process.execPath, [outfile, app.url, TOKEN]);
    expect(JSON.parse(stdout)).toEqual({ id: 1, names: ['Wild rice'], pin: '4711', missing: 'not-found' });
    expect(app.items.get(1)).toMatchObject({ name: 'Wild rice', quantity: 4, tags: [] });
  });

  it('keeps its tools and their arguments, and requires no more of them', async () => {
    const { tools } = await project.open();
    const byName = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
    expect(Object.keys(byName)).toEqual(expect.arrayContaining(Object.keys(ARGUMENTS)));
    for (const [name, written] of Object.entries(ARGUMENTS)) {
      const { properties = {}, required = [] } = byName[name].inputSchema;
      expect(Object.keys(properties), name).toEqual(expect.arrayContaining(written.match(/\w+/g) ?? []));
      expect(required.toSorted(), name).toEqual((written.match(/\w+(?=!)/g) ?? []).toSorted());
    }
    expect(byName).not.toHaveProperty('reset_pantry');
    expect(byName.search_items.annotations.readOnlyHint).toBe(true);
    expect(byName.append_note.annotations.destructiveHint).toBe(false);
    expect(byName.update_item.annotations.destructiveHint).toBe(true);
  });

  it('describes itself in the words of its overrides', async () => {
    const { client, tools } = await project.open();
    expect(client.getInstructions()).toContain('Quantities are whole packs.');
    expect(tools.find(({ name }) => name === 'get_item').description).toContain('Read an item.');
    const readme = readFileSync(join(project.folder, 'out/README.md'), 'utf8');
    for (const text of ['what is on the shelves', 'under Settings', 'Deletes never asked', 'PANTRY_STAPLES'])
      expect(readme).toContain(text);
  });

  it('narrows its tools to a preset', async () => {
    const names = namesOf((await project.open({ PANTRY_ALLOW_TOOLS: 'essential' })).tools);
    expect(names).toEqual(expect.arrayContaining(['get_item', 'list_items']));
    expect(names).not.toContain('delete_item');
  });

  it('probes the app, with a token from a .env file', async () => {
    const { app, program } = await project.start({ PANTRY_KEY: undefined });
    const cwd = scratch({ '.env': `PANTRY_KEY=${TOKEN}\n` });
    expect(await runCommand({ ...program, cwd }, ['doctor'])).toMatchObject({ code: 0 });
    expect(app.sentTo('GET /shelves')[0].query.limit).toBe('1');
  });

  it('refuses to start with a setting out of bounds, or to serve without a key', async () => {
    for (const env of [{ PANTRY_KEY: 'short' }, { PANTRY_WAIT_SECONDS: '91' }, { MCP_API_KEY: '' }]) {
      const started = startHttp((await project.start(env)).program);
      onTestFinished(async () => void (await started.catch(() => undefined))?.stop());
      await expect(started).rejects.toThrow(Object.keys(env)[0]);
    }
  });

  it('serves resources, and tells of changes to them', async () => {
    const { app, client, ok } = await project.open({ MCP_EVENTS_POLL_SECONDS: '0.5' });
    const { id } = app.add('items', { name: 'Rice' });
    const uri = `pantry-item://${id}`;
    const photo = `pantry-photo://${app.add('photos', { name: 'a.png', content: 'pixels' }).id}`;
    expect((await client.readResource({ uri })).contents).toMatchObject([{ text: 'Rice' }]);
    expect((await client.readResource({ uri: photo })).contents).toMatchObject([
      { mimeType: 'image/png', blob: btoa('pixels') },
    ]);

    const heard = [];
    client.fallbackNotificationHandler = async ({ params }) => heard.push(params.uri);
    await client.listen({ resourceSubscriptions: [uri] });
    await eventually(() => expect(app.sentTo('GET /events')).not.toEqual([]));
    await ok('update_item', { item_id: id, quantity: 3 });
    await eventually(() => expect(heard).toContain(uri));
  });
});

describe('its reads', () => {
  it('send arguments as the overrides map them, through the server hooks', async () => {
    const { app, ok, fails } = await project.open({ PANTRY_HIDDEN_TAG: 'gift' });
    const { id: shelf_id } = app.add('shelves', { name: 'Top' });
    for (const name of ['Rice', 'Oats']) app.add('items', { name, shelf_id });
    app.add('items', { name: 'Fudge', shelf_id, tags: [{ name: 'gift' }] });
    app.add('items', { name: 'Salt' });
    const { items } = await ok('list_items', { shelf: 'Top', order: 'newest', include: 'supplier,receipt' });
    expect(namesOf(items)).toEqual(['Oats', 'Rice']);
    await ok('list_items', { order: 'any', shelf: null });

    const [first, second] = app.sentTo('GET /items');
    const always = { page: '1', limit: '20', order_by: 'id' };
    expect(first.query).toEqual({ ...always, shelf_id: '1', descending: '1', include: 'supplier,receipt' });
    expect(second.query).toEqual(always);
    expect(first.headers).toMatchObject({ 'x-trace': 'around-read', accept: 'application/json, image/png' });
    for (const args of [{ shelf: 'Top', shelf_id }, { limit: 51 }, { include: 'price' }, { order: 'best' }])
      expect(await fails('list_items', args)).toContain('[invalid-input]');
    expect(await fails('list_items', { shelf: 'Attic' })).toMatch(/\[not-found].*No shelf is called Attic/);
  });

  it('page in all three styles', async () => {
    const { app, ok } = await project.open();
    for (const kind of ['items', 'shelves', 'labels'])
      for (const name of ['A', 'B', 'C']) app.add(kind, { name, room: 'Cellar' });
    expect(await ok('list_items', { limit: 2 })).toMatchObject({
      items: [{ name: 'A' }, { name: 'B' }],
      page: 1,
      limit: 2,
      has_more: true,
      next_page: 2,
    });
    const shelves = await ok('list_shelves', { offset: 1, limit: 1 });
    expect(shelves).toMatchObject({ count: 3, next: { offset: 2, limit: 1 }, previous: { offset: 0 } });
    expect(shelves.results).toEqual([{ id: 5, name: 'B' }]);
    expect((await ok('list_shelves', { fields: 'room' })).results[0]).toEqual({ id: 4, room: 'Cellar' });
    expect(await ok('list_labels')).toMatchObject({ count: 2, next_cursor: 9 });
    expect(await ok('list_labels', { cursor: 9 })).toMatchObject({
      labels: [{ name: 'C' }],
      next_cursor: null,
    });
  });

  it('let out only what the allowlist names', async () => {
    const { app, ok } = await project.open();
    const name = 'Extra virgin olive oil';
    const supplier = { name: 'Mill', phone: '555-0100' };
    const { id } = app.add('items', { name, notes: 'Dark', supplier, receipt: 'r-17', _count: { uses: 3 } });
    app.add('items', { name: 'Salt', receipt: 'lost' });
    const item = await ok('get_item', { item_id: id });
    expect(item).toMatchObject({ name, notes: 'Dark', supplier: { name: 'Mill' }, timesUsed: 3 });
    expect(JSON.stringify(item)).not.toMatch(/555-0100|r-17|_count/);
    const { items } = await ok('list_items');
    expect(items).toMatchObject([{ cut: ['name'], has: { receipt: true } }, { has: { receipt: false } }]);
    expect(items[0].name).not.toBe(name);
    expect(items[0]).not.toHaveProperty('notes');
    expect((await ok('get_account')).result).toEqual({ name: 'Ada' });
  });

  it('leave out a long text, unless the tool is exempt from the budget', async () => {
    const { app, ok } = await project.open({ PANTRY_MAX_RESULT_CHARS: '2000' });
    const { id, notes } = app.add('items', { name: 'Rice', notes: 'long '.repeat(1000) });
    const item = await ok('get_item', { item_id: id });
    expect(item).not.toHaveProperty('notes');
    expect(JSON.stringify(item.omitted)).toContain('notes');
    expect((await ok('get_whole_item', { item_id: id })).item.notes).toBe(notes);
  });

  it('are cached, unless they opt out', async () => {
    const { app, ok } = await project.open({ PANTRY_CACHE_TTL_SEC: '600' });
    const { id } = app.add('items', { name: 'Rice' });
    await ok('list_items');
    await ok('get_item', { item_id: id });
    app.items.get(id).name = 'Oats';
    expect(await ok('list_items')).toMatchObject({ items: [{ name: 'Rice' }] });
    expect(await ok('get_item', { item_id: id })).toMatchObject({ name: 'Oats' });
  });

  it('run a handler between the check and verify hooks', async () => {
    const { app, ok, fails } = await project.open();
    for (const name of ['Red beans', 'Red rice', 'Red lentils']) app.add('items', { name });
    expect(await fails('search_items', { text: 'R*' })).toContain('The search has no wildcards.');
    expect(app.sentTo('POST /search')).toEqual([]);
    expect(await ok('search_items', { text: ' rice ' })).toMatchObject({
      found: [{ id: 2 }],
      text: ' rice ',
    });
    expect(await fails('search_items', { text: 'Red' })).toContain('Too many items match.');
  });

  it('give a handler every page, and the settings', async () => {
    const { app, ok } = await project.open({ PANTRY_LOW_STOCK: '3' });
    const { id } = app.add('shelves', { name: 'Top' });
    for (const quantity of [1, 2, 6])
      app.add('items', { name: 'Tin', quantity, shelf_id: id, receipt: 'r-17' });
    const result = await ok('count_stock', { shelf_ids: [id, 99] });
    expect(result).toMatchObject({
      kilograms: 4.5,
      more_labels: false,
      low: [{ quantity: 1 }, { quantity: 2 }],
      shelves: [{ id, packs: 9 }],
      missing: { ids: [99] },
    });
    expect(JSON.stringify(result)).not.toContain('r-17');
    expect(app.sentTo('GET /items').map(({ query }) => query.limit)).toEqual(['2', '2']);
  });

  it('return content blocks', async () => {
    const { app, call } = await project.open();
    const view = async (content) =>
      (await call('view_photo', { photo_id: app.add('photos', { name: 'a.png', content }).id })).content;
    expect(await view('pixels')).toContainEqual({
      type: 'image',
      mimeType: 'image/png',
      data: btoa('pixels'),
    });
    expect(await view('x'.repeat(101))).toContainEqual({ type: 'text', text: 'Too large to show.' });
  });

  it.each([
    ['an error rule', { status: 403, text: '"archived"' }, /^\[not-found].*in the archive/],
    ['a failure sent as a success', { status: 200, data: 'busy' }, /^\[rate-limited].*being counted/],
    ['a reply that lacks a field', { status: 200, data: {} }, /^\[upstream-unavailable]/],
    ['a reply over the cap', { status: 200, data: { name: 'Ada', pin: '1'.repeat(100_000) } }, /^\[[a-z-]+]/],
  ])('fail on %s', async (_, reply, error) => {
    const { app, fails } = await project.open();
    app.quirks['GET /account'] = () => reply;
    expect(await fails('get_account')).toMatch(error);
  });
});

describe('the same project behind the preview gate', () => {
  const gated = pantryProject((folder) =>
    appendFileSync(join(folder, 'overrides/server.yaml'), 'gate: preview\n'),
  );

  it('writes only when writes are allowed and the call confirms', async () => {
    const blocked = await gated.open();
    await blocked.call('create_item', { name: 'Rice', confirm: true });
    expect(blocked.app.items.size).toBe(0);

    const { app, ok } = await gated.open({ PANTRY_ALLOW_WRITES: 'true' });
    await ok('create_item', { name: 'Rice' });
    expect(app.items.size).toBe(0);
    const { result } = await ok('create_item', { name: 'Rice', confirm: true });
    expect(result.created).toMatchObject({ id: 1, name: 'Rice' });
    expect(app.items.get(1).name).toBe('Rice');
    await ok('pantry_undo', { confirm: true });
    expect(app.items.size).toBe(0);
  });
});

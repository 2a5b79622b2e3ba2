import { describe, expect, it } from 'vitest';
import { scratch } from '../generator/scratch.js';
import { pantryProject } from './pantry.js';

const project = pantryProject();
const namesIn = (table) => [...table.values()].map(({ name }) => name).toSorted();

describe('the writes of a project written for 0.1.0', () => {
  it('create a record from mapped arguments and defaults', async () => {
    const { app, ok, fails, questions } = await project.open();
    const result = await ok('create_item', { name: 'Crème', tags: ['cold'] });
    expect(result).toMatchObject({ created: { id: 1, name: 'Crème' }, change_id: expect.any(String) });
    const [{ body, bytes }] = app.sentTo('POST /items');
    expect(body).toEqual({ name: 'Crème', quantity: 1, tags: [{ name: 'cold' }] });
    expect(bytes.toString()).toMatch(/Cr\\u00e8me/i);
    expect(questions).toEqual([]);
    expect(await fails('create_item', { name: 'Crème' })).toContain('That item is in stock already.');
    expect(namesIn(app.items)).toEqual(['Crème']);
  });

  it('merge an update with what the app holds', async () => {
    const { app, ok, fails } = await project.open();
    const kept = { quantity: 3, notes: 'Dry', url: '', shelf_id: 7, tags: [{ name: 'grain' }] };
    const rice = app.add('items', { name: 'Rice', brand: 'Mill', notify: true, ...kept });
    const oats = app.add('items', { name: 'Oats', ...kept });
    expect((await ok('update_item', { item_id: rice.id, name: 'Basmati' })).updated.name).toBe('Basmati');
    expect(app.items.get(rice.id)).toEqual({ id: 1, name: 'Basmati', brand: 'Mill', ...kept, revision: 2 });
    await ok('update_item', { item_id: oats.id, tags: ['hot'] });
    expect(app.items.get(oats.id)).toEqual({ ...oats, tags: [{ name: 'hot' }], revision: 2 });
    expect(await fails('update_item', { item_id: rice.id })).toContain('[invalid-input]');
    expect(await fails('update_item', { item_id: 99, name: 'Salt' })).toContain('[not-found]');
  });

  it('refuse a stale version', async () => {
    const { app, ok, fails } = await project.open();
    const { id } = app.add('items', { name: 'Rice' });
    await ok('update_item', { item_id: id, quantity: 2, revision: 1 });
    await fails('update_item', { item_id: id, quantity: 3, revision: 1 });
    expect(app.items.get(id).quantity).toBe(2);
  });

  it.each([
    ['false', true, 0],
    ['true', false, 2],
  ])('guard a fetched URL, with loopback allowed: %s', async (allowed, refused, stored) => {
    const { app, call } = await project.open({ PANTRY_ALLOW_LOOPBACK_URLS: allowed });
    const { id } = app.add('items', { name: 'Rice' });
    const url = `${app.url}/label`;
    expect(Boolean((await call('create_item', { name: 'Oats', url })).isError)).toBe(refused);
    expect(Boolean((await call('update_item', { item_id: id, url })).isError)).toBe(refused);
    expect([...app.items.values()].filter((item) => item.url === url)).toHaveLength(stored);
  });

  it('ask where the overrides say, and send nothing when declined', async () => {
    const { app, ok, call, questions } = await project.open({}, { dialog: () => false });
    const { id } = app.add('items', { name: 'Rice' });
    const shelf = app.add('shelves', { name: 'Top' });
    await ok('update_item', { item_id: id, quantity: 5 });
    await ok('delete_label', { label_id: app.add('labels', { name: 'Old' }).id });
    expect(questions).toEqual([]);
    await call('update_item', { item_id: id, quantity: 0 });
    await call('delete_item', { item_id: id });
    await call('delete_shelf', { shelf_id: shelf.id });
    await call('create_labels', { names: ['New'] });
    expect(questions).toHaveLength(4);
    // The hook's own sentence, and none of the wording around it.
    expect(questions[1]).toContain('With it go 5 packs.');
    expect(app.items.get(id).quantity).toBe(5);
    expect([app.shelves.size, app.labels.size]).toEqual([1, 0]);
  });

  it('take a token, or go ahead, when the client cannot ask', async () => {
    const { app, ok, call } = await project.open({}, { dialog: undefined, era: '2025' });
    const { id } = app.add('items', { name: 'Rice' });
    await ok('use_up_item', { item_id: id });
    const { confirm_token } = (await call('delete_item', { item_id: id })).structuredContent;
    expect(app.items.get(id).quantity).toBe(0);
    expect(await ok('delete_item', { item_id: id, confirm_token })).toMatchObject({
      item_id: id,
      deleted: true,
    });
    expect(app.items.size).toBe(0);
  });

  it('stop at a refusal from check or beforeWrite', async () => {
    const { app, fails } = await project.open({ PANTRY_STAPLES: 'Salt,Rice' });
    const { id } = app.add('items', { name: 'Rice' });
    expect(await fails('delete_item', { item_id: id })).toContain('A staple is never deleted.');
    expect(await fails('stock_shelf', { shelf_name: 'Floor', names: ['Oats'] })).toContain('is no shelf.');
    expect([namesIn(app.items), namesIn(app.shelves)]).toEqual([['Rice'], []]);
    const frozen = await project.open({ PANTRY_FROZEN: 'true' });
    expect(await frozen.fails('create_item', { name: 'Oats' })).toMatch(/\[unauthorized].*is frozen/);
    expect(frozen.app.items.size).toBe(0);
  });

  it('fail when verify finds that the app did nothing', async () => {
    const { app, fails } = await project.open();
    app.add('shelves', { name: 'Top' });
    const { id } = app.add('items', { name: 'Rice' });
    app.quirks['POST /moves'] = () => ({ status: 200, data: { id } });
    expect(await fails('move_item', { item_id: id, shelf: 'Top' })).toContain('The item did not move.');
  });

  it('clean up after a crash, and name the tool to check with after a gateway error', async () => {
    const { app, fails } = await project.open();
    const failWith = (status) => {
      app.quirks['POST /items'] = ({ body }) => ({ status, data: app.add('items', body) });
      return fails('create_item', { name: 'Rice' });
    };
    expect(await failWith(500)).toContain('The half-made item was removed.');
    expect(app.items.size).toBe(0);
    expect(await failWith(502)).toContain('search_items');
    expect(app.items.size).toBe(1);
  });

  it('follow a plan with one write, or with none', async () => {
    const { app, ok } = await project.open();
    const { id } = app.add('items', { name: 'Rice', notes: 'Dry', quantity: 4 });
    for (const changed of [true, false])
      expect(await ok('append_note', { item_id: id, text: 'Open' })).toMatchObject({
        notes: 'Dry\nOpen',
        changed,
      });
    expect(app.items.get(id)).toMatchObject({ notes: 'Dry\nOpen', quantity: 4, revision: 2 });
  });

  it('never overwrite an edit made after the handler saw the record', async () => {
    const { app, call } = await project.open();
    const { id } = app.add('items', { name: 'Rice', notes: 'Dry' });
    app.quirks['GET /items/{id}'] = ({ record }) => {
      delete app.quirks['GET /items/{id}'];
      app.items.set(id, { ...record, notes: 'Damp' });
      return { status: 200, data: record };
    };
    await call('append_note', { item_id: id, text: 'Open' });
    expect(app.items.get(id).notes).toMatch(/^Damp/);
  });

  it('fill in references, and go on past a record that fails', async () => {
    const { app, call, undo } = await project.open();
    app.add('items', { name: 'Salt' });
    const names = ['Rice', 'Salt', 'Oats', 'Rice'];
    const result = (await call('stock_shelf', { shelf_name: 'Top', names })).structuredContent;
    expect(result).toMatchObject({
      id: 2,
      name: 'Top',
      stocked: ['Rice', 'Oats'],
      item_count: 2,
      failures: [{ id: 'Salt' }],
      warnings: expect.arrayContaining(['A repeated name counts once.']),
    });
    expect([...app.items.values()].map(({ shelf_id }) => shelf_id)).toEqual([0, 2, 2]);
    await undo(result);
    expect([namesIn(app.items), namesIn(app.shelves)]).toEqual([['Salt'], []]);
  });

  it('ask once for a bulk change, skip what skipIf names, and end with afterAll', async () => {
    const { app, ok, questions } = await project.open();
    const [from_id, to_id] = ['Top', 'Low'].map((name) => app.add('shelves', { name }).id);
    const ids = [1, 0, 2].map(
      (quantity) => app.add('items', { name: 'Tin', quantity, shelf_id: from_id }).id,
    );
    expect(await ok('clear_shelf', { from_id, to_id })).toMatchObject({
      moved_ids: [ids[0], ids[2]],
      skipped: [{ id: ids[1], reason: 'It is used up.' }],
    });
    expect(questions).toHaveLength(1);
    expect(ids.map((id) => app.items.get(id).shelf_id)).toEqual([to_id, from_id, to_id]);
    expect(namesIn(app.shelves)).toEqual(['Low']);
  });
});

describe('its undo', () => {
  it('restores the fields that were touched, and can be undone itself', async () => {
    const { app, ok, undo } = await project.open();
    const { id } = app.add('items', { name: 'Rice' });
    const change = await ok('update_item', { item_id: id, name: 'Basmati' });
    expect((await ok('pantry_list_changes')).changes).toMatchObject([
      { change_id: change.change_id, tool: 'update_item' },
    ]);
    app.items.get(id).quantity = 9;
    const undone = await undo(change);
    expect(undone.complete).toBe(true);
    expect(app.items.get(id)).toMatchObject({ name: 'Rice', quantity: 9 });
    await undo(undone);
    expect(app.items.get(id).name).toBe('Basmati');
  });

  it('sends the inverse of a create, unless a watched field has changed', async () => {
    const { app, ok, call, undo } = await project.open();
    const [rice, oats] = [
      await ok('create_item', { name: 'Rice' }),
      await ok('create_item', { name: 'Oats' }),
    ];
    app.items.get(rice.created.id).quantity = 9;
    app.items.get(oats.created.id).tags = [{ name: 'mine' }];
    await call('pantry_undo', { change_id: oats.change_id });
    await undo(rice);
    expect(namesIn(app.items)).toEqual(['Oats']);
  });

  it('builds an inverse from the record as it was', async () => {
    const { app, ok, undo } = await project.open();
    const [top, low] = ['Top', 'Low'].map((name) => app.add('shelves', { name }).id);
    const { id } = app.add('items', { name: 'Rice', shelf_id: top });
    const change = await ok('move_item', { item_id: id, shelf: 'Low' });
    expect(change.item).toMatchObject({ name: 'Rice', shelf_id: low });
    expect(app.items.get(id).shelf_id).toBe(low);
    await undo(change);
    expect(app.items.get(id).shelf_id).toBe(top);
  });

  it('takes back an upload', async () => {
    const folder = scratch({ 'jar.png': 'pixels', 'large.png': 'x'.repeat(1001) });
    const { app, ok, fails, undo } = await project.open({ PANTRY_UPLOAD_DIR: folder });
    await fails('upload_photo', { file_path: 'large.png' });
    const change = await ok('upload_photo', { file_path: 'jar.png' });
    expect(change.photo).toEqual({ id: 1, name: 'jar.png' });
    expect(app.photos.get(1).content).toBe('pixels');
    await undo(change);
    expect(app.photos.size).toBe(0);
  });

  it('gives a revert hook what saveBefore kept, and heeds its refusal', async () => {
    const { app, ok, call, undo } = await project.open();
    const fields = { name: 'Rice', quantity: 4, notes: 'Dry', shelf_id: 7, tags: [{ name: 'grain' }] };
    const rice = await ok('delete_item', { item_id: app.add('items', fields).id });
    expect(app.items.size).toBe(0);
    await undo(rice);
    expect([...app.items.values()]).toMatchObject([{ id: 2, ...fields }]);

    const { change_id } = await ok('delete_item', { item_id: 2 });
    app.add('items', { name: 'Rice cakes' });
    expect(JSON.stringify(await call('pantry_undo', { change_id }))).toContain('Item 2 was bought again.');
    expect(namesIn(app.items)).toEqual(['Rice cakes']);
  });

  it('gives a revert hook what saveAfter kept, and names what it skips', async () => {
    const { app, ok, undo } = await project.open();
    const change = await ok('create_labels', { names: ['Sweet', 'Sour'] });
    expect(change).toMatchObject({ labels: [{ id: 1 }, { id: 2 }], asked_for: 2 });
    app.labels.get(2).name = 'Tart';
    expect(await undo(change)).toMatchObject({
      complete: false,
      skipped: [{ id: 2, reason: 'The label was renamed.' }],
    });
    expect(namesIn(app.labels)).toEqual(['Tart']);
  });

  it('lets a revert hook put a condition on the declared inverse', async () => {
    const { app, ok, call, undo } = await project.open();
    const [top, low] = [await ok('create_shelf', { name: 'Top' }), await ok('create_shelf', { name: 'Low' })];
    app.add('items', { name: 'Rice', shelf_id: top.result.id });
    await undo(low);
    expect(JSON.stringify(await call('pantry_undo', { change_id: top.change_id }))).toContain('is in use.');
    expect(namesIn(app.shelves)).toEqual(['Top']);
  });

  it('gives the reason when a change cannot be undone', async () => {
    const { app, ok, fails } = await project.open();
    const shelf = await ok('delete_shelf', { shelf_id: app.add('shelves', { name: 'Top' }).id });
    expect(shelf.cannot_undo).toContain('The shelf is sawn up.');
    const item = await ok('delete_item', { item_id: app.add('items', { name: 'Rice', receipt: 'r-17' }).id });
    expect(item.cannot_undo).toContain('Its receipt is shredded.');
    await fails('pantry_undo');
    expect([app.shelves.size, app.items.size]).toEqual([0, 0]);
  });

  it('keeps a history for each value of a setting that splits the journal', async () => {
    const PANTRY_JOURNAL_DIR = scratch();
    const { app, ok } = await project.open({ PANTRY_JOURNAL_DIR });
    await ok('create_item', { name: 'Rice' });
    const historyWith = async (env) =>
      (
        await (
          await project.open({ PANTRY_JOURNAL_DIR, PANTRY_URL: app.url, ...env })
        ).ok('pantry_list_changes')
      ).changes;
    expect(await historyWith({})).toHaveLength(1);
    expect(await historyWith({ PANTRY_HIDDEN_TAG: 'gift' })).toEqual([]);
  });
});

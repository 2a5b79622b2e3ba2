import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { type App, idsOf, openApp } from '../app.js';
import { type Server, startServer } from '../server.js';
import type { Target } from './index.js';

/** `app` and `server` are the owner's; `member` and `theirs` act for a second account. */
export function memberScenarios({ url, memberToken }: Target, site: string): void {
  if (!memberToken) {
    test.skip('needs the token of a second account');
    return;
  }
  let member: App;
  let theirs: Server;
  beforeAll(async () => {
    theirs = await startServer({ url, token: memberToken });
  });
  afterAll(() => theirs.close());
  beforeEach(async () => {
    member = await openApp({ url, token: memberToken }, site);
  });
  afterEach(() => member.close());

  test('edits a link that they pinned: the edit is stored and the pin stays', async ({ app }) => {
    await app.share(app.home.id, member.me, true);
    const { id } = await app.addLink({ tags: [app.word()] });
    await theirs.ok('set_link_pinned', { link_id: id, pinned: true });
    const { updated } = await theirs.ok('update_link', { link_id: id, name: 'Edited' });
    expect(updated).toMatchObject({ name: 'Edited', pinned: true });
    expect(await member.link(id)).toMatchObject({
      name: 'Edited',
      pinnedBy: [{ id: member.me.id }],
      tags: [{}],
    });
  });

  test('saves below it by a path, but cannot move a link there', async ({ app }) => {
    await app.share(app.home.id, member.me, true);
    const [path, { id }] = [`${app.home.name}/${app.word()}/${app.word()}`, await member.addLink()];
    const move = { link_ids: [id], move_to_collection_name: path };
    expect(await theirs.fails('retag_links', move)).toContain('that this account owns');
    expect(await app.collections()).toHaveLength(1);
    const save = { links: [{ url: app.url() }], collection_name: path, tags: [app.word()] };
    if (app.isOld) return expect(await theirs.fails('save_links', save)).toContain('2.14');
    const { collection_id, change_id, cannot_undo } = await theirs.ok('save_links', save);
    expect(await app.collections()).toMatchObject(Array(3).fill({ ownerId: app.me.id }));
    expect(await app.linksIn({ id: collection_id })).toMatchObject([{ tags: [{ ownerId: app.me.id }] }]);
    expect(cannot_undo).toMatch(/2 of its 3 writes.*A collection inside another account's/);
    expect(await theirs.undo({ change_id })).toMatchObject({ complete: false, reverted: 1 });
    expect(await app.collections()).toMatchObject(Array(3).fill({ _count: { links: 0 } }));
  });

  test('who may only read can pin, unpin and undo both, but not edit', async ({ app }) => {
    await app.share(app.home.id, member.me, false);
    const { id: link_id, name } = await app.addLink();
    await theirs.undo(await theirs.ok('set_link_pinned', { link_id, pinned: true }));
    expect((await member.link(link_id)).pinnedBy).toEqual([]);
    await member.pin(link_id);
    const change = await theirs.ok('set_link_pinned', { link_id, pinned: false });
    expect(change.pinned).toBe(false);
    await theirs.undo(change);
    expect(await theirs.fails('update_link', { link_id, name: 'Edited' })).toMatch(/may not/);
    expect(await member.link(link_id)).toMatchObject({ name, pinnedBy: [{ id: member.me.id }] });
  });

  test('learns which links of a bulk change were not theirs to change', async ({ app }) => {
    await app.share(app.home.id, member.me, false);
    const [foreign, own] = [
      await app.addLink({ url: app.url() }),
      await member.addLink({ url: member.url() }),
    ];
    const link_ids = [foreign.id, own.id];
    const failures = [{ id: foreign.id, error: expect.stringContaining('may not') }];
    const tagging = { link_ids, tags: [member.word()], replace_tags: true };
    expect(await theirs.ok('bulk_update_links', tagging)).toMatchObject({
      updated_link_ids: [own.id],
      failures,
    });
    expect(await theirs.ok('delete_link_preservations', { link_ids })).toMatchObject({
      link_ids: [own.id],
      failures,
    });
    expect(await theirs.ok('bulk_delete_links', { link_ids })).toMatchObject({
      deleted_link_ids: [own.id],
      failures,
    });
    expect(await app.link(foreign.id)).toMatchObject({ tags: [] });
  });

  test("saves several links with one new tag, which becomes the owner's", async ({ app }) => {
    await app.share(app.home.id, member.me, true);
    const [links, tag] = [Array.from({ length: 6 }, () => ({ url: app.url() })), app.word()];
    await theirs.ok('save_links', { links, tags: [tag], collection_id: app.home.id });
    expect(await app.tags()).toMatchObject([{ name: tag, ownerId: app.me.id, _count: { links: 6 } }]);
  });

  test("can neither delete nor merge the owner's tags", async ({ app }) => {
    await app.share(app.home.id, member.me, true);
    const tag_ids = idsOf((await app.addLink({ tags: [app.word()] })).tags);
    expect(await theirs.fails('delete_tags', { tag_ids })).toMatch(/may not/);
    expect(await theirs.fails('merge_tags', { tag_ids, new_name: member.word() })).toMatch(/another account/);
    expect(idsOf([...(await app.tags()), ...(await member.tags())])).toEqual(tag_ids);
  });

  test('cannot move a link across accounts', async ({ app }) => {
    await app.share(app.home.id, member.me, true);
    const { id } = await member.addLink();
    expect(await theirs.fails('update_link', { link_id: id, collection_id: app.home.id })).toMatch(/owns/);
    expect(await app.linksIn()).toEqual([]);
  });

  test('is not dropped by trying to delete the collection, or by an edit of it', async ({ app, server }) => {
    await app.share(app.home.id, member.me, true);
    expect(await theirs.fails('delete_collection', { collection_id: app.home.id })).toMatch(/Only its owner/);
    const { updated } = await server.ok('update_collection', {
      collection_id: app.home.id,
      description: 'Ours',
    });
    const rights = { userId: member.me.id, canCreate: true, canUpdate: true, canDelete: true };
    expect(await app.collection(app.home.id)).toMatchObject({ description: 'Ours', members: [rights] });
    expect(updated.members).toEqual([rights]);
    const { collections } = await server.ok('list_collections');
    expect(collections.find(({ id }) => id === app.home.id).members).toEqual([rights]);
  });

  test("is told that a collection nested in the owner's cannot be undone", async ({ app, skip }) => {
    skip(app.isOld, 'needs 2.14');
    await app.share(app.home.id, member.me, true);
    const result = await theirs.ok('create_collection', { name: app.word(), parent_id: app.home.id });
    expect(result).toMatchObject({
      created: { ownerId: app.me.id },
      cannot_undo: expect.stringContaining('owner'),
    });
  });

  test('is told that the queue is for the administrator', async ({ app, skip }) => {
    skip(app.isOld, 'needs 2.14');
    expect(await theirs.fails('get_worker_stats')).toMatch(/administrator/);
  });
}

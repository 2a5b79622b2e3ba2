import { expect, test } from 'vitest';
import { feedUrl } from './feeds.js';
import { MISSING } from './quirks.js';

export function collectionScenarios(): void {
  test('a nested collection is created, listed and read', async ({ app, server }) => {
    const fields = { name: app.word(), description: 'Papers', color: '#112233' };
    const { created } = await server.ok('create_collection', { ...fields, parent_id: app.home.id });
    expect(await app.collection(created.id)).toMatchObject({
      ...fields,
      parentId: app.home.id,
      isPublic: false,
    });
    await app.addLink({ collection: created });
    const { collection } = await server.ok('get_collection', { collection_id: created.id });
    expect(collection).toMatchObject({ ...fields, parentId: app.home.id, linkCount: 1, members: [] });
    const { collections, count } = await server.ok('list_collections');
    expect(collections).toContainEqual(collection);
    expect(count).toBe(collections.length);
  });

  test('a missing collection is not found, though the app says 200', async ({ app, server }) => {
    const calls = [
      ['get_collection', { collection_id: MISSING }],
      ['delete_collection', { collection_id: MISSING }],
      ['update_collection', { collection_id: MISSING, name: 'x' }],
      ['update_collection', { collection_id: app.home.id, parent_id: MISSING }],
      ['create_collection', { name: app.word(), parent_id: MISSING }],
    ];
    for (const [tool, args] of calls) expect(await server.fails(tool, args), tool).toMatch(/not found/i);
    expect(await app.collections()).toHaveLength(1);
  });

  test('an edit keeps the rest, and parent 0 moves to the top', async ({ app, server }) => {
    const kept = { description: 'Papers', color: '#112233', icon: 'book' };
    const { id } = await app.addCollection({ ...kept, parentId: app.home.id });
    const name = app.word();
    await server.ok('update_collection', { collection_id: id, name });
    expect(await app.collection(id)).toMatchObject({ ...kept, name, parentId: app.home.id });
    await server.ok('update_collection', { collection_id: id, parent_id: 0 });
    expect(await app.collection(id)).toMatchObject({ ...kept, name, parentId: null });
    expect(server.questions).toEqual([]);
  });

  test('a collection cannot move into itself or below itself', async ({ app, server }) => {
    const child = await app.addCollection({ parentId: app.home.id });
    const grandchild = await app.addCollection({ parentId: child.id });
    for (const { id } of [app.home, child, grandchild]) {
      const error = await server.fails('update_collection', { collection_id: app.home.id, parent_id: id });
      expect(error).toMatch(/cannot move into itself/);
    }
    expect(await app.collection(app.home.id)).toMatchObject({ parentId: null });
  });

  test('two parallel moves cannot make a cycle', async ({ app, server }) => {
    const ids = [app.home.id, (await app.addCollection()).id];
    const moves = [ids, ids.toReversed()].map(([collection_id, parent_id]) =>
      server.call('update_collection', { collection_id, parent_id }),
    );
    expect((await Promise.all(moves)).filter(({ isError }) => isError)).toHaveLength(1);
    expect((await app.collections()).filter(({ parentId }) => parentId === null)).toHaveLength(1);
  });

  test('publishing asks, and taking it back does not', async ({ app, server }) => {
    await app.addLinks(2);
    await server.ok('update_collection', { collection_id: app.home.id, is_public: true });
    expect(await app.collection(app.home.id)).toMatchObject({ isPublic: true });
    await server.ok('update_collection', { collection_id: app.home.id, is_public: false });
    expect(await app.collection(app.home.id)).toMatchObject({ isPublic: false });
    expect(server.questions).toEqual([expect.stringMatching(/^Publish .* 2 link/)]);
  });

  test('the question before a delete counts the whole cascade', async ({ app, server }) => {
    const child = await app.addCollection({ parentId: app.home.id });
    await app.addLinks(70, () => ({ collection: child }));
    await app.json('POST', '/rss', { name: app.word(), url: feedUrl(app), collectionId: child.id });
    const result = await server.ok('delete_collection', { collection_id: app.home.id });
    expect(result).toMatchObject({ deleted_collection_id: app.home.id, cannot_undo: expect.any(String) });
    expect(server.questions).toEqual([
      expect.stringMatching(/1 sub-collection, 70 links and 1 feed subscription\.\nThis cannot be undone/),
    ]);
    expect(server.questions[0].split('\n\n')[0]).not.toContain(app.mark);
    expect([...(await app.collections()), ...(await app.feeds())]).toEqual([]);
  });

  test('a collection in a cycle is not deleted until the cycle is broken as advised', async ({
    app,
    server,
  }) => {
    const child = await app.addCollection({ parentId: app.home.id });
    await app.putCollection(app.home.id, { parentId: child.id });
    const error = await server.fails('delete_collection', { collection_id: app.home.id });
    await server.ok('update_collection', { collection_id: app.home.id, parent_id: 0 });
    expect(error).toMatch(/move it to the top level/);
    await server.ok('delete_collection', { collection_id: app.home.id });
    expect(await app.collections()).toEqual([]);
  });
}

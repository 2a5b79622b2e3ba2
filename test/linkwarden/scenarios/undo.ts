import { expect, test } from 'vitest';
import { idsOf, namesOf } from '../app.js';
import { feedUrl } from './feeds.js';

const tagsByLink = async (app) => (await app.linksIn()).map(({ tags }) => namesOf(tags));

export function undoScenarios(): void {
  test('an edit is undone in the fields that it touched, and no others', async ({ app, server }) => {
    const tags = [app.word(), app.word()].sort();
    const { id, name, url } = await app.addLink({ url: app.url(), tags });
    const edit = {
      name: ' Padded ',
      url: app.url(),
      tags: [app.word()],
      collection_id: (await app.addCollection()).id,
    };
    const change = await server.ok('update_link', { link_id: id, ...edit });
    await app.putLink(id, { description: 'Added since' });
    const { changes } = await server.ok('list_changes');
    expect(changes[0]).toMatchObject({ change_id: change.change_id, tool: 'update_link' });
    expect(await server.ok('undo')).toMatchObject({ complete: true });
    expect(await app.linksIn()).toMatchObject([{ id, name, url, description: 'Added since' }]);
    expect(await app.tagsOf(id)).toEqual(tags);
  });

  test('a bulk change is one change, and a link edited since is named and left', async ({ app, server }) => {
    const [old, added, later] = [app.word(), app.word(), app.word()];
    const [edited] = await app.addLinks(3, () => ({ tags: [old] }));
    const change = await server.ok('retag_links', {
      collection_id: app.home.id,
      add_tags: [added],
      remove_tags: [old],
    });
    await app.putLink(edited.id, { tags: [{ name: added }, { name: later }] });
    const { skipped } = await server.undo(change);
    expect(skipped).toContainEqual({ id: edited.id, reason: expect.stringContaining('edited since') });
    expect(await tagsByLink(app)).toEqual([[added, later].sort(), [old], [old]]);
  });

  test('saved links go again with their new collection and tag, but not what was there', async ({
    app,
    server,
  }) => {
    const { id, url, tags } = await app.addLink({ url: app.url(), tags: [app.word()] });
    const links = [{ url }, { url: app.url() }, { url: app.url() }];
    const change = await server.ok('save_links', {
      links,
      collection_name: app.word(),
      tags: [app.word(), tags[0].name],
    });
    expect(await server.undo(change)).toMatchObject({ complete: true });
    expect(idsOf(await app.collections())).toEqual([app.home.id]);
    expect(idsOf(await app.tags())).toEqual(idsOf(tags));
    expect(await app.hasLink(id)).toBe(true);
  });

  test('a collection that has gained a link or a child stays', async ({ app, server }) => {
    const saving = await server.ok('create_link', { url: app.url(), collection_name: app.word() });
    const gained = await app.addLink({ collection: saving.created.collection });
    expect(await server.undo(saving)).toMatchObject({ complete: false });
    expect(idsOf(await app.linksIn(saving.created.collection))).toEqual([gained.id]);

    const parent = await server.ok('create_collection', { name: app.word() });
    const child = await app.addCollection({ parentId: parent.created.id });
    expect((await server.undo(parent)).skipped).toMatchObject([
      { reason: expect.stringContaining('now, so it stays') },
    ]);
    expect(await app.collection(child.id)).not.toBeNull();
  });

  test('a new link that was edited or highlighted since stays', async ({ app, server }) => {
    for (const touch of [
      (id) => app.putLink(id, { description: 'Mine' }),
      (id) => app.highlight(id, 'Mine'),
    ]) {
      const change = await server.ok('create_link', { url: app.url(), collection_id: app.home.id });
      await touch(change.created.id);
      expect(await server.undo(change)).toMatchObject({ complete: false });
      expect(await app.hasLink(change.created.id)).toBe(true);
    }
  });

  test('deleted links are saved again, with a word on what is lost', async ({ app, server }) => {
    const fields = { url: app.url(), name: 'Title', description: 'Notes' };
    const tag = app.word();
    const links = [await app.addLink({ ...fields, tags: [tag] }), await app.addLink({ url: app.url() })];
    const change = await server.ok('bulk_delete_links', { link_ids: idsOf(links) });
    expect(server.questions[0]).toMatch(/under a new id and date/);
    await server.undo(change);
    const restored = await app.linksIn();
    expect(restored).toHaveLength(2);
    expect(restored.find(({ url }) => url === fields.url)).toMatchObject({
      ...fields,
      tags: [{ name: tag }],
    });
  });

  test.for([undefined, 'about:blank'])(
    'deleting a link to %s says that there is no way back',
    async (url, { app, server }) => {
      const result = await server.ok('delete_link', { link_id: (await app.addLink({ url })).id });
      expect(server.questions).toEqual([expect.stringContaining('cannot be undone')]);
      expect(result.cannot_undo).toMatch(/without a web address/);
    },
  );

  test('a pin is taken back', async ({ app, server }) => {
    const { id, name } = await app.addLink();
    await server.undo(await server.ok('set_link_pinned', { link_id: id, pinned: true }));
    expect(await app.link(id)).toMatchObject({ name, pinnedBy: [] });
  });

  test('a collection returns to the top level, and to its parent', async ({ app, server }) => {
    const { id, name } = await app.addCollection();
    const nest = { collection_id: id, parent_id: app.home.id };
    await server.undo(await server.ok('update_collection', { ...nest, name: app.word(), is_public: true }));
    expect(await app.collection(id)).toMatchObject({ name, parentId: null, isPublic: false });
    await server.ok('update_collection', nest);
    await server.undo(await server.ok('update_collection', { collection_id: id, parent_id: 0 }));
    expect(await app.collection(id)).toMatchObject({ parentId: app.home.id });
  });

  test('new tags go unless they are in use, and old ones get their settings back', async ({
    app,
    server,
  }) => {
    const [old, unused, used] = [await app.addTag({ aiTag: false }), app.word(), app.word()];
    const change = await server.ok('create_tags', { names: [old.name, unused, used], archive_as_pdf: true });
    await app.addLink({ tags: [used] });
    await server.undo(change);
    expect(await app.tags()).toMatchObject([
      { id: old.id, archiveAsPDF: null, aiTag: false },
      { name: used },
    ]);
  });

  test('a rename is taken back', async ({ app, server }) => {
    const { id, name } = await app.addTag();
    await server.undo(await server.ok('rename_tag', { tag_id: id, name: app.word() }));
    expect(await app.tags()).toMatchObject([{ id, name }]);
  });

  test('deleted tags return to their links with their settings', async ({ app, server }) => {
    const tags = [await app.addTag({ archiveAsPDF: true }), await app.addTag()];
    await app.addLinks(3, (index) => ({ tags: namesOf(tags.slice(index)) }));
    const before = await tagsByLink(app);
    expect(await server.undo(await server.ok('delete_tags', { tag_ids: idsOf(tags) }))).toMatchObject({
      complete: true,
    });
    expect(await tagsByLink(app)).toEqual(before);
    expect(await app.tag(tags[0].name)).toMatchObject({ archiveAsPDF: true });
  });

  test.for(['a new name', 'a name that exists'])(
    'a merge into %s is split again',
    async (kind, { app, server }) => {
      const tags = [await app.addTag({ archiveAsPDF: true }), await app.addTag({ archiveAsPDF: true })];
      const other = app.word();
      await app.addLinks(3, (index) => ({ tags: [...namesOf([tags, [tags[0]], [tags[1]]][index]), other] }));
      const before = await tagsByLink(app);
      const new_name = kind === 'a new name' ? app.word() : tags[1].name;
      const change = await server.ok('merge_tags', { tag_ids: idsOf(tags), new_name });
      expect(await server.undo(change)).toMatchObject({ complete: true });
      expect(await tagsByLink(app)).toEqual(before);
      expect(namesOf(await app.tags())).toEqual([...namesOf(tags), other].sort());
      for (const { name } of tags) expect(await app.tag(name)).toMatchObject({ archiveAsPDF: true });
    },
  );

  test('a subscription ends, and its empty new collection goes', async ({ app, server }) => {
    const args = { name: app.word(), url: feedUrl(app), collection_name: app.word() };
    await server.undo(await server.ok('create_rss_subscription', args));
    expect(await app.feeds()).toEqual([]);
    expect(idsOf(await app.collections())).toEqual([app.home.id]);
  });
}

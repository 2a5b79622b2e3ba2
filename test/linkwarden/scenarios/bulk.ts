import { expect, test } from 'vitest';
import { idsOf, namesOf } from '../app.js';
import { MISSING } from './quirks.js';

export function bulkScenarios(): void {
  test('of one real id and two missing ones, one is updated and two are named', async ({ app, server }) => {
    const [old, added] = [app.word(), app.word()];
    const { id, name } = await app.addLink({ description: 'Notes', tags: [old] });
    const args = { link_ids: [id, MISSING, MISSING + 1, id], tags: [added], replace_tags: false };
    expect(await server.ok('bulk_update_links', args)).toMatchObject({
      updated_count: 1,
      updated_link_ids: [id],
      missing_link_ids: [MISSING, MISSING + 1],
    });
    expect(server.questions).toEqual([
      expect.stringContaining(`Add the tag "${added}" to 1 link? Chosen by id: ${id}.`),
    ]);
    expect(await app.link(id)).toMatchObject({ name, description: 'Notes' });
    expect(await app.tagsOf(id)).toEqual([old, added].sort());

    expect(await server.ok('bulk_update_links', args)).toMatchObject({
      updated_count: 0,
      unchanged_link_ids: [id],
    });
    expect(server.questions).toHaveLength(1);
  });

  test('replacing with no tags says that it removes them', async ({ app, server }) => {
    const [{ id }, target] = [
      await app.addLink({ tags: [app.word(), app.word()] }),
      await app.addCollection(),
    ];
    await server.ok('bulk_update_links', {
      link_ids: [id],
      tags: [],
      replace_tags: true,
      collection_id: target.id,
    });
    expect(server.questions[0]).toContain(
      `Move 1 link to collection ${target.id} and take 2 other tags off it?`,
    );
    expect(await app.linksIn(target)).toMatchObject([{ id, tags: [] }]);
  });

  test('a missing id does not stop a bulk delete', async ({ app, server }) => {
    const [kept, ...gone] = idsOf(await app.addLinks(3));
    expect(await server.ok('bulk_delete_links', { link_ids: [MISSING, ...gone] })).toMatchObject({
      deleted_count: 2,
      deleted_link_ids: gone,
      missing_link_ids: [MISSING],
    });
    expect(server.questions).toEqual([expect.stringContaining('Delete 2 links')]);
    expect(idsOf(await app.linksIn())).toEqual([kept]);
    expect(await server.fails('bulk_delete_links', { link_ids: gone })).toMatch(/not found/i);
  });

  test('saving skips URLs that are saved or repeated, however they are spelt', async ({ app, server }) => {
    const saved = await app.addLink({ url: app.url(), description: 'Notes' });
    const [fresh, own, shared, collection_name] = [app.url(), app.word(), app.word(), app.word()];
    const [known, repeated] = [`${saved.url}&utm_source=feed`, `${fresh}&fbclid=1`];
    const links = [{ url: known }, { url: fresh, name: 'Fresh', tags: [own] }, { url: repeated }];
    const result = await server.ok('save_links', { links, collection_name, tags: [shared] });
    expect(result).toMatchObject({
      saved_count: 1,
      already_saved: [{ url: known, link_id: saved.id }],
      repeated_urls: [repeated],
    });
    const stored = await app.linksIn({ id: result.collection_id });
    expect(stored).toMatchObject([{ id: result.saved_link_ids[0], url: fresh, name: 'Fresh' }]);
    expect(namesOf(stored[0].tags)).toEqual([own, shared].sort());
    expect(await app.link(saved.id)).toMatchObject({ description: 'Notes', tags: [] });
    expect(server.questions).toEqual([]);
  });

  test('a bad URL is named and the others are saved', async ({ app, server }) => {
    const links = [{ url: 'not a url' }, { url: app.url() }];
    const result = await server.ok('save_links', { links, collection_id: app.home.id });
    expect(result).toMatchObject({ saved_count: 1, failures: [{ id: 'not a url' }] });
    expect(await app.linksIn()).toMatchObject([links[1]]);
  });

  test('with nothing to save, no collection is made', async ({ app, server }) => {
    const { url } = await app.addLink({ url: app.url() });
    const collection_name = app.word();
    expect(await server.ok('save_links', { links: [{ url }], collection_name })).toMatchObject({
      saved_count: 0,
    });
    await server.call('save_links', { links: [{ url: 'not a url' }], collection_name, tags: [app.word()] });
    expect(await app.collections()).toHaveLength(1);
    expect(await app.tags()).toEqual([]);
  });

  test('retagging touches only links that pass every filter, and keeps other tags', async ({
    app,
    server,
  }) => {
    const [name, old, kept, added] = Array.from({ length: 4 }, app.word);
    const both = await app.addLink({ name, tags: [old, kept] });
    const others = [await app.addLink({ name }), await app.addLink({ tags: [old] })];
    const target = await app.addCollection();
    await app.indexed();
    const change = { add_tags: [added], remove_tags: [old], move_to_collection_id: target.id };
    const result = await server.ok('retag_links', {
      query: name,
      tag_id: (await app.tag(old)).id,
      ...change,
    });
    expect(result).toMatchObject({ matched_count: 1, updated_count: 1 });
    expect(idsOf(await app.linksIn(target))).toEqual([both.id]);
    expect(await app.tagsOf(both.id)).toEqual([added, kept].sort());
    expect((await app.linksIn()).map(({ tags }) => namesOf(tags))).toEqual(
      others.map(({ tags }) => namesOf(tags)),
    );
  });

  test('an empty or unclear selection never means everything', async ({ app, server }) => {
    const { id } = await app.addLink();
    const add_tags = [app.word()];
    const selections = [
      {},
      { query: '' },
      { query: ' ' },
      { query: '""' },
      { link_ids: [] },
      { query: 'before:soon' },
    ];
    for (const selection of [...selections, { link_ids: [id], collection_id: app.home.id }]) {
      await server.fails('retag_links', { ...selection, add_tags });
    }
    expect(await server.fails('retag_links', { link_ids: [id] })).toMatch(/what to change/);
    expect(await server.fails('retag_links', { link_ids: [id], add_tags, remove_tags: add_tags })).toMatch(
      /both/,
    );
    expect(await app.tags()).toEqual([]);
  });

  test('removing a tag in the wrong case warns instead of passing silently', async ({ app, server }) => {
    const tag = app.word();
    const { id } = await app.addLink({ tags: [tag] });
    const result = await server.ok('retag_links', { link_ids: [id], remove_tags: [tag.toUpperCase()] });
    expect(result).toMatchObject({ updated_count: 0, warnings: [expect.stringContaining('case-sensitive')] });
    expect(await app.tagsOf(id)).toEqual([tag]);
  });
}

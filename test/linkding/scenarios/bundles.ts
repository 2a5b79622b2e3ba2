import { expect, test } from 'vitest';

export function bundleScenarios(): void {
  test('a new bundle is listed, and filters bookmarks', async ({ app, server }) => {
    const [wanted, excluded] = [app.word(), app.word()];
    const match = await app.save({ title: 'soup', tag_names: [wanted] });
    await app.save({ title: 'soup', tag_names: [wanted, excluded] });
    await app.save({ title: 'stew', tag_names: [wanted] });
    const fields = {
      name: app.word(),
      search: 'soup',
      any_tags: wanted,
      excluded_tags: excluded,
      filter_unread: 'no',
    };
    const { bundle } = (await server.write('create_bundle', fields)).result;

    expect(await app.json('GET', `/bundles/${bundle.id}/`)).toMatchObject(fields);
    expect((await server.ok('get_bundle', { id: bundle.id })).bundle).toEqual(bundle);
    expect((await server.ok('list_bundles')).results).toContainEqual(bundle);
    expect((await server.ok('list_bookmarks', { bundle: bundle.id })).results).toMatchObject([
      { id: match.id },
    ]);
  });

  test('an edit keeps what it leaves out, with replace too', async ({ app, server }) => {
    const { id, name } = await app.json('POST', '/bundles/', { name: app.word(), search: 'soup' });
    await server.write('update_bundle', { id, all_tags: 'a b' });
    const { result } = await server.write('update_bundle', { id, name, filter_shared: 'yes', replace: true });
    expect(result.bundle).toMatchObject({ search: 'soup', all_tags: 'a b', filter_shared: 'yes' });
    expect(await app.json('GET', `/bundles/${id}/`)).toEqual(result.bundle);
    expect(await server.refuses('update_bundle', { id, search: 'x', replace: true })).toContain('needs name');
  });

  test.for([
    [{ search: 'soup #recipes' }, 'plain words'],
    [{ search: '!unread' }, 'plain words'],
    [{ any_tags: 'soup, stew' }, 'not commas'],
    [{ all_tags: '#no-such-tag' }, 'keep the #'],
  ])('%j, which Linkding would misread, is refused', async ([fields, reason], { app, server }) => {
    const bundle = await app.json('POST', '/bundles/', { name: app.word() });
    expect(await server.refuses('create_bundle', { name: app.word(), ...fields })).toContain(reason);
    expect(await server.refuses('update_bundle', { id: bundle.id, ...fields })).toContain(reason);
    expect(await app.json('GET', `/bundles/${bundle.id}/`)).toEqual(bundle);
  });

  test('deleting a bundle leaves its bookmarks', async ({ app, server }) => {
    const saved = await app.save();
    const { id } = await app.json('POST', '/bundles/', { name: app.word(), search: app.mark });
    expect((await server.write('delete_bundle', { id })).result).toEqual({
      bundle_id: id,
      deleted: true,
      status: 204,
    });
    expect(await app.exists(`/bundles/${id}/`)).toBe(false);
    expect(await app.bookmark(saved.id)).toEqual(saved);
  });
}

import { expect, test } from 'vitest';

const contentOf = ({ id: _id, date_modified: _date, ...content }) => content;

export function undoScenarios(): void {
  test('an undo is a preview first, and then takes back the latest change', async ({ app, server }) => {
    const { id } = await app.save({ title: 'Old' });
    const { change_id } = await server.write('update_bookmark', { id, title: 'New' });
    expect(JSON.stringify(await server.ok('list_changes'))).toContain(change_id);
    expect(await server.ok('undo', { change_id })).toMatchObject({ dry_run: true });
    expect((await app.bookmark(id)).title).toBe('New');
    await server.write('undo');
    expect((await app.bookmark(id)).title).toBe('Old');
  });

  test.for([false, true])(
    'only the touched fields come back (replace: %s)',
    async (replace, { app, server }) => {
      const { id, url, tag_names } = await app.save({ title: 'Old', tag_names: [app.word()] });
      const change = await server.write('update_bookmark', {
        id,
        url,
        title: 'New',
        tag_names: [`a ${app.word()}`],
        replace,
      });
      await app.json('PATCH', `/bookmarks/${id}/`, { notes: 'Since' });
      await server.undo(change);
      expect(await app.bookmark(id)).toMatchObject({ title: 'Old', tag_names, notes: 'Since' });
    },
  );

  test('a bulk change is one change, and a bookmark edited since is skipped by name', async ({
    app,
    server,
  }) => {
    const [old, added, since] = ['a', 'b', 'c'].map(app.word);
    const [first, edited] = await app.saveMany(2, () => ({ tag_names: [old] }));
    const change = await server.write('bulk_update', { q: `#${old}`, add_tags: [added], remove_tags: [old] });
    await app.json('PATCH', `/bookmarks/${edited.id}/`, { tag_names: [since] });
    expect((await server.undo(change)).skipped).toMatchObject([{ id: edited.id }]);
    expect(await app.find(app.mark)).toMatchObject([contentOf(first), { tag_names: [since] }]);
  });

  test('undoing a save deletes what it made, unless that was edited or gained a file', async ({
    app,
    server,
  }) => {
    const before = await app.save();
    const bookmarks = [before.url, app.url(), app.url(), app.url()].map((url) => ({ url }));
    const change = await server.write('save_bookmarks', { bookmarks, disable_scraping: true });
    const [, edited, filed] = change.result.created_ids;
    await app.json('PATCH', `/bookmarks/${edited}/`, { notes: 'Since' });
    await app.upload(filed, 'a.txt', 'text/plain', 'a');
    expect((await server.undo(change)).skipped).toHaveLength(2);
    expect(new Set((await app.find(app.mark)).map(({ id }) => id))).toEqual(
      new Set([before.id, edited, filed]),
    );
  });

  test('undoing the save of a URL that was already there restores it', async ({ app, server }) => {
    const saved = await app.save({ title: 'Old' });
    await server.undo(
      await server.write('create_bookmark', { url: saved.url, title: 'New', tag_names: [app.word()] }),
    );
    expect(await app.bookmark(saved.id)).toMatchObject(contentOf(saved));
  });

  test('an archiving is undone, unless it changed nothing', async ({ app, server }) => {
    const [active, archived] = [await app.save(), await app.save({ is_archived: true })];
    await server.undo(await server.write('archive_bookmark', { id: active.id }));
    await server.undo(await server.write('unarchive_bookmark', { id: archived.id }));
    await server.call('linkding_undo', {
      change_id: (await server.write('archive_bookmark', { id: archived.id })).change_id,
      confirm: true,
    });
    expect(await app.find(app.mark)).toMatchObject([{ is_archived: false }, { is_archived: true }]);
  });

  test('a deleted bookmark comes back with its text, tags, flags and date', async ({ app, server }) => {
    const fields = { notes: 'N', tag_names: [app.word()], unread: true, is_archived: true };
    const saved = await app.save({ ...fields, url: app.url('page'), date_added: '2021-01-01T10:00:00Z' });
    await server.undo(await server.write('delete_bookmark', { id: saved.id }));
    expect((await app.find(app.mark)).map(contentOf)).toEqual([contentOf(saved)]);
  });

  test('a deleted duplicate comes back without wiping its twin', async ({ app, server }) => {
    const twin = await app.save({ notes: 'Twin' });
    const saved = await app.json('PATCH', `/bookmarks/${(await app.save({ notes: 'N' })).id}/`, {
      url: `${twin.url}/`,
    });
    await server.undo(await server.write('delete_bookmark', { id: saved.id }));
    expect((await app.find(app.mark)).map(contentOf)).toEqual([twin, saved].map(contentOf));
  });

  test('a deleted bookmark does not overwrite one saved at its URL since', async ({ app, server }) => {
    const { id, url } = await app.save({ notes: 'Old' });
    const { change_id } = await server.write('delete_bookmark', { id });
    const since = await app.save({ url, notes: 'Since' });
    const undone = await server.call('linkding_undo', { change_id, confirm: true });
    expect(JSON.stringify(undone)).toContain(`saved as bookmark ${since.id}`);
    expect(await app.find(app.mark)).toEqual([since]);
  });

  test('a new tag is deleted again, unless a bookmark has it by now', async ({ app, server }) => {
    const [unused, used] = [app.word(), app.word()];
    await server.undo(await server.write('create_tag', { name: unused }));
    const change = await server.write('create_tag', { name: used });
    const saved = await app.save({ tag_names: [used], is_archived: true });
    expect(JSON.stringify((await server.undo(change)).skipped)).toContain('1 bookmark');
    expect(await app.tag(unused)).toBeUndefined();
    expect(await app.bookmark(saved.id)).toEqual(saved);
  });

  test('a deleted tag returns to its bookmarks, beside tags added since', async ({ app, server }) => {
    const [name, since] = [app.word('A'), app.word('b')];
    const [first, , gone] = await app.saveMany(3, (index) => ({
      tag_names: [name],
      is_archived: index === 1,
    }));
    const change = await server.write('delete_tag', { id: (await app.tag(name)).id });
    await app.json('PATCH', `/bookmarks/${first.id}/`, { tag_names: [since] });
    await app.json('DELETE', `/bookmarks/${gone.id}/`);
    expect((await server.undo(change)).skipped).toMatchObject([{ id: gone.id }]);
    expect(await app.find(app.mark)).toMatchObject([{ tag_names: [name, since] }, { tag_names: [name] }]);
  });

  test('a merge is undone whole: bookmarks, bundles, the old tags and the new one', async ({
    app,
    server,
  }) => {
    const [one, two, unused, target] = ['a', 'b', 'c', 'd'].map(app.word);
    const saved = [await app.save({ tag_names: [one] }), await app.save({ tag_names: [one, two] })];
    await app.json('POST', '/tags/', { name: unused });
    const bundle = await app.json('POST', '/bundles/', { name: app.word(), excluded_tags: two });
    const undone = await server.undo(
      await server.write('merge_tags', { tag_names: [one, two, unused], new_name: target }),
    );
    expect(undone.skipped ?? []).toEqual([]);
    expect((await app.find(app.mark)).map(contentOf)).toEqual(saved.map(contentOf));
    expect((await app.json('GET', `/bundles/${bundle.id}/`)).excluded_tags).toBe(two);
    expect([await app.tag(unused), await app.tag(target)]).toEqual([expect.anything(), undefined]);
  });

  test("a bundle's creation, edit and deletion are each undone", async ({ app, server }) => {
    const created = await server.write('create_bundle', { name: app.word() });
    await server.undo(created);
    expect(await app.exists(`/bundles/${created.result.bundle.id}/`)).toBe(false);

    const fields = { name: app.word(), search: 'soup', any_tags: 'a b', filter_unread: 'yes' };
    const { id } = await app.json('POST', '/bundles/', fields);
    await server.undo(await server.write('update_bundle', { id, search: 'stew' }));
    await server.undo(
      await server.write('update_bundle', { id, name: fields.name, any_tags: '', replace: true }),
    );
    await server.undo(await server.write('delete_bundle', { id }));
    expect((await app.json('GET', '/bundles/?limit=10000')).results.at(-1)).toMatchObject(fields);
  });

  test('an upload is undone', async ({ app, server }) => {
    const bookmark_id = (await app.save()).id;
    await server.undo(await server.write('upload_asset', { bookmark_id, file_path: 'soup.txt' }));
    expect((await app.json('GET', `/bookmarks/${bookmark_id}/assets/`)).count).toBe(0);
  });
}

import { expect, test } from 'vitest';

export function bookmarkScenarios(): void {
  test('a preview shows the request, and neither saves nor fetches the page', async ({ app, server }) => {
    const url = app.url('page');
    expect(await server.ok('create_bookmark', { url, title: 'Soup' })).toMatchObject({
      executed: false,
      dry_run: true,
      blocked: false,
      method: 'POST',
      path: expect.stringMatching(/api\/bookmarks\/$/),
      body: { url, title: 'Soup' },
    });
    expect(await app.find(app.mark)).toEqual([]);
    expect(app.pages.hits).toEqual([]);
  });

  test('a new bookmark is stored with every field, and reads back', async ({ app, server }) => {
    const tag = app.word();
    const fields = {
      url: app.url(),
      title: 'T',
      description: 'D',
      notes: 'N',
      unread: true,
      is_archived: true,
    };
    const made = await server.write('create_bookmark', { ...fields, tag_names: [`deep ${tag}`] });
    expect(made).toMatchObject({
      executed: true,
      dry_run: false,
      blocked: false,
      result: { already_existed: false },
    });
    const { id } = made.result.bookmark;
    expect(await app.bookmark(id)).toMatchObject({ ...fields, tag_names: [`deep-${tag}`] });
    expect((await server.ok('get_bookmark', { id: String(id) })).bookmark).toEqual(made.result.bookmark);
  });

  test('disable_scraping: false scrapes, and true fetches nothing', async ({ app, server }) => {
    const create = async (url, disable_scraping) =>
      (await server.write('create_bookmark', { url, disable_scraping })).result.bookmark.title;
    expect(await create(`${app.url('page')}?1`, true)).toBe('');
    expect(app.pages.hits).toEqual([]);
    expect(await create(`${app.url('page')}?2`, false)).toBe('Scraped title');
  });

  test('saving a URL again with only the URL keeps its notes, tags and flags', async ({ app, server }) => {
    const saved = await app.save({ title: 'T', notes: 'N', tag_names: [app.word()], unread: true });
    const { result } = await server.write('create_bookmark', { url: saved.url });
    expect(result).toMatchObject({ already_existed: true, bookmark: { id: saved.id, notes: 'N' } });
    expect(await app.bookmark(saved.id)).toEqual(saved);
  });

  test('saving an archived URL in another spelling adds to it, and says where it is', async ({
    app,
    server,
  }) => {
    const [url, old, added] = [app.url(), app.word('a'), app.word('b')];
    const { id } = await app.save({ url: `${url}?a=1&b=2`, notes: 'N', tag_names: [old], is_archived: true });
    const again = `${url}/?b=2&a=1`.replace('http', 'HTTP');
    const { warnings } = await server.write('create_bookmark', {
      url: again,
      title: 'New',
      tag_names: [added],
    });
    expect(warnings.join()).toContain(`bookmark ${id}, in the archive`);
    expect(await app.find(app.mark)).toMatchObject([
      { id, title: 'New', notes: 'N', tag_names: [old, added] },
    ]);
  });

  test('parallel saves of one URL make one bookmark with all their tags', async ({ app, server }) => {
    const [url, tags] = [app.url(), ['a', 'b', 'c', 'd'].map(app.word)];
    await Promise.all(tags.map((tag) => server.write('create_bookmark', { url, tag_names: [tag] })));
    expect(await app.find(app.mark)).toMatchObject([{ tag_names: tags }]);
  });

  test('checking a URL finds an archived bookmark and describes the page', async ({ app, server }) => {
    const { id, url } = await app.save({ url: app.url('page'), is_archived: true });
    expect(await server.ok('check_bookmark_url', { url, ignore_cache: true })).toMatchObject({
      bookmark: { id },
      metadata: { title: 'Scraped title' },
      auto_tags: [],
    });
    expect((await server.ok('check_bookmark_url', { url: app.url() })).bookmark).toBeNull();
    expect(await server.fails('check_bookmark_url', { url: 'soup' })).toContain('[invalid-input]');
  });

  test('an edit keeps what it leaves out, with replace too', async ({ app, server }) => {
    const { id, url, tag_names } = await app.save({ notes: 'N', unread: true, tag_names: [app.word()] });
    await server.write('update_bookmark', { id, title: 'One' });
    await server.write('update_bookmark', { id, url, description: 'Two', replace: true });
    expect(await app.bookmark(id)).toMatchObject({
      title: 'One',
      description: 'Two',
      notes: 'N',
      unread: true,
      tag_names,
    });
    expect(await server.refuses('update_bookmark', { id, title: 'X', replace: true })).toContain('needs url');
    expect(await server.refuses('update_bookmark', { id })).toContain('[invalid-input]');
  });

  test('an empty text or tag list clears the field', async ({ app, server }) => {
    const { id } = await app.save({ title: 'T', notes: 'N', tag_names: [app.word()] });
    await server.write('update_bookmark', { id, notes: '', tag_names: [] });
    expect(await app.bookmark(id)).toMatchObject({ title: 'T', notes: '', tag_names: [] });
  });

  test('parallel edits of a title and a description are both stored', async ({ app, server }) => {
    const saved = await app.saveMany(5, () => ({ tag_names: [app.word()] }));
    await Promise.all(
      saved.flatMap(({ id }) => [
        server.write('update_bookmark', { id, title: 'T' }),
        server.write('update_bookmark', { id, description: 'D' }),
      ]),
    );
    expect(await app.find(app.mark)).toMatchObject(Array(5).fill({ title: 'T', description: 'D' }));
  });

  test("an edit cannot take another bookmark's URL in any spelling, but can respell its own", async ({
    app,
    server,
  }) => {
    const [first, second] = [await app.save(), await app.save()];
    const error = await server.refuses('update_bookmark', { id: second.id, url: `${first.url}/` });
    expect(error).toContain(`Bookmark ${first.id} already has that URL`);
    await server.write('update_bookmark', { id: second.id, url: `${second.url}/` });
    expect((await app.bookmark(second.id)).url).toBe(`${second.url}/`);
  });

  test('tags that Linkding would drop, split or misspell are refused', async ({ app, server }) => {
    const saved = await app.save();
    const refusal = (args) => server.refuses('update_bookmark', { id: saved.id, title: 'T', ...args });
    expect(await refusal({ tags: [app.word()] })).toContain('tags');
    expect(await refusal({ tag_names: [`${app.word()},${app.word()}`] })).toContain('comma');
    expect(await refusal({ tag_names: [`#${app.word()}`] })).toContain('keep the #');
    expect(await refusal({ tag_names: [app.word().padEnd(65, 'x')] })).toContain('64');
    expect(await app.bookmark(saved.id)).toEqual(saved);
  });

  test('a tag that already starts with # can be kept', async ({ app, server }) => {
    const tag_names = [`#${app.word()}`, app.word()];
    const { id } = await app.save({ tag_names: tag_names.slice(0, 1) });
    await server.write('update_bookmark', { id, tag_names });
    expect((await app.bookmark(id)).tag_names).toEqual(tag_names);
  });

  test('120,000 characters of Japanese and accented text are stored as given', async ({ app, server }) => {
    const [description, notes] = ['日本語のメモ。é$&'.repeat(6000), 'crème 🍲 à'.repeat(6000)];
    const { id } = await app.save();
    const edit = await server.write('update_bookmark', { id, description, notes });
    expect(edit.executed).toBe(true);
    expect(await app.bookmark(id)).toMatchObject({ description, notes });
  });

  test('long notes are whole in one bookmark, and flagged as cut in a list', async ({ app, server }) => {
    const { id, notes } = await app.save({ notes: 'leek '.repeat(2000).trim() });
    expect((await server.ok('get_bookmark', { id })).bookmark.notes).toBe(notes);
    const [listed] = (await server.ok('list_bookmarks', { q: app.mark })).results;
    expect(listed.notes.length).toBeLessThan(1010);
    expect(listed.cut).toEqual(['notes']);
  });

  test('a Wayback address that Linkding only guessed is not passed on', async ({ app, server }) => {
    const { id, web_archive_snapshot_url } = await app.save();
    expect(web_archive_snapshot_url).toContain('web.archive.org');
    const shown = [
      (await server.ok('get_bookmark', { id })).bookmark,
      (await server.ok('list_bookmarks', { q: app.mark })).results[0],
      (await server.write('update_bookmark', { id, title: 'T' })).result.bookmark,
    ];
    expect(shown.map((bookmark) => bookmark.web_archive_snapshot_url)).toEqual([null, null, null]);
  });

  test('a bookmark goes into the archive and out again', async ({ app, server }) => {
    const { id } = await app.save();
    for (const [tool, is_archived] of [
      ['archive_bookmark', true],
      ['unarchive_bookmark', false],
    ]) {
      expect((await server.write(tool, { id })).result).toEqual({
        bookmark_id: id,
        is_archived,
        status: 204,
      });
      expect((await app.bookmark(id)).is_archived).toBe(is_archived);
    }
  });

  test('a delete asks first, counting the files that go with it', async ({ app, server }) => {
    const { id } = await app.save();
    await app.upload(id, 'a.txt', 'text/plain', 'a');
    const { result } = await server.write('delete_bookmark', { id });
    expect(server.questions).toEqual([expect.stringMatching(/1 file.*no files or snapshots/s)]);
    expect(result).toEqual({ bookmark_id: id, deleted: true, status: 204 });
    expect(await server.fails('get_bookmark', { id })).toMatch(/^\[not-found\]/);
    expect(await server.refuses('delete_bookmark', { id })).toMatch(/^\[not-found\]/);
  });

  test("the profile has the user's preferences and the version", async ({ app, server }) => {
    expect((await server.ok('get_profile')).profile).toEqual(await app.json('GET', '/user/profile/'));
  });

  test('the preview of an edit names the tags that it would drop', async ({ app, server }) => {
    const [kept, dropped] = ['a', 'b'].map(app.word);
    const { id } = await app.save({ tag_names: [kept, dropped] });
    const warningsOf = async (args) => (await server.ok('update_bookmark', { id, ...args })).warnings.join();
    expect(await warningsOf({ tag_names: [kept.toUpperCase()] })).toContain('loses 1 tag');
    expect((await server.ok('update_bookmark', { id, tag_names: [kept] })).names).toContain(
      `loses: "${dropped}"`,
    );
    expect(await warningsOf({ tag_names: [dropped, kept] })).not.toContain('loses');
    expect(await warningsOf({ title: 'T' })).not.toContain('loses');
    expect((await app.bookmark(id)).tag_names).toEqual([kept, dropped]);
    expect((await server.write('update_bookmark', { id, tag_names: [kept] })).result.dropped_tags).toEqual([
      dropped,
    ]);
  });
}

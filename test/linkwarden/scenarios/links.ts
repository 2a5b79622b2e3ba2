import { expect, test } from 'vitest';
import { idsOf, namesOf } from '../app.js';
import { MISSING } from './quirks.js';

export function linkScenarios(): void {
  test('a saved link reads back with only the listed fields', async ({ app, server }) => {
    const [url, tag] = [app.url(), app.word()];
    const fields = { url, name: '灯台 café', description: 'Notes' };
    const { created } = await server.ok('create_link', {
      ...fields,
      tags: [tag],
      collection_id: app.home.id,
    });
    expect(await app.link(created.id)).toMatchObject({ ...fields, tags: [{ name: tag }] });

    expect(created).toMatchObject({ ...fields, pinned: false });

    const { link, untrusted } = await server.ok('get_link', { link_id: String(created.id) });
    expect(untrusted).toBe(true);
    expect(link).toMatchObject({ ...fields, pinned: false, collection: { id: app.home.id } });
    expect(link.tags).toEqual([{ id: expect.any(Number), name: tag }]);
    expect(Object.keys(link.collection)).toEqual(['id', 'name']);
    expect(Object.keys(link).sort().join(' ')).toBe(
      'aiTagged collection createdAt description id importDate lastPreserved name pinned preserved tags type updatedAt url',
    );
  });

  test('with only a URL, a link gets its page title and goes to Unorganized', async ({ app, server }) => {
    const { created } = await server.ok('create_link', { url: app.url() });
    expect(await app.link(created.id)).toMatchObject({
      name: 'Fetched title',
      collection: { name: 'Unorganized' },
    });
  });

  test('30 saves with one collection name, some in parallel, make one collection', async ({
    app,
    server,
  }) => {
    const [name, tags] = [app.word(), [app.word()]];
    const save = (collection_name) => server.ok('create_link', { url: app.url(), collection_name, tags });
    await Promise.all(Array.from({ length: 28 }, () => save(name)));
    await save(` ${name} `);
    await save(name.toUpperCase());
    const others = (await app.collections()).filter(({ id }) => id !== app.home.id);
    expect(others).toMatchObject([{ name, _count: { links: 30 } }]);
  });

  test('an ambiguous collection name is refused with the candidates', async ({ app, server }) => {
    const twin = await app.addCollection({ name: app.home.name, parentId: app.home.id });
    const error = await server.fails('create_link', { url: app.url(), collection_name: app.home.name });
    expect(error).toContain(`"${twin.name}" (${app.home.id}), "${twin.name}/${twin.name}" (${twin.id})`);
    expect([...(await app.linksIn()), ...(await app.linksIn(twin))]).toEqual([]);
  });

  test('bad input creates neither a link nor its collection', async ({ app, server }) => {
    const good = { url: app.url(), collection_name: app.word() };
    expect(await server.fails('create_link', { ...good, url: 'javascript:void(0)' })).toMatch(/http/);
    expect(await server.fails('create_link', { ...good, url: undefined })).toMatch(/url/);
    expect(await server.fails('create_link', { ...good, tags: [' '] })).toMatch(/tags/);
    expect(await server.fails('create_link', { ...good, title: 'x' })).toMatch(/title/);
    expect(await server.fails('create_link', { ...good, collection_id: app.home.id })).toMatch(
      /collection_name/,
    );
    expect(await server.fails('create_link', { url: good.url, collection_id: MISSING })).toMatch(
      /not found/i,
    );
    expect(await app.collections()).toMatchObject([{ _count: { links: 0 } }]);
  });

  test.for(['get_link', 'get_link_content', 'list_highlights', 'delete_link', 'represerve_link'])(
    '%s calls a missing link not found, and blames no token',
    async (tool, { server }) => {
      const error = await server.fails(tool, { link_id: MISSING });
      expect(error).toMatch(/not found/i);
      expect(error).not.toMatch(/token/i);
      expect(server.questions).toEqual([]);
    },
  );

  test('an edit keeps everything that it leaves out', async ({ app, server }) => {
    const { id, url, tags } = await app.addLink({ url: app.url(), description: 'Notes', tags: [app.word()] });
    await app.putLink(id, { icon: 'star', color: '#ff0000' });
    await app.pin(id);
    const { updated } = await server.ok('update_link', { link_id: id, name: 'Renamed' });
    expect(updated).toMatchObject({ name: 'Renamed', pinned: true });
    expect(await app.link(id)).toMatchObject({
      ...{ name: 'Renamed', url, description: 'Notes', icon: 'star', color: '#ff0000' },
      ...{ tags: [{ id: tags[0].id }], pinnedBy: [{ id: app.me.id }] },
    });
    expect(server.questions).toEqual([]);
  });

  test('an edit replaces tags, clears text and moves a link that has no URL', async ({ app, server }) => {
    const { id, name } = await app.addLink({ description: 'Notes', tags: [app.word()] });
    const [target, tag] = [await app.addCollection(), app.word()];
    await server.ok('update_link', { link_id: id, tags: [tag], description: '', collection_id: target.id });
    expect(await app.linksIn(target)).toMatchObject([
      { id, name, url: null, description: '', tags: [{ name: tag }] },
    ]);
    expect(await server.fails('update_link', { link_id: id, collection_id: MISSING })).toMatch(/not found/i);
  });

  test("parallel edits of one link's title and description are both stored", async ({ app, server }) => {
    const { id } = await app.addLink();
    const edits = [{ name: 'Title' }, { description: 'Text' }];
    await Promise.all(edits.map((edit) => server.ok('update_link', { link_id: id, ...edit })));
    expect(await app.link(id)).toMatchObject({ name: 'Title', description: 'Text' });
  });

  test('parallel edits can bring the same new tag', async ({ app, server }) => {
    const [links, tag] = [await app.addLinks(4), app.word()];
    await Promise.all(links.map(({ id }) => server.ok('update_link', { link_id: id, tags: [tag] })));
    expect(await app.tag(tag)).toMatchObject({ _count: { links: 4 } });
  });

  test('only a URL that differs needs a yes', async ({ app, server }) => {
    const { id, url, name } = await app.addLink({ url: app.url() });
    await server.ok('update_link', { link_id: id, url });
    expect(server.questions).toEqual([]);
    const moved = app.url();
    await server.ok('update_link', { link_id: id, url: moved });
    expect(server.questions).toEqual([expect.stringMatching(new RegExp(`link ${id} .*erased`))]);
    expect(server.questions[0]).toContain(`at "${moved}"?`);
    expect(await app.link(id)).toMatchObject({ url: moved, name });
  });

  test('pinning and unpinning change nothing else, and show on the dashboard', async ({ app, server }) => {
    const { id, name, tags } = await app.addLink({ description: 'Notes', tags: [app.word()] });
    await app.addLinks(10);
    const dashboard = async () => idsOf((await server.ok('get_dashboard')).links);
    expect(await dashboard()).not.toContain(id);
    expect(await server.ok('set_link_pinned', { link_id: id, pinned: true })).toMatchObject({
      link_id: id,
      pinned: true,
    });
    expect(await dashboard()).toContain(id);
    await server.ok('set_link_pinned', { link_id: id, pinned: false });
    expect(await app.link(id)).toMatchObject({ name, description: 'Notes', pinnedBy: [] });
    expect(await app.tagsOf(id)).toEqual(namesOf(tags));
  });

  test('a delete asks first by id, with the name apart', async ({ app, server }) => {
    const { id } = await app.addLink({ url: app.url() });
    expect(await server.ok('delete_link', { link_id: id })).toMatchObject({ deleted_link_id: id });
    expect(server.questions).toEqual([expect.stringContaining(`Delete link ${id}`)]);
    expect(server.questions[0].split('\n\n').map((part) => part.includes(app.mark))).toEqual([false, true]);
    expect(await app.hasLink(id)).toBe(false);
  });

  test('long text is cut and flagged in a list, and whole in one link', async ({ app, server }) => {
    const description = 'é'.repeat(2000);
    const { id } = await app.addLink({ description });
    const { links } = await server.ok('search_links', { collection_id: app.home.id });
    expect(links[0].cut).toEqual(['description']);
    expect((await server.ok('get_link', { link_id: id })).link.description).toBe(description);
  });

  test('the account shows its defaults and no private data', async ({ app, server }) => {
    const user = await server.ok('get_current_user');
    expect(user).toMatchObject({
      ...{ id: app.me.id, username: app.me.username, prevent_duplicate_links: app.me.preventDuplicateLinks },
      archival_defaults: { readable: app.me.archiveAsReadable, pdf: app.me.archiveAsPDF },
    });
    expect(JSON.stringify(user)).not.toMatch(/email|uuid|subscription/);
  });

  test('a path as collection name finds the nested collection', async ({ app, server }) => {
    const child = await app.addCollection({ parentId: app.home.id });
    const leaf = await app.addCollection({ name: `${app.word()}/CD`, parentId: child.id });
    const save = (collection_name) => server.ok('create_link', { url: app.url(), collection_name });
    await save(`${app.home.name}/${child.name}`);
    await save(`${app.home.name} > ${child.name}`.toUpperCase());
    await save(`${app.home.name}/${child.name}/${leaf.name}`);
    await save(leaf.name);
    expect([(await app.linksIn(child)).length, (await app.linksIn(leaf)).length]).toEqual([2, 2]);
    expect(await app.collections()).toHaveLength(3);
  });

  test('a path that is ambiguous is refused', async ({ app, server }) => {
    const child = await app.addCollection({ parentId: app.home.id });
    const namesake = await app.addCollection({ name: `${app.home.name}/${child.name}` });
    const save = (collection_name) => server.fails('create_link', { url: app.url(), collection_name });
    const error = await save(namesake.name);
    expect(error).toContain(`(${child.id})`);
    expect(error).toContain(`(${namesake.id})`);
    expect(await save(`${namesake.name}/${app.word()}`)).toContain('fits several');
    expect(await save(' / ')).toContain('names no collection');
    expect(await app.collections()).toHaveLength(3);
  });

  test('saving a URL again warns, and names the earlier link', async ({ app, server }) => {
    const args = { url: app.url(), collection_id: app.home.id };
    const first = await server.ok('create_link', args);
    await app.indexed();
    expect(first.warnings).toBeUndefined();
    expect(
      (await server.ok('create_link', { ...args, url: args.url.slice(0, -1) })).warnings,
    ).toBeUndefined();
    expect((await server.ok('create_link', args)).warnings).toEqual([
      expect.stringContaining(`already saved, in 1 link (${first.created.id})`),
    ]);
  });

  test.for([
    ['a NUL', '\0'],
    ['half of a surrogate pair', '\ud83c'],
  ])('text with %s is refused before anything is sent', async ([what, character], { app, server }) => {
    const link = await app.addLink({ name: 'Soup 🍲' });
    const text = `${app.word()}${character}x`;
    for (const [tool, args] of [
      ['create_link', { url: app.url(), collection_name: app.word(), description: text }],
      ['create_link', { url: app.url(), collection_id: app.home.id, tags: [text] }],
      ['update_link', { link_id: link.id, name: text }],
      ['create_collection', { name: text }],
      ['create_tags', { names: [text] }],
      ['search_links', { query: text }],
    ]) {
      expect(await server.fails(tool, args), tool).toContain(what);
    }
    expect(await app.collections()).toHaveLength(1);
    expect(await app.linksIn()).toMatchObject([{ name: 'Soup 🍲' }]);
  });

  test('the question before a delete says what undo brings back, and what is lost', async ({
    app,
    server,
  }) => {
    const { id } = await app.addLink({ url: app.url() });
    await server.ok('delete_link', { link_id: id });
    expect(server.questions).toEqual([
      expect.stringMatching(
        /link \d+\?\nThis can be undone\. Only the bookmark itself.*highlights.*lost for good/,
      ),
    ]);
  });
}

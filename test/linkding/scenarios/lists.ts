import { expect, test } from 'vitest';

const idsOf = (bookmarks) => bookmarks.map(({ id }) => id);
const MISSING_ID = 99_999_999;

export function listScenarios(): void {
  test('filters narrow together, and archived bookmarks are listed apart', async ({ app, server }) => {
    const fields = { title: 'soup', tag_names: [app.word()], unread: true };
    const match = await app.save(fields);
    const archived = await app.save({ ...fields, is_archived: true });
    for (const other of [{ title: 'stew' }, { tag_names: [] }, { unread: false }])
      await app.save({ ...fields, ...other });
    const args = { q: `soup #${fields.tag_names[0]}`, unread: 'yes', shared: 'no' };
    expect(idsOf((await server.ok('list_bookmarks', args)).results)).toEqual([match.id]);
    expect(idsOf((await server.ok('list_archived_bookmarks', args)).results)).toEqual([archived.id]);
  });

  test('paging links have an offset and no origin', async ({ app, server }) => {
    const saved = await app.saveMany(5, () => ({}));
    const page = (offset) =>
      server.ok('list_bookmarks', { q: app.mark, sort: 'added_asc', limit: 2, offset });
    const middle = await page(2);
    expect(middle).toMatchObject({
      count: 5,
      next: { offset: 4, limit: 2 },
      previous: { offset: 0, limit: 2 },
    });
    expect(middle.next.path).toContain('api/bookmarks/');
    expect(middle.next.path).not.toContain('//');
    expect(idsOf(middle.results)).toEqual(idsOf(saved.slice(2, 4)));
    expect((await page(4)).next).toBeNull();
  });

  test('a time with an offset filters, to the exclusion of that instant', async ({ app, server }) => {
    await app.save({ date_added: '2021-01-01T10:00:00Z' });
    const later = await app.save({ date_added: '2021-01-01T10:00:01Z' });
    for (const added_since of ['2021-01-01T12:00:00+02:00', '2021-01-01t10:00:00z']) {
      expect(idsOf((await server.ok('list_bookmarks', { q: app.mark, added_since })).results)).toEqual([
        later.id,
      ]);
    }
  });

  test.for([
    [{ modified_since: 'yesterday' }, 'not a time'],
    [{ modified_since: '1700000000' }, 'not a time'],
    [{ added_since: '2021-13-01T00:00:00Z' }, 'not a time'],
    [{ added_since: '2021-02-30T00:00:00Z' }, 'not a time'],
    [{ added_since: '2016-12-31T23:59:60Z' }, 'not a time'],
    [{ bundle: MISSING_ID }, 'Choose from linkding_list_bundles'],
    [{ bundle: 'recipes' }, 'bundle'],
    [{ unread: true }, 'unread'],
    [{ sort: 'newest' }, 'sort'],
    [{ limit: 0 }, 'limit'],
    [{ q: '!starred' }, 'not a keyword'],
    [{ q: '(soup' }, 'never closed'],
  ])('%j is refused by every list', async ([args, reason], { server }) => {
    for (const tool of ['list_bookmarks', 'list_archived_bookmarks', 'list_shared_bookmarks']) {
      expect(await server.fails(tool, args)).toContain(reason);
    }
  });

  test('the shared list has what is shared, and an unknown user is refused', async ({
    app,
    server,
    skip,
  }) => {
    skip(!(await app.json('GET', '/user/profile/')).enable_sharing, 'sharing is off in this account');
    const shared = await app.save({ shared: true });
    await app.save();
    expect(idsOf((await server.ok('list_shared_bookmarks', { q: app.mark })).results)).toEqual([shared.id]);
    expect(await server.fails('list_shared_bookmarks', { user: app.word() })).toContain('no user');
  });

  test('changes include an archiving when the scope is both', async ({ app, server }) => {
    const [edited, archived, untouched] = await app.saveMany(3, () => ({}));
    await app.json('PATCH', `/bookmarks/${edited.id}/`, { title: 'T' });
    await app.json('POST', `/bookmarks/${archived.id}/archive/`);
    const changes = (args) => server.ok('changes_since', { since: untouched.date_modified, ...args });
    expect(await changes({})).toMatchObject({
      scope: 'active',
      complete: true,
      next: null,
      bookmarks: [{ id: edited.id }],
    });
    expect(idsOf((await changes({ scope: 'both' })).bookmarks)).toEqual([edited.id, archived.id]);
    expect((await changes({ scope: 'both', field: 'added_since' })).bookmarks).toEqual([]);
    expect(await server.fails('changes_since', { since: 'yesterday' })).toContain('not a time');
  });

  test('changes that outrun max_pages say so, and continue without loss', async ({ app, server }) => {
    const since = (await app.save()).date_modified;
    const saved = await app.saveMany(7, (index) => ({ is_archived: index >= 4 }));
    const seen = [];
    const stops = [];
    for (let rest = { scope: 'both', offset: 0 }; rest; ) {
      const part = await server.ok('changes_since', { since, limit: 2, max_pages: 1, ...rest });
      seen.push(...part.bookmarks);
      stops.push([part.complete, part.truncated_scope]);
      const [, scope, offset] = /scope (\w+) and offset (\d+)/.exec(part.note ?? '') ?? [];
      rest = scope && { scope, offset: Number(offset) };
    }
    expect(idsOf(seen)).toEqual(idsOf(saved));
    expect(stops).toEqual([
      [false, 'active'],
      [false, 'archived'],
      [false, 'archived'],
      [true, null],
    ]);
  });

  test('duplicates ignore tracking and include the archive, but not other content', async ({
    app,
    server,
  }) => {
    const [url, tag] = [app.url(), app.word()];
    const first = await app.save({ url: `${url}?v=1`, notes: 'N', tag_names: [tag] });
    const second = await app.save({ url: `${url}/?v=1&utm_source=feed`, is_archived: true });
    const other = await app.save({ url: `${url}?v=2` });
    const part = await app.save({ url: `${url}?v=2#comments` });
    const found = await server.ok('find_duplicates', { q: app.mark });
    expect(found).toMatchObject({ scanned: 4, count: 1 });
    expect(found.note).toContain(`[[${other.id},${part.id}]]`);
    expect(found.groups[0].bookmarks).toEqual([
      { id: first.id, url: first.url, tag_names: [tag], has_notes: true },
      { id: second.id, url: second.url, is_archived: true },
    ]);
  });

  test.for([
    ['tag:old', 'Write #old.'],
    ['not tag:old', 'Write #old.'],
    ['not (Tags:"to read")', 'Write #to-read.'],
    ['-tag:old', 'Write not #old.'],
    ['not domain:a.example', 'Write site:a.example'],
    ['is:unread', '!unread'],
    ['soup -leek', 'write "not"'],
    ['#a || #b', 'Write or.'],
    ['not #a,b', 'comma'],
    ['not soup*', 'Leave out the *'],
    ['#c(++)', 'all_tags'],
  ])('the near miss %s is refused with the right spelling', async ([q, advice], { server }) => {
    expect(await server.fails('list_bookmarks', { q })).toContain(advice);
    expect(await server.fails('bulk_update', { q, unread: true })).toContain(advice);
  });

  test('a quoted near miss, a URL and words with a colon are searched as text', async ({ app, server }) => {
    const { id, url } = await app.save({ title: 'Title: re:Invent - std::map at 12:30 --force tag:old' });
    await app.save();
    for (const text of ['"tag:old"', url, 'Title: re:Invent - std::map at 12:30 --force']) {
      expect((await server.ok('list_bookmarks', { q: `${app.mark} ${text}` })).results).toMatchObject([
        { id },
      ]);
    }
  });

  test('a bundle finds a tag that no search can name', async ({ app, server }) => {
    const tag = `${app.word()}(++)`;
    const { id } = await app.save({ tag_names: [tag] });
    await app.save();
    expect(await server.refuses('create_bundle', { name: app.word(), search: 'tag:old' })).toContain(
      'all_tags',
    );
    const { bundle } = (await server.write('create_bundle', { name: app.word(), all_tags: tag })).result;
    expect((await server.ok('list_bookmarks', { bundle: bundle.id })).results).toMatchObject([{ id }]);
  });
}

import { expect, test } from 'vitest';

export function bulkScenarios(): void {
  test('saving many skips URLs that are saved or repeated, and leaves them as they are', async ({
    app,
    server,
  }) => {
    const [own, common, url] = [app.word('a'), app.word('b'), app.url('page')];
    const saved = await app.save({ notes: 'N', is_archived: true });
    const { result } = await server.write('save_bookmarks', {
      bookmarks: [{ url: `${saved.url}/`, title: 'X' }, { url, tag_names: [own] }, { url: `${url}/` }],
      tag_names: [common],
    });
    const [old, created, ...others] = await app.find(app.mark);
    expect([old, others]).toEqual([saved, []]);
    expect(created).toMatchObject({ url, title: 'Scraped title', tag_names: [own, common] });
    expect(result).toEqual({
      created_count: 1,
      created_ids: [created.id],
      already_saved_count: 1,
      already_saved_ids: [saved.id],
      repeated_count: 1,
    });
    expect(server.questions).toEqual([]);
  });

  test('a URL that Linkding rejects is named, and the rest are saved', async ({ app, server }) => {
    const [good, bad] = [app.url(), app.url('a b')];
    const saved = await server.write('save_bookmarks', {
      bookmarks: [{ url: bad }, { url: good }],
      disable_scraping: true,
    });
    expect(saved.result.created_count).toBe(1);
    expect(JSON.stringify(saved.failures)).toMatch(/a b.*valid URL/);
    expect(await app.find(app.mark)).toMatchObject([{ url: good }]);
  });

  test('a tag with a comma in one item stops the whole save', async ({ app, server }) => {
    const bookmarks = [{ url: app.url() }, { url: app.url(), tag_names: [`${app.word()},${app.word()}`] }];
    expect(await server.refuses('save_bookmarks', { bookmarks })).toContain('comma');
    expect(await app.find(app.mark)).toEqual([]);
  });

  test('a change by search reaches the archive, keeps other tags and asks once', async ({ app, server }) => {
    const [old, added, kept] = ['a', 'b', 'c'].map(app.word);
    await app.saveMany(3, (index) => ({ tag_names: [old, kept], notes: 'N', is_archived: index === 0 }));
    const outside = await app.save({ tag_names: [kept] });
    const args = { q: `#${old}`, add_tags: [added], remove_tags: [old.toUpperCase()], unread: true };
    const { result } = await server.write('bulk_update', args);
    expect(result).toEqual({ matched_count: 3, updated_count: 3, unchanged_count: 0 });
    expect(server.questions).toEqual([expect.stringContaining('3 bookmark')]);
    expect(await app.find(app.mark)).toMatchObject([
      ...Array(3).fill({ tag_names: [added, kept], notes: 'N', unread: true }),
      outside,
    ]);
  });

  test('a change by ids names the missing ones, and skips those that need none', async ({ app, server }) => {
    const [active, archived] = [await app.save(), await app.save({ is_archived: true })];
    const missing = [99_999_998, 99_999_999];
    const ids = [active.id, active.id, archived.id, ...missing];
    const preview = await server.ok('bulk_update', { ids, is_archived: true });
    expect(preview.warnings).toContain(`Left out, as not found: ${missing.join(', ')}.`);
    const { result } = await server.write('bulk_update', { ids, is_archived: true });
    expect(result).toEqual({
      matched_count: 2,
      updated_count: 1,
      unchanged_count: 1,
      not_found_ids: missing,
    });
    expect(await app.find(app.mark)).toMatchObject([{ is_archived: true }, archived]);
  });

  // Previews only: were a refusal missing, a confirmed call would change a real library.
  test.for([
    [{ unread: true }, 'ids'],
    [{ q: ' ', unread: true }, 'blank'],
    [{ q: '!starred', unread: true }, 'not a keyword'],
    [{ q: 'not (topic:old)', unread: true }, 'would exclude nothing'],
    [{ ids: [], unread: true }, 'ids'],
    [{ ids: [1], q: 'soup', unread: true }, 'ids'],
    [{ ids: [1], add_tags: [] }, 'Nothing to change'],
    [{ ids: [1], add_tags: ['soup'], remove_tags: ['Soup'] }, 'in both'],
  ])('%j is refused', async ([args, reason], { server }) => {
    expect(await server.fails('bulk_update', args)).toContain(reason);
  });

  test('a tag that no selected bookmark has, or that does not exist, is warned of', async ({
    app,
    server,
  }) => {
    const [carried, elsewhere, unknown] = ['a', 'b', 'c'].map(app.word);
    await app.save({ tag_names: [carried] });
    await app.save({ tag_names: [elsewhere] });
    const q = `#${carried} not #${elsewhere} not #${unknown}`;
    const { warnings } = await server.write('bulk_update', {
      q,
      remove_tags: [carried.toUpperCase(), elsewhere],
    });
    expect(warnings).toEqual([
      `The query names the tag "${unknown}", which does not exist.`,
      `No selected bookmark has the tag "${elsewhere}".`,
    ]);
    expect(await app.find(app.mark)).toMatchObject([{ tag_names: [] }, { tag_names: [elsewhere] }]);
  });
}

import { describe, expect, test, vi } from 'vitest';
import { costsOfChanges } from './costs.js';
import { rig } from './rig.js';

// What cannot be set up through Linkding's API, and so has no live scenario.

const namesOf = ({ tags }) => tags.map(({ name }) => name).sort();

describe('an account with auto-tagging rules', () => {
  test('is told which tags a rule added', async () => {
    const { server, state, url } = await rig();
    state.autoTags.push({ part: '/video', tag: 'watch' });
    const { result } = await server.write('create_bookmark', { url: url('video'), tag_names: ['a'] });
    expect(result.auto_tags).toEqual(['watch']);
    const edit = await server.write('update_bookmark', { id: result.bookmark.id, tag_names: [] });
    expect(edit.result).toMatchObject({ auto_tags: ['watch'], bookmark: { tag_names: ['watch'] } });
  });

  test('is told where a removed tag came back, and a merge keeps that tag', async () => {
    const { server, state, save, url } = await rig();
    state.autoTags.push({ part: '/video', tag: 'watch' });
    const [ruled, plain] = [save({ url: url('video') }), save({ tag_names: ['watch'] })];
    const removal = await server.write('bulk_update', { q: '#watch', remove_tags: ['watch'] });
    expect(removal.result.auto_tagged_ids).toEqual([ruled.id]);

    const merge = await server.write('merge_tags', { tag_names: ['watch'], new_name: 'films' });
    expect(merge.result.deleted_tags).toEqual([]);
    expect(JSON.stringify(merge.skipped)).toContain('1 bookmark');
    expect([namesOf(ruled), namesOf(plain)]).toEqual([['films', 'watch'], []]);
  });
});

test("a known user narrows the shared list, and another user's bookmark cannot be edited", async () => {
  const { server, save } = await rig();
  const theirs = save({ owner: 'guest', shared: true });
  save({ shared: true });
  expect((await server.ok('list_shared_bookmarks', { user: 'guest' })).results).toMatchObject([
    { id: theirs.id },
  ]);
  expect(await server.fails('list_shared_bookmarks', { user: 'Guest' })).toContain('no user');
  expect(await server.refuses('update_bookmark', { id: theirs.id, title: 'T' })).toMatch(/^\[not-found\]/);
});

test('a real Wayback snapshot is passed on', async () => {
  const { server, save, url } = await rig();
  const web_archive_snapshot_url = `https://web.archive.org/web/20200101000000/${url('old')}`;
  const { id } = save({ url: url('old'), web_archive_snapshot_url });
  expect((await server.ok('get_bookmark', { id })).bookmark).toMatchObject({ web_archive_snapshot_url });
});

test('switched-off uploads are not blamed on the token', async () => {
  const { server, state, save } = await rig();
  state.uploadsDisabled = true;
  const error = await server.refuses('upload_asset', { bookmark_id: save().id, file_path: 'soup.txt' });
  expect(error).toContain('uploads switched off');
  expect(error).not.toMatch(/token|unauthorized/i);
});

test('a snapshot that is unfinished or too large is explained', async () => {
  const { server, state, save } = await rig({ env: { LINKDING_MAX_ATTACHMENT_BYTES: '2000' } });
  const asset = state.addAsset(save(), { name: 'page', type: 'text/html', bytes: Buffer.alloc(3000, 'a') });
  const ids = { bookmark_id: asset.bookmark, asset_id: asset.id };
  expect(await server.ok('download_asset', ids)).toMatchObject({
    included_text: null,
    omitted_reason: 'too_large',
  });
  asset.status = 'pending';
  expect(await server.fails('download_asset', ids)).toContain('still being made');
});

test('an older Linkding is not sent what it would ignore', async () => {
  const { server, state, save, writes } = await rig();
  save({ title: 'soup' });
  state.version = '1.40.0';
  expect(await server.fails('changes_since', { since: '2021-01-01T00:00:00Z' })).toContain(
    'needs Linkding 1.41',
  );
  expect(await server.refuses('bulk_update', { q: 'not soup', unread: true })).toContain(
    'needs Linkding 1.44',
  );
  expect(await server.fails('list_bookmarks', { sort: 'modified_desc' })).toContain('needs Linkding 1.46');
  expect(writes()).toEqual([]);
  expect((await server.ok('list_bookmarks', { q: 'soup' })).count).toBe(1);
  state.version = '1.41.0';
  expect(await server.refuses('create_bundle', { name: 'B', filter_unread: 'yes' })).toContain(
    'needs Linkding 1.46',
  );
  expect((await server.ok('changes_since', { since: '2021-01-01T00:00:00Z' })).bookmarks).toHaveLength(1);
});

test('a date_added that Linkding did not store is named in the result', async () => {
  const { server, state, url } = await rig();
  const add = state.addBookmark.bind(state);
  vi.spyOn(state, 'addBookmark').mockImplementation(({ date_added: _, ...fields }) => add(fields));
  const date_added = '2019-05-01';
  const one = await server.write('create_bookmark', { url: url('a'), date_added });
  const many = await server.write('save_bookmarks', {
    bookmarks: [{ url: url('b'), date_added }, { url: url('c') }],
  });
  expect([one.result.note, many.result.note]).toEqual(
    [1, 2].map((id) => `Linkding did not store the date_added of bookmark ${id}.`),
  );
});

describe('in the middle of a bulk change', () => {
  test('a URL that someone saves is not overwritten', async () => {
    const { server, state, save, url } = await rig();
    const bookmarks = Array.from({ length: 10 }, (_, index) => ({ url: url(`new-${index}`) }));
    let theirs;
    vi.spyOn(state.fetched, 'push').mockImplementationOnce(() => {
      theirs = save({ url: url('new-9'), notes: 'Theirs' });
      return 0;
    });
    const saved = await server.write('save_bookmarks', { bookmarks });
    expect(saved).toMatchObject({ result: { created_count: 9 }, skipped: [{ id: url('new-9') }] });
    expect(theirs.notes).toBe('Theirs');
  });

  test('a bookmark that fails keeps the merged tag alive', async () => {
    const { server, state, save } = await rig({ checkSpec: false });
    const saved = [save({ tag_names: ['old'] }), save({ tag_names: ['old'] })];
    vi.spyOn(state, 'updateBookmark').mockImplementationOnce(() => {
      throw new Error('The disk is full.');
    });
    const merge = await server.write('merge_tags', { tag_names: ['old'], new_name: 'new' });
    expect(merge).toMatchObject({
      result: { updated_count: 1, deleted_tags: [] },
      failures: [{ outcome: 'unknown' }],
    });
    expect(saved.flatMap(namesOf).sort()).toEqual(['new', 'old']);
  });
});

describe('a large library', () => {
  test('has more changes than fit one result, which is then not called complete', async () => {
    const { server, save } = await rig({ env: { LINKDING_MAX_RESULT_CHARS: '5000' } });
    const saved = Array.from({ length: 40 }, (_, index) =>
      save({ notes: 'n'.repeat(index === 20 ? 9000 : 100) }),
    );
    const seen = [];
    for (let complete = false; !complete; ) {
      const part = await server.ok('changes_since', { since: '2021-01-01T00:00:00Z', offset: seen.length });
      seen.push(...part.bookmarks.map(({ id }) => id));
      complete = part.complete;
      expect(part.truncated).toBeUndefined();
      expect(part.next?.offset).toBe(complete ? undefined : seen.length);
    }
    expect(seen).toEqual(saved.map(({ id }) => id));
  });

  test('has 5,000 bookmarks changed in one call, though the change empties its own search', async () => {
    const { server, save } = await rig({ checkSpec: false });
    const saved = Array.from({ length: 5000 }, () => save({ tag_names: ['old'] }));
    const progress = [];
    const args = { q: '#old', add_tags: ['new'], remove_tags: ['old'], confirm: true };
    await server.call('linkding_bulk_update', args, {
      timeout: 600_000,
      onprogress: (step) => progress.push(step),
    });
    expect(new Set(saved.flatMap(namesOf))).toEqual(new Set(['new']));
    expect(progress.at(-1).total).toBe(5000);
  }, 600_000);

  test('refuses a change above the limit before any write', async () => {
    const { server, save, writes } = await rig({ checkSpec: false });
    for (let count = 0; count <= 10_000; count++) save({ tag_names: ['old'] });
    expect(await server.refuses('bulk_update', { q: '#old', unread: true })).toContain('10001');
    expect(await server.refuses('merge_tags', { tag_names: ['old'], new_name: 'new' })).toContain('10001');
    expect(writes()).toEqual([]);
  });

  test('costs the same requests and bytes for a change as one of half its size', async () => {
    const { standIn, state } = await rig({ checkSpec: false });
    const site = 'http://127.0.0.1:1';
    const costs = await costsOfChanges(standIn, site, 5200, (urls) =>
      urls.map((url) => state.addBookmark({ url })),
    );
    for (const [small, large] of Object.values(costs)) {
      expect(large.requests).toBe(small.requests);
      expect(large.bytes).toBeLessThan(small.bytes * 1.1);
    }
    expect(Object.keys(costs)).toHaveLength(4);
  }, 120_000);

  test('loses none of many bookmarks of one date, though PostgreSQL reorders them for each page', async () => {
    const { server, state, save, url } = await rig({ checkSpec: false });
    state.reordersTies = true;
    const saved = Array.from({ length: 1700 }, (_, index) =>
      save({ date_added: `${index < 100 ? 2019 : index < 1600 ? 2020 : 2021}-01-01T00:00:00Z` }),
    );
    const q = 'site:127.0.0.1 after:2020-01-01';
    expect((await server.ok('list_bookmarks', { q, include_archived: true })).count).toBe(1600);
    expect((await server.ok('bulk_update', { q, unread: true })).writes).toBe(1600);
    expect((await server.ok('find_duplicates')).scanned).toBe(1700);
    const bookmarks = [...saved.map((each) => ({ url: each.url })), { url: url('new') }];
    const { result } = await server.write('save_bookmarks', { bookmarks, disable_scraping: true });
    expect(result).toMatchObject({ created_count: 1, already_saved_count: 1700 });
  });

  test('is read once for many ids or URLs', async () => {
    const { server, save, requests } = await rig();
    const saved = Array.from({ length: 200 }, () => save());
    const ids = [...saved.slice(100).map(({ id }) => id), 999];
    const same = await server.write('bulk_update', { ids, unread: false });
    const again = await server.write('save_bookmarks', { bookmarks: saved.map(({ url }) => ({ url })) });
    expect(same.result).toMatchObject({ unchanged_count: 100, not_found_ids: [999] });
    expect(again.result).toMatchObject({ created_count: 0, already_saved_count: 200 });
    expect(requests.length).toBeLessThan(10);
  });
});

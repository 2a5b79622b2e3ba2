import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/gated-app.js';
import { everyCall } from './calls.js';
import { rig } from './rig.js';

describe('the preview gate', () => {
  async function everyWrite({ server, standIn }, extra: object) {
    const results = [];
    for (const { name, annotations } of server.tools) {
      if (annotations.readOnlyHint || !everyCall[name]) continue;
      results.push(await server.ok(name.replace('linkding_', ''), { ...everyCall[name](standIn), ...extra }));
    }
    expect(results).toHaveLength(17);
    return results;
  }

  test('without confirm, no write tool writes or has a page fetched', async () => {
    const setup = await rig({ dialog: () => true });
    for (const preview of await everyWrite(setup, { confirm: undefined })) {
      expect(preview).toMatchObject({
        executed: false,
        dry_run: true,
        blocked: false,
        summary: expect.any(String),
      });
    }
    expect([setup.writes(), setup.state.fetched, setup.server.questions]).toEqual([[], [], []]);
  });

  test.each([undefined, 'TRUE', '1'])(
    'LINKDING_ALLOW_WRITES=%s blocks every write, with no call to Linkding',
    async (value) => {
      const setup = await rig({ env: { LINKDING_ALLOW_WRITES: value } });
      for (const blocked of await everyWrite(setup, {})) {
        expect(blocked).toMatchObject({
          executed: false,
          blocked: true,
          reason: expect.stringContaining('LINKDING_ALLOW_WRITES'),
        });
      }
      expect(setup.requests).toEqual([]);
    },
  );

  test('confirm: true is enough for a client without dialogs, for an undo too', async () => {
    const setup = await rig({ era: '2025' });
    for (const done of await everyWrite(setup, {})) {
      expect(done.executed).toBe(true);
      expect(done.change_id ?? done.cannot_undo).toEqual(expect.any(String));
    }
    const bookmark = setup.save();
    const change = await setup.server.write('bulk_update', { ids: [bookmark.id], unread: true });
    await setup.server.undo(change);
    expect(bookmark.unread).toBe(false);
  });

  test.each([false, 'true', 1])('confirm: %j is refused', async (confirm) => {
    const { server, save, requests } = await rig();
    expect(await server.fails('delete_bookmark', { id: save().id, confirm })).toMatch(
      /^\[invalid-input\].*confirm/s,
    );
    expect(requests).toEqual([]);
  });

  test('a person who declines outranks confirm: true', async () => {
    const { server, save, writes } = await rig({ dialog: () => false });
    await server.call('linkding_delete_bookmark', { id: save().id, confirm: true });
    expect([server.questions.length, writes()]).toEqual([1, []]);
  });
});

describe('the cache and the rate limit', () => {
  test('a repeated read is served from the cache until a write, which never relies on it', async () => {
    const { server, state, save, requests } = await rig({ env: { LINKDING_CACHE_TTL_SEC: '3600' } });
    const bookmark = save({ tag_names: ['a'] });
    const tags = async () => (await server.ok('get_bookmark', { id: bookmark.id })).bookmark.tag_names;
    await tags();
    state.updateBookmark(bookmark, { tag_names: ['a', 'b'] });
    expect([await tags(), requests.length]).toEqual([['a'], 1]);
    await server.write('bulk_update', { ids: [bookmark.id], add_tags: ['c'] });
    expect(await tags()).toEqual(['a', 'b', 'c']);
  });

  test('the limit counts calls, not requests, and cached results are still served', async () => {
    const { server, save, requests } = await rig({
      env: { LINKDING_PER_MINUTE: '2', LINKDING_CACHE_TTL_SEC: '3600' },
    });
    const ids = [save().id, save().id, save().id];
    await server.write('bulk_update', { ids, unread: true });
    await server.ok('get_profile');
    const sent = requests.length;
    expect(await server.fails('list_tags')).toMatch(/^\[rate-limited\]/);
    expect((await server.ok('get_profile')).profile.version).toBe('1.46.2');
    expect(requests).toHaveLength(sent);
  });
});

describe('requests', () => {
  test('a sub-path is kept, and the token and contact go in headers', async () => {
    const { server, save, requests, standIn } = await rig({
      contextPath: '/linkding',
      env: { LINKDING_CONTACT: 'me@home.example' },
    });
    save();
    save();
    const { next } = await server.ok('list_bookmarks', { limit: 1 });
    expect(next.path).toMatch(/^\/linkding\/api\/bookmarks\//);
    expect(requests).toMatchObject([
      {
        path: '/linkding/api/bookmarks/',
        headers: {
          authorization: `Token ${standIn.token}`,
          'user-agent': expect.stringContaining('me@home.example'),
        },
      },
    ]);
  });

  test('a wrong token is [unauthorized], and is not repeated', async () => {
    const { server } = await rig({
      env: { LINKDING_TOKEN: undefined, LINKDING_API_TOKEN: 'wrong-token-1234' },
    });
    const error = await server.fails('get_profile');
    expect(error).toMatch(/^\[unauthorized\] Linkding answered 401/);
    expect(error + server.stderr()).not.toContain('wrong-token-1234');
  });

  test('the token is never put in a URL or a body', async () => {
    const { server, save, requests, standIn, url } = await rig();
    const { token } = standIn;
    const errors = [
      await server.fails('list_bookmarks', { q: token }),
      await server.refuses('create_bookmark', { url: url(`a?key=${token}`) }),
      await server.refuses('update_bookmark', { id: save().id, notes: `key: ${token}` }),
    ];
    for (const error of errors) expect(error).toMatch(/^\[invalid-input\]/);
    expect(JSON.stringify([errors, requests.map(({ query, body }) => [query, body])])).not.toContain(token);
  });

  test('no tool hands Linkding a loopback URL unless that is allowed', async () => {
    const { server, state, save, url, writes } = await rig({
      env: { LINKDING_ALLOW_LOOPBACK_URLS: 'false' },
    });
    const [page, { id }] = [url('private'), save()];
    const errors = [
      await server.fails('check_bookmark_url', { url: page }),
      await server.refuses('create_bookmark', { url: page }),
      await server.refuses('save_bookmarks', { bookmarks: [{ url: page }] }),
      await server.refuses('update_bookmark', { id, url: page }),
      await server.refuses('update_bookmark', { id, url: page, replace: true }),
    ];
    for (const error of errors) expect(error).toContain('loopback');
    expect([state.fetched, writes()]).toEqual([[], []]);
  });
});

describe('a file_path', () => {
  async function uploading(env) {
    const setup = await rig({ env });
    const bookmark_id = setup.save().id;
    return { ...setup, args: (file_path) => ({ bookmark_id, file_path }) };
  }

  test('reads nothing while no upload folder is set', async () => {
    const file = join(scratchFolder(), 'soup.txt');
    fs.writeFileSync(file, 'Leeks');
    const { server, args, writes } = await uploading({ LINKDING_UPLOAD_DIR: undefined });
    expect(await server.refuses('upload_asset', args(file))).toContain('Reading files is off');
    expect(writes()).toEqual([]);
  });

  test('follows a symlink only to a file inside the upload folder', async () => {
    const root = scratchFolder();
    const folder = join(root, 'in');
    // This name starts with the upload folder's.
    const beside = join(root, 'inner');
    for (const place of [folder, beside]) {
      fs.mkdirSync(place);
      fs.writeFileSync(join(place, 'soup.txt'), place);
    }
    fs.symlinkSync(join(folder, 'soup.txt'), join(folder, 'near.txt'));
    fs.symlinkSync(join(beside, 'soup.txt'), join(folder, 'far.txt'));
    fs.symlinkSync(beside, join(folder, 'door'));
    const { server, state, args } = await uploading({ LINKDING_UPLOAD_DIR: folder });
    for (const path of ['far.txt', 'door/soup.txt'])
      expect(await server.refuses('upload_asset', args(path))).toContain('no such file under');
    await server.write('upload_asset', args('near.txt'));
    expect([...state.assets.values()].map(({ bytes }) => String(bytes))).toEqual([folder]);
  });
});

test('in read-only mode a script can still have a page fetched, until check_bookmark_url is hidden', async () => {
  const fetchesUnder = async (env) => {
    const { server, state, url } = await rig({ env: { LINKDING_READ_ONLY: 'true', ...env } });
    const code = `await tools.linkding_check_bookmark_url({ url: '${url('page')}' });`;
    const { isError = false } = await server.call('linkding_run_read_script', { code });
    return [isError, state.fetched.length];
  };
  expect(await fetchesUnder({})).toEqual([false, 1]);
  expect(await fetchesUnder({ LINKDING_DENY_TOOLS: 'linkding_check_bookmark_url' })).toEqual([true, 0]);
});

import { expect, test } from 'vitest';
import { runCommand } from '../../support/process.js';
import type { Target } from '../app.js';
import { serverEnv } from '../calls.js';

/** For each thing that a Linkding can lack, the version that brought it. */
const SINCE = [39, 41, 41, 44, 45, 46, 46, 46];

export function doctorScenario(target: Target, minor = 46): void {
  test('doctor gives the version, and each thing that needs a later one', async () => {
    const env = { ...serverEnv(target), MCP_PORT: '0' };
    const { code, stdout } = await runCommand({ server: 'linkding', env }, ['doctor']);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(minor < 46 ? `note +version +Linkding 1.${minor}` : 'ok +version +Linkding 1.'),
    ]);
    const needed = [...stdout.matchAll(/needs Linkding 1\.(\d+)/g)].map(([, since]) => Number(since));
    expect(needed).toEqual(SINCE.filter((since) => since > minor));
  });
}

export function olderScenarios(target: Target, minor: number): void {
  doctorScenario(target, minor);

  test('a merge says before asking that the old tag stays, and is undone', async ({ app, server }) => {
    const [old, renamed] = [app.word(), app.word()];
    const { id } = await app.save({ tag_names: [old] });
    const args = { tag_names: [old], new_name: renamed };
    const stays = /Deleting a tag needs Linkding 1\.46.*old tags stay/;
    expect((await server.ok('merge_tags', args)).warnings[0]).toMatch(stays);
    const merge = await server.write('merge_tags', args);
    expect(server.questions).toEqual([
      expect.stringMatching(new RegExp(`deletes no tag.*${stays.source}`, 's')),
    ]);
    expect(merge.result).toMatchObject({ tag: await app.tag(renamed), updated_count: 1, deleted_tags: [] });
    expect([merge.failures, merge.cannot_undo]).toEqual([undefined, undefined]);
    expect((await app.bookmark(id)).tag_names).toEqual([renamed]);
    expect((await server.undo(merge)).result.complete).toBe(true);
    expect((await app.bookmark(id)).tag_names).toEqual([old]);
  });

  test('a new tag is not promised an undo, and deleting it is refused before asking', async ({
    app,
    server,
  }) => {
    const name = app.word();
    const { result, cannot_undo } = await server.write('create_tag', { name });
    expect(cannot_undo).toContain('needs Linkding 1.46');
    expect(await server.refuses('delete_tag', { id: result.tag.id })).toContain('needs Linkding 1.46');
    expect([server.questions, await app.tag(name)]).toEqual([[], result.tag]);
  });

  test('a batch that merges and tags is undone whole', async ({ app, server }) => {
    const [old, renamed, added] = [app.word(), app.word(), app.word()];
    const { id } = await app.save({ tag_names: [old] });
    const calls = [
      { tool: 'linkding_merge_tags', arguments: { tag_names: [old], new_name: renamed } },
      { tool: 'linkding_bulk_update', arguments: { ids: [id], add_tags: [added] } },
    ];
    const change = await server.write('batch', { calls });
    expect((await app.bookmark(id)).tag_names).toEqual([renamed, added]);
    expect((await server.undo(change)).result.complete).toBe(true);
    expect((await app.bookmark(id)).tag_names).toEqual([old]);
  });

  test('site:, before: and after: select as on a later version', async ({ app, server }) => {
    const [early, late] = [await app.save(), await app.save({ is_archived: true })];
    await app.save({ url: `http://other.localhost/${app.mark}/127.0.0.1` });
    for (const [side, { id }] of Object.entries({ before: early, after: late })) {
      const q = `${app.mark} site:127.0.0.1 ${side}:${late.date_added}`;
      expect(await server.ok('list_bookmarks', { q, include_archived: true })).toMatchObject({
        count: 1,
        results: [{ id }],
      });
    }
    expect((await server.ok('list_bookmarks', { q: `${app.mark} before:${late.date_added}` })).count).toBe(1);
  });

  if (minor === 45) {
    test('date_added is stored', async ({ app, server }) => {
      await server.write('create_bookmark', { url: app.url(), date_added: '2019-05-01T00:00:00Z' });
      expect(Date.parse((await app.find(app.mark))[0].date_added)).toBe(Date.parse('2019-05-01'));
    });
  } else {
    test('date_added is refused, and a delete says that undo loses the date', async ({ app, server }) => {
      const dated = { url: app.url(), date_added: '2019-05-01' };
      expect(await server.refuses('create_bookmark', dated)).toContain('needs Linkding 1.45');
      expect(await server.refuses('save_bookmarks', { bookmarks: [dated] })).toContain('needs Linkding 1.45');
      const { id, url } = await app.save({ notes: 'N' });
      const change = await server.write('delete_bookmark', { id });
      expect(server.questions).toEqual([expect.stringContaining('Undo will not bring back the date')]);
      const undone = await server.undo(change);
      expect(undone.warnings).toContainEqual(expect.stringContaining("today's date"));
      expect(undone.result.not_restored).toEqual([{ id, reason: expect.stringContaining('date_added') }]);
      expect(await app.find(app.mark)).toMatchObject([{ url, notes: 'N' }]);
    });
  }

  if (minor < 41) {
    test('bundles name the version that they need', async ({ app, server }) => {
      expect(await server.fails('list_bundles')).toContain('needs Linkding 1.41');
      expect(await server.fails('list_bookmarks', { bundle: 1 })).toContain('needs Linkding 1.41');
      expect(await server.fails('create_bundle', { name: app.word() })).toContain('needs Linkding 1.41');
    });
  }

  if (minor < 39) {
    test('files name the version that they need, and a save is still undone', async ({ app, server }) => {
      const change = await server.write('create_bookmark', { url: app.url() });
      expect(await server.fails('list_assets', { bookmark_id: change.result.bookmark.id })).toContain(
        'needs Linkding 1.39',
      );
      expect((await server.undo(change)).warnings).toContainEqual(expect.stringContaining('uncounted'));
      expect(await app.find(app.mark)).toEqual([]);
    });
  }
}

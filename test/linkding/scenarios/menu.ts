import { expect, onTestFinished, test } from 'vitest';
import { completions, JOBS, pickByTitle, promptTexts } from '../../support/menu.js';
import type { Target } from '../app.js';
import { startServer } from '../server.js';

export function menuScenarios(target: Target): void {
  test('recent bookmarks are listed, and an older one is picked by its title', async ({ app, server }) => {
    const add = async (title: string) => (await app.save({ title })).id;
    await pickByTitle(server, 'linkding-bookmark://{id}', app.mark, add);
  });

  test("an archived bookmark's title completes, though it is not listed", async ({ app, server }) => {
    const title = app.word();
    const { id } = await app.save({ title, is_archived: true });
    const template = { type: 'ref/resource', uri: 'linkding-bookmark://{id}' };
    expect(await completions(server, template, 'id', title)).toEqual([`${title} (id ${id})`]);
    const { resources } = await server.client.listResources();
    expect(resources.map(({ name }) => name)).not.toContain(title);
  });

  test('every name in a prompt is a tool, an argument of one that it names, or a field', async ({
    server,
  }) => {
    for (const text of Object.values(await promptTexts(server))) {
      const named = server.tools.filter(({ name }) => text.includes(`\`${name}\``));
      const known = named.flatMap(({ name, inputSchema }) => [name, ...Object.keys(inputSchema.properties)]);
      expect([...known, 'tag_names', 'change_id']).toEqual(expect.arrayContaining(text.match(/\w+_\w+/g)));
    }
  });

  test('an inbox is filed, its tags are tidied and the week is listed as the prompts say', async ({
    app,
    server,
  }) => {
    const [soup, soups, stew, stews] = [app.word(), app.word(), app.word(), app.word()];
    const [one, two] = [await app.save(), await app.save()];
    await app.save({ tag_names: [soups, stews], is_archived: true });
    await app.save({ tag_names: [soup, stew], date_added: '2020-01-01T00:00:00Z' });
    const batchOf = (tool: string, ...calls: object[]) =>
      server.write('batch', { calls: calls.map((args) => ({ tool: `linkding_${tool}`, arguments: args })) });

    const inbox = { q: `${app.mark} !untagged`, fields: 'id,title,url,tag_names' };
    expect((await server.ok('list_bookmarks', inbox)).results).toEqual(
      [two, one].map(({ id, title, url }) => ({ id, title, url, tag_names: [] })),
    );
    await batchOf(
      'bulk_update',
      { ids: [one.id, two.id], add_tags: [soup] },
      { ids: [two.id], add_tags: [stews] },
    );
    await batchOf(
      'merge_tags',
      { tag_names: [soups], new_name: soup },
      { tag_names: [stews], new_name: stew },
    );

    const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
    const week = { q: `${app.mark} after:${yesterday}`, include_archived: true, fields: 'tag_names' };
    const { results } = await server.ok('list_bookmarks', week);
    expect(results.map(({ tag_names }) => tag_names.sort())).toEqual([[soup, stew], [soup, stew], [soup]]);
    expect([await app.tag(soups), await app.tag(stews)]).toEqual([undefined, undefined]);
  });

  test('duplicates are merged as the prompt says, except where a file would be lost', async ({
    app,
    server,
  }) => {
    const [red, blue] = [app.word(), app.word()];
    const [kept, other] = [await app.save({ notes: 'A', tag_names: [red] }), await app.save()];
    await app.save({ url: `${kept.url}?utm_source=x`, notes: 'B', tag_names: [blue], is_archived: true });
    const withFile = await app.save({ url: `${other.url}?utm_source=x` });
    await app.upload(withFile.id, 'a.txt', 'text/plain', 'soup');
    const { groups } = await server.ok('find_duplicates', { q: app.mark });
    const code = `groups: for (const ids of ${JSON.stringify(groups.map(({ bookmarks }) => bookmarks.map(({ id }) => id)))}) {
      for (const bookmark_id of ids.slice(1)) if ((await tools.linkding_list_assets({ bookmark_id })).count > 0) continue groups;
      const read = [];
      for (const id of ids) read.push((await tools.linkding_get_bookmark({ id })).bookmark);
      await tools.linkding_update_bookmark({ id: ids[0], notes: read.map((b) => b.notes).join(' '), tag_names: read.flatMap((b) => b.tag_names) });
      for (const id of ids.slice(1)) await tools.linkding_delete_bookmark({ id });
    }`;
    const change = await server.write('run_write_script', { code });
    expect(await app.find(app.mark)).toMatchObject([
      { id: kept.id, notes: 'A B', tag_names: [red, blue] },
      { id: other.id },
      { id: withFile.id },
    ]);
    await server.undo(change);
    expect((await app.find(app.mark)).map(({ notes }) => notes)).toEqual(['A', '', '', 'B']);
  });

  test('a read-only server offers only the prompt that changes nothing', async ({ server }) => {
    expect(Object.keys(await promptTexts(server))).toEqual(JOBS);
    const readOnly = await startServer(target, { env: { LINKDING_READ_ONLY: 'true' } });
    onTestFinished(() => readOnly.close());
    expect(Object.keys(await promptTexts(readOnly))).toEqual(['weekly_review']);
  });
}

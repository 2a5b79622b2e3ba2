import { expect, test } from 'vitest';
import { completions, JOBS, pickByTitle, promptTexts } from '../../support/menu.js';
import { idsOf, namesOf } from '../app.js';

export function menuScenarios(): void {
  test('recent links are listed, and an older one is picked by its title', async ({ app, server }) => {
    const add = async (name: string) => {
      const { id } = await app.addLink({ name });
      await app.indexed();
      return id;
    };
    await pickByTitle(server, 'linkwarden-link://{link_id}', app.word(), add);
  });

  test("there is a prompt for each job, and a collection's name completes", async ({ app, server }) => {
    expect(Object.keys(await promptTexts(server))).toEqual(JOBS);
    const inbox = { type: 'ref/prompt', name: 'file_inbox' };
    expect(await completions(server, inbox, 'collection', app.mark)).toEqual([app.home.name]);
  });

  test('the steps of weekly_review find the last days, and which links have no tags', async ({
    app,
    server,
  }) => {
    const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
    const { collection, links } = await app.importLinks([9, 2].map((days) => ({ createdAt: daysAgo(days) })));
    const query = `after:${daysAgo(7).slice(0, 10)}`;
    const week = await server.ok('search_links', {
      query,
      collection_id: collection.id,
      fields: 'id,name,tags',
    });
    expect(week.links).toEqual([{ id: links[1].id, name: links[1].name, tags: [] }]);
  });

  test('the steps of file_inbox and tidy_tags each ask once, and are undone whole', async ({
    app,
    server,
  }) => {
    const [shelf, tag] = [await app.addCollection(), app.word()];
    const spellings = [tag, tag, `${tag}s`, tag.toUpperCase().replace(app.mark.toUpperCase(), app.mark)];
    const ids = idsOf(await app.addLinks(4, (index) => ({ tags: [spellings[index]] })));
    const stored = async () => (await app.linksIn()).map(({ id, tags }) => [id, namesOf(tags)]);
    const start = await stored();
    async function inOneBatch(tool: string, calls: object[]) {
      server.questions.length = 0;
      const change = await server.ok('batch', { calls: calls.map((args) => ({ tool, arguments: args })) });
      expect(server.questions).toHaveLength(1);
      return change;
    }

    const { links } = await server.ok('search_links', {
      collection_id: app.home.id,
      fields: 'id,name,url,tags',
    });
    const filing = await inOneBatch(
      'retag_links',
      links.map(({ id }) => ({ link_ids: [id], move_to_collection_id: shelf.id, add_tags: [tag] })),
    );
    expect(idsOf(await app.linksIn(shelf))).toEqual(ids);
    await server.undo(filing);
    expect(await stored()).toEqual(start);

    const { tags } = await server.ok('list_tags', { search: app.mark, fields: 'id,name,linkCount' });
    expect(tags.find(({ name }) => name === tag).linkCount).toBe(2);
    const merging = await inOneBatch('merge_tags', [{ tag_ids: idsOf(tags), new_name: tag }]);
    expect(await stored()).toEqual(ids.map((id) => [id, [tag]]));
    await server.undo(merging);
    expect(await stored()).toEqual(start);
  });

  test('the steps of merge_duplicates keep the oldest, and skip a group with a highlight', async ({
    app,
    server,
  }) => {
    const [urls, tags] = [[app.url(), app.url()], [app.word(), app.word()].sort()];
    const links = await app.addLinks(4, (index) => ({ url: urls[index % 2], tags: [tags[index >> 1]] }));
    await app.highlight(links[3].id, 'Worth keeping');
    const code = `
      for (const group of (await tools.find_duplicate_links({ collection_id: ${app.home.id} })).groups) {
        const [oldest, ...rest] = await Promise.all(group.links.map(async ({ id }) => (await tools.get_link({ link_id: id })).link));
        const marks = await Promise.all(rest.map(({ id }) => tools.list_highlights({ link_id: id })));
        if (rest.some(({ pinned }) => pinned) || marks.some(({ highlights }) => highlights.length > 0)) continue;
        await tools.update_link({ link_id: oldest.id, tags: [oldest, ...rest].flatMap((link) => link.tags.map(({ name }) => name)) });
        for (const { id } of rest) await tools.delete_link({ link_id: id });
      }`;
    await server.ok('run_write_script', { code });
    expect(server.questions).toHaveLength(1);
    expect(idsOf(await app.linksIn())).toEqual(idsOf(links.toSpliced(2, 1)));
    expect(await app.tagsOf(links[0].id)).toEqual(tags);
  });
}

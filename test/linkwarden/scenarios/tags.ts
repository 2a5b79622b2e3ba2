import { expect, test } from 'vitest';
import { idsOf, namesOf } from '../app.js';
import { MISSING } from './quirks.js';

export function tagScenarios(): void {
  test('tags are listed by count, page by page', async ({ app, server }) => {
    const names = Array.from({ length: 55 }, app.word);
    await app.json('POST', '/tags', { tags: names.map((label) => ({ label })) });
    await app.addLink({ tags: [names[7]] });
    const args = { search: app.mark, sort: 'link_count_high_low' };
    const first = await server.ok('list_tags', args);
    const second = await server.ok('list_tags', { ...args, cursor: first.next_cursor });
    expect(first.tags[0]).toMatchObject({ name: names[7], linkCount: 1 });
    expect(namesOf([...first.tags, ...second.tags])).toEqual(names.toSorted());
    expect(second.next_cursor).toBeNull();

    await app.json('DELETE', `/tags/${first.next_cursor}`);
    expect(await server.fails('list_tags', { ...args, cursor: first.next_cursor })).toMatch(
      /without a cursor/,
    );
  });

  test('a setting left out is kept, and null clears it', async ({ app, server }) => {
    const names = [app.word()];
    await server.ok('create_tags', { names, archive_as_pdf: true, archive_as_readable: true });
    const { tags } = await server.ok('create_tags', { names, archive_as_pdf: null, ai_tag: false });
    const archival = { archiveAsPDF: null, archiveAsReadable: true, aiTag: false, archiveAsMonolith: null };
    expect(await app.tags()).toMatchObject([archival]);
    expect(await server.ok('get_tag', { tag_id: tags[0].id })).toMatchObject({
      tag: { name: names[0], archival },
    });
    expect(await server.fails('get_tag', { tag_id: MISSING })).toMatch(/Not found/);
    expect(await server.fails('create_tags', { names: [' '] })).toMatch(/names/);
  });

  test('a setting that switches off an account default comes with a warning', async ({ app, server }) => {
    const plain = await server.ok('create_tags', { names: [app.word()] });
    expect(plain.warnings).toBeUndefined();
    const { warnings } = await server.ok('create_tags', { names: [app.word()], archive_as_pdf: true });
    expect(warnings).toContainEqual(expect.stringContaining('archive_as_readable is now off'));
  });

  test('a rename asks with the count, and a taken name points to merging', async ({ app, server }) => {
    const [tag, other, name] = [await app.addTag(), await app.addTag(), app.word()];
    const [link] = await app.addLinks(2, () => ({ tags: [tag.name] }));
    expect(await server.ok('rename_tag', { tag_id: tag.id, name })).toMatchObject({
      updated: { id: tag.id, name },
    });
    expect(server.questions).toEqual([expect.stringContaining(`to "${name}"? It is on 2 of the links.`)]);
    expect(await server.fails('rename_tag', { tag_id: tag.id, name: other.name })).toMatch(/merge_tags/);
    expect(await app.tagsOf(link.id)).toEqual([name]);
  });

  test('deleting tags keeps their links and names the missing ids', async ({ app, server }) => {
    const link = await app.addLink({ tags: [app.word(), app.word()] });
    const [gone, kept] = link.tags;
    expect(await server.ok('delete_tags', { tag_ids: [gone.id, MISSING] })).toMatchObject({
      deleted_count: 1,
      deleted_tag_ids: [gone.id],
      missing_tag_ids: [MISSING],
    });
    expect(server.questions).toEqual([
      expect.stringContaining(`1 tag? Chosen by id: ${gone.id}. That ends 1 use.`),
    ]);
    expect(await app.tagsOf(link.id)).toEqual([kept.name]);
  });

  test('tags merge into a name that exists, which keeps its links and settings', async ({ app, server }) => {
    const [source, target] = [
      await app.addTag({ aiTag: false }),
      await app.addTag({ archiveAsReadable: true }),
    ];
    await app.addLinks(2, (index) => ({ tags: [[source, target][index].name] }));
    const result = await server.ok('merge_tags', { tag_ids: [source.id], new_name: target.name });
    expect(result.new_tag).toMatchObject({
      name: target.name,
      linkCount: 2,
      archival: { archiveAsReadable: true },
    });
    expect(result.warnings).toEqual([expect.stringContaining(`settings of tag ${source.id}`)]);
    expect(server.questions).toEqual([expect.stringContaining('2 tags')]);
    expect(await app.tags()).toMatchObject([
      { name: target.name, archiveAsReadable: true, _count: { links: 2 } },
    ]);
  });

  test('tags that agree on their settings pass them to the new name', async ({ app, server }) => {
    const tag_ids = idsOf([
      await app.addTag({ archiveAsPDF: true }),
      await app.addTag({ archiveAsPDF: true }),
    ]);
    const name = app.word();
    expect(await server.ok('merge_tags', { tag_ids, new_name: name })).toMatchObject({
      merged_tag_ids: tag_ids,
    });
    expect(await app.tags()).toMatchObject([{ name, archiveAsPDF: true }]);
  });

  test('a merge with a missing id is refused, and makes no empty tag', async ({ app, server }) => {
    const { id } = await app.addTag();
    const new_name = app.word();
    expect(await server.fails('merge_tags', { tag_ids: [MISSING], new_name })).toMatch(/Not found/);
    expect(await server.fails('merge_tags', { tag_ids: [id, MISSING], new_name })).toContain(String(MISSING));
    expect(idsOf(await app.tags())).toEqual([id]);
  });
}

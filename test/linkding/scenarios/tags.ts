import { expect, test } from 'vitest';

export function tagScenarios(): void {
  test('a new tag is spelled so that bookmarks can have it, and is created once', async ({ app, server }) => {
    const name = app.word('Sea');
    const { tag, already_existed } = (await server.write('create_tag', { name: `deep ${name}` })).result;
    expect([tag, already_existed]).toEqual([await app.tag(`deep-${name}`), false]);
    expect((await server.ok('get_tag', { id: tag.id })).tag).toEqual(tag);

    const again = await server.write('create_tag', { name: tag.name.toUpperCase() });
    expect(again.result).toEqual({ tag, already_existed: true });
    expect(again.change_id).toBeUndefined();
  });

  test('tags are counted on request, archived bookmarks included', async ({ app, server }) => {
    const [used, unused] = [app.word(), app.word()];
    await app.saveMany(3, (index) => ({ tag_names: [used], is_archived: index === 0 }));
    await app.json('POST', '/tags/', { name: unused });
    const offset = (await server.ok('list_tags', { limit: 1 })).count - 2;
    expect((await server.ok('list_tags', { offset })).results).toEqual([
      await app.tag(used),
      await app.tag(unused),
    ]);
    expect((await server.ok('list_tags', { offset, with_counts: true })).results).toMatchObject([
      { name: used, bookmark_count: 3 },
      { name: unused, bookmark_count: 0 },
    ]);
  });

  test('deleting a tag asks first, counting the bookmarks that lose it', async ({ app, server }) => {
    const name = app.word();
    await app.saveMany(3, (index) => ({ tag_names: [name], is_archived: index === 0 }));
    const { id } = await app.tag(name);
    expect((await server.write('delete_tag', { id })).result).toEqual({
      tag_id: id,
      deleted: true,
      status: 204,
    });
    expect(server.questions).toEqual([expect.stringContaining('3 bookmark')]);
    expect(await app.tag(name)).toBeUndefined();
  });

  test('tags merge into one that exists, in bookmarks and in bundles', async ({ app, server }) => {
    const [one, two, target, other] = ['a', 'b', 'C', 'd'].map(app.word);
    await app.save({ tag_names: [one, other] });
    await app.save({ tag_names: [one, two, target], is_archived: true });
    const bundle = await app.json('POST', '/bundles/', {
      name: app.word(),
      any_tags: `${one} ${other} ${two}`,
    });
    const tag = await app.tag(target);

    const { result } = await server.write('merge_tags', {
      tag_names: [one, two],
      new_name: target.toLowerCase(),
    });
    expect(server.questions).toEqual([expect.stringContaining('2 bookmarks and 1 bundle')]);
    expect(result).toEqual({
      tag,
      matched_count: 2,
      updated_count: 2,
      deleted_tags: [one, two],
      updated_bundle_ids: [bundle.id],
    });
    expect(await app.find(app.mark)).toMatchObject([{ tag_names: [target, other] }, { tag_names: [target] }]);
    expect((await app.json('GET', `/bundles/${bundle.id}/`)).any_tags).toBe(`${other} ${target}`);
    expect([await app.tag(one), await app.tag(two)]).toEqual([undefined, undefined]);
  });

  test('a tag that no search can name is renamed too', async ({ app, server }) => {
    const [old, renamed] = [`${app.word()}(it's)`, app.word()];
    const [tagged, untagged] = [await app.save({ tag_names: [old] }), await app.save()];
    await server.write('merge_tags', { tag_names: [old], new_name: renamed });
    expect(await app.find(app.mark)).toMatchObject([{ id: tagged.id, tag_names: [renamed] }, untagged]);
    expect(await app.tag(old)).toBeUndefined();
  });

  test('a merge with an unknown tag, or of a tag into itself, changes nothing', async ({ app, server }) => {
    const name = app.word();
    const saved = await app.save({ tag_names: [name] });
    const refusal = (tag_names, new_name) => server.refuses('merge_tags', { tag_names, new_name });
    expect(await refusal([name, app.word()], app.word())).toMatch(/^\[not-found\]/);
    expect(await refusal([name], name.toUpperCase())).toContain('ignores case');
    expect(await app.bookmark(saved.id)).toEqual(saved);
  });
}

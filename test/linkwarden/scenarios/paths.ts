import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { feedUrl } from './feeds.js';

/** Each of the test's collections as its names from the top, with its count of links. */
async function tree(app) {
  const all = await app.json('GET', '/collections');
  const namesTo = (id) => {
    const { name, parentId } = all.find((each) => each.id === id) ?? {};
    return name === undefined ? [] : [...namesTo(parentId), name];
  };
  const lines = all.map(({ id, _count }) => [namesTo(id).join(' | '), _count.links]);
  return Object.fromEntries(lines.filter(([path]) => path.includes(app.mark) && path !== app.home.name));
}

export function pathScenarios(): void {
  test.for([
    ['create_link', async (app, collection_name) => ({ url: app.url(), collection_name })],
    ['save_links', async (app, collection_name) => ({ links: [{ url: app.url() }], collection_name })],
    [
      'retag_links',
      async (app, name) => ({ link_ids: [(await app.addLink()).id], move_to_collection_name: name }),
    ],
  ])('%s makes every level, and undo removes them', async ([tool, argsFor], { app, server }) => {
    const top = app.word();
    const change = await server.ok(tool, await argsFor(app, `${top}/Dev/Python`));
    expect(change.warnings).toEqual([expect.stringContaining('3 new collections')]);
    expect(await tree(app)).toEqual({ [top]: 0, [`${top} | Dev`]: 0, [`${top} | Dev | Python`]: 1 });
    expect(await server.undo(change)).toMatchObject({ complete: true });
    expect(await tree(app)).toEqual({});
  });

  test('a subscription gets its missing levels too', async ({ app, server }) => {
    const collection_name = `${app.home.name}/Feeds of every kind that are worth reading/Daily`;
    const { created } = await server.ok('create_rss_subscription', {
      name: app.word(),
      url: feedUrl(app),
      collection_name,
    });
    expect(Object.keys(await tree(app))).toContain(collection_name.replaceAll('/', ' | '));
    expect(await app.collection((await app.feeds())[0].collectionId)).toMatchObject({ name: 'Daily' });
    expect(created.collection.name).toBe('Daily');
  });

  test('the levels of a subscription that fails are named, and undo removes them', async ({
    app,
    server,
    skip,
  }) => {
    skip(app.isOld, 'needs 2.14');
    const top = app.word();
    const args = { name: app.word(), url: app.url(), collection_name: `${top}/Daily` };
    const error = await server.fails('create_rss_subscription', args);
    expect(await tree(app)).toEqual({ [top]: 0, [`${top} | Daily`]: 0 });
    await server.undo({ change_id: /already done.*change_id is ([\w-]+)/.exec(error)[1] });
    expect(await tree(app)).toEqual({});
  });

  test('only the missing levels are made, however the path is spelt', async ({ app, server }) => {
    const { name: top, id: parentId } = app.home;
    await app.addCollection({ name: 'CI/CD', parentId });
    for (const collection_name of [
      `${top}/CI/CD/Python`,
      ` /${top.toUpperCase()} > ci/cd > python/ `,
      `${top}//In -> Out`,
      `${top} \u203a In -> Out`,
    ])
      await server.ok('create_link', { url: app.url(), collection_name });
    expect(await tree(app)).toEqual({
      [`${top} | CI/CD`]: 0,
      [`${top} | CI/CD | Python`]: 2,
      [`${top} | In -> Out`]: 2,
    });
  });

  test('a name of digits, or a UUID, is never taken for an id', async ({ app, server }) => {
    for (const name of [String(app.home.id), randomUUID()]) {
      const change = await server.ok('create_link', { url: app.url(), collection_name: name });
      await server.undo(change);
      expect(change.created.collection.name).toBe(name);
    }
  });

  test('a batch makes each level once, and one undo removes all', async ({ app, server }) => {
    const [top, { id }] = [app.word(), await app.addLink()];
    const calls = [
      ['create_link', { url: app.url(), collection_name: `${top}/Dev/Python` }],
      ['save_links', { links: [{ url: app.url() }], collection_name: `${top}/dev/Rust`, tags: [app.word()] }],
      ['retag_links', { link_ids: [id], move_to_collection_name: `${top}/Dev/Python` }],
    ];
    const change = await server.ok('batch', {
      calls: calls.map(([tool, args]) => ({ tool, arguments: args })),
    });
    expect(await tree(app)).toEqual({
      [top]: 0,
      [`${top} | Dev`]: 0,
      [`${top} | Dev | Python`]: 2,
      [`${top} | Dev | Rust`]: 1,
    });
    expect(await server.undo(change)).toMatchObject({ complete: true });
    expect(await tree(app)).toEqual({});
  });

  test('undo keeps a level that has gained a link, and those above it', async ({ app, server }) => {
    const top = app.word();
    const change = await server.ok('create_link', { url: app.url(), collection_name: `${top}/Dev/Python` });
    await app.addLink({ collection: { id: (await app.collection(change.created.collection.id)).parentId } });
    expect(await server.undo(change)).toMatchObject({ complete: false });
    expect(await tree(app)).toEqual({ [top]: 0, [`${top} | Dev`]: 1 });
  });
}

import { expect, test } from 'vitest';
import { idsOf } from '../app.js';

/** The app never fetches an ftp URL, so these may name any host. */
const on = (host: string) => ({ url: `ftp://${host}/file` });

/** What a query lists, after checking that a bulk change by it tags those links and no others. */
async function chosen({ app, server }, collection, query: string) {
  await app.indexed();
  const [selection, tag] = [{ query, collection_id: collection.id }, app.word()];
  const { links } = await server.ok('search_links', { ...selection, exact: true, sort: 'date_oldest' });
  const change = await server.ok('retag_links', { ...selection, add_tags: [tag] });
  const tagged = (await app.linksIn(collection)).filter(({ tags }) => tags.some(({ name }) => name === tag));
  expect(idsOf(tagged), query).toEqual(idsOf(links));
  if (change.change_id) await server.undo(change);
  return idsOf(links);
}

async function expectChoices(context, collection, choices: Record<string, object[]>) {
  for (const [query, links] of Object.entries(choices))
    expect(await chosen(context, collection, query), query).toEqual(idsOf(links));
}

export function selectionScenarios(): void {
  test('site: is a host and its subdomains', async (context) => {
    const word = context.app.word();
    const { collection, links } = await context.app.importLinks([
      on('news.example'),
      { ...on('Live.NEWS.example:2121'), name: word },
      { ...on('technews.example'), name: word },
      on('news.example.org'),
      on('other.example/news.example'),
      { name: 'news.example' },
      on('b\u00fccher.example'),
      on('xn--bcher-kva.example'),
    ]);
    await expectChoices(context, collection, {
      'site:news.example': links.slice(0, 2),
      'Site:https://News.Example/': links.slice(0, 2),
      '!site:news.example': links.slice(2),
      'site:news.example !site:live.news.example': [links[0]],
      [`site:news.example ${word}`]: [links[1]],
      'site:b\u00fccher.example': links.slice(6),
    });
  });

  test('!tag:* is untagged links, and a quoted * is a name', async (context) => {
    const { app } = context;
    const [tagged, bare] = [
      await app.addLink({ tags: [app.word()] }),
      await app.addLink({ description: 'Notes' }),
    ];
    await expectChoices(context, app.home, {
      '!tag:*': [bare],
      'tag:*': [tagged],
      [`!tag:* ${bare.name}`]: [bare],
      [`tag:* ${tagged.name}`]: [tagged],
      '!description:*': [tagged],
      'tag:"*"': [],
    });
    const { notes } = await context.server.ok('search_links', {
      query: '!tag:*',
      collection_id: app.home.id,
    });
    expect(notes).toEqual([]);
  });

  test('a range of dates has its start and not its end, and an import keeps its dates', async (context) => {
    const name = context.app.word();
    const times = [
      '2019-12-31T23:59:59Z',
      '2020-01-01T00:00:00Z',
      '2020-01-31T23:59:59Z',
      '2020-02-01T00:00:00Z',
    ];
    const { collection, links } = await context.app.importLinks(
      times.map((createdAt) => ({ name, createdAt })),
    );
    const recent = await context.app.addLink({ name, collection });
    await expectChoices(context, collection, {
      'after:2020-01-01 before:2020-02-01': links.slice(1, 3),
      [`${name} after:2020-01-01 before:2020-02-01`]: links.slice(1, 3),
      'before:2020-01-01T01:00:00+01:00': [links[0]],
      '!before:2020-02-01': [links[3], recent],
      [`${name} after:${recent.createdAt}`]: [recent],
    });
  });

  test('an exact list takes a lone word as a bulk change does', async (context) => {
    const { app, server } = context;
    const query = app.word();
    const links = [await app.addLink({ name: query }), await app.addLink({ name: `${query}ish` })];
    await expectChoices(context, app.home, { [query]: app.hasMeilisearch ? [links[0]] : links });
    await app.indexed();
    const { count, notes } = await server.ok('search_links', { query });
    expect([count, notes[0].includes('exact: true')]).toEqual([2, app.hasMeilisearch]);
  });

  test('and, not and untagged stay words, and the result says so', async (context) => {
    const { app, server } = context;
    const link = await app.addLink({ name: 'soup or stew and not untagged' });
    await expectChoices(context, app.home, { '"soup or stew"': [link], 'stew and not untagged': [link] });
    const remarks = async (query) =>
      (await server.ok('search_links', { query, collection_id: app.home.id })).notes.filter((note) =>
        note.includes('read as a word'),
      );
    expect(await remarks('stew and not untagged')).toEqual(
      [/^"and".*without it/, /^"not".*!tag:old/, /^"untagged".*!tag:\*/].map((text) =>
        expect.stringMatching(text),
      ),
    );
    expect(await remarks('"stew and not untagged"')).toEqual([]);
  });

  test.for([
    ['after:2020-01-01 before:2020-01-01', /range of dates is empty/],
    ['site:news.example site:technews.example', /two sites.*no OR/],
    ['leek | onion', /read as a word.*no OR/],
    ['!tag:toolcast-has-none !tag:*', /leaves out nothing/],
  ])('every tool that takes a query says what is amiss in %s', async ([query, doubt], { app, server }) => {
    const selection = { query, collection_id: app.home.id };
    const said = [
      (await server.ok('search_links', selection)).notes,
      (await server.ok('find_duplicate_links', selection)).notes,
      (await server.ok('retag_links', { ...selection, add_tags: [app.word()] })).warnings,
    ];
    expect(said.map(([first]) => first)).toEqual(Array(3).fill(expect.stringMatching(doubt)));
  });

  test('a day, and a site within another, raise no doubt', async ({ app, server }) => {
    const query = 'after:2020-01-01 before:2020-01-02 site:a.example site:www.a.example !site:b.example';
    expect((await server.ok('search_links', { query, collection_id: app.home.id })).notes).toEqual([]);
  });

  test('a search says whether its count is the total', async ({ app, server }) => {
    await app.addLinks(3);
    const search = (args) => server.ok('search_links', { collection_id: app.home.id, ...args });
    expect(await search({ limit: 3 })).toMatchObject({ count: 3, count_is_total: true });
    const first = await search({ limit: 2 });
    expect(first).toMatchObject({ count: 2, count_is_total: false });
    expect(await search({ cursor: first.next_cursor })).toMatchObject({
      count: 1,
      count_is_total: false,
      next_cursor: null,
    });
  });

  test('in a batch, site: sees what the earlier calls saved and deleted', async ({ app, server }) => {
    const hosts = Array(53).fill('news.example');
    const { collection, links } = await app.importLinks(hosts.map(on));
    const [collection_id, [far, near]] = [collection.id, [app.word(), app.word()]];
    const calls = [
      ['bulk_delete_links', { link_ids: idsOf(links.slice(2)) }],
      ['create_link', { url: app.url(), collection_id }],
      ['retag_links', { query: 'site:news.example', collection_id, add_tags: [far] }],
      ['retag_links', { query: 'site:127.0.0.1', collection_id, add_tags: [near] }],
    ];
    await server.ok('batch', { calls: calls.map(([tool, args]) => ({ tool, arguments: args })) });
    expect(await app.linksIn(collection)).toMatchObject(
      [far, far, near].map((name) => ({ tags: [{ name }] })),
    );
  });
}

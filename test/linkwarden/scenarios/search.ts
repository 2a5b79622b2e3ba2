import { expect, test } from 'vitest';
import { idsOf } from '../app.js';
import { MISSING } from './quirks.js';

const found = async ({ app, server }, args) => {
  await app.indexed();
  return idsOf((await server.ok('search_links', { collection_id: app.home.id, ...args })).links);
};

/** Follows the cursor to the end. `between` sees each page. */
async function walk({ app, server }, args, between = async (_links) => undefined) {
  await app.indexed();
  const ids = [];
  let cursor: number | undefined;
  do {
    const page = await server.ok('search_links', { collection_id: app.home.id, ...args, cursor });
    ids.push(...idsOf(page.links));
    await between(page.links);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return ids;
}

export function searchScenarios(): void {
  test('text, tag, pin and collection narrow each other', async (context) => {
    const { app } = context;
    const [name, tags] = [app.word(), [app.word()]];
    const [both, pinned, onlyText, onlyTag] = await app.addLinks(4, (index) => ({
      ...(index !== 3 && { name }),
      ...(index !== 2 && { tags }),
    }));
    await app.addLink({ name, tags, collection: await app.addCollection() });
    await app.pin(pinned.id);
    await app.pin(onlyText.id);
    const tag_id = onlyTag.tags[0].id;
    expect(await found(context, { query: name, tag_id })).toEqual([pinned.id, both.id]);
    expect(await found(context, { tag_id, pinned_only: true })).toEqual([pinned.id]);
    expect(await found(context, { query: name, pinned_only: true })).toEqual([onlyText.id, pinned.id]);
  });

  test('every word must match, in any order, and a phrase in its own', async (context) => {
    const { app } = context;
    const [one, two] = [app.word(), app.word()];
    const [both] = await app.addLinks(2, (index) => ({ name: index ? one : `${one} ${two}` }));
    expect(await found(context, { query: `${one} ${two}` })).toEqual([both.id]);
    expect(await found(context, { query: ` ${two}  ${one.toUpperCase()} ` })).toEqual([both.id]);
    expect(await found(context, { query: `"${two} ${one}"` })).toEqual([]);
  });

  test.for([
    String.raw`back\slash`,
    "don't",
    '100%',
    'rock & roll',
    '++',
    'http://host/path',
    'Title: re:Invent',
    'std::map --force',
    'this and that',
    'do not disturb',
    'or else',
  ])('%s is searched as text', async (text, context) => {
    const [link] = await context.app.addLinks(2, (index) => ({ name: index ? 'other' : `a ${text} b` }));
    expect(await found(context, { query: text })).toEqual([link.id]);
  });

  test('operators work with or without Meilisearch', async (context) => {
    const { app } = context;
    const tag = `to read ${app.word()}`;
    const [tagged, plain] = await app.addLinks(2, (index) => ({ tags: index ? [] : [tag] }));
    await app.pin(plain.id);
    const expectations = {
      [`Tag:"${tag.toUpperCase()}"`]: [tagged],
      [`${tagged.name} tag:'${tag}'`]: [tagged],
      [`!tag:"${tag}"`]: [plain],
      [`!${plain.name}`]: [tagged],
      [`name:${plain.name}`]: [plain],
      [`collection:${app.home.name} pinned:false`]: [tagged],
      'after:2020-01-01 public:false type:url': [plain, tagged],
      'before:2020-01-01': [],
    };
    for (const [query, links] of Object.entries(expectations)) {
      expect(await found(context, { query }), query).toEqual(idsOf(links));
    }
  });

  test('a filter that cannot apply says so instead of finding nothing or everything', async ({
    app,
    server,
  }) => {
    const { links, notes } = await server.ok('search_links', { query: `tag:${app.word()}` });
    expect({ links, notes }).toEqual({ links: [], notes: [expect.stringContaining('No tag is named')] });
    for (const query of ['before:yesterday', 'after:2026-02-30', 'pinned:yes', 'tag: x', 'tag:"to read']) {
      expect(await server.fails('search_links', { query })).toMatch(/In the query, .* needs/);
    }
    expect(await server.fails('search_links', { tag_id: MISSING })).toMatch(/Not found/);
    expect(await server.fails('search_links', { collection_id: MISSING })).toMatch(/Not found/);
  });

  test('no hits is an empty list, with a word on what was searched', async ({ app, server }) => {
    expect(await server.ok('search_links', { query: app.word() })).toMatchObject({
      ...{ count: 0, links: [], next_cursor: null },
      notes: [expect.stringMatching(app.hasMeilisearch ? /search index/ : /Article text was not searched/)],
    });
  });

  test('paging gives every link once in each order, also when names are equal', async (context) => {
    const { app } = context;
    const query = app.word();
    const ids = idsOf(await app.addLinks(110, (index) => ({ name: `${index % 2 ? 'B' : 'a'} ${query}` })));
    const [even, odd] = [0, 1].map((rest) => ids.filter((_, index) => index % 2 === rest));
    expect(await walk(context, {})).toEqual(ids.toReversed());
    expect(await walk(context, { query, limit: 37, sort: 'date_oldest' })).toEqual(ids);
    expect(await walk(context, { sort: 'name_az', limit: 55 })).toEqual([...even, ...odd]);
    expect(await walk(context, { query, sort: 'name_za' })).toEqual([...odd, ...even]);
  });

  test('paging loses nothing when each page is deleted or untagged on the way', async (context) => {
    const { app } = context;
    const tags = [app.word()];
    const links = await app.addLinks(7, () => ({ tags }));
    const all = idsOf(links).toReversed();
    const untag = async (page) => void (await app.putLink(page.at(-1).id, { tags: [] }));
    expect(await walk(context, { tag_id: links[0].tags[0].id, limit: 2 }, untag)).toEqual(all);
    const remove = async (page) => void (await app.json('DELETE', '/links', { linkIds: idsOf(page) }));
    expect(await walk(context, { limit: 2 }, remove)).toEqual(all);
  });

  test('by name, a cursor whose link is gone is refused', async ({ app, server }) => {
    await app.addLinks(3);
    const args = { collection_id: app.home.id, sort: 'name_az', limit: 1 };
    const { next_cursor: cursor } = await server.ok('search_links', args);
    await app.json('DELETE', `/links/${cursor}`);
    expect(await server.fails('search_links', { ...args, cursor })).toMatch(/without a cursor/);
  });

  test.for([
    ['tags:old', 'Write tag:old.'],
    ['!tags:old', 'Write !tag:old.'],
    ['!tga:"to read"', 'Write !tag:"to read".'],
    ['!colection:Work', 'Write !collection:Work.'],
    ['#old', 'Write tag:old.'],
    ['tag:a -tag:b', 'Write !tag:b.'],
    ['tag:a OR tag:b', 'no OR'],
    ['tag:a or tag:b', 'no OR'],
    ['tag:a AND tag:b', 'Leave it out'],
    ['not tag:a', '!tag:old'],
    ['! tag:a', '!tag:old'],
    ['soup -leek', '!tag:old'],
    ['!(tag:a tag:b)', 'Brackets'],
    ['leek or onion', 'no OR'],
    ['site:a.example Or "b c"', 'no OR'],
    ['-site:a.example', 'Write !site:a.example'],
    ['domain:a.example', 'Write site:a.example'],
    ['site:a.example/news', 'only a host'],
    ['!untagged', 'Write !tag:* for links without tags'],
    ['is:untagged', 'Write !tag:* for links without tags'],
    ['-tag:*', 'Write !tag:*.'],
    ['!url:a.example', 'whole URL'],
    ['!topic:old', 'no such operator'],
    ['!pinned', 'pinned: or public:'],
    ['!soup*', 'wildcards'],
  ])('the near miss %s is refused with the right spelling', async ([query, advice], { app, server }) => {
    const args = { query, collection_id: app.home.id };
    expect(await server.fails('search_links', args)).toContain(advice);
    expect(await server.fails('retag_links', { ...args, add_tags: [app.word()] })).toContain(advice);
  });

  test('a quoted near miss is searched as text', async (context) => {
    const [link, other] = await context.app.addLinks(2, (index) => ({
      name: index ? 'other' : 'a tags:old b',
    }));
    expect(await found(context, { query: '"tags:old"' })).toEqual([link.id]);
    expect(await found(context, { query: '!"tags:old"' })).toEqual([other.id]);
  });

  test('excluding an unknown tag, or text that looks like an operator, is remarked on', async ({
    app,
    server,
  }) => {
    const tag = app.word();
    await app.addLinks(2, (index) => ({ tags: index ? [] : [tag] }));
    const args = { query: `!tag:${tag} !tag:${app.word()} !"topic:old"`, collection_id: app.home.id };
    const remarks = [expect.stringContaining('leaves out nothing'), expect.stringContaining('read as text')];
    expect(await server.ok('search_links', args)).toMatchObject({ count: 1, notes: remarks });
    expect((await server.ok('retag_links', { ...args, add_tags: [tag] })).warnings).toEqual(remarks);
  });
}

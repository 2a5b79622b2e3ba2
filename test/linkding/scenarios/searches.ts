import { expect, test } from 'vitest';
import type { App } from '../app.js';

/**
 * Each is named by its title, and they are saved oldest first. The hosts are under .localhost, and nothing
 * fetches them.
 */
async function seed(app: App) {
  const [red, blue] = [app.word('red'), app.word('blue')];
  const rows = [
    ['A', 'news.localhost', '2020-06-01T00:00:00Z', { tag_names: [red, blue] }],
    ['B', 'WWW.News.localhost:8080', '2020-12-31T23:59:59.999999Z', { is_archived: true }],
    ['C', 'technews.localhost', '2021-01-01T00:00:00Z', { tag_names: [red], unread: true }],
    ['D', 'other.localhost/news.localhost', '2021-03-01T00:00:00Z', { notes: 'site:news.localhost' }],
    ['E', 'a.b.news.localhost', '2021-12-31T12:00:00Z', { tag_names: [blue], is_archived: true }],
    ['F', 'bücher.localhost', '2022-01-01T00:00:00Z', { unread: true }],
    ['G', 'xn--bcher-kva.localhost', '2023-01-01T00:00:00Z', { tag_names: [red], is_archived: true }],
    ['H', 'news.localhost.other.localhost', '2024-01-01T00:00:00Z', {}],
  ] as const;
  for (const [title, host, date_added, fields] of rows) {
    await app.save({ title, url: `http://${host}/${app.mark}`, date_added, shared: true, ...fields });
  }
  return (q: string) => `${app.mark} (${q.replaceAll('#red', `#${red}`).replaceAll('#blue', `#${blue}`)})`;
}

const ARCHIVED = /[BEG]/g;
const titles = (bookmarks) => bookmarks.map(({ title }) => title).join('');
const reversed = (text: string) => [...text].reverse().join('');

const MATCHES = {
  'site:news.localhost': 'ABE',
  'SITE:HTTPS://News.Localhost./': 'ABE',
  'site:"b.news.localhost"': 'E',
  'site:Bücher.localhost': 'FG',
  'site:nowhere.localhost': '',
  '"site:news.localhost"': 'D',
  'not site:news.localhost': 'CDFGH',
  '!site:news.localhost !unread': 'CF',
  'site:news.localhost not site:b.news.localhost': 'AB',
  'site:news.localhost or site:other.localhost or site:www.news.localhost': 'ABDEH',
  'site:news.localhost and (#red or #blue)': 'AE',
  'after:2021-01-01': 'CDEFGH',
  'before:2021-01-01': 'AB',
  'after:2021-01-01 before:2022-01-01': 'CDE',
  'after:2020-01-01 after:2021-01-01T02:00:01+02:00 before:2030-01-01 before:2023-01-01': 'DEF',
  'after:2022-01-01 before:2021-01-01': '',
  'after:1900-01-01 before:2021-01-02': 'ABC',
  'before:2021-01-01 or after:2024-01-01': 'ABH',
  'not (after:2021-01-01 before:2022-01-01)': 'ABFGH',
  'site:news.localhost after:2021-01-01 or site:technews.localhost': 'CE',
  '(#red before:2023-01-01) not #blue': 'C',
  '!untagged': 'BDFH',
  '!tag:* site:news.localhost': 'B',
  'not !untagged': 'ACEG',
  '!untagged or #red': 'ABCDFGH',
};

export function searchScenarios(): void {
  test('a list with the archive has exactly what a bulk change takes', { timeout: 120_000 }, async ({
    app,
    server,
  }) => {
    const within = await seed(app);
    for (const [written, expected] of Object.entries(MATCHES)) {
      const [q, tag] = [within(written), app.word()];
      const listed = await server.ok('list_bookmarks', { q, include_archived: true, sort: 'added_asc' });
      const { scanned } = await server.ok('find_duplicates', { q });
      const change = await server.write('bulk_update', { q, add_tags: [tag] });
      const changed = await app.find(`#${tag}`);
      if (changed.length > 0) await app.json('DELETE', `/tags/${(await app.tag(tag)).id}/`);
      expect([titles(listed.results), titles(changed)], written).toEqual([expected, expected]);
      expect([listed.count, scanned, change.result.matched_count], written).toEqual(
        Array(3).fill(expected.length),
      );
    }
  });

  test('every list counts and pages a search truly, in any order', { timeout: 120_000 }, async ({
    app,
    server,
  }) => {
    const within = await seed(app);
    const { enable_sharing } = await app.json('GET', '/user/profile/');
    for (const [written, all] of Object.entries(MATCHES)) {
      const archived = all.match(ARCHIVED)?.join('') ?? '';
      for (const [tool, args, expected] of [
        ['list_bookmarks', {}, reversed(all.replace(ARCHIVED, ''))],
        ['list_bookmarks', { include_archived: true }, reversed(all)],
        ['list_bookmarks', { include_archived: true, sort: 'title_asc' }, all],
        ['list_archived_bookmarks', { sort: 'added_asc' }, archived],
        ['list_shared_bookmarks', { sort: 'modified_desc' }, enable_sharing ? reversed(all) : ''],
      ] as const) {
        let seen = '';
        for (let offset = 0; offset !== undefined; ) {
          const page = await server.ok(tool, { ...args, q: within(written), limit: 2, offset });
          expect(page.count, written).toBe(expected.length);
          seen += titles(page.results);
          offset = page.next?.offset;
        }
        expect(seen, `${tool} ${JSON.stringify(args)} ${written}`).toBe(expected);
      }
    }
  });

  test("a range of dates narrows together with a list's own filters", async ({ app, server }) => {
    const q = (await seed(app))('after:2021-01-01 before:2024-01-01');
    const listed = async (args) => titles((await server.ok('list_bookmarks', { q, ...args })).results);
    expect(await listed({ added_since: '2021-01-01T00:00:00Z' })).toBe('FD');
    expect(await listed({ added_since: '2019-01-01T00:00:00Z', unread: 'yes' })).toBe('FC');
    expect(await listed({ added_since: '2025-01-01T00:00:00Z' })).toBe('');
  });

  test('a later call of a batch or a script selects by site and date among what earlier ones did', async ({
    app,
    server,
  }) => {
    await seed(app);
    const [tag, url] = [app.word(), app.url()];
    const save = { url, title: 'N', date_added: '2019-01-01', disable_scraping: true };
    const code = `await tools.linkding_create_bookmark(${JSON.stringify(save)});
      const q = '${app.mark} before:2021-01-01';
      await tools.linkding_bulk_update({ q: q + ' site:127.0.0.1', add_tags: ['${tag}'] });
      return (await all.linkding_list_bookmarks({ q })).map(({ title }) => title).sort().join('');`;
    expect(JSON.stringify(await server.write('run_write_script', { code }))).toContain('"AN"');
    expect(titles(await app.find(`#${tag}`))).toBe('N');
  });

  test.for([
    ['site:a.example or #old', 'one call for each'],
    ['not (before:2020-01-01 soup)', 'one call for each'],
    ['site:a.example/news', 'a path or a port as a word'],
    ['site:*.a.example', 'subdomains count anyway'],
    ['site: a.example', 'Leave out the space'],
    ['site:"a.example', 'one host'],
    ['-site:a.example', 'Write not site:a.example'],
    ['after:2021-02-30', 'a date such as'],
    ['before:yesterday', 'a date such as'],
    ['since:2021-01-01', 'Write after: or before:'],
    ['tag:*', 'not !untagged'],
  ])('%s is refused wherever a search is taken', async ([q, advice], { server }) => {
    for (const tool of [
      'list_bookmarks',
      'list_archived_bookmarks',
      'list_shared_bookmarks',
      'find_duplicates',
    ])
      expect(await server.fails(tool, { q })).toContain(advice);
    expect(await server.fails('bulk_update', { q, unread: true })).toContain(advice);
  });

  test.for(['site:a.example', 'soup after:2021-01-01', '!tag:*', 'soup or stew'])(
    "a bundle's search refuses %s, which Linkding would take as text",
    async (search, { app, server }) => {
      const { id } = await app.json('POST', '/bundles/', { name: app.word() });
      expect(await server.refuses('create_bundle', { name: app.word(), search })).toContain(
        'only plain words',
      );
      expect(await server.refuses('update_bundle', { id, search })).toContain('only plain words');
    },
  );

  test('a search that has hits only in the other list says so', async ({ app, server }) => {
    const within = await seed(app);
    const noteOf = async (tool, q) => (await server.ok(tool, { q: within(q) })).note;
    expect(await noteOf('list_bookmarks', 'site:b.news.localhost')).toMatch(
      /1 bookmark in the archive.*include_archived/,
    );
    expect(await noteOf('list_archived_bookmarks', '!unread')).toContain('2 bookmarks outside the archive');
    expect(await noteOf('list_bookmarks', 'site:nowhere.localhost')).toBeUndefined();

    const since = (await app.save()).date_modified;
    await app.save({ is_archived: true });
    expect((await server.ok('changes_since', { since })).note).toMatch(
      /1 bookmark in the archive.*scope both/,
    );
  });

  test('a page that is cut to fit a result links to the first bookmark left out', async ({ app, server }) => {
    await app.saveMany(60, () => ({ description: 'd'.repeat(900), notes: 'n'.repeat(900) }));
    const { results, next, truncated } = await server.ok('list_bookmarks', { q: app.mark, offset: 1 });
    expect([truncated.omitted_items, next.offset]).toEqual([59 - results.length, 1 + results.length]);
  });
}

import { expect, test } from 'vitest';
import { bookmarkJobs } from '../../support/bookmark-scripts.js';
import { textOf } from '../../support/client.js';
import { oneCall } from '../../support/jobs.js';

/** Makes the calls, and holds all their result text to a budget. `--reporter=verbose` shows the figure. */
async function job({ server, annotate }, budget: number, tool: string, ...calls: object[]) {
  const results = [];
  for (const args of calls) results.push(await server.call(`linkding_${tool}`, args));
  const text = results.map(textOf).join('');
  expect(
    results.filter(({ isError }) => isError),
    text,
  ).toEqual([]);
  await annotate(`${tool}: ${calls.length} call(s), ${Buffer.byteLength(text)} bytes`);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(budget);
  return results.at(-1).structuredContent;
}

/** A real Linkding takes minutes to be seeded with 1,000 bookmarks and rid of them. */
export const PATIENCE_MS = 900_000;

const previewed = (args: object) => [args, { ...args, confirm: true }];

export function jobScenarios(): void {
  test('30 links are saved in one call and 3,000 bytes', async (context) => {
    const { app } = context;
    const bookmarks = Array.from({ length: 30 }, () => ({ url: `${app.url('page')}?${app.word()}` }));
    await job(context, 3000, 'save_bookmarks', { bookmarks, tag_names: [app.word()], confirm: true });
    expect(await app.find(app.mark)).toMatchObject(Array(30).fill({ title: 'Scraped title' }));
  });

  test('a tag is swapped on 100 bookmarks and back, in 2,000 bytes each with the preview', async (context) => {
    const { app } = context;
    const [old, added] = [app.word(), app.word()];
    await app.saveMany(100, () => ({ tag_names: [old] }));
    const swap = { q: `#${old}`, add_tags: [added], remove_tags: [old] };
    const { change_id } = await job(context, 2000, 'bulk_update', ...previewed(swap));
    expect(await app.find(app.mark)).toMatchObject(Array(100).fill({ tag_names: [added] }));
    await job(context, 2000, 'undo', ...previewed({ change_id }));
    expect(await app.find(app.mark)).toMatchObject(Array(100).fill({ tag_names: [old] }));
  });

  test.for([
    [
      'different tags on 300 bookmarks',
      300,
      (tags, { id }, index) => [
        'bulk_update',
        { ids: [id], add_tags: [tags[index % 40], tags[(index * 7 + 1) % 40]] },
      ],
    ],
    ['166 different titles', 166, (_, { id }, index) => ['update_bookmark', { id, title: `Title ${index}` }]],
  ])('%s take one batch and one undo', async ([, amount, callFor], { app, server, annotate }) => {
    const [kept, ...tags] = Array.from({ length: 41 }, () => app.word());
    const saved = await app.saveMany(amount, (index) => ({ title: `Saved ${index}`, tag_names: [kept] }));
    const stored = async () =>
      (await app.find(app.mark)).map(({ title, tag_names }) => [title, new Set(tag_names)]);
    const start = await stored();
    const calls = saved
      .map((bookmark, index) => callFor(tags, bookmark, index))
      .map(([tool, args]) => ({ tool: `linkding_${tool}`, arguments: args }));
    const { change_id } = await oneCall(server, annotate, 'linkding_batch', { calls, confirm: true });
    expect(await stored()).toEqual(
      calls.map(({ arguments: { title, add_tags = [] } }, index) => [
        title ?? `Saved ${index}`,
        new Set([kept, ...add_tags]),
      ]),
    );
    expect(await oneCall(server, annotate, 'linkding_undo', { change_id, confirm: true })).toMatchObject({
      complete: true,
      reverted: amount,
    });
    expect(await stored()).toEqual(start);
    expect(await app.tag(tags[0])).toBeUndefined();
  });

  test('scripts count, retitle and merge among 1,500 bookmarks', async ({ app, server, annotate }) => {
    const library = {
      prefix: 'linkding_',
      consent: { confirm: true },
      everyRecord: `(await all.linkding_list_bookmarks({ q: '${app.mark}' })).map((b) => ({ ...b, tags: b.tag_names, added: b.date_added }))`,
      update:
        '(id, { tags, ...rest }) => tools.linkding_update_bookmark({ id, ...rest, ...(tags && { tag_names: tags }) })',
      remove: '(id) => tools.linkding_delete_bookmark({ id })',
      tags: [app.word(), app.word()],
      urlOf: (site, name) => app.url(`site${site}/${name}?id=1`),
      save: (records) =>
        app.saveMany(records.length, (index) => ({ ...records[index], tag_names: records[index].tags })),
      stored: async () =>
        (await app.find(app.mark)).map((one) => ({ ...one, tags: one.tag_names, added: one.date_added })),
    };
    await bookmarkJobs(library, server, annotate);
  });

  test('5 duplicate pairs are found among 1,000 in one call and 2,000 bytes', {
    timeout: 600_000,
  }, async (context) => {
    const { app } = context;
    const saved = await app.saveMany(995, () => ({}));
    const originals = [0, 250, 499, 500, 994].map((index) => saved[index]);
    const copies = await app.saveMany(5, (index) => ({ url: `${originals[index].url}?utm_source=feed` }));
    const { scanned, groups } = await job(context, 2000, 'find_duplicates', { q: app.mark });
    expect(scanned).toBe(1000);
    expect(groups).toMatchObject(
      originals.map(({ id }, index) => ({ bookmarks: [{ id }, { id: copies[index].id }] })),
    );
  });

  test('one fact is found in 65,000 characters in one call and 1,000 bytes', async (context) => {
    const { app } = context;
    const filler = '<p>The tide comes in and the tide goes out again, twice a day or so.</p>'.repeat(490);
    const page = `${filler}<p>The lighthouse was built in <b>1887</b>.</p>${filler}`;
    const { id, bookmark } = await app.upload((await app.save()).id, 'article.html', 'text/html', page);
    const found = await job(context, 1000, 'download_asset', {
      bookmark_id: bookmark,
      asset_id: id,
      find: 'Lighthouse',
    });
    expect(found.total_chars).toBeGreaterThan(65_000);
    expect(found).toMatchObject({
      partial: true,
      passages: [{ text: expect.stringContaining('built in 1887') }],
    });
  });
}

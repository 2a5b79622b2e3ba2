import { expect, test } from 'vitest';
import { bookmarkJobs } from '../../support/bookmark-scripts.js';
import { textOf } from '../../support/client.js';
import { oneCall } from '../../support/jobs.js';
import { namesOf } from '../app.js';
import { FACT } from '../pages.js';
import { preservedLink } from './content.js';

/** One call, with its result and question held to a budget. `--reporter=verbose` shows the figures. */
async function job({ server, annotate }, budget: number, tool: string, args: object) {
  const result = await server.call(tool, args);
  expect(result.isError, textOf(result)).toBeFalsy();
  const [answer, asked] = [textOf(result), server.questions.splice(0).join('')].map((text) =>
    Buffer.byteLength(text),
  );
  await annotate(`${tool}: ${answer} bytes of result, ${asked} of question`);
  expect(answer + asked).toBeLessThanOrEqual(budget);
  return result.structuredContent;
}

export function jobScenarios(): void {
  test('30 links are saved in one call and 3,000 bytes', async (context) => {
    const { app } = context;
    const links = Array.from({ length: 30 }, () => ({ url: app.url() }));
    const tag = app.word();
    await job(context, 3000, 'save_links', { links, collection_name: app.home.name, tags: [tag] });
    expect(await app.linksIn()).toMatchObject(
      Array(30).fill({ name: 'Fetched title', tags: [{ name: tag }] }),
    );
  });

  test('a tag is swapped on 100 links and back, in one call and 2,000 bytes each', async (context) => {
    const { app } = context;
    const [old, added] = [app.word(), app.word()];
    await app.addLinks(100, () => ({ tags: [old] }));
    const swap = { query: `tag:${old}`, add_tags: [added], remove_tags: [old] };
    const { change_id } = await job(context, 2000, 'retag_links', swap);
    expect(await app.linksIn()).toMatchObject(Array(100).fill({ tags: [{ name: added }] }));
    await job(context, 2000, 'undo', { change_id });
    expect(await app.linksIn()).toMatchObject(Array(100).fill({ tags: [{ name: old }] }));
    expect(await app.tag(added)).toBeUndefined();
  });

  test.for([
    [
      'different tags on 300 links',
      300,
      (tags, { id }, index) => [
        'retag_links',
        { link_ids: [id], add_tags: [tags[index % 40], tags[(index * 7 + 1) % 40]] },
      ],
    ],
    [
      '166 different titles',
      166,
      (_, { id }, index) => ['update_link', { link_id: id, name: `Title ${index}` }],
    ],
  ])(
    '%s take one batch and one undo',
    { timeout: 900_000 },
    async ([, amount, callFor], { app, server, annotate }) => {
      const [kept, ...tags] = Array.from({ length: 41 }, () => app.word());
      const saved = await app.addLinks(amount, (index) => ({ name: `Saved ${index}`, tags: [kept] }));
      const stored = async () =>
        (await app.linksIn()).map((link) => [link.name, new Set(namesOf(link.tags))]);
      const start = await stored();
      const calls = saved
        .map((link, index) => callFor(tags, link, index))
        .map(([tool, args]) => ({ tool, arguments: args }));
      const { change_id } = await oneCall(server, annotate, 'batch', { calls });
      expect(await stored()).toEqual(
        calls.map(({ arguments: { name, add_tags = [] } }, index) => [
          name ?? `Saved ${index}`,
          new Set([kept, ...add_tags]),
        ]),
      );
      expect(await oneCall(server, annotate, 'undo', { change_id })).toMatchObject({
        complete: true,
        reverted: amount,
      });
      expect(await stored()).toEqual(start);
      expect(namesOf(await app.tags())).toEqual([kept]);
    },
  );

  test('one fact comes from 65,000 characters in one call and 1,000 bytes', async (context) => {
    const { id } = await preservedLink(context.app, 'long');
    const result = await job(context, 1000, 'get_link_content', { link_id: id, find: 'north light' });
    expect(result).toMatchObject({ partial: true, passages: [{ text: expect.stringContaining(FACT) }] });
    expect(result.total_chars).toBeGreaterThan(65_000);
  });

  test('scripts count, retitle and merge among 1,500 links', { timeout: 1_800_000 }, async ({
    app,
    server,
    annotate,
  }) => {
    const library = {
      prefix: '',
      consent: {},
      everyRecord: `(await all.search_links({ collection_id: ${app.home.id} })).map((l) => ({ ...l, title: l.name, notes: l.description, tags: l.tags.map((t) => t.name), added: l.createdAt }))`,
      update:
        '(link_id, { title, notes, tags }) => tools.update_link({ link_id, ...(title ? { name: title } : { description: notes, tags }) })',
      remove: '(link_id) => tools.delete_link({ link_id })',
      tags: [app.word(), app.word()],
      urlOf: (site, name) => app.url(`site${site}/${name}`),
      save: (records) =>
        app.addLinks(records.length, (index) => {
          const { url, title, notes, tags } = records[index];
          return { url, name: title, description: notes, tags };
        }),
      stored: async () =>
        (await app.linksIn()).map(({ url, name, description, tags, createdAt }) => ({
          url,
          title: name,
          notes: description,
          tags: namesOf(tags),
          added: createdAt,
        })),
    };
    await bookmarkJobs(library, server, annotate);
  });

  test('links that differ only by a fragment are named, and make no group', async ({ app, server }) => {
    const url = app.url();
    const [page, part] = await app.addLinks(2, (index) => ({ url: index === 0 ? url : `${url}#comments` }));
    expect(await server.ok('find_duplicate_links', { collection_id: app.home.id })).toMatchObject({
      groups: [],
      notes: [expect.stringContaining(JSON.stringify([[page.id, part.id].sort((a, b) => a - b)]))],
    });
  });

  test('5 duplicate pairs are found among 1,000 in one call and 2,000 bytes', {
    timeout: 600_000,
  }, async (context) => {
    const { app } = context;
    const saved = await app.addLinks(995, () => ({ url: app.url() }));
    const originals = [0, 49, 50, 500, 994].map((index) => saved[index]);
    const copies = await app.addLinks(5, (index) => ({ url: `${originals[index].url}&utm_source=feed` }));
    const result = await job(context, 2000, 'find_duplicate_links', { collection_id: app.home.id });
    expect(result).toMatchObject({
      checked_count: 1000,
      groups: originals.map(({ id }, index) => ({ links: [{ id }, { id: copies[index].id }] })),
    });
  });
}

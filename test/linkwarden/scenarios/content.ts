import { expect, test } from 'vitest';
import { idsOf } from '../app.js';
import { FACT } from '../pages.js';
import { MISSING } from './quirks.js';

export async function preservedLink(app, page = 'article') {
  const link = await app.addLink({ url: app.url(page) });
  return { ...link, lastPreserved: await app.preserved(link.id) };
}

export function contentScenarios(): void {
  test('an article reads as text, with its paragraphs apart', async ({ app, server }) => {
    const { id, name } = await preservedLink(app);
    const article = await server.ok('get_link_content', { link_id: id });
    expect(article).toMatchObject({
      link_id: id,
      title: name,
      offset: 0,
      partial: false,
      next_offset: null,
      untrusted: true,
    });
    expect(article.text).toContain(`full.\n\n${FACT}\n\nEntry`);
    expect(article.text).not.toContain('<');
    expect(article.total_chars).toBe(article.text.length);
  });

  test('slices join up to the whole article, even when asked to exceed the budget', async ({
    app,
    server,
  }) => {
    const link_id = (await preservedLink(app, 'long')).id;
    const first = await server.ok('get_link_content', { link_id, max_chars: 100_000 });
    expect(first).toMatchObject({ partial: true, next_offset: first.text.length });
    const rest = await server.ok('get_link_content', {
      link_id,
      max_chars: 100_000,
      offset: first.next_offset,
    });
    expect(rest.next_offset).toBeNull();
    expect((first.text + rest.text).match(/Entry \d+ of/g)).toHaveLength(420);
    expect(first.text.length + rest.text.length).toBe(first.total_chars);
    expect(await server.fails('get_link_content', { link_id, offset: 999_999 })).toMatch(/smaller offset/);
  });

  test('a passage comes with an offset that a slice can start from', async ({ app, server }) => {
    const link_id = (await preservedLink(app)).id;
    const { passages } = await server.ok('get_link_content', { link_id, find: 'NORTH light' });
    const [{ offset, text }] = passages;
    expect(await server.ok('get_link_content', { link_id, offset, max_chars: text.length })).toMatchObject({
      text,
    });
    const none = await server.ok('get_link_content', { link_id, find: 'submarine' });
    expect(none).toMatchObject({
      match_count: 0,
      passages: [],
      notes: [expect.stringContaining('No match')],
    });
  });

  test('article text stays out of every other result', async ({ app, server }) => {
    const link_id = (await preservedLink(app)).id;
    const results = [
      await server.ok('get_link', { link_id }),
      await server.ok('get_dashboard'),
      await server.ok('search_links', { collection_id: app.home.id }),
      await server.ok('update_link', { link_id, name: 'Log' }),
      await server.ok('set_link_pinned', { link_id, pinned: true }),
      await server.ok('delete_link', { link_id }),
    ];
    expect(results[0].link.preserved.readable).toBe(true);
    expect(JSON.stringify(results)).not.toMatch(/harbour log records|archives\//);
  });

  test('articles are searched exactly when there is Meilisearch', async ({ app, server }) => {
    const { id } = await preservedLink(app);
    await app.putLink(id, {});
    await app.indexed();
    const { links } = await server.ok('search_links', { query: 'crowns', collection_id: app.home.id });
    expect(idsOf(links)).toEqual(app.hasMeilisearch ? [id] : []);
  });

  test('a link without an article says why', async ({ app, server }) => {
    const [note, empty] = [await app.addLink(), await preservedLink(app, 'page')];
    expect(await server.fails('get_link_content', { link_id: note.id })).toMatch(/not a web page/);
    expect(await server.fails('get_link_content', { link_id: empty.id })).toMatch(/no readable copy/);
    expect((await server.ok('get_link', { link_id: empty.id })).link.preserved.readable).toBe(false);
  });

  test('preserving again asks, cannot be undone, and makes a new copy', async ({ app, server }) => {
    const { id, lastPreserved } = await preservedLink(app);
    const result = await server.ok('represerve_link', { link_id: id });
    expect(result).toMatchObject({
      link_id: id,
      queued: true,
      cannot_undo: expect.stringContaining('erased'),
    });
    expect(server.questions).toEqual([expect.stringContaining('cannot be undone')]);
    expect(await app.preserved(id)).not.toBe(lastPreserved);
  });

  test('preserving a link without a URL is an error, though the app says 200', async ({ app, server }) => {
    expect(await server.fails('represerve_link', { link_id: (await app.addLink()).id })).toMatch(
      /no valid URL/,
    );
  });

  test('erasing copies names the links that it could not apply to', async ({ app, server }) => {
    const [page, note] = [await preservedLink(app), await app.addLink()];
    expect(
      await server.ok('delete_link_preservations', { link_ids: [page.id, note.id, MISSING] }),
    ).toMatchObject({
      ...{
        deleted_count: 1,
        link_ids: [page.id],
        without_url_link_ids: [note.id],
        missing_link_ids: [MISSING],
      },
      note: expect.stringContaining('again'),
    });
    expect(server.questions).toEqual([expect.stringContaining(`1 link? Chosen by id: ${page.id}.`)]);
    await expect
      .poll(async () => (await app.link(page.id)).lastPreserved, { timeout: 30_000 })
      .not.toBe(page.lastPreserved);
  });

  test('highlights are listed with their text', async ({ app, server }) => {
    const { id } = await app.addLink();
    await app.highlight(id, 'eleven crowns');
    expect(await server.ok('list_highlights', { link_id: id })).toMatchObject({
      count: 1,
      highlights: [{ text: 'eleven crowns', color: 'yellow' }],
    });
  });

  test('the question before a delete counts the highlights', async ({ app, server }) => {
    const { id } = await app.addLink();
    await app.highlight(id, 'eleven crowns');
    await server.ok('delete_link', { link_id: id });
    expect(server.questions.at(-1)).toContain('It has 1 highlight.');
  });

  test("the queue's counts are the app's", async ({ app, server, skip }) => {
    skip(app.isOld, 'needs 2.14');
    await preservedLink(app);
    const { status, value } = await app.send('GET', '/worker');
    skip(status === 403, 'the account is not the administrator');
    expect(await server.ok('get_worker_stats')).toMatchObject({
      links: { pending: value.link.pending, preserved: value.link.done, failed: value.link.failed },
      search_index: { pending: expect.any(Number), indexed: expect.any(Number) },
    });
  });
}

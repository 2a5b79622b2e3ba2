import { expect, test } from 'vitest';
import { feedOf, pages } from '../pages.js';
import { MISSING } from './quirks.js';

export function feedUrl(app, entries = 0): string {
  pages[`/${app.mark}`] = feedOf(Array.from({ length: entries }, () => app.url()));
  return app.url(app.mark);
}

export function feedScenarios(): void {
  test('a feed fills the collection of that name, and its links outlive it', async ({ app, server }) => {
    const feed = { name: app.word(), url: feedUrl(app, 2) };
    const { created } = await server.ok('create_rss_subscription', {
      ...feed,
      collection_name: app.home.name,
    });
    const shown = { ...feed, collection: { id: app.home.id, name: app.home.name } };
    expect(created).toMatchObject(shown);
    expect((await server.ok('list_rss_subscriptions')).subscriptions).toContainEqual(
      expect.objectContaining(shown),
    );

    const result = await server.ok('delete_rss_subscription', { rss_subscription_id: created.id });
    expect(result).toMatchObject({
      deleted_rss_subscription_id: created.id,
      cannot_undo: expect.any(String),
    });
    expect(server.questions).toHaveLength(1);
    expect(await app.feeds()).toEqual([]);
    await expect.poll(() => app.collections(), { timeout: 30_000 }).toMatchObject([{ _count: { links: 2 } }]);
  });

  test('a name that is taken is refused before any collection is made', async ({ app, server }) => {
    const feed = { name: app.word(), url: feedUrl(app) };
    await server.ok('create_rss_subscription', { ...feed, collection_id: app.home.id });
    const error = await server.fails('create_rss_subscription', { ...feed, collection_name: app.word() });
    expect(error).toMatch(/already has that name/);
    expect(await app.collections()).toHaveLength(1);
  });

  test('a page that is no feed leaves no subscription behind', async ({ app, server, skip }) => {
    skip(app.isOld, 'needs 2.14');
    const args = { name: app.word(), url: app.url(), collection_id: app.home.id };
    expect(await server.fails('create_rss_subscription', args)).toMatch(/could not read a feed/);
    expect(await app.feeds()).toEqual([]);
  });

  test('nobody is asked about a subscription that does not exist', async ({ server }) => {
    expect(await server.fails('delete_rss_subscription', { rss_subscription_id: MISSING })).toMatch(
      /Not found/,
    );
    expect(server.questions).toEqual([]);
  });
}

import { expect, test as plainTest } from 'vitest';
import { startServer } from './server.js';
import { startStandIn } from './stand-in/index.js';

// Instances and accounts that the live suite cannot count on.
const test = plainTest.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  async standIn({}, use) {
    const standIn = await startStandIn();
    await use(standIn);
    await standIn.close();
    expect(standIn.problems).toEqual([]);
  },
  async client({ standIn }, use) {
    const client = await startServer(standIn);
    await use(client);
    await client.close();
  },
});

test('a bad token is blamed on the token, not on a missing link', async ({ standIn }) => {
  const client = await startServer({ url: standIn.url, token: 'revoked-token-0123456789' });
  expect(await client.fails('get_link', { link_id: 1 })).toContain('LINKWARDEN_TOKEN');
  expect(await client.fails('bulk_delete_links', { link_ids: [1] })).toContain('LINKWARDEN_TOKEN');
  await client.close();
});

test('an account that forbids duplicates is told that the URL is saved', async ({ standIn, client }) => {
  standIn.state.preventDuplicateLinks = true;
  const { url } = standIn.state.addLink({ url: `${standIn.url}/page` });
  expect(await client.fails('create_link', { url })).toMatch(/already saved/);
  expect(standIn.state.links.size).toBe(1);
});

test('when a crashed subscription cannot be removed, the outcome is unknown', async ({ standIn, client }) => {
  standIn.state.subscriptions.delete = () => {
    throw new Error('The database is down');
  };
  const error = await client.fails('create_rss_subscription', { name: 'News', url: `${standIn.url}/page` });
  expect(error).toMatch(/Outcome unknown.*list_rss_subscriptions/);
  expect(standIn.state.subscriptions.size).toBe(1);
  expect(standIn.problems.splice(0)).toEqual([expect.stringContaining('DELETE /api/v1/rss/1 500')]);
});

test('a link that waits for the worker is said to, and shows no stale text', async ({ standIn, client }) => {
  const { id } = standIn.state.addLink({ url: `${standIn.url}/page`, textContent: 'The page before' });
  expect(await client.fails('get_link_content', { link_id: id })).toMatch(/not preserved yet/);
});

test("past Meilisearch's last hit, a search warns and a bulk change is refused", async ({
  standIn,
  client,
}) => {
  standIn.state.meilisearch = true;
  for (let count = 0; count < 1001; count++) standIn.state.addLink({ name: 'common' });
  const { notes } = await client.ok('search_links', { query: 'common' });
  const none = await client.ok('search_links', { query: 'common tag:*' });
  expect(none).toMatchObject({ count: 0, next_cursor: null, count_is_total: false });
  expect(notes).toEqual([expect.stringContaining('may be missing')]);
  expect(await client.fails('retag_links', { query: 'common', add_tags: ['x'] })).toMatch(
    /Nothing was changed/,
  );
  expect(standIn.state.tags.size).toBe(0);
});

test('with Meilisearch, a bulk change takes no word as a prefix', async ({ standIn, client }) => {
  standIn.state.meilisearch = true;
  const [rust] = ['rust', 'rustic'].map((name) => standIn.state.addLink({ name }));
  expect(await client.ok('search_links', { query: 'rust' })).toMatchObject({ count: 2 });
  await client.ok('retag_links', { query: 'rust', add_tags: ['code'] });
  expect([...standIn.state.findTag('code').linkIds]).toEqual([rust.id]);
});

test.for([true, false])(
  'links that Meilisearch has yet to index are found by URL and site (deprecated routes: %s)',
  async (deprecatedRoutes, { standIn, client }) => {
    const { state } = standIn;
    Object.assign(state, { meilisearch: true, deprecatedRoutes });
    const { id, url } = state.addLink({ url: `${standIn.url}/page` });
    state.unindexed.add(id);
    for (let count = 0; count < 200; count++) state.addLink({});
    expect(await client.ok('save_links', { links: [{ url }] })).toMatchObject({
      already_saved: [{ link_id: id }],
    });
    expect(await client.ok('search_links', { query: 'site:127.0.0.1' })).toMatchObject({ links: [{ id }] });
    expect(state.links.size).toBe(201);
  },
);

test('after: reads back no further than its date, and misses nothing', async ({ standIn, client }) => {
  const start = Date.parse('2020-01-01');
  for (let day = 0; day < 1000; day++)
    standIn.state.addLink({ createdAt: new Date(start + day * 86_400_000).toISOString() });
  const query = `after:${standIn.state.links.get(881).createdAt}`;
  expect(await client.ok('retag_links', { query, add_tags: ['recent'] })).toMatchObject({
    updated_count: 120,
  });
  // The change is planned before its question, and again after it.
  const pages = ['none', '951', '901'];
  const searches = standIn.requests.filter(({ path }) => path.endsWith('/search'));
  expect(searches.map(({ query }) => query.cursor ?? 'none')).toEqual([...pages, ...pages]);
});

test('one call retags 5,000 links after one question', { timeout: 600_000 }, async ({ standIn, client }) => {
  for (let count = 0; count < 5000; count++) standIn.state.addLink({ tags: ['old'] });
  const swap = { query: 'tag:old', add_tags: ['new'], remove_tags: ['old'] };
  const { structuredContent } = await client.call('retag_links', swap, { timeout: 600_000 });
  expect(structuredContent).toMatchObject({ updated_count: 5000 });
  expect(client.questions).toEqual([expect.stringContaining('5000 links')]);
  expect(['old', 'new'].map((name) => standIn.state.findTag(name).linkIds.size)).toEqual([0, 5000]);
});

test('by default, no tool hands the app a loopback URL', async ({ standIn }) => {
  const client = await startServer(standIn, { env: { LINKWARDEN_ALLOW_LOOPBACK_URLS: undefined } });
  const [url, link] = [`${standIn.url}/page`, standIn.state.addLink({})];
  const calls = {
    create_link: { url },
    save_links: { links: [{ url }] },
    update_link: { link_id: link.id, url },
    create_rss_subscription: { name: 'News', url },
  };
  for (const [tool, args] of Object.entries(calls))
    expect(await client.fails(tool, args)).toMatch(/loopback/i);
  expect(standIn.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  await client.close();
});

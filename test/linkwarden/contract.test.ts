import { afterAll, expect, test } from 'vitest';
import { connect } from '../support/client.js';
import { everyCall } from './calls.js';
import { startServer } from './server.js';
import { startStandIn } from './stand-in/index.js';

/** R reads, W writes, D is marked destructive. A star marks a required argument. */
const CLASSIC = {
  search_links: 'R query collection_id tag_id pinned_only sort cursor limit',
  get_link: 'R link_id*',
  get_link_content: 'R link_id* offset max_chars find',
  list_collections: 'R',
  get_collection: 'R collection_id*',
  list_tags: 'R search sort cursor',
  get_tag: 'R tag_id*',
  get_current_user: 'R',
  get_dashboard: 'R',
  list_rss_subscriptions: 'R',
  get_worker_stats: 'R',
  create_link: 'W url* name description collection_id collection_name tags',
  update_link: 'D link_id* name url description collection_id tags confirm_token',
  set_link_pinned: 'W link_id* pinned*',
  delete_link: 'D link_id* confirm_token',
  bulk_update_links: 'D link_ids* tags* replace_tags* collection_id confirm_token',
  bulk_delete_links: 'D link_ids* confirm_token',
  represerve_link: 'D link_id* confirm_token',
  delete_link_preservations: 'D link_ids* confirm_token',
  create_collection: 'W name* description parent_id color',
  update_collection: 'W collection_id* name description parent_id is_public color confirm_token',
  delete_collection: 'D collection_id* confirm_token',
  create_tags:
    'W names* archive_as_screenshot archive_as_pdf archive_as_readable archive_as_monolith archive_as_wayback_machine ai_tag',
  rename_tag: 'D tag_id* name* confirm_token',
  delete_tags: 'D tag_ids* confirm_token',
  merge_tags: 'D tag_ids* new_name* confirm_token',
  create_rss_subscription: 'W name* url* collection_id collection_name',
  delete_rss_subscription: 'D rss_subscription_id* confirm_token',
};

const standIn = await startStandIn();
afterAll(() => standIn.close());

async function listed(env: Record<string, string>) {
  const server = await startServer(standIn, { env });
  await server.close();
  return server.tools;
}

const namesIn = async (env) => (await listed(env)).map(({ name }) => name).sort();

test('the classic preset is the 28 tools, with their kinds and arguments', async () => {
  const tools = await listed({ LINKWARDEN_ALLOW_TOOLS: 'classic' });
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(CLASSIC).sort());
  for (const { name, annotations, inputSchema } of tools) {
    const [kind, ...args] = CLASSIC[name].split(' ');
    const { properties = {}, required = [] } = inputSchema;
    const offered = Object.keys(properties).map((key) => (required.includes(key) ? `${key}*` : key));
    expect(offered, name).toEqual(expect.arrayContaining(args));
    expect(required.length, name).toBe(args.filter((arg) => arg.endsWith('*')).length);
    expect(annotations.readOnlyHint ? 'R' : annotations.destructiveHint ? 'D' : 'W', name).toBe(kind);
  }
});

test('their names, descriptions and input schemas fit in 18,000 bytes', async ({ annotate }) => {
  const tools = await listed({ LINKWARDEN_ALLOW_TOOLS: 'classic' });
  const shown = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const bytes = Buffer.byteLength(JSON.stringify(shown));
  await annotate(`${bytes} bytes`);
  expect(bytes).toBeLessThanOrEqual(18_000);
});

test('the essential preset is eight tools, less those denied', async () => {
  const env = { LINKWARDEN_ALLOW_TOOLS: 'essential' };
  const reads = ['get_link', 'get_link_content', 'list_collections', 'list_tags', 'search_links'];
  expect(await namesIn(env)).toEqual([...reads, 'create_link', 'delete_link', 'update_link'].sort());
  expect(await namesIn({ ...env, LINKWARDEN_READ_ONLY: 'true' })).toEqual(reads);
  expect(await namesIn({ ...env, LINKWARDEN_DENY_TOOLS: 'delete_*,create_link,update_link' })).toEqual(reads);
});

test('every tool has an example call, which succeeds and writes unless it is a read', async () => {
  const server = await startServer(standIn, { env: { LINKWARDEN_URL: `${standIn.url}/api/v1/` } });
  expect(server.tools.map(({ name }) => name).sort()).toEqual(
    [...Object.keys(everyCall), 'get_change', 'list_changes', 'undo'].sort(),
  );
  for (const { name, annotations } of server.tools.filter(({ name }) => name in everyCall)) {
    standIn.requests.length = 0;
    await server.ok(name, everyCall[name](standIn));
    expect(
      standIn.requests.every(({ method }) => method === 'GET'),
      name,
    ).toBe(annotations.readOnlyHint);
  }
  await server.close();
  expect(standIn.problems).toEqual([]);
});

test('without settings the tools are listed, and a call says what to set', async () => {
  const server = await connect({ server: 'linkwarden', env: { LINKWARDEN_URL: standIn.url } });
  expect(await server.fails('get_current_user')).toContain('LINKWARDEN_TOKEN');
  await server.close();
});

test('ELICITATION=false replaces the question with a token', async () => {
  const server = await startServer(standIn, { env: { ELICITATION: 'false' } });
  const args = everyCall.delete_link(standIn);
  const { confirm_token } = await server.ok('delete_link', args);
  expect(standIn.state.links.has(args.link_id)).toBe(true);
  await server.ok('delete_link', { ...args, confirm_token });
  expect(standIn.state.links.has(args.link_id)).toBe(false);
  expect(server.questions).toEqual([]);
  await server.close();
});

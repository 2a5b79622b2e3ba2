import { randomUUID } from 'node:crypto';
import type { Account } from './app.js';
import { feedOf, pages } from './pages.js';
import type { StandIn } from './stand-in/index.js';
import { OWNER } from './stand-in/state.js';

export function serverEnv({ url, token }: Account): Record<string, string> {
  return { LINKWARDEN_URL: url, LINKWARDEN_TOKEN: token, LINKWARDEN_ALLOW_LOOPBACK_URLS: 'true' };
}

const word = () => `w${randomUUID().slice(0, 8)}`;
const url = (standIn: StandIn) => `${standIn.url}/pages/${word()}`;
const link = (standIn: StandIn, fields = {}) =>
  standIn.state.addLink({ name: word(), url: url(standIn), ...fields });
const collection = ({ state }: StandIn) => state.addCollection({ name: word() });

function preserved(standIn: StandIn) {
  const saved = link(standIn);
  standIn.state.preserve(saved, pages['/article']);
  return saved;
}

function usedTag(standIn: StandIn) {
  const name = word();
  link(standIn, { tags: [name] });
  return standIn.state.findTag(name);
}

/** An account may have only 20, so each new one replaces the rest. */
function subscription(standIn: StandIn) {
  const { state } = standIn;
  const feed = { ...state.row('subscription'), name: word(), url: url(standIn), ownerId: OWNER };
  state.subscriptions.clear();
  state.subscriptions.set(feed.id, { ...feed, collectionId: collection(standIn).id, lastBuildDate: null });
  return feed;
}

/** For each tool, seeds fresh records and gives arguments with which the call succeeds, and writes if it can. */
export const everyCall: Record<string, (standIn: StandIn) => Record<string, unknown>> = {
  search_links: (s) => ({ query: link(s).name }),
  get_link: (s) => ({ link_id: link(s).id }),
  get_link_content: (s) => ({ link_id: preserved(s).id }),
  get_dashboard: (s) => link(s) && {},
  get_current_user: () => ({}),
  get_worker_stats: () => ({}),
  list_highlights: (s) => ({ link_id: link(s).id }),
  find_duplicate_links: (s) => {
    const collectionId = collection(s).id;
    link(s, { collectionId, url: `${link(s, { collectionId }).url}?utm_source=feed` });
    return { collection_id: collectionId };
  },
  create_link: (s) => ({ url: url(s), collection_id: collection(s).id }),
  save_links: (s) => ({ links: [{ url: url(s) }, { url: url(s) }], collection_id: collection(s).id }),
  update_link: (s) => ({ link_id: link(s).id, name: word() }),
  set_link_pinned: (s) => ({ link_id: link(s).id, pinned: true }),
  delete_link: (s) => ({ link_id: link(s).id }),
  bulk_update_links: (s) => ({
    link_ids: [link(s).id, link(s).id],
    tags: [usedTag(s).name],
    replace_tags: false,
  }),
  retag_links: (s) => ({ link_ids: [link(s).id, link(s).id], add_tags: [usedTag(s).name] }),
  bulk_delete_links: (s) => ({ link_ids: [link(s).id, link(s).id] }),
  represerve_link: (s) => ({ link_id: preserved(s).id }),
  delete_link_preservations: (s) => ({ link_ids: [preserved(s).id] }),

  list_collections: (s) => collection(s) && {},
  get_collection: (s) => ({ collection_id: collection(s).id }),
  create_collection: () => ({ name: word() }),
  update_collection: (s) => ({ collection_id: collection(s).id, name: word() }),
  delete_collection: (s) => ({ collection_id: collection(s).id }),

  list_tags: (s) => ({ search: usedTag(s).name }),
  get_tag: (s) => ({ tag_id: usedTag(s).id }),
  create_tags: () => ({ names: [word()] }),
  rename_tag: (s) => ({ tag_id: usedTag(s).id, name: word() }),
  delete_tags: (s) => ({ tag_ids: [usedTag(s).id] }),
  merge_tags: (s) => ({ tag_ids: [usedTag(s).id, usedTag(s).id], new_name: word() }),

  run_read_script: (s) => ({ code: `return tools.get_link({ link_id: ${link(s).id} });` }),
  run_write_script: (s) => ({
    code: `for (const link_id of [${[link(s).id, link(s).id]}]) await tools.update_link({ link_id, name: '${word()}' });`,
  }),
  batch: (s) => ({
    calls: [0, 1].map(() => ({ tool: 'update_link', arguments: { link_id: link(s).id, name: word() } })),
  }),

  list_rss_subscriptions: (s) => subscription(s) && {},
  create_rss_subscription: (s) => {
    s.state.subscriptions.clear();
    s.state.pages['/feed'] = feedOf([url(s)]);
    return { name: word(), url: `${s.url}/feed`, collection_id: collection(s).id };
  },
  delete_rss_subscription: (s) => ({ rss_subscription_id: subscription(s).id }),
};

import * as z from 'zod';
import { collectionFor } from './collections.js';
import { type Call, crash, data, ok, type Routes, refuse, withBody } from './replies.js';
import { OWNER, titleOf } from './state.js';

const NewSubscription = z.object({
  name: z.string().max(50),
  url: z.url().max(2048),
  collectionId: z.number().optional(),
  collectionName: z.string().max(50).optional(),
});

const feedsOf = ({ state, userId }: Call) =>
  [...state.subscriptions.values()].filter((feed) => feed.ownerId === userId);

function subscribe(call: Call, { name, url, collectionId, collectionName }) {
  const { state, userId } = call;
  if (feedsOf(call).length >= 20) return refuse(403, 'You have reached the limit of 20 RSS subscriptions.');
  const collection = collectionFor(call, collectionId, collectionName);
  if (!collection) return refuse(403, 'You do not have permission to add a link to this collection');
  if (feedsOf(call).some((feed) => feed.name === name)) {
    return refuse(400, 'RSS Subscription with that name already exists');
  }
  const feed = { ...state.row('subscription'), name, url, collectionId: collection.id, ownerId: userId };
  state.subscriptions.set(feed.id, { ...feed, lastBuildDate: null });

  const xml = state.pageAt(url);
  if (!xml?.includes('<rss')) return crash();
  for (const [item] of xml.matchAll(/<item>.*?<\/item>/gs)) {
    const address = item.match(/<link>(.*?)<\/link>/)[1];
    state.requeue(state.addLink({ name: titleOf(item), url: address, collectionId: collection.id }));
  }
  state.subscriptions.get(feed.id).lastBuildDate = state.now();
  return ok({ ...feed, lastBuildDate: null });
}

export const accountRoutes: Routes = {
  'GET /users/me': ({ state, userId }) => {
    const username = userId === OWNER ? 'owner' : 'member';
    return ok({
      ...{ id: userId, uuid: `uuid-of-${username}`, username, name: `Test ${username}`, isPrivate: false },
      ...{ email: `${username}@example.org`, subscription: { active: false, quantity: 0 } },
      ...{
        archiveAsScreenshot: false,
        archiveAsMonolith: false,
        archiveAsPDF: false,
        archiveAsReadable: true,
      },
      ...{ archiveAsWaybackMachine: false, aiTaggingMethod: 'DISABLED', aiPredefinedTags: [] },
      preventDuplicateLinks: state.preventDuplicateLinks,
      hasUnIndexedLinks: !state.meilisearch && state.links.size > 0,
    });
  },

  'GET /config': ({ state }) => ok({ INSTANCE_VERSION: state.version }),

  'POST /migration': withBody(
    z.object({ format: z.literal(0), data: z.string() }),
    ({ state, userId }, { data }) => {
      for (const { name, links } of JSON.parse(data).collections) {
        const collectionId = state.addCollection({ name, ownerId: userId }).id;
        for (const { createdAt, ...link } of links)
          state.addLink({ ...link, collectionId, importDate: createdAt });
      }
      return ok('Success.');
    },
  ),

  'GET /worker': ({ state, userId }) => {
    if (userId !== OWNER) return refuse(403, 'Forbidden.');
    const link = { pending: 0, done: 0, failed: 0 };
    for (const { id, lastPreserved } of state.links.values()) {
      if (lastPreserved === null) link.pending += 1;
      else link[state.articles.has(id) ? 'done' : 'failed'] += 1;
    }
    const done = state.meilisearch ? state.links.size : 0;
    return data({ link, search: { pending: state.links.size - done, done } });
  },

  'GET /rss': (call) => {
    const nameOf = (feed) => call.state.collections.get(feed.collectionId).name;
    return ok(feedsOf(call).map((feed) => ({ ...feed, collection: { name: nameOf(feed) } })));
  },

  'POST /rss': withBody(NewSubscription, subscribe),

  'DELETE /rss/{id}': ({ state, userId, id }) => {
    const feed = state.subscriptions.get(id);
    if (!feed) return refuse(404, 'RSS subscription not found.');
    if (feed.ownerId !== userId) return refuse(403, 'Permission denied.');
    state.subscriptions.delete(id);
    return ok('RSS subscription deleted.');
  },
};

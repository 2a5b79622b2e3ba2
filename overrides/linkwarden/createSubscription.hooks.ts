import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['createSubscription'] = {
  // The app stores a subscription before it reads the feed, and keeps it when that crashes.
  async cleanUp({ request: { body }, read, write }) {
    const kept = (await read.listSubscriptions({})).find(
      ({ name, url }) => name === body.name && url === body.url,
    );
    if (!kept) return undefined;
    return {
      writes: [write.deleteSubscription({ path: { id: kept.id } })],
      say: "Linkwarden could not read a feed at that URL, so there is no subscription. Give the feed's own address, not the site's.",
    };
  },
};

import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['deleteSubscription'] = {
  // No route reads one subscription, and nobody should be asked about one that does not exist.
  async check({ request, read, refuse }) {
    if ((await read.listSubscriptions({})).some(({ id }) => id === request.path.id)) return;
    throw refuse('Not found. No subscription has that id; list_rss_subscriptions has them all.', 'not-found');
  },
};

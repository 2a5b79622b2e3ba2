import type { Context, Hooks } from '../../generated/linkwarden/handlers.js';

const exists = async ({ read }: Context, id: number): Promise<boolean> =>
  (await read.listSubscriptions({})).some((feed) => feed.id === id);

export const hooks: Hooks['deleteSubscription'] = {
  // No route reads one subscription, and nobody should be asked about one that does not exist.
  async check(context) {
    if (await exists(context, context.request.path.id)) return;
    throw context.refuse(
      'Not found. No subscription has that id; list_rss_subscriptions has them all.',
      'not-found',
    );
  },

  async foresee({ request: { path }, read }) {
    const was = (await read.listSubscriptions({})).find(({ id }) => id === path.id);
    return [{ kind: 'feed_subscription', effect: 'delete', was }];
  },

  isDone: async (context) => !(await exists(context, context.request.path.id)),
};

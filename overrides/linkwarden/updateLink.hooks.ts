import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { collectionById } from './lib/collections.js';
import { isPinned } from './lib/query.js';

/** For a pin or an unpin: whether the link was pinned. */
type Before = boolean | null;

export const hooks: Hooks<Before>['updateLink'] = {
  // The app lets an owner move a link into a collection that is merely shared with them, and never back.
  async check(context) {
    const { request, current, refuse } = context;
    const targetId = request.body?.collection?.id;
    if (targetId === undefined || targetId === current.collectionId) return;
    const [me, target] = await Promise.all([
      context.read.getCurrentUser({}),
      collectionById(context, targetId),
    ]);
    if (target.ownerId !== me.id || current.collection.ownerId !== me.id) {
      throw refuse(
        'A link can only move between collections that this account owns. create_link can save a copy.',
      );
    }
  },

  saveBefore: async ({ request, current }) => (request.body?.pinnedBy ? isPinned(current) : null),

  // Sending back the empty list that the read gave would be refused for a member who may only read.
  async revert({ before, path, declared, read, write }) {
    if (before === null) return declared();
    const me = await read.getCurrentUser({});
    return [write.updateLink({ path, body: { pinnedBy: [before ? { id: me.id } : {}] } })];
  },
};

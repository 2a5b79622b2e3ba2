import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { collectionById, contentsOf } from './lib/collections.js';

export const hooks: Hooks<never, number>['createCollection'] = {
  async cannotUndo(context) {
    const { parentId } = context.request.body;
    if (!parentId) return undefined;
    const [me, parent] = await Promise.all([
      context.read.getCurrentUser({}),
      collectionById(context, parentId),
    ]);
    return parent.ownerId === me.id
      ? undefined
      : "It belongs to its parent's owner, who alone can delete it.";
  },

  async sideEffects(context) {
    const { parentId = null } = context.request.body;
    const ownerId = parentId
      ? (await collectionById(context, parentId)).ownerId
      : (await context.read.getCurrentUser({})).id;
    return [
      {
        kind: 'collection',
        effect: 'update',
        fields: { parentId, ownerId, isPublic: false, members: [], _count: { links: 0 } },
      },
    ];
  },

  saveAfter: async ({ reply }) => reply.id,

  async revert({ after: id, declared }) {
    const steps = await declared();
    if (!id) return steps;
    return steps.map((step) =>
      step.skippingIf(async (context) => {
        const { collections, links, feeds } = await contentsOf(context, id);
        return collections + links + feeds > 0
          ? `Collection ${id} stays, because it is not empty.`
          : undefined;
      }),
    );
  },
};

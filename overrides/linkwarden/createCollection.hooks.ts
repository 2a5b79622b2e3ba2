import type { Hooks } from '../../generated/linkwarden/handlers.js';

export const hooks: Hooks['createCollection'] = {
  async cannotUndo(context) {
    const { parentId } = context.request.body;
    if (!parentId) return undefined;
    const [me, parent] = await Promise.all([
      context.read.getCurrentUser({}),
      context.records.collection.require(parentId),
    ]);
    return parent.ownerId === me.id
      ? undefined
      : "A collection inside another account's belongs to that owner, who alone can delete it.";
  },

  async sideEffects(context) {
    const { parentId = null } = context.request.body;
    const ownerId = parentId
      ? (await context.records.collection.require(parentId)).ownerId
      : (await context.read.getCurrentUser({})).id;
    return [
      {
        kind: 'collection',
        effect: 'update',
        fields: { parentId, ownerId, isPublic: false, members: [], _count: { links: 0 } },
      },
    ];
  },
};

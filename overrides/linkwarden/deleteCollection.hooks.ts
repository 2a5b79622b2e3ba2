import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { contentsOf, subtreeOf } from './lib/collections.js';
import { counted } from './lib/words.js';

export const hooks: Hooks['deleteCollection'] = {
  async check(context) {
    const { request, current, read, refuse } = context;
    if (current?.ownerId !== (await read.getCurrentUser({})).id) {
      throw refuse(
        'Only its owner can delete this collection. To end your membership instead, leave it in Linkwarden.',
        'unauthorized',
      );
    }
    if ((await subtreeOf(context, request.path.id)).some(({ id }) => id === current.parentId)) {
      throw refuse(
        'This collection is inside itself, and Linkwarden would never finish deleting it. First call update_collection with parent_id 0.',
      );
    }
  },

  async question(context) {
    const { collections, links, feeds } = await contentsOf(context, context.request.path.id);
    return `With it go ${counted(collections, 'sub-collection')}, ${counted(links, 'link')} and ${counted(feeds, 'feed subscription')}.`;
  },
};

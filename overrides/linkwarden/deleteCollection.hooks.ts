import type { Foreseen, Hooks } from '../../generated/linkwarden/handlers.js';
import { linksIn } from './lib/foresight.js';

export const hooks: Hooks['deleteCollection'] = {
  async check(context) {
    const { current, read, refuse } = context;
    if (current?.ownerId !== (await read.getCurrentUser({})).id) {
      throw refuse(
        'Only its owner can delete this collection. To end your membership instead, leave it in Linkwarden.',
        'unauthorized',
      );
    }
  },

  async sideEffects(context) {
    const tree = (await context.records.collection.list()).withDescendants(context.request.path.id);
    const links = await linksIn(
      context,
      tree.map(({ id }) => ({ collection_id: id })),
    );
    const feeds = (await context.read.listSubscriptions({})).filter(({ collectionId }) =>
      tree.some(({ id }) => id === collectionId),
    );
    const gone = (kind: string, records: { id: number }[]): Foreseen[] =>
      records.map(({ id }) => ({ kind, effect: 'delete', id }));
    const tagIds = new Set(links.flatMap(({ tags }) => tags.map(({ id }) => id)));
    // Without fields, their counts of links are left unknown.
    const tags = [...tagIds].map((id): Foreseen => ({ kind: 'tag', effect: 'update', id }));
    return [
      ...gone('collection', tree),
      ...gone('link', links),
      ...gone('feed_subscription', feeds),
      ...tags,
    ];
  },
};

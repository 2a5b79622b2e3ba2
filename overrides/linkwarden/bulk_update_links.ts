import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { chosenById, leftOutIds } from '../common/words.js';
import { linksById } from './lib/by-id.js';
import { collectionById } from './lib/collections.js';
import { planRetag } from './lib/retag.js';
import { storedNames } from './lib/tags.js';

export const handler: Handlers['bulk_update_links'] = async (args, context) => {
  const { found, missing } = await linksById(context, args.link_ids);
  const collection =
    args.collection_id === undefined ? undefined : await collectionById(context, args.collection_id);
  const { plan, unchanged } = await planRetag(context, found, {
    add: storedNames(args.tags),
    remove: args.replace_tags ? 'others' : [],
    target: collection && { id: collection.id, place: `collection ${collection.id}`, writes: [] },
    chosen: chosenById(found.map(({ id }) => id)),
  });
  return {
    ...plan,
    warnings: leftOutIds(missing, 'not found'),
    result: ({ succeeded }) => ({
      updated_count: succeeded.length,
      updated_link_ids: succeeded.map(Number),
      unchanged_link_ids: unchanged,
      missing_link_ids: missing,
    }),
  };
};

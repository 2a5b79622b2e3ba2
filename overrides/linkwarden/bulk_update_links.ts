import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { linksById } from './lib/by-id.js';
import { planRetag } from './lib/retag.js';
import { storedNames } from './lib/tags.js';

export const handler: Handlers['bulk_update_links'] = async (args, context) => {
  const { found, missing } = await linksById(context, args.link_ids);
  const { plan, unchanged } = await planRetag(context, found, {
    add: storedNames(args.tags),
    removes: () => args.replace_tags,
    moveTo: args.collection_id,
  });
  return {
    ...plan,
    result: ({ succeeded }) => ({
      updated_count: succeeded.length,
      updated_link_ids: succeeded.map(Number),
      unchanged_link_ids: unchanged,
      missing_link_ids: missing,
    }),
  };
};

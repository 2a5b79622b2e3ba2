import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { linksById } from './lib/by-id.js';
import { listed } from './lib/words.js';

export const handler: Handlers['bulk_delete_links'] = async (args, context) => {
  const { found, missing } = await linksById(context, args.link_ids);
  return {
    each: found.map(({ id }) => ({ id, writes: [context.write.deleteLink({ path: { id } })] })),
    question: `Delete ${listed(found, 'link')}?`,
    result: ({ succeeded }) => ({
      deleted_count: succeeded.length,
      deleted_link_ids: succeeded.map(Number),
      missing_link_ids: missing,
    }),
  };
};

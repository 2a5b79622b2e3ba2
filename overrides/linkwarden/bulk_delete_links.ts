import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { chosenById, count, leftOutIds } from '../common/words.js';
import { linksById } from './lib/by-id.js';

export const handler: Handlers['bulk_delete_links'] = async (args, context) => {
  const { found, missing } = await linksById(context, args.link_ids);
  return {
    each: found.map(({ id }) => ({ id, writes: [context.write.deleteLink({ path: { id } })] })),
    question: `Delete ${count(found.length, 'link')}? ${chosenById(found.map(({ id }) => id))}`,
    warnings: leftOutIds(missing, 'not found'),
    result: ({ succeeded }) => ({
      deleted_count: succeeded.length,
      deleted_link_ids: succeeded.map(Number),
      missing_link_ids: missing,
    }),
  };
};

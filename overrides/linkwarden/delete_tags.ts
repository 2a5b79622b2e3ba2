import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { chosenById, count, leftOutIds } from '../common/words.js';
import { tagsById } from './lib/by-id.js';

export const handler: Handlers['delete_tags'] = async (args, context) => {
  const { found, missing } = await tagsById(context, args.tag_ids);
  const uses = found.reduce((sum, tag) => sum + (tag._count?.links ?? 0), 0);
  return {
    each: found.map(({ id }) => ({ id, writes: [context.write.deleteTag({ path: { id } })] })),
    question: `Delete ${count(found.length, 'tag')}, used ${count(uses, 'time')}? ${chosenById(found.map(({ id }) => id))} The links stay.`,
    warnings: leftOutIds(missing, 'not found'),
    result: ({ succeeded }) => ({
      deleted_count: succeeded.length,
      deleted_tag_ids: succeeded.map(Number),
      missing_tag_ids: missing,
    }),
  };
};

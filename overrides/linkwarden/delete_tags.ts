import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { tagsById } from './lib/by-id.js';
import { counted, listed } from './lib/words.js';

export const handler: Handlers['delete_tags'] = async (args, context) => {
  const { found, missing } = await tagsById(context, args.tag_ids);
  const uses = found.reduce((sum, tag) => sum + (tag._count?.links ?? 0), 0);
  return {
    each: found.map(({ id }) => ({ id, writes: [context.write.deleteTag({ path: { id } })] })),
    question: `Delete ${listed(found, 'tag')}, used ${counted(uses, 'time')}? The links stay.`,
    result: ({ succeeded }) => ({
      deleted_count: succeeded.length,
      deleted_tag_ids: succeeded.map(Number),
      missing_tag_ids: missing,
    }),
  };
};

import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { chosenById, count, leftOutIds } from '../../generated/runtime/words.js';

export const handler: Handlers['delete_link_preservations'] = async (args, context) => {
  const { found, missing } = await context.records.link.requireAny(args.link_ids);
  const pages = found.filter(({ url }) => url);
  return {
    // In a longer list, the app would pass over a link that the account may not touch.
    each: pages.map(({ id }) => ({
      id,
      writes: [context.write.deletePreservations({ body: { linkIds: [id] } })],
    })),
    question: `Erase the preserved copies of ${count(pages.length, 'link')}? ${chosenById(pages.map(({ id }) => id))} If a page is gone, nothing replaces them.`,
    warnings: leftOutIds(missing, 'not found'),
    result: ({ succeeded }) => ({
      deleted_count: succeeded.length,
      link_ids: succeeded.map(Number),
      missing_link_ids: missing,
      without_url_link_ids: found.filter(({ url }) => !url).map(({ id }) => id),
      note: 'Linkwarden erases the copies in the background, then fetches the pages again.',
    }),
  };
};

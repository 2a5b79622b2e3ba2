import type { Context, Handlers } from '../../generated/linkwarden/handlers.js';
import { count, firstFew } from '../../generated/runtime/words.js';
import { differByTracking } from '../common/duplicates.js';
import { destinationOf } from './lib/collections.js';
import { appSearch, databaseSearch } from './lib/listing.js';
import { twinsOf } from './lib/saved-urls.js';

export const handler: Handlers['create_link'] = async (args, context) => {
  const [{ id, writes, warnings }, duplicates] = await Promise.all([
    destinationOf(args, context),
    duplicateWarnings(context, args.url),
  ]);
  const create = context.write.createLink({ body: { ...context.request.body, collection: { id } } });
  return {
    writes: [...writes, create],
    warnings: [...warnings, ...duplicates],
    // Only this reply leaves out the pins.
    result: (done) => ({ ...done.replyOf(create), pinnedBy: [] }),
  };
};

/** Only the first pages are read: this feeds a warning, so it must neither slow a save nor stop one. */
async function duplicateWarnings(context: Context, url: string): Promise<string[]> {
  const twins = await databaseSearch(context)
    .then((search = appSearch(context, { bestEffort: true })) => twinsOf(url, search, 1))
    .catch(() => undefined);
  if (!twins) return ['The saved links could not be read, so this URL may now be saved twice.'];
  if (twins.length === 0) return [];
  const how = twins.every((link) => differByTracking(link.url ?? '', url))
    ? ', apart from tracking parameters'
    : '';
  const ids = firstFew(twins.map(({ id }) => String(id)));
  return [`This URL was already saved, in ${count(twins.length, 'link')} (${ids})${how}. This is one more.`];
}

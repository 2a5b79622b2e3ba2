import type { Context, Handlers } from '../../generated/linkwarden/handlers.js';
import { count, firstFew } from '../../generated/runtime/words.js';
import { duplicateKey } from '../common/duplicates.js';
import { destinationOf } from './lib/collections.js';
import { searchablePart } from './lib/query.js';

export const handler: Handlers['create_link'] = async (args, context) => {
  const [{ id, writes }, warnings] = await Promise.all([
    destinationOf(args, context),
    duplicateWarnings(context, args.url),
  ]);
  const create = context.write.createLink({ body: { ...context.request.body, collection: { id } } });
  return {
    writes: [...writes, create],
    warnings,
    // Only this reply leaves out the pins.
    result: (done) => ({ ...done.replyOf(create), pinnedBy: [] }),
  };
};

/** One page of one search: it only feeds a warning, so it must neither slow a save nor stop one. */
async function duplicateWarnings({ read }: Context, url: string): Promise<string[]> {
  const searchQueryString = searchablePart(url.trim().replace(/^https?:\/\/(www\.)?|\/$/gi, ''));
  const page = await read
    .searchLinks({ query: { searchQueryString } }, { bestEffort: true })
    .catch(() => undefined);
  if (!page) return ['The saved links could not be read, so this URL may now be saved twice.'];
  const hits = Array.isArray(page) ? [] : page.links;
  const twins = hits.filter((link) => duplicateKey(link.url ?? '') === duplicateKey(url));
  return twins.length > 0
    ? [
        `This URL was already saved, in ${count(twins.length, 'link')} (${firstFew(twins.map(({ id }) => String(id)))}). This is one more.`,
      ]
    : [];
}

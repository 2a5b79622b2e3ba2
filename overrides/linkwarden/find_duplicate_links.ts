import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { fragmentNote, groupDuplicates } from '../common/duplicates.js';
import { take } from './lib/listing.js';
import { doubtsAbout, findLinks } from './lib/search.js';

export const handler: Handlers['find_duplicate_links'] = async (args, context) => {
  const matches = await findLinks(context, args, { newestFirst: true });
  const links = (await take(matches.links)).reverse();
  const groups = groupDuplicates(links, (link) => link.url).map((group) => ({
    links: group.map(({ id, url, collectionId }) => ({ id, url, collection_id: collectionId })),
  }));
  const near = fragmentNote(links);
  const notes = [...(await doubtsAbout(context, args.query)), ...matches.notes, ...(near ? [near] : [])];
  return { checked_count: links.length, count: groups.length, groups, notes };
};

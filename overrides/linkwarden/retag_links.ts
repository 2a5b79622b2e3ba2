import type { Context, Handlers } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { quote } from '../../generated/runtime/words.js';
import { destinationOf, ONLY_OWN_MOVES } from './lib/collections.js';
import { take } from './lib/listing.js';
import { doubtsAbout, type Filters, findLinks } from './lib/search.js';

const MOST_LINKS = 10_000;

export const handler: Handlers['retag_links'] = async (args, context) => {
  const { move_to_collection_name: collection_name } = args;
  const to = collection_name === undefined ? undefined : await destinationOf({ collection_name }, context);
  // Each move would be refused, but only once the new collection had been made.
  if (to && to.ownerId !== (await context.read.getCurrentUser({})).id) throw context.refuse(ONLY_OWN_MOVES);
  const plan = await context.bulk({
    select: () => select(context, args),
    set: to && {
      field: 'collection.id',
      value: to.id,
      writes: to.writes,
      says: (links) =>
        `move ${links} to the ${to.writes.length > 0 ? 'new ' : ''}collection ${quote(collection_name ?? '')}`,
    },
  });
  const nesting = to?.writes.some((write) => plan.writes?.includes(write)) ? to.warnings : [];
  return { ...plan, warnings: [...(await doubtsAbout(context, args.query)), ...nesting, ...plan.warnings] };
};

async function select(context: Context, filters: Filters): Promise<Link[]> {
  const matches = await findLinks(context, filters, { exact: true, newestFirst: true });
  const found = await take(matches.links, MOST_LINKS + 1);
  if (found.length > MOST_LINKS) {
    throw context.refuse(`More than ${MOST_LINKS} links match. Narrow the selection, such as with before:.`);
  }
  if (!matches.complete) throw context.refuse(`Nothing was changed. ${matches.notes.join(' ')}`);
  return found.reverse();
}

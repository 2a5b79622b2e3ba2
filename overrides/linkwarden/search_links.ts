import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { take } from './lib/listing.js';
import { doubtsAbout, findLinks } from './lib/search.js';

export const handler: Handlers['search_links'] = async (args, context) => {
  const { sort, cursor, limit, exact } = args;
  const byDate = sort === 'date_newest' || sort === 'date_oldest';
  const matches = await findLinks(context, args, {
    newestFirst: sort !== 'date_oldest',
    after: byDate ? cursor : undefined,
    exact,
  });
  let rest = await take(matches.links, byDate ? limit + 1 : undefined);

  // The app's own paging by name skips and repeats links whose names are equal.
  if (!byDate) {
    const { compare } = new Intl.Collator('en');
    rest.sort(
      (left, right) => compare(left.name, right.name) * (sort === 'name_az' ? 1 : -1) || left.id - right.id,
    );
    const last = rest.findIndex(({ id }) => id === cursor);
    if (cursor && last < 0) {
      throw context.refuse(
        'The link at this cursor is gone or no longer matches. Search again without a cursor.',
      );
    }
    rest = rest.slice(last + 1);
  }

  const links = rest.slice(0, limit);
  const next_cursor = rest.length > limit ? (links.at(-1)?.id ?? null) : null;
  const notes = [...(await doubtsAbout(context, args.query)), ...matches.notes];
  const count_is_total = !cursor && next_cursor === null && matches.complete;
  return { count: links.length, count_is_total, next_cursor, links, notes };
};

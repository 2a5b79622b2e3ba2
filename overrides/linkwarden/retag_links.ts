import type { Context, Handlers } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { chosenById, inWords, leftOutIds, quoted, theQuery } from '../common/words.js';
import { type Lookup, linksById } from './lib/by-id.js';
import { destinationOf } from './lib/collections.js';
import { tagNamesOf } from './lib/query.js';
import { planRetag } from './lib/retag.js';
import { doubtsAbout, type Filters, findLinks, take } from './lib/search.js';
import { storedNames } from './lib/tags.js';

const MOST_LINKS = 10_000;

export const handler: Handlers['retag_links'] = async (args, context) => {
  const [add, remove] = [storedNames(args.add_tags), storedNames(args.remove_tags)];
  const { move_to_collection_id: collection_id, move_to_collection_name: collection_name } = args;
  const moves = (collection_id ?? collection_name) !== undefined;
  if (add.length + remove.length === 0 && !moves) {
    throw context.refuse('Say what to change: add_tags, remove_tags or move_to_collection_id.');
  }
  if (add.some((name) => remove.includes(name))) {
    throw context.refuse('A tag is in both add_tags and remove_tags. Keep it in one.');
  }

  const { found, missing } = await select(context, args);
  const to = moves ? await destinationOf({ collection_id, collection_name }, context) : undefined;
  const { plan, unchanged } = await planRetag(context, found, {
    add,
    remove,
    target: to && {
      ...to,
      place:
        collection_name === undefined
          ? `collection ${to.id}`
          : `the ${to.writes.length > 0 ? 'new ' : ''}collection ${quoted(collection_name)}`,
    },
    chosen: args.link_ids ? chosenById(found.map(({ id }) => id)) : chosenBy(args),
  });
  const carried = new Set(found.flatMap(tagNamesOf));
  const absent = remove
    .filter((name) => !carried.has(name))
    .map((name) => `None of these links has the tag ${JSON.stringify(name)}. Names are case-sensitive.`);
  return {
    ...plan,
    warnings: [
      ...leftOutIds(missing, 'not found'),
      ...(await doubtsAbout(context, args.query)),
      ...(found.length === 0 ? ['No link matches. Try the same filters in search_links.'] : absent),
    ],
    result: ({ succeeded }) => ({
      matched_count: found.length,
      updated_count: succeeded.length,
      unchanged_count: unchanged.length,
      missing_link_ids: missing,
    }),
  };
};

function chosenBy({ query, collection_id, tag_id }: Filters): string {
  const filters = [
    query && theQuery(query),
    collection_id && `being directly in collection ${collection_id}`,
    tag_id && `having tag ${tag_id}`,
  ];
  return `Chosen by ${inWords(filters.filter((filter) => typeof filter === 'string'))}.`;
}

async function select(
  context: Context,
  { link_ids, ...filters }: Filters & { link_ids?: number[] | undefined },
): Promise<Lookup<Link>> {
  if (link_ids) {
    if (!(filters.query ?? filters.collection_id ?? filters.tag_id)) return linksById(context, link_ids);
    throw context.refuse('Give either link_ids or filters (query, collection_id, tag_id), not both.');
  }
  const matches = await findLinks(context, filters, { exact: true });
  const found = await take(matches.links, MOST_LINKS + 1);
  if (found.length > MOST_LINKS) {
    throw context.refuse(`More than ${MOST_LINKS} links match. Narrow the selection, such as with before:.`);
  }
  if (!matches.complete) throw context.refuse(`Nothing was changed. ${matches.notes.join(' ')}`);
  return { found, missing: [] };
}

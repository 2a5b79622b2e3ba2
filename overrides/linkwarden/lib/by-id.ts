import type { Context } from '../../../generated/linkwarden/handlers.js';
import type { Link, Tag } from '../../../generated/linkwarden/types.js';

export interface Lookup<Found> {
  found: Found[];
  missing: number[];
}

/** The app's bulk routes pass over an unknown id, or fail without naming it, so each id is read first. */
async function readEach<Found>(
  { map, orMissing }: Context,
  ids: number[],
  readOne: (id: number) => Promise<Found>,
): Promise<Lookup<Found>> {
  const distinct = [...new Set(ids)];
  const records = await map(distinct, (id) => orMissing(readOne(id)));
  return {
    found: records.flatMap((record) => record ?? []),
    missing: distinct.filter((_, index) => records[index] === undefined),
  };
}

export async function linksById(context: Context, ids: number[]): Promise<Lookup<Link>> {
  const lookup = await readEach(context, ids, (id) => context.read.getLink({ path: { id } }));
  if (lookup.found.length > 0) return lookup;
  throw context.refuse(
    'Not found. None of these ids is a link; search_links finds the right ones.',
    'not-found',
  );
}

export async function tagsById(context: Context, ids: number[]): Promise<Lookup<Tag>> {
  const lookup = await readEach(context, ids, (id) => context.read.getTag({ path: { id } }));
  if (lookup.found.length > 0) return lookup;
  throw context.refuse('Not found. None of these ids is a tag; list_tags finds the right ones.', 'not-found');
}

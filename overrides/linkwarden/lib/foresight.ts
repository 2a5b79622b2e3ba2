// What the later calls of a batch see of the earlier ones: links as a read shows them, and the counts of links.
import type { Context, Foreseen, Planned, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Collection, Link } from '../../../generated/linkwarden/types.js';
import { take } from './listing.js';
import { tagNamesOf } from './query.js';
import { type Filters, findLinks } from './search.js';
import { createMissingTags, ownTags, settingsOf, storedNames } from './tags.js';

export function placeIn({ id, name, ownerId, isPublic }: Collection): object {
  return { collectionId: id, collection: { id, name, ownerId, isPublic } };
}

export function newTag(name: string, ownerId: number, links: number): Foreseen {
  return { kind: 'tag', effect: 'create', fields: { name, ownerId, ...settingsOf(), _count: { links } } };
}

function recounted(kind: string, was: { id: number; _count?: { links?: number } }, by: number): Foreseen {
  return {
    kind,
    effect: 'update',
    id: was.id,
    was,
    fields: { _count: { links: (was._count?.links ?? 0) + by } },
  };
}

export interface Filing {
  collectionId: number;
  tags: string[];
}

export const filingOf = (link: Link): Filing => ({ collectionId: link.collectionId, tags: tagNamesOf(link) });

/** What filing one link elsewhere does to collections and tags. No `from` is a new link, and no `to` a deleted one. */
export async function effectsOfFiling(
  context: Context,
  from: Filing | undefined,
  to: Filing | undefined,
): Promise<Foreseen[]> {
  const [left, entered] = await context.map(
    [from, to],
    async (filing) => filing && context.records.collection.require(filing.collectionId),
  );
  const moves =
    left?.id === entered?.id
      ? []
      : [left && recounted('collection', left, -1), entered && recounted('collection', entered, 1)];
  const effects = [
    ...moves.filter((move) => move !== undefined),
    ...(entered ? [{ kind: 'link', effect: 'update', fields: placeIn(entered) } as const] : []),
  ];
  const me = await context.read.getCurrentUser({});
  // In a collection that is only shared with the account, tags are its owner's.
  if ((entered ?? left)?.ownerId !== me.id) return effects;
  const [had, has] = [from?.tags ?? [], storedNames(to?.tags)];
  const names = [...new Set([...had, ...has])];
  const known = await ownTags(context, names);
  const tags = names.flatMap((name) => {
    const [tag, by] = [known.get(name), Number(has.includes(name)) - Number(had.includes(name))];
    if (by === 0) return [];
    return tag ? recounted('tag', tag, by) : newTag(name, me.id, 1);
  });
  const fields = { tags: has.map((name) => ({ id: known.get(name)?.id, name })) };
  return [...effects, ...tags, ...(to ? [{ kind: 'link', effect: 'update', fields } as const] : [])];
}

export async function prepareFiling(
  context: Context & { write: Writer<'upsertTags'> },
  { collectionId, tags }: Filing,
): Promise<Planned[]> {
  const [me, { ownerId }] = [
    await context.read.getCurrentUser({}),
    await context.records.collection.require(collectionId),
  ];
  return ownerId === me.id ? createMissingTags(context, storedNames(tags)) : [];
}

export async function linksIn(context: Context, filters: Filters[]): Promise<Link[]> {
  const lists = await context.map(filters, async (filter) => take((await findLinks(context, filter)).links));
  return [...new Map(lists.flat().map((link) => [link.id, link])).values()];
}

/** The links of these tags, each with `instead` in their place. */
export async function effectsOnTagged(
  context: Context,
  tagIds: number[],
  instead: { id?: number; name: string }[],
): Promise<Foreseen[]> {
  const links = await linksIn(
    context,
    tagIds.map((tag_id) => ({ tag_id })),
  );
  return links.map((link) => {
    const tags = [...link.tags.filter(({ id }) => !tagIds.includes(id)), ...instead];
    return { kind: 'link', effect: 'update', id: link.id, was: link, fields: { tags } };
  });
}

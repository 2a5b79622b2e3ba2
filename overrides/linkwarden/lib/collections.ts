import type { Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Collection } from '../../../generated/linkwarden/types.js';
import { sameText } from './query.js';

export interface Destination {
  id: number;
  name: string;
  ownerId: number;
  /** Creates the collection, if need be. */
  writes: Write[];
}

const DEFAULT_NAME = 'Unorganized';

export async function collectionById({ read, refuse }: Context, id: number): Promise<Collection> {
  const collection = await read.getCollection({ path: { id } });
  if (collection) return collection;
  throw refuse(`Not found. No collection has the id ${id}; list_collections has them all.`, 'not-found');
}

/** Where new links go. Given a name, the app itself would make another collection every time. */
export async function destinationOf(
  args: { collection_id?: number | undefined; collection_name?: string | undefined },
  context: Context & { write: Writer<'createCollection'> },
): Promise<Destination> {
  const name = args.collection_name?.trim() ?? DEFAULT_NAME;
  const existing = args.collection_id
    ? await collectionById(context, args.collection_id)
    : await (name === DEFAULT_NAME ? defaultCollection(context) : collectionNamed(context, name));
  if (existing) return { id: existing.id, name: existing.name, ownerId: existing.ownerId, writes: [] };
  const created = context.write.createCollection({ body: { name } });
  const me = await context.read.getCurrentUser({});
  return { id: created.ref('id'), name, ownerId: me.id, writes: [created] };
}

async function defaultCollection({ read }: Context): Promise<Collection | undefined> {
  const [me, collections] = await Promise.all([read.getCurrentUser({}), read.listCollections({})]);
  return collections.find((each) => each.name === DEFAULT_NAME && each.ownerId === me.id && !each.parentId);
}

async function collectionNamed({ read, refuse }: Context, name: string): Promise<Collection | undefined> {
  const similar = (await read.listCollections({})).filter((each) => sameText(each.name, name));
  const exact = similar.filter((each) => each.name === name);
  const candidates = exact.length > 0 ? exact : similar;
  if (candidates.length <= 1) return candidates[0];
  const places = candidates.map(
    ({ id, parentId }) => `${id} (${parentId ? `inside ${parentId}` : 'top level'})`,
  );
  throw refuse(`Several collections have that name: ${places.join(', ')}. Give one as collection_id.`);
}

/** A collection and everything below it. The app accepts cycles, so this must end in one too. */
export async function subtreeOf({ read }: Context, id: number): Promise<Collection[]> {
  const collections = await read.listCollections({});
  const children = new Map<number | null, Collection[]>();
  for (const each of collections) {
    const siblings = children.get(each.parentId);
    if (siblings) siblings.push(each);
    else children.set(each.parentId, [each]);
  }
  const tree = new Set(collections.filter((each) => each.id === id));
  for (const parent of tree) for (const child of children.get(parent.id) ?? []) tree.add(child);
  return [...tree];
}

export interface Contents {
  collections: number;
  links: number;
  feeds: number;
}

/** What deleting a collection would take with it. */
export async function contentsOf(context: Context, id: number): Promise<Contents> {
  const tree = await subtreeOf(context, id);
  const ids = new Set(tree.map((each) => each.id));
  const feeds = await context.read.listSubscriptions({});
  return {
    collections: Math.max(tree.length - 1, 0),
    links: tree.reduce((sum, each) => sum + each._count.links, 0),
    feeds: feeds.filter((feed) => ids.has(feed.collectionId)).length,
  };
}

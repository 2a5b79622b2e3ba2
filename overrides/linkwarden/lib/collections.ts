import type { Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Collection } from '../../../generated/linkwarden/types.js';
import { sameText } from './query.js';
import { refuseUnstorable } from './storable.js';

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

/** A warning for putting a link into a collection that anyone can read. */
export async function publicityOf(context: Context, id: number | undefined): Promise<string | undefined> {
  // A collection that a batch has yet to create has no id, and is private.
  const isPublic = typeof id === 'number' && (await collectionById(context, id)).isPublic;
  return isPublic ? `Collection ${id} is public: anyone can read the links in it.` : undefined;
}

/** Where new links go. Given a name, the app itself would make another collection every time. */
export async function destinationOf(
  args: { collection_id?: number | undefined; collection_name?: string | undefined },
  context: Context & { write: Writer<'createCollection'> },
): Promise<Destination> {
  // A write into a new collection meets the server's hooks only once that collection has been made.
  refuseUnstorable(args, context);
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

const stepsOf = (path: string): string[] =>
  path
    .split(/[/>›]/)
    .map((step) => step.trim())
    .filter(Boolean);

/** Parent/Child, Grandparent/Parent/Child and so on. The app accepts cycles, so this must end in one too. */
function pathsTo(collection: Collection, byId: Map<number | null, Collection>): string[] {
  const line = new Set([collection]);
  const paths: string[] = [];
  for (const { parentId } of line) {
    const parent = byId.get(parentId);
    if (!parent || line.has(parent)) break;
    paths.push(
      [...line.add(parent)]
        .reverse()
        .flatMap(({ name }) => stepsOf(name))
        .join('/'),
    );
  }
  return paths;
}

/** By its name, or by its path. A name may hold a slash itself, so both readings count. */
async function collectionNamed({ read, refuse }: Context, name: string): Promise<Collection | undefined> {
  const collections = await read.listCollections({});
  const byId = new Map<number | null, Collection>(collections.map((each) => [each.id, each]));
  const steps = stepsOf(name);
  const matching = (same: typeof sameText): Collection[] =>
    collections.filter(
      (each) =>
        same(each.name, name) ||
        (steps.length > 1 && pathsTo(each, byId).some((path) => same(path, steps.join('/')))),
    );
  const exact = matching((left, right) => left === right);
  const candidates = exact.length > 0 ? exact : matching(sameText);
  const start = collections.find((each) => sameText(each.name, steps[0] ?? ''));
  if (candidates.length === 0 && start) {
    throw refuse(
      `That reads as a path from collection ${start.id}, but no collection is at its end. Make one with create_collection, and give it as collection_id.`,
    );
  }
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

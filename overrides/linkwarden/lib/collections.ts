import type { Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Collection } from '../../../generated/linkwarden/types.js';
import { refuseUnstorable } from './storable.js';

export interface Destination {
  id: number;
  name: string;
  ownerId: number;
  /** Creates the collection, if need be. */
  writes: Write[];
}

const DEFAULT_NAME = 'Unorganized';

/** A warning for putting a link into a collection that anyone can read. */
export async function publicityOf(context: Context, id: number | undefined): Promise<string | undefined> {
  // A collection that a batch has yet to create has no id, and is private.
  const isPublic = typeof id === 'number' && (await context.records.collection.require(id)).isPublic;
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
    ? await context.records.collection.require(args.collection_id)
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

/** A path whose first step exists is no name for a new collection. */
async function collectionNamed({ records, refuse }: Context, name: string): Promise<Collection | undefined> {
  const found = await records.collection.named(name);
  const [start] = found ? [] : (await records.collection.list()).named(/[^/>›]+/.exec(name)?.[0] ?? '');
  if (!start) return found;
  throw refuse(
    `That reads as a path from collection ${start.id}, but no collection is at its end. Make one with create_collection, and give it as collection_id.`,
  );
}

import type { Context, Write, Writer } from '../../../generated/linkwarden/handlers.js';
import type { Collection, Requests } from '../../../generated/linkwarden/types.js';
import { refuseUnstorable } from './storable.js';

export interface Destination {
  id: number;
  name: string;
  ownerId: number;
  /** Creates the collection and those above it, if need be. */
  writes: Write[];
  /** About those writes. */
  warnings: string[];
}

export const ONLY_OWN_MOVES =
  'A link can only move between collections that this account owns. create_link can save a copy.';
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
  if (!args.collection_id && name !== DEFAULT_NAME) return endOfPath(context, name);
  const existing = await (args.collection_id
    ? context.records.collection.require(args.collection_id)
    : defaultCollection(context));
  if (existing) return asItIs(existing);
  const created = context.write.createCollection({ body: { name } });
  const me = await context.read.getCurrentUser({});
  return { id: created.ref('id'), name, ownerId: me.id, writes: [created], warnings: [] };
}

const asItIs = ({ id, name, ownerId }: Collection): Destination => ({
  id,
  name,
  ownerId,
  writes: [],
  warnings: [],
});

async function endOfPath(
  context: Context & { write: Writer<'createCollection'> },
  path: string,
): Promise<Destination> {
  const { ids, writes } = await context.records.collection.ensure([path], context.write);
  const [id, collections] = [ids[0] as number, await context.records.collection.list()];
  const levels = writes.map(({ request }) => request.body as Requests['createCollection']['body']);
  const last = levels.at(-1);
  if (!last) return asItIs(collections.get(id) as Collection);
  // A collection belongs to its parent's owner.
  const ownerId = collections.get(levels[0]?.parentId)?.ownerId ?? (await context.read.getCurrentUser({})).id;
  const nested = `That path makes ${levels.length} new collections, each inside the one before. For a name with / or > in it, use create_collection.`;
  return { id, name: last.name, ownerId, writes, warnings: levels.length > 1 ? [nested] : [] };
}

async function defaultCollection({ read }: Context): Promise<Collection | undefined> {
  const [me, collections] = await Promise.all([read.getCurrentUser({}), read.listCollections({})]);
  return collections.find((each) => each.name === DEFAULT_NAME && each.ownerId === me.id && !each.parentId);
}

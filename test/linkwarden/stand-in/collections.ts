import * as z from 'zod';
import {
  type Call,
  collectionRow,
  collectionView,
  crash,
  notAccessible,
  ok,
  type Routes,
  refuse,
  withBody,
} from './replies.js';
import { MEMBER, OWNER, type State } from './state.js';

const long = z.string().trim().max(2048);
const short = z.string().trim().max(50);
const NewCollection = z.object({
  ...{ name: long, description: long.optional(), parentId: z.number().optional() },
  ...{ color: short.optional(), icon: short.optional(), iconWeight: short.optional() },
});
const CollectionEdit = NewCollection.extend({
  ...{ id: z.number(), isPublic: z.boolean().optional(), icon: short.nullish(), iconWeight: short.nullish() },
  parentId: z.union([z.number(), z.literal('root')]).nullish(),
  members: z.array(
    z.object({ userId: z.number(), canCreate: z.boolean(), canUpdate: z.boolean(), canDelete: z.boolean() }),
  ),
});
const badParent = () => refuse(403, 'You are not authorized to create a sub-collection here.');

/** Where a new link or feed goes. A name is never looked up, except the default one. */
export function collectionFor({ state, userId }: Call, id, name) {
  if (id) return state.allows(userId, id, 'canCreate') ? state.collections.get(id) : undefined;
  if (!name || name === 'Unorganized') return state.unorganized(userId);
  return state.addCollection({ name: name.trim(), ownerId: userId });
}

/** In a cycle this overflows the stack, which ends as a 500. */
function removeTree(state: State, collection) {
  for (const child of state.collections.values())
    if (child.parentId === collection.id) removeTree(state, child);
  for (const id of collection.linkIds) state.removeLink(state.links.get(id));
  for (const feed of state.subscriptions.values()) {
    if (feed.collectionId === collection.id) state.subscriptions.delete(feed.id);
  }
  state.collections.delete(collection.id);
}

export const collectionRoutes: Routes = {
  'GET /collections': ({ state, userId }) =>
    ok([...state.collections.values()].filter(({ id }) => state.allows(userId, id)).map(collectionView)),

  'GET /collections/{id}': ({ state, userId, id }) =>
    ok(state.allows(userId, id) ? collectionView(state.collections.get(id)) : null),

  'POST /collections': withBody(NewCollection, ({ state, userId }, body) => {
    if (body.parentId && !state.allows(userId, body.parentId, 'canDelete')) return badParent();
    const ownerId = state.collections.get(body.parentId)?.ownerId ?? userId;
    const members = ownerId === userId ? [] : [{ userId, canCreate: true, canUpdate: true, canDelete: true }];
    return ok(collectionView(state.addCollection({ ...body, ownerId, members, createdById: userId })));
  }),

  'PUT /collections/{id}': withBody(
    CollectionEdit,
    ({ state, userId, id }, { parentId, members, ...fields }) => {
      const collection = state.collections.get(id);
      if (collection?.ownerId !== userId) return notAccessible();
      if (typeof parentId === 'number' && state.collections.get(parentId)?.ownerId !== userId)
        return badParent();
      collection.members = [];
      if (members.some((member) => ![OWNER, MEMBER].includes(member.userId))) return crash();
      Object.assign(collection, fields, { id, members, updatedAt: state.now() });
      if (parentId) collection.parentId = parentId === 'root' ? null : parentId;
      return ok(collectionView(collection));
    },
  ),

  'DELETE /collections/{id}': ({ state, userId, id }) => {
    if (!state.allows(userId, id)) return notAccessible();
    const collection = state.collections.get(id);
    const membership = collection.members.find((member) => member.userId === userId);
    if (membership) {
      collection.members = collection.members.filter((member) => member !== membership);
      return ok({ ...membership, collectionId: id });
    }
    removeTree(state, collection);
    return ok(collectionRow(collection));
  },
};

import type { Api, Hooks } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { ONLY_OWN_MOVES, publicityOf } from './lib/collections.js';
import { effectsOfFiling, type Filing, filingOf, placeIn, prepareFiling } from './lib/foresight.js';
import { isPinned } from './lib/query.js';

/** For a pin or an unpin: whether the link was pinned. */
type Before = boolean | null;

function filingAfter(
  link: Link,
  { collection, tags }: NonNullable<Api['requests']['updateLink']['body']>,
): Filing {
  return {
    collectionId: collection?.id ?? link.collectionId,
    tags: (tags ?? link.tags).map(({ name }) => name),
  };
}

export const hooks: Hooks<Before>['updateLink'] = {
  // The app lets an owner move a link into a collection that is merely shared with them, and never back.
  async check(context) {
    const { request, current, refuse } = context;
    const targetId = request.body?.collection?.id;
    if (targetId === undefined || targetId === current.collectionId) return;
    const [me, target] = await Promise.all([
      context.read.getCurrentUser({}),
      context.records.collection.require(targetId),
    ]);
    if (target.ownerId !== me.id || current.collection.ownerId !== me.id) {
      throw refuse(ONLY_OWN_MOVES);
    }
  },

  warn(context) {
    const id = context.request.body?.collection?.id;
    return publicityOf(context, id === context.current.collectionId ? undefined : id);
  },

  async foresee(context) {
    const {
      request: { body: { collection, tags, pinnedBy, ...texts } = {} },
      current,
    } = context;
    const fields = {
      ...texts,
      ...(typeof collection?.id === 'number'
        ? placeIn(await context.records.collection.require(collection.id))
        : collection && { collection }),
      ...(tags && {
        tags: tags.map(({ name }) => ({ id: current.tags.find((tag) => tag.name === name)?.id, name })),
      }),
      ...(pinnedBy && { pinnedBy: pinnedBy.filter(({ id }) => id !== undefined) }),
    };
    return [
      {
        kind: 'link',
        effect: 'update',
        fields,
        undoNeeds: collection && { kind: 'collection', id: current.collectionId },
      },
    ];
  },

  prepare(context) {
    const {
      request: { body },
      current,
    } = context;
    return body?.tags ? prepareFiling(context, filingAfter(current, body)) : [];
  },

  sideEffects(context) {
    const {
      request: { body },
      current,
    } = context;
    return body?.collection || body?.tags
      ? effectsOfFiling(context, filingOf(current), filingAfter(current, body))
      : [];
  },

  saveBefore: async ({ request, current }) => (request.body?.pinnedBy ? isPinned(current) : null),

  // Sending back the empty list that the read gave would be refused for a member who may only read.
  async revert({ before, path, declared, read, write }) {
    if (before === null) return declared();
    const me = await read.getCurrentUser({});
    return [write.updateLink({ path, body: { pinnedBy: [before ? { id: me.id } : {}] } })];
  },
};

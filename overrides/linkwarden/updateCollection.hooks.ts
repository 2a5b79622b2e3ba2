import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { linksIn } from './lib/foresight.js';

export const hooks: Hooks<boolean>['updateCollection'] = {
  foresee({ request: { body } }) {
    return [
      {
        kind: 'collection',
        effect: 'update',
        fields: { ...body, ...(body?.parentId === 'root' && { parentId: null }) },
      },
    ];
  },

  // Each link shows these two of its collection.
  async sideEffects(context) {
    const { path, body: { name, isPublic } = {} } = context.request;
    const links =
      (name ?? isPublic) === undefined ? [] : await linksIn(context, [{ collection_id: path.id }]);
    return links.map((was) => ({
      kind: 'link',
      effect: 'update',
      id: was.id,
      was,
      fields: { collection: { name, isPublic } },
    }));
  },

  saveBefore: ({ request, current }) => request.body?.parentId !== undefined && current?.parentId === null,

  // The top level reads as null, but writing null would leave the collection where it is.
  async revert({ before: leftTopLevel, path, declared, write }) {
    const steps = await declared();
    if (!leftTopLevel) return steps;
    return steps.map(({ request }) =>
      write.updateCollection({ path, body: { ...(request.body as object), parentId: 'root' } }),
    );
  },
};

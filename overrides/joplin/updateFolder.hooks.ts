import type { Hooks } from '../../generated/joplin/handlers.js';
import { everyNotebook, reasonToKeepNotebook, requireParent } from './lib/notebook-lookup.js';

export const hooks: Hooks<{ wasInTrash: boolean }>['updateFolder'] = {
  async check(context) {
    const { path, body } = context.request;
    if (!body.parent_id || body.deleted_time) return;
    await requireParent(context, body.parent_id);
    // Joplin accepts the cycle, and both notebooks then vanish from its sidebar.
    if ((await everyNotebook(context)).withAncestors(body.parent_id).some(({ id }) => id === path.id)) {
      throw context.refuse('A notebook cannot move into itself or one below it. Move that one out first.');
    }
  },
  // What lies inside goes along unchanged.
  sideEffects: () => [],
  saveBefore: async ({ current }) => ({ wasInTrash: Boolean(current.deleted_time) }),
  async revert({ declared, before, path }) {
    const steps = await declared();
    if (!before.wasInTrash) return steps;
    return steps.map((step) => step.skippingIf((context) => reasonToKeepNotebook(context, path.id)));
  },
};

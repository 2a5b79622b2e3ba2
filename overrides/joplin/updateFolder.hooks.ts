import type { Hooks } from '../../generated/joplin/handlers.js';

export const hooks: Hooks<{ wasInTrash: boolean }>['updateFolder'] = {
  saveBefore: async ({ current }) => ({ wasInTrash: Boolean(current.deleted_time) }),
  async revert({ declared, before, path }) {
    const steps = await declared();
    if (!before.wasInTrash) return steps;
    return steps.map((step) => step.skippingIf(({ records }) => records.notebook.reasonToKeep(path.id)));
  },
};

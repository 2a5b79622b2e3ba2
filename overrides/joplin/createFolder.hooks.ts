import type { Hooks } from '../../generated/joplin/handlers.js';
import { reasonToKeepNotebook } from './lib/notebook-lookup.js';

export const hooks: Hooks<undefined, string>['createFolder'] = {
  saveAfter: async ({ reply }) => reply.id,
  async revert({ declared, after: id }) {
    const steps = await declared();
    return id ? steps.map((step) => step.skippingIf((context) => reasonToKeepNotebook(context, id))) : steps;
  },
};

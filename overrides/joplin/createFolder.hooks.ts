import type { Hooks } from '../../generated/joplin/handlers.js';
import { reasonToKeepNotebook, refusePathAsTitle } from './lib/notebook-lookup.js';

export const hooks: Hooks<undefined, string>['createFolder'] = {
  async check(context) {
    const { title = '', parent_id } = context.request.body;
    if (parent_id === undefined) await refusePathAsTitle(context, title, '');
  },
  saveAfter: async ({ reply }) => reply.id,
  async revert({ declared, after: id }) {
    const steps = await declared();
    return id ? steps.map((step) => step.skippingIf((context) => reasonToKeepNotebook(context, id))) : steps;
  },
};

import type { Hooks } from '../../generated/joplin/handlers.js';
import { reasonToKeepNotebook, refusePathAsTitle } from './lib/notebook-lookup.js';

/** A note goes to the newest notebook by default, and a planned one is that, whatever Joplin's clock says. */
const AFTER_ALL_OTHERS = 1e13;

export const hooks: Hooks<undefined, string>['createFolder'] = {
  async check(context) {
    const { title = '', parent_id } = context.request.body;
    if (parent_id === undefined) await refusePathAsTitle(context, title, '');
  },
  sideEffects({ request: { body } }) {
    const fields = {
      parent_id: body.parent_id ?? '',
      deleted_time: 0,
      created_time: AFTER_ALL_OTHERS + performance.now(),
    };
    return [{ kind: 'notebook', effect: 'update', fields }];
  },
  saveAfter: async ({ reply }) => reply.id,
  async revert({ declared, after: id }) {
    const steps = await declared();
    return id ? steps.map((step) => step.skippingIf((context) => reasonToKeepNotebook(context, id))) : steps;
  },
};

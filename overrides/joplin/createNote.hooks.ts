import type { Hooks } from '../../generated/joplin/handlers.js';
import { requireParent } from './lib/notebook-lookup.js';

export const hooks: Hooks['createNote'] = {
  async check(context) {
    const { parent_id } = context.request.body;
    if (parent_id !== undefined) await requireParent(context, parent_id);
  },
};

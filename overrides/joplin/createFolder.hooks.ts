import type { Hooks } from '../../generated/joplin/handlers.js';
import { refusePathAsTitle } from './lib/notebooks.js';

/** A note goes to the newest notebook by default, and a planned one is that, whatever Joplin's clock says. */
const AFTER_ALL_OTHERS = 1e13;

export const hooks: Hooks['createFolder'] = {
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
};

import type { Hooks } from '../../generated/joplin/handlers.js';

export const hooks: Hooks['listNotes'] = {
  // A write reads this list only for the trash and the conflict copies, which it sorts to the front.
  selects({ request: { query } }) {
    return ({ isNew, changed, after }) => {
      if (
        !changed.includes('deleted_time') ||
        (isNew && !after.deleted_time) ||
        query?.order_by !== 'deleted_time'
      )
        return 'as before';
      return query.fields?.includes('body') && after.body === undefined
        ? 'unknown'
        : Boolean(after.deleted_time);
    };
  },
};

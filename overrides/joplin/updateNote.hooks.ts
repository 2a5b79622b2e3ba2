import type { Hooks } from '../../generated/joplin/handlers.js';

export const hooks: Hooks['updateNote'] = {
  async check(context) {
    const { parent_id, deleted_time } = context.request.body;
    if (context.current.deleted_time && deleted_time === undefined) {
      throw context.refuse('The note is in the trash. Bring it back with notes_restore first.');
    }
    if (parent_id !== undefined && !deleted_time) await context.records.notebook.require(parent_id);
  },
};

import type { Hooks } from '../../generated/joplin/handlers.js';

export const hooks: Hooks['createNote'] = {
  // Joplin stores any parent id, and then shows the note nowhere.
  async check(context) {
    const { parent_id } = context.request.body;
    if (parent_id !== undefined) await context.records.notebook.require(parent_id);
  },
  sideEffects: () => [
    {
      kind: 'note',
      effect: 'update',
      fields: {
        body: '',
        markup_language: 1,
        is_conflict: 0,
        deleted_time: 0,
        encryption_applied: 0,
        tags: [],
      },
    },
  ],
  async revert({ declared, read }) {
    const [step] = await declared();
    const note = step && (await read.getNote({ path: { id: String(step.request.path?.id) } }));
    return step && !note?.deleted_time ? [step] : [];
  },
};

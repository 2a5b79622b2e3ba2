import type { Hooks } from '../../generated/joplin/handlers.js';
import { notesTagged } from './lib/tags.js';

export const hooks: Hooks<undefined, { id: string; noteIds: string[] }>['createTag'] = {
  // A tag that undo brings back under its old id has notes from the start.
  async saveAfter(context) {
    const { id } = context.reply;
    const notes = context.request.body.id ? await notesTagged(context, id) : [];
    return { id, noteIds: notes.map((note) => note.id) };
  },
  async revert({ declared, after }) {
    const original = new Set(after?.noteIds);
    return (await declared()).map((step) =>
      step.skippingIf(async (context) => {
        const notes = after ? await notesTagged(context, after.id) : [];
        return notes.every(({ id }) => original.has(id)) ? undefined : 'Notes have the tag now, so it stays.';
      }),
    );
  },
};

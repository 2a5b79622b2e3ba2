import type { Hooks } from '../../generated/joplin/handlers.js';
import { STILL_ENCRYPTED } from './lib/notes.js';

/** Joplin itself keeps the date that it shows when it moves, trashes or restores a note. Its API sets it to now. */
const NO_EDIT = ['parent_id', 'deleted_time'];

export const hooks: Hooks<number | undefined, number | undefined>['updateNote'] = {
  async check(context) {
    const { parent_id, deleted_time } = context.request.body;
    // Joplin words its own refusal in the user's language.
    if (context.current.encryption_applied) throw context.refuse(STILL_ENCRYPTED);
    if (context.current.deleted_time && deleted_time === undefined) {
      throw context.refuse('The note is in the trash. Bring it back with notes_restore first.');
    }
    if (parent_id !== undefined && !deleted_time) await context.records.notebook.require(parent_id);
  },

  saveBefore: ({ current }) => current.user_updated_time,
  saveAfter: ({ reply }) => reply.user_updated_time,
  alongside({ request, current, undoes }) {
    const { user_updated_time } = current;
    // After a later edit the note is not the one of the earlier date.
    if (undoes?.before !== undefined && undoes.after === user_updated_time)
      return { user_updated_time: undoes.before };
    const isEdit = Object.entries(request.body).some(
      ([name, value]) =>
        value !== undefined && !NO_EDIT.includes(name) && value !== Reflect.get(current, name),
    );
    return isEdit ? undefined : { user_updated_time };
  },

  // A note that leaves the trash joins the lists of its tags.
  async sideEffects({ request: { path, body }, records }) {
    if (body.deleted_time !== 0) return [];
    return [
      { kind: 'note', effect: 'update', fields: { tags: await records.note.memberIds('tags', path.id) } },
    ];
  },
};

import type { Hooks } from '../../generated/joplin/handlers.js';
import { readNote } from './lib/notes.js';
import { restoreNoteInPlace } from './lib/trash.js';

export const hooks: Hooks['deleteNote'] = {
  async check({ current, refuse }) {
    if (current.deleted_time)
      throw refuse('The note is in the trash already. Only Joplin itself empties that.');
  },
  async revert(context) {
    const note = await readNote(context, context.path.id);
    return note.deleted_time ? (await restoreNoteInPlace(context, context.write, note)).writes : [];
  },
};

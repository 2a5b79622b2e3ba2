import type { Handlers } from '../../generated/joplin/handlers.js';
import { readNote } from './lib/notes.js';
import { restoreNoteInPlace } from './lib/trash.js';

export const handler: Handlers['notes_restore'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  if (!note.deleted_time) throw context.refuse('The note is not in the trash. To move it, use notes_update.');
  const { id, title } = note;
  const { parent_id = note.parent_id } = args;
  const { writes, notebookIds } = args.parent_id
    ? {
        writes: [context.write.updateNote({ path: { id }, body: { deleted_time: 0, parent_id } })],
        notebookIds: [],
      }
    : await restoreNoteInPlace(context, context.write, note);
  return {
    writes,
    result: () => ({ id, title, parent_id, restored: true, restored_folder_ids: notebookIds }),
  };
};

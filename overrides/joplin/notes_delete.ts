import type { Handlers } from '../../generated/joplin/handlers.js';
import { readNote } from './lib/notes.js';
import { afterProofOfRight } from './lib/shares.js';

export const handler: Handlers['notes_delete'] = async ({ note_id: id }, context) => {
  const { write, request } = context;
  const note = await readNote(context, id);
  const deletion = write.deleteNote(request);
  if (note.deleted_time) return { writes: [deletion] };
  return { writes: afterProofOfRight(note, write.updateNote({ path: { id }, body: {} }), deletion) };
};

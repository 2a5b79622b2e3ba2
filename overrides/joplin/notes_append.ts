import type { Handlers } from '../../generated/joplin/handlers.js';
import { appended, editPlan, readNote } from './lib/notes.js';

export const handler: Handlers['notes_append'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  return editPlan(context.write, note, { body: appended(note.body, args.text, args.separator) }, {});
};

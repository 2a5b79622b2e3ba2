import type { Handlers } from '../../generated/joplin/handlers.js';
import { extended, sectionChoice } from './lib/note-text.js';
import { editPlan, readNote } from './lib/notes.js';

export const handler: Handlers['notes_append'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  const choice = await sectionChoice(context, note, args);
  const body = extended(note, choice, args.text, args.separator);
  return {
    ...editPlan(context.write, note, { body }, {}),
    ...(choice && { says: 'Add {text} to the end of the section {section} of note {note_id}' }),
  };
};

import type { Handlers } from '../../generated/joplin/handlers.js';
import { editPlan, readNote } from './lib/notes.js';
import { todoColumns } from './lib/todos.js';

export const handler: Handlers['notes_update'] = async (args, context) => {
  const { title, body, parent_id } = args;
  const note = await readNote(context, args.note_id);
  return editPlan(context.write, note, { title, body, parent_id, ...todoColumns(context, args, note) }, {});
};

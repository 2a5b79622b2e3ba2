import type { Handlers } from '../../generated/joplin/handlers.js';
import { editPlan, readNote } from './lib/notes.js';
import { todoColumns } from './lib/todos.js';

export const handler: Handlers['notes_update'] = async (args, context) => {
  const { title, body, parent_id } = args;
  const note = await readNote(context, args.note_id);
  const { token } = context.settings;
  if (token && note.body.includes(token) && body?.includes('[redacted]')) {
    throw context.refuse(
      'The note holds the API token, which reads as [redacted] and would be lost. Use notes_replace_text.',
    );
  }
  return editPlan(context.write, note, { title, body, parent_id, ...todoColumns(context, args, note) }, {});
};

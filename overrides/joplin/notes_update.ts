import type { Handlers } from '../../generated/joplin/handlers.js';
import { largeLoss } from './lib/loss.js';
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
  const plan = editPlan(
    context.write,
    note,
    { title, body, parent_id, ...todoColumns(context, args, note) },
    {},
  );
  const lost = body === undefined ? undefined : largeLoss(note.body, body);
  if (body === undefined || lost === undefined) return plan;
  const sizes = `from ${note.body.length} characters to ${body.length}`;
  return {
    ...plan,
    question: `Replace the whole text of note ${note.id}? It goes ${sizes}, and about ${lost} of the present ones are dropped.`,
    warnings: [
      `The WHOLE text is replaced, and about ${lost} characters of the old one go. To change a part, use notes_replace_text or notes_append. If this was not meant, undo brings them back, provided this result has a change_id.`,
    ],
  };
};

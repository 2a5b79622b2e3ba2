import type { Handlers } from '../../generated/joplin/handlers.js';
import { count } from '../../generated/runtime/words.js';
import { editPlan, isHtml, readNote } from './lib/notes.js';

export const handler: Handlers['notes_replace_text'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  // A note pasted on Windows breaks its lines with CRLF, which a caller rarely writes back.
  const needsCrlf = !note.body.includes(args.find) && note.body.includes('\r\n');
  const asStored = (text: string): string => (needsCrlf ? text.replace(/\r?\n/g, '\r\n') : text);

  // String.replace would expand $' and $& in the replacement.
  const parts = note.body.split(asStored(args.find));
  const replacements = parts.length - 1;
  if (replacements !== args.expected_count) {
    const advice =
      replacements > 0
        ? `Add text around it to single one out, or set expected_count to ${replacements}.`
        : `Copy it exactly from notes_get${isHtml(note) ? ' with html: true' : ''}.`;
    throw context.refuse(
      `The text occurs ${count(replacements, 'time')}, not ${args.expected_count}, so nothing was changed. ${advice}`,
    );
  }
  return editPlan(context.write, note, { body: parts.join(asStored(args.replace)) }, { replacements });
};

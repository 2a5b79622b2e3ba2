import type { Handlers } from '../../generated/joplin/handlers.js';
import { findPassages } from '../../generated/runtime/policies/text/passages.js';
import { splitAtWords } from '../../generated/runtime/policies/text/whole-words.js';
import { count } from '../../generated/runtime/words.js';
import { editPlan, isHtml, readNote, type WholeNote } from './lib/notes.js';

export const handler: Handlers['notes_replace_text'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  // A note pasted on Windows breaks its lines with CRLF, which a caller rarely writes back.
  const needsCrlf = !note.body.includes(args.find) && note.body.includes('\r\n');
  const asStored = (text: string): string => (needsCrlf ? text.replace(/\r?\n/g, '\r\n') : text);
  const find = asStored(args.find);

  // String.replace would expand $' and $& in the replacement.
  const parts = args.whole_words ? splitAtWords(note.body, find) : note.body.split(find);
  const replacements = parts.length - 1;
  if (replacements !== args.expected_count) {
    const found = `${count(replacements, 'time')}${args.whole_words ? ' as whole words' : ''}`;
    throw context.refuse(
      `The text occurs ${found}, not ${args.expected_count}, so nothing was changed. ${adviceOn(note, find, args.whole_words)}`,
    );
  }
  return editPlan(context.write, note, { body: parts.join(asStored(args.replace)) }, { replacements });
};

function adviceOn(note: WholeNote, find: string, wholeWords: boolean | undefined): string {
  const anywhere = note.body.split(find).length - 1;
  if (anywhere === 0) {
    const isSpelledOtherwise = findPassages(note.body, find).match_count > 0;
    const cause = isSpelledOtherwise ? 'The note has it in another letter case, spacing or typography. ' : '';
    return `${cause}Copy it exactly from notes_get${isHtml(note) ? ' with html: true' : ''}.`;
  }
  const whole = splitAtWords(note.body, find).length - 1;
  const found = wholeWords ? whole : anywhere;
  const choose = found > 0 ? `Add text around it to single one out, or set expected_count to ${found}. ` : '';
  if (whole === anywhere || (!wholeWords && whole === 0)) return choose.trim();
  return wholeWords
    ? `${choose}Without whole_words it occurs ${count(anywhere, 'time')}, counting parts of longer words.`
    : `${choose}With whole_words it occurs ${count(whole, 'time')}.`;
}

import type { Context, Handlers } from '../../generated/joplin/handlers.js';
import { linkedIds } from './lib/links.js';
import { isHtml, notesHolding, readNote, shownNote } from './lib/notes.js';
import { tagsOf } from './lib/tags.js';

export const handler: Handlers['notes_get'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  const { body: _, ...details } = shownNote(note);
  const rest = {
    ...details,
    tags: (await tagsOf(context, note.id)).sort((a, b) => a.title.localeCompare(b.title)),
    ...(args.backlinks && { backlinks: await backlinksTo(context, note.id) }),
  };
  const format = isHtml(note) ? (args.html ? 'plain' : 'html') : 'markdown';
  const { text, ...part } = context.text(note.body, { format, beside: rest });
  const isConverted = part.converted_from && { converted_from: part.converted_from, partial: true };
  return { ...rest, ...(part.partial && part), ...isConverted, body: text };
};

async function backlinksTo(context: Context, id: string): Promise<{ id: string; title: string }[]> {
  return (await notesHolding(context, id))
    .filter((note) => note.id !== id && linkedIds(note.body, isHtml(note)).includes(id))
    .map((note) => ({ id: note.id, title: note.title }));
}

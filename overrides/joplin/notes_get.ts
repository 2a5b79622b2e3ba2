import type { Context, Handlers } from '../../generated/joplin/handlers.js';
import { htmlToText } from '../common/text.js';
import { firstFew, quoted } from '../common/words.js';
import { linkedIds } from './lib/links.js';
import { isHtml, notesHolding, readNote, shownNote } from './lib/notes.js';
import { outlineOf, type Section, sectionsNamed } from './lib/outline.js';
import { readText } from './lib/reading.js';
import { tagsOf } from './lib/tags.js';

export const handler: Handlers['notes_get'] = async (args, context) => {
  const note = await readNote(context, args.note_id);
  if (args.outline && (args.find ?? args.section ?? args.offset ?? args.max_chars) !== undefined) {
    throw context.refuse(
      'outline cannot be combined with find, section, offset or max_chars. Ask for it first.',
    );
  }
  if (isHtml(note) && (args.outline || args.section !== undefined)) {
    throw context.refuse('This is an HTML note, and only Markdown has an outline. Use find or offset.');
  }
  const converted = isHtml(note) && !args.html;
  const { body: _, ...details } = shownNote(note);
  const rest = {
    ...details,
    tags: (await tagsOf(context, note.id)).sort((a, b) => a.title.localeCompare(b.title)),
    ...(args.backlinks && { backlinks: await backlinksTo(context, note.id) }),
    ...(converted && { converted_from: 'html', partial: true }),
  };
  const whole = converted ? htmlToText(note.body) : note.body;
  if (args.outline) return { ...rest, outline: outlineOf(whole), total_chars: whole.length, partial: true };

  const span = args.section === undefined ? undefined : sectionOf(context, whole, args.section, args.offset);
  const { text, ...reading } = readText(context, whole, args, rest, span);
  return { ...rest, ...reading, body: text };
};

async function backlinksTo(context: Context, id: string): Promise<{ id: string; title: string }[]> {
  return (await notesHolding(context, id))
    .filter((note) => note.id !== id && linkedIds(note.body, isHtml(note)).includes(id))
    .map((note) => ({ id: note.id, title: note.title }));
}

function sectionOf(context: Context, text: string, name: string, offset: number | undefined): Section {
  const outline = outlineOf(text);
  const named = sectionsNamed(outline, name);
  if (named.length === 0) {
    const headings = firstFew(outline.map(({ heading }) => quoted(heading))) || 'none, so use find';
    throw context.refuse(`No heading is ${quoted(name)}. The note's headings: ${headings}.`, 'not-found');
  }
  const [first, ...others] =
    offset === undefined
      ? named
      : named
          .filter((section) => offset >= section.offset && offset < section.offset + section.length)
          .slice(-1);
  if (first && others.length === 0) return first;
  const starts = firstFew(named.map((section) => String(section.offset)));
  throw context.refuse(`Give an offset within the section that you mean. That heading is at: ${starts}.`);
}

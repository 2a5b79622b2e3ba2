// The body that an edit leaves, and what a person should hear of it first.
import type { Context } from '../../../generated/joplin/handlers.js';
import {
  appendedToHtml,
  countImages,
  lacksMarkupOf,
  markdownToHtml,
} from '../../../generated/runtime/policies/text/html-edits.js';
import { appended } from '../../../generated/runtime/policies/text/joining.js';
import {
  dropsSections,
  isEmptied,
  isLargeLoss,
  isOneSectionOf,
  lostChars,
  lostDefinitions,
} from '../../../generated/runtime/policies/text/loss.js';
import {
  appendToSection,
  refuseMovedSection,
  replaceSection,
  type SectionChoice,
} from '../../../generated/runtime/policies/text/section-edits.js';
import { count, firstFew, quote, shownId } from '../../../generated/runtime/words.js';
import { isHtml, type WholeNote } from './notes.js';

export interface Rewrite {
  body: string;
  question?: string;
  onlyInDialog?: boolean;
  warnings?: string[];
}

/** A list cuts a body here, so any longer text may have been read in part. */
const LONG_TEXT_CHARS = 2000;
const WAY_BACK = 'If this was not meant, undo brings them back, provided this result has a change_id.';

export async function sectionChoice(
  context: Context,
  note: WholeNote,
  { section, offset }: { section?: string | undefined; offset?: number | undefined },
): Promise<SectionChoice | undefined> {
  if (section === undefined) {
    if (offset === undefined) return undefined;
    throw context.refuse(
      'offset only chooses among sections with one heading. Give section, or leave it out.',
    );
  }
  if (isHtml(note)) {
    throw context.refuse(
      'Only Markdown has sections, and this is an HTML note. Read it with notes_get and html: true, then use notes_replace_text.',
    );
  }
  if (offset !== undefined) {
    const stored = await context.read.getNote({ path: { id: note.id } }, { asStored: true });
    refuseMovedSection(stored.body ?? '', note.body, { section, offset });
  }
  return { section, offset };
}

export function extended(
  note: WholeNote,
  choice: SectionChoice | undefined,
  text: string,
  separator: string,
): string {
  if (choice) return appendToSection(note.body, choice, text, separator);
  if (!isHtml(note)) return appended(note.body, text, separator);
  // White space separates nothing in HTML, but a rule does.
  return appendedToHtml(note.body, markdownToHtml(separator.trim() === '' ? text : separator + text));
}

function refuseMaskedToken(context: Context, before: string, after: string): void {
  const { token } = context.settings;
  if (!token || !before.includes(token) || !after.includes('[redacted]')) return;
  throw context.refuse(
    'The note holds the API token, which reads as [redacted] and would be lost. Use notes_replace_text.',
  );
}

function sizesOf(before: string, after: string): string {
  return `It goes from ${count(before.length, 'character')} to ${after.length}, and about ${lostChars(before, after)} of the present ones are dropped.`;
}

export function withNewBody(context: Context, note: WholeNote, body: string): Rewrite {
  const before = note.body;
  refuseMaskedToken(context, before, body);
  if (isHtml(note) && lacksMarkupOf(before, body)) {
    throw context.refuse(
      'This is an HTML note, and body is not HTML: its markup, links and images would be lost. Nothing was changed. Use notes_replace_text or notes_append, or edit the source that notes_get gives with html: true. To start afresh, send HTML such as <p>Text</p>.',
    );
  }
  const isLarge = isLargeLoss(before, body);
  const dropsPart = isHtml(note) ? countImages(body) < countImages(before) : isOneSectionOf(before, body);
  if (!isLarge && !dropsPart && !isEmptied(before, body)) return { body };
  const images =
    isHtml(note) && dropsPart ? ` It loses ${count(countImages(before) - countImages(body), 'image')}.` : '';
  return {
    body,
    question: `Replace the whole text of note ${shownId(note.id)}? ${sizesOf(before, body)}${images}`,
    onlyInDialog: !isLarge || before.length <= LONG_TEXT_CHARS,
    warnings: [
      `The WHOLE text is replaced, and about ${lostChars(before, body)} characters of the old one go.${images} To change a part, ${isHtml(note) ? '' : 'give section, or '}use notes_replace_text or notes_append. ${WAY_BACK}`,
    ],
  };
}

export function withNewSection(
  context: Context,
  note: WholeNote,
  choice: SectionChoice,
  text: string,
): Rewrite {
  const { whole: body, before, after, warnings } = replaceSection(note.body, choice, text);
  refuseMaskedToken(context, before, after);
  const isLarge = isLargeLoss(before, after);
  const labels = firstFew(lostDefinitions(note.body, body).map((label) => quote(label)));
  const orphans = labels && ` The rest of the note uses ${labels}, which only this section defines.`;
  if (!isLarge && !orphans && !isEmptied(before, after) && !dropsSections(before, after))
    return { body, warnings };
  return {
    body,
    question: `Replace the section ${quote(choice.section)} of note ${shownId(note.id)}, with any sub-sections? ${sizesOf(before, after)}${orphans}`,
    warnings: [
      `All the text below the heading is replaced, sub-sections included, and about ${lostChars(before, after)} characters go.${orphans} ${WAY_BACK}`,
      ...warnings,
    ],
  };
}

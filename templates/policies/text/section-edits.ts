// Changes the text below one heading of a Markdown text, and no character outside it.
import { ToolError } from '../../runtime/errors.js';
import { countBreaks, splitEnd, withBreaksOf } from './joining.js';
import {
  headingKey,
  type PlacedSection,
  pathAdvice,
  placedSections,
  type Section,
  sectionOf,
  sectionsNamed,
} from './outline.js';

export interface SectionChoice {
  section: string;
  /** Where the heading starts, to choose among several. */
  offset?: number | undefined;
}

export interface SectionEdit {
  whole: string;
  /** The text below the heading, as it was and as it will be. */
  before: string;
  after: string;
  warnings: string[];
}

const BLANK_LINES = /^(?:[ \t]*(?:\r\n?|\n))*/;

const refusal = (message: string): ToolError => new ToolError('invalid-input', message);
const endOf = ({ offset, length }: Section): number => offset + length;
const isNamedAlike = (a: Section, b: Section): boolean => headingKey(a.heading) === headingKey(b.heading);
const blankStartOf = (text: string): string => BLANK_LINES.exec(text)?.[0] ?? '';

function chosen(whole: string, { section: name, offset }: SectionChoice): PlacedSection {
  const section = sectionOf(whole, name, offset);
  // An earlier edit shifts the text, and an offset from before it could lie within a neighbour of the same name.
  if (offset === undefined || offset === section.offset) return section;
  throw refusal(
    `No such heading starts at offset ${offset}; one does at ${section.offset}. If the text has changed, read the outline again.`,
  );
}

/** An offset that was read before the earlier edits of a batch may be that of a namesake after them. */
export function refuseMovedSection(
  stored: string,
  planned: string,
  { section, offset }: SectionChoice,
): void {
  const outline = placedSections(stored);
  const named = sectionsNamed(outline, section);
  const index = named.findIndex((found) => found.offset === offset);
  const meant = named[index];
  if (!meant || sectionsNamed(placedSections(planned), section)[index]?.offset === offset) return;
  throw refusal(
    `An earlier call moves the heading that is at offset ${offset}. Edit the sections from the bottom up.${pathAdvice(outline, meant)}`,
  );
}

function openingHeading(text: string): PlacedSection | undefined {
  const [first] = placedSections(text);
  return first && text.slice(0, first.offset).trim() === '' ? first : undefined;
}

/** A read of a section gives its heading too, so a caller may well send that back. */
function withoutOwnHeading(text: string, heading: string, before: string): string | undefined {
  const [opening, own, child] = [text, heading, before].map(openingHeading);
  if (!opening || !own || !isNamedAlike(opening, own)) return undefined;
  const isChild = child?.level === opening.level && isNamedAlike(child, opening);
  return isChild ? undefined : text.slice(opening.textOffset);
}

/** Puts `text` below the heading, so that what follows the section still reads as it did. */
function spliced(whole: string, section: PlacedSection, text: string): string {
  const [head, tail] = [whole.slice(0, section.textOffset), whole.slice(endOf(section))];
  const lineBreak = withBreaksOf(whole, '\n');
  const start = text === '' || /[\r\n]$/.test(head) ? head + text : head + lineBreak + text;
  if (tail === '') return start;
  // Without a blank line, a paragraph would join an underlined heading, and an HTML block would swallow any.
  for (const gap of [0, 1, 2]) {
    const above = start + lineBreak.repeat(gap);
    if (placedSections(above + tail).some(({ offset }) => offset === above.length)) return above + tail;
  }
  throw refusal(
    'The text leaves a code fence or an HTML block open, which would swallow the headings after it. Close it.',
  );
}

/** The blank lines that end a section stay, unless the new text ends in more. */
function withEnd(text: string, end: string): string {
  const [lines, own] = splitEnd(text);
  return countBreaks(own) >= countBreaks(end) ? text : lines + end;
}

function laidOutAs(before: string, text: string): string {
  if (text.trim() === '') return before.trim() === '' ? before : splitEnd(before)[1].replace(/^\r?\n/, '');
  if (before.trim() === '') return withEnd(text, before && withBreaksOf(before, '\n') + before);
  return withEnd((blankStartOf(text) === '' ? blankStartOf(before) : '') + text, splitEnd(before)[1]);
}

/** Replaces the text below a heading, sub-sections included. */
export function replaceSection(whole: string, choice: SectionChoice, given: string): SectionEdit {
  const section = chosen(whole, choice);
  const before = whole.slice(section.textOffset, endOf(section));
  const text = withBreaksOf(whole, given.replace(/^\uFEFF/, ''));
  const heading = whole.slice(section.offset, section.textOffset);
  const bare = withoutOwnHeading(text, heading, before);
  const peers = placedSections(bare ?? text).filter(({ level }) => level <= section.level);
  if (peers.some((peer) => peer.level === section.level && isNamedAlike(peer, section)))
    throw refusal('The text holds the heading of the section further down. Give only what goes below it.');
  if (bare === undefined && (openingHeading(text)?.level ?? Number.POSITIVE_INFINITY) <= section.level) {
    throw refusal(
      'The text starts with another heading, which would leave this section empty. Give only what goes below the heading. To rename that, replace its words in a call of its own.',
    );
  }
  const after = laidOutAs(before, bare ?? text);
  const sentHeading = bare === undefined ? undefined : text.slice(0, text.length - bare.length).trim();
  const isRespelled = sentHeading && sentHeading !== heading.trim();
  const warnings: string[] = [];
  if (isRespelled)
    warnings.push('The text began with the heading in another form. The stored heading stays.');
  if (peers.length > 0)
    warnings.push("The text holds a heading of the section's level or above, which starts a new section.");
  return { whole: spliced(whole, section, after), before, after, warnings };
}

/** Adds text after the last line of a section, which may be that of a sub-section. */
export function appendToSection(
  whole: string,
  choice: SectionChoice,
  given: string,
  separator: string,
): string {
  const section = chosen(whole, choice);
  const opening = openingHeading(given);
  if (opening?.level === section.level && isNamedAlike(opening, section))
    throw refusal('The text starts with the heading of the section, which would double it. Leave it out.');
  const before = whole.slice(section.textOffset, endOf(section));
  const added = withBreaksOf(whole, given);
  const joint = withBreaksOf(whole, separator);
  if (before.trim() === '') {
    // Whatever the separator, the text must not land in the heading's line.
    const start = /[\r\n]/.test(joint) ? joint.replace(/^[^\r\n]*(?:\r\n?|\n)/, '') : '';
    return spliced(whole, section, laidOutAs(before, start + added));
  }
  const [lines, end] = splitEnd(before);
  return spliced(whole, section, withEnd(lines + joint + added, end));
}

// Tells an edit of a text from a part of it that is sent back as the whole.
import { headingKey, placedSections } from './outline.js';

const LARGE_LOSS_CHARS = 2000;
const LARGE_SHARE = 1 / 5;
/** Rewording a few lines is an ordinary edit, even where they are all that there is. */
const SMALL_LOSS_CHARS = 200;
/** Scripts without letter case often have no spaces either, so each of their letters counts as a word. */
const WORD = /\p{Lo}|[^\s\p{Lo}]+/gu;

type Words = ReadonlyMap<string, number>;

function wordsOf(text: string): Words {
  const words = new Map<string, number>();
  for (const [word] of text.matchAll(WORD)) words.set(word, (words.get(word) ?? 0) + 1);
  return words;
}

function missingChars(before: Words, after: Words = new Map()): number {
  let missing = 0;
  for (const [word, times] of before) missing += Math.max(0, times - (after.get(word) ?? 0)) * word.length;
  return missing;
}

/** About how many characters a new text drops. */
export function lostChars(before: string, after: string): number {
  // Length alone would miss a part that is sent back with as much new text as it leaves out.
  return Math.max(before.length - after.length, missingChars(wordsOf(before), wordsOf(after)));
}

export function isLargeLoss(before: string, after: string): boolean {
  const large = Math.min(LARGE_LOSS_CHARS, Math.max(SMALL_LOSS_CHARS, before.length * LARGE_SHARE));
  return lostChars(before, after) >= large;
}

export function isEmptied(before: string, after: string): boolean {
  return after.trim() === '' && before.trim() !== '';
}

/** Whether a new text has fewer headings, and not because they became plain lines. */
export function dropsSections(before: string, after: string): boolean {
  const [earlier, later] = [placedSections(before), placedSections(after)];
  const words = wordsOf(after);
  return (
    later.length < earlier.length && earlier.some(({ heading }) => missingChars(wordsOf(heading), words) > 0)
  );
}

const definedIn = (text: string): string[] =>
  Array.from(text.matchAll(/^ {0,3}(\[[^\]\r\n]+\]):/gm), ([, label = '']) => label.toLowerCase());

/** The footnotes and link targets that a new text still uses, and no longer defines. */
export function lostDefinitions(before: string, after: string): string[] {
  const [kept, text] = [new Set(definedIn(after)), after.toLowerCase()];
  return definedIn(before).filter((label) => !kept.has(label) && text.includes(label));
}

const firstLineOf = (text: string): string | undefined => /\S.*/.exec(text)?.[0].trimEnd();

/** Whether a new Markdown text is one section of the old, edited or not, with or without its heading. */
export function isOneSectionOf(before: string, after: string): boolean {
  const [earlier, later] = [placedSections(before), placedSections(after)];
  const [oldWords, newWords] = [wordsOf(before), wordsOf(after)];
  const [all, missing] = [missingChars(oldWords), missingChars(oldWords, newWords)];
  if (earlier.length > 1 && later.length === 0 && missing > all / 2) return true;
  const opening = firstLineOf(after);
  const names = earlier.map(({ heading }) => headingKey(heading));
  const kept = new Set(later.map(({ heading }) => headingKey(heading)));
  const survivors = new Set(names.filter((name) => kept.has(name)));
  return earlier.some(({ offset, textOffset, length }, index) => {
    const end = offset + length;
    const text = before.slice(offset, end);
    if (opening !== firstLineOf(text) && opening !== firstLineOf(before.slice(textOffset, end))) return false;
    // A heading that only the rest has shows that the rest was edited, not left out.
    const inside = names.slice(index, index + placedSections(text).length);
    if (new Set(inside.filter((name) => kept.has(name))).size < survivors.size) return false;
    const words = wordsOf(text);
    return missing - missingChars(words, newWords) > (all - missingChars(words)) / 2;
  });
}

import { ceilToCharacter, floorToCharacter } from './slices.js';

export interface Passage {
  /** Where `text` starts in the original. */
  offset: number;
  text: string;
}

export interface FoundPassages {
  passages: Passage[];
  /** Matches in the whole text, returned or not. */
  match_count: number;
  total_chars: number;
  /** The `offset` that continues with the first match left out. */
  next_offset: number | null;
}

export interface FindOptions {
  /** Matches that start earlier are counted but not returned. */
  offset?: number | undefined;
  /** Characters shown on each side of a match. */
  context?: number | undefined;
  maxPassages?: number | undefined;
  /** Limit on all passages together. One match is always returned whole. */
  maxChars?: number | undefined;
  /** The text was set in lines, so a word may be broken across two. */
  isWrapped?: boolean | undefined;
}

/**
 * Finds `find` as literal text, ignoring case and typography. A run of white space matches any other,
 * because a reader cannot know where the source breaks its lines. A blank `find` matches nothing.
 */
export function findPassages(text: string, find: string, options: FindOptions = {}): FoundPassages {
  const { offset = 0, context = 160, maxPassages = 5, maxChars = 4000 } = options;
  const spans: Span[] = [];
  let room = maxChars;
  let matchCount = 0;
  let nextOffset: number | null = null;

  for (const match of matchesOf(text, find, options.isWrapped)) {
    matchCount += 1;
    if (match.start < offset || nextOffset !== null) continue;
    const margin = Math.max(0, Math.min(context, Math.floor((maxChars - (match.end - match.start)) / 2)));
    const start = ceilToCharacter(text, match.start - margin);
    const end = floorToCharacter(text, match.end + margin);
    const last = spans.at(-1);
    const joins = last !== undefined && start <= last.end;
    const cost = joins ? Math.max(0, end - last.end) : end - start;
    if (last !== undefined && (cost > room || (!joins && spans.length >= maxPassages))) {
      nextOffset = match.start;
      continue;
    }
    room -= cost;
    if (joins) last.end += cost;
    else spans.push({ start, end });
  }

  return {
    passages: spans.map(({ start, end }) => ({ offset: start, text: text.slice(start, end) })),
    match_count: matchCount,
    total_chars: text.length,
    next_offset: nextOffset,
  };
}

interface Span {
  start: number;
  end: number;
}

const PUNCTUATION = [
  [/[\u2018\u2019\u201a\u201b\u02bc\u2032\u00b4\u2039\u203a]/g, "'"],
  [/[\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb]/g, '"'],
  [/[\u2010-\u2015\u2212]/g, '-'],
] as const;
/** A letter with its marks, a Hangul syllable in parts, or a character that may have a plainer form. */
const RESPELLABLE =
  /\P{M}\p{M}+|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|(?![A-Z])\p{Changes_When_NFKC_Casefolded}/gu;
const INVISIBLE = /[\u00ad\u200b\u2060]/g;

/** A stretch whose plain form has another length: where it is in the plain text, and in the original. */
interface Shift {
  plain: Span;
  original: Span;
}

/** The text with one spelling for each quote, dash, accent and ligature. Letter case stays. */
export function plainForm(text: string): { plain: string; shifts: Shift[] } {
  const shifts: Shift[] = [];
  let gained = 0;
  const straight = PUNCTUATION.reduce((result, [variants, mark]) => result.replace(variants, mark), text);
  const plain = straight.replace(RESPELLABLE, (written: string, start: number) => {
    const respelled = written.normalize('NFKC').replace(INVISIBLE, '');
    if (respelled.length !== written.length) {
      shifts.push({
        plain: { start: start + gained, end: start + gained + respelled.length },
        original: { start, end: start + written.length },
      });
      gained += respelled.length - written.length;
    }
    return respelled;
  });
  return { plain, shifts };
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A line may end after these without a hyphen being added: a hyphen, and scripts that put no space between words. */
const BREAKS_FREELY = /[-\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]/u;

function breakable(word: string): string {
  return [...word]
    .map((character, index, all) => {
      const before = all[index - 1];
      if (before === undefined) return escaped(character);
      return (BREAKS_FREELY.test(before + character) ? '\\n?' : '(?:-\\n)?') + escaped(character);
    })
    .join('');
}

// A pattern rather than toLowerCase(), which changes the length of some texts and so shifts offsets.
export function* matchesOf(text: string, find: string, isWrapped = false): Generator<Span> {
  const words = plainForm(find).plain.match(/\S+/g);
  if (!words) return;
  // Rich text editors write a no-break space into Markdown as an entity.
  const pattern = words.map(isWrapped ? breakable : escaped).join('(?:\\s|&nbsp;)+');
  const { plain, shifts } = plainForm(text);
  let passed = 0;
  // What one unit of the plain text stands for. Each index must be at least the one before.
  const sourceOf = (index: number): Span => {
    while ((shifts[passed]?.plain.start ?? Number.POSITIVE_INFINITY) <= index) passed += 1;
    const shift = shifts[passed - 1];
    if (shift && index < shift.plain.end) return shift.original;
    const start = shift ? shift.original.end + index - shift.plain.end : index;
    return { start, end: start + 1 };
  };
  let lastStart = -1;
  for (const match of plain.matchAll(new RegExp(pattern, 'giu'))) {
    const { start } = sourceOf(match.index);
    // A full stop matches three times within one ellipsis.
    if (start > lastStart) yield { start, end: sourceOf(match.index + match[0].length - 1).end };
    lastStart = start;
  }
}

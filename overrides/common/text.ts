import { convert, type HtmlToTextOptions } from 'html-to-text';

export interface TextSlice {
  text: string;
  total_chars: number;
  offset: number;
  returned_chars: number;
  /** True unless `text` is the whole text. */
  partial: boolean;
  next_offset: number | null;
}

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

export interface SliceOptions {
  offset?: number | undefined;
  maxChars?: number | undefined;
  /** Limit on the slice once it is written as JSON, where a quote or a line break takes more room. */
  maxJsonChars?: number | undefined;
}

export interface FindOptions {
  /** Matches that start earlier are counted but not returned. */
  offset?: number | undefined;
  /** Characters shown on each side of a match. */
  context?: number | undefined;
  maxPassages?: number | undefined;
  /** Limit on all passages together. One match is always returned whole. */
  maxChars?: number | undefined;
}

const asWritten = { uppercase: false };
const READABLE: HtmlToTextOptions = {
  wordwrap: false,
  // The converter recurses, so a hostile page could otherwise overflow the stack.
  limits: { maxDepth: 500, ellipsis: '[nested too deeply to show]' },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
    // Saved pages inline their images as data: URLs.
    { selector: 'img', format: 'skip' },
    { selector: 'svg', format: 'skip' },
    // Aligned tables pad and wrap their cells, which splits phrases that a search should find.
    { selector: 'tr', format: 'block', options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...['td', 'th'].map((selector) => ({ selector, format: 'inlineSurround', options: { suffix: ' | ' } })),
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: asWritten })),
  ],
};

/** The words of a page, with its paragraphs and lists but without scripts, styles, images or link targets. */
export function htmlToText(html: string): string {
  return convert(html, READABLE);
}

/** Offsets count UTF-16 units, as `String.length` does. Following `next_offset` yields the text exactly once. */
export function sliceText(text: string, options: SliceOptions = {}): TextSlice {
  const { offset = 0, maxChars = text.length, maxJsonChars } = options;
  const start = floorToCharacter(text, offset);
  const wanted = text.slice(start, floorToCharacter(text, start + maxChars));
  const length = maxJsonChars === undefined ? wanted.length : lengthWithin(wanted, maxJsonChars);
  // A limit of 1 at an emoji must still move forward.
  const end = Math.max(start + length, ceilToCharacter(text, start + 1));
  return {
    text: text.slice(start, end),
    total_chars: text.length,
    offset: start,
    returned_chars: end - start,
    partial: end - start < text.length,
    next_offset: end < text.length ? end : null,
  };
}

/**
 * Finds `find` as literal text, ignoring case. A run of white space matches any other, because a
 * reader cannot know where the source breaks its lines. A blank `find` matches nothing.
 */
export function findPassages(text: string, find: string, options: FindOptions = {}): FoundPassages {
  const { offset = 0, context = 160, maxPassages = 5, maxChars = 4000 } = options;
  const spans: Span[] = [];
  let room = maxChars;
  let matchCount = 0;
  let nextOffset: number | null = null;

  for (const match of matchesOf(text, find)) {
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

function lengthWithin(text: string, maxJsonChars: number): number {
  let [length, room] = [0, maxJsonChars];
  for (const character of text) {
    room -= JSON.stringify(character).length - 2;
    if (room < 0) break;
    length += character.length;
  }
  return length;
}

interface Span {
  start: number;
  end: number;
}

// A pattern rather than toLowerCase(), which changes the length of some texts and so shifts offsets.
function* matchesOf(text: string, find: string): Generator<Span> {
  const words = find.split(/\s+/).filter((word) => word !== '');
  if (words.length === 0) return;
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('\\s+');
  for (const match of text.matchAll(new RegExp(pattern, 'giu'))) {
    yield { start: match.index, end: match.index + match[0].length };
  }
}

function clamp(text: string, index: number): number {
  return Math.max(0, Math.min(index, text.length));
}

function splitsPair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

function floorToCharacter(text: string, index: number): number {
  const inside = clamp(text, index);
  return splitsPair(text, inside) ? inside - 1 : inside;
}

function ceilToCharacter(text: string, index: number): number {
  const inside = clamp(text, index);
  return splitsPair(text, inside) ? inside + 1 : inside;
}

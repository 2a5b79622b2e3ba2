export interface TextSlice {
  text: string;
  total_chars: number;
  offset: number;
  returned_chars: number;
  /** True unless `text` is the whole text. */
  partial: boolean;
  next_offset: number | null;
}

export interface SliceOptions {
  offset?: number | undefined;
  maxChars?: number | undefined;
  /** Limit on the slice once it is written as JSON, where a quote or a line break takes more room. */
  maxJsonChars?: number | undefined;
}

/** A slice's own fields at their longest, for asking how much room its text has. */
export function emptySlice({ length }: string): TextSlice {
  // `null` is as long as four digits.
  const most = Math.max(length, 1000);
  return {
    text: '',
    total_chars: most,
    offset: most,
    returned_chars: most,
    partial: false,
    next_offset: most,
  };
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

function lengthWithin(text: string, maxJsonChars: number): number {
  let [length, room] = [0, maxJsonChars];
  for (const character of text) {
    room -= JSON.stringify(character).length - 2;
    if (room < 0) break;
    length += character.length;
  }
  return length;
}

function clamp(text: string, index: number): number {
  return Math.max(0, Math.min(index, text.length));
}

function splitsPair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

export function floorToCharacter(text: string, index: number): number {
  const inside = clamp(text, index);
  return splitsPair(text, inside) ? inside - 1 : inside;
}

export function ceilToCharacter(text: string, index: number): number {
  const inside = clamp(text, index);
  return splitsPair(text, inside) ? inside + 1 : inside;
}

import { matchesOf } from './passages.js';
import { ceilToCharacter, floorToCharacter } from './slices.js';

/** A paragraph is often one line, so a line shows only this much on each side of a match. */
const REACH = 200;

/** The lines that hold one of `finds`, matched as passages are, each once and in their order. */
export function matchingLines(text: string, finds: readonly string[]): string[] {
  const matches = finds.flatMap((find) => [...matchesOf(text, find)]).sort((a, b) => a.start - b.start);
  const isLineEnd = (index: number): boolean => /^[\r\n]?$/.test(text.charAt(index));
  const lines: string[] = [];
  let shown = 0;
  for (const match of matches) {
    if (match.end <= shown) continue;
    let { start, end } = match;
    while (match.start - start < REACH && !isLineEnd(start - 1)) start -= 1;
    while (end - match.end < REACH && !isLineEnd(end)) end += 1;
    const line = text.slice(ceilToCharacter(text, start), floorToCharacter(text, end));
    lines.push(`${isLineEnd(start - 1) ? '' : '…'}${line}${isLineEnd(end) ? '' : '…'}`);
    shown = end;
  }
  return lines;
}

// Differences between two texts, by line: to show one, and to take one back.
import { crc32 } from 'node:zlib';
import { shortened } from './words.js';

/** Comparing costs the square of this. Texts that differ more count as rewritten. */
const MOST_EDITS = 3000;
const LONG_TEXT = 1000;
/** An edit is found again by this many lines around it. */
const SURROUNDING_LINES = 500;
const MOST_MARKED_LINES = 20_000;
const SHOWN = { hunks: 20, chars: 600, around: 40 };

/** `removed` lines at `from` in the old text became `added` lines at `to` in the new one. */
interface Span {
  from: number;
  removed: number;
  to: number;
  added: number;
}

export interface ShownHunk {
  line: number;
  removed?: string | undefined;
  added?: string | undefined;
}

/** What turns an edited text back. It holds only text that the edit removed. */
export interface WayBack {
  /** `keep` counts the characters at both ends of those lines that the edit left alone. */
  hunks: { line: number; lines: number; was?: string | undefined; keep?: [number, number] | undefined }[];
  /** Checksums of the edited text's lines from `from` on, in base64. */
  marks?: { from: number; sums: string; toEnd: boolean } | undefined;
}

export function isLongText(value: unknown): value is string {
  return typeof value === 'string' && (value.length > LONG_TEXT || value.includes('\n'));
}

function commonEnds(a: ArrayLike<unknown>, b: ArrayLike<unknown>): [number, number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (end < most - start && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}

async function spansBetween<Line>(old: Line[], fresh: Line[]): Promise<Span[]> {
  const { diffArrays } = await import('diff');
  const [start, end] = commonEnds(old, fresh);
  const [a, b] = [old.slice(start, old.length - end), fresh.slice(start, fresh.length - end)];
  const parts = diffArrays(a, b, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ from: start, removed: a.length, to: start, added: b.length }];
  const spans: Span[] = [];
  let open: Span | undefined;
  let [from, to] = [start, start];
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) spans.push({ from, removed: 0, to, added: 0 });
      open = spans.at(-1) as Span;
      open[added ? 'added' : 'removed'] += count;
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return spans;
}

function textOf(lines: string[], start: number, length: number): string | undefined {
  return length > 0 ? lines.slice(start, start + length).join('\n') : undefined;
}

/** Short enough to keep and to read. The last entry of a longer one says how much is left out. */
export async function shownDifference(before: string, after: string): Promise<ShownHunk[]> {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const spans = await spansBetween(old, fresh);
  return spans.slice(0, SHOWN.hunks + 1).map(({ from, removed, to, added }, index) => {
    if (index === SHOWN.hunks) return { line: to + 1 };
    const sides = [textOf(old, from, removed), textOf(fresh, to, added)];
    const skipped = Math.max(commonEnds(sides[0] ?? '', sides[1] ?? '')[0] - SHOWN.around, 0);
    const [was, is] = sides.map(
      (text) =>
        text &&
        shortened(
          text.length > SHOWN.chars && skipped > 0
            ? `…${text.slice(skipped).replace(/^[\udc00-\udfff]/, '')}`
            : text,
          SHOWN.chars,
        ),
    );
    return { line: to + 1, removed: was, added: is };
  });
}

export function diffText(hunks: readonly ShownHunk[]): string {
  const signed = (sign: string, text: string | undefined): string[] =>
    text?.split('\n').map((line) => sign + line) ?? [];
  return hunks
    .flatMap(({ line, removed, added }) =>
      (removed ?? added) === undefined
        ? [`@@ more from line ${line} on`]
        : [`@@ line ${line}`, ...signed('-', removed), ...signed('+', added)],
    )
    .join('\n');
}

export async function wayBack(before: string, after: string): Promise<WayBack> {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const hunks = (await spansBetween(old, fresh)).map(({ from, removed, to, added }) => {
    const [was, is] = [textOf(old, from, removed), textOf(fresh, to, added)];
    if (was === undefined || is === undefined || was.length <= LONG_TEXT)
      return { line: to, lines: added, was };
    const keep = commonEnds(was, is);
    return { line: to, lines: added, was: was.slice(keep[0], was.length - keep[1]), keep };
  });
  const [first, last] = [hunks[0], hunks.at(-1)];
  if (!first || !last) return { hunks };
  const from = Math.max(first.line - SURROUNDING_LINES, 0);
  const marked = fresh.slice(from, last.line + last.lines + SURROUNDING_LINES);
  if (marked.length > MOST_MARKED_LINES) return { hunks };
  const sums = Buffer.alloc(marked.length * 4);
  for (const [index, line] of marked.entries()) sums.writeUInt32BE(crc32(line), index * 4);
  return {
    hunks,
    marks: { from, sums: sums.toString('base64'), toEnd: from + marked.length === fresh.length },
  };
}

/** How far each hunk has moved by later edits. Undefined when one of those touches the same lines. */
async function shiftsIn(lines: string[], { hunks, marks }: WayBack): Promise<number[] | undefined> {
  if (!marks) return undefined;
  const sums = Buffer.from(marks.sums, 'base64');
  const then = Array.from({ length: sums.length / 4 }, (_, index) => sums.readUInt32BE(index * 4));
  const start = Math.max(marks.from - SURROUNDING_LINES, 0);
  const end = marks.toEnd ? undefined : marks.from + then.length + SURROUNDING_LINES;
  const later = await spansBetween(
    then,
    lines.slice(start, end).map((line) => crc32(line)),
  );
  const shifts: number[] = [];
  for (const hunk of hunks) {
    const [first, last] = [hunk.line - marks.from, hunk.line - marks.from + hunk.lines];
    let shift = start - marks.from;
    for (const { from, removed, added } of later) {
      // Lines that were typed where the edit had removed some may be those very lines.
      const refills = hunk.lines === 0 && added > removed && from <= first && first <= from + removed;
      if (refills || (from < last && first < from + removed)) return undefined;
      if (from + removed <= first) shift += added - removed;
    }
    shifts.push(shift);
  }
  return shifts;
}

/** The text without that edit, or undefined when its lines have been edited again. */
export async function takenBack(
  text: string,
  way: WayBack,
  isUntouched: boolean,
): Promise<string | undefined> {
  if (way.hunks.length === 0) return text;
  const lines = text.split('\n');
  const shifts = isUntouched ? [] : await shiftsIn(lines, way);
  if (!shifts) return undefined;
  const hunks = way.hunks.map(({ line, lines: length, was, keep }, index) => {
    const start = line + (shifts[index] ?? 0);
    const present = lines.slice(start, start + length);
    const is = present.join('\n');
    const earlier =
      (keep ? is.slice(0, keep[0]) + was + is.slice(is.length - keep[1]) : was)?.split('\n') ?? [];
    const signed = [...present.map((old) => `-${old}`), ...earlier.map((fresh) => `+${fresh}`)];
    return {
      oldStart: start + 1,
      oldLines: length,
      newStart: start + 1,
      newLines: earlier.length,
      lines: signed,
    };
  });
  const { applyPatch } = await import('diff');
  const patch = { oldFileName: '', newFileName: '', oldHeader: '', newHeader: '', hunks };
  // With a line break after the last line, the end of the text is no special case.
  const merged = applyPatch(`${text}\n`, patch, { autoConvertLineEndings: false });
  return merged === false ? undefined : merged.slice(0, -1);
}

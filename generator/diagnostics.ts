import { folded } from './fold.js';
import type { About, Diagnostic, Place } from './source.js';

const EXCERPT_WIDTH = 100;
const MESSAGE_WIDTH = 2000;
const WARNINGS_PER_CODE = 5;

export class Diagnostics {
  readonly all: Diagnostic[] = [];
  readonly #seen = new Set<string>();

  error(place: Place, code: string, message: string, hint: string, about?: About): void {
    this.#add({ severity: 'error', code, message, hint, place, ...(about && { about }) });
  }

  warning(place: Place, code: string, message: string, hint: string, about?: About): void {
    this.#add({ severity: 'warning', code, message, hint, place, ...(about && { about }) });
  }

  get failed(): boolean {
    return this.all.some(({ severity }) => severity === 'error');
  }

  #add(diagnostic: Diagnostic): void {
    const { severity, code, message, hint, place } = diagnostic;
    const key = JSON.stringify([severity, code, message, hint, place.file, place.line, place.column]);
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    this.all.push(diagnostic);
  }
}

/** Spec text must not move the cursor, colour the terminal or reorder a line. The length is kept. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\uFFFD');
}

/**
 * Warnings come first, so that errors end up next to the prompt. Repeats are folded, and warnings of one
 * code are cut to a few, unless `inFull` says otherwise for that code.
 */
export function formatDiagnostics(
  list: readonly Diagnostic[],
  inFull: (code: string) => boolean = () => false,
): string {
  const sorted = folded(list.toSorted(byPlace), inFull);
  const counts = new Map<string, number>();
  const warnings = sorted.filter(({ severity, code }) => {
    if (severity === 'error') return false;
    if (inFull(code)) return true;
    const count = (counts.get(code) ?? 0) + 1;
    counts.set(code, count);
    return count <= WARNINGS_PER_CODE;
  });
  const omitted = [...counts]
    .filter(([, count]) => count > WARNINGS_PER_CODE)
    .map(([code, count]) => `... and ${count - WARNINGS_PER_CODE} more of warning ${code}`);
  const errors = sorted.filter(({ severity }) => severity === 'error');
  return [...warnings.map(formatOne), ...omitted, ...errors.map(formatOne)].join('\n\n');
}

function byPlace({ place: a }: Diagnostic, { place: b }: Diagnostic): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}

function formatOne({ severity, code, message, hint, place }: Diagnostic): string {
  return [
    `${place.file}:${place.line}:${place.column}: ${severity} ${code}: ${shorten(message)}`,
    ...excerptLines(place),
    ...(hint ? [`  hint: ${shorten(hint)}`] : []),
  ]
    .map(printable)
    .join('\n');
}

function shorten(text: string): string {
  return text.length > MESSAGE_WIDTH ? `${text.slice(0, MESSAGE_WIDTH)}...` : text;
}

function excerptLines({ excerpt, line, column }: Place): string[] {
  if (!/\S/.test(excerpt)) return [];
  const start = excerpt.length > EXCERPT_WIDTH ? Math.max(0, column - 1 - EXCERPT_WIDTH / 2) : 0;
  const before = start > 0 ? '...' : '';
  const after = start + EXCERPT_WIDTH < excerpt.length ? '...' : '';
  const caret = ' '.repeat(Math.max(0, before.length + column - 1 - start));
  return [
    `  ${line} | ${before}${excerpt.slice(start, start + EXCERPT_WIDTH)}${after}`,
    `  ${' '.repeat(String(line).length)} | ${caret}^`,
  ];
}

// Line breaks, where a caller's text meets a stored one.

const BREAK = /\r\n?|\n/g;

/** A caller rarely writes CRLF, so `text` gets it where `stored` breaks its lines in no other way. */
export function withBreaksOf(stored: string, text: string): string {
  const isCrlf = stored.includes('\r\n') && !/(?<!\r)\n/.test(stored);
  return isCrlf ? text.replace(/\r?\n/g, '\r\n') : text;
}

export function countBreaks(text: string): number {
  return text.match(BREAK)?.length ?? 0;
}

/** Divides a text after its last line that is not blank. Spaces that end that line stay with it. */
export function splitEnd(text: string): [lines: string, end: string] {
  const filled = text.trimEnd().length;
  const toBreak = text.slice(filled).search(/[\r\n]/);
  return toBreak === -1 ? [text, ''] : [text.slice(0, filled + toBreak), text.slice(filled + toBreak)];
}

/** Line breaks that already end `stored` count towards those that start the separator. */
export function appended(stored: string, text: string, separator = '\n\n'): string {
  if (stored === '') return text;
  const present = /[\r\n]$/.test(stored) ? countBreaks(splitEnd(stored)[1]) : 0;
  const rest = separator.replace(new RegExp(`^(?:\\r?\\n){0,${present}}`), '');
  return stored + withBreaksOf(stored, rest + text);
}

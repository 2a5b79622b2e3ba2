/** A list cuts a body here, so any longer note may have been read in part. */
const LONG_NOTE_CHARS = 2000;
const LARGE_LOSS_CHARS = 2000;
const LARGE_SHARE = 1 / 5;
/** Scripts without letter case often have no spaces either, so each of their letters counts as a word. */
const WORD = /\p{Lo}|[^\s\p{Lo}]+/gu;

/** About how many characters a new body drops, when that is a large part of a long note. */
export function largeLoss(before: string, after: string): number | undefined {
  if (before.length <= LONG_NOTE_CHARS) return undefined;
  // Length alone would miss a part that is sent back with as much new text as it leaves out.
  const lost = Math.max(before.length - after.length, charsOfMissingWords(before, after));
  return lost >= Math.min(LARGE_LOSS_CHARS, before.length * LARGE_SHARE) ? lost : undefined;
}

function charsOfMissingWords(before: string, after: string): number {
  const spare = new Map<string, number>();
  for (const [word] of after.matchAll(WORD)) spare.set(word, (spare.get(word) ?? 0) + 1);
  let missing = 0;
  for (const [word] of before.matchAll(WORD)) {
    const left = spare.get(word) ?? 0;
    if (left > 0) spare.set(word, left - 1);
    else missing += word.length;
  }
  return missing;
}

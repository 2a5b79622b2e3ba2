// Finds exact text where it is not part of a longer word.

/** Joiners and the soft hyphen stand within words. */
const WORD_PART = /[\p{L}\p{N}\p{M}\u00ad\u200c\u200d]/u;
const CONTINUES_LETTER = /^\p{M}/u;
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Enough text on each side to tell where a word ends. */
const REACH = 40;

let segmenter: Intl.Segmenter | undefined;

/** Scripts that put no space between words need a dictionary. */
function dictionaryDivides(before: string, after: string): boolean {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return segmenter.segment(before + after).containing(before.length)?.index === before.length;
}

function isEdge(text: string, index: number, outside: 'before' | 'after'): boolean {
  const [before, after] = [text.slice(Math.max(0, index - REACH), index), text.slice(index, index + REACH)];
  if (CONTINUES_LETTER.test(after)) return false;
  const [backwards, forwards] = [[...before].reverse(), [...after]];
  const [outer, [inner = '']] = outside === 'before' ? [backwards, forwards] : [forwards, backwards];
  // An underscore joins two words, but at the end of one it is Markdown's emphasis.
  const neighbour = outer.find((character) => character !== '_') ?? '';
  // A variation selector is a mark, but belongs to the emoji before it.
  if (!WORD_PART.test(neighbour) || neighbour === '\ufe0f' || /\s/.test(inner)) return true;
  return UNSPACED.test(neighbour + inner) && dictionaryDivides(before, after);
}

/** Like `text.split(find)`, but only at the places where no word goes on past either end of `find`. */
export function splitAtWords(text: string, find: string): string[] {
  const parts: string[] = [];
  let taken = 0;
  for (
    let at = text.indexOf(find);
    at !== -1 && find !== '';
    at = text.indexOf(find, Math.max(taken, at + 1))
  ) {
    if (!isEdge(text, at, 'before') || !isEdge(text, at + find.length, 'after')) continue;
    parts.push(text.slice(taken, at));
    taken = at + find.length;
  }
  return [...parts, text.slice(taken)];
}

// Which names somebody may have meant by one that fits none.
import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 100;
/** A shorter text is part of too many names, and one slip away from too many. */
const SHORTEST_GUESSED = 4;
const LETTERS_PER_SLIP = 4;

/** Without case, accents, emoji, spaces and punctuation. */
function lettersOf(name: string): string {
  return name
    .slice(0, LONGEST_COMPARED)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** 0 for the same letters, and more the less alike they are. Undefined for a name that is not near at all. */
export function gapBetween(mistaken: string, name: string): number | undefined {
  const [wanted, known] = [lettersOf(mistaken), lettersOf(name)];
  if (wanted === '' || known === '') return undefined;
  if (wanted === known) return 0;
  const [shorter, longer] = wanted.length < known.length ? [wanted, known] : [known, wanted];
  if (shorter.length < SHORTEST_GUESSED) return undefined;
  const edits = distance(wanted, known);
  return longer.includes(shorter) || edits <= Math.ceil(shorter.length / LETTERS_PER_SLIP)
    ? edits
    : undefined;
}

import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 100;

/** Equal for names that differ only by case, "_" or "-". */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '');
}

/** The known name that is closest to a mistaken one. One that holds it, as `link_id` holds `id`, is close. */
export function nearest(mistaken: string, known: Iterable<string>): string | undefined {
  const plain = (name: string): string => looseName(name.slice(0, LONGEST_COMPARED));
  const wanted = plain(mistaken);
  let best: { name: string; cost: number } | undefined;
  for (const name of known) {
    const candidate = plain(name);
    const edits = distance(wanted, candidate) / Math.max(wanted.length, candidate.length, 1);
    const cost = candidate.includes(wanted) || wanted.includes(candidate) ? edits / 3 : edits;
    if (!best || cost < best.cost) best = { name, cost };
  }
  return best?.name;
}

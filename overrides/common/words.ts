// Handlers word their questions as the server words its own.
export { count, firstFew, inWords, quote as quoted } from '../../generated/runtime/words.js';

import { capitalised, count, firstFew, inWords, quote } from '../../generated/runtime/words.js';

const MOST_IDS = 5;

/** One thing that a bulk change does, given the words for its records. */
export type Action = false | ((records: string) => string);

/** 'Move 3 notes to "A" and add the tag "b" to them'. */
export function actionsOn(actions: Action[], amount: number, noun: string): string {
  const again = amount === 1 ? 'it' : 'them';
  return capitalised(
    inWords(
      actions
        .filter((action) => action !== false)
        .map((action, index) => action(index === 0 ? count(amount, noun) : again)),
    ),
  );
}

/** 'the tag "a"', or 'the tags "a", "b"'. */
export function theNamed(noun: string, names: readonly string[]): string {
  return `the ${noun}${names.length === 1 ? '' : 's'} ${firstFew(names.map((name) => quote(name)))}`;
}

/** "Chosen by id: 4, 7." */
export function chosenById(ids: readonly (string | number)[]): string {
  const distinct = [...new Set(ids)];
  return distinct.length > MOST_IDS ? 'Chosen by id.' : `Chosen by id: ${distinct.join(', ')}.`;
}

/** A query is shown at length, since its end may be what narrows it. */
export function theQuery(query: string): string {
  return `the query ${quote(query, 1000)}`;
}

/** A batch gives no result of a call, so what a call leaves out must be a warning too. */
export function leftOutIds(ids: readonly (string | number)[] | undefined, why: string): string[] {
  return ids?.length ? [`Left out, as ${why}: ${firstFew(ids.map(String), MOST_IDS)}.`] : [];
}

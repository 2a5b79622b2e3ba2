// Turns the text of a request or a tool into the terms that search compares.
import { stemmer } from 'stemmer';
import { type Action, FILLER, PLAIN_VERBS, TELLING_VERBS } from './search-english.js';

const FILLERS = new Set(FILLER.split(/\s+/));
/** The stemmer would cut these down to a word of another meaning. */
const KEPT = /^(?:(?:setting|listing|posting|customer)s?|news)$/;

export function wordsOf(text: string): string[] {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu}{2})s\b/gu, '$1')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

export function stem(word: string): string {
  if (KEPT.test(word)) return word.replace(/(?<=ing|er)s$/, '');
  return stemmer(word.replace(/(?<=tus|ias)es$/, ''));
}

export function isFiller(word: string): boolean {
  return FILLERS.has(word);
}

/** The stems of a text's words, each once, without fillers. */
export function termsOf(text: string): string[] {
  return [
    ...new Set(
      wordsOf(text)
        .filter((word) => !isFiller(word))
        .map(stem),
    ),
  ];
}

/** The same for each way to write a phrase. */
export function phraseKey(text: string): string {
  return wordsOf(text).map(stem).join(' ');
}

function byPhrase(verbs: Record<Action, string>): Map<string, Action> {
  return new Map(
    (Object.entries(verbs) as [Action, string][]).flatMap(([action, list]) =>
      list.split(/\s+/).map((verb) => [verb.replaceAll('_', ' '), action] as const),
    ),
  );
}

export const PLAIN: ReadonlyMap<string, Action> = byPhrase(PLAIN_VERBS);
export const TELLING: ReadonlyMap<string, Action> = byPhrase(TELLING_VERBS);

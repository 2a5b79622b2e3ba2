// Reads a request: the action that it asks for, and each thing that it names.
import { distance } from 'fastest-levenshtein';
import { type Action, ALIKE, ONESELF, PARTICLE, QUESTION, SOMEONE } from './search-english.js';
import type { Entry } from './search-entry.js';
import { isFiller, PLAIN, phraseKey, stem, TELLING, termsOf, wordsOf } from './search-words.js';

/** One way to take a word. A tool must have all of its terms. */
export interface Reading {
  terms: string[];
  likelihood: number;
}

export interface Concept {
  word: string;
  /** The word as it stands comes first, if a tool has it. */
  readings: Reading[];
  /** A verb that gave the action, a number, a name, or a word such as "my". No tool needs to have it. */
  isOptional: boolean;
}

export interface Request {
  action: Action | undefined;
  concepts: Concept[];
}

const LIKELIHOOD = { initials: 0.9, slip: 0.7, alike: 0.6, part: 0.6, person: 0.4, plainVerb: 0.15 };
export const LONGEST_PHRASE = 6;
/** Two words that meet in fewer tools are neighbours by chance. */
const TOOLS_FOR_INITIALS = 3;

/** Reads requests against the terms of one server's tools. */
export class RequestReader {
  readonly #known: ReadonlySet<string>;
  /** What else a word or a phrase may mean, by its `phraseKey`. */
  readonly #meanings = new Map<string, Reading[]>();

  constructor(entries: Entry[], synonyms: Record<string, string[]>) {
    this.#known = new Set(entries.flatMap(({ weights }) => [...weights.keys()]));
    for (const words of ALIKE.trim()
      .split('\n')
      .map((line) => line.trim().split(' '))) {
      const meanings = words.filter((word) => !word.includes('_'));
      for (const word of words)
        for (const meaning of meanings) this.#learn(word, termsOf(meaning), LIKELIHOOD.alike);
    }
    for (const [own, words] of Object.entries(synonyms))
      for (const word of words) this.#learn(word, termsOf(own), 1);
    const counts = new Map<string, number>();
    for (const pair of entries.flatMap(({ pairs }) => pairs)) {
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
      const terms = pair.split(' ');
      const initials = terms.map(([letter]) => letter).join('');
      if (counts.get(pair) === TOOLS_FOR_INITIALS && !isFiller(initials))
        this.#learn(initials, terms, LIKELIHOOD.initials);
    }
  }

  read(query: string): Request {
    const words = wordsOf(query);
    const capitalised = new Set(query.match(/(?<=\s)\p{Lu}\p{Ll}+/gu)?.flatMap(wordsOf));
    let action: Action | undefined = QUESTION.test(words.join(' ')) ? 'get' : undefined;
    const concepts = new Map<string, Concept>();
    while (words.length > 0) {
      const phrase = this.#takePhrase(words);
      // Further on, such a verb is more often a noun: "recipe upload".
      const telling = [...concepts.values()].every(({ isOptional }) => isOptional)
        ? TELLING.get(phrase)
        : undefined;
      const verb: Action | undefined = action ? undefined : (PLAIN.get(phrase) ?? telling);
      action ??= verb;
      const concept = this.#conceptOf(phrase, verb !== undefined, capitalised.has(phrase));
      if (concept) concepts.set(phrase, concept);
    }
    return { action, concepts: [...concepts.values()] };
  }

  #learn(word: string, terms: string[], likelihood: number): void {
    const key = phraseKey(word);
    this.#meanings.set(key, [...(this.#meanings.get(key) ?? []), { terms, likelihood }]);
  }

  #isPhrase(words: string[]): boolean {
    const phrase = words.join(' ');
    return PLAIN.has(phrase) || TELLING.has(phrase) || this.#meanings.has(phraseKey(phrase));
  }

  /** Removes the next word, or the longest phrase that starts with it. */
  #takePhrase(words: string[]): string {
    for (let length = Math.min(LONGEST_PHRASE, words.length); length > 1; length--)
      if (this.#isPhrase(words.slice(0, length))) return words.splice(0, length).join(' ');
    const first = words.shift() ?? '';
    // A verb's particle may come after its object: "log me out".
    const particle = words
      .slice(0, LONGEST_PHRASE)
      .findIndex((word) => PARTICLE.test(word) && this.#isPhrase([first, word]));
    if (particle >= 0) return `${first} ${words.splice(particle, 1)}`;
    const isCompound = words.length > 0 && !isFiller(first) && this.#known.has(stem(first + words[0]));
    return isCompound ? `${first} ${words.shift()}` : first;
  }

  #conceptOf(word: string, isVerb: boolean, isCapitalised: boolean): Concept | undefined {
    const meanings = this.#meanings.get(phraseKey(word)) ?? [];
    const person = [ONESELF, SOMEONE].find(({ said }) => said.test(word));
    if (person) return { word, readings: [...readingsOf(person), ...meanings], isOptional: true };
    if (isFiller(word)) return undefined;
    const isPlain = PLAIN.has(word) && (isVerb || word === 'all' || word === 'new');
    const likelihood = isPlain ? LIKELIHOOD.plainVerb : 1;
    const readings = [{ terms: [stem(word.replaceAll(' ', ''))], likelihood }, ...meanings];
    if (word.includes(' ')) readings.push({ terms: termsOf(word), likelihood });
    else if (!isPlain) readings.push(...this.#guessesFor(stem(word)));
    if (isPlain) {
      const same = [...PLAIN].filter(([verb, action]) => action === PLAIN.get(word) && !verb.includes(' '));
      readings.push(
        ...same.map(([verb]) => ({ terms: [stem(verb)], likelihood: likelihood * LIKELIHOOD.alike })),
      );
    }
    const known = readings.filter(
      ({ terms }) => terms.length > 0 && terms.every((term) => this.#known.has(term)),
    );
    const isName = isCapitalised && known.length === 0;
    return {
      word,
      readings: isName ? readingsOf(SOMEONE) : known,
      isOptional: isVerb || isPlain || isName || /^\d+$/.test(word),
    };
  }

  /** Short forms, long forms and slips of the pen. */
  #guessesFor(term: string): Reading[] {
    const isNew = !this.#known.has(term) && !this.#meanings.has(term);
    return [...this.#known].flatMap((other) => {
      const [short, long] = other.length < term.length ? [other, term] : [term, other];
      if (short.length >= (isNew ? 3 : 4) && long.startsWith(short))
        return { terms: [other], likelihood: LIKELIHOOD.part };
      const isSlip = isNew && term.length > 4 && other[0] === term[0] && distance(term, other) === 1;
      return isSlip ? { terms: [other], likelihood: LIKELIHOOD.slip } : [];
    });
  }
}

function readingsOf({ means }: typeof SOMEONE): Reading[] {
  return wordsOf(means).map((word) => ({ terms: [stem(word)], likelihood: LIKELIHOOD.person }));
}

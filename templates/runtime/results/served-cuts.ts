const MOST_TEXTS = 20;
const MOST_CHARACTERS = 10_000_000;

/** The texts that lately went out in parts, and where they were cut, so that no part is written back as the whole. */
export class ServedCuts {
  readonly #texts = new Map<string, Set<number>>();

  add(whole: string, at: number): void {
    const places = this.#texts.get(whole) ?? new Set();
    this.#texts.delete(whole);
    this.#texts.set(whole, places.add(at));
    let characters = 0;
    for (const [age, text] of [...this.#texts.keys()].reverse().entries()) {
      characters += text.length;
      if (age > 0 && (age >= MOST_TEXTS || characters > MOST_CHARACTERS)) this.#texts.delete(text);
    }
  }

  all(): { whole: string; at: number }[] {
    return [...this.#texts].flatMap(([whole, places]) => [...places].map((at) => ({ whole, at })));
  }
}

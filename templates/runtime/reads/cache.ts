import { parseJson, stringifyJson } from '../json.js';

const MOST_ENTRIES = 200;
const MOST_CHARACTERS = 8_000_000;

/** Recent replies, for read tools only. They are kept as text, so that no caller can change one. */
export class ReadCache {
  readonly #ttlMs: number;
  readonly #entries = new Map<string, { text: string; expires: number }>();
  #characters = 0;
  #clearings = 0;

  constructor(ttlMs: number) {
    this.#ttlMs = ttlMs;
  }

  /** `onHit` is told the age of a cached reply, in milliseconds. */
  async through<Json>(key: string, read: () => Promise<Json>, onHit?: (age: number) => void): Promise<Json> {
    const entry = this.#entries.get(key);
    const left = (entry?.expires ?? 0) - performance.now();
    if (entry && left > 0) {
      onHit?.(this.#ttlMs - left);
      return parseJson(entry.text) as Json;
    }
    const clearings = this.#clearings;
    const reply = await read();
    // A reply that raced a write may show the record as it was before.
    if (clearings === this.#clearings) this.#store(key, stringifyJson(reply));
    return reply;
  }

  clear(): void {
    this.#entries.clear();
    this.#characters = 0;
    this.#clearings++;
  }

  #store(key: string, text: string): void {
    this.#drop(key);
    this.#entries.set(key, { text, expires: performance.now() + this.#ttlMs });
    this.#characters += key.length + text.length;
    for (const oldest of this.#entries.keys()) {
      if (this.#entries.size <= MOST_ENTRIES && this.#characters <= MOST_CHARACTERS) break;
      this.#drop(oldest);
    }
  }

  #drop(key: string): void {
    const entry = this.#entries.get(key);
    if (entry) this.#characters -= key.length + entry.text.length;
    this.#entries.delete(key);
  }
}

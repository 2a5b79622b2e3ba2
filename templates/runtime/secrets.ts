import { isRecord } from './json.js';

const REDACTED = '[redacted]';

/** Replacing every `1` or `admin` would mangle people's text, and give the secret away by the gaps. */
function isDistinctive(value: string): boolean {
  return value.length >= 8 || (value.length >= 6 && /\p{L}/u.test(value) && /[^\p{L}\s]/u.test(value));
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function hexInAnyCase(value: number, width: number): string {
  const digits = value.toString(16).padStart(width, '0');
  return digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

/** Encoders disagree on which characters to escape, so each one may come in any of its spellings. */
function spellings(character: string): string {
  if (/[A-Za-z0-9]/.test(character)) return character;
  const percent = [...Buffer.from(character)].map((byte) => `%(?:25)?${hexInAnyCase(byte, 2)}`);
  const unicode = character.split('').map((unit) => `\\\\u${hexInAnyCase(unit.charCodeAt(0), 4)}`);
  const forms = new Set([
    percent.join(''),
    unicode.join(''),
    literal(JSON.stringify(character).slice(1, -1)),
    literal(character),
  ]);
  if (character === ' ') forms.add('\\+');
  if (character === '/') forms.add('\\\\/');
  return `(?:${[...forms].join('|')})`;
}

/** V8 cannot compile a pattern of thousands of characters in a row, and its error would quote the secret. */
function piecesOf(form: string): string[] {
  return form.match(/.{256}(?=.{256})|.+/gsu) ?? [];
}

function formsOf(value: string): string[] {
  if (!isDistinctive(value)) return [];
  const base64 = Buffer.from(value).toString('base64');
  return [value, base64, base64.replace(/=+$/, '')].flatMap(piecesOf);
}

/** Values that must never leave the process, found raw, URL-encoded, JSON-escaped or in base64. */
export class Secrets {
  readonly #values = new Set<string>();
  #pattern: RegExp | null | undefined;

  /** A value too short to tell from ordinary text is ignored: add it with its context, as in `token=abc`. */
  add(value: string | undefined): void {
    if (value === undefined) return;
    this.#values.add(value.trim());
    this.#pattern = undefined;
  }

  delete(value: string): void {
    this.#values.delete(value.trim());
    this.#pattern = undefined;
  }

  foundIn(text: string): boolean {
    const pattern = this.#compiled();
    return pattern !== null && text.search(pattern) !== -1;
  }

  scrub(text: string): string {
    const pattern = this.#compiled();
    return pattern === null ? text : text.replace(pattern, REDACTED);
  }

  /** A copy with every string and key scrubbed, at any depth. Bytes are left alone. */
  scrubValue<T>(value: T): T {
    if (typeof value === 'string') return this.scrub(value) as T;
    if (Array.isArray(value)) return value.map((item: unknown) => this.scrubValue(item)) as T;
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [this.scrub(key), this.scrubValue(item)]);
    return Object.fromEntries(entries) as T;
  }

  #compiled(): RegExp | null {
    if (this.#pattern === undefined) {
      // Longest first, so that a secret that starts with another one goes whole.
      const forms = [...new Set([...this.#values].flatMap(formsOf))].sort((a, b) => b.length - a.length);
      const sources = forms.map((form) => [...form].map(spellings).join(''));
      this.#pattern = sources.length === 0 ? null : new RegExp(`(?:${sources.join('|')})+`, 'g');
    }
    return this.#pattern;
  }
}

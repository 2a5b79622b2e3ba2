// How a script holds the id of a record that is only planned: as a word that no other text can contain.
import { ReplyField } from '../change/writes.js';
import { ToolError } from '../errors.js';
import { isRecord } from '../json.js';
import { quote } from '../words.js';

const QUOTED_OR_WORD = /"(?:\\.|[^"\\])*"|\w+/g;

type Replace = (leaf: unknown, path: string[]) => unknown;

function mapLeaves(value: unknown, replace: Replace, path: string[] = []): unknown {
  if (Array.isArray(value))
    return value.map((item, index) => mapLeaves(item, replace, [...path, String(index)]));
  if (!isRecord(value)) return replace(value, path);
  const entries = Object.entries(value).map(([key, child]) => [
    key,
    mapLeaves(child, replace, [...path, key]),
  ]);
  return Object.fromEntries(entries);
}

export class StandIns {
  readonly #nonce: string;
  /** Letters and digits come through URL-encoding, Markdown and a change of case. */
  readonly #pattern: RegExp;
  readonly #fields = new Map<string, ReplyField>();

  constructor(nonce: string) {
    this.#nonce = nonce;
    this.#pattern = new RegExp(`new\\d+x${nonce}`, 'gi');
  }

  has(value: unknown): boolean {
    return typeof value === 'string' && this.#fields.has(value);
  }

  /** A result as the script gets it. */
  shown(result: unknown): unknown {
    return mapLeaves(result, (leaf) => {
      if (!(leaf instanceof ReplyField)) return leaf;
      leaf.standIn ??= `new${this.#fields.size + 1}x${this.#nonce}`;
      this.#fields.set(leaf.standIn, leaf);
      return leaf.standIn;
    });
  }

  /** Arguments as a tool gets them. Where it does not want an id, a stand-in stays text until it is sent. */
  taken<Args>(args: Args, wantsId: (path: string[]) => boolean): Args {
    if (this.#fields.size === 0) return args;
    return mapLeaves(args, (leaf, path) => {
      if (typeof leaf !== 'string') return leaf;
      const rest = leaf.replace(this.#pattern, (word) => (this.#fieldOf(word)?.isKnowable ? '' : word));
      if (rest.toLowerCase().includes(this.#nonce)) {
        const why = 'a stand-in id that was cut, or that no reply will give';
        throw new ToolError(
          'invalid-input',
          `${path.join('.')} holds ${why}. Pass it whole, or use a second script.`,
        );
      }
      return wantsId(path) ? (this.#fields.get(leaf) ?? leaf) : leaf;
    }) as Args;
  }

  /** A text with the real ids, as it is sent. */
  readonly filled = (text: string): string =>
    text.replace(this.#pattern, (word) => String(this.#fieldOf(word)?.required() ?? word));

  readonly unnamed = (text: string): string => text.replace(this.#pattern, '(new)');

  /** A text for a person, to whom a stand-in would mean nothing. */
  worded(text: string, nameOf: (field: ReplyField) => string | undefined): string {
    return text.replace(QUOTED_OR_WORD, (piece) => {
      const field = this.#fieldOf(piece.replaceAll('"', ''));
      const name = field && nameOf(field);
      return name === undefined ? this.unnamed(piece) : `(new ${quote(name)})`;
    });
  }

  /** The script's return value with the real ids, and null for a record that was not made. */
  returned(json: string): unknown {
    const real = (text: string): string =>
      text.replace(this.#pattern, (word) => String(this.#fieldOf(word)?.value ?? '(not created)'));
    return JSON.parse(json, (_, value: unknown) => {
      if (typeof value === 'string')
        return this.has(value) ? (this.#fieldOf(value)?.value ?? null) : real(value);
      if (!isRecord(value)) return value;
      return Object.fromEntries(Object.entries(value).map(([key, child]) => [real(key), child]));
    });
  }

  #fieldOf(word: string): ReplyField | undefined {
    return this.#fields.get(word.toLowerCase());
  }
}

import { distance } from 'fastest-levenshtein';
import { nearest } from '../templates/runtime/nearest.js';
import type { Diagnostics } from './diagnostics.js';
import type { About, Source } from './source.js';

const MOST_LISTED = 12;

export type Reporter = Pick<Diagnostics, 'error' | 'warning'>;

/** A position in a file, which can report on itself. */
export class At {
  constructor(
    readonly source: Source,
    readonly diagnostics: Reporter,
    readonly pointer: readonly (string | number)[] = [],
  ) {}

  in(...keys: readonly (string | number)[]): At {
    return new At(this.source, this.diagnostics, [...this.pointer, ...keys]);
  }

  error(code: string, message: string, hint: string, about?: About): undefined {
    this.diagnostics.error(this.source.locate(this.pointer), code, message, hint, about);
    return undefined;
  }

  warning(code: string, message: string, hint: string, about?: About): undefined {
    this.diagnostics.warning(this.source.locate(this.pointer), code, message, hint, about);
    return undefined;
  }

  /** Reports a name that does not exist, with the nearest that does. */
  unknown(kind: string, name: string, known: Iterable<string>, about?: About): undefined {
    return this.error(
      `unknown-${kind}`,
      `There is no ${kind} ${JSON.stringify(name)}.`,
      suggestion(name, known),
      about,
    );
  }
}

/** The known name that this one is a slip for. A guess that is far off would send a person the wrong way. */
export function closeName(name: string, known: Iterable<string>): string | undefined {
  const guess = nearest(name, known);
  if (guess === undefined) return undefined;
  const [a = '', b = ''] = [name, guess].map((text) => text.toLowerCase().replace(/[_-]/g, ''));
  const holds = Math.min(a.length, b.length) > 1 && (a.includes(b) || b.includes(a));
  return holds || distance(a, b) <= Math.max(2, b.length / 3) ? guess : undefined;
}

export function suggestion(name: string, known: Iterable<string>): string {
  const names = [...new Set(known)];
  const guess = closeName(name, names);
  if (guess !== undefined) return `Did you mean "${guess}"?`;
  if (names.length === 0) return 'Remove it.';
  if (names.length <= MOST_LISTED) return `Remove it, or use one of: ${names.join(', ')}.`;
  return `Remove it, or correct it. The nearest is "${nearest(name, names)}".`;
}

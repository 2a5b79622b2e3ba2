import { nearest } from '../templates/runtime/nearest.js';
import type { Diagnostics } from './diagnostics.js';
import type { Source } from './source.js';

/** A position in a file, which can report on itself. */
export class At {
  constructor(
    readonly source: Source,
    readonly diagnostics: Diagnostics,
    readonly pointer: readonly (string | number)[] = [],
  ) {}

  in(...keys: readonly (string | number)[]): At {
    return new At(this.source, this.diagnostics, [...this.pointer, ...keys]);
  }

  error(code: string, message: string, hint: string): undefined {
    this.diagnostics.error(this.source.locate(this.pointer), code, message, hint);
    return undefined;
  }

  warning(code: string, message: string, hint: string): undefined {
    this.diagnostics.warning(this.source.locate(this.pointer), code, message, hint);
    return undefined;
  }

  /** Reports a name that does not exist, with the nearest that does. */
  unknown(kind: string, name: string, known: Iterable<string>): undefined {
    return this.error(
      `unknown-${kind}`,
      `There is no ${kind} ${JSON.stringify(name)}.`,
      suggestion(name, known),
    );
  }
}

export function suggestion(name: string, known: Iterable<string>): string {
  const guess = nearest(name, known);
  return guess === undefined ? 'Remove it.' : `Did you mean "${guess}"?`;
}

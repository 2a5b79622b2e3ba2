export type Pointer = readonly (string | number)[];

export interface Place {
  file: string;
  line: number;
  column: number;
  /** The text of that line. */
  excerpt: string;
}

/** A mistake that tends to come by the hundred. */
export type Topic =
  'uncovered-operation' | 'missing-undo' | 'stale-exclusion' | 'excluded-operation' | 'idle-override';

/** `name` stands for the diagnostic when those of its topic are folded into one. */
export interface About {
  topic: Topic;
  name: string;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** Stable and kebab-case, such as `unknown-operation`. */
  code: string;
  message: string;
  hint: string;
  place: Place;
  about?: About;
}

/** A parsed file that can still say where each of its values was written. */
export interface Source<T = unknown> {
  file: string;
  value: T;
  /** The place of the value's key or, when it is missing, of its nearest ancestor. */
  locate(pointer: Pointer): Place;
}

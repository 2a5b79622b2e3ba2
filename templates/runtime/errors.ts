export type ErrorKind =
  'invalid-input' | 'not-found' | 'unauthorized' | 'rate-limited' | 'timeout' | 'upstream-unavailable';

export interface ErrorDetails {
  /** The HTTP status, when the app answered. */
  status?: number;
  /** A write left this process and nothing proves whether the app applied it. */
  outcomeUnknown?: boolean;
  /** The reply was dropped for its size. */
  tooLarge?: boolean;
}

/** A failure whose message is fit for a model or a person: what happened, and what to do next. */
export class ToolError extends Error {
  override readonly name: string = 'ToolError';
  readonly kind: ErrorKind;
  readonly status: number | undefined;
  readonly outcomeUnknown: boolean;
  readonly tooLarge: boolean;

  constructor(kind: ErrorKind, message: string, details: ErrorDetails = {}) {
    super(message);
    this.kind = kind;
    this.status = details.status;
    this.outcomeUnknown = details.outcomeUnknown ?? false;
    this.tooLarge = details.tooLarge ?? false;
  }
}

/** Stops start-up with exit code 2. The message names the setting, never its value. */
export class SettingError extends Error {
  override readonly name: string = 'SettingError';
}

/** Trouble with the app as a whole, rather than with one record. */
export function isOutage(error: unknown): boolean {
  return !(error instanceof ToolError) || !['invalid-input', 'not-found'].includes(error.kind);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import * as z from 'zod';

export type Side = 'before' | 'after';

/**
 * The moment that a `before:` or `after:` value names, in milliseconds. A date means its midnight in UTC.
 * `needs` makes the error from the end of a sentence that says what the value needs.
 */
export function readDateLimit(value: string, needs: (expected: string) => Error): number {
  const text = value.toUpperCase();
  if (!z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(text).success) {
    throw needs('a date such as 2026-01-31, or a time such as 2026-01-31T08:00:00Z');
  }
  return Date.parse(text);
}

/** `after` includes the limit and `before` does not, so ranges that meet share nothing and miss nothing. */
export function isSavedOnSide(side: Side, savedAt: string, limit: number): boolean {
  return side === 'after' ? Date.parse(savedAt) >= limit : Date.parse(savedAt) < limit;
}

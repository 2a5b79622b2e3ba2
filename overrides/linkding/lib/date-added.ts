import type { Context } from '../../../generated/linkding/handlers.js';
import type { Bookmark } from '../../../generated/linkding/types.js';
import { readDateLimit } from '../../common/saved-dates.js';
import { lacks, refuseIf } from './versions.js';

/** So that today's date is taken in every time zone. */
const DAY_MS = 86_400_000;

/** The time as Linkding writes it. A date means what it does after `after:`. */
export async function dateAdded(text: string, context: Context): Promise<string> {
  const needs = (expected: string): Error =>
    context.refuse(`date_added needs ${expected}, and is ${JSON.stringify(text)}.`);
  const time = readDateLimit(text.trim(), needs);
  // A mistyped year would keep the bookmark at one end of every list.
  if (time < 0 || time > Date.now() + DAY_MS) throw needs('a time from 1970 until now');
  refuseIf(await lacks('dateAdded', context), context);
  const micros = (/\.(\d{1,6})/.exec(text)?.[1] ?? '').padEnd(6, '0');
  return `${new Date(time).toISOString().slice(0, 19)}${Number(micros) > 0 ? `.${micros}` : ''}Z`;
}

/** Linkding answers in its own time zone. */
export function hasDate({ date_added }: Bookmark, date: string | undefined): boolean {
  return date !== undefined && Date.parse(date_added) === Date.parse(date);
}

/** A note for the result, if Linkding stored other dates than it was sent. */
export function unstoredDates(written: [stored: Bookmark, sent: string | undefined][]): { note?: string } {
  const ids = written.flatMap(([stored, sent]) =>
    sent === undefined || hasDate(stored, sent) ? [] : stored.id,
  );
  return ids.length > 0
    ? { note: `Linkding did not store the date_added of bookmark ${ids.join(', ')}.` }
    : {};
}

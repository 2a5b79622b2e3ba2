// What the journal keeps of the fields that a write changes, and the body that puts them back.
import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../runtime/contract.js';
import { fingerprint, orderedPrint } from '../runtime/fingerprint.js';
import { overlay, pick, valueAt, withValue } from '../runtime/paths.js';
import { isLongText, takenBack, type WayBack, wayBack } from '../runtime/text-diff.js';
import { editedSince } from './undo.js';

/** One field at one moment. It holds no value, so that the journal keeps only what was replaced. */
export interface Mark {
  print: string;
  /** For a long text: what turns it into the earlier one. */
  way?: WayBack | undefined;
  /** For a set of records: their ids, which outlast their names. */
  ids?: unknown[] | undefined;
}

export interface Earlier {
  fields: string[];
  /** The earlier values, without the long texts. */
  values: JsonObject;
  /** One for each field. */
  was: Mark[];
  sent: Mark[];
}

/** Journal format 1 has whole values, and one fingerprint for all fields. */
export interface EarlierInFormat1 {
  fields: string[];
  values: JsonObject;
  sent: string;
}

const listOf = (field: string): string => field.split('[]')[0] as string;

function markOf(record: unknown, field: string, sets: readonly string[]): Mark {
  const ids =
    field.includes('[].') && sets.includes(listOf(field)) && valueAt(record, `${listOf(field)}[].id`);
  const print = orderedPrint(pick(record, [field]).value, sets);
  return Array.isArray(ids) && !ids.includes(undefined) ? { print, ids } : { print };
}

async function wayFrom(record: unknown, earlier: unknown, field: string): Promise<WayBack | undefined> {
  const [old, fresh] = [valueAt(earlier, field), valueAt(record, field)];
  return typeof old === 'string' && typeof fresh === 'string' && [old, fresh].some(isLongText)
    ? wayBack(old, fresh)
    : undefined;
}

export async function earlierValues(
  record: unknown,
  body: unknown,
  fields: string[],
  sets: readonly string[],
): Promise<Earlier> {
  const sent: Mark[] = [];
  for (const field of fields)
    sent.push({ ...markOf(body, field, sets), way: await wayFrom(body, record, field) });
  const short = fields.filter((_, index) => !sent[index]?.way);
  return {
    fields,
    values: pick(record, short).value,
    was: fields.map((field) => markOf(record, field, sets)),
    sent,
  };
}

/** The app may have tidied what it was sent. */
export async function marksAfter(
  stored: unknown,
  record: unknown,
  body: unknown,
  fields: string[],
  sets: readonly string[],
): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const field of fields) {
    const isAsSent = valueAt(stored, field) === valueAt(body, field);
    marks.push({
      ...markOf(stored, field, sets),
      way: isAsSent ? undefined : await wayFrom(stored, record, field),
    });
  }
  return marks;
}

/** The earlier values of those `others` that the app has changed too, though it was not asked to. */
export async function changedBesides(
  record: unknown,
  stored: unknown,
  others: string[],
  sets: readonly string[],
): Promise<Earlier | undefined> {
  const fields = others.filter(
    (field) =>
      (valueAt(record, field) ?? undefined) !== undefined &&
      markOf(record, field, sets).print !== markOf(stored, field, sets).print,
  );
  return fields.length > 0 ? earlierValues(record, stored, fields, sets) : undefined;
}

/** The earlier members of a set, those that are still in it under the names that they have now. */
function renamed(values: JsonObject, record: unknown, field: string, was: Mark, now: Mark): JsonObject {
  const [earlier, present] = [valueAt(values, field) as unknown[], valueAt(record, field) as unknown[]];
  const names = earlier.map((name, index) => present[now.ids?.indexOf(was.ids?.[index]) ?? -1] ?? name);
  return withValue(values, field, names) as JsonObject;
}

/** Undefined when the record is as it was. Throws when a field has been edited since. */
export async function bodyBack(
  record: unknown,
  earlier: Earlier,
  after: Mark[] | undefined,
  sets: readonly string[],
): Promise<JsonObject | undefined> {
  let { values } = earlier;
  const changed = new Set<string>();
  for (const [index, field] of earlier.fields.entries()) {
    const [was, sent, now] = [
      earlier.was[index] as Mark,
      earlier.sent[index] as Mark,
      markOf(record, field, sets),
    ];
    const left = now.print === sent.print ? sent : (after?.[index] ?? sent);
    if (now.print === was.print || (left.print === was.print && sent.print === was.print)) continue;
    changed.add(listOf(field));
    const [text, way, isUntouched] = [valueAt(record, field), left.way ?? sent.way, now.print === left.print];
    if (way) {
      // Without `after`, nothing proves that the edit was ever in the text.
      const merged =
        typeof text === 'string' && (isUntouched || after)
          ? await takenBack(text, way, isUntouched)
          : undefined;
      if (merged === undefined) throw editedSince(field);
      values = withValue(values, field, merged) as JsonObject;
    } else if (!isUntouched) {
      if (!now.ids || fingerprint(now.ids) !== fingerprint(left.ids)) throw editedSince(field);
      values = renamed(values, record, field, was, now);
    }
  }
  // A list is written whole. The other fields go as they are now, since the write may need them all.
  const fieldsOf = (source: unknown, isChanged: boolean): JsonObject =>
    pick(
      source,
      earlier.fields.filter((field) => changed.has(listOf(field)) === isChanged),
    ).value;
  return changed.size > 0
    ? (overlay(fieldsOf(record, false), fieldsOf(values, true)) as JsonObject)
    : undefined;
}

export function bodyBackFromFormat1(
  record: unknown,
  { fields, values, sent }: EarlierInFormat1,
  after: unknown,
): JsonObject | undefined {
  const now = pick(record, fields).value;
  if (isDeepStrictEqual(now, values)) return undefined;
  if ([sent, after].includes(fingerprint(now))) return values;
  if (fingerprint(now) === fingerprint(values)) return undefined;
  throw editedSince();
}

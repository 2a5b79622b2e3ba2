// Holds what a record only implies against what the app has stored: a new record's key, and a field's spelling.
import { holds } from '../runtime/change/verify.js';
import { isRecord } from '../runtime/json.js';
import { formatPath, valueAt } from '../runtime/paths.js';

const IDENTIFYING = ['id', 'uuid', 'uid'];
/** An app may give a time with another precision each time. */
const TIME = /^\d{4}-\d\d-\d\d[T ]/;

export interface Creation {
  body: unknown;
  reply: unknown;
  /** What the key led to. */
  record: unknown;
  /** The fields of the reply that the key was taken from. */
  keys: string[];
}

function textOf(value: unknown): string | undefined {
  return ['string', 'number', 'bigint'].includes(typeof value) ? String(value).trim() : undefined;
}

/** For each path that both show, whether they agree. */
function compared(made: (path: string) => unknown, record: unknown, paths: string[]): boolean[] {
  return paths.flatMap((path) => {
    const [expected, found] = [textOf(made(path)), textOf(valueAt(record, path))];
    return expected === undefined || found === undefined ? [] : expected === found;
  });
}

export function hasOtherKey({ reply, record, keys }: Creation): boolean {
  return compared((path) => valueAt(reply, path), record, keys).includes(false);
}

/** The record must agree with the reply in its ids, and in the texts that the create set. */
export function isTheNewRecord({ body, reply, record, keys }: Creation): boolean {
  const texts = Object.entries(isRecord(body) ? body : {}).flatMap(([name, value]) =>
    typeof value === 'string' && !TIME.test(value) ? formatPath([name]) : [],
  );
  const made = (path: string): unknown => valueAt(reply, path) ?? valueAt(body, path);
  const verdicts = compared(made, record, [...keys, ...IDENTIFYING, ...texts]);
  return isRecord(record) && !verdicts.includes(false) && (verdicts.length > 0 || keys.length === 0);
}

/** `mapped` are the paths, from `body.`, whose earlier values undo takes from a guessed place in the record. */
export function misspelling(body: unknown, stored: unknown, mapped: string[]): string | undefined {
  const wrong = mapped
    .map((path) => path.slice('body.'.length))
    .filter((path) => valueAt(body, path) && !holds(valueAt(stored, path), valueAt(body, path)));
  return wrong.length === 0
    ? undefined
    : `The app does not show ${wrong.join(', ')} as it was sent, so undo might write a wrong value.`;
}

/** An app that moves a time, as to the end of its day, will move the earlier one too. */
export function rounding(
  earlier: unknown,
  sent: unknown,
  stored: unknown,
  paths: string[],
): string | undefined {
  const moved = paths.filter((path) => {
    const times = [earlier, sent, stored].map((source) => String(valueAt(source, path)));
    const [was = '', given = '', now = ''] = times;
    const isMoved =
      times.every((time) => TIME.test(time)) && Math.abs(Date.parse(given) - Date.parse(now)) >= 1000;
    return isMoved && was.replace(TIME, '') !== now.replace(TIME, '');
  });
  return moved.length === 0
    ? undefined
    : `The app has moved the time in ${moved.join(', ')}, so undo may not bring that back exactly.`;
}

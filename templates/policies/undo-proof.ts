// Whether the key that a create's reply gives really leads to the new record.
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

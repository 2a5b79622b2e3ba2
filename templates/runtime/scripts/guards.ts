// JavaScript reads a field that is not there as undefined, which would pass into counts and texts unseen.
// Like guest.ts, this runs inside the sandbox and uses no import.
import type { Miss, Source } from './protocol.js';

export interface Guards {
  /** Watches a tool's result, down to the items of its lists. */
  result<Value>(value: Value, source: Source, path: string[]): Value;
  promise<Value>(promise: Promise<Value>): Promise<Value>;
}

/** `judge` throws unless the record may well lack the field. */
export function createGuards(judge: (miss: Miss) => void): Guards {
  const excused = new Set<string>();
  const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

  /** A prototype sees only the reads that its object cannot answer, so the others cost nothing. */
  const watching = (base: object, onMiss: (key: string) => void): object =>
    new Proxy(Object.create(base), {
      get(target: object, key: string | symbol, receiver: unknown): unknown {
        if (key in target) return Reflect.get(target, key, receiver);
        if (key === Symbol.iterator) onMiss('length');
        else if (typeof key === 'string' && key !== 'then' && key !== 'toJSON') onMiss(key);
        return undefined;
      },
    });

  const result: Guards['result'] = (value, source, path) => {
    if (!isObject(value)) return value;
    const records: object[] = Array.isArray(value) ? value.filter(isObject) : [value];
    const held = new Set<string>();
    const prototype = watching(Object.prototype, (key) => {
      if (held.has(key)) return;
      const verdict = JSON.stringify([source, path, key]);
      if (!excused.has(verdict) && !records.some((record) => Object.hasOwn(record, key))) {
        judge({ ...source, path, key, present: Object.keys(records[0] ?? {}) });
        excused.add(verdict);
      }
      held.add(key);
    });
    for (const record of records) if (!Array.isArray(record)) Object.setPrototypeOf(record, prototype);
    if (!Array.isArray(value))
      for (const [key, child] of Object.entries(value)) result(child, source, [...path, key]);
    return value;
  };

  const unawaited = watching(Promise.prototype, (key) => {
    throw new TypeError(`A call gives a promise, which has no ${key}. Await it first.`);
  });
  return { result, promise: (promise) => Object.setPrototypeOf(promise, unawaited) };
}

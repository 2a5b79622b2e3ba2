import { parse, stringify } from 'lossless-json';

/** 2^53 has sixteen digits. Digits in a fraction or straight after a letter or quote start no integer. */
const LONG_INTEGER = /(?:^|[\s,:[])-?\d{16}/;

function exactNumber(digits: string): number | bigint {
  const value = Number(digits);
  return Number.isSafeInteger(value) || !/^-?\d+$/.test(digits) ? value : BigInt(digits);
}

/** Like JSON.parse, but an integer that a double cannot hold becomes a bigint with the same digits. */
export function parseJson(text: string): unknown {
  if (!LONG_INTEGER.test(text)) return JSON.parse(text);
  return parse(text, null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue });
}

/** Like JSON.stringify, but a bigint is written as its digits and `undefined` as `null`. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch {
    // Trying costs less than searching every value for a bigint first.
    return stringify(value) ?? 'null';
  }
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Equal for equal JSON. An instance of a class equals only itself, whatever it would be written as. */
export function identityOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(identityOf)}]`;
  if (isRecord(value))
    return `{${Object.entries(value).flatMap(([name, child]) => (child === undefined ? [] : `${JSON.stringify(name)}:${identityOf(child)}`))}}`;
  if (typeof value !== 'object' || value === null) return stringifyJson(value);
  if (!serials.has(value)) serials.set(value, ++lastSerial);
  return `#${serials.get(value)}`;
}

/** True for a JSON object: not null, an array, bytes or an instance of a class. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

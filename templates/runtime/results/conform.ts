import type { JsonObject } from '../contract.js';
import { isRecord } from '../json.js';
import { fieldOf } from '../paths.js';
import type { Secrets } from '../secrets.js';

function fits(value: unknown, type: unknown): boolean {
  if (type === undefined) return true;
  const actual = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  const types = Array.isArray(type) ? type : [type];
  return types.includes(actual) || (types.includes('integer') && Number.isInteger(value));
}

/**
 * Makes a result safe to hand over: scrubbed, with big integers as their digits, and within its schema.
 * A client rejects a whole result over one value of an undeclared type, so such a value moves aside.
 */
export function conform(result: JsonObject, schema: unknown, secrets: Secrets): JsonObject {
  const unexpected = new Map<string, unknown>();
  const trail: (string | number)[] = [];
  const within = (key: string | number, value: unknown, expected: unknown): unknown => {
    trail.push(key);
    const plain = typeof value === 'bigint' ? String(value) : value;
    const misfit = plain !== undefined && !fits(plain, fieldOf(expected, 'type'));
    const conformed = visit(plain, misfit ? undefined : expected);
    if (misfit) unexpected.set(secrets.scrub(trail.join('.')), conformed);
    trail.pop();
    return misfit ? undefined : conformed;
  };
  const visit = (value: unknown, expected: unknown): unknown => {
    if (typeof value === 'string') return secrets.scrub(value);
    if (Array.isArray(value))
      return value.map((item, index) => within(index, item, fieldOf(expected, 'items')) ?? null);
    if (!isRecord(value)) return value;
    const properties = fieldOf(expected, 'properties');
    const entries = Object.entries(value).map(([name, child]) => [
      secrets.scrub(name),
      within(name, child, fieldOf(properties, name)),
    ]);
    return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
  };
  const conformed = visit(result, schema) as JsonObject;
  return unexpected.size === 0 ? conformed : { ...conformed, unexpected: Object.fromEntries(unexpected) };
}

import { createHash } from 'node:crypto';
import { isRecord, stringifyJson } from './json.js';

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 22);
}

/** Equal for equal values. The order of a list does not count, since apps return tags in any order. */
export function fingerprint(value: unknown): string {
  return digest(canonical(value));
}

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).sort()}]`;
  if (!isRecord(value)) return stringifyJson(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${canonical(field)}`).sort()}}`;
}

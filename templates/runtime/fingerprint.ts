import { isRecord, stringifyJson } from './json.js';

export function digest(content: string | Uint8Array): string {
  // Loaded here, since listing tools needs no hash.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return createHash('sha256').update(content).digest('base64url').slice(0, 22);
}

/** Equal for equal values, with lists in any order. Journal format 1 stored these. */
export function fingerprint(value: unknown): string {
  return digest(canonical(value, () => true));
}

/** Equal for equal records. The order of a list counts, unless its field is among `sets`. */
export function orderedPrint(record: unknown, sets: readonly string[] = []): string {
  return digest(canonical(record, (path) => sets.includes(path)));
}

function canonical(value: unknown, isSet: (path: string) => boolean, path = ''): string {
  if (Array.isArray(value)) {
    const items = value.map((item) => canonical(item, isSet, `${path}[]`));
    return `[${isSet(path) ? items.sort() : items}]`;
  }
  if (!isRecord(value)) return stringifyJson(value);
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(
      ([name, field]) =>
        `${JSON.stringify(name)}:${canonical(field, isSet, path ? `${path}.${name}` : name)}`,
    );
  return `{${fields.sort()}}`;
}

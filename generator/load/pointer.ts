import type { Pointer } from '../source.js';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function refOf(value: unknown): string | undefined {
  return isObject(value) && typeof value.$ref === 'string' ? value.$ref : undefined;
}

/** Own entries only, so that a key such as `constructor` finds nothing. */
export function childOf(value: unknown, key: string | number): unknown {
  if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
  return Array.isArray(value) && key === 'length' ? undefined : (value as JsonObject)[key];
}

export function valueAt(root: unknown, pointer: Pointer): unknown {
  return pointer.reduce<unknown>(childOf, root);
}

/** Assignment would treat the key `__proto__` as the prototype. */
export function setChild(holder: object, key: string | number, value: unknown): void {
  if (key !== '__proto__') (holder as JsonObject)[key] = value;
  else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

export function splitPointer(text: string): string[] {
  return text
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** The keys of a reference such as `#/a/b`; undefined for any other form. */
export function parseRef(ref: string): string[] | undefined {
  if (ref !== '#' && !ref.startsWith('#/')) return undefined;
  try {
    return splitPointer(decodeURIComponent(ref));
  } catch {
    // A name with a bare percent sign.
    return splitPointer(ref);
  }
}

export function formatRef(pointer: Pointer): string {
  const escaped = (key: string): string =>
    key.replaceAll('~', '~0').replaceAll('/', '~1').replaceAll('%', '%25');
  return ['#', ...pointer.map((key) => escaped(String(key)))].join('/');
}

/** Follows one internal `$ref`. The value found may be a `$ref` itself. */
export function resolvePointer(
  document: unknown,
  ref: string,
): { value: unknown; pointer: Pointer } | undefined {
  const pointer = parseRef(ref);
  const value = pointer && valueAt(document, pointer);
  return pointer && value !== undefined ? { value, pointer } : undefined;
}

import type { JsonObject } from './contract.js';
import { isRecord } from './json.js';

/** Stands for `[]`: each item of a list. */
export const EACH: unique symbol = Symbol('each');
export type Segment = string | typeof EACH;

/** `a.b[].c` gives a, b, EACH, c. A backslash makes the next character part of a name. */
export function parsePath(path: string): Segment[] {
  if (!/[\\[]/.test(path)) return path.split('.');
  const segments: Segment[] = [];
  let name: string | undefined = '';
  for (const [token] of path.matchAll(/\\.|\[\]|./gsu)) {
    if (token === '.' || token === '[]') {
      if (name !== undefined) segments.push(name);
      if (token === '[]') segments.push(EACH);
      name = token === '.' ? '' : undefined;
    } else name = (name ?? '') + token.replace(/^\\(?=.)/s, '');
  }
  return name === undefined ? segments : [...segments, name];
}

export function formatPath(segments: readonly Segment[]): string {
  const written = segments.map((segment, index) =>
    segment === EACH ? '[]' : (index > 0 ? '.' : '') + segment.replace(/[\\.[]/g, '\\$&'),
  );
  return written.join('');
}

/** Own fields only, so that a name such as `constructor` finds nothing. */
export function fieldOf(holder: unknown, name: string): unknown {
  return isRecord(holder) && Object.hasOwn(holder, name) ? holder[name] : undefined;
}

/** Through a list it gives a list, and through a null it gives null. */
export function valueAt(root: unknown, path: string | readonly Segment[]): unknown {
  const [first, ...rest] = typeof path === 'string' ? parsePath(path) : path;
  if (first === undefined || root === null) return root;
  if (first !== EACH) return valueAt(fieldOf(root, first), rest);
  return Array.isArray(root) ? root.map((item) => valueAt(item, rest)) : undefined;
}

/** A copy of `root` with the value in place. A list is spread over the items of an `[]`. */
export function withValue(root: unknown, path: string | readonly Segment[], value: unknown): unknown {
  const [first, ...rest] = typeof path === 'string' ? parsePath(path) : path;
  if (first === undefined) return value;
  if (first !== EACH) {
    return { ...(isRecord(root) && root), [first]: withValue(fieldOf(root, first), rest, value) };
  }
  if (!Array.isArray(value)) return value;
  return value.map((item, index) => withValue(Array.isArray(root) ? root[index] : undefined, rest, item));
}

/** The part of a record that lies on the paths, and the paths that it lacks. */
export function pick(source: unknown, paths: readonly string[]): { value: JsonObject; missing: string[] } {
  const missing = new Set<string>();
  const copy = (from: unknown, into: unknown, [first, ...rest]: Segment[], path: string): unknown => {
    if (first === undefined || from === null) return from;
    if (first === EACH && Array.isArray(from)) {
      return from.map((item, index) => copy(item, Array.isArray(into) ? into[index] : undefined, rest, path));
    }
    const child = first === EACH ? undefined : fieldOf(from, first);
    if (first !== EACH && child !== undefined) {
      return { ...(isRecord(into) && into), [first]: copy(child, fieldOf(into, first), rest, path) };
    }
    missing.add(path);
    return into;
  };
  const from = isRecord(source) ? source : {};
  const value = paths.reduce<unknown>((into, path) => copy(from, into, parsePath(path), path), {});
  return { value: value as JsonObject, missing: [...missing] };
}

/** Absent keeps, null clears, lists replace and objects merge. */
export function overlay(kept: unknown, given: unknown): unknown {
  if (given === undefined) return kept;
  if (!isRecord(kept) || !isRecord(given)) return given;
  const changed = Object.entries(given).map(([name, value]) => [name, overlay(fieldOf(kept, name), value)]);
  return { ...kept, ...Object.fromEntries(changed) };
}

/** A path to take a value from, `#path` for a list's length, or a constant. */
export type ValueSource = string | { value: unknown };

export function takeFrom(scope: object, source: ValueSource): unknown {
  if (typeof source !== 'string') return source.value;
  if (!source.startsWith('#')) return valueAt(scope, source);
  const list = valueAt(scope, source.slice(1));
  return Array.isArray(list) ? list.length : 0;
}

/** Builds a value from `{ target path: source }`. A source that is absent is left out. */
export function buildFrom(scope: object, sources: Readonly<Record<string, ValueSource>>): JsonObject {
  let built: unknown = {};
  for (const [target, source] of Object.entries(sources)) {
    const value = takeFrom(scope, source);
    if (value !== undefined) built = withValue(built, target, value);
  }
  return built as JsonObject;
}

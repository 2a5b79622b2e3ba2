import type { At } from '../at.js';
import { METHODS } from '../load/openapi.js';
import { isObject, type JsonObject, refOf, resolvePointer } from '../load/pointer.js';
import { UnusableSchema } from '../schema/catalog.js';
import { nameOperations } from './naming.js';

const MOST_HOPS = 32;

/** An operation as the document wrote it. */
export interface RawOperation {
  id: string;
  toolName: string;
  /** The name no longer tells the route, so the description has to. */
  isNameCut: boolean;
  operationId: string | undefined;
  method: string;
  path: string;
  value: JsonObject;
  pathItem: JsonObject;
  at: At;
}

export interface Found {
  value: JsonObject;
  at: At;
}

/** Throws UnusableSchema, which skips the operation, for a reference that leads nowhere. */
export function follow(value: unknown, at: At, root: At): Found {
  let found = { value, at };
  for (let hops = 0, ref = refOf(value); ref !== undefined; ref = refOf(found.value)) {
    const target = hops++ < MOST_HOPS ? resolvePointer(root.source.value, ref) : undefined;
    if (!target)
      throw new UnusableSchema(`The reference ${JSON.stringify(ref)} points at nothing.`, found.at.pointer);
    found = { value: target.value, at: root.in(...target.pointer) };
  }
  return { value: isObject(found.value) ? found.value : {}, at: found.at };
}

export function entriesOf(value: unknown): [string, unknown][] {
  return isObject(value) ? Object.entries(value) : [];
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textIn(value: unknown): string | undefined {
  return (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '') || undefined;
}

export function listOperations(root: At): RawOperation[] {
  const paths = entriesOf((root.source.value as JsonObject).paths).filter(([key]) => !key.startsWith('x-'));
  const found = paths.flatMap(([path, pathItem]) => {
    const at = root.in('paths', path);
    if (!isObject(pathItem) || refOf(pathItem) !== undefined) {
      at.warning(
        'skipped-operation',
        `${path} is skipped: it has no operations to read.`,
        'Fix it in the spec.',
      );
      return [];
    }
    const isMethod = ([key]: [string, unknown]): boolean =>
      (METHODS as readonly string[]).includes(key.toLowerCase());
    const written = [
      ...Object.entries(pathItem)
        .filter(isMethod)
        .map(([key, value]) => ({ method: key.toUpperCase(), value, at: at.in(key) })),
      ...entriesOf(pathItem.additionalOperations).map(([method, value]) => ({
        method,
        value,
        at: at.in('additionalOperations', method),
      })),
    ];
    return written.map(({ value, ...where }) => {
      const operation = isObject(value) ? value : {};
      return { ...where, path, pathItem, value: operation, operationId: textIn(operation.operationId) };
    });
  });
  return nameOperations(found);
}

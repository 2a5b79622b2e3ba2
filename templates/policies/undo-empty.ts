// For an app that may ignore an empty value: which earlier values undo cannot count on writing back.
import { isRecord } from '../runtime/json.js';
import { fieldOf, parsePath, valueAt } from '../runtime/paths.js';

export interface EmptyRule {
  /** Fields that take a list, and no null. */
  lists: string[];
  /** Fields that the spec lets a null clear. */
  nullable: string[];
  /** Fields that an empty value is known to clear. */
  clears?: string[];
}

/** A list that the app shows as null is written back as an empty one. */
export function withEmptyLists(record: unknown, { lists }: EmptyRule): unknown {
  const unset = lists.filter((name) => fieldOf(record, name) === null);
  return isRecord(record) ? { ...record, ...Object.fromEntries(unset.map((name) => [name, []])) } : record;
}

/** A list that was filled and emptied again is as it was, though the app may have shown it as null. */
export function withoutEmptyLists(record: object): object {
  const isEmpty = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, isEmpty(value) ? null : value]),
  );
}

/** The paths at which the body fills what was `empty`, other than those that undo can empty again. */
export function filled(
  empty: null | '',
  record: unknown,
  body: unknown,
  paths: string[],
  { nullable, clears = [] }: EmptyRule,
): string[] {
  const isKnown = (path: string): boolean =>
    clears.includes(String(parsePath(path)[0])) || (empty === null && nullable.includes(path));
  return paths.filter(
    (path) => valueAt(record, path) === empty && valueAt(body, path) !== empty && !isKnown(path),
  );
}

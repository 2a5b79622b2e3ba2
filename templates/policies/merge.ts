import { ToolError } from '../runtime/errors.js';
import { isRecord } from '../runtime/json.js';
import type { Merge } from '../runtime/operation.js';
import { EACH, fieldOf, formatPath, overlay, parsePath, pick, valueAt } from '../runtime/paths.js';

interface Rule {
  keep: string[];
  keepIfPresent?: string[];
  /** For an open body: the fields that the spec names. The record's others are kept too. */
  keepAllBut?: string[];
  /** Fields that are left out while the record has null for them. */
  noNull?: string[];
}

/** Whether the body settles a path: it has the value, or replaces something that holds it. */
function settles(body: unknown, path: string): boolean {
  let value = body;
  for (const segment of parsePath(path)) {
    if (segment === EACH || !isRecord(value)) break;
    value = fieldOf(value, segment);
  }
  return value !== undefined;
}

/** For a write that replaces the record: what the caller left out is sent back as it is now. */
export function mergeUpdate(rule: Rule): Merge {
  const keep = [...rule.keep, ...(rule.keepIfPresent ?? [])];
  const othersIn = (record: unknown): string[] =>
    Object.keys(isRecord(record) ? record : {})
      .filter((name) => rule.keepAllBut?.includes(name) === false)
      .map((name) => formatPath([name]));
  const tops = new Set(keep.map((path) => parsePath(path)[0]));
  return {
    apply(body = {}, current = {}, replaces = false) {
      const isUnset = (path: string): boolean =>
        rule.noNull?.includes(path) === true && valueAt(current, path) === null;
      const paths = [...keep.filter((path) => !isUnset(path)), ...othersIn(current)];
      const { value, missing } = pick(
        current,
        replaces ? paths.filter((path) => !settles(body, path)) : paths,
      );
      const lost = missing.filter((path) => rule.keep.includes(path) && !settles(body, path));
      if (lost.length === 0) return overlay(value, body);
      throw new ToolError(
        'upstream-unavailable',
        `The app's copy of this record lacks ${lost.join(', ')}, so saving could erase that. Nothing was sent. Give that value too, or check that this version of the app is supported.`,
      );
    },
    touched(body = {}) {
      const others = Object.keys(isRecord(body) ? body : {}).filter(
        (name) => !tops.has(name) && fieldOf(body, name) !== undefined,
      );
      return [...keep.filter((path) => settles(body, path)), ...others.map((name) => formatPath([name]))];
    },
  };
}

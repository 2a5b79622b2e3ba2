import type { JsonObject } from '../contract.js';
import { isRecord } from '../json.js';
import { valueAt, withValue } from '../paths.js';
import { SKIP_ARGUMENT } from '../tool.js';

/** Each would lead past the items that were dropped. */
const NEXT_MARKERS = ['next', 'next_cursor', 'next_page'];
/** Shorter values are ids, names and flags, without which a record means nothing. */
const SMALLEST_OMITTED = 200;

export interface Budget {
  maxChars: number;
  setting: string;
  skip: number;
  /** The arguments that repeat the call. Absent when it must not or cannot be continued. */
  repeat: JsonObject | undefined;
  resume: ((kept: number) => JsonObject) | undefined;
}

interface Found {
  path: string[];
  size: number;
}

function sizeOf(value: unknown): number {
  return JSON.stringify(value)?.length ?? 0;
}

/** Every value that is not itself an object, largest first. It does not look inside lists. */
function leavesOf(value: unknown, path: string[] = []): Found[] {
  if (!isRecord(value)) return [{ path, size: sizeOf(value) }];
  const leaves = Object.entries(value).flatMap(([name, child]) => leavesOf(child, [...path, name]));
  return path.length > 0 ? leaves : leaves.sort((a, b) => b.size - a.size);
}

/** Drops whole items of the largest list, or whole long fields, and says so. It never cuts a text. */
export function fitBudget(result: JsonObject, budget: Budget): JsonObject {
  const { maxChars, skip } = budget;
  if (skip === 0 && sizeOf(result) <= maxChars) return result;
  const leaves = leavesOf(result);
  const list = leaves.find(({ path }) => Array.isArray(valueAt(result, path)));
  if (!list) return withoutLargest(result, budget, []);
  // The rest must leave room for items, and must be the same on every call that continues this one.
  const share = Math.max(maxChars / 2, maxChars - list.size);
  const frame = withoutLargest(
    withValue(result, list.path, []) as JsonObject,
    { ...budget, maxChars: share },
    [],
  );
  const items = (valueAt(result, list.path) as unknown[]).slice(skip);
  const whole = withItems(frame, list.path, items, skip + items.length);
  if (sizeOf(whole) <= maxChars) return whole;

  const cutTo = (kept: unknown[]): JsonObject => truncated(frame, list.path, kept, items.length, budget);
  let room = maxChars - sizeOf(cutTo([])) - 20;
  const fitting = items.findIndex((item) => {
    room -= sizeOf(item) + 1;
    return room < 0;
  });
  if (fitting !== 0) return cutTo(items.slice(0, fitting));
  // One item alone is too large. It goes without its longest fields, so that the list still moves on.
  const left = maxChars - sizeOf(cutTo([])) - 200;
  const { item, omitted } = withoutLargest({ item: items[0] }, { ...budget, maxChars: left }, list.path);
  const shown =
    items.length > 1 ? cutTo([item ?? null]) : withItems(frame, list.path, [item ?? null], skip + 1);
  return { ...shown, omitted: [frame.omitted ?? [], omitted ?? []].flat() };
}

/**
 * A reply that is one long text comes in slices. Unlike a record's field, it has no other way out, and
 * `truncated` keeps a slice from passing for the whole.
 */
export function fitText(result: JsonObject, field: string, { maxChars, skip, repeat }: Budget): JsonObject {
  const rest = String(result[field]).slice(skip);
  const cutTo = (length: number): JsonObject => {
    const slice = rest.slice(0, length).replace(/[\ud800-\udbff]$/, '');
    const truncated = {
      text: field,
      omitted_characters: rest.length - slice.length,
      note: 'Call again with continue_with for the rest.',
      continue_with: { ...repeat, [SKIP_ARGUMENT]: skip + slice.length },
    };
    return { ...result, [field]: slice, truncated };
  };
  if (sizeOf({ ...result, [field]: rest }) <= maxChars) return { ...result, [field]: rest };
  // Escapes make a text longer in JSON, by an amount that only trying shows.
  let length = Math.min(rest.length, maxChars);
  while (length > SMALLEST_OMITTED && sizeOf(cutTo(length)) > maxChars) length = Math.floor(length * 0.95);
  return cutTo(length);
}

function withItems(frame: JsonObject, path: string[], items: unknown[], listed: number): JsonObject {
  const result = withValue(frame, path, items) as JsonObject;
  // Beside `next`, a count is the total of all pages.
  return result.count === listed && !('next' in result) ? { ...result, count: items.length } : result;
}

function truncated(
  frame: JsonObject,
  path: string[],
  kept: unknown[],
  total: number,
  budget: Budget,
): JsonObject {
  const { skip, repeat, resume, setting } = budget;
  let result = withItems(frame, path, kept, skip + total);
  for (const marker of NEXT_MARKERS) {
    const at = [...path.slice(0, -1), marker];
    if (valueAt(result, at) !== undefined) result = withValue(result, at, undefined) as JsonObject;
  }
  const note = repeat
    ? 'Call again with continue_with for the rest of this page, before any next page.'
    : `Ask for less, or raise ${setting}.`;
  return {
    ...result,
    ...('has_more' in result && { has_more: true }),
    ...resume?.(skip + kept.length),
    truncated: {
      list: path.join('.'),
      omitted_items: total - kept.length,
      note,
      ...(repeat && { continue_with: { ...repeat, [SKIP_ARGUMENT]: skip + kept.length } }),
    },
  };
}

function withoutLargest(result: JsonObject, { maxChars, setting }: Budget, inList: string[]): JsonObject {
  let left = result;
  let excess = sizeOf(result) - maxChars;
  const omitted = [result.omitted ?? []].flat();
  const advice = `raise ${setting} to get it`;
  for (const { path, size } of leavesOf(result)) {
    if (excess <= 0 || size < SMALLEST_OMITTED) break;
    const name = (inList.length > 0 ? [...inList, '0', ...path.slice(1)] : path).join('.');
    const note = `${name} (${size} characters; ${advice})`;
    left = withValue(left, path, undefined) as JsonObject;
    omitted.push(note);
    excess -= size - note.length - 15;
  }
  if (excess > 0) {
    // Only a map of very many small values gets here, so the largest object goes whole.
    const [largest] = Object.entries(left).sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
    if (largest && isRecord(largest[1]) && sizeOf(largest[1]) > maxChars) {
      left = { ...left, [largest[0]]: undefined };
      omitted.push(`${inList.length > 0 ? `${inList.join('.')}.0` : largest[0]} (too large; ${advice})`);
    }
  }
  return omitted.length > 0 ? { ...left, omitted } : left;
}

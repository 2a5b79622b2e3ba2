// Gives the part of a result that fits the budget, and says what it lacks and how to get that.
import type { JsonObject } from '../contract.js';
import { parsePath, valueAt, withValue } from '../paths.js';
import { SKIP_ARGUMENT } from '../tool.js';
import { shortened } from '../words.js';
import { HTTP_FIELD, withoutNextPage } from './http.js';
import { type Gap, Part } from './part.js';
import { divide, largestList, sizeOf } from './pieces.js';

/** Each would lead past the items that are still to come. */
const NEXT_MARKERS = ['next', 'next_cursor', 'next_offset', 'next_page'];
const PINNED = ['untrusted', 'source', 'omitted', 'cached', 'change_id', 'cannot_undo', 'partial'];
const UNITS = { list: 'items', map: 'entries', text: 'characters', field: 'characters' } as const;
/** For `truncated` and a line or two of `omitted`. */
const ROOM_FOR_MARKS = 400;
const MOST_NOTES = 6;
const LONGEST_PATH = 200;

export interface Budget {
  maxChars: number;
  setting: string;
  skip: number;
  /** The arguments that repeat the call. Absent when it must not or cannot be continued. */
  repeat: JsonObject | undefined;
  /** The paging marker that goes on after so many items of the list. */
  resume?: ((kept: number) => JsonObject) | undefined;
  /** The field that holds the reply, when that is one text. */
  textField?: string | undefined;
  /** Told of each place at which a text was cut. */
  onCut?: (whole: string, at: number) => void;
}

export function fitBudget(result: JsonObject, budget: Budget): JsonObject {
  const { maxChars, skip, repeat, textField } = budget;
  const fits = sizeOf(result) <= maxChars;
  if (fits && skip === 0) return result;
  // A list may have become short enough since its first part.
  const own = textField === undefined ? listOf(result) : (parsePath(textField) as string[]);
  if (fits && !own) return result;
  const forced = fits ? own : undefined;
  const pinned = [...PINNED, HTTP_FIELD].filter(
    (key) => key !== forced?.[0] && sizeOf(result[key]) <= maxChars / 8,
  );
  const room = Math.max(maxChars - ROOM_FOR_MARKS - sizeOf(repeat), maxChars / 4);
  const piece = divide(result, room, { pinned, forced });

  for (let left = maxChars; ; ) {
    const part = new Part(piece, skip, left, repeat !== undefined || textField !== undefined);
    const shown = marked(part, budget);
    const excess = sizeOf(shown) - maxChars;
    if (excess <= 0 || left <= 0 || part.room < 0) {
      for (const { whole, after } of part.gaps)
        if (whole && after > 0) budget.onCut?.(whole, whole.length - after);
      return shown;
    }
    left -= part.room + excess;
  }
}

function listOf(result: JsonObject): string[] | undefined {
  return largestList({ ...result, omitted: undefined })?.path;
}

function marked(part: Part, budget: Budget): JsonObject {
  const { skip, repeat, setting } = budget;
  let result = part.value as JsonObject;
  const gaps = part.gaps.filter(({ before, after }) => before + after > 0);
  const outermost = part.gaps.find(({ kind }) => kind !== 'field');
  const list = outermost?.kind === 'list' ? outermost : undefined;
  const named = gaps.find(({ kind, after }) => kind !== 'field' && after > 0);
  if (list) result = recounted(result, list);

  const later = repeat ? 'in later parts' : `raise ${setting} to get it`;
  const notes = gaps.flatMap((gap) => [
    ...(gap.before > 0 && gap !== list ? [noteOf(gap, 'first', gap.before, 'in earlier parts')] : []),
    ...(gap.after > 0 && gap !== named ? [noteOf(gap, 'last', gap.after, later)] : []),
  ]);
  const more = notes.length > MOST_NOTES ? [`and ${notes.length - MOST_NOTES} more`] : [];
  if (notes.length > 0)
    result = { ...result, omitted: [result.omitted ?? [], notes.slice(-MOST_NOTES), more].flat() };
  if (!part.stopped) return result;

  const rest = list ? 'the rest of this page, before any next page' : 'the rest';
  const truncated = {
    ...(named && { [named.kind]: pathOf(named), [`omitted_${UNITS[named.kind]}`]: named.after }),
    note: repeat ? `Call again with continue_with for ${rest}.` : `Ask for less, or raise ${setting}.`,
    ...(repeat && { continue_with: { ...repeat, [SKIP_ARGUMENT]: skip + part.taken } }),
  };
  return { ...withoutMarkers(result, part, list, budget), truncated };
}

function pathOf({ path }: Gap): string {
  return shortened(path.join('.'), LONGEST_PATH);
}

function noteOf(gap: Gap, end: 'first' | 'last', amount: number, where: string): string {
  return `${pathOf(gap)} (${gap.kind === 'field' ? '' : `the ${end} `}${amount} ${UNITS[gap.kind]}; ${where})`;
}

function shownOf(result: JsonObject, { path }: Gap): number {
  return (valueAt(result, path) as unknown[]).length;
}

/** Beside `next`, a count is the total of all pages. */
function recounted(result: JsonObject, list: Gap): JsonObject {
  const shown = shownOf(result, list);
  const isOfList = result.count === list.before + shown + list.after && !('next' in result);
  return isOfList ? { ...result, count: shown } : result;
}

function withoutMarkers(
  given: JsonObject,
  { gaps }: Part,
  list: Gap | undefined,
  { resume }: Budget,
): JsonObject {
  let result = withoutNextPage(given);
  const home = (list?.path ?? listOf(result))?.slice(0, -1) ?? [];
  for (const at of NEXT_MARKERS.map((marker) => [...home, marker]))
    if (valueAt(result, at) !== undefined) result = withValue(result, at, undefined) as JsonObject;
  // The app's own paging cannot go on from within an item.
  const isBetweenItems = list && !gaps.some(({ path, after }) => after > 0 && path.length > list.path.length);
  return {
    ...result,
    ...(list && 'has_more' in result && { has_more: true }),
    ...(isBetweenItems && resume?.(list.before + shownOf(result, list))),
  };
}

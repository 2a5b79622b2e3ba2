// Where a value that is too large may be divided. It depends only on the value and the room, so that every
// call that continues a result divides it in the same places.
import type { JsonObject } from '../contract.js';
import { isRecord } from '../json.js';

/** Shorter values are ids, names and flags, without which a record means nothing. */
const SMALL = 200;
/** An object with more large values than this is a map, whose entries need no company. */
const MOST_LARGE_FIELDS = 5;
const LEAST_ROOM = 100;

/** A position in a result counts units: one for a whole value, and one for each character of a text. */
export type Piece = { units: number } & (
  | { kind: 'whole'; value: unknown; size: number }
  | { kind: 'text'; value: string }
  | Container
);

export interface Container {
  kind: 'list' | 'map' | 'record';
  value: object;
  /** The fields that every part repeats. */
  frame: JsonObject;
  children: [key: string, piece: Piece][];
}

export interface Division {
  /** Fields that stay in the frame whatever their size. */
  pinned?: readonly string[];
  /** The path of a value that is divided even if it fits. */
  forced?: readonly string[] | undefined;
}

interface Field {
  key: string;
  value: unknown;
  size: number;
}

export function sizeOf(value: unknown): number {
  return JSON.stringify(value)?.length ?? 0;
}

function totalOf(fields: readonly Field[]): number {
  return fields.reduce((sum, { size }) => sum + size, 0);
}

/** The path of the largest list that is not inside another. */
export function largestList(value: unknown): { path: string[]; size: number } | undefined {
  if (Array.isArray(value)) return { path: [], size: sizeOf(value) };
  const found = Object.entries(isRecord(value) ? value : {}).flatMap(([key, child]) => {
    const list = largestList(child);
    return list ? { ...list, path: [key, ...list.path] } : [];
  });
  return found.sort((a, b) => b.size - a.size)[0];
}

export function divide(value: unknown, given: number, { pinned = [], forced }: Division = {}): Piece {
  const room = Math.max(given, LEAST_ROOM);
  const size = sizeOf(value);
  if (size <= room && !forced) return { kind: 'whole', value, size, units: 1 };
  if (typeof value === 'string') return { kind: 'text', value, units: value.length };
  if (Array.isArray(value)) {
    const children = value.map((item, index): [string, Piece] => [String(index), divide(item, room - 2)]);
    return counted({ kind: 'list', value, frame: {}, children });
  }
  return divideObject(value as JsonObject, room, pinned, forced);
}

function counted(container: Container): Piece {
  return { ...container, units: container.children.reduce((sum, [, { units }]) => sum + units, 0) };
}

function divideObject(
  value: JsonObject,
  room: number,
  pinned: readonly string[],
  forced: Division['forced'],
): Piece {
  const fields = Object.entries(value)
    .filter(([key, child]) => child !== undefined && !pinned.includes(key))
    .map(([key, child]) => ({ key, value: child, size: sizeOf(key) + sizeOf(child) + 2 }));
  const large = forced ? fields.filter(({ key }) => key === forced[0]) : beyond(fields, room / 2);
  const kind = large.length > MOST_LARGE_FIELDS ? 'map' : 'record';
  const moving = kind === 'map' ? entriesOfMap(fields, room) : listFirst(large);
  const moved = new Set(moving.map(({ key }) => key));
  const frame = Object.fromEntries(Object.entries(value).filter(([key]) => !moved.has(key)));

  let left = room - sizeOf(frame);
  const children = moving.map(({ key, value: child }, index): [string, Piece] => {
    const isList = kind === 'record' && Array.isArray(child);
    const piece = divide(child, left - sizeOf(key) - 2, {
      forced: forced?.slice(1) ?? (isList ? [] : undefined),
    });
    if (kind === 'record' && index === 0) left -= sizeOf({ [key]: shellOf(piece) });
    return [key, piece];
  });
  return counted({ kind, value, frame, children });
}

/** The largest fields, without which the others fit into `room`. */
function beyond(fields: readonly Field[], room: number): Field[] {
  let excess = totalOf(fields) - room;
  return fields
    .toSorted((a, b) => b.size - a.size)
    .filter(({ size }, index) => {
      const isNeeded = excess > 0 || index === 0;
      excess -= size;
      return isNeeded;
    });
}

function entriesOfMap(fields: readonly Field[], room: number): readonly Field[] {
  const small = fields.filter(({ size }) => size < SMALL);
  return totalOf(small) <= room / 8 ? fields.filter(({ size }) => size >= SMALL) : fields;
}

/** With a result's list in front, a position is the number of its items that were given. */
function listFirst(fields: readonly Field[]): Field[] {
  const listSize = ({ value }: Field): number => largestList(value)?.size ?? 0;
  return fields.toSorted((a, b) => listSize(b) - listSize(a));
}

/** What stands for a record's first field in later parts, so that a result always has its list. */
export function shellOf(piece: Piece): unknown {
  if (piece.kind === 'list') return [];
  if (piece.kind !== 'record') return undefined;
  const first = piece.children.slice(0, 1).map(([key, child]) => [key, shellOf(child)]);
  return { ...piece.frame, ...Object.fromEntries(first) };
}

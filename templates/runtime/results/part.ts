// One part of a divided value: what follows a position and fits the room.
import { type Container, type Piece, shellOf, sizeOf } from './pieces.js';

/** A part moves on by at least this much of a text, whatever the room. */
const SHORTEST_SLICE = 50;

/** Something that the part does not show whole. */
export interface Gap {
  /** A `field` is absent altogether. */
  kind: 'list' | 'map' | 'text' | 'field';
  /** By the part's own indexes. */
  path: string[];
  /** The items, entries or characters that come in earlier and in later parts. */
  before: number;
  after: number;
  /** For a text: all of it. */
  whole?: string;
}

export class Part {
  readonly value: unknown;
  /** Outer ones first. */
  readonly gaps: Gap[] = [];
  /** The units that it holds. */
  taken = 0;
  /** Units remain for a later part. */
  stopped = false;
  room: number;
  #skip: number;
  readonly #slices: boolean;

  /** Unless it `slices`, a text that is too long is left out. */
  constructor(piece: Piece, skip: number, room: number, slices: boolean) {
    this.#skip = skip;
    this.room = room;
    this.#slices = slices;
    this.value = this.#take(piece, []);
  }

  #take(piece: Piece, path: string[]): unknown {
    if (piece.kind === 'text') return this.#slice(piece.value, path);
    if (piece.kind !== 'whole') return this.#fill(piece, path);
    this.room -= piece.size;
    this.taken += 1;
    return piece.value;
  }

  #slice(whole: string, path: string[]): string {
    const start = this.#skip;
    let slice = whole.slice(start, start + Math.max(this.room, SHORTEST_SLICE));
    // Escapes make a text longer in JSON, by an amount that only trying shows.
    while (slice.length > SHORTEST_SLICE && sizeOf(slice) > this.room) {
      const share = Math.floor((slice.length * this.room) / sizeOf(slice));
      slice = slice.slice(0, Math.max(share, SHORTEST_SLICE));
    }
    if (start + slice.length < whole.length) slice = slice.replace(/[\ud800-\udbff]$/, '');
    const after = whole.length - start - slice.length;
    this.gaps.push({ kind: 'text', path, before: start, after, whole });
    this.#skip = 0;
    this.room -= sizeOf(slice);
    this.taken += slice.length;
    this.stopped = after > 0;
    return slice;
  }

  #fill({ kind, value, frame, children }: Container, path: string[]): unknown {
    const gap: Gap = { kind: kind === 'list' ? 'list' : 'map', path, before: 0, after: 0 };
    if (kind !== 'record') this.gaps.push(gap);
    this.room -= sizeOf(frame);
    const shown = new Map<string, unknown>();
    for (const [index, [key, child]] of children.entries()) {
      const at = [...path, kind === 'list' ? String(shown.size) : key];
      const overhead = kind === 'list' ? 1 : sizeOf(key) + 2;
      const place = this.#placeOf(child, overhead);
      if (place === 'here') {
        this.room -= overhead;
        shown.set(key, this.#take(child, at));
      } else if (kind === 'record' || place === 'nowhere') {
        const shell = kind === 'record' && index === 0 ? shellOf(child) : undefined;
        const size = sizeOf(child.value);
        const [before, after] = place === 'before' ? [size, 0] : [0, size];
        if (shell === undefined) this.gaps.push({ kind: 'field', path: at, before, after });
        if (shell !== undefined || kind === 'list') shown.set(key, shell ?? null);
      } else gap[place] += 1;
    }
    if (kind === 'list') return [...shown.values()];
    const keys = Object.keys(value).filter((key) => shown.has(key) || Object.hasOwn(frame, key));
    return Object.fromEntries(keys.map((key) => [key, shown.has(key) ? shown.get(key) : frame[key]]));
  }

  /** Something that must be divided starts a part of its own, so that the others hold only whole values. */
  #placeOf(piece: Piece, overhead: number): 'before' | 'here' | 'after' | 'nowhere' {
    if (this.stopped) return 'after';
    if (this.taken === 0 && this.#skip >= piece.units) {
      this.#skip -= piece.units;
      return 'before';
    }
    if (piece.kind === 'text' && !this.#slices) return 'nowhere';
    const fits = piece.kind === 'whole' && piece.size + overhead <= this.room;
    this.stopped = this.taken > 0 && !fits;
    return this.stopped ? 'after' : 'here';
  }
}

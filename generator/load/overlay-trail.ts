// Says where a value of an overlaid document was written: in the spec, or in an overlay.
import type { At } from '../at.js';
import type { Place, Pointer, Source } from '../source.js';
import { childOf, isObject } from './pointer.js';

/** Where a value came from: an overlay's `update`, or a place in the document as it was then. */
export type Origin = At | Pointer;

type Step = { removed: Pointer } | { grafts: { at: Pointer; origin: Origin }[] };

function startsWith(pointer: Pointer, start: Pointer): boolean {
  return (
    start.length <= pointer.length && start.every((key, index) => String(key) === String(pointer[index]))
  );
}

function below(origin: Origin, keys: Pointer): Origin {
  return 'source' in origin ? origin.in(...keys) : [...origin, ...keys];
}

export class Trail {
  readonly #steps: Step[] = [];

  constructor(private readonly spec: Source) {}

  /** The items after it move up. */
  removedItem(pointer: Pointer): void {
    this.#steps.push({ removed: pointer });
  }

  /** `before` has become `after` by taking in `incoming`. */
  merged(at: Pointer, before: unknown, after: unknown, incoming: unknown, origin: Origin): void {
    const grafts: { at: Pointer; origin: Origin }[] = [];
    const walk = (here: Pointer, old: unknown, now: unknown, added: unknown, from: Origin): void => {
      if (isObject(old) && isObject(added)) {
        for (const [key, child] of Object.entries(added))
          walk([...here, key], childOf(old, key), childOf(now, key), child, below(from, [key]));
      } else if (Array.isArray(old) && Array.isArray(now)) {
        const items = Array.isArray(added) ? added : [added];
        let next = old.length;
        for (const [index, item] of items.entries()) {
          // The library merges a parameter into the one of its name, and appends anything else.
          const same =
            now.length < old.length + items.length ? old.findIndex((one) => isSame(one, item)) : -1;
          const to = same === -1 ? next++ : same;
          walk([...here, to], old[to], now[to], item, Array.isArray(added) ? below(from, [index]) : from);
        }
      } else grafts.push({ at: here, origin: from });
    };
    walk(at, before, after, incoming, origin);
    this.#steps.push({ grafts });
  }

  /** Takes the steps back, until the value is in an overlay or in the spec as it was written. */
  locate(start: Pointer): Place {
    let pointer = start;
    for (const step of this.#steps.toReversed()) {
      if ('removed' in step) {
        const depth = step.removed.length - 1;
        const hasMoved =
          startsWith(pointer, step.removed.slice(0, depth)) &&
          Number(pointer[depth]) >= Number(step.removed[depth]);
        if (hasMoved) pointer = pointer.with(depth, Number(pointer[depth]) + 1);
        continue;
      }
      const graft = step.grafts.find(({ at }) => startsWith(pointer, at));
      const origin = graft ? below(graft.origin, pointer.slice(graft.at.length)) : pointer;
      if ('source' in origin) return origin.source.locate(origin.pointer);
      pointer = origin;
    }
    return this.spec.locate(pointer);
  }
}

function isSame(one: unknown, other: unknown): boolean {
  return ['name', 'in'].every((key) => childOf(one, key) && childOf(one, key) === childOf(other, key));
}

import type { RecordSet } from '../finding.js';
import type { RecordId } from '../handler.js';
import type { RecordKind } from '../operation.js';
import { valueAt } from '../paths.js';
import { gapBetween } from './near-names.js';

type Traits = Pick<RecordKind, 'id' | 'name' | 'match' | 'parent' | 'trash'>;

export const caseless = (name: string): string => name.normalize().toLowerCase();

const slashed = (path: string): string => path.replaceAll('>', '/').replaceAll('›', '/');

function tidy(path: string): string {
  return path
    .normalize()
    .split('/')
    .map((part) => part.trim())
    .filter((part) => part !== '')
    .join('/');
}

/** The names in a path, each with the path up to it. An arrow, as in `A -> B`, is part of a name. */
export function levelsOf(path: string): { name: string; upTo: string }[] {
  return [...path.matchAll(/(?:[-=]>|[^/>\u203a])+/g)]
    .map(({ 0: name, index }) => ({ name: name.trim(), upTo: path.slice(0, index + name.length) }))
    .filter(({ name }) => name !== '');
}

/** A new record's id is an object that stands for it, and is told apart by identity. */
export const idKey = (id: unknown): unknown => (id instanceof Object ? id : String(id));

/**
 * Records with their names and family ties. Few apps check a parent, so there may be strays and cycles; nothing
 * here loops on them or loses them. Walks use no recursion, as nesting has no limit.
 */
export class RecordTree<Row> implements RecordSet<Row> {
  readonly all: readonly Row[];
  readonly #kind: Traits;
  readonly #byId = new Map<unknown, Row>();
  readonly #children = new Map<Row | undefined, Row[]>();

  constructor(kind: Traits, records: Iterable<Row>) {
    this.#kind = kind;
    for (const record of records) this.#byId.set(idKey(this.#idOf(record)), record);
    this.all = [...this.#byId.values()];
    for (const record of kind.parent ? this.all : []) {
      const parent = this.#parentOf(record);
      const siblings = this.#children.get(parent);
      if (siblings) siblings.push(record);
      else this.#children.set(parent, [record]);
    }
  }

  get(id: unknown): Row | undefined {
    return this.#byId.get(idKey(id));
  }

  withDescendants(...ids: RecordId[]): Row[] {
    const found = new Set(ids.map((id) => this.get(id)).filter((record) => record !== undefined));
    for (const record of found)
      for (const child of this.#children.get(record) ?? []) found.add(child as never);
    return [...found];
  }

  withAncestors(id: RecordId): Row[] {
    return [...this.#upFrom(this.get(id))];
  }

  parentsFirst(): Row[] {
    const ordered = new Set<Row>();
    for (const record of this.all) {
      if (ordered.has(record)) continue;
      const highest = [...this.#upFrom(record)].at(-1) ?? record;
      for (const member of this.withDescendants(this.#idOf(highest))) ordered.add(member);
    }
    return [...ordered];
  }

  pathOf(id: RecordId): string {
    return this.withAncestors(id)
      .map((record) => this.#nameOf(record))
      .reverse()
      .join('/');
  }

  matching(reference: string): Row[] {
    const withId = this.get(reference.trim()) ?? this.get(reference.trim().toLowerCase());
    return [...new Set([...(withId === undefined ? [] : [withId]), ...this.named(reference)])];
  }

  named(reference: string): Row[] {
    const { match, parent } = this.#kind;
    if (reference.trim() === '') return [];
    const folds = match === 'caseless' ? [String, caseless] : [String];
    const fromTop = parent !== undefined && reference.trimStart().startsWith('/');
    const paths = parent ? [...new Set([reference, slashed(reference)].map(tidy))] : [];
    for (const mustBeTop of parent?.prefer === 'top' ? [true, false] : [false]) {
      for (const fold of folds) {
        const [whole, wanted] = [fold(reference.trim()), paths.map((path) => fold(path))];
        const found = this.all.filter(
          (record) =>
            (!mustBeTop && fold(this.#nameOf(record).trim()) === whole) ||
            wanted.some((path) => this.#endsAt(record, path, fold, mustBeTop || fromTop)),
        );
        if (found.length > 0) return found;
      }
    }
    return [];
  }

  near(reference: string): Row[] {
    const { parent, trash } = this.#kind;
    // Any level of a path may be the mistaken one, so its last name picks the records and the whole ranks them.
    const name = (parent && tidy(slashed(reference)).split('/').at(-1)) || reference;
    const ranked = this.all.flatMap((record) => {
      const gap = gapBetween(name, this.#nameOf(record));
      if (gap === undefined || (trash && valueAt(record, trash))) return [];
      const ofPath = gapBetween(reference, this.pathOf(this.#idOf(record))) ?? Number.MAX_SAFE_INTEGER;
      return [{ record, gap, ofPath }];
    });
    return ranked.sort((a, b) => a.gap - b.gap || a.ofPath - b.ofPath).map(({ record }) => record);
  }

  /** A name may hold slashes, so a path is matched from its end and never split into names. */
  #endsAt(record: Row, path: string, fold: (name: string) => string, fromTop: boolean): boolean {
    let rest = path;
    for (const at of this.#upFrom(record)) {
      const name = fold(tidy(this.#nameOf(at)));
      if (name !== '' && rest === name) return !fromTop || this.#parentOf(at) === undefined;
      if (!rest.endsWith(`/${name}`)) return false;
      rest = rest.slice(0, -name.length - 1);
    }
    return false;
  }

  *#upFrom(record: Row | undefined): Generator<Row> {
    const passed = new Set<Row>();
    for (let at = record; at !== undefined && !passed.has(at); at = this.#parentOf(at)) {
      passed.add(at);
      yield at;
    }
  }

  #idOf(record: Row): RecordId {
    return valueAt(record, this.#kind.id) as RecordId;
  }

  #nameOf(record: Row): string {
    return String(valueAt(record, this.#kind.name?.[0] ?? '') ?? '');
  }

  #parentOf(record: Row): Row | undefined {
    const { parent } = this.#kind;
    return parent && this.get(valueAt(record, parent.field));
  }
}

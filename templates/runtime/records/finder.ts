// Finds the records of one kind by id, name or path. It is what `context.records.<kind>` holds.
import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import type { Found, RecordSet, Records, Tally } from '../finding.js';
import type { Context, RecordId, Write, Writer } from '../handler.js';
import { identityOf } from '../json.js';
import type { RecordKind } from '../operation.js';
import { buildFrom, valueAt, withValue } from '../paths.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { capitalised, count, firstFew, inWords, plural, quote, shown, shownId } from '../words.js';
import { addressWith } from './address.js';
import { talliesOf } from './dependents.js';
import { type Listing, readList, type Surroundings } from './lists.js';
import { caseless, levelsOf, RecordTree } from './tree.js';

/** Nobody names a record like this, so the list need not be read to rule that out. */
const OPAQUE_ID = /^(?:[0-9a-f]{24,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i;

const NEAR_NAMES = { considered: 20, given: 3 };

const advice = ({ foundWith }: RecordKind): string =>
  foundWith ? `Choose from ${foundWith}.` : 'Check the spelling.';

export function notFound(
  kind: RecordKind,
  reference: unknown,
  isInTrash: boolean,
  near: string[] = [],
): ToolError {
  const why = isInTrash ? 'is in the trash' : 'was not found';
  const guess = near.length > 0 ? ` Did you mean ${near.map((name) => quote(name)).join(' or ')}?` : '';
  return new ToolError('not-found', `The ${kind.noun} ${shown(reference)} ${why}.${guess} ${advice(kind)}`);
}

export function noneFound(kind: RecordKind): ToolError {
  return new ToolError('not-found', `Not found. No ${kind.noun} has any of these ids. ${advice(kind)}`);
}

class Finder implements Records<JsonObject, string, Write> {
  readonly #kind: RecordKind;
  readonly #context: Context;
  readonly #surroundings: Surroundings;
  readonly #sets = new Map<string, Promise<RecordSet<JsonObject>>>();

  constructor(kind: RecordKind, context: Context, surroundings: Surroundings) {
    this.#kind = kind;
    this.#context = context;
    this.#surroundings = surroundings;
  }

  setOf(records: Iterable<JsonObject>): RecordSet<JsonObject> {
    return new RecordTree(this.#kind, records);
  }

  list(within: ApiRequest = {}): Promise<RecordSet<JsonObject>> {
    const { kind, list, lookUp } = this.#kind;
    if (list === undefined) throw new Error(`the record "${kind}" declares no "list"`);
    const request = buildFrom(within, lookUp?.list ?? {});
    const key = identityOf(request);
    const set =
      this.#sets.get(key) ?? this.search(list, request, 'all').then((records) => this.setOf(records));
    this.#sets.set(key, set);
    return set;
  }

  async search(operation: string, request: ApiRequest, listing?: Listing): Promise<JsonObject[]> {
    const items = await readList(operation, request, this.#context, this.#surroundings, listing);
    return items.map((item) => this.#checked(item));
  }

  async byId(id: RecordId, within: ApiRequest = {}): Promise<JsonObject | undefined> {
    const { get, key, lookUp } = this.#kind;
    if (get === undefined) return (await this.list(within)).get(id);
    const above = Object.fromEntries(key.map((path) => [path, path]));
    const address = addressWith(this.#kind, id, buildFrom(within, { ...above, ...lookUp?.get }));
    const { read, orMissing } = this.#context;
    const record = await orMissing((read[get] as Context['read'][string])(address));
    const own = valueAt(record, this.#kind.id) ?? id;
    if (typeof id === 'object' || caseless(String(own)) === caseless(String(id)))
      return record as JsonObject | undefined;
    // Some apps pick a record by a number that is not its id, and a write by the wrong one would hit another.
    throw new ToolError(
      'upstream-unavailable',
      `Reading ${this.#kind.noun} ${shownId(id)} gives one whose "${this.#kind.id}" is ${shownId(own)}. Nothing was changed. In server.yaml, the record's "id" must be the field that picks one.`,
    );
  }

  async byIds<Id extends RecordId>(ids: readonly Id[], within?: ApiRequest): Promise<Found<JsonObject, Id>> {
    const distinct = [...new Set(ids)];
    const records = await this.#context.map(distinct, (id) => this.byId(id, within));
    return {
      found: records.filter((record) => record !== undefined).map((record) => this.#checked(record)),
      missing: distinct.filter((_, index) => records[index] === undefined),
    };
  }

  async requireAny<Id extends RecordId>(
    ids: readonly Id[],
    within?: ApiRequest,
  ): Promise<Found<JsonObject, Id>> {
    const lookUp = await this.byIds(ids, within);
    if (lookUp.found.length > 0) return lookUp;
    throw noneFound(this.#kind);
  }

  async named(name: string, within?: ApiRequest): Promise<JsonObject | undefined> {
    const set = await this.list(within);
    return this.#only(set.named(name), name, set);
  }

  async find(reference: RecordId, within?: ApiRequest): Promise<JsonObject | undefined> {
    if (typeof reference !== 'string' || !this.#kind.match) return this.byId(reference, within);
    const withId = this.#isOpaqueId(reference) ? await this.byId(reference, within) : undefined;
    if (withId) return withId;
    const set = await this.list(within);
    return this.#only(set.matching(reference), reference, set);
  }

  async require(reference: RecordId, within?: ApiRequest): Promise<JsonObject> {
    const { trash } = this.#kind;
    const record = await this.find(reference, within);
    if (record && !(trash && valueAt(record, trash))) return this.#checked(record);
    const near = record ? [] : await this.#namesNear(reference, within);
    throw notFound(this.#kind, reference, record !== undefined, near);
  }

  #isOpaqueId(reference: string): boolean {
    return !this.#kind.isNumbered && OPAQUE_ID.test(reference);
  }

  async #namesNear(reference: RecordId, within: ApiRequest | undefined): Promise<string[]> {
    const { kind, id, match } = this.#kind;
    if (typeof reference !== 'string' || !match || this.#isOpaqueId(reference)) return [];
    const set = await this.list(within);
    const suggests = this.#surroundings.hooks?.suggests?.[kind];
    const names = new Set<string>();
    for (const record of set.near(reference).slice(0, NEAR_NAMES.considered)) {
      if (suggests && !(await suggests(record, this.#context))) continue;
      if (names.add(set.pathOf(valueAt(record, id) as RecordId)).size === NEAR_NAMES.given) break;
    }
    return [...names];
  }

  async ensure(
    references: readonly RecordId[],
    write: Writer,
    within: ApiRequest = {},
  ): Promise<{ ids: RecordId[]; writes: Write[] }> {
    const { id, name: [field = ''] = [], match, parent, unique } = this.#kind;
    const create = parent?.create ?? unique?.create;
    const ids = new Set<RecordId>();
    const creates = new Map<string, Write>();
    for (const reference of references) {
      const { last, missing } =
        create && typeof reference === 'string'
          ? await this.#existingPart(reference, within)
          : { last: await this.require(reference, within), missing: [] };
      let at = valueAt(last, id) as RecordId | undefined;
      const place = [at];
      for (const name of missing) {
        place.push(match === 'caseless' ? caseless(name) : name);
        const named = withValue({}, field, name);
        const body = parent && at !== undefined ? withValue(named, parent.field, at) : named;
        const [key, request] = [identityOf(place), { ...buildFrom(within, create?.with ?? {}), body }];
        const made = creates.get(key) ?? (write[create?.operation ?? ''] as Writer[string])(request);
        creates.set(key, made);
        at = made.ref(id as never);
      }
      ids.add(at as RecordId);
    }
    return { ids: [...ids], writes: [...creates.values()] };
  }

  /** The deepest record that a name or path leads to, and the names that are still to be made below it. */
  async #existingPart(
    reference: string,
    within: ApiRequest,
  ): Promise<{ last?: JsonObject | undefined; missing: string[] }> {
    const { noun, parent, trash } = this.#kind;
    // In a tree, digits are sooner a year than an id.
    const isName = parent?.create && /^\d+$/.test(reference.trim());
    const whole = await (isName ? this.named(reference, within) : this.find(reference, within));
    if (whole || !parent?.create) return { last: whole, missing: whole ? [] : [reference.trim()] };
    const levels = levelsOf(reference);
    if (levels.length === 0)
      throw new ToolError(
        'invalid-input',
        `${quote(reference)} names no ${noun}. Write a name, or Parent/Child.`,
      );
    const names = levels.map(({ name }) => name);
    const start = reference.trimStart().startsWith('/') ? '/' : '';
    for (const [depth, { upTo }] of [...levels.entries()].reverse()) {
      const slashed = start + names.slice(0, depth + 1).join('/');
      const last = (await this.named(upTo, within)) ?? (await this.named(slashed, within));
      if (last && trash && valueAt(last, trash)) throw notFound(this.#kind, upTo, true);
      if (last) return { last, missing: names.slice(depth + 1) };
    }
    return { missing: names };
  }

  dependents(records: readonly JsonObject[], within: ApiRequest = {}): Promise<Tally[]> {
    return talliesOf(this.#kind, records, within, this.#context, this.#surroundings);
  }

  async reasonToKeep(id: RecordId, within?: ApiRequest): Promise<string | undefined> {
    const record = await this.byId(id, within);
    const tallies = record ? await this.dependents([record], within) : [];
    const held = inWords(tallies.filter(({ amount }) => amount > 0).map(({ words }) => words));
    return held === ''
      ? undefined
      : `${capitalised(this.#kind.noun)} ${shownId(id)} has ${held} now, so it stays.`;
  }

  async memberIds(field: string, id: RecordId, within: ApiRequest = {}): Promise<RecordId[]> {
    const { list, kind } = this.#kind.members?.[field] ?? {};
    const member = this.#surroundings.kinds[kind ?? ''];
    if (!list || !member) throw new Error(`the record "${this.#kind.kind}" declares no members "${field}"`);
    const request = buildFrom(addressWith(this.#kind, id, within), list.with);
    const items = await readList(list.operation, request, this.#context, this.#surroundings);
    return items.map((item) => valueAt(item, member.id) as RecordId);
  }

  /** Records without ids would all count as one. */
  #checked(record: unknown): JsonObject {
    const { id, noun } = this.#kind;
    if ((valueAt(record, id) ?? undefined) !== undefined) return record as JsonObject;
    throw new ToolError(
      'upstream-unavailable',
      `The app gave ${count(1, noun)} without its "${id}". Check the URL setting, and that this version of the app is supported.`,
    );
  }

  #only(found: JsonObject[], reference: string, set: RecordSet<JsonObject>): JsonObject | undefined {
    const { id, noun, trash } = this.#kind;
    const fitting = found.filter((record) => !(trash && valueAt(record, trash)));
    if (fitting.length < 2) return fitting[0] ?? found[0];
    const ids = fitting.map((record) => valueAt(record, id) as RecordId);
    const candidates = firstFew(ids.map((one) => `${quote(set.pathOf(one))} (${shownId(one)})`));
    const how = typeof ids[0] === 'number' ? ', as a number' : '';
    throw new ToolError(
      'invalid-input',
      `${quote(reference)} fits several ${plural(noun)}: ${candidates}. Give the id of one${how}.`,
    );
  }
}

/** A finder for each kind, made when it is first used. */
export function findersIn(context: () => Context, surroundings: Surroundings): Context['records'] {
  const finders = new Map<string, Finder>();
  const finderFor = (name: string): Finder | undefined => {
    const kind = Object.hasOwn(surroundings.kinds, name) ? surroundings.kinds[name] : undefined;
    if (kind && !finders.has(name)) finders.set(name, new Finder(kind, context(), surroundings));
    return finders.get(name);
  };
  return new Proxy({}, { get: (_, name) => finderFor(String(name)) });
}

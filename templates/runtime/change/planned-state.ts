import type { JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import type { PlannedRecord, RecordId, Verdict } from '../handler.js';
import { identityOf, isRecord } from '../json.js';
import type { RecordKind } from '../operation.js';
import { fieldOf, overlay, valueAt } from '../paths.js';
import type { PendingRead } from '../reads/context.js';
import { withAsSent } from '../reads/page-marks.js';
import { addressAfter, addressWith, idAt, keyOf } from '../records/address.js';
import { idKey } from '../records/tree.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import type { Edit } from './edits.js';
import { type PlannedWrite, referencesIn } from './writes.js';

/** Stand for every kind, and for the lists of every kind. */
export const EVERYTHING = '*';
export const EVERY_LIST = '[]';

/** How an error speaks of the calls that are planned together. */
export interface Series {
  noun: string;
  nameOf(call: number): string;
}

export function unforeseeable(call: number, { noun, nameOf }: Series): ToolError {
  return new ToolError(
    'invalid-input',
    `It reads what ${nameOf(call)} changes, in a way that cannot be foreseen. Choose its records by id, or put it in a second ${noun}.`,
  );
}

interface Entry extends PlannedRecord {
  address: ApiRequest;
  fields: JsonObject;
  /** What its fields will be is not known. */
  isOpaque: boolean;
  call: number;
  /** The latest write that is about it. */
  by: PlannedWrite | undefined;
}

/** The app as the calls planned so far will have left it. A read that this cannot answer raises a doubt. */
export class PlannedState {
  /** The writes whose effects were read. The planner empties it for each call. */
  readonly relied = new Set<PlannedWrite>();
  /** Kept here too, since a handler may catch the error. */
  doubt: ToolError | undefined;
  readonly #kinds: Readonly<Record<string, RecordKind>>;
  readonly #entries = new Map<string, Map<string, Entry>>();
  /** By kind, the call after which nothing is known of it. */
  readonly #unsettled = new Map<string, number>();
  readonly #replies = new Map<string, Promise<unknown>>();
  readonly #series: Series;
  #latestCall: number | undefined;

  constructor(kinds: Readonly<Record<string, RecordKind>>, series: Series) {
    this.#kinds = kinds;
    this.#series = series;
  }

  unsettle(kinds: readonly string[], call: number): void {
    this.#latestCall = call;
    for (const kind of kinds) this.#unsettled.set(kind, call);
  }

  apply({ kind, effect, address, was, fields }: Edit, call: number, by: PlannedWrite | undefined): void {
    this.unsettle(addressAfter(address, was, fields) === address ? [] : [kind.kind], call);
    const entries = this.#entries.get(kind.kind) ?? new Map<string, Entry>();
    const key = keyOf(kind, address);
    const earlier = entries.get(key);
    const id = idAt(kind, address) as RecordId;
    const isNew = earlier?.isNew ?? effect === 'create';
    const before = isNew ? {} : { ...(isRecord(was) && was), ...earlier?.before };
    const all = overlay(earlier?.fields ?? {}, fields) as JsonObject;
    const isGone = earlier?.isGone === true || (effect === 'delete' && !fields);
    entries.set(key, {
      kind: kind.kind,
      id,
      address,
      before,
      after: overlay({ ...before, [kind.id]: id }, all) as JsonObject,
      changed: Object.keys(all).filter(
        (name) => identityOf(overlay(before[name], all[name])) !== identityOf(before[name]),
      ),
      fields: all,
      isNew,
      isGone,
      isOpaque: !isGone && (earlier?.isOpaque === true || !fields),
      call,
      by: by ?? earlier?.by,
    });
    this.#entries.set(kind.kind, entries);
  }

  /** The record of an edit, as all that is planned will leave it. */
  after({ kind, address }: Edit): JsonObject {
    return this.#entries.get(kind.kind)?.get(keyOf(kind, address))?.after ?? {};
  }

  async read(read: PendingRead): Promise<unknown> {
    const { shows } = read.operation;
    if (this.#latestCall === undefined) return this.#fromApp(read);
    if (!shows) this.#raise(read, this.#latestCall);
    const kinds = shows?.kinds ?? [];
    for (const name of [
      EVERYTHING,
      ...kinds.map(({ kind }) => kind),
      ...(shows?.how === 'one' ? [] : [EVERY_LIST]),
    ])
      this.#raise(read, this.#unsettled.get(name));
    return kinds[0] && shows?.how === 'one' ? this.#record(read, kinds[0]) : this.#list(read, kinds);
  }

  #raise({ bestEffort, onDoubt }: PendingRead, call: number | undefined): void {
    if (call === undefined) return;
    onDoubt?.();
    if (bestEffort) return;
    this.doubt ??= unforeseeable(call, this.#series);
    throw this.doubt;
  }

  #fromApp({ operation, request, send }: PendingRead): Promise<unknown> {
    const key = identityOf([operation.endpoint.id, request]);
    if (!this.#replies.has(key)) this.#replies.set(key, send());
    return this.#replies.get(key) as Promise<unknown>;
  }

  async #record(read: PendingRead, kind: RecordKind): Promise<unknown> {
    const entry = this.#entries.get(kind.kind)?.get(keyOf(kind, read.request));
    if (!entry || (read.asStored && !entry.isNew)) return this.#fromApp(read);
    if (entry.by) this.relied.add(entry.by);
    if (entry.isGone)
      throw new ToolError(
        'not-found',
        `There is no such ${kind.noun} after ${this.#series.nameOf(entry.call)}.`,
      );
    if (entry.isOpaque) this.#raise(read, entry.call);
    return entry.isNew ? entry.after : overlay(await this.#fromApp(read), entry.fields);
  }

  async #list(read: PendingRead, kinds: RecordKind[]): Promise<unknown> {
    const { operation, request } = read;
    const { paging, hooks, shows } = operation;
    // The app knows nothing of what lies below a record that is still to be made.
    const reply = referencesIn(request).length > 0 ? undefined : await this.#fromApp(read);
    const placed = kinds.map((kind) => this.#entriesWithin(kind, read));
    const entries = placed.flatMap((own) => own.entries);
    if (entries.length === 0 && reply !== undefined) return reply;
    const listed = reply === undefined ? [] : (paging?.page(reply, request, '').items ?? reply);
    if (!Array.isArray(listed)) {
      this.#raise(read, entries[0]?.call);
      return reply;
    }
    const selects =
      hooks?.selects?.({ request, planned: (kind, id, within) => this.planned(kind, id, within) }) ??
      (({ isNew, isGone }): Verdict =>
        !isGone && (shows?.how === 'all' && read.listing !== 'filtered' ? isNew || 'as before' : 'unknown'));
    const idOf = (value: unknown): unknown => (typeof value === 'object' ? value : String(value));
    const items = new Map(listed.map((item: unknown) => [idOf(fieldOf(item, kinds[0]?.id ?? '')), item]));
    // Without ids, or under a parent that repeats them, the items cannot be matched with the records.
    if (items.size < listed.length || items.has('undefined') || placed.some(({ isSure }) => !isSure)) {
      this.#raise(read, entries[0]?.call);
      if (reply !== undefined) return reply;
    }
    const isFirst = paging?.isFirst(request) ?? true;
    for (const entry of entries) {
      const [verdict, id] = [entry.isOpaque ? 'unknown' : selects(entry), idOf(entry.id)];
      if (verdict === 'unknown') this.#raise(read, entry.call);
      const wasHere = items.has(id);
      // Which page a record would be on is not known, so one that is selected goes on the first.
      const isHere = !entry.isGone && (typeof verdict === 'boolean' ? verdict && isFirst : wasHere);
      if (isHere) items.set(id, wasHere ? overlay(items.get(id), entry.fields) : entry.after);
      else items.delete(id);
      if (isHere !== wasHere && entry.by && shows?.how === 'some') this.relied.add(entry.by);
    }
    if (listed.length + items.size === 0 && reply !== undefined) return reply;
    if (!paging) return [...items.values()];
    return withAsSent(paging.withItems(reply, [...items.values()]), reply);
  }

  /** Of records below another, a look-up shows those whose parameters it shares. */
  #entriesWithin(
    { kind, key }: RecordKind,
    { request, listing }: PendingRead,
  ): { entries: Entry[]; isSure: boolean } {
    const [entries, above] = [[...(this.#entries.get(kind)?.values() ?? [])], key.slice(0, -1)];
    const valuesIn = (address: ApiRequest): string =>
      identityOf(above.map((path) => idKey(valueAt(address, path))));
    const isTold = above.every((path) => !path.startsWith('path.') || valueAt(request, path) !== undefined);
    if (above.length === 0 || !listing || !isTold) return { entries, isSure: above.length === 0 };
    return {
      entries: entries.filter(({ address }) => valuesIn(address) === valuesIn(request)),
      isSure: true,
    };
  }

  planned(name: string, id: RecordId, within?: ApiRequest): (PlannedRecord & { call: number }) | undefined {
    const kind = fieldOf(this.#kinds, name) as RecordKind | undefined;
    return kind && this.#entries.get(name)?.get(keyOf(kind, addressWith(kind, id, within)));
  }
}

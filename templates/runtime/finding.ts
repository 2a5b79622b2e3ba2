// How handlers and policies find the records of a kind. `records/` implements it.
import type { ApiRequest } from './upstream/endpoint.js';

export type RecordId = string | number;
export type IdOf<Row> = Row extends { id: infer Id } ? Id : RecordId;

/** A record whose id, name and parent are there, whatever the spec promises. */
export type Stored<Row, Keys extends string> = Row & {
  [Key in Keys & keyof Row]-?: Exclude<Row[Key], undefined>;
};

export interface RecordSet<Row> {
  readonly all: readonly Row[];
  get(id: unknown): Row | undefined;
  /** Those that a name or a path such as `Work/Projects` can mean. Exact spelling wins over another letter case. */
  named(name: string): Row[];
  /** The same, with the record that has this id. */
  matching(reference: string): Row[];
  /** Those outside the trash whose names are close to one that fits none, the closest first. */
  near(name: string): Row[];
  pathOf(id: RecordId): string;
  /** These records and all below them, parents first. */
  withDescendants(...ids: RecordId[]): Row[];
  /** The record, then its parent, and so on upwards. */
  withAncestors(id: RecordId): Row[];
  /** Each record once. A stray, or one member of a cycle, counts as the top of a tree. */
  parentsFirst(): Row[];
}

export interface Found<Row, Id = RecordId> {
  found: Row[];
  missing: Id[];
}

export interface Tally {
  amount: number;
  /** "3 notes". */
  words: string;
}

/** `within` has the parameters above a record, such as its project's. A name that fits several is refused. */
export interface Records<Row, Reads, Write> {
  list(within?: ApiRequest): Promise<RecordSet<Row>>;
  /** Every record that a read lists, whether it is paged or not. */
  search(operation: Reads, request: ApiRequest): Promise<Row[]>;
  setOf(records: Iterable<Row>): RecordSet<Row>;
  byId(id: RecordId, within?: ApiRequest): Promise<Row | undefined>;
  byIds<Id extends RecordId>(ids: readonly Id[], within?: ApiRequest): Promise<Found<Row, Id>>;
  /** Refuses when none of them exists. */
  requireAny<Id extends RecordId>(ids: readonly Id[], within?: ApiRequest): Promise<Found<Row, Id>>;
  named(name: string, within?: ApiRequest): Promise<Row | undefined>;
  /** By id, name or path. */
  find(reference: RecordId, within?: ApiRequest): Promise<Row | undefined>;
  /** The same, and refuses one that is missing or in the trash. */
  require(reference: RecordId, within?: ApiRequest): Promise<Row>;
  /** The ids of these records, and the writes that create those that are new, parents first. */
  ensure(
    references: readonly RecordId[],
    write: object,
    within?: ApiRequest,
  ): Promise<{ ids: IdOf<Row>[]; writes: Write[] }>;
  dependents(records: readonly Row[], within?: ApiRequest): Promise<Tally[]>;
  memberIds(field: string, id: RecordId, within?: ApiRequest): Promise<RecordId[]>;
  /** A sentence, if something depends on the record. */
  reasonToKeep(id: RecordId, within?: ApiRequest): Promise<string | undefined>;
}

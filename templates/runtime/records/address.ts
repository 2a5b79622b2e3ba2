// Finding, naming and telling apart the records of a kind.
import type { Context, RecordId } from '../handler.js';
import { identityOf, isRecord } from '../json.js';
import type { RecordKind } from '../operation.js';
import { valueAt, withValue } from '../paths.js';
import type { ApiRequest } from '../upstream/endpoint.js';

const PICKING_FIELDS = ['id', 'slug', 'key', 'login', 'username', 'name'];

export function idAt(kind: RecordKind, address: ApiRequest): unknown {
  return valueAt(address, kind.key.at(-1) ?? '');
}

export function addressWith(kind: RecordKind, id: unknown, address: ApiRequest = {}): ApiRequest {
  return withValue(address, kind.key.at(-1) ?? '', id) as ApiRequest;
}

/** Equal for two requests about one record, whether they give its id as a number or as text. */
export function keyOf(kind: RecordKind, address: ApiRequest): string {
  const values = kind.key.map((path) => valueAt(address, path)).filter((value) => value !== undefined);
  return identityOf([
    kind.kind,
    ...values.map((value) => (typeof value === 'object' ? value : String(value))),
  ]);
}

export function asRecordId(value: unknown): RecordId | undefined {
  if (typeof value === 'bigint') return String(value);
  return typeof value === 'string' || typeof value === 'number' ? value : undefined;
}

export function nameIn(kind: RecordKind | undefined, ...records: unknown[]): string | undefined {
  const texts = (kind?.name ?? []).flatMap((path) => records.map((record) => valueAt(record, path)));
  return texts.find((text): text is string => typeof text === 'string' && text.trim() !== '');
}

/** Undefined when there is no such record. The kind must have a `get`. */
export function readRecord({ get }: RecordKind, address: ApiRequest, context: Context): Promise<unknown> {
  return context.orMissing((context.read[get as string] as Context['read'][string])(address));
}

/** A record that is picked by its name has another address once that has changed. */
export function addressAfter(address: ApiRequest, was: unknown, now: unknown): ApiRequest {
  if (!isRecord(was) || !isRecord(now)) return address;
  const after = { ...was, ...now };
  const moved = Object.entries(address.path ?? {}).flatMap(([parameter, value]) => {
    // An owner may have the same name as what it owns.
    if (isRecord(was[parameter])) return [];
    const equal = Object.keys(was).filter(
      (field) => typeof was[field] !== 'object' && String(was[field]) === String(value),
    );
    // Other fields may hold the same text by chance.
    const likeliest = [parameter, ...PICKING_FIELDS].find((field) => equal.includes(field));
    const fields = likeliest === undefined ? equal : [likeliest];
    const [name] = fields.every((field) => typeof after[field] === 'string' && after[field] !== was[field])
      ? fields
      : [];
    return name === undefined ? [] : [[parameter, after[name]]];
  });
  return moved.length > 0 ? { ...address, path: { ...address.path, ...Object.fromEntries(moved) } } : address;
}

import type { RecordId } from '../handler.js';
import type { NewId } from '../journal/format.js';
import type { Operation } from '../operation.js';
import { valueAt, withValue } from '../paths.js';
import { asRecordId } from '../records/address.js';
import type { ApiRequest } from '../upstream/endpoint.js';

/** The ids that records have had since an undo created them anew. */
export class NewIds {
  readonly #successors = new Map<string, RecordId>();

  add({ kind, was, now }: NewId): void {
    this.#successors.set(`${kind} ${was}`, now);
  }

  idNow<Id extends RecordId>(kind: string, id: Id): Id {
    // A set, since an app may hand out an id again.
    const line = new Set<RecordId>([id]);
    for (const earlier of line) line.add(this.#successors.get(`${kind} ${earlier}`) ?? earlier);
    return [...line].at(-1) as Id;
  }

  /** The same request unless its record has a new id. */
  repoint(operation: Operation | undefined, request: ApiRequest): ApiRequest {
    const { kind, address } = operation?.target ?? {};
    const source = kind && address?.[kind.key.at(-1) ?? ''];
    const id = typeof source === 'string' ? asRecordId(valueAt(request, source)) : undefined;
    // Below another parent, the same id is another record.
    if (kind?.key.length !== 1 || id === undefined || this.idNow(kind.kind, id) === id) return request;
    return withValue(request, source as string, this.idNow(kind.kind, id)) as ApiRequest;
  }
}

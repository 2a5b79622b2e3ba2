// What a write does to records, as far as that can be told before it is sent.
import type { JsonObject } from '../contract.js';
import type { Context, Foreseen } from '../handler.js';
import { isRecord } from '../json.js';
import type { RecordKind, Subject } from '../operation.js';
import { buildFrom, fieldOf, pick, valueAt, withValue } from '../paths.js';
import { addressWith, idAt, nameIn } from '../records/address.js';
import type { Shared } from '../tool.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { type PlannedWrite, ReplyField } from './writes.js';

export interface Edit {
  kind: RecordKind;
  effect: Foreseen['effect'];
  /** The request that reads the record. A new record's holds a stand-in for its id. */
  address: ApiRequest;
  was?: unknown;
  /** Undefined when they cannot be foreseen, and for a record that is gone. */
  fields?: JsonObject | undefined;
  detail?: string | undefined;
  undoNeeds?: Foreseen['undoNeeds'];
}

type Written = Subject & { write: PlannedWrite };

/** The address of the write's own record, where the operation says which that is. */
export function addressOf({ operation: { target }, request, write }: Written): ApiRequest | undefined {
  if (!target) return undefined;
  let address: unknown = buildFrom(request, target.address);
  for (const [path, source] of Object.entries(target.address)) {
    if (typeof source !== 'string' || !source.startsWith('reply.')) continue;
    const field = source.slice('reply.'.length);
    const isPlain = !/[.[\\]/.test(field);
    address = withValue(
      address,
      path,
      isPlain ? write.ref(field) : new ReplyField(write, field, (reply) => valueAt(reply, field)),
    );
  }
  return address as ApiRequest;
}

/** A file's content is no field of its record, and may be from a folder that only uploads may read. */
export function fieldsIn(body: unknown): JsonObject {
  const isFile = (value: unknown): boolean =>
    [value].flat().some((one) => fieldOf(one, 'data_base64') !== undefined);
  return isRecord(body) && !isFile(body)
    ? Object.fromEntries(Object.entries(body).filter(([, value]) => !isFile(value)))
    : {};
}

function declaredEdits(step: Written): Edit[] {
  const { operation, request, current } = step;
  const { target, merge, undo } = operation;
  const address = addressOf(step);
  if (!target || !address) return [];
  const { kind, effect, to } = target;
  const body = fieldsIn(request.body);
  // Elsewhere, nothing says that the body's fields are the record's.
  const isRecordBody = effect === 'create' || merge !== undefined || undo?.restores;
  const fields = isRecordBody ? { ...to, ...body } : to;
  const was = operation.current?.operation === kind.get && effect !== 'create' ? current : undefined;
  return [idAt(kind, address)]
    .flat()
    .map((id) => ({ kind, effect, address: addressWith(kind, id, address), was, fields }));
}

function hookEdits(list: Foreseen[], step: Written, { kinds }: Shared, isInReply: boolean): Edit[] {
  const [own] = declaredEdits(step);
  return list.map(({ kind: name, effect, id, was, fields, detail, undoNeeds }): Edit => {
    const kind = fieldOf(kinds, name) as RecordKind | undefined;
    if (!kind) throw new Error(`server.yaml has no "${name}" under "records"`);
    const edit = { kind, effect, was, fields: fields as JsonObject | undefined, detail, undoNeeds };
    if (id === undefined && own?.kind === kind) return { ...edit, address: own.address, was: was ?? own.was };
    const byName = (reply: unknown): unknown =>
      fieldOf(
        [reply].flat().find((record) => nameIn(kind, record) === nameIn(kind, fields)),
        kind.id,
      );
    // A record below another lies where the write's own does.
    const within = pick(own?.address, kind.key.slice(0, -1)).value;
    return {
      ...edit,
      address: addressWith(
        kind,
        id ?? new ReplyField(step.write, 'id', isInReply ? byName : undefined),
        within,
      ),
    };
  });
}

/** The records that the write is about. Empty when the operation does not say. */
export async function editsOf(step: Written, context: Context, shared: Shared): Promise<Edit[]> {
  const { operation, request, current } = step;
  const isUnread = operation.current !== undefined && current === undefined;
  const foreseen = isUnread ? undefined : await operation.hooks?.foresee?.({ ...context, request, current });
  return foreseen ? hookEdits(foreseen, step, shared, true) : declaredEdits(step);
}

/** What the app does besides, which only the later calls of a batch need to know. */
export async function sideEffectsOf(step: Written, context: Context, shared: Shared): Promise<Edit[]> {
  const { operation, request, current } = step;
  if (operation.current !== undefined && current === undefined) return [];
  return hookEdits(
    (await operation.hooks?.sideEffects?.({ ...context, request, current })) ?? [],
    step,
    shared,
    false,
  );
}

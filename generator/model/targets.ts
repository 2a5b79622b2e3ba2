// Which record each write acts on.
import type { RecordKind } from '../../templates/runtime/operation.js';
import { formatPath, parsePath, type ValueSource } from '../../templates/runtime/paths.js';
import { DEPENDENTS, hasDependents } from '../../templates/runtime/records/dependents.js';
import type { At } from '../at.js';
import type { OperationFile } from '../overrides/operation-file.js';
import { propertyOf } from '../schema/json-schema.js';
import { pickingParameters, requiredParameters } from './current.js';
import { isWrite, type Operation, type TargetModel } from './model.js';
import type { Kinds } from './records.js';
import { declaredFields } from './schema-paths.js';
import { replyField, requestField, type Scope } from './scope.js';

type Operations = ReadonlyMap<string, Operation>;

const shapeOfPath = ({ endpoint }: Operation): string => endpoint.path.replace(/\/$/, '');
const bareShapeOf = (operation: Operation): string => shapeOfPath(operation).replace(/\{[^{}]*\}/g, '{}');

/** The parameters of the kind's key that the write has under the same name. */
function sharedKey({ key }: RecordKind, write: Operation): Record<string, ValueSource> {
  const own = [...requiredParameters(write), ...pickingParameters(write)];
  return Object.fromEntries(key.filter((path) => own.includes(path)).map((path) => [path, path]));
}

function withId(kind: RecordKind, write: Operation, source: string): Record<string, ValueSource> {
  return { ...sharedKey(kind, write), [kind.key.at(-1) ?? '']: source };
}

function byRead(write: Operation, get: Operation, kind: RecordKind): TargetModel {
  const sources = Object.entries(write.current?.with ?? sharedKey(kind, write)).filter(([path]) =>
    kind.key.includes(path),
  );
  // A delete below a record's own path takes away only a part of it.
  const isDeleted =
    write.endpoint.effect === 'delete' && bareShapeOf(write).length <= bareShapeOf(get).length;
  return { kind: kind.kind, effect: isDeleted ? 'delete' : 'update', address: Object.fromEntries(sources) };
}

/** A create's record is the one that its undo deletes. */
function byInverse(
  { undo, endpoint }: Operation,
  found: ReadonlyMap<string, TargetModel>,
): TargetModel | undefined {
  const inverse =
    undo?.form === 'inverse' && endpoint.effect === 'create' ? found.get(undo.rule.operation) : undefined;
  if (undo?.form !== 'inverse' || inverse?.effect !== 'delete') return undefined;
  const sources = Object.entries(inverse.address).flatMap(([path, source]) => {
    const origin = typeof source === 'string' ? undo.rule.with[source] : source;
    return origin === undefined ? [] : [[path, origin] as const];
  });
  return { kind: inverse.kind, effect: 'create', address: Object.fromEntries(sources) };
}

function declared(
  write: Operation,
  written: NonNullable<OperationFile['changes']>,
  inferred: TargetModel | undefined,
  kinds: Kinds,
  at: At,
  scope: Scope,
): TargetModel | undefined {
  const { record, id, to } = written;
  const known = Object.keys(scope.server.records ?? {});
  if (record !== undefined && !known.includes(record))
    return at.in('record').unknown('record', record, known);
  const kind = kinds.all.get(record ?? inferred?.kind ?? '');
  if (!kind || (id === undefined && inferred?.kind !== kind.kind))
    return at.error(
      'missing-key',
      `Nothing says which record ${write.id} changes.`,
      'Add "record" and "id", or "current".',
    );
  const get = scope.operations.get(kind.get ?? '');
  for (const field of get ? Object.keys(to ?? {}) : [])
    replyField(scope, get as Operation, formatPath([field]), at.in('to', field));
  if (id === undefined) return inferred && { ...inferred, effect: written.effect ?? inferred.effect, to };
  requestField(scope, write, id, at.in('id'));
  return { kind: kind.kind, effect: written.effect ?? 'update', address: withId(kind, write, id), to };
}

/** Two moves that are each fine can form a cycle together, and a delete takes what lies below. */
function reshapesTree({ target, request }: Operation, kinds: Kinds, { catalogs }: Scope): boolean {
  const parent = kinds.all.get(target?.kind ?? '')?.parent;
  if (!parent || target?.effect === 'create') return false;
  const body = declaredFields(propertyOf(request, 'body') ?? {}, catalogs.requests);
  return target?.effect === 'delete' || body.has(String(parsePath(parent.field)[0]));
}

function checkDependentsWording({ id, target, confirm }: Operation, kinds: Kinds, { index }: Scope): void {
  const kind = target?.effect === 'delete' ? kinds.all.get(target.kind) : undefined;
  if (
    confirm?.dependents === undefined ||
    (kind && hasDependents(kind) && confirm.dependents.includes(DEPENDENTS))
  )
    return;
  index.files
    .get(id)
    ?.at.in('confirm', 'dependents')
    .error(
      'no-effect',
      'This sentence would count nothing.',
      `It needs ${DEPENDENTS}, and the delete of a record that declares "dependents" or "parent".`,
    );
}

/** Fills in `target` on the writes and `shows` on the reads. */
export function assignRecords(operations: Operations, kinds: Kinds, scope: Scope): void {
  const all = [...operations.values()];
  const writes = all.filter(isWrite);
  // Only undo has use for a read that no override names: it reads a record back.
  const gets = all.some(({ undo }) => undo)
    ? all.filter(
        (read) => !isWrite(read) && read.endpoint.method === 'GET' && read.endpoint.path.includes('{'),
      )
    : [];
  const byPath = new Map(gets.map((get) => [shapeOfPath(get), get]));
  const found = new Map<string, TargetModel>();
  const settle = (write: Operation, inferred: TargetModel | undefined): void => {
    const file = scope.index.files.get(write.id);
    const target = file?.value.changes
      ? declared(write, file.value.changes, inferred, kinds, file.at.in('changes'), scope)
      : inferred;
    if (target) found.set(write.id, target);
  };
  const isCreate = ({ id, endpoint }: Operation): boolean =>
    endpoint.effect === 'create' || kinds.created.has(id);
  const viaRead = (write: Operation): TargetModel | undefined => {
    const get =
      operations.get(write.current?.operation ?? '') ??
      (isCreate(write) || !shapeOfPath(write).endsWith('}') ? undefined : byPath.get(shapeOfPath(write)));
    return get && byRead(write, get, kinds.readBy(get));
  };
  for (const write of writes.filter((one) => !isCreate(one))) settle(write, viaRead(write));
  for (const write of writes.filter(isCreate)) {
    const kind = kinds.created.get(write.id);
    const own =
      kind &&
      ({ kind: kind.kind, effect: 'create', address: withId(kind, write, `reply.${kind.id}`) } as const);
    settle(write, byInverse(write, found) ?? own ?? viaRead(write));
  }
  for (const operation of all) {
    operation.target = found.get(operation.id);
    operation.shows = kinds.shows.get(operation.id);
    if (reshapesTree(operation, kinds, scope)) operation.lock = 'all';
    checkDependentsWording(operation, kinds, scope);
  }
}

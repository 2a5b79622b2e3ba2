// What a record implies for its writes. It is filled into their overrides, where a key of their own always wins.
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import { At } from '../at.js';
import type { OperationFile, UndoOverride } from '../overrides/operation-file.js';
import type { RecordOverride } from '../overrides/record.js';
import { propertyOf } from '../schema/json-schema.js';
import { addressFromCreate, addressFromWrite, isBelow } from './addresses.js';
import { currentOf } from './current.js';
import type { ApiOperation } from './model.js';
import { snakeCase } from './naming.js';
import type { OperationIndex } from './operation-index.js';
import { declaredFields, findPath, itemsOf } from './schema-paths.js';
import { operationNamed, replyField, type Scope } from './scope.js';
import { VERSION } from './versions.js';

const ROLES = ['create', 'update', 'delete'] as const;
type Role = (typeof ROLES)[number];

/** An implied key has no line of its own, so whatever is wrong inside it is reported at one place. */
class Pinned extends At {
  override in(): At {
    return this;
  }
}

/** An operation's file, some of whose keys stand in server.yaml. */
class Joined extends At {
  constructor(
    readonly own: At,
    readonly implied: ReadonlyMap<unknown, At>,
  ) {
    super(own.source, own.diagnostics, own.pointer);
  }

  override in(...keys: readonly (string | number)[]): At {
    return this.implied.get(keys[0]) ?? this.own.in(...keys);
  }
}

function fill(index: OperationIndex, id: string, keys: OperationFile, at: At): void {
  const pinned = new Pinned(at.source, at.diagnostics, at.pointer);
  const file = index.files.get(id) ?? { stem: id, value: {}, at: pinned, isDamaged: false };
  const added = Object.entries(keys).filter(([key, value]) => value !== undefined && !(key in file.value));
  index.files.set(id, {
    ...file,
    value: { ...file.value, ...Object.fromEntries(added) },
    at: new Joined(file.at, new Map(added.map(([key]) => [key, pinned]))),
    implied: [...(file.implied ?? []), ...added.map(([key]) => key)],
  });
}

function namesIn(record: RecordOverride, role: Role, at: At): [string, At][] {
  const written = record[role];
  if (typeof written === 'string') return [[written, at.in(role)]];
  return (written ?? []).map((name, position) => [name, at.in(role, position)]);
}

/** A POST that a record calls its update or its delete is no create. This comes before operations are described. */
export function implyEffects(
  { overrides, index }: Pick<Scope, 'overrides' | 'index'>,
  methods: ReadonlyMap<string, string>,
): void {
  const { value, at } = overrides.server ?? {};
  const taken = new Map<string, string>();
  for (const [kind, record] of Object.entries(value?.records ?? {})) {
    for (const effect of ['update', 'delete'] as const) {
      for (const [name, where] of namesIn(record, effect, (at as At).in('records', kind))) {
        const id = index.idOf(name, where);
        if (id === undefined) continue;
        const other = taken.get(id);
        if (other) where.error('invalid-value', `${id} is ${other} already.`, 'Name it once.');
        taken.set(id, `the ${effect} of "${kind}"`);
        const byMethod = effect === 'update' ? /^POST$/ : /^(?:POST|PUT|PATCH)$/;
        if (byMethod.test(methods.get(id) ?? '')) fill(index, id, { effect }, where);
      }
    }
  }
}

export function implyPolicies(scope: Scope, serverAt: At): void {
  for (const [kind, record] of Object.entries(scope.server.records ?? {})) {
    const at = serverAt.in('records', kind);
    const needs = { restore: 'update', keys: 'delete', watch: 'delete' } as const;
    for (const [key, role] of Object.entries(needs)) {
      if (key in record && !record[role])
        at.in(key).error('no-effect', `"${key}" does nothing without "${role}".`, 'Add that, or remove it.');
    }
    if (!record.update && !record.delete) continue;
    const get = record.get === undefined ? undefined : operationNamed(scope, record.get, at.in('get'));
    if (record.get === undefined)
      at.in(record.update ? 'update' : 'delete').error(
        'missing-key',
        'A write of a record needs the read of one.',
        'Add "get", or give the operation "changes" and "undo" in its own file.',
      );
    if (get) implyFor(record, get, at, scope);
  }
}

function implyFor(record: RecordOverride, get: ApiOperation, at: At, scope: Scope): void {
  const [creates = [], updates = [], deletes = []] = ROLES.map((role) =>
    namesIn(record, role, at).flatMap(([name, where]) => {
      const write = operationNamed(scope, name, where, 'write');
      return write ? [{ write, where }] : [];
    }),
  );
  const ownOf = ({ id }: ApiOperation): OperationFile => scope.index.files.get(id)?.value ?? {};
  const unreadable = [...updates, ...deletes].filter(({ write, where }) => {
    if (ownOf(write).current !== undefined) return false;
    const { sources, missing } = addressFromWrite(get, write, record.id ?? 'id', scope.catalogs);
    for (const path of missing)
      where.error(
        'missing-value',
        `${get.id} needs ${path}, which ${write.id} does not have.`,
        `Say where it comes from in ${write.id}.yaml: "current: { operation: ${get.id}, with: { ${path}: ... } }".`,
      );
    if (missing.length === 0)
      fill(scope.index, write.id, { current: { operation: get.id, with: sources } }, where);
    return missing.length > 0;
  });
  if (unreadable.length > 0) return;
  for (const { write, where } of deletes)
    fill(scope.index, write.id, { changes: { effect: 'delete' } }, where);
  for (const { write, where } of updates) {
    const fields = bodyFields(write, scope);
    if (fields.length > 0) fill(scope.index, write.id, { undo: restoring(record, fields) }, where);
  }
  const edited = updates.flatMap(({ write }) => bodyFields(write, scope));
  checkRestore(record, edited, at.in('restore'));
  for (const [position, path] of (record.watch ?? []).entries())
    replyField(scope, get, path, at.in('watch', position));
  const remover = deletes[0]?.write;
  for (const { write, where } of creates.filter(({ write }) => ownOf(write).undo === undefined)) {
    if (!remover) continue;
    const undo = deleting(write, remover, get, record, where, scope);
    const watch = watched([...bodyFields(write, scope), ...edited], get, record, scope);
    if (undo) fill(scope.index, write.id, { undo: { ...undo, watch } }, where);
  }
}

function bodyFields({ request }: ApiOperation, { catalogs }: Scope): string[] {
  return [...declaredFields(propertyOf(request, 'body') ?? {}, catalogs.requests).keys()];
}

const topOf = (path: string, depth = 0): string => String(parsePath(path)[depth]);

/** The record's `restore` speaks of all its updates, and each takes what concerns its own body. */
function restoring({ restore = {} }: RecordOverride, fields: string[]): UndoOverride {
  const sources = Object.entries(restore.with ?? {}).filter(([path]) => fields.includes(topOf(path, 1)));
  const own = (paths?: string[]): string[] | undefined =>
    paths?.filter((path) => fields.includes(topOf(path)));
  return {
    restore: true,
    with: sources.length > 0 ? Object.fromEntries(sources) : undefined,
    except: own(restore.except),
    clears: own(restore.clears),
    caveat: restore.caveat,
  };
}

function checkRestore({ restore = {}, update }: RecordOverride, fields: string[], at: At): void {
  const named: [string, At][] = [
    ...Object.keys(restore.with ?? {}).map((path): [string, At] => [topOf(path, 1), at.in('with', path)]),
    ...(['except', 'clears'] as const).flatMap((key) =>
      (restore[key] ?? []).map((path, position): [string, At] => [topOf(path), at.in(key, position)]),
    ),
  ];
  for (const [name, where] of update ? named : [])
    if (!fields.includes(name)) where.unknown('field', name, fields);
}

function deleting(
  create: ApiOperation,
  remover: ApiOperation,
  get: ApiOperation,
  record: RecordOverride,
  at: At,
  scope: Scope,
): UndoOverride | undefined {
  const { sources, missing } = addressFromCreate(get, create, record, scope.catalogs);
  const [path] = missing;
  if (path !== undefined)
    return at.error(
      'missing-value',
      `Undo must find what ${create.id} made, but neither its request nor its reply gives ${path} of ${get.id}.`,
      `Name the reply's field under "id" or "keys", or give ${create.id}.yaml an "undo" of its own.`,
    );
  const read = currentOf(remover, scope);
  const pairs = Object.entries(read?.with ?? {}).flatMap(([parameter, own]) =>
    typeof own === 'string' && Object.hasOwn(sources, parameter) ? [[own, sources[parameter]]] : [],
  );
  const holdsOthers = [...scope.operations.values()].some(
    (other) => other.endpoint.effect === 'create' && isBelow(other, get),
  );
  return {
    inverse: remover.id,
    with: Object.fromEntries(pairs),
    caveat: holdsOthers ? 'Undoing a create also deletes what was put into the new record since' : undefined,
  };
}

/** Another record inside this one counts by its id, since an edit of that is no edit of this. */
function watched(
  written: string[],
  get: ApiOperation,
  record: RecordOverride,
  { catalogs }: Scope,
): string[] {
  const { replies } = catalogs;
  const shown = declaredFields(get.reply, replies);
  const paths = written.flatMap((name) => {
    const field = shown.get(name);
    if (!field || VERSION.test(snakeCase(name))) return [];
    const items = itemsOf(field, replies);
    const hasId = declaredFields(items ?? field, replies).has('id');
    return formatPath([name]) + (hasId ? `${items ? '[]' : ''}.id` : '');
  });
  // A name or a number may pass to another record, which an id tells apart.
  const identity = (record.id ?? 'id') !== 'id' || paths.length === 0 ? ['id'] : [];
  const extra = [...identity, ...(record.watch ?? [])].filter(
    (path) => 'schema' in findPath(get.reply, parsePath(path), replies),
  );
  return [...new Set([...paths, ...extra])];
}

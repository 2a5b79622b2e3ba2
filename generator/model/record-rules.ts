// What a record's declaration says beyond its operations: how it is found, its tree, and what depends on it.
import type { Dependent, Derived, RecordKind } from '../../templates/runtime/operation.js';
import { formatPath, parsePath, type ValueSource } from '../../templates/runtime/paths.js';
import { PAGING_NAME } from '../../templates/runtime/scripts/protocol.js';
import type { At } from '../at.js';
import type { DependentOverride, RecordOverride } from '../overrides/record.js';
import { coversType, type JsonSchema, propertyOf } from '../schema/json-schema.js';
import { addressFromWrite, idParameter, isBelow } from './addresses.js';
import { checkSources, requiredParameters } from './current.js';
import type { Operation } from './model.js';
import { singular } from './naming.js';
import { findPath, itemsOf, possibleTypes, schemaAt } from './schema-paths.js';
import { operationNamed, replyField, requestValue, type Scope, sourceSchema } from './scope.js';

type Sources = Record<string, ValueSource>;

export interface DeclaredRecord {
  kind: RecordKind;
  written: RecordOverride;
  get: Operation | undefined;
  list: Operation | undefined;
  /** Its list and its searches. */
  listing: Operation[];
  /** One record, as a read shows it. */
  schema: JsonSchema;
  at: At;
}

/** The records that a read lists. Reports a read that is no list. */
export function itemOf(read: Operation, at: At, { catalogs: { replies } }: Scope): JsonSchema {
  const item = read.item ?? itemsOf(read.reply, replies);
  const mayBeList =
    read.endpoint.reply.format !== 'file' && coversType(possibleTypes(read.reply, replies), 'array');
  if (!item && !mayBeList)
    at.error(
      'invalid-value',
      `${read.id} does not give a list.`,
      `Declare "page" in ${read.id}.yaml, or name another read.`,
    );
  const paging = Object.keys(propertyOf(read.request, 'query')?.properties ?? {}).find((name) =>
    PAGING_NAME.test(name),
  );
  if (paging !== undefined && !read.page)
    at.error(
      'missing-key',
      `${read.id} takes "${paging}", so one reply may hold only a part of its list.`,
      `Declare "page" in ${read.id}.yaml.`,
    );
  return item ?? {};
}

/** Fills the parameters that another operation has in common with a record's read, from the record's address. */
export function fromAddress(
  get: Operation | undefined,
  other: Operation,
  scope: Scope,
): Record<string, string> {
  if (!get) return {};
  const { sources } = addressFromWrite(get, other, '', scope.catalogs);
  // Elsewhere, a parameter that is named like the id may be another record's.
  const pairs = Object.entries(sources).filter(
    ([path, own]) => !own.startsWith('body.') && (path !== idParameter(get) || isBelow(other, get)),
  );
  return Object.fromEntries(pairs.map(([path, own]) => [own, path]));
}

/** Those values of the record's `fixed` that this read takes. */
export function fixedFor(
  { written }: Pick<DeclaredRecord, 'written'>,
  read: Operation,
  { catalogs }: Scope,
): Sources {
  const request: JsonSchema = { ...read.request, additionalProperties: false };
  const taken = Object.entries(written.fixed ?? {}).filter(
    ([path]) => 'schema' in findPath(request, parsePath(path), catalogs.requests),
  );
  return Object.fromEntries(taken.map(([path, value]) => [path, { value }]));
}

export function requireFilled(operation: Operation, sources: object, hint: string, at: At): void {
  for (const path of requiredParameters(operation).filter((required) => !Object.hasOwn(sources, required)))
    at.error('missing-value', `${operation.id} needs ${path}, and the record does not give it.`, hint);
}

function lookUpOf(record: DeclaredRecord, scope: Scope): RecordKind['lookUp'] {
  const { get, list, written, at } = record;
  const toGet = get ? fixedFor(record, get, scope) : {};
  const toList = list ? { ...fromAddress(get, list, scope), ...fixedFor(record, list, scope) } : {};
  for (const [path, value] of Object.entries(written.fixed ?? {})) {
    const reads = [get, list].filter((read) => read !== undefined);
    const takers = reads.filter((read) => path in fixedFor(record, read, scope));
    for (const read of takers.length > 0 ? takers : reads.slice(0, 1))
      requestValue(scope, read, path, value, at.in('fixed', path));
  }
  const filled = Object.entries({ get: toGet, list: toList }).filter(
    ([, own]) => Object.keys(own).length > 0,
  );
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}

function listOfDependents(
  { get, at: recordAt }: DeclaredRecord,
  { list: name = '', with: own, where }: DependentOverride,
  operations: ReadonlyMap<string, Operation>,
  at: At,
  scope: Scope,
): Derived | undefined {
  const list = operations.get(operationNamed(scope, name, at, 'read')?.id ?? '');
  if (!list || !get) return undefined;
  const listed = Object.values(scope.server.records ?? {}).find((other) =>
    [other.list, ...(other.searches ?? [])].includes(name),
  );
  const sources = {
    ...(listed && fixedFor({ written: listed }, list, scope)),
    ...fromAddress(get, list, scope),
    ...own,
  };
  checkSources(list, get, sources, { current: get }, at, scope);
  const item = itemOf(list, at, scope);
  for (const [path, source] of Object.entries(where ?? {})) {
    schemaAt(item, path, scope.catalogs.replies, at.in('where', path), `An item of ${list.id}`);
    sourceSchema(scope, get, source, { current: get }, at.in('where', path));
  }
  const isOwn = (source: ValueSource): boolean =>
    typeof source === 'string' && (source === idParameter(get) || source.startsWith('current.'));
  if (![...Object.values(sources), ...Object.values(where ?? {})].some(isOwn))
    at.error(
      'missing-value',
      `Nothing narrows ${list.id} to one ${recordAt.pointer.at(-1)}, so everything would count.`,
      'Add "with: { query.<parameter>: current.id }", or "where: { <field>: current.id }".',
    );
  return { operation: list.id, with: sources };
}

function dependentsOf(
  record: DeclaredRecord,
  operations: ReadonlyMap<string, Operation>,
  scope: Scope,
): Dependent[] | undefined {
  const { written, get, kind } = record;
  if (written.dependents && !get)
    record.at
      .in('dependents')
      .error('missing-key', 'Counting dependents needs the read of one record.', 'Add "get".');
  return (
    written.dependents &&
    Object.entries(written.dependents).map(([name, entry]) => {
      const at = record.at.in('dependents', name);
      const dependent: DependentOverride = typeof entry === 'string' ? { list: entry } : entry;
      const { count, list, hook, where } = dependent;
      const isOneForm = [count, list, hook].filter((form) => form !== undefined).length === 1;
      if (!isOneForm || (list === undefined && (where ?? dependent.with)))
        at.error(
          'invalid-value',
          'This needs exactly one of list, count and hook.',
          '"with" and "where" go with "list".',
        );
      if (count !== undefined && get) replyField(scope, get, count, at.in('count'));
      if (hook && !scope.overrides.scripts.has('server.hooks.ts'))
        at.in('hook').error(
          'missing-hooks',
          'There is no server.hooks.ts.',
          `Write it, with dependents.${kind.kind}.${name}.`,
        );
      const many = name.replaceAll('_', ' ');
      const read =
        list === undefined ? undefined : listOfDependents(record, dependent, operations, at, scope);
      return { name, one: singular(many), many, count, list: read, where };
    })
  );
}

function uniqueOf(record: DeclaredRecord, creates: Operation[], scope: Scope): RecordKind['unique'] {
  const { written, kind, get, at } = record;
  const { unique } = written;
  const [create] = creates;
  if (!unique) return undefined;
  if (!create)
    return at.in('unique').error('missing-key', '"unique" needs the write that makes one.', 'Add "create".');
  const body = formatPath(['body', ...parsePath(unique.by)]);
  schemaAt(
    create.request,
    body,
    scope.catalogs.requests,
    at.in('unique', 'by'),
    `The request of ${create.id}`,
  );
  if (unique.existing === 'return' && (unique.by !== kind.name?.[0] || !kind.match))
    at.in('unique').error(
      'invalid-value',
      'An existing record is returned only by its name.',
      `Write "name: { field: ${unique.by}, match: exact }", or "existing: refuse".`,
    );
  const { required = [] } = scope.catalogs.requests.resolve(propertyOf(create.request, 'body') ?? {});
  const needsNameAlone = unique.existing === 'return' && required.every((field) => field === unique.by);
  return {
    ...unique,
    create: needsNameAlone ? { operation: create.id, with: fromAddress(get, create, scope) } : undefined,
  };
}

function parentOf(record: DeclaredRecord, [create]: Operation[], scope: Scope): RecordKind['parent'] {
  const { written, kind, get } = record;
  if (typeof written.parent !== 'object')
    return written.parent === undefined ? undefined : { field: written.parent };
  const { create: makesLevels, ...parent } = written.parent;
  if (!makesLevels) return parent;
  const [at, name] = [record.at.in('parent', 'create'), kind.name?.[0]];
  if (!create || !kind.match || name === undefined) {
    const hint = 'Give the record a "create", and a "name" with "match".';
    return at.error('missing-key', 'The levels of a path are found and made by their names.', hint);
  }
  const fields = [name, parent.field].map(parsePath);
  for (const field of fields)
    schemaAt(
      create.request,
      formatPath(['body', ...field]),
      scope.catalogs.requests,
      at,
      `The request of ${create.id}`,
    );
  const { required = [] } = scope.catalogs.requests.resolve(propertyOf(create.request, 'body') ?? {});
  const other = required.find((field) => field !== fields[0]?.[0]);
  if (other !== undefined)
    at.error(
      'invalid-value',
      `${create.id} needs "${other}", which a path may not give.`,
      'Remove "create".',
    );
  return { ...parent, create: { operation: create.id, with: fromAddress(get, create, scope) } };
}

function hasNumberedIds({ kind, schema }: DeclaredRecord, { catalogs: { replies } }: Scope): boolean {
  const found = findPath(schema, parsePath(kind.id), replies);
  const types = 'schema' in found ? possibleTypes(found.schema, replies) : [];
  return types.length > 0 && !types.includes('string');
}

/** Fills in the kind. */
export function addRules(
  record: DeclaredRecord,
  creates: Operation[],
  operations: ReadonlyMap<string, Operation>,
  scope: Scope,
): void {
  const { kind, written, list, schema, at } = record;
  const { name, trash, unique } = written;
  kind.match = typeof name === 'object' && 'match' in name ? name.match : undefined;
  kind.isNumbered = kind.match && hasNumberedIds(record, scope) ? true : undefined;
  kind.parent = parentOf(record, creates, scope);
  kind.trash = trash;
  kind.lookUp = lookUpOf(record, scope);
  kind.unique = uniqueOf(record, creates, scope);
  kind.dependents = dependentsOf(record, operations, scope);
  if (trash !== undefined)
    schemaAt(schema, trash, scope.catalogs.replies, at.in('trash'), `The ${kind.noun}`);

  const listed = { name: kind.match && kind.name?.[0], parent: kind.parent?.field, unique: unique?.by };
  for (const [key, field] of Object.entries(listed)) {
    if (field === undefined) continue;
    if (!list) {
      at.in(key).error('missing-key', `This "${key}" needs the read of all.`, 'Add "list".');
      continue;
    }
    const item = itemOf(list, at.in('list'), scope);
    for (const path of [field, kind.id])
      schemaAt(item, path, scope.catalogs.replies, at.in(key), `An item of ${list.id}`);
    requireFilled(list, kind.lookUp?.list ?? {}, 'Give it under "fixed".', at.in(key));
  }
}

/** The operations that the server sends by itself for these kinds. */
export function usedByKinds(kinds: Iterable<RecordKind>): string[] {
  return [...kinds].flatMap(({ get, list, match, parent, unique, dependents = [], members = {} }) => [
    ...((match ?? parent ?? unique) ? [get ?? '', list ?? ''] : []),
    ...dependents.map((dependent) => dependent.list?.operation ?? ''),
    ...Object.values(members).map((own) => own.list.operation),
  ]);
}

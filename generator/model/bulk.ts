// A declared bulk tool: its operation, sent once for each record that is chosen.
import type { BulkArgument, BulkRule } from '../../templates/policies/bulk/rule.js';
import type { RecordKind } from '../../templates/runtime/operation.js';
import { EACH, formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { OutputOverride, ToolOverride } from '../overrides/operation-file.js';
import { type JsonSchema, propertyOf, typesOf } from '../schema/json-schema.js';
import { sharedParameters } from './current.js';
import { isWrite, type Operation, type ToolModel } from './model.js';
import { singular, snakeCase } from './naming.js';
import { itemOf, requireFilled } from './record-rules.js';
import { objectOf } from './request.js';
import { declaredFields, itemsOf } from './schema-paths.js';
import { operationNamed, requestField } from './scope.js';
import type { ToolScope } from './tools.js';

const MOST_IDS = 10_000;
const ROLES: Record<string, BulkArgument['role']> = {
  ids: 'ids',
  filter: 'filter',
  body: 'set',
  add: 'add',
  remove: 'remove',
  replace: 'replace',
};

export interface Bulk {
  /** The operation as the tool's arguments and its output see it. */
  seenAs: Operation;
  kind: RecordKind;
  /** Where a record's id goes in the write. */
  idPath: string;
  list: Operation | undefined;
  output: OutputOverride;
}

const closed = (properties: [string, JsonSchema][]): JsonSchema => ({
  ...objectOf(properties, []),
  additionalProperties: false,
});

export function bulkOf(operation: Operation, tool: ToolOverride, at: At, scope: ToolScope): Bulk | undefined {
  const { target, request } = operation;
  const { requests } = scope.catalogs;
  const kind = scope.kinds.get(target?.kind ?? '');
  const idPath = target?.address[kind?.key.at(-1) ?? ''];
  if (!kind || target?.effect === 'create' || typeof idPath !== 'string' || !tool.input)
    return at
      .in('bulk')
      .error(
        'invalid-value',
        'A bulk tool needs "input", and an operation that updates or deletes one record.',
        `Name ${operation.id} under the record's "update" or "delete", or give it "current".`,
      );
  const id = requests.resolve(requestField(scope, operation, idPath, at.in('bulk'))?.schema ?? {});
  if (typesOf(id).includes('array'))
    return at
      .in('bulk')
      .error('invalid-value', `${operation.id} takes many records already.`, 'Remove "bulk".');
  const name = typeof tool.bulk === 'object' ? tool.bulk.list : undefined;
  const named = name === undefined ? undefined : operationNamed(scope, name, at.in('bulk', 'list'), 'read');
  const list = scope.policies.get(named?.id ?? '');
  if (list) itemOf(list, at.in('bulk', 'list'), scope);

  const lists: [string, JsonSchema][] = [
    ...[...declaredFields(propertyOf(request, 'body') ?? {}, requests)].filter(([, field]) =>
      itemsOf(field, requests),
    ),
    ...Object.keys(kind.members ?? {}).map((field): [string, JsonSchema] => [
      field,
      { type: 'array', items: { type: ['integer', 'string'] } },
    ]),
  ];
  const { description: _, ...bare } = id;
  const places: Record<string, JsonSchema> = {
    ids: { type: 'array', items: bare, minItems: 1, maxItems: MOST_IDS },
    ...(list && { filter: { ...list.request, required: [], additionalProperties: false } }),
    // A handler's `select` takes any filters.
    ...(!list && tool.handler && { filter: { type: 'object' } }),
    add: closed(lists),
    remove: closed(lists),
    replace: closed(lists.map(([field]) => [field, { type: 'boolean' }])),
  };
  const ids: JsonSchema = { type: 'array', items: { type: id.type, maximum: id.maximum, format: id.format } };
  const reply = closed(
    ['matched', 'changed', 'unchanged', 'missing', 'in_trash'].map((field) => [field, ids]),
  );
  return {
    seenAs: {
      ...operation,
      request: { ...request, properties: { ...request.properties, ...places } },
      reply,
      endpoint: { ...operation.endpoint, reply: { format: 'json' } },
    },
    kind,
    idPath,
    list,
    output: {
      with: {
        matched_count: '#reply.matched',
        ...(target?.effect === 'delete'
          ? { deleted_count: '#reply.changed' }
          : { updated_count: '#reply.changed', unchanged_count: '#reply.unchanged' }),
        missing_ids: 'reply.missing',
      },
    },
  };
}

/** The list is written anew from one field of each item, so an item must have no other that counts. */
function checkItems(field: string, operation: Operation, at: At, scope: ToolScope): void {
  const { requests } = scope.catalogs;
  const [name = '', each, inner] = parsePath(field);
  const list = declaredFields(propertyOf(operation.request, 'body') ?? {}, requests).get(String(name));
  const fields = [...declaredFields(itemsOf(list ?? {}, requests) ?? {}, requests).keys()];
  const kept = operation.keep?.filter((path) => parsePath(path)[0] === name && path !== name);
  const others = kept?.length
    ? kept.filter((path) => path !== field)
    : fields.filter((other) => other !== inner && other !== 'id');
  if (fields.length > 0 && (each !== EACH || others.length > 0))
    at.error(
      'invalid-value',
      each === EACH
        ? `Editing ${field} would erase ${others.join(', ')} of each item.`
        : `The items of ${field} are objects.`,
      each === EACH
        ? 'Write a handler for it.'
        : `Name the field that tells them apart, as in "${field}[].${fields[0]}".`,
    );
  if (operation.undo?.form === 'restore' && operation.undo.rule.unmapped?.includes(formatPath([name])))
    at.error(
      'invalid-value',
      `A read shows ${field} in another form than a write takes.`,
      'Map it with "with" under "undo" or "restore".',
    );
}

function argumentsOf(
  { kind, idPath }: Bulk,
  operation: Operation,
  rules: ToolModel['arguments'],
  tool: ToolOverride,
  at: At,
  scope: ToolScope,
): BulkArgument[] {
  const says = (typeof tool.bulk === 'object' && tool.bulk.says) || {};
  const found = Object.entries(rules).flatMap(([name, { to = '', record }]): BulkArgument[] => {
    const [place, ...rest] = parsePath(to);
    const [role, field, where] = [ROLES[String(place)], formatPath(rest), at.in('input', name)];
    if (to === idPath || to === 'version' || (role && role !== 'ids' && field === ''))
      where.error(
        'invalid-value',
        `An argument of a bulk tool cannot go to ${to}.`,
        'Use "ids", or one field.',
      );
    if ((role === 'add' || role === 'remove') && !kind.members?.[field])
      checkItems(field, operation, where, scope);
    const isList = role === 'add' || role === 'remove' || role === 'replace';
    const noun = isList ? singular(snakeCase(String(rest[0])).replaceAll('_', ' ')) : undefined;
    return role ? [{ name, role, field, record, noun, says: says[name] }] : [];
  });
  for (const { name, field } of found.filter(({ role }) => role === 'replace')) {
    if (!found.some((other) => other.role === 'add' && parsePath(other.field)[0] === parsePath(field)[0]))
      at.in('input', name).error(
        'missing-value',
        `Nothing replaces ${field}.`,
        `Add an argument that goes to "add.${field}".`,
      );
  }
  const worded = found.filter(({ role }) => role === 'set' || role === 'filter').map(({ name }) => name);
  for (const name of Object.keys(says))
    if (!worded.includes(name)) at.in('bulk', 'says', name).unknown('argument', name, worded);
  return found;
}

/** The rule that the policy runs by, and the other operations that it may send. */
export function bulkRule(
  bulk: Bulk,
  operation: Operation,
  rules: ToolModel['arguments'],
  tool: ToolOverride,
  at: At,
  scope: ToolScope,
): { rule: BulkRule; uses: Operation[] } {
  const { kind, list, idPath } = bulk;
  const found = argumentsOf(bulk, operation, rules, tool, at, scope);
  if (!list && !found.some(({ role }) => role === 'ids' || role === 'filter'))
    at.in('bulk').error(
      'missing-value',
      'Nothing chooses the records.',
      'Send an argument to "ids", or name a "list".',
    );
  const under = (place: string): string[] =>
    Object.keys(tool.fixed ?? {}).flatMap((path) =>
      path.startsWith(`${place}.`) ? path.slice(place.length + 1) : [],
    );
  const shared = Object.entries(list ? sharedParameters(list, operation) : {}).filter(
    ([, source]) => source !== idPath,
  );
  const filled = [
    ...shared.map(([path]) => path),
    ...under('filter'),
    ...found.filter(({ role }) => role === 'filter').map(({ field }) => field),
  ];
  if (list)
    requireFilled(
      list,
      Object.fromEntries(filled.map((path) => [path, true])),
      'Send an argument to "filter.<that path>".',
      at.in('bulk', 'list'),
    );

  const written = (typeof tool.bulk === 'object' && tool.bulk.uses) || [];
  const prepared = written.map(
    (id, index) => operationNamed(scope, id, at.in('bulk', 'uses', index), 'write')?.id,
  );
  const joining = found.flatMap(({ role, field }) => {
    const members = role === 'set' || role === 'filter' ? undefined : kind.members?.[field];
    const member = scope.kinds.get(members?.kind ?? '');
    const create = member?.parent?.create ?? member?.unique?.create;
    const creates = role === 'add' && create ? [create.operation] : [];
    return members ? [...creates, (role === 'add' ? members.add : members.remove).operation] : [];
  });
  const body = scope.catalogs.requests.resolve(propertyOf(operation.request, 'body') ?? {});
  return {
    rule: {
      arguments: found,
      list: list && { operation: list.id, with: Object.fromEntries(shared) },
      fixed: under('body'),
      required: operation.keep ? [] : (body.required ?? []),
      prepares: prepared.length > 0 || undefined,
      says: tool.says?.trim().replace(/[.?]$/, ''),
    },
    uses: [...prepared, ...joining].flatMap((id) => scope.policies.get(id ?? '') ?? []).filter(isWrite),
  };
}

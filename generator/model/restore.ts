// Holds the body of a restoring write against the record that undo would send back through it.
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { UndoOverride } from '../overrides/operation-file.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { coversType, type JsonSchema, type JsonType, propertyOf } from '../schema/json-schema.js';
import { currentOf, hasHooks } from './current.js';
import type { ApiOperation, RestoreRule } from './model.js';
import { snakeCase } from './naming.js';
import { declaredFields, itemsOf, possibleTypes } from './schema-paths.js';
import { requestField, type Scope, sourceSchema } from './scope.js';
import { VERSION } from './versions.js';

const nameIn = (path: string): string => String(parsePath(path)[0]);

/** Whether a value, or each item of it, is an object. Undefined when it may be either. */
function holdsObjects(schema: JsonSchema, catalog: SchemaCatalog): boolean | undefined {
  const types = possibleTypes(itemsOf(schema, catalog) ?? schema, catalog).filter((type) => type !== 'null');
  const answers = new Set(types.map((type) => type === 'object'));
  return answers.size === 1 ? answers.has(true) : undefined;
}

export function restoreRule(
  operation: ApiOperation,
  { with: sources, except, clears }: UndoOverride,
  at: At,
  scope: Scope,
): Omit<RestoreRule, 'caveat'> {
  const { requests, replies } = scope.catalogs;
  const current = currentOf(operation, scope);
  const read = scope.operations.get(current?.operation ?? '');
  const body = declaredFields(propertyOf(operation.request, 'body') ?? {}, requests);
  for (const [key, names] of Object.entries({ except, clears })) {
    for (const [index, name] of (names ?? []).entries())
      if (!body.has(nameIn(name))) at.in(key, index).unknown('field', name, body.keys());
  }
  if (clears && !scope.server.mayIgnoreEmpty)
    at.in('clears').error('no-effect', '"clears" does nothing without "mayIgnoreEmpty".', 'Remove it.');
  for (const [path, source] of Object.entries(sources ?? {})) {
    const where = at.in('with', path);
    if (!path.startsWith('body.') || typeof source !== 'string' || !source.startsWith('current.'))
      where.error(
        'invalid-value',
        'Beside "restore", this maps a field of the body to one of the record.',
        'Write it as in "body.labels: current.labels[].name".',
      );
    else if (requestField(scope, operation, path, where))
      sourceSchema(scope, operation, source, { current: read }, where);
  }
  const mapped = [
    ...Object.keys(sources ?? {}).map((path) => parsePath(path)[1]),
    ...(except ?? []).map(nameIn),
  ];
  const shown = declaredFields(read?.reply ?? {}, replies);
  const unmapped = [...body].flatMap(([name, taken]) => {
    const forms = [holdsObjects(taken, requests), holdsObjects(shown.get(name) ?? {}, replies)];
    return mapped.includes(name) || forms.includes(undefined) || forms[0] === forms[1] ? [] : name;
  });
  for (const name of unmapped) {
    const field = formatPath([name]);
    at.warning(
      'unmapped-field',
      `${read?.id} shows "${name}" in another form than ${operation.id} takes, so a change of it cannot be undone.`,
      `Say how to write it back, as in "with: { body.${field}: current.${field}${itemsOf(shown.get(name) ?? {}, replies) ? '[].name' : '.id'} }".`,
    );
  }
  const picks = Object.values(current?.with ?? {}).flatMap((source) =>
    typeof source === 'string' && source.startsWith('body.') ? source.slice('body.'.length) : [],
  );
  const taking = (test: (types: JsonType[]) => boolean): string[] =>
    [...body].flatMap(([name, field]) => (test(possibleTypes(field, requests)) ? name : []));
  const empty = {
    lists: taking((types) => types.includes('array') && !types.includes('null')),
    nullable: taking((types) => coversType(types, 'null')).map((name) => formatPath([name])),
    clears: clears?.map(nameIn),
  };
  const isImplied =
    scope.index.files.get(operation.id)?.implied?.includes('undo') && !hasHooks(operation, scope);
  const oneWay = [...unmapped, ...(except ?? []).map(nameIn)];
  const others = [...body.keys()].filter(
    (name) => shown.has(name) && !oneWay.includes(name) && !VERSION.test(snakeCase(name)),
  );
  return {
    others: isImplied ? others.map((name) => formatPath([name])) : undefined,
    with: sources,
    unmapped: unmapped.length > 0 ? unmapped : undefined,
    except: except?.length ? except.map(nameIn) : undefined,
    picks: picks.length > 0 ? picks : undefined,
    empty: scope.server.mayIgnoreEmpty ? empty : undefined,
  };
}

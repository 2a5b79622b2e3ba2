// Holds the body of a restoring write against the record that undo would send back through it.
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { UndoOverride } from '../overrides/operation-file.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';
import { currentOf } from './current.js';
import type { ApiOperation, RestoreRule } from './model.js';
import { declaredFields, itemsOf, possibleTypes } from './schema-paths.js';
import { requestField, type Scope, sourceSchema } from './scope.js';

/** Whether a value, or each item of it, is an object. Undefined when it may be either. */
function holdsObjects(schema: JsonSchema, catalog: SchemaCatalog): boolean | undefined {
  const types = possibleTypes(itemsOf(schema, catalog) ?? schema, catalog).filter((type) => type !== 'null');
  const answers = new Set(types.map((type) => type === 'object'));
  return answers.size === 1 ? answers.has(true) : undefined;
}

export function restoreRule(
  operation: ApiOperation,
  { with: sources }: UndoOverride,
  at: At,
  scope: Scope,
): Omit<RestoreRule, 'caveat'> {
  const { requests, replies } = scope.catalogs;
  const read = scope.operations.get(currentOf(operation, scope)?.operation ?? '');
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
  const mapped = Object.keys(sources ?? {}).map((path) => parsePath(path)[1]);
  const shown = declaredFields(read?.reply ?? {}, replies);
  const unmapped = [...declaredFields(propertyOf(operation.request, 'body') ?? {}, requests)].flatMap(
    ([name, taken]) => {
      const forms = [holdsObjects(taken, requests), holdsObjects(shown.get(name) ?? {}, replies)];
      return mapped.includes(name) || forms.includes(undefined) || forms[0] === forms[1] ? [] : name;
    },
  );
  for (const name of unmapped) {
    const field = formatPath([name]);
    at.warning(
      'unmapped-field',
      `${read?.id} shows "${name}" in another form than ${operation.id} takes, so a change of it cannot be undone.`,
      `Say how to write it back, as in "with: { body.${field}: current.${field}[].name }".`,
    );
  }
  return { with: sources, unmapped: unmapped.length > 0 ? unmapped : undefined };
}

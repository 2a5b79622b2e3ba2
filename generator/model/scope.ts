import type { ValueSource } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { Overrides } from '../overrides/load.js';
import type { ServerFile } from '../overrides/server-file.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { type ApiOperation, type Catalogs, isWrite } from './model.js';
import type { OperationIndex } from './operation-index.js';
import { schemaAt, type Target } from './schema-paths.js';
import { checkValue } from './values.js';

/** What overrides are resolved against. */
export interface Scope {
  catalogs: Catalogs;
  server: ServerFile;
  overrides: Overrides;
  index: OperationIndex;
  operations: ReadonlyMap<string, ApiOperation>;
}

export function operationNamed(
  scope: Scope,
  name: string,
  at: At,
  kind?: 'read' | 'write',
): ApiOperation | undefined {
  const id = scope.index.idOf(name, at);
  if (id === undefined) return undefined;
  const operation = scope.operations.get(id);
  if (!operation)
    return at.error('unusable-operation', `${id} is excluded or skipped.`, 'Use another, or bring it back.');
  if (kind === undefined || isWrite(operation) === (kind === 'write')) return operation;
  return at.error('wrong-effect', `${id} is not a ${kind}.`, `Name a ${kind}, or correct its "effect".`);
}

export function requestField(
  scope: Scope,
  operation: ApiOperation,
  path: string,
  at: At,
): Target | undefined {
  // A request with no parts would otherwise pass for an object that takes any field.
  const request: JsonSchema = { ...operation.request, additionalProperties: false };
  return schemaAt(request, path, scope.catalogs.requests, at, `The request of ${operation.id}`);
}

/** Checks a constant that an override puts into a request. */
export function requestValue(
  scope: Scope,
  operation: ApiOperation,
  path: string,
  value: unknown,
  at: At,
): boolean {
  const target = requestField(scope, operation, path, at);
  if (target) checkValue(value, target.schema, path, scope.catalogs.requests, at);
  return target !== undefined;
}

export function replyField(scope: Scope, operation: ApiOperation, path: string, at: At): Target | undefined {
  return schemaAt(operation.reply, path, scope.catalogs.replies, at, `The reply of ${operation.id}`);
}

/** The schema of a value that is taken from a call. `replies` names what `reply` and `current` stand for. */
export function sourceSchema(
  scope: Scope,
  operation: ApiOperation,
  source: ValueSource,
  replies: { reply?: ApiOperation; current?: ApiOperation | undefined },
  at: At,
): JsonSchema | undefined {
  if (typeof source !== 'string') return {};
  const path = source.replace(/^#/, '');
  const [, root] = /^(reply|current)(?=$|[.[])/.exec(path) ?? [];
  const owner = root === 'reply' || root === 'current' ? replies[root] : undefined;
  if (root !== undefined && !owner) {
    const isReported =
      root === 'current' && 'current' in replies && scope.index.files.get(operation.id)?.value.current;
    if (isReported) return undefined;
    return root === 'current' && 'current' in replies
      ? at.error(
          'missing-current',
          `"${source}" needs the record as it is now.`,
          'Add "current:" with the read that returns it.',
        )
      : at.error(
          'unknown-field',
          `"${root}" is not known at this point.`,
          'Take the value from path, query or body.',
        );
  }
  const found = owner
    ? schemaAt(
        { properties: { [root as string]: owner.reply } },
        path,
        scope.catalogs.replies,
        at,
        `The reply of ${owner.id}`,
      )
    : requestField(scope, operation, path, at);
  if (!found) return undefined;
  if (source.startsWith('#')) return { type: 'integer', minimum: 0, maximum: Number.MAX_SAFE_INTEGER };
  // A request's schema belongs to the other catalog, so only its plain type can carry over.
  return owner ? found.schema : { type: scope.catalogs.requests.resolve(found.schema).type };
}

import { formatPath, type ValueSource } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import { propertyOf } from '../schema/json-schema.js';
import type { ApiOperation, CurrentRead } from './model.js';
import { operationNamed, requestField, requestValue, type Scope, sourceSchema } from './scope.js';

/** The paths of the parameters that a request cannot do without. */
export function requiredParameters({ request }: ApiOperation): string[] {
  return ['path', 'query', 'header', 'cookie'].flatMap((place) =>
    (propertyOf(request, place)?.required ?? []).map((name) => formatPath([place, name])),
  );
}

/** Checks that `sources` fills a request of `target` from a call of `origin`. */
export function checkSources(
  target: ApiOperation,
  origin: ApiOperation,
  sources: Record<string, ValueSource>,
  replies: Parameters<typeof sourceSchema>[3],
  at: At,
  scope: Scope,
): void {
  for (const [path, source] of Object.entries(sources)) {
    if (typeof source === 'string') requestField(scope, target, path, at.in('with', path));
    else requestValue(scope, target, path, source.value, at.in('with', path));
    sourceSchema(scope, origin, source, replies, at.in('with', path));
  }
  for (const path of requiredParameters(target).filter((required) => !Object.hasOwn(sources, required))) {
    at.error('missing-value', `${target.id} needs ${path}.`, `Say where it comes from under "with".`);
  }
}

export function currentOf(operation: ApiOperation, scope: Scope): CurrentRead | undefined {
  const file = scope.index.files.get(operation.id);
  const written = file?.value.current;
  if (!file || written === undefined) return undefined;
  const at = file.at.in('current');
  const read = operationNamed(scope, typeof written === 'string' ? written : written.operation, at, 'read');
  if (!read) return undefined;
  const shared = requiredParameters(read).filter((path) => requiredParameters(operation).includes(path));
  const sources = {
    ...Object.fromEntries(shared.map((path) => [path, path])),
    ...(typeof written === 'string' ? {} : written.with),
  };
  checkSources(read, operation, sources, {}, at, scope);
  return { operation: read.id, with: sources };
}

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

/** These shape a reply or belong to one request, and pick no record. */
const NOT_PICKING =
  /^(?:query\.\$?(?:fields|select|expand|embed|include|exclude|omit|format|pretty)$|header\.(?:if-|prefer$|range$|.*idempoten|.*request-?id))/i;

/** The paths of the optional parameters that may say which record is meant, as a tenant's header does. */
export function pickingParameters({ request }: ApiOperation): string[] {
  const paths = ['query', 'header', 'cookie'].flatMap((place) => {
    const { properties = {}, required = [] } = propertyOf(request, place) ?? {};
    return Object.keys(properties).flatMap((name) =>
      required.includes(name) ? [] : formatPath([place, name]),
    );
  });
  return paths.filter((path) => !NOT_PICKING.test(path));
}

/** Fills the parameters of `target` from those of `origin` that have the same name. */
export function sharedParameters(target: ApiOperation, origin: ApiOperation): Record<string, ValueSource> {
  const all = (operation: ApiOperation): string[] => [
    ...requiredParameters(operation),
    ...pickingParameters(operation),
  ];
  const keyOf = (path: string): string => (path.startsWith('header.') ? path.toLowerCase() : path);
  const offered = new Map(all(origin).map((path) => [keyOf(path), path]));
  const isSure = (path: string): boolean =>
    !requiredParameters(target).includes(path) ||
    requiredParameters(origin).includes(offered.get(keyOf(path)) ?? '');
  return Object.fromEntries(
    all(target).flatMap((path) =>
      offered.has(keyOf(path)) && isSure(path) ? [[path, offered.get(keyOf(path)) as string]] : [],
    ),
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

export function hasHooks({ id }: ApiOperation, { index, overrides }: Scope): boolean {
  return index.hookFiles.has(id) || overrides.scripts.has('server.hooks.ts');
}

export function currentOf(operation: ApiOperation, scope: Scope): CurrentRead | undefined {
  const file = scope.index.files.get(operation.id);
  const written = file?.value.current;
  if (!file || written === undefined) return undefined;
  const at = file.at.in('current');
  const read = operationNamed(scope, typeof written === 'string' ? written : written.operation, at, 'read');
  if (!read) return undefined;
  const sources = {
    ...sharedParameters(read, operation),
    ...(typeof written === 'string' ? {} : written.with),
  };
  checkSources(read, operation, sources, {}, at, scope);
  const { confirm, guard } = file.value;
  const decides = hasHooks(operation, scope) || (confirm || undefined)?.when || guard?.version;
  const options = {
    ...(typeof written !== 'string' && written.optional && { optional: true }),
    // Naming a record's writes must not refuse a batch that went through without.
    ...(file.implied?.some((key) => key === 'current' || key === 'undo') && !decides && { bestEffort: true }),
  };
  return { operation: read.id, with: sources, ...(Object.keys(options).length > 0 && { options }) };
}

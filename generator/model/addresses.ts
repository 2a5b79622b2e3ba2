// Where the parameters of a record's read come from, in a write of that record.
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { RecordOverride } from '../overrides/record.js';
import { propertyOf } from '../schema/json-schema.js';
import { requiredParameters, sharedParameters } from './current.js';
import type { ApiOperation, Catalogs } from './model.js';
import { declaredFields, findPath } from './schema-paths.js';

const PARAMETER = /\{([^{}]*)\}/g;

export interface Address {
  sources: Record<string, string>;
  /** The required parameters that nothing gives. */
  missing: string[];
}

/** The path without the names of its parameters, which differ between routes. */
export function bareRoute({ endpoint }: ApiOperation): string {
  return endpoint.path.replace(/\/$/, '').replace(PARAMETER, '{}');
}

export function isBelow(operation: ApiOperation, other: ApiOperation): boolean {
  return bareRoute(operation).startsWith(`${bareRoute(other)}/`);
}

export function pathParameters({ endpoint }: ApiOperation): string[] {
  return [...endpoint.path.matchAll(PARAMETER)].map(([, name = '']) => formatPath(['path', name]));
}

/** The parameter that holds the record's id: the last of the path, or else the only one. */
export function idParameter(get: ApiOperation): string | undefined {
  return pathParameters(get).at(-1) ?? requiredParameters(get).find((path) => path.startsWith('query.'));
}

/** As far as two paths run alike, their parameters are the same, whatever they are called. */
function byPosition(get: ApiOperation, write: ApiOperation): Record<string, string> {
  const [read = [], written = []] = [get, write].map((operation) => bareRoute(operation).split('{}'));
  const own = pathParameters(write);
  const parted = read.findIndex((piece, position) => piece !== written[position]);
  const alike = pathParameters(get).slice(0, Math.min(parted === -1 ? Infinity : parted, own.length));
  return Object.fromEntries(alike.map((path, position) => [path, own[position] as string]));
}

function byParameters(get: ApiOperation, write: ApiOperation): Record<string, string> {
  const placed = byPosition(get, write);
  const named = Object.entries(sharedParameters(get, write)).filter(
    ([, source]) => !Object.values(placed).includes(source as string),
  );
  return { ...(Object.fromEntries(named) as Record<string, string>), ...placed };
}

function addressOf(get: ApiOperation, sources: Record<string, string>): Address {
  return { sources, missing: requiredParameters(get).filter((path) => !Object.hasOwn(sources, path)) };
}

/** For an update or a delete. One that has no parameter for the id may have it in its body. */
export function addressFromWrite(
  get: ApiOperation,
  write: ApiOperation,
  id: string,
  { requests }: Catalogs,
): Address {
  const sources = byParameters(get, write);
  const body = declaredFields(propertyOf(write.request, 'body') ?? {}, requests);
  const spare = pathParameters(write).filter((path) => !Object.values(sources).includes(path));
  for (const path of addressOf(get, sources).missing) {
    const isId = path === idParameter(get);
    const field = [String(parsePath(path)[1]), ...(isId ? [id] : [])].find((name) => body.has(name));
    if (isId && spare.length === 1) sources[path] = spare[0] as string;
    else if (field !== undefined) sources[path] = formatPath(['body', field]);
  }
  return addressOf(get, sources);
}

/** The id comes from the reply, unless the create is sent to the record's own path. */
export function addressFromCreate(
  get: ApiOperation,
  create: ApiOperation,
  { id = 'id', keys = {} }: Pick<RecordOverride, 'id' | 'keys'>,
  { replies }: Catalogs,
): Address {
  const placed = byPosition(get, create);
  const sources = byParameters(get, create);
  const last = idParameter(get);
  for (const [path, field] of Object.entries({ ...keys, ...(last && { [last]: id }) })) {
    if (Object.hasOwn(placed, path)) continue;
    // Elsewhere in a path, the same name may mean another record.
    Reflect.deleteProperty(sources, path);
    if ('schema' in findPath(create.reply, parsePath(field), replies)) sources[path] = `reply.${field}`;
  }
  return addressOf(get, sources);
}

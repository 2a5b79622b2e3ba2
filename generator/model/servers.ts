import { isObject, type JsonObject } from '../load/pointer.js';
import type { Spec } from '../load/spec.js';
import { UnusableSchema } from '../schema/catalog.js';
import { listOf, type RawOperation, textIn } from './spec-reader.js';

export interface Address {
  /** Absent when the spec gives only a path. */
  origin: string | undefined;
  /** What the paths of all operations start with. */
  basePath: string;
  /** The base path of an operation that names no server of its own. */
  defaultPath: string;
}

function addressOf(server: unknown, spec: Spec): Omit<Address, 'defaultPath'> {
  const { url, variables } = (isObject(server) ? server : {}) as JsonObject;
  const filled = (textIn(url) ?? '/').replace(/\{([^}]*)\}/g, (whole, name: string) => {
    const variable = isObject(variables) ? variables[name] : undefined;
    return isObject(variable) && variable.default !== undefined ? (textIn(variable.default) ?? '') : whole;
  });
  // A host with an unfilled variable is no URL, but its path still counts.
  const [, host, path = ''] = /^((?:[^/]*:)?\/\/[^/]*|\{[^/]*|[^/.]+\.[^/]+)?([^?#]*)/.exec(filled) ?? [];
  const absolute = URL.parse(filled, spec.url);
  const isWeb = /^https?:$/.test(absolute?.protocol ?? '') && !filled.includes('{');
  const basePath = isWeb && !host ? (absolute?.pathname ?? '') : `/${path.replace(/^\.?\/*|\/?\{.*/g, '')}`;
  return { origin: isWeb ? absolute?.origin : undefined, basePath: basePath.replace(/\/+$/, '') };
}

function ownServers({ value, pathItem }: RawOperation): unknown[] {
  return listOf(value.servers).length > 0 ? listOf(value.servers) : listOf(pathItem.servers);
}

/** The operation's base path on the API's host. Undefined when it is served from other hosts only. */
function basePathOf(operation: RawOperation, main: Address, spec: Spec): string | undefined {
  const own = ownServers(operation).map((server) => addressOf(server, spec));
  if (own.length === 0) return main.defaultPath;
  const paths = own
    .filter(({ origin = main.origin }) => origin === main.origin)
    .map(({ basePath }) => basePath);
  return paths.includes(main.defaultPath) ? main.defaultPath : paths[0];
}

function sharedStart(a: string, b: string): string {
  const [ours, theirs] = [a.split('/'), b.split('/')];
  const end = ours.findIndex((segment, index) => segment !== theirs[index]);
  return end === -1 ? a : ours.slice(0, end).join('/');
}

export function mainAddress(spec: Spec, operations: RawOperation[]): Address {
  const [first] = listOf(spec.value.servers);
  const everyHasOwn =
    operations.length > 0 && operations.every((operation) => ownServers(operation).length > 0);
  const server = everyHasOwn ? ownServers(operations[0] as RawOperation)[0] : first;
  const { origin, basePath } = addressOf(server, spec);
  const main = { origin, basePath, defaultPath: basePath };
  const paths = operations.flatMap((operation) => basePathOf(operation, main, spec) ?? []);
  return { ...main, basePath: paths.reduce(sharedStart, basePath) };
}

/** What stands between the API's base path and the operation's own path. */
export function pathPrefix(operation: RawOperation, main: Address, spec: Spec): string {
  const basePath = basePathOf(operation, main, spec);
  if (basePath !== undefined) return basePath.slice(main.basePath.length);
  // A server talks to one instance, and must not carry its credential to another host.
  throw new UnusableSchema('It is served from another host than the rest of the API.', operation.at.pointer);
}

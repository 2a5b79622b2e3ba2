import type { Api } from '../../templates/runtime/upstream/endpoint.js';
import type { At } from '../at.js';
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
  /** The URL has no scheme and no leading slash, so it could be a host, a path or a placeholder. */
  doubtful?: { url: string; at: At } | undefined;
}

const HOST_AND_PATH =
  /^((?:[^/]*:)?\/\/[^/]*|\{[^/]*|[^/.]+\.[^/]+|[^/]+:(?:\d+|\{[^/]*)(?![^/])|localhost(?![^/]))?([^?#]*)/;
/** A scheme, a slash, dots before a slash, or a variable that may hold any of those. */
const CLEAR_START = /^(?:[^/]*:\/\/|\/|\.\.?(?:\/|$)|\{|$)/;

function urlOf(server: unknown): string {
  const { url, variables } = (isObject(server) ? server : {}) as JsonObject;
  return (textIn(url) ?? '/').replace(/\{([^}]*)\}/g, (whole, name: string) => {
    const variable = isObject(variables) ? variables[name] : undefined;
    return isObject(variable) && variable.default !== undefined ? (textIn(variable.default) ?? '') : whole;
  });
}

function addressOf(server: unknown, spec: Spec): Pick<Address, 'origin' | 'basePath'> {
  const filled = urlOf(server);
  // A host with an unfilled variable is no URL, but its path still counts.
  const [, host, path = ''] = HOST_AND_PATH.exec(filled) ?? [];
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

export function mainAddress(spec: Spec, operations: RawOperation[], root: At): Address {
  const [first] = listOf(spec.value.servers);
  const everyHasOwn =
    operations.length > 0 && operations.every((operation) => ownServers(operation).length > 0);
  const server = everyHasOwn ? ownServers(operations[0] as RawOperation)[0] : first;
  const { origin, basePath } = addressOf(server, spec);
  const main = { origin, basePath, defaultPath: basePath };
  const paths = operations.flatMap((operation) => basePathOf(operation, main, spec) ?? []);
  const url = urlOf(server);
  const at = (everyHasOwn ? (operations[0] as RawOperation).at : root).in('servers', 0, 'url');
  const doubtful = CLEAR_START.test(url) ? undefined : { url, at };
  return { ...main, basePath: paths.reduce(sharedStart, basePath), doubtful };
}

export function warnOfDoubt({ doubtful, basePath }: Address, { envPrefix, displaced }: Api): void {
  const setting = displaced?.includes('basePath')
    ? ''
    : `set ${envPrefix}_BASE_PATH when the server runs, or `;
  doubtful?.at.warning(
    'unclear-server',
    `The server ${JSON.stringify(doubtful.url)} has no scheme and no leading slash. Requests go to ${envPrefix}_URL followed by ${basePath}/...`,
    `If that is wrong, ${setting}write "basePath" in server.yaml. "/" stands for no base path.`,
  );
}

/** What stands between the API's base path and the operation's own path. */
export function pathPrefix(operation: RawOperation, main: Address, spec: Spec): string {
  const basePath = basePathOf(operation, main, spec);
  if (basePath !== undefined) return basePath.slice(main.basePath.length);
  // A server talks to one instance, and must not carry its credential to another host.
  throw new UnusableSchema('It is served from another host than the rest of the API.', operation.at.pointer);
}

import { isObject, type JsonObject } from '../load/pointer.js';
import type { Spec } from '../load/spec.js';
import { UnusableSchema } from '../schema/catalog.js';
import { listOf, type RawOperation, textIn } from './spec-reader.js';

export interface Address {
  /** Absent when the spec gives only a path. */
  origin: string | undefined;
  basePath: string;
}

function addressOf(server: unknown, spec: Spec): Address {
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

export function mainAddress(spec: Spec, operations: RawOperation[]): Address {
  const [first] = listOf(spec.value.servers);
  const everyHasOwn =
    operations.length > 0 && operations.every((operation) => ownServers(operation).length > 0);
  return addressOf(first ?? (everyHasOwn ? ownServers(operations[0] as RawOperation)[0] : undefined), spec);
}

/** A server talks to one instance, and must not carry its credential to another host. */
export function requireMainAddress(operation: RawOperation, main: Address, spec: Spec): void {
  const own = ownServers(operation).map((server) => addressOf(server, spec));
  const isMain = ({ origin = main.origin, basePath }: Address): boolean =>
    origin === main.origin && basePath === main.basePath;
  if (own.length === 0 || own.some(isMain)) return;
  throw new UnusableSchema(
    'It is served from another address than the rest of the API.',
    operation.at.pointer,
  );
}

// The parts of a server that draw on all of its tools: presets, the probe, and how to check a write.
import { presetKey } from '../../templates/runtime/engine/visibility.js';
import { withValue } from '../../templates/runtime/paths.js';
import type { ServerDefinition } from '../../templates/runtime/tool.js';
import type { Api, ApiRequest } from '../../templates/runtime/upstream/endpoint.js';
import type { At } from '../at.js';
import { type ApiOperation, isWrite, type Operation, type ToolModel } from './model.js';
import type { DeclaredRecord } from './record-rules.js';
import { operationNamed, requestValue, type Scope } from './scope.js';

/** Any other GET might be slow, huge, or a sign-out. */
const HARMLESS_READ = /\/(?:me|myself|self|whoami|profile|user|account|status|version|about)\/?$/i;
const PLAIN_LIST = /^(?:\/(?:api|v\d+))*\/(?!backups|dumps|exports|logs)[a-z-]+s\/?$/i;

export function presetsOf(
  tools: ToolModel[],
  at: At,
  { server, overrides }: Scope,
): Record<string, string[]> {
  const presets = new Map<string, string[]>();
  for (const { operation, listing } of tools) {
    for (const key of new Set(operation?.tags.map(presetKey))) {
      if (!presets.has(key)) presets.set(key, []);
      presets.get(key)?.push(listing.name);
    }
  }
  const names = new Set(tools.map(({ listing }) => listing.name));
  for (const [preset, members] of Object.entries(server.presets ?? {})) {
    for (const [index, name] of members.entries()) {
      if (!names.has(name) && !overrides.incomplete)
        at.in('presets', preset, index).unknown('tool', name, names);
    }
    presets.set(presetKey(preset), members);
  }
  return Object.fromEntries([...presets].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function probeOf(api: Api, at: At, scope: Scope): ServerDefinition['probe'] {
  const needsToken = ({ endpoint: { security = api.security } }: ApiOperation): boolean =>
    security.length > 0 && security.every((names) => names.length > 0);
  const { probe } = scope.server;
  if (probe === undefined) {
    const reads = [...scope.operations.values()].filter(
      (operation) =>
        operation.endpoint.method === 'GET' &&
        !isWrite(operation) &&
        !operation.request.required &&
        needsToken(operation),
    );
    const found =
      reads.find(({ endpoint }) => HARMLESS_READ.test(endpoint.path)) ??
      reads.find(({ endpoint }) => endpoint.reply.format === 'json' && PLAIN_LIST.test(endpoint.path));
    return found && { operation: found.id, request: {}, provesToken: true };
  }
  const { operation: name, fixed = {} } = typeof probe === 'string' ? { operation: probe } : probe;
  const operation = operationNamed(scope, name, at.in('probe'), 'read');
  if (!operation) return undefined;
  let request: unknown = {};
  for (const [path, value] of Object.entries(fixed)) {
    if (requestValue(scope, operation, path, value, at.in('probe', 'fixed', path)))
      request = withValue(request, path, value);
  }
  return { operation: operation.id, request: request as ApiRequest, provesToken: needsToken(operation) };
}

/** Fills in the tool that shows whether a write happened: one that reads the record, or the nearest list above it. */
export function assignChecks(operations: Operation[], tools: ToolModel[], scope: Scope): void {
  const readers = new Map<string, string>();
  for (const { operation, listing } of tools.toReversed()) {
    if (!operation || !listing.annotations.readOnlyHint) continue;
    for (const key of [operation.id, operation.endpoint.path.replace(/\/$/, '')])
      readers.set(key, listing.name);
  }
  const names = tools.map(({ listing }) => listing.name);
  for (const operation of operations.filter(isWrite)) {
    const { checkWith, current, endpoint, id } = operation;
    if (checkWith !== undefined && !names.includes(checkWith) && !scope.overrides.incomplete) {
      scope.index.files.get(id)?.at.in('checkWith').unknown('tool', checkWith, names);
    }
    const segments = endpoint.path.split('/');
    const paths = segments.map((_, dropped) => segments.slice(0, segments.length - dropped).join('/'));
    operation.checkWith ??= [current?.operation ?? '', ...paths].map((key) => readers.get(key)).find(Boolean);
  }
}

/** Fills in the tool that an error points to when a record is not found. */
export function assignListingTools(records: Iterable<DeclaredRecord>, tools: ToolModel[]): void {
  for (const { kind, listing } of records) {
    const [first] = listing.flatMap((read) => tools.filter(({ operation }) => operation === read));
    kind.foundWith = first?.listing.name;
  }
}

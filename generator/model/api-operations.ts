import type { Api, Effect } from '../../templates/runtime/upstream/endpoint.js';
import type { At } from '../at.js';
import type { Spec } from '../load/spec.js';
import type { OperationFile } from '../overrides/operation-file.js';
import type { ServerFile } from '../overrides/server-file.js';
import { UnusableSchema } from '../schema/catalog.js';
import type { ApiOperation, Catalogs } from './model.js';
import { readReply } from './reply.js';
import { readReplyHead } from './reply-head.js';
import { readRequest } from './request.js';
import { alternativesOf } from './security.js';
import { type Address, pathPrefix } from './servers.js';
import { listOf, type RawOperation, textIn } from './spec-reader.js';

const EFFECTS = new Map<string, Effect>([
  ...['GET', 'HEAD', 'OPTIONS', 'QUERY', 'TRACE'].map((method) => [method, 'read'] as const),
  ['POST', 'create'],
  ['DELETE', 'delete'],
]);

export interface SpecContext {
  spec: Spec;
  root: At;
  catalogs: Catalogs;
  api: Api;
  address: Address;
  server: ServerFile;
}

/** An operation that cannot work is skipped by name, and takes no other down with it. */
export function readOperation(
  raw: RawOperation,
  file: OperationFile,
  context: SpecContext,
): ApiOperation | undefined {
  try {
    return describe(raw, file, context);
  } catch (error) {
    if (!(error instanceof UnusableSchema)) throw error;
    const name = `${raw.method} ${raw.path}${raw.operationId ? ` (${raw.operationId})` : ''}`;
    const hint = 'Fix it in the spec. The other operations are not affected.';
    return context.root
      .in(...error.at)
      .warning('skipped-operation', `${name} is skipped. ${error.message}`, hint);
  }
}

function describe(raw: RawOperation, file: OperationFile, context: SpecContext): ApiOperation {
  const { root, catalogs, api, server } = context;
  const { id, toolName, method, path, value, at } = raw;
  if (!/^[A-Za-z][\w-]*$/.test(method) || method === 'CONNECT')
    throw new UnusableSchema('Its method cannot be sent.', at.pointer);
  const prefix = pathPrefix(raw, context.address, context.spec);
  const request = readRequest(raw, root, catalogs.requests, api);
  const effect = file.effect ?? EFFECTS.get(method) ?? 'update';
  const reply = readReply(raw, root, catalogs.replies, server);
  const security = Array.isArray(value.security) ? alternativesOf(value.security, api.schemes) : api.security;
  const sentences = new Set([
    value.deprecated === true ? 'Deprecated.' : undefined,
    textIn(value.summary),
    textIn(value.description),
    raw.isNameCut ? `${method} ${path}` : undefined,
  ]);
  return {
    id,
    toolName,
    at,
    description: [...sentences].filter(Boolean).join('\n\n') || `${method} ${path}`,
    tags: listOf(value.tags).flatMap((tag) => textIn(tag) ?? []),
    request: request.schema,
    bodyIsOptional: request.bodyIsOptional,
    reply: reply.schema,
    endpoint: {
      id,
      method,
      path: prefix + request.path,
      effect,
      encodings: request.encodings,
      headers: request.headers,
      body: request.body,
      reply: { ...reply.wire, ...readReplyHead(raw, effect, api) },
      security: JSON.stringify(security) === JSON.stringify(api.security) ? undefined : security,
      errors: file.errors,
    },
  };
}

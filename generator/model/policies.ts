import { PLACEHOLDER } from '../../templates/policies/confirm.js';
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { OperationFile } from '../overrides/operation-file.js';
import { coversType, propertyOf, typesOf } from '../schema/json-schema.js';
import { currentOf } from './current.js';
import { checkMerge, fieldsWithoutNull, namedFieldsIfOpen } from './merge.js';
import { type ApiOperation, isWrite, type Operation } from './model.js';
import { pagingOf } from './paging.js';
import { maskOf } from './redaction.js';
import { checkErrorRules, refuseKeys } from './refusals.js';
import { itemsOf, possibleTypes, schemaAt } from './schema-paths.js';
import { replyField, requestField, type Scope, sourceSchema } from './scope.js';
import { undoOf } from './undo.js';
import { checkValue } from './values.js';

const READ_KEYS = ['page', 'fields', 'cache'] as const;
const WRITE_KEYS = ['current', 'changes', 'merge', 'confirm', 'undo', 'lock', 'checkWith'] as const;

export function withPolicies(operation: ApiOperation, scope: Scope): Operation {
  const { value: file, at } = scope.index.files.get(operation.id) ?? {
    value: {} as OperationFile,
    at: operation.at,
  };
  for (const key of isWrite(operation) ? READ_KEYS : WRITE_KEYS) {
    const message = `"${key}" does not apply to ${operation.id}, which is a ${isWrite(operation) ? 'write' : 'read'}.`;
    if (file[key] !== undefined) at.in(key).error('wrong-effect', message, 'Remove it, or correct "effect".');
  }
  const fetchedUrls = [file.guard?.fetchedUrl ?? []].flat();
  for (const [index, path] of fetchedUrls.entries())
    checkHoldsUrls(operation, path, at.in('guard', 'fetchedUrl', index), scope);
  if (!isWrite(operation)) refuseKeys(file.guard ?? {}, ['version'], 'on a read', at.in('guard'));
  if (fetchedUrls.length === 0)
    refuseKeys(file.guard ?? {}, ['schemes'], 'without "fetchedUrl"', at.in('guard'));
  checkErrorRules(file.errors, at);
  const common = {
    ...operation,
    fetchedUrls,
    urlSchemes: file.guard?.schemes,
    undoUses: [],
    hooksFile: scope.index.hookFiles.get(operation.id),
  };
  return { ...common, ...(isWrite(operation) ? writePolicies : readPolicies)(operation, file, at, scope) };
}

/** The guard looks only at text, so it would pass a URL inside an object. */
function checkHoldsUrls(operation: ApiOperation, path: string, at: At, scope: Scope): void {
  const { requests } = scope.catalogs;
  let schema = requestField(scope, operation, path, at)?.schema ?? {};
  for (let lists = parsePath(path).length; lists > 0; lists--) schema = itemsOf(schema, requests) ?? schema;
  if (coversType(possibleTypes(schema, requests), 'string')) return;
  at.error(
    'no-effect',
    `${path} is not text, so there is no URL to guard.`,
    'Name the field that holds the URL.',
  );
}

function readPolicies(
  operation: ApiOperation,
  file: OperationFile,
  at: At,
  scope: Scope,
): Partial<Operation> {
  const { page, fields, cache } = file;
  const query = (name: string, where: At): ReturnType<typeof requestField> =>
    requestField(scope, operation, formatPath(['query', name]), where);
  const policies: Partial<Operation> = {
    ...(page && pagingOf(operation, page, at.in('page'), scope)),
    cache: cache === false ? cache : undefined,
  };
  if (fields) {
    const param = fields.param ?? 'fields';
    const target = query(param, at.in('fields'));
    const asArray = target && typesOf(scope.catalogs.requests.resolve(target.schema)).includes('array');
    policies.fields = { ...fields, param, asArray: asArray || undefined };
  }
  return policies;
}

function writePolicies(
  operation: ApiOperation,
  file: OperationFile,
  at: At,
  scope: Scope,
): Partial<Operation> {
  const current = currentOf(operation, scope);
  const read = current && scope.operations.get(current.operation);
  const undo = file.undo ?? scope.server.undo;
  const needing = {
    merge: file.merge,
    guard: file.guard?.version,
    confirm: file.confirm ? file.confirm.when : undefined,
    undo: file.undo?.restore,
  };
  for (const [key, value] of Object.entries(needing)) {
    if (!value || file.current !== undefined) continue;
    at.in(key).error(
      'missing-current',
      `This "${key}" needs the record as it is now.`,
      'Add "current:" with the read that returns it.',
    );
  }
  if (read && file.merge) checkMerge(operation, read, file.merge, at.in('merge'), scope);
  if (read && file.guard?.version) replyField(scope, read, file.guard.version, at.in('guard', 'version'));
  if (file.confirm) {
    const { when, message } = file.confirm;
    const body = propertyOf(operation.request, 'body') ?? { not: {} };
    const { requests } = scope.catalogs;
    for (const [index, { changes, to }] of [when ?? []].flat().entries()) {
      const where = at.in('confirm', 'when', ...(Array.isArray(when) ? [index] : []));
      const field = schemaAt(body, changes, requests, where.in('changes'), `The body of ${operation.id}`);
      // Nobody would ever be asked about a value that the field cannot have.
      if (field && to !== undefined) checkValue(to, field.schema, changes, requests, where.in('to'));
    }
    for (const [, source = ''] of message.matchAll(PLACEHOLDER)) {
      sourceSchema(scope, operation, source, { current: read }, at.in('confirm', 'message'));
    }
    const [stray] = /\{[^{}]*\}/.exec(message.replace(PLACEHOLDER, '')) ?? [];
    if (stray)
      at.in('confirm', 'message').error(
        'unknown-field',
        `${stray} would not be filled in.`,
        'Write it as {path.id}, {body.name} or {current.name}.',
      );
  }
  return {
    current,
    merge: file.merge,
    keep: file.merge && [...(file.merge.keep ?? []), ...(file.merge.keepIfPresent ?? [])],
    keepNoNull: read && file.merge && fieldsWithoutNull(operation, read, file.merge, scope),
    keepAllBut: read && file.merge && namedFieldsIfOpen(operation, read, scope),
    version: file.guard?.version,
    confirm: questionOf(operation, file, scope),
    lock: file.lock,
    checkWith: file.checkWith,
    ...(undo && undoOf(operation, undo, at.in('undo'), scope)),
  };
}

function questionOf(operation: ApiOperation, { confirm }: OperationFile, scope: Scope): Operation['confirm'] {
  if (confirm === false) return undefined;
  if (confirm)
    return { ...confirm, mask: confirm.message.includes('current') ? maskOf(scope.server) : undefined };
  return operation.endpoint.effect === 'delete'
    ? { message: requestQuestion('Delete', operation) }
    : undefined;
}

/** The spec's words stay out of it: the question shows the request. The runtime adds the other arguments, without secrets. */
export function requestQuestion(lead: string, { endpoint }: ApiOperation): string {
  const path = endpoint.path.replace(/\{([^{}]*)\}|[\p{C}{}]/gu, (_, name?: string) =>
    name === undefined ? ' ' : `{${formatPath(['path', name])}}`,
  );
  return `${lead}: send ${endpoint.method} ${path}?`;
}

import { PLACEHOLDER } from '../../templates/policies/confirm.js';
import { formatPath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import { checkMerge } from '../check/merge.js';
import type { OperationFile } from '../overrides/operation-file.js';
import { propertyOf, typesOf } from '../schema/json-schema.js';
import { currentOf } from './current.js';
import { type ApiOperation, isWrite, type Operation } from './model.js';
import { variantsOf } from './schema-paths.js';
import { replyField, requestField, type Scope, sourceSchema } from './scope.js';
import { undoOf } from './undo.js';

const READ_KEYS = ['page', 'fields', 'cache'] as const;
const WRITE_KEYS = ['current', 'merge', 'confirm', 'undo', 'lock', 'checkWith'] as const;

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
  for (const path of fetchedUrls) requestField(scope, operation, path, at.in('guard', 'fetchedUrl'));
  const common = {
    ...operation,
    fetchedUrls,
    undoUses: [],
    hooksFile: scope.index.hookFiles.get(operation.id),
  };
  return { ...common, ...(isWrite(operation) ? writePolicies : readPolicies)(operation, file, at, scope) };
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
  const policies: Partial<Operation> = { page, cache: cache === false ? cache : undefined };
  if (page) {
    for (const [key, value] of Object.entries(page)) {
      if (key === 'param' || key === 'limit') query(String(value), at.in('page', key));
      else if (key !== 'style' && key !== 'size')
        replyField(scope, operation, String(value), at.in('page', key));
    }
    const list = replyField(scope, operation, page.items, at.in('page', 'items'));
    policies.item =
      list && (variantsOf(list.schema, scope.catalogs.replies).find(({ items }) => items)?.items ?? {});
  }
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
    if (when) requestField(scope, operation, `body.${when.changes}`, at.in('confirm', 'when', 'changes'));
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
    version: file.guard?.version,
    confirm: file.confirm === undefined ? defaultQuestion(operation) : file.confirm || undefined,
    lock: file.lock,
    checkWith: file.checkWith,
    ...(file.undo && undoOf(operation, file.undo, at.in('undo'), scope)),
  };
}

function defaultQuestion(operation: ApiOperation): Operation['confirm'] {
  return operation.endpoint.effect === 'delete' ? { message: deleteQuestion(operation) } : undefined;
}

/** The spec's words stay out of it: the question shows the request. */
export function deleteQuestion({ endpoint, request }: ApiOperation): string {
  const path = endpoint.path.replace(/\{([^{}]*)\}|[\p{C}{}]/gu, (_, name?: string) =>
    name === undefined ? ' ' : `{${formatPath(['path', name])}}`,
  );
  const parts = ['query', 'body']
    .filter((part) => propertyOf(request, part))
    .map((part) => `, with the ${part} {${part}}`);
  return `Delete: send ${endpoint.method} ${path}${parts.join('')}?`;
}

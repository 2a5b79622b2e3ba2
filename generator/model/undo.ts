import type { At } from '../at.js';
import type { UndoOverride } from '../overrides/operation-file.js';
import { checkSources, currentOf, sharedParameters } from './current.js';
import { keptFileRule } from './kept-file.js';
import type { ApiOperation, Operation, Undo } from './model.js';
import { refuseKeys } from './refusals.js';
import { restoreRule } from './restore.js';
import { operationNamed, replyField, type Scope } from './scope.js';

export function undoOf(
  operation: ApiOperation,
  written: UndoOverride,
  at: At,
  scope: Scope,
): Pick<Operation, 'undo' | 'undoUses'> {
  const { restore, inverse, none, caveat, uses = [] } = written;
  const forms = [restore, inverse, none].filter((form) => form !== undefined).length;
  if (forms !== 1 || inverse?.length === 0) {
    at.error(
      forms > 1 ? 'invalid-value' : 'missing-key',
      '"undo" needs exactly one of restore, inverse and none.',
      'Write it as { restore: true }, { inverse: <operation>, with: ... } or { none: <the reason> }.',
    );
  } else if (none !== undefined)
    refuseKeys(written, ['with', 'watch', 'uses', 'caveat'], 'beside "none"', at);
  else if (restore) refuseKeys(written, ['watch'], 'beside "restore"', at);
  else if (typeof inverse !== 'string')
    refuseKeys(
      written,
      ['with', 'watch'],
      'when "inverse" is a list',
      at,
      'Name one operation without brackets, or leave it to the revert hook.',
    );
  else if (!written.with)
    refuseKeys(written, ['watch'], 'without "with"', at, 'Add "with", or leave it to the revert hook.');
  if (forms === 1 && !restore) refuseKeys(written, ['except', 'clears'], 'without "restore"', at);
  if (typeof inverse !== 'string' || !written.with)
    refuseKeys(
      written,
      ['file'],
      'without one "inverse" and its "with"',
      at,
      'Name the write that uploads the file.',
    );
  if (none === undefined && !scope.index.hookFiles.has(operation.id))
    refuseKeys(written, ['uses'], 'without hooks', at);
  const inverses = [inverse ?? []]
    .flat()
    .flatMap((name) => operationNamed(scope, name, at.in('inverse'), 'write') ?? []);
  const used = uses.flatMap((name, index) => operationNamed(scope, name, at.in('uses', index)) ?? []);
  const undoUses = [...(restore ? [operation] : []), ...inverses, ...used].map(({ id }) => id);
  const stop = (reason: string): string => reason.trim().replace(/[^.!?]$/, '$&.');
  if (none !== undefined) return { undo: { form: 'none', reason: stop(none) }, undoUses };
  const rule = { caveat: caveat && stop(caveat) };
  if (restore)
    return {
      undo: { form: 'restore', rule: { ...rule, ...restoreRule(operation, written, at, scope) } },
      undoUses,
    };
  const [target] = inverses;
  if (target && typeof inverse === 'string' && written.with) {
    const undo = declaredInverse(operation, target, { ...written, ...rule }, at, scope);
    const file = written.file && keptFileRule(operation, target, written.file, at.in('file'), scope);
    return { undo: { ...undo, file }, undoUses: [...undoUses, ...(file ? [file.read] : [])] };
  }
  if (target && !written.with && !scope.index.hookFiles.has(operation.id)) {
    at.in('inverse').error(
      'missing-hooks',
      'Nothing says how to build the inverse request.',
      'Name one operation and add "with", or write a revert hook.',
    );
  }
  return { undo: { form: 'hook', rule }, undoUses };
}

function declaredInverse(
  operation: ApiOperation,
  inverse: ApiOperation,
  written: UndoOverride,
  at: At,
  scope: Scope,
): Extract<Undo, { form: 'inverse' }> {
  const { caveat } = written;
  const watch = written.watch || undefined;
  // The same name in a path may mean another record, so those are never taken for granted.
  const shared = Object.entries(sharedParameters(inverse, operation)).filter(
    ([path]) => !path.startsWith('path.'),
  );
  const sources = { ...Object.fromEntries(shared), ...written.with };
  const own = currentOf(operation, scope);
  checkSources(
    inverse,
    operation,
    sources,
    { reply: operation, current: own && scope.operations.get(own.operation) },
    at,
    scope,
  );
  const deletes = inverse.endpoint.effect === 'delete';
  const current = currentOf(inverse, scope);
  const read = current && scope.operations.get(current.operation);
  if (watch && !read && !scope.overrides.incomplete) {
    at.in('watch').error(
      'missing-current',
      `"watch" needs the record of ${inverse.id}.`,
      `Add "current:" to ${inverse.id}.`,
    );
  }
  for (const [index, path] of read ? (watch ?? []).entries() : [])
    replyField(scope, read as ApiOperation, path, at.in('watch', index));
  if (written.watch === undefined && deletes && read && !scope.index.hookFiles.has(operation.id)) {
    at.error(
      'missing-watch',
      'Undo would delete the record even after someone has edited it.',
      'List the fields that people edit under "watch", or say "watch: false".',
    );
  }
  const guessed = scope.index.files.get(operation.id)?.implied?.includes('undo') || undefined;
  return {
    form: 'inverse',
    rule: { operation: inverse.id, with: sources, ...(deletes && { deletes }), guessed, caveat },
    watch: watch && current && { fields: watch, current: { ...current, options: undefined } },
  };
}

import type { FileRule } from '../../templates/policies/undo-file.js';
import type { At } from '../at.js';
import type { UndoOverride } from '../overrides/operation-file.js';
import { propertyOf } from '../schema/json-schema.js';
import { currentOf, requiredParameters, sharedParameters } from './current.js';
import type { ApiOperation } from './model.js';
import { operationNamed, requestField, type Scope, sourceSchema } from './scope.js';

/** The download takes its parameters from the record's address, which the record that undo creates has too. */
export function keptFileRule(
  operation: ApiOperation,
  inverse: ApiOperation,
  { read: name, to, size }: NonNullable<UndoOverride['file']>,
  at: At,
  scope: Scope,
): FileRule | undefined {
  const read = operationNamed(scope, name, at.in('read'), 'read');
  const current = scope.operations.get(currentOf(operation, scope)?.operation ?? '');
  if (!current && !scope.overrides.incomplete)
    at.error(
      'missing-current',
      '"file" needs the record as it is now.',
      'Add "current:" with the read that returns it.',
    );
  if (!read || !current) return undefined;
  if (read.endpoint.reply.format !== 'file')
    at.in('read').error('invalid-value', `${read.id} does not return a file.`, 'Name the download.');
  const sources = sharedParameters(read, current);
  for (const path of requiredParameters(read).filter((required) => !Object.hasOwn(sources, required)))
    at.in('read').error(
      'missing-value',
      `${read.id} needs ${path}, which ${current.id} does not have.`,
      'Give the parameter the same name in both, with an overlay.',
    );
  const target = requestField(scope, inverse, to, at.in('to'));
  if (target && !propertyOf(scope.catalogs.requests.resolve(target.schema), 'data_base64'))
    at.in('to').error('invalid-value', `${to} of ${inverse.id} is not a file.`, 'Name the upload.');
  if (size !== undefined) sourceSchema(scope, operation, size, { current }, at.in('size'));
  return { read: read.id, with: sources, to, size };
}

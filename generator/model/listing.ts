// Adds what the pipeline takes and gives to a tool's own schemas.
import type { ToolListing } from '../../templates/runtime/contract.js';
import {
  CONFIRM_ARGUMENT,
  FIELDS_ARGUMENT,
  SKIP_ARGUMENT,
  TOKEN_ARGUMENT,
} from '../../templates/runtime/tool.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import type { JsonSchema } from '../schema/json-schema.js';
import type { ArgumentModel } from './default-arguments.js';
import { objectOf } from './request.js';

export const RESULT_FIELDS = ['untrusted', 'source', 'truncated', 'omitted', 'unexpected', 'cached'];
export const WRITE_FIELDS = ['change_id', 'cannot_undo', 'warnings', 'failures', 'skipped', 'not_attempted'];

const TEXT: JsonSchema = { type: 'string' };
const FLAG: JsonSchema = { type: 'boolean' };

export interface Controls {
  gate?: boolean;
  token?: boolean;
  skip?: boolean;
  trims?: boolean;
  undo?: boolean;
}

export function inputOf(
  list: readonly Omit<ArgumentModel, 'rule'>[],
  { gate, token, skip, trims }: Controls = {},
): JsonSchema {
  const properties = list.map(({ name, schema }): [string, JsonSchema] => [name, schema]);
  if (trims) properties.push([FIELDS_ARGUMENT, { type: 'string', description: 'Keep only these: id,a.b' }]);
  if (gate)
    properties.push([
      CONFIRM_ARGUMENT,
      { type: 'boolean', const: true, description: 'Leave out for a preview.' },
    ]);
  if (token) properties.push([TOKEN_ARGUMENT, { type: 'string', description: 'Only if a result gave one.' }]);
  if (skip)
    properties.push([SKIP_ARGUMENT, { type: 'integer', minimum: 0, description: 'From continue_with.' }]);
  const required = list.filter((argument) => argument.required).map(({ name }) => name);
  return { ...objectOf(properties, required), additionalProperties: false };
}

export function schemasOf(
  input: JsonSchema,
  own: JsonSchema | undefined,
  { gate, token, undo }: Controls,
  catalog: SchemaCatalog,
): Pick<ToolListing, 'inputSchema' | 'outputSchema'> {
  const properties = {
    ...(gate ? { executed: FLAG, dry_run: FLAG, blocked: FLAG, result: own } : own?.properties),
    ...(token && { confirmation_required: FLAG, [TOKEN_ARGUMENT]: TEXT }),
    ...(undo && { change_id: TEXT, cannot_undo: TEXT }),
    untrusted: FLAG,
    source: TEXT,
  };
  return {
    inputSchema: { ...catalog.standalone(input), type: 'object' },
    outputSchema: own && { type: 'object', properties },
  };
}

import { formatPath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { FieldType, FieldTypes } from '../overrides/operation-file.js';
import type { JsonSchema } from '../schema/json-schema.js';
import type { Allowed, Redactor } from './redaction.js';
import { objectOf } from './request.js';

const SPREAD = '...';
const PLAIN = new Map<string, JsonSchema>([
  ['string', { type: 'string' }],
  ['integer', { type: 'integer', maximum: Number.MAX_SAFE_INTEGER }],
  ['number', { type: 'number' }],
  ['boolean', { type: 'boolean' }],
  ['object', { type: 'object' }],
]);

export interface Declared {
  /** What the handler returns. */
  returned: JsonSchema;
  /** The same, as the redactor knows it. */
  leaving: JsonSchema;
}

/** Reads `output.fields`. */
export function declaredObject(fields: FieldTypes, redactor: Redactor, at: At): Declared {
  const bases: JsonSchema[] = [];
  const allowed: Allowed[] = [];
  const properties: [string, JsonSchema][] = [];
  const required: string[] = [];
  for (const [key, type] of Object.entries(fields)) {
    const { returned, leaving } = declaredType(type, redactor, at.in(key));
    if (key === SPREAD) {
      bases.push(returned);
      allowed.unshift(...redactor.fieldsOf(leaving));
      continue;
    }
    const name = key.replace(/\?$/, '');
    const isOptional = name !== key || (typeof type === 'string' && type.endsWith('?'));
    properties.push([name, isOptional ? { anyOf: [returned, { type: 'null' }] } : returned]);
    if (!isOptional) required.push(name);
    allowed.push({ field: { to: formatPath([name]) }, schema: leaving });
  }
  const own = properties.length > 0 || bases.length === 0 ? [objectOf(properties, required)] : [];
  return { returned: { allOf: [...bases, ...own] }, leaving: redactor.declare(allowed) };
}

function declaredType(type: FieldType, redactor: Redactor, at: At): Declared {
  const listOf = ({ returned, leaving }: Declared): Declared => ({
    returned: { type: 'array', items: returned },
    leaving: { type: 'array', items: leaving },
  });
  if (Array.isArray(type)) return listOf(declaredObject(type[0], redactor, at.in(0)));
  if (typeof type !== 'string') return declaredObject(type, redactor, at);
  const name = type.replace(/\?$/, '');
  if (name.endsWith('[]')) return listOf(declaredType(name.slice(0, -2), redactor, at));
  const schema = PLAIN.get(name) ?? redactor.component(name, at) ?? {};
  return { returned: schema, leaving: schema };
}

import { type JsonSchema, typesOf } from './json-schema.js';

export const UPLOAD_NAME = 'Upload';

/** Two pairs, because with `{4}` inside the group V8 runs out of stack on a file of some megabytes. */
export const BASE64_PATTERN =
  '^(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/]{2})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$';

export const UPLOAD: JsonSchema = {
  type: 'object',
  properties: {
    filename: { type: 'string', minLength: 1 },
    data_base64: { type: 'string', pattern: BASE64_PATTERN },
    mime: { type: 'string' },
  },
  required: ['filename', 'data_base64'],
  additionalProperties: false,
};

export function isBinary(schema: JsonSchema): boolean {
  if (schema.contentEncoding !== undefined && schema.contentEncoding !== 'binary') return false;
  if (typesOf(schema).some((type) => type !== 'string' && type !== 'null')) return false;
  // JSON inside a string is text that a caller writes, not a file.
  const holdsFile = schema.contentMediaType !== undefined && !/[/+]json\b/i.test(schema.contentMediaType);
  return schema.format === 'binary' || (holdsFile && schema.format !== 'byte');
}

import { isRecord } from '../json.js';
import { fieldOf } from '../paths.js';
import { isSecretName } from '../secret-names.js';

const SECRET_NAME = /pass(?:word|wd|phrase)|secret|token|api_?key|private_?key|credential/i;

/** A value as a question or the history may show it. A secret is known by its schema or by its name. */
export function masked(value: unknown, name: string, schema?: unknown): unknown {
  const isSecret = fieldOf(schema, 'writeOnly') === true || fieldOf(schema, 'format') === 'password';
  if (
    isSecret ||
    name === 'data_base64' ||
    (typeof value === 'string' && (SECRET_NAME.test(name) || isSecretName(name)))
  )
    return '(not shown)';
  if (Array.isArray(value)) return value.map((item) => masked(item, name, fieldOf(schema, 'items')));
  if (!isRecord(value)) return value;
  const properties = fieldOf(schema, 'properties');
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, masked(child, key, fieldOf(properties, key))]),
  );
}

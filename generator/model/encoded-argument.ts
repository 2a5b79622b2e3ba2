import type { At } from '../at.js';
import type { ArgumentOverride } from '../overrides/vocabulary.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { coversType, type JsonSchema, typesOf } from '../schema/json-schema.js';
import { refuseKeys } from './refusals.js';
import { itemsOf, possibleTypes } from './schema-paths.js';

/** The schema of an argument with `encode`. What the spec says of its target is about the base64, and would mislead. */
export function plainTextFor(
  written: ArgumentOverride,
  target: JsonSchema | undefined,
  requests: SchemaCatalog,
  at: At,
): JsonSchema {
  refuseKeys(written, ['values', 'listOf', 'file', 'type', 'anyOf'], 'beside "encode"', at);
  if (written.to === undefined)
    refuseKeys(written, ['encode'], 'without "to"', at, 'Say where the text goes.');
  const description = 'Plain text, not base64.';
  if (!target) return { type: 'string', description };
  const isList = typesOf(requests.resolve(target)).includes('array');
  const one = isList ? (itemsOf(target, requests) ?? {}) : target;
  if (requests.isUpload(one) || !coversType(possibleTypes(one, requests), 'string')) {
    at.in('encode').error(
      'invalid-value',
      `${written.to} does not take text, so it cannot take base64.`,
      'Name a field of type string. For an upload, use "file".',
    );
  }
  if (isList) return { type: 'array', items: { type: 'string' }, description };
  const isNullable = typesOf(requests.resolve(target)).includes('null');
  return { type: isNullable ? ['string', 'null'] : 'string', description };
}

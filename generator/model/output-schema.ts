import { EACH, parsePath, type Segment } from '../../templates/runtime/paths.js';
import { type JsonSchema, type JsonType, propertyOf, typeKeyword, typesOf } from '../schema/json-schema.js';
import type { Redactor } from './redaction.js';
import { variantsOf } from './schema-paths.js';

/** Deep enough for a result, its page and a record. Below that, only the type is given. */
const DESCRIBED_LEVELS = 3;

/** JSON cannot carry an integer beyond 2^53 to a client, so one goes as a string of its digits. */
function typesOut(variant: JsonSchema): JsonType[] {
  const types = typesOf(variant);
  const isSmall =
    variant.format === 'int32' || variant.enum || (variant.maximum ?? Infinity) <= Number.MAX_SAFE_INTEGER;
  return types.includes('integer') && !isSmall ? [...types, 'string'] : types;
}

/**
 * What leaves of a schema, in a form that a real reply cannot break: only types, all of them nullable, and
 * nothing required or forbidden. Clients reject a result that breaks its schema, even after a write.
 */
export function looseSchema(schema: JsonSchema, redactor: Redactor, levels = DESCRIBED_LEVELS): JsonSchema {
  const variants = variantsOf(schema, redactor.catalog);
  if (variants.some(({ type }) => type === undefined)) return {};
  const loose: JsonSchema = { type: typeKeyword([...variants.flatMap(typesOut), 'null']) };
  const only = (type: JsonType): JsonSchema | undefined => {
    const matching = variants.filter((variant) => typesOf(variant).includes(type));
    return matching.length === 1 && levels > 0 ? matching[0] : undefined;
  };
  const items = only('array')?.prefixItems ? undefined : only('array')?.items;
  // A list of lists uses up a level, or a recursive one would never end.
  if (items)
    loose.items = looseSchema(
      items,
      redactor,
      redactor.catalog.resolve(items).properties ? levels : levels - 0.5,
    );
  const object = only('object');
  for (const { field, schema: source } of object ? redactor.fieldsOf(object) : []) {
    // Clients' validators find `constructor` in every object, and throw on half of a character.
    if (field.to in Object.prototype || /\p{Cs}/u.test(field.to)) continue;
    place(loose, parsePath(field.to), looseSchema(source, redactor, Math.ceil(levels) - 1));
  }
  return loose;
}

/** Below `[]`, the value at a path is a list of what each item holds. */
function place(holder: JsonSchema, [first, ...rest]: Segment[], value: JsonSchema): JsonSchema {
  if (first === undefined) return value;
  if (first === EACH) {
    holder.type ??= ['array', 'null'];
    holder.items = place(holder.items ?? {}, rest, value.items ?? {});
  } else {
    holder.type ??= ['object', 'null'];
    holder.properties ??= Object.create(null) as Record<string, JsonSchema>;
    holder.properties[first] = place(propertyOf(holder, first) ?? {}, rest, value);
  }
  return holder;
}

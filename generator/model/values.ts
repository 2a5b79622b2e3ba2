// Holds what an override sends, or lets a caller send, against what the spec accepts.
import type { At } from '../at.js';
import type { ArgumentOverride } from '../overrides/vocabulary.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { coversType, hasType, type JsonSchema, type JsonType, typesOf } from '../schema/json-schema.js';
import { possibleTypes, variantsOf } from './schema-paths.js';

const RANGES = [
  ['string', 'minLength', 'maxLength'],
  ['number', 'minimum', 'maximum'],
  ['array', 'minItems', 'maxItems'],
] as const;

const KEYWORDS_OF: [JsonType, (keyof ArgumentOverride)[]][] = [
  ['string', ['minLength', 'maxLength', 'pattern']],
  ['number', ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum']],
  ['array', ['minItems', 'maxItems', 'uniqueItems', 'items']],
  ['object', ['properties', 'additionalProperties']],
];

function objection(value: unknown, schema: JsonSchema): string | undefined {
  if (!hasType(value, typesOf(schema))) return `is of type ${typesOf(schema).join(' or ')}`;
  if (typeof value === 'object' && !Array.isArray(value)) return undefined;
  const choices = (schema.const === undefined ? schema.enum : [schema.const])?.map((one) =>
    JSON.stringify(one),
  );
  if (choices && !choices.includes(JSON.stringify(value))) return `takes only ${choices.join(', ')}`;
  const [, min, max] = RANGES.find(([type]) => hasType(value, [type])) ?? [];
  if (!min || !max) return undefined;
  const size = typeof value === 'number' ? value : [...(value as Iterable<unknown>)].length;
  if (size < (schema[min] ?? size)) return `has ${min} ${schema[min]}`;
  return size > (schema[max] ?? size) ? `has ${max} ${schema[max]}` : undefined;
}

/** Reports a value whose type, choice or size `schema` rules out. `name` is what the schema describes. */
export function checkValue(
  value: unknown,
  schema: JsonSchema,
  name: string,
  catalog: SchemaCatalog,
  at: At,
): void {
  const objections = variantsOf(schema, catalog).map((variant) => objection(value, variant));
  if (objections.length === 0 || objections.includes(undefined)) return;
  const isScalar = typeof value !== 'object';
  const onlyQuotes = isScalar && objections[0]?.startsWith('is of type');
  at.error(
    'invalid-value',
    `${JSON.stringify(value)} does not suit ${name}, which ${objections[0]}.`,
    onlyQuotes
      ? 'Correct it. Text goes in quotes; numbers, true and false do not.'
      : 'Correct it, or the spec.',
  );
}

/** A limit for another type, such as maxLength on a list, would limit nothing. */
export function checkKeywords(
  written: ArgumentOverride,
  schema: JsonSchema,
  catalog: SchemaCatalog,
  at: At,
): void {
  const types: JsonType[] = possibleTypes(schema, catalog).map((type) =>
    type === 'integer' ? 'number' : type,
  );
  const own = KEYWORDS_OF.filter(([type]) => types.includes(type)).flatMap(([, keywords]) => keywords);
  for (const [type, keywords] of KEYWORDS_OF) {
    for (const keyword of coversType(types, type)
      ? []
      : keywords.filter((key) => written[key] !== undefined)) {
      const hint = own.length > 0 ? `Remove it, or use one of ${own.join(', ')}.` : 'Remove it.';
      at.in(keyword).error(
        'no-effect',
        `"${keyword}" does not apply to a value of type ${types.join(' or ')}.`,
        hint,
      );
    }
  }
  for (const [, min, max] of RANGES) {
    if (
      (written[min] ?? written[max]) === undefined ||
      (schema[min] ?? -Infinity) <= (schema[max] ?? Infinity)
    )
      continue;
    at.error(
      'invalid-value',
      `No value has ${min} ${schema[min]} and ${max} ${schema[max]}.`,
      'Correct one of them.',
    );
  }
}

/** For an argument that reaches the app as it is: an override narrows what the spec accepts, and never widens it. */
export function checkNarrows(
  written: ArgumentOverride,
  to: string,
  target: JsonSchema,
  catalog: SchemaCatalog,
  at: At,
): void {
  const accepted = possibleTypes(target, catalog);
  // Outside a body, every value travels as text.
  if (!to.startsWith('body') && accepted.includes('string')) accepted.push('number', 'boolean');
  const foreign = [written.type ?? []]
    .flat()
    .filter((type) => type !== 'null' && !coversType(accepted, type));
  if (foreign.length > 0) {
    const message = `${to} is of type ${possibleTypes(target, catalog).join(' or ')}, not ${foreign.join(' or ')}.`;
    at.in('type').error(
      'invalid-value',
      message,
      'Correct it, or convert the value with "values" or "resolve".',
    );
    return;
  }
  for (const [index, value] of (written.enum ?? []).entries())
    checkValue(value, target, to, catalog, at.in('enum', index));
  const spec = catalog.resolve(target);
  for (const [, min, max] of RANGES) {
    const wider = [
      (written[min] ?? Infinity) < (spec[min] ?? -Infinity) && min,
      (written[max] ?? -Infinity) > (spec[max] ?? Infinity) && max,
    ];
    for (const key of wider.filter((name) => name !== false)) {
      at.in(key).error(
        'invalid-value',
        `The spec gives ${to} the ${key} ${spec[key]}.`,
        'Stay within it, or correct the spec.',
      );
    }
  }
}

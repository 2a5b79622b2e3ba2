// The pieces that both kinds of override file use.
import * as z from 'zod';

/** A map with exactly these keys. The message of an unknown key lists the known ones. */
export function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: ({ code }) => (code === 'unrecognized_keys' ? Object.keys(shape).join(' ') : undefined),
  });
}

export function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodUnion<[Item, z.ZodArray<Item>]> {
  return z.union([item, z.array(item)]);
}

export const text = z.string().min(1);
export const texts = z.array(text);
export const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export const flag = z.boolean().optional();
export const count = z.int().min(1);

const valueSource = z.union([text, keys({ value: z.unknown() })]);
export const valueSources = z.record(z.string(), valueSource);

export const errorRules = z.array(
  keys({
    status: z.int().min(200).max(599).optional(),
    contains: text.optional(),
    equals: scalar.optional(),
    kind: z.enum([
      'invalid-input',
      'not-found',
      'unauthorized',
      'rate-limited',
      'timeout',
      'upstream-unavailable',
    ]),
    say: text.optional(),
  }),
);

const jsonType = z.enum(['string', 'integer', 'number', 'boolean', 'array', 'object', 'null']);
const size = z.int().min(0).optional();
const subschema: z.ZodType<object> = z.lazy(() => keys({ ...keywords, required: texts.optional() }));

const keywords = {
  type: oneOrMore(jsonType).optional(),
  description: z.string().optional(),
  default: z.unknown().optional(),
  enum: z.array(scalar).min(1).optional(),
  const: scalar.optional(),
  format: text.optional(),
  pattern: text.optional(),
  minLength: size,
  maxLength: size,
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  exclusiveMinimum: z.number().optional(),
  exclusiveMaximum: z.number().optional(),
  minItems: size,
  maxItems: size,
  uniqueItems: flag,
  items: subschema.optional(),
  properties: z.record(z.string(), subschema).optional(),
  additionalProperties: z.union([z.boolean(), subschema]).optional(),
  anyOf: z.array(subschema).optional(),
};

export const argument = keys({
  to: text.optional(),
  like: text.optional(),
  required: flag,
  values: z.record(z.string(), z.unknown()).optional(),
  listOf: texts.optional(),
  file: count.optional(),
  encode: z.literal('base64').optional(),
  resolve: text.optional(),
  record: text.optional(),
  ...keywords,
});

export type ArgumentOverride = z.infer<typeof argument>;

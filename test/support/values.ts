import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';

const FORMATTED = {
  'date-time': '2024-05-31T09:30:00Z',
  date: '2024-05-31',
  uuid: '123e4567-e89b-12d3-a456-426614174000',
};

/** Refuses a schema with an unknown keyword or format. It enforces the formats that servers enforce. */
export function strictValidator() {
  const ajv = new Ajv2020({
    strictTypes: false,
    strictTuples: false,
    allowMatchingProperties: true,
    ownProperties: true,
    multipleOfPrecision: 9,
    code: { optimize: false },
  });
  addFormats(ajv);
  for (const name of Object.keys(ajv.formats)) if (!(name in FORMATTED)) ajv.addFormat(name, true);
  return ajv;
}

function textFor({ format, pattern, minLength = 1, maxLength }) {
  if (Object.hasOwn(FORMATTED, format)) return fc.constant(FORMATTED[format]);
  if (pattern === undefined)
    return fc.nat(3).map((extra) => 'a'.repeat(minLength + extra).slice(0, maxLength));
  try {
    return fc.stringMatching(new RegExp(pattern));
  } catch {
    // fast-check cannot write for every pattern, such as one that looks ahead.
    return fc.constant('a');
  }
}

/**
 * Values that mostly fit a schema. `noise`, from 0 to 1, is how often a part is replaced by `stray`.
 * Check a value with a validator before relying on it.
 */
export function valuesFor(root, { noise = 0, stray = fc.constant(null) } = {}) {
  const lazy = (schema, depth) => {
    let built;
    return fc.constant(0).chain(() => {
      built ??= noisy(schema, depth);
      return built;
    });
  };
  const noisy = (schema, depth) =>
    noise === 0
      ? fitting(schema, depth)
      : fc.oneof(
          { weight: Math.round(100 * (1 - noise)), arbitrary: fitting(schema, depth) },
          { weight: Math.round(100 * noise), arbitrary: stray },
        );
  const object = ({ properties = {}, required = [] }, depth) => {
    const optional = depth < 3 ? Object.keys(properties).filter((name) => !required.includes(name)) : [];
    const members = new Map(
      Object.entries(properties).map(([name, schema]) => [name, lazy(schema, depth + 1)]),
    );
    // An upload's schema says only that `mime` is text, but a server takes nothing other than a media type.
    if (members.has('data_base64') && members.has('mime')) members.set('mime', fc.constant('image/png'));
    const member = (name) => members.get(name) ?? textFor({});
    return fc
      .subarray(optional, { maxLength: Math.min(4, optional.length) })
      .chain((some) => fc.tuple(...[...required, ...some].map((name) => member(name).map((v) => [name, v]))))
      .map(Object.fromEntries);
  };
  const typed = (type, schema, depth) => {
    const { minimum = schema.exclusiveMinimum ?? Math.min(1, schema.maximum ?? 1), minItems = 0 } = schema;
    if (type === 'object') return object(schema, depth);
    if (type === 'string') return textFor(schema);
    if (type === 'boolean') return fc.boolean();
    if (type === 'null') return fc.constant(null);
    if (type !== 'array') return fc.nat(3).map((step) => Math.ceil(minimum) + step);
    if (schema.prefixItems) return fc.tuple(...schema.prefixItems.map((item) => lazy(item, depth + 1)));
    const maxLength = minItems + (depth < 3 ? 2 : 0);
    return fc.array(lazy(schema.items ?? {}, depth + 1), { minLength: minItems, maxLength });
  };
  const fitting = (schema, depth) => {
    if (depth > 12) return stray;
    if (schema.$ref) return fitting(root.$defs[schema.$ref.replace('#/$defs/', '')], depth + 1);
    if ('const' in schema || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]));
    const branches = schema.properties ? undefined : (schema.anyOf ?? schema.allOf);
    if (branches) return fc.oneof(...branches.map((branch) => lazy(branch, depth)));
    const types = [schema.type ?? (schema.properties || schema.required ? 'object' : 'string')].flat();
    return fc.oneof(...types.map((type) => typed(type, schema, depth)));
  };
  return fitting(root, 0);
}

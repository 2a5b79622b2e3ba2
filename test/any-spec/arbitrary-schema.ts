import fc from 'fast-check';

/** Few names and values, so that a made-up value often meets the edge of a made-up schema. */
const NAMES = ['a', 'b', 'x-c', 'isPrototypeOf'];
const name = fc.constantFrom(...NAMES);
const count = fc.nat(3);
const number = fc.constantFrom(-1, 0, 0.5, 1, 1.5, 2, 3, 10);
const text = fc.constantFrom(
  '',
  'a',
  'ab',
  'abc',
  '1',
  '😀',
  '😀😀',
  '2024-05-31',
  '2024-02-30',
  '2024-05-31T09:30:00Z',
);
const mapOf = (key, value) => fc.array(fc.tuple(key, value), { maxLength: 3 }).map(Object.fromEntries);
const some = (keywords) => fc.record(keywords, { requiredKeys: [], noNullPrototype: true });
const rarely = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant({}) }, { weight: 1, arbitrary });
const joined = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));
const oneKeyword = (keywords) =>
  fc.oneof(...Object.entries(keywords).map(([key, value]) => value.map((made) => ({ [key]: made }))));

export const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(text, number, fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 3 }),
    mapOf(name, tie('value')),
  ),
}));

const typed = (type, keywords, more = fc.constant({})) =>
  joined(
    fc.constantFrom({ type }, { type }, { type: [type, 'null'] }, { type, nullable: true }, {}),
    some(keywords),
    more,
  );

/** Schemas as specs write them, in 3.0's keywords and 2020-12's, which may refer to the components `names`. */
export function anySchema(names: string[]) {
  return fc.letrec((tie) => {
    const child = tie('schema');
    const children = fc.array(child, { minLength: 1, maxLength: 3 });
    const bounds = { minimum: number, maximum: number, exclusiveMinimum: fc.oneof(number, fc.boolean()) };
    const leaf = fc.oneof(
      typed(
        'string',
        { minLength: count, maxLength: count },
        rarely(
          oneKeyword({
            pattern: fc.constantFrom('^a', 'b$', '^.$'),
            format: fc.constantFrom('date', 'date-time', 'binary', 'odd'),
          }),
        ),
      ),
      typed('integer', bounds),
      typed('number', { ...bounds, multipleOf: fc.constantFrom(0.5, 2) }),
      typed('boolean', {}),
      oneKeyword({ enum: fc.array(anyValue, { minLength: 1, maxLength: 3 }), const: anyValue }),
      fc.constantFrom(...names.map((target) => ({ $ref: `#/components/schemas/${target}` }))),
    );
    const object = typed(
      'object',
      { properties: mapOf(name, child), required: fc.subarray(NAMES, { maxLength: 2 }) },
      rarely(
        oneKeyword({
          additionalProperties: fc.oneof(fc.constant(false), child),
          patternProperties: mapOf(fc.constant('^x-'), child),
          propertyNames: fc.constant({ maxLength: 1 }),
          minProperties: count,
          maxProperties: count,
          dependentRequired: fc.constant({ a: ['b'] }),
        }),
      ),
    );
    const array = typed(
      'array',
      { items: child },
      rarely(
        oneKeyword({
          minItems: count,
          maxItems: count,
          uniqueItems: fc.boolean(),
          prefixItems: children,
          contains: child,
        }),
      ),
    );
    const composed = joined(
      rarely(object),
      fc.oneof(
        oneKeyword({ allOf: children, anyOf: children, oneOf: children }),
        oneKeyword({ not: child }),
        fc
          .tuple(child, child, child)
          .map((parts) => Object.fromEntries(['if', 'then', 'else'].map((key, at) => [key, parts[at]]))),
      ),
    );
    return { schema: fc.oneof({ maxDepth: 3, depthSize: 'medium' }, leaf, object, object, array, composed) };
  }).schema;
}

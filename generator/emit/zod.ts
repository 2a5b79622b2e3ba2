import { literal, objectSource } from '../escape.js';
import {
  hasType,
  isAnything,
  isNothing,
  type JsonSchema,
  type JsonType,
  propertyOf,
  referencedName,
  typesOf,
} from '../schema/json-schema.js';
import { BASE64_PATTERN } from '../schema/upload.js';

/** Gives the source that stands for a named schema, or for a function of the runtime's schema-checks. */
export interface Names {
  schema(name: string): string;
  check(name: string): string;
}

const ENFORCED_FORMATS = ['date-time', 'date', 'uuid'];

/** What each type's expression is when no keyword narrows it. */
const BARE: Readonly<Record<JsonType, string>> = {
  string: 'z.string()',
  number: 'z.number()',
  integer: 'z.int()',
  boolean: 'z.boolean()',
  null: 'z.null()',
  array: 'z.array(z.unknown())',
  object: 'z.looseObject({})',
};

/** Source of a zod schema that accepts the same values. It needs `z` in scope. */
export function zodExpression(schema: JsonSchema, names: Names): string {
  const emit = (child: JsonSchema): string => zodExpression(child, names);
  if (isNothing(schema)) return `${names.check('nothing')}()`;
  const name = referencedName(schema);
  return all(names, [
    ...(name === undefined ? [] : [names.schema(name)]),
    ...typesAndValues(schema, names),
    ...(schema.allOf ?? []).map(emit),
    ...(schema.anyOf ? [anyOf(schema.anyOf.map(emit), names)] : []),
    ...(schema.not ? [`${names.check('not')}(${emit(schema.not)}, ${literal(summary(schema.not))})`] : []),
    ...(schema.if
      ? [
          `${names.check('conditional')}(${[schema.if, schema.then ?? {}, schema.else ?? {}].map(emit).join(', ')})`,
        ]
      : []),
  ]);
}

function typesAndValues(schema: JsonSchema, names: Names): string[] {
  const types = typesOf(schema);
  const lists = [
    ...(schema.enum ? [schema.enum] : []),
    ...(schema.const === undefined ? [] : [[schema.const]]),
  ];
  const values = lists.map((list) =>
    allowedValues(
      list.filter((value) => hasType(value, types)),
      names,
    ),
  );
  if (types.length > 0 && values.length === 0)
    return [
      anyOf(
        types.map((type) => typed(type, schema, names)),
        names,
      ),
    ];

  // Here the type is open or the values imply it, and each keyword binds only the type that it is about.
  const narrowed = (['string', 'number', 'array', 'object'] as const).flatMap((type) => {
    const source = typed(type, schema, names);
    return source === BARE[type] ? [] : [`${names.check('when')}(${literal(type)}, ${source})`];
  });
  return [...values, ...narrowed];
}

function allowedValues(values: unknown[], names: Names): string {
  if (values.length === 0) return `${names.check('nothing')}()`;
  if (values.some((value) => typeof value === 'object' && value !== null))
    return `${names.check('among')}(${literal(values)})`;
  if (values.length === 1) return `z.literal(${literal(values[0])})`;
  return `z.${values.every((value) => typeof value === 'string') ? 'enum' : 'literal'}(${literal(values)})`;
}

function typed(type: JsonType, schema: JsonSchema, names: Names): string {
  if (type === 'string') return stringSource(schema, names);
  if (type === 'number' || type === 'integer') return BARE[type] + numberChecks(schema, names);
  if (type === 'array') return arraySource(schema, names);
  return type === 'object' ? objectSchemaSource(schema, names) : BARE[type];
}

function stringSource({ format = '', minLength, maxLength, pattern }: JsonSchema, names: Names): string {
  const base = ENFORCED_FORMATS.includes(format)
    ? `${names.check('formatted')}(${literal(format)})`
    : BARE.string;
  const expected =
    pattern === BASE64_PATTERN ? `, ${literal('padded base64, without line breaks or a data: prefix')}` : '';
  const matches =
    pattern === undefined ? '' : `.check(${names.check('pattern')}(${literal(pattern)}${expected}))`;
  return base + call('min', minLength) + call('max', maxLength) + matches;
}

function numberChecks(schema: JsonSchema, names: Names): string {
  return [
    call('min', schema.minimum),
    call('gt', schema.exclusiveMinimum),
    call('max', schema.maximum),
    call('lt', schema.exclusiveMaximum),
    schema.multipleOf === undefined
      ? ''
      : `.check(${names.check('multipleOf')}(${literal(schema.multipleOf)}))`,
  ].join('');
}

function arraySource(schema: JsonSchema, names: Names): string {
  const emit = (child: JsonSchema): string => zodExpression(child, names);
  const { prefixItems, items = {}, contains } = schema;
  const item = prefixItems || isAnything(items) ? 'z.unknown()' : emit(items);
  const counts = { min: schema.minContains, max: schema.maxContains };
  return all(names, [
    `z.array(${item})${call('min', schema.minItems)}${call('max', schema.maxItems)}`,
    ...(prefixItems ? [`${names.check('tuple')}(${list(prefixItems.map(emit))}, ${emit(items)})`] : []),
    ...(schema.uniqueItems ? [`${names.check('uniqueItems')}()`] : []),
    ...(contains
      ? [`${names.check('contains')}(${emit(contains)}, ${literal(summary(contains))}, ${literal(counts)})`]
      : []),
  ]);
}

function objectSchemaSource(schema: JsonSchema, names: Names): string {
  const emit = (child: JsonSchema): string => zodExpression(child, names);
  const counts = { min: schema.minProperties, max: schema.maxProperties };
  const dependents: [string, JsonSchema][] = [
    ...Object.entries(schema.dependentRequired ?? {}).map(([key, required]): [string, JsonSchema] => [
      key,
      { required },
    ]),
    ...Object.entries(schema.dependentSchemas ?? {}),
  ];
  return all(names, [
    members(schema, names),
    ...(schema.propertyNames ? [`${names.check('propertyNames')}(${emit(schema.propertyNames)})`] : []),
    ...(counts.min === undefined && counts.max === undefined
      ? []
      : [`${names.check('propertyCount')}(${literal(counts)})`]),
    ...dependents.map(
      ([key, dependent]) => `${names.check('dependent')}(${literal(key)}, ${emit(dependent)})`,
    ),
  ]);
}

function members(schema: JsonSchema, names: Names): string {
  const emit = (child: JsonSchema): string => zodExpression(child, names);
  const { required = [], additionalProperties: rest = {} } = schema;
  const properties = Object.entries(schema.properties ?? {});
  const patterns = Object.entries(schema.patternProperties ?? {});
  // zod reads inherited members such as `constructor` as if they were given, and skips `__proto__`.
  const fitsZod =
    patterns.length === 0 &&
    (rest === false || isAnything(rest)) &&
    required.every((key) => propertyOf(schema, key)) &&
    properties.every(([key]) => !(key in Object.prototype));
  if (fitsZod) {
    const mandatory = new Set(required);
    const shape = properties.map(
      ([key, property]) => [key, emit(property) + (mandatory.has(key) ? '' : '.optional()')] as const,
    );
    return `z.${rest === false ? 'strictObject' : 'looseObject'}(${objectSource(shape)})`;
  }
  const sources = (entries: [string, JsonSchema][]): string =>
    objectSource(entries.map(([key, child]) => [key, emit(child)]));
  const options: [string, string][] = [];
  if (properties.length > 0) options.push(['properties', sources(properties)]);
  if (required.length > 0) options.push(['required', literal(required)]);
  if (patterns.length > 0) options.push(['patterns', sources(patterns)]);
  if (rest === false || !isAnything(rest)) options.push(['rest', rest === false ? 'false' : emit(rest)]);
  return `${names.check('object')}(${objectSource(options)})`;
}

function anyOf(options: string[], names: Names): string {
  const others = options.filter((option) => option !== BARE.null);
  if (others.length === 0) return BARE.null;
  const source = others.length === 1 ? others.join('') : `${names.check('anyOf')}(${list(others)})`;
  return others.length < options.length ? `${source}.nullable()` : source;
}

function all(names: Names, parts: string[]): string {
  return parts.length > 1
    ? `${names.check('allOf')}(${list(parts)})`
    : (parts[0] ?? `${names.check('anything')}()`);
}

function call(method: string, argument: number | undefined): string {
  return argument === undefined ? '' : `.${method}(${literal(argument)})`;
}

function list(sources: string[]): string {
  return `[${sources.join(', ')}]`;
}

/** Names a schema in a message, where no failed check of its own can explain it. */
function summary(schema: JsonSchema): string {
  const text = referencedName(schema) ?? JSON.stringify(schema);
  return text.length > 200 ? `${text.slice(0, 200)}...` : text;
}

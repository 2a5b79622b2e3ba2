export type JsonType = 'string' | 'number' | 'integer' | 'boolean' | 'object' | 'array' | 'null';

/** The subset of JSON Schema 2020-12 that the generator works with. `{}` is anything, `{ not: {} }` nothing. */
export interface JsonSchema {
  /** Always `#/$defs/<Name>`. */
  $ref?: string;
  /** Only at the root of a standalone schema. */
  $defs?: Record<string, JsonSchema>;

  title?: string;
  description?: string;
  default?: unknown;
  deprecated?: boolean;
  writeOnly?: boolean;

  type?: JsonType | JsonType[];
  enum?: unknown[];
  const?: unknown;

  format?: string;
  contentEncoding?: string;
  contentMediaType?: string;
  minLength?: number;
  maxLength?: number;
  pattern?: string;

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;

  prefixItems?: JsonSchema[];
  items?: JsonSchema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  contains?: JsonSchema;
  minContains?: number;
  maxContains?: number;

  /** Keys come from a spec and may be `__proto__` or `constructor`: read one with `propertyOf`. */
  properties?: Record<string, JsonSchema>;
  required?: string[];
  patternProperties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | false;
  propertyNames?: JsonSchema;
  minProperties?: number;
  maxProperties?: number;
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, JsonSchema>;

  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  not?: JsonSchema;
  if?: JsonSchema;
  then?: JsonSchema;
  else?: JsonSchema;
}

const DEFS = '#/$defs/';
const ANNOTATIONS = new Set(['title', 'description', 'default', 'deprecated', 'writeOnly']);
const SINGLE = [
  'items',
  'contains',
  'additionalProperties',
  'propertyNames',
  'not',
  'if',
  'then',
  'else',
] as const;
const LISTS = ['prefixItems', 'allOf', 'anyOf'] as const;
const MAPS = ['properties', 'patternProperties', 'dependentSchemas'] as const;

export function referenceTo(name: string): JsonSchema {
  return { $ref: DEFS + name };
}

export function referencedName(schema: JsonSchema): string | undefined {
  return schema.$ref?.slice(DEFS.length);
}

export function typesOf({ type = [] }: JsonSchema): JsonType[] {
  return Array.isArray(type) ? [...type] : [type];
}

export function typeKeyword(types: readonly JsonType[]): JsonType | JsonType[] {
  const distinct = [...new Set(types)].filter((type) => type !== 'integer' || !types.includes('number'));
  return distinct.length === 1 && distinct[0] ? distinct[0] : distinct;
}

export function typeOfValue(value: unknown): JsonType {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : (typeof value as JsonType);
}

/** An empty list of types admits every value. */
export function hasType(value: unknown, types: readonly JsonType[]): boolean {
  return coversType(types, typeOfValue(value));
}

export function coversType(types: readonly JsonType[], type: JsonType): boolean {
  return types.length === 0 || types.includes(type) || (type === 'integer' && types.includes('number'));
}

export function propertyOf(schema: JsonSchema, name: string): JsonSchema | undefined {
  return schema.properties && Object.hasOwn(schema.properties, name) ? schema.properties[name] : undefined;
}

export function annotationsOf(schema: JsonSchema): JsonSchema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => ANNOTATIONS.has(keyword)));
}

export function constraintsOf(schema: JsonSchema): JsonSchema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => !ANNOTATIONS.has(keyword)));
}

export function isAnything(schema: JsonSchema): boolean {
  return Object.keys(schema).every((keyword) => ANNOTATIONS.has(keyword));
}

export function isNothing(schema: JsonSchema): boolean {
  return schema.not !== undefined && isAnything(schema.not);
}

/** Every schema directly inside this one, except those under `$defs`. */
export function subschemasOf(schema: JsonSchema): JsonSchema[] {
  const found: JsonSchema[] = [];
  for (const keyword of SINGLE) if (schema[keyword]) found.push(schema[keyword]);
  for (const keyword of LISTS) if (schema[keyword]) found.push(...schema[keyword]);
  for (const keyword of MAPS) if (schema[keyword]) found.push(...Object.values(schema[keyword]));
  return found;
}

/** The schemas that judge the same value as this one, rather than a part of it. */
export function inPlaceSubschemasOf(schema: JsonSchema): JsonSchema[] {
  const { allOf, anyOf, not, dependentSchemas = {} } = schema;
  return [allOf, anyOf, not, schema.if, schema.then, schema.else, Object.values(dependentSchemas)].flatMap(
    (entry) => entry ?? [],
  );
}

/** A copy in which each of `subschemasOf(schema)` is replaced. */
export function mapSubschemas(schema: JsonSchema, replace: (child: JsonSchema) => JsonSchema): JsonSchema {
  const copy = { ...schema };
  for (const keyword of SINGLE) {
    const child = schema[keyword];
    if (child) copy[keyword] = replace(child);
  }
  for (const keyword of LISTS) {
    const children = schema[keyword];
    if (children) copy[keyword] = children.map((child) => replace(child));
  }
  for (const keyword of MAPS) {
    const children = schema[keyword];
    if (!children) continue;
    copy[keyword] = Object.fromEntries(Object.entries(children).map(([key, child]) => [key, replace(child)]));
  }
  return copy;
}

/** The name behind each `$ref` in this schema, once per use. */
export function referencesIn(
  schema: JsonSchema,
  children: (parent: JsonSchema) => JsonSchema[] = subschemasOf,
): string[] {
  const nested = children(schema).flatMap((child) => referencesIn(child, children));
  const name = referencedName(schema);
  return name === undefined ? nested : [name, ...nested];
}

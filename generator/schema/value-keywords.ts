import { formatNames } from 'ajv-formats/dist/formats.js';
import { hasType, type JsonSchema, type JsonType, typeKeyword, typeOfValue, typesOf } from './json-schema.js';
import { repairPattern } from './pattern.js';
import { isTrue, type RawSchema } from './raw-schema.js';

/** Reports that a keyword is left out, and with it some validation. */
export type Drop = (keyword: string, reason: string, hint: string) => void;

const TYPE_SPELLINGS: Readonly<Record<JsonType, RegExp>> = {
  string: /^(string|str|text|file|binary|byte|date|date-?time|uuid|url|uri|email|password)$/i,
  integer: /^(integer|u?int(8|16|32|64)?|long|short)$/i,
  number: /^(number|numeric|float(32|64)?|double|decimal)$/i,
  boolean: /^bool(ean)?$/i,
  object: /^(object|dict|map|hash)$/i,
  array: /^(array|list)$/i,
  null: /^null$/i,
};

/** Strict validators refuse a format they do not know, and a number's width tells a caller nothing. */
const STRING_FORMATS = new Set<string>(formatNames.filter((name) => !/^(int\d+|float|double)$/.test(name)));

const COUNTS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'] as const;
const BOUNDS = [
  ['minimum', 'exclusiveMinimum'],
  ['maximum', 'exclusiveMaximum'],
] as const;

/** The keywords that hold no other schema, repaired. */
export function valueKeywords(raw: RawSchema, drop: Drop): JsonSchema {
  const types = readTypes(raw, drop);
  const schema: JsonSchema = types.length > 0 ? { type: typeKeyword(types) } : {};
  const admits = (...wanted: JsonType[]): boolean =>
    types.length === 0 || wanted.some((type) => types.includes(type));

  Object.assign(schema, allowedValues(raw, types, drop));
  if (admits('string')) Object.assign(schema, stringKeywords(raw, drop));
  if (admits('number', 'integer')) Object.assign(schema, numberKeywords(raw, types, drop));
  if (admits('array') && isTrue(raw.uniqueItems)) schema.uniqueItems = true;
  for (const keyword of COUNTS) {
    const type = keyword.endsWith('Length') ? 'string' : keyword.endsWith('Items') ? 'array' : 'object';
    const count = admits(type) ? readCount(raw, keyword, drop) : undefined;
    if (count === undefined || (count === 0 && keyword.startsWith('min'))) continue;
    schema[keyword] = count;
  }
  return schema;
}

export function annotations(raw: RawSchema, constraints: JsonSchema): JsonSchema {
  const schema: JsonSchema = {};
  // A title only repeats the name, except on a constant, where it is the label of a choice.
  if (typeof raw.title === 'string' && 'const' in constraints) schema.title = raw.title;
  if (typeof raw.description === 'string' && raw.description !== '') schema.description = raw.description;
  if (raw.default !== undefined && raw.default !== null && isJson(raw.default)) {
    const value = asType(raw.default, typesOf(constraints));
    if (hasType(value, typesOf(constraints))) schema.default = value;
  }
  if (isTrue(raw.deprecated)) schema.deprecated = true;
  if (isTrue(raw.writeOnly)) schema.writeOnly = true;
  return schema;
}

export function readCount(raw: RawSchema, keyword: string, drop: Drop): number | undefined {
  const count = readNumber(raw, keyword, drop);
  if (count === undefined || (Number.isInteger(count) && count >= 0)) return count;
  drop(keyword, 'it is not a count', 'Write a whole number, zero or more.');
  return undefined;
}

/** An `enum` of single values written on an array is meant for its items. */
export function hasMisplacedEnum(raw: RawSchema): boolean {
  return raw.type === 'array' && Array.isArray(raw.enum) && !raw.enum.some(Array.isArray);
}

function readTypes(raw: RawSchema, drop: Drop): JsonType[] {
  if (raw.type === undefined || raw.type === 'any') return [];
  const known = Object.keys(TYPE_SPELLINGS) as JsonType[];
  // YAML reads an unquoted `null` as the value, which String() turns back into the name.
  const types = [raw.type]
    .flat()
    .map((name) =>
      known.find(
        (type) => (name === null || typeof name !== 'object') && TYPE_SPELLINGS[type].test(`${name}`),
      ),
    );
  if (raw.type !== null && types.every((type) => type !== undefined)) return types;
  drop('type', `${JSON.stringify(raw.type)} is not a type`, `Use one of ${known.join(', ')}.`);
  return [];
}

function allowedValues(raw: RawSchema, types: JsonType[], drop: Drop): JsonSchema {
  const keyword = raw.const === undefined ? 'enum' : 'const';
  const written = keyword === 'const' ? [raw.const] : raw.enum;
  if (written === undefined || hasMisplacedEnum(raw)) return {};
  if (!Array.isArray(written) || written.length === 0 || !isJson(written)) {
    drop(keyword, 'it lists no usable values', 'List at least one JSON value.');
    return {};
  }
  const repaired = written.map((value) => asType(value, types));
  const values = [...new Map(repaired.map((value) => [JSON.stringify(value), value])).values()];
  // The listed values say more than the type does, so the type gives way.
  const strays = values.filter((value) => !hasType(value, types)).map(typeOfValue);
  return {
    ...(strays.length > 0 && { type: typeKeyword([...types, ...strays]) }),
    ...(keyword === 'const' ? { const: values[0] } : { enum: values }),
  };
}

/** Undoes quotes that a spec forgot or added: `1` for a string, `"1"` for an integer. */
function asType(value: unknown, types: JsonType[]): unknown {
  if (hasType(value, types) || typeof value === 'object') return value;
  const text = String(value);
  const readings = [text, toNumber(text), text === 'true' || (text === 'false' ? false : undefined)];
  return readings.find((reading) => reading !== undefined && hasType(reading, types)) ?? value;
}

function stringKeywords(raw: RawSchema, drop: Drop): JsonSchema {
  const schema: JsonSchema = {};
  const format = raw.type === 'file' ? 'binary' : (raw.format ?? raw.type);
  if (typeof format === 'string' && STRING_FORMATS.has(format)) schema.format = format;
  if (typeof raw.contentEncoding === 'string') schema.contentEncoding = raw.contentEncoding;
  if (typeof raw.contentMediaType === 'string') schema.contentMediaType = raw.contentMediaType;
  if (raw.pattern === undefined || raw.pattern === '') return schema;
  const pattern = typeof raw.pattern === 'string' ? repairPattern(raw.pattern) : undefined;
  if (pattern !== undefined) schema.pattern = pattern;
  else drop('pattern', 'it is not a JavaScript regular expression', 'Rewrite it in ECMA-262 syntax.');
  return schema;
}

function numberKeywords(raw: RawSchema, types: JsonType[], drop: Drop): JsonSchema {
  const schema: JsonSchema = {};
  const onlyIntegers = types.includes('integer') && !types.includes('number');
  const keep = (keyword: (typeof BOUNDS)[number][number], bound: number | undefined): void => {
    if (bound === undefined) return;
    // The limits of a 64-bit integer add nothing: integers beyond 2^53 are refused anyway.
    const outward = /min/i.test(keyword) ? -bound : bound;
    if (!onlyIntegers || outward <= Number.MAX_SAFE_INTEGER) schema[keyword] = bound;
  };
  for (const [inclusive, exclusive] of BOUNDS) {
    keep(isTrue(raw[exclusive]) ? exclusive : inclusive, readNumber(raw, inclusive, drop));
    const isFlag = isTrue(raw[exclusive]) || raw[exclusive] === false || raw[exclusive] === 'false';
    if (!isFlag) keep(exclusive, readNumber(raw, exclusive, drop));
  }
  const step = readNumber(raw, 'multipleOf', drop);
  if (step !== undefined && step > 0) schema.multipleOf = step;
  else if (step !== undefined) drop('multipleOf', 'it is not above zero', 'Write a positive number.');
  return schema;
}

function readNumber(raw: RawSchema, keyword: string, drop: Drop): number | undefined {
  const written = raw[keyword];
  if (written === undefined || written === null) return undefined;
  const number = typeof written === 'object' ? undefined : toNumber(String(written));
  if (number === undefined) drop(keyword, 'it is not a number', 'Write a finite number.');
  return number;
}

function toNumber(text: string): number | undefined {
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))
    ? Number(text)
    : undefined;
}

/** YAML can also spell infinities, which JSON would turn into `null`. */
function isJson(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).every(isJson);
  return typeof value !== 'number' || Number.isFinite(value);
}

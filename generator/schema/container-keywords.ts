import { isAnything, type JsonSchema } from './json-schema.js';
import { repairPattern } from './pattern.js';
import { isRawSchema, isTrue, listOf, type RawSchema } from './raw-schema.js';
import { type Drop, hasMisplacedEnum, readCount } from './value-keywords.js';

/** One schema under normalisation, and the means to normalise those inside it. */
export interface Site {
  raw: RawSchema;
  /** Properties that are not inputs. */
  omitted: ReadonlySet<string>;
  drop: Drop;
  /** Normalises the schema of a part of the value. */
  child(raw: unknown, ...keys: (string | number)[]): JsonSchema;
  /** Normalises another schema for the same value. */
  branch(raw: unknown, ...keys: (string | number)[]): JsonSchema;
}

export function arrayKeywords({ raw, child, drop }: Site): JsonSchema {
  const schema: JsonSchema = {};
  const isDraft4Tuple = Array.isArray(raw.items);
  const [tupleKey, restKey] = isDraft4Tuple ? ['items', 'additionalItems'] : ['prefixItems', 'items'];
  const tuple = listOf(raw[tupleKey]).map((item, index) => child(item, tupleKey, index));
  if (tuple.length > 0) schema.prefixItems = tuple;

  const rest = raw[restKey];
  const items = hasMisplacedEnum(raw) ? { enum: raw.enum, ...(isRawSchema(rest) && rest) } : rest;
  if (items !== undefined) schema.items = child(items, restKey);

  if (raw.contains !== undefined) {
    schema.contains = child(raw.contains, 'contains');
    for (const keyword of ['minContains', 'maxContains'] as const) {
      const count = readCount(raw, keyword, drop);
      if (count !== undefined) schema[keyword] = count;
    }
  }
  return schema;
}

export function objectKeywords(site: Site): JsonSchema {
  const { raw, child, omitted } = site;
  const schema: JsonSchema = {};
  const properties = entriesOf(site, 'properties').filter(([name]) => !omitted.has(name));
  if (properties.length > 0) {
    schema.properties = Object.fromEntries(
      properties.map(([name, property]) => [name, child(property, 'properties', name)]),
    );
  }
  const flagged = properties.filter(([, property]) => isRawSchema(property) && isTrue(property.required));
  const required = [...new Set([...requiredNames(site), ...flagged.map(([name]) => name)])];
  if (required.length > 0) schema.required = required;
  if (raw.propertyNames !== undefined) schema.propertyNames = child(raw.propertyNames, 'propertyNames');
  return { ...schema, ...otherProperties(site), ...dependencies(site) };
}

function requiredNames({ raw, omitted, drop }: Site): string[] {
  // A boolean belongs to the parent, which reads it as a flag on its property.
  if (['true', 'false', true, false, null, undefined].includes(raw.required as string)) return [];
  const names = [raw.required].flat();
  if (names.some((name) => typeof name === 'object')) {
    drop('required', 'it is not a list of names', 'List the names of the required properties.');
    return [];
  }
  return names.map(String).filter((name) => !omitted.has(name));
}

function otherProperties(site: Site): JsonSchema {
  const { raw, child, drop } = site;
  const patterns: [string, JsonSchema][] = [];
  let complete = true;
  for (const [written, property] of entriesOf(site, 'patternProperties')) {
    const pattern = repairPattern(written);
    if (pattern !== undefined) patterns.push([pattern, child(property, 'patternProperties', written)]);
    else {
      complete = false;
      const reason = `${JSON.stringify(written)} is not a JavaScript regular expression`;
      drop('patternProperties', reason, 'Rewrite it in ECMA-262 syntax.');
    }
  }
  const schema: JsonSchema = patterns.length > 0 ? { patternProperties: Object.fromEntries(patterns) } : {};
  // Without one of the patterns, the keys that it admits would count as additional.
  if (!complete || raw.additionalProperties === undefined) return schema;
  if (raw.additionalProperties === false || raw.additionalProperties === 'false') {
    return { ...schema, additionalProperties: false };
  }
  const rest = isTrue(raw.additionalProperties)
    ? {}
    : child(raw.additionalProperties, 'additionalProperties');
  return { ...schema, additionalProperties: rest };
}

function dependencies(site: Site): JsonSchema {
  const names: [string, string[]][] = [];
  const schemas: [string, JsonSchema][] = [];
  for (const keyword of ['dependencies', 'dependentRequired', 'dependentSchemas']) {
    for (const [trigger, needs] of entriesOf(site, keyword)) {
      if (Array.isArray(needs)) {
        const needed = needs.filter((name) => typeof name === 'string' && !site.omitted.has(name));
        names.push([trigger, [...new Set<string>(needed)]]);
      } else {
        const schema = site.branch(needs, keyword, trigger);
        if (!isAnything(schema)) schemas.push([trigger, schema]);
      }
    }
  }
  return {
    ...(names.length > 0 && { dependentRequired: Object.fromEntries(names) }),
    ...(schemas.length > 0 && { dependentSchemas: Object.fromEntries(schemas) }),
  };
}

function entriesOf({ raw, drop }: Site, keyword: string): [string, unknown][] {
  const map = raw[keyword];
  if (isRawSchema(map)) return Object.entries(map);
  // PHP writes an empty map as `[]`.
  const isEmpty = map === undefined || map === null || (Array.isArray(map) && map.length === 0);
  if (!isEmpty) drop(keyword, 'it is not a map', 'Write an object with one entry per name.');
  return [];
}

import { isDeepStrictEqual } from 'node:util';
import {
  annotationsOf,
  constraintsOf,
  isAnything,
  isNothing,
  type JsonSchema,
  type JsonType,
  propertyOf,
  typeKeyword,
  typesOf,
} from './json-schema.js';

type Keyword = keyof JsonSchema;

/** Keywords that only mean something together, so they move together. */
const GROUPS: readonly (readonly Keyword[])[] = [
  ['if', 'then', 'else'],
  ['prefixItems', 'items'],
  ['contains', 'minContains', 'maxContains'],
];

/**
 * One schema for the values that fit both; the second one's annotations win. What cannot be said in one
 * object stays behind in `allOf`. A closed object admits the other side's properties as well: that is
 * what a spec means when it extends one, although a validator would refuse every value.
 */
export function intersect(first: JsonSchema, second: JsonSchema): JsonSchema {
  const notes = { ...annotationsOf(first), ...annotationsOf(second) };
  const [left, right] = [constraintsOf(first), constraintsOf(second)];
  if (isAnything(right) || isDeepStrictEqual(left, right)) return { ...left, ...notes };
  if (isAnything(left)) return { ...right, ...notes };
  if (left.$ref || right.$ref) return { allOf: [left, right], ...notes };

  const merged: JsonSchema = { ...left };
  const leftovers: JsonSchema[] = [];
  const groups = new Set(
    (Object.keys(right) as Keyword[]).map(
      (keyword) => GROUPS.find((group) => group.includes(keyword)) ?? [keyword],
    ),
  );
  for (const group of groups) {
    const [ours, theirs] = [pick(left, group), pick(right, group)];
    const both = isAnything(ours) || isDeepStrictEqual(ours, theirs) ? theirs : reconcile(ours, theirs);
    if (both) Object.assign(merged, both);
    else leftovers.push(theirs);
  }
  const impossible = [merged.type, merged.enum].some((list) => Array.isArray(list) && list.length === 0);
  if (impossible || isNothing(left) || isNothing(right)) return { not: {}, ...notes };
  if (leftovers.length > 0) merged.allOf = [...(merged.allOf ?? []), ...leftovers];
  return { ...merged, ...notes };
}

/** The same schema, admitting `null` too. */
export function orNull(schema: JsonSchema): JsonSchema {
  if (schema.$ref || schema.allOf || schema.not || schema.if || 'const' in schema) {
    return { anyOf: [constraintsOf(schema), { type: 'null' }], ...annotationsOf(schema) };
  }
  const result = { ...schema };
  if (schema.type) result.type = typeKeyword([...typesOf(schema), 'null']);
  if (schema.enum && !schema.enum.includes(null)) result.enum = [...schema.enum, null];
  if (schema.anyOf && !schema.anyOf.some(isNull)) result.anyOf = [...schema.anyOf, { type: 'null' }];
  return result;
}

/** The plainest schema for the values that fit any branch. */
export function union(branches: readonly JsonSchema[]): JsonSchema {
  if (branches.some(isAnything)) return {};
  const possible = branches
    .flatMap((branch) => (branch.anyOf && Object.keys(branch).length === 1 ? branch.anyOf : [branch]))
    .filter((branch) => !isNothing(branch));
  const distinct = [...new Map(possible.map((branch) => [JSON.stringify(branch), branch])).values()];
  const [only, ...others] = distinct.filter((branch) => !isNull(branch));
  if (!only) return distinct[0] ?? { not: {} };
  if (others.length > 0) return { anyOf: distinct };
  return distinct.length > 1 ? orNull(only) : only;
}

function isNull(schema: JsonSchema): boolean {
  const constraints = constraintsOf(schema);
  return [{ type: 'null' }, { enum: [null] }, { const: null }].some((form) =>
    isDeepStrictEqual(constraints, form),
  );
}

function pick(schema: JsonSchema, keywords: readonly Keyword[]): JsonSchema {
  return Object.fromEntries(keywords.filter((key) => key in schema).map((key) => [key, schema[key]]));
}

/** Both sides hold different values for one keyword or group. */
function reconcile(ours: JsonSchema, theirs: JsonSchema): JsonSchema | undefined {
  if (ours.type) return { type: typeKeyword(typesOf(ours).flatMap((type) => narrow(type, typesOf(theirs)))) };
  if (ours.enum) {
    return {
      enum: ours.enum.filter((value) => theirs.enum?.some((other) => isDeepStrictEqual(value, other))),
    };
  }
  if (ours.required) return { required: [...new Set([...ours.required, ...(theirs.required ?? [])])] };
  if (ours.allOf) return { allOf: [...ours.allOf, ...(theirs.allOf ?? [])] };
  if (ours.properties) return { properties: mergeMaps(ours.properties, theirs.properties) };
  if (ours.patternProperties) {
    return { patternProperties: mergeMaps(ours.patternProperties, theirs.patternProperties) };
  }
  if (ours.additionalProperties !== undefined) {
    const [first, second] = [ours.additionalProperties, theirs.additionalProperties];
    return { additionalProperties: first && second ? intersect(first, second) : false };
  }
  if (ours.items && theirs.items && !ours.prefixItems && !theirs.prefixItems) {
    return { items: intersect(ours.items, theirs.items) };
  }
  const [keyword, value] = Object.entries(ours)[0] ?? [];
  const other = theirs[keyword as Keyword];
  if (!keyword || keyword === 'multipleOf' || keyword === 'const') return undefined;
  if (typeof value !== 'number' || typeof other !== 'number') return undefined;
  return { [keyword]: /min/i.test(keyword) ? Math.max(value, other) : Math.min(value, other) };
}

function narrow(type: JsonType, others: readonly JsonType[]): JsonType[] {
  if (others.includes(type)) return [type];
  const counterpart = type === 'number' ? 'integer' : type === 'integer' ? 'number' : undefined;
  return counterpart && others.includes(counterpart) ? ['integer'] : [];
}

function mergeMaps(
  ours: Record<string, JsonSchema>,
  theirs: Record<string, JsonSchema> = {},
): Record<string, JsonSchema> {
  const merged = Object.entries(theirs).map(([name, schema]): [string, JsonSchema] => [
    name,
    intersect(propertyOf({ properties: ours }, name) ?? {}, schema),
  ]);
  return Object.fromEntries([...Object.entries(ours), ...merged]);
}

import { EACH, formatPath, parsePath, type Segment } from '../../templates/runtime/paths.js';
import { type At, closeName, suggestion } from '../at.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import {
  isAnything,
  type JsonSchema,
  type JsonType,
  propertyOf,
  referencedName,
  typesOf,
} from '../schema/json-schema.js';

/** Starts the name of a property that only marks a schema as having an allowlist. */
export const MARK = '\0';

export function propertiesOf(schema: JsonSchema): [string, JsonSchema][] {
  return Object.entries(schema.properties ?? {}).filter(([name]) => !name.startsWith(MARK));
}

/** The plain schemas that a value of this one may follow. */
export function variantsOf(schema: JsonSchema, catalog: SchemaCatalog): JsonSchema[] {
  const resolved = catalog.resolve(schema);
  if (!resolved.anyOf?.length && !resolved.allOf?.length) return [resolved];
  const { anyOf = [], allOf = [], ...own } = resolved;
  const parts = [...anyOf, ...allOf].flatMap((part) => variantsOf(part, catalog));
  return own.properties || own.items ? [own, ...parts] : parts;
}

export interface Target {
  schema: JsonSchema;
  /** Every step of the path is required. */
  required: boolean;
}

interface Miss {
  name: string;
  known: string[];
}

function childIn(variant: JsonSchema, segment: Segment): JsonSchema | undefined {
  if (isAnything(variant)) return {};
  if (segment === EACH) return variant.items ?? (typesOf(variant).includes('array') ? {} : undefined);
  const isOpen = typesOf(variant).includes('object') && propertiesOf(variant).length === 0;
  return (
    propertyOf(variant, segment) ??
    (isOpen && variant.additionalProperties !== false ? (variant.additionalProperties ?? {}) : undefined)
  );
}

/** Through `[]` the target is a list, as the value at such a path is. */
export function findPath(
  schema: JsonSchema,
  [first, ...rest]: Segment[],
  catalog: SchemaCatalog,
): Target | Miss {
  if (first === undefined) return { schema, required: true };
  const variants = variantsOf(schema, catalog);
  const holders = variants.filter((variant) => childIn(variant, first));
  const outcomes = holders.map((holder) => ({
    holder,
    found: findPath(childIn(holder, first) ?? {}, rest, catalog),
  }));
  const { holder, found } = outcomes.find((outcome) => 'schema' in outcome.found) ?? outcomes[0] ?? {};
  if (!holder || !found) {
    const known = variants.flatMap((variant) => [
      ...propertiesOf(variant).map(([name]) => name),
      ...(variant.items ? ['[]'] : []),
    ]);
    return { name: formatPath([first]), known };
  }
  if (!('schema' in found)) return found;
  if (first === EACH) return { schema: { ...holder, items: found.schema }, required: true };
  return { schema: found.schema, required: found.required && (holder.required?.includes(first) ?? false) };
}

/** The usual slips are a missing or needless first step, as with `body.`, and a missing `[]`. */
function pathHint(schema: JsonSchema, path: Segment[], miss: Miss, catalog: SchemaCatalog): string {
  const steps = path.map((_, index) => index);
  const candidates: Segment[][] = [
    ...['path', 'query', 'header', 'body', ''].map((part) => [...(part ? [part] : []), ...path.slice(1)]),
    ...['path', 'query', 'header', 'body'].map((part) => [part, ...path]),
    ...steps.map((index): Segment[] => path.toSpliced(index, 0, EACH)),
  ];
  const meant = candidates.find(
    (other) => other.at(-1) === path.at(-1) && 'schema' in findPath(schema, other, catalog),
  );
  if (meant && !closeName(miss.name, miss.known)) return `Did you mean "${formatPath(meant)}"?`;
  return miss.known.length > 0
    ? suggestion(miss.name, miss.known)
    : 'Remove it, or add the field to the spec.';
}

/** Reports a path that the schema does not have. `what` names the schema in that message. */
export function schemaAt(
  schema: JsonSchema,
  path: string,
  catalog: SchemaCatalog,
  at: At,
  what: string,
): Target | undefined {
  const found = findPath(schema, parsePath(path), catalog);
  if ('schema' in found) return found;
  const hint = pathHint(schema, parsePath(path), found, catalog);
  return at.error('unknown-field', `${what} has no ${JSON.stringify(path)}.`, hint);
}

/** The declared fields of a value, from all of its variants. The first to have a name gives its schema. */
export function declaredFields(schema: JsonSchema, catalog: SchemaCatalog): Map<string, JsonSchema> {
  const fields = new Map<string, JsonSchema>();
  for (const [name, field] of variantsOf(schema, catalog).flatMap(propertiesOf)) {
    if (!fields.has(name)) fields.set(name, field);
  }
  return fields;
}

export function itemsOf(schema: JsonSchema, catalog: SchemaCatalog): JsonSchema | undefined {
  return variantsOf(schema, catalog).find(({ items }) => items)?.items;
}

/** The types that a value may have. Empty when it may be anything. */
export function possibleTypes(schema: JsonSchema, catalog: SchemaCatalog): JsonType[] {
  const variants = variantsOf(schema, catalog);
  return variants.some(({ type }) => type === undefined) ? [] : [...new Set(variants.flatMap(typesOf))];
}

/** The component that a schema stands for, as the spec spells it. A nullable one counts too. */
export function componentOf(schema: JsonSchema, catalog: SchemaCatalog): string | undefined {
  const [only, other] = schema.anyOf?.filter(({ type }) => type !== 'null') ?? [schema];
  const name = only && !other ? referencedName(only) : undefined;
  return name === undefined ? undefined : catalog.componentOf(name);
}

import type { MaskRule } from '../../templates/runtime/mask.js';
import { EACH, formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { Field, Rules, Shape, Shapes } from '../../templates/runtime/shape.js';
import type { At } from '../at.js';
import { isObject, setChild, valueAt } from '../load/pointer.js';
import type { ServerFile } from '../overrides/server-file.js';
import { type SchemaCatalog, UnusableSchema } from '../schema/catalog.js';
import {
  type JsonSchema,
  propertyOf,
  referencedName,
  referenceTo,
  subschemasOf,
} from '../schema/json-schema.js';
import { refuseKeys } from './refusals.js';
import { MARK, propertiesOf, schemaAt, variantsOf } from './schema-paths.js';

export interface Allowed {
  field: Field;
  schema: JsonSchema;
}

/**
 * A copy of the document in which each allowlisted schema has a marking property. `allOf` merges
 * properties and forgets names, so this is what lets an allowlist follow its schema into an extension.
 */
export function markAllowlists(document: unknown, redact: ServerFile['redact']): unknown {
  const schemas = valueAt(document, ['components', 'schemas']);
  if (!redact || !isObject(document) || !isObject(schemas)) return document;
  const marked = { ...schemas };
  for (const name of Object.keys(redact)) {
    const schema = valueAt(schemas, [name]);
    if (!isObject(schema)) continue;
    const properties = { ...(isObject(schema.properties) && schema.properties), [MARK + name]: {} };
    setChild(marked, name, { ...schema, properties });
  }
  return { ...document, components: { ...(document.components as object), schemas: marked } };
}

/** Works out what may leave of each schema. */
export class Redactor {
  readonly catalog: SchemaCatalog;
  readonly #components: string[];
  readonly #allowlists = new Map<string, Allowed[]>();
  /** Objects that an override describes, with the fields that it names. */
  readonly #declared = new WeakMap<JsonSchema, Allowed[]>();
  readonly #guarded = new Map<string, boolean>();
  readonly #sensitive = new Map<string, boolean>();
  readonly #used = new Set<string>();

  constructor(
    catalog: SchemaCatalog,
    components: string[],
    redact: ServerFile['redact'],
    at: At | undefined,
  ) {
    this.catalog = catalog;
    this.#components = components;
    for (const [component, entries] of at ? Object.entries(redact ?? {}) : []) {
      const where = (at as At).in('redact', component);
      const schema = this.component(component, where);
      const allowed = entries.flatMap((entry, index) =>
        (typeof entry === 'string' ? [[entry, {}] as const] : Object.entries(entry)).flatMap(([to, rule]) => {
          const field: Field = { to, ...(typeof rule === 'string' ? { from: rule } : rule) };
          if (field.isSet) refuseKeys(field, ['cutInLists'], 'beside "isSet"', where.in(index, to));
          else refuseKeys(field, ['except'], 'without "isSet: true"', where.in(index, to));
          const found =
            schema && schemaAt(schema, field.from ?? to, catalog, where.in(index), `The schema ${component}`);
          return found ? [{ field, schema: field.isSet ? { type: 'boolean' as const } : found.schema }] : [];
        }),
      );
      this.#allowlists.set(component, allowed);
    }
  }

  component(name: string, at: At): JsonSchema | undefined {
    if (!this.#components.includes(name)) return at.unknown('schema', name, this.#components);
    try {
      const schema = referenceTo(this.catalog.nameOf(name));
      this.catalog.reachable([schema]);
      return schema;
    } catch (error) {
      if (!(error instanceof UnusableSchema)) throw error;
      return at.error('unusable-schema', error.message, 'Fix it in the spec.');
    }
  }

  /** An object of which exactly these fields leave. */
  declare(allowed: Allowed[]): JsonSchema {
    const schema: JsonSchema = { type: 'object' };
    this.#declared.set(schema, [...new Map(allowed.map((entry) => [entry.field.to, entry])).values()]);
    return schema;
  }

  /** What leaves of an object: its allowlist, or else every declared field that is no secret. */
  fieldsOf(schema: JsonSchema): Allowed[] {
    const declared = variantsOf(schema, this.catalog).flatMap(propertiesOf);
    const open = declared.filter(([, property]) => !this.#isSecret(property));
    return (
      this.allowlistOf(schema) ??
      open.map(([name, property]) => ({ field: { to: formatPath([name]) }, schema: property }))
    );
  }

  /** In a union, a field leaves only if every variant that has it allows it. */
  allowlistOf(schema: JsonSchema): Allowed[] | undefined {
    const lists = variantsOf(schema, this.catalog).flatMap((variant) => {
      const allowed = this.#declared.get(variant) ?? this.#marked(variant);
      return allowed ? [{ variant, allowed }] : [];
    });
    if (lists.length < 2) return lists[0]?.allowed;
    const all = new Map(lists.flatMap(({ allowed }) => allowed).map((entry) => [entry.field.to, entry]));
    return [...all.values()].filter(({ field }) => {
      const [top] = parsePath(field.from ?? field.to);
      return lists.every(
        ({ variant, allowed }) =>
          top === EACH ||
          !propertyOf(variant, top ?? '') ||
          allowed.some((entry) => entry.field.to === field.to),
      );
    });
  }

  /** Undefined when the value may leave whole. */
  shapeOf(schema: JsonSchema): Shape | undefined {
    const name = referencedName(schema);
    if (name === undefined) return this.#rulesOf(schema);
    if (!this.#isGuarded(name)) return undefined;
    this.#used.add(name);
    return name;
  }

  /** The table behind every name that `shapeOf` has given. */
  shapes(): Shapes {
    const entries: [string, Rules][] = [];
    for (const name of this.#used)
      entries.push([name, this.#rulesOf(this.catalog.resolve(referenceTo(name))) ?? {}]);
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  #marked(variant: JsonSchema): Allowed[] | undefined {
    const marks = Object.keys(variant.properties ?? {})
      .filter((name) => name.startsWith(MARK))
      .map((name) => name.slice(1));
    const bases = marks.flatMap((mark) =>
      this.catalog.basesOf(this.catalog.nameOf(mark)).filter((base) => base !== mark),
    );
    const own = marks.filter((mark) => !bases.includes(mark));
    return marks.length > 0 ? own.flatMap((mark) => this.#allowlists.get(mark) ?? []) : undefined;
  }

  #rulesOf(schema: JsonSchema): Rules | undefined {
    const variants = variantsOf(schema, this.catalog);
    const combined = (schemas: JsonSchema[]): Shape | undefined => {
      if (schemas.length < 2) return schemas[0] && this.shapeOf(schemas[0]);
      const all = schemas.flatMap((part) => this.shapeOf(part) ?? []);
      return all.length > 1 ? { all } : all[0];
    };
    const items = combined(
      variants.flatMap((variant) => [
        ...(variant.prefixItems ?? []),
        ...(variant.items ? [variant.items] : []),
      ]),
    );
    const allowed = this.allowlistOf(schema);
    if (allowed) {
      const only = allowed.map(({ field, schema: source }) => {
        const shape = this.shapeOf(source);
        return shape === undefined && Object.keys(field).length === 1 ? field.to : { ...field, shape };
      });
      return { only, items };
    }
    const declared = variants.flatMap(propertiesOf);
    const hide = [
      ...new Set(declared.filter(([, property]) => this.#isSecret(property)).map(([name]) => name)),
    ];
    const byName = new Map<string, JsonSchema[]>();
    for (const [name, property] of declared) byName.set(name, [...(byName.get(name) ?? []), property]);
    const rest = combined(
      variants.flatMap((variant) => [
        ...Object.values(variant.patternProperties ?? {}),
        ...(variant.additionalProperties ? [variant.additionalProperties] : []),
      ]),
    );
    const fields = [...byName].flatMap(([name, schemas]) => {
      const shape = combined(schemas) ?? (rest && {});
      return shape && !hide.includes(name) ? [[name, shape] as const] : [];
    });
    if (!items && !rest && hide.length + fields.length === 0) return undefined;
    return {
      hide: hide.length > 0 ? hide : undefined,
      fields: fields.length > 0 ? Object.fromEntries(fields) : undefined,
      rest,
      items,
    };
  }

  #isSecret(property: JsonSchema): boolean {
    const { writeOnly, items } = this.catalog.resolve(property);
    return writeOnly === true || (items !== undefined && this.catalog.resolve(items).writeOnly === true);
  }

  #isGuarded(name: string): boolean {
    const holds = (schema: JsonSchema): boolean =>
      schema.writeOnly === true ||
      Object.keys(schema.properties ?? {}).some((key) => key.startsWith(MARK)) ||
      subschemasOf(schema).some(holds);
    const isSensitive = (reached: string): boolean => {
      if (!this.#sensitive.has(reached)) this.#sensitive.set(reached, holds(this.catalog.get(reached)));
      return this.#sensitive.get(reached) === true;
    };
    if (!this.#guarded.has(name))
      this.#guarded.set(name, this.catalog.reachable([referenceTo(name)]).some(isSensitive));
    return this.#guarded.get(name) === true;
  }
}

export function maskOf({ mask }: ServerFile): MaskRule | undefined {
  return mask === true ? {} : mask || undefined;
}

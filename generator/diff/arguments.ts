// Finds the values that one schema accepted and another refuses.
import { EACH, formatPath, type Segment } from '../../templates/runtime/paths.js';
import { propertiesOf, variantsOf } from '../model/schema-paths.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import {
  coversType,
  hasType,
  type JsonSchema,
  propertyOf,
  referencedName,
  typesOf,
} from '../schema/json-schema.js';

const FLOORS = [
  'minimum',
  'exclusiveMinimum',
  'minLength',
  'minItems',
  'minProperties',
  'minContains',
] as const;
const CEILINGS = [
  'maximum',
  'exclusiveMaximum',
  'maxLength',
  'maxItems',
  'maxProperties',
  'maxContains',
] as const;
/** Any new value of these may refuse what passed before. */
const RULES = ['pattern', 'format', 'multipleOf', 'uniqueItems'] as const;
const NESTED_RULES = [
  'prefixItems',
  'contains',
  'patternProperties',
  'propertyNames',
  'dependentRequired',
  'dependentSchemas',
  'not',
  'if',
  'then',
  'else',
] as const;

export interface Change {
  code: string;
  path: string;
  /** Goes on from the argument's name, as in "is now required". */
  text: string;
  breaks: boolean;
}

function valuesOf(schema: JsonSchema): unknown[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return schema.enum ?? (schema.type === 'null' ? [null] : undefined);
}

function listed(values: unknown[]): string {
  return values.map((value) => JSON.stringify(value)).join(', ');
}

export class InputComparison {
  /** The pairs of named schemas that are being compared, so that a recursive one ends. */
  readonly #open = new Set<string>();
  readonly #unchanged = new Set<string>();

  constructor(
    private readonly before: SchemaCatalog,
    private readonly after: SchemaCatalog,
  ) {}

  changes(old: JsonSchema, now: JsonSchema, path: Segment[] = []): Change[] {
    const isNamed = referencedName(old) !== undefined && referencedName(now) !== undefined;
    const key = isNamed ? JSON.stringify([old, now]) : undefined;
    if (key !== undefined && (this.#open.has(key) || this.#unchanged.has(key))) return [];
    if (key !== undefined) this.#open.add(key);
    const found = this.#ofVariants(variantsOf(old, this.before), variantsOf(now, this.after), path);
    const [was, is] = [this.before.resolve(old).default, this.after.resolve(now).default];
    if (JSON.stringify(was) !== JSON.stringify(is)) {
      const text = is === undefined ? 'no longer has a default' : `now defaults to ${listed([is])}`;
      found.push({ code: 'default-changed', path: formatPath(path), text, breaks: false });
    }
    if (key !== undefined) this.#open.delete(key);
    if (key !== undefined && found.length === 0) this.#unchanged.add(key);
    return found;
  }

  /** Each old variant, type by type, is held against the new one that suits it best. */
  #ofVariants(old: JsonSchema[], now: JsonSchema[], path: Segment[]): Change[] {
    const narrowed = (text: string): Change[] => [
      { code: 'argument-narrowed', path: formatPath(path), text, breaks: true },
    ];
    const accepted = now.flatMap(typesOf).join(' or ');
    return old.flatMap((variant) => {
      const values = valuesOf(variant);
      const refused = values?.filter((value) => !now.some((other) => admits(other, value))) ?? [];
      if (refused.length > 0) return narrowed(`no longer takes ${listed(refused)}`);
      if (variant.type === undefined && !values && now.every(({ type }) => type))
        return narrowed(`must now be ${accepted}`);
      const types = variant.type === undefined ? [undefined] : typesOf(variant);
      return types.flatMap((type) => {
        const candidates = now.filter((other) => type === undefined || coversType(typesOf(other), type));
        if (candidates.length === 0) return values ? [] : narrowed(`must now be ${accepted}, not ${type}`);
        if (type === 'null') return [];
        const outcomes = candidates.map((other) => this.#ofPlain(variant, other, path));
        const cost = (changes: Change[]): number =>
          changes.reduce((sum, { breaks }) => sum + (breaks ? 1000 : 1), 0);
        return outcomes.sort((a, b) => cost(a) - cost(b))[0] ?? [];
      });
    });
  }

  #ofPlain(old: JsonSchema, now: JsonSchema, path: Segment[]): Change[] {
    const choices = valuesOf(old) ? undefined : valuesOf(now);
    const tightened = [
      ...FLOORS.filter(
        (key) => (now[key] ?? -Infinity) > (old[key] ?? (key.includes('imum') ? -Infinity : 0)),
      ),
      ...CEILINGS.filter((key) => (now[key] ?? Infinity) < (old[key] ?? Infinity)),
      // The format of a number only says how the app stores it.
      ...RULES.filter(
        (key) => now[key] && now[key] !== old[key] && (key !== 'format' || typesOf(now).includes('string')),
      ),
    ];
    const texts = [
      ...(choices ? [`now takes only ${listed(choices)}`] : []),
      ...tightened.map((key) => `now has ${key} ${listed([now[key]])}`),
      ...NESTED_RULES.filter((key) => now[key] && JSON.stringify(now[key]) !== JSON.stringify(old[key])).map(
        (key) => `has a new "${key}" rule`,
      ),
      ...(now.additionalProperties === false && old.additionalProperties !== false
        ? ['no longer takes undeclared fields']
        : []),
    ];
    return [
      ...texts.map((text) => ({ code: 'argument-narrowed', path: formatPath(path), text, breaks: true })),
      ...(now.items ? this.changes(old.items ?? {}, now.items, [...path, EACH]) : []),
      ...(now.additionalProperties && old.additionalProperties !== false
        ? this.changes(old.additionalProperties ?? {}, now.additionalProperties, [...path, '*'])
        : []),
      ...this.#ofFields(old, now, path),
    ];
  }

  #ofFields(old: JsonSchema, now: JsonSchema, path: Segment[]): Change[] {
    const change = (code: string, name: string, text: string, breaks: boolean): Change => ({
      code,
      path: formatPath([...path, name]),
      text,
      breaks,
    });
    const required = (now.required ?? []).filter((name) => !old.required?.includes(name));
    const added = propertiesOf(now).filter(([name]) => !propertyOf(old, name) && !required.includes(name));
    const isOpen = propertiesOf(now).length === 0 && now.additionalProperties !== false;
    return [
      ...propertiesOf(old).flatMap(([name, field]) => {
        const other = propertyOf(now, name);
        if (other) return this.changes(field, other, [...path, name]);
        return isOpen ? [] : [change('argument-removed', name, 'is gone', true)];
      }),
      ...required.map((name) =>
        change(
          'argument-required',
          name,
          propertyOf(old, name) ? 'is now required' : 'is new and required',
          true,
        ),
      ),
      ...added.map(([name]) => change('argument-added', name, 'is new', false)),
    ];
  }
}

function admits(schema: JsonSchema, value: unknown): boolean {
  const values = valuesOf(schema);
  return (
    hasType(value, typesOf(schema)) && (values?.some((one) => listed([one]) === listed([value])) ?? true)
  );
}

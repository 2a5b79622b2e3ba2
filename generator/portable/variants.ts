// Takes references and combinators out of one level of a schema.
import { intersect } from '../schema/combine.js';
import {
  annotationsOf,
  constraintsOf,
  hasType,
  isNothing,
  type JsonSchema,
  referencedName,
  typeKeyword,
  typeOfValue,
  typesOf,
} from '../schema/json-schema.js';

/** Unions multiply, inside each other and inside intersections. Beyond this many variants, only types are kept. */
const MOST_VARIANTS = 1000;
/** A branch with one of these says what a value is. Any other only adds a rule, such as "a or b is required". */
const SHAPING = ['$ref', 'type', 'properties', 'anyOf', 'allOf'] as const;

export function distinct(schemas: JsonSchema[]): JsonSchema[] {
  if (schemas.length < 2) return schemas;
  return [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()];
}

/** The values of an `enum` or a `const`. */
export function valuesOf(schema: JsonSchema): unknown[] | undefined {
  const values = schema.const === undefined ? schema.enum : [schema.const];
  return values?.filter((value) => hasType(value, typesOf(schema)));
}

function typesOnly(variants: JsonSchema[]): JsonSchema[] {
  const types = variants.map((one) => (one.type ? typesOf(one) : (valuesOf(one)?.map(typeOfValue) ?? [])));
  return types.some(({ length }) => length === 0) ? [{}] : [{ type: typeKeyword(types.flat()) }];
}

function product(left: JsonSchema[], right: JsonSchema[]): JsonSchema[] {
  const isLarge = left.length * right.length > MOST_VARIANTS;
  const [ours, theirs] = isLarge ? [typesOnly(left), typesOnly(right)] : [left, right];
  return ours.flatMap((one) => theirs.map((other) => intersect(one, other))).filter((one) => !isNothing(one));
}

/** Reads the parts of one standalone schema. */
export class Variants {
  readonly #definitions: Record<string, JsonSchema>;
  readonly #known = new Map<JsonSchema, JsonSchema[]>();

  constructor(definitions: Record<string, JsonSchema>) {
    this.#definitions = definitions;
  }

  /** What is written beside a reference wins. */
  annotationsOf(schema: JsonSchema): JsonSchema {
    const target = this.#targetOf(schema);
    return { ...(target && this.annotationsOf(target)), ...annotationsOf(schema) };
  }

  /**
   * Every value of the schema fits one of these. They have only the annotations of a union's branches, and an
   * `allOf` or `anyOf` that is left in one is a further rule, not a shape.
   */
  of(schema: JsonSchema): JsonSchema[] {
    const variants = this.#known.get(schema) ?? this.#find(schema);
    this.#known.set(schema, variants);
    return variants;
  }

  #find(schema: JsonSchema): JsonSchema[] {
    if (isNothing(schema)) return [];
    const { $ref, allOf = [], anyOf, ...own } = constraintsOf(schema);
    const target = this.#targetOf(schema);
    const factors = [...(target ? [target] : []), ...allOf].map((part) => this.of(part));
    if (!anyOf) return factors.reduce(product, [own]);
    const isRule = own.properties && !anyOf.some((branch) => SHAPING.some((keyword) => keyword in branch));
    if (isRule) return factors.reduce(product, [{ ...own, anyOf }]);
    return [...factors, this.#ofUnion(anyOf)].reduce(product, [own]);
  }

  #ofUnion(branches: JsonSchema[]): JsonSchema[] {
    const variants = distinct(
      branches.flatMap((branch) => {
        const [first, ...others] = this.of(branch);
        return first ? [{ ...this.annotationsOf(branch), ...first }, ...others] : [];
      }),
    );
    return variants.length > MOST_VARIANTS ? typesOnly(variants) : variants;
  }

  #targetOf(schema: JsonSchema): JsonSchema | undefined {
    const name = referencedName(schema);
    return name === undefined ? undefined : this.#definitions[name];
  }
}

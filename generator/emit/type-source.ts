import type { GlobalContext, SchemaObject } from 'openapi-typescript';
import { commentText, withVisibleStrings } from '../escape.js';
import { propertiesOf } from '../model/schema-paths.js';
import { isAnything, isNothing, type JsonSchema, referencedName, typesOf } from '../schema/json-schema.js';
import { transformSchemaObject, ts } from './compilers.js';

const CONTEXT = {
  emptyObjectsUnknown: true,
  discriminators: { objects: {}, refsHandled: [] },
  injectFooter: [],
  resolve: () => undefined,
} as unknown as GlobalContext;

const printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed });
const emptyFile = ts.createSourceFile('types.ts', '', ts.ScriptTarget.ESNext);

type Namer = (schemaName: string) => string;

/** Keeps what decides a type, with comments made safe. `#/Name` makes openapi-typescript write a plain name. */
function forTypes(schema: JsonSchema, nameOf: Namer): object | boolean {
  const child = (inner: JsonSchema): object | boolean => forTypes(inner, nameOf);
  const comment = schema.description ? { description: commentText(schema.description) } : {};
  const name = referencedName(schema);
  if (name !== undefined) return { $ref: `#/${nameOf(name)}`, ...comment };
  if (isNothing(schema)) return false;
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values?.length && values.every((value) => value === null || typeof value !== 'object'))
    return { enum: values, ...comment };

  const properties = propertiesOf(schema);
  const types = typesOf(schema).length === 0 && properties.length > 0 ? ['object'] : typesOf(schema);
  const typed = types.map((type) => {
    if (type === 'array')
      return { type, items: schema.items && !schema.prefixItems ? child(schema.items) : {} };
    if (type !== 'object') return { type };
    const { additionalProperties: rest, required } = schema;
    if (properties.length > 0)
      return {
        type,
        required,
        properties: Object.fromEntries(properties.map(([key, value]) => [key, child(value)])),
      };
    return {
      type,
      additionalProperties: rest && !isAnything(rest) && !schema.patternProperties ? child(rest) : true,
    };
  });
  const union = (options: (object | boolean)[]): (object | boolean)[] =>
    options.length > 1 ? [{ anyOf: options }] : options;
  const parts = [
    ...union(typed),
    ...union((schema.anyOf ?? []).map(child)),
    ...(schema.allOf ?? []).map(child),
  ].filter((part) => part !== false);
  return { ...(parts.length > 1 ? { allOf: parts } : (parts[0] as object | undefined)), ...comment };
}

/** The TypeScript type of a schema. */
export function typeSource(schema: JsonSchema, nameOf: Namer): string {
  const node = transformSchemaObject(forTypes(schema, nameOf) as SchemaObject, { path: '#/', ctx: CONTEXT });
  return withVisibleStrings(printer.printNode(ts.EmitHint.Unspecified, node, emptyFile));
}

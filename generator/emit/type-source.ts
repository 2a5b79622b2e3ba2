// TypeScript types for schemas, written by openapi-typescript.
import openapiTS, { type SchemaObject } from 'openapi-typescript';
import ts from 'typescript';
import { commentText, withVisibleStrings } from '../escape.js';
import { propertiesOf } from '../model/schema-paths.js';
import { isAnything, isNothing, type JsonSchema, referencedName, typesOf } from '../schema/json-schema.js';

/** Holds a type's name. A `$ref` would come out as `components['schemas']['Name']`. */
const NAME = 'x-type-name';

const printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed });
const emptyFile = ts.createSourceFile('types.ts', '', ts.ScriptTarget.ESNext);

type Namer = (schemaName: string) => string;
type Reduced = object | boolean;
export type TypeOf = (schema: JsonSchema) => string;

/** openapi-typescript's linter crashes on a property such as `valueOf`, so such a name passes with one more space. */
function isInherited(name: string): boolean {
  return name.trimStart() in Object.prototype;
}

function padded(name: string): string {
  return isInherited(name) ? ` ${name}` : name;
}

function unpadded(property: ts.PropertySignature): ts.PropertySignature {
  const { modifiers, name, questionToken, type } = property;
  if (!ts.isStringLiteral(name) || !isInherited(name.text)) return property;
  const real = ts.factory.createStringLiteral(name.text.slice(1));
  return ts.factory.createPropertySignature(modifiers, real, questionToken, type);
}

/** Keeps what decides a type, with comments made safe. */
function forTypes(schema: JsonSchema, nameOf: Namer, child: (inner: JsonSchema) => Reduced): Reduced {
  const comment = schema.description ? { description: commentText(schema.description) } : {};
  const name = referencedName(schema);
  if (name !== undefined) return { type: 'object', [NAME]: nameOf(name), ...comment };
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
        required: required?.map(padded),
        properties: Object.fromEntries(properties.map(([key, value]) => [padded(key), child(value)])),
      };
    return {
      type,
      additionalProperties: rest && !isAnything(rest) && !schema.patternProperties ? child(rest) : true,
    };
  });
  const union = (options: Reduced[]): Reduced[] => (options.length > 1 ? [{ anyOf: options }] : options);
  const parts = [
    ...union(typed),
    ...union((schema.anyOf ?? []).map(child)),
    ...(schema.allOf ?? []).map(child),
  ].filter((part) => part !== false);
  return { ...(parts.length > 1 ? { allOf: parts } : (parts[0] as object | undefined)), ...comment };
}

/** The types under `components.schemas`, in their order. */
function schemaTypesIn(nodes: readonly ts.Node[]): ts.TypeNode[] {
  const components = nodes.filter(ts.isInterfaceDeclaration).find(({ name }) => name.text === 'components');
  const schemas = components?.members
    .filter(ts.isPropertySignature)
    .find(({ name }) => ts.isIdentifier(name) && name.text === 'schemas')?.type;
  return schemas && ts.isTypeLiteralNode(schemas)
    ? schemas.members.filter(ts.isPropertySignature).flatMap(({ type }) => type ?? [])
    : [];
}

/** openapi-typescript takes a whole document, so the schemas go to it together, and are looked up afterwards. */
export async function typesFor(schemas: readonly JsonSchema[], nameOf: Namer): Promise<TypeOf> {
  const byJson = new Map<string, Reduced>();
  // Equal parts become one object, which its linter then looks at once.
  const reduce = (schema: JsonSchema): Reduced => {
    const reduced = forTypes(schema, nameOf, reduce);
    const json = JSON.stringify(reduced);
    if (!byJson.has(json)) byJson.set(json, reduced);
    return byJson.get(json) as Reduced;
  };
  const reducedOf = new Map(schemas.map((schema) => [schema, reduce(schema)]));
  const distinct = [...new Set(reducedOf.values())];
  const components = {
    schemas: Object.fromEntries(distinct.map((one, at) => [`T${at}`, one as SchemaObject])),
  };
  const nodes = await openapiTS(
    { openapi: '3.1.0', info: { title: 'Types', version: '1' }, components },
    {
      emptyObjectsUnknown: true,
      silent: true,
      transformProperty: unpadded,
      transform: (schema: SchemaObject & { [NAME]?: string }) =>
        schema[NAME] === undefined ? undefined : ts.factory.createTypeReferenceNode(schema[NAME]),
    },
  );
  const sources = new Map(
    schemaTypesIn(nodes).map((type, at) => [
      distinct[at],
      withVisibleStrings(printer.printNode(ts.EmitHint.Unspecified, type, emptyFile)),
    ]),
  );
  return (schema) => {
    const source = sources.get(reducedOf.get(schema));
    if (source === undefined) throw new Error('openapi-typescript wrote no type for a schema.');
    return source;
  };
}

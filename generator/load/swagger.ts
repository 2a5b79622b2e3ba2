import type { Diagnostics } from '../diagnostics.js';
import type { Pointer, Source } from '../source.js';
import { messageOf } from '../user-error.js';
import { type Encoding, METHODS } from './openapi.js';
import { childOf, isObject, type JsonObject, refOf, valueAt } from './pointer.js';

const MULTIPART = 'multipart/form-data';

const FORM_ENCODINGS: Record<string, Encoding> = {
  csv: { style: 'form', explode: false },
  ssv: { style: 'spaceDelimited', explode: false },
  pipes: { style: 'pipeDelimited', explode: false },
};

const SEPARATORS: Record<string, string> = { ssv: 'spaces', tsv: 'tabs', pipes: '"|"' };

/** Converts Swagger 2.0 to OpenAPI 3.0. Places still point into the original. */
export async function convertSwagger(
  source: Source<JsonObject>,
  diagnostics: Diagnostics,
): Promise<Source<JsonObject> | undefined> {
  // The bundle has these inlined where they are used.
  const { parameters: _parameters, responses: _responses, ...swagger } = structuredClone(source.value);
  const repairs = Object.entries(Object(swagger.paths)).flatMap(([path, item]) =>
    isObject(item) ? preparePath(item, ['paths', path], swagger.consumes) : [],
  );
  try {
    const value = await convert(swagger);
    for (const repair of repairs) repair(value);
    return { ...source, value, locate: (pointer) => source.locate(original(pointer, value, source.value)) };
  } catch (error) {
    diagnostics.error(
      source.locate(['swagger']),
      'unconvertible-swagger',
      `This Swagger 2.0 document cannot be converted to OpenAPI 3: ${messageOf(error)}`,
      'Correct what the invalid-spec warnings point to.',
    );
    return undefined;
  }
}

async function convert(swagger: JsonObject): Promise<JsonObject> {
  const { default: converter } = await import('swagger2openapi');
  const warn = console.warn;
  // The converter prints a stack trace before it rejects.
  console.warn = (): void => {};
  try {
    const { openapi } = await converter.convertObj(
      { ...swagger, swagger: '2.0' } as never,
      // `text` spares it a YAML dump of the document; `resolveInternal` keeps request bodies in place.
      { patch: true, warnOnly: true, refSiblings: 'preserve', resolveInternal: true, text: '-' } as never,
    );
    // It deletes the nulls of an enum and leaves holes, which JSON turns back into nulls.
    return JSON.parse(JSON.stringify(openapi));
  } finally {
    console.warn = warn;
  }
}

/** Puts back something that the converter would lose. */
type Repair = (converted: JsonObject) => void;

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function sameParameter(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return false;
  return a.in !== undefined && a.in === b.in && (a.in === 'body' || a.name === b.name);
}

/** Gives each operation its full list of parameters, since together they decide what its body is. */
function preparePath(item: JsonObject, at: Pointer, consumes: unknown): Repair[] {
  const shared = [item.parameters ?? []].flat();
  delete item.parameters;
  return METHODS.flatMap((method) => {
    const operation = item[method];
    if (!isObject(operation)) return [];
    const own = [operation.parameters ?? []].flat();
    const inherited = shared.filter((parameter) => !own.some((other) => sameParameter(parameter, other)));
    const all = [...structuredClone(inherited), ...own];
    const usable = all.filter(isConvertible);
    for (const parameter of usable) joinByHand(parameter);
    operation.parameters = usable;

    const fields = usable.filter((parameter) => parameter.in === 'formData');
    const declared = [operation.consumes ?? consumes ?? []].flat();
    const multipart = declared.some(
      (type) => typeof type === 'string' && type.toLowerCase().startsWith(MULTIPART),
    );
    const hasFile = fields.some((field) => field.type === 'file' || childOf(field.items, 'type') === 'file');
    if (hasFile || (multipart && fields.length > 0)) operation.consumes = [MULTIPART];
    for (const field of fields) {
      if (childOf(field.items, 'type') !== 'file') continue;
      Object.assign(field, { items: { type: 'string', format: 'binary' }, collectionFormat: 'multi' });
    }
    const encodings = fields.flatMap((field) => {
      const encoding = field.type === 'array' && childOf(FORM_ENCODINGS, collectionFormatOf(field));
      return encoding ? [[field.name, { ...encoding }]] : [];
    });

    return (converted: JsonObject): void => {
      const result = valueAt(converted, [...at, method]);
      if (!isObject(result)) return;
      // Dropping a broken parameter would hide that the operation cannot work.
      result.parameters = [
        ...listOf(result.parameters),
        ...all.filter((one) => !usable.includes(one as JsonObject)),
      ];
      for (const media of Object.values(Object(valueAt(result, ['requestBody', 'content'])))) {
        if (isObject(media) && encodings.length > 0) media.encoding = Object.fromEntries(encodings);
      }
    };
  });
}

function isConvertible(parameter: unknown): parameter is JsonObject {
  return isObject(parameter) && refOf(parameter) === undefined && typeof parameter.name === 'string';
}

function collectionFormatOf({ collectionFormat }: JsonObject): string {
  return typeof collectionFormat === 'string' ? collectionFormat : 'csv';
}

/** OpenAPI 3 has no style for these lists, so the caller gives the joined text. */
function joinByHand(parameter: JsonObject): void {
  const format = collectionFormatOf(parameter);
  const separator = childOf(SEPARATORS, format);
  const hasStyle = format !== 'tsv' && (parameter.in === 'query' || parameter.in === 'formData');
  if (parameter.type !== 'array' || !separator || hasStyle) return;
  for (const key of ['items', 'collectionFormat', 'default', 'minItems', 'maxItems', 'uniqueItems']) {
    delete parameter[key];
  }
  parameter.type = 'string';
  parameter.description = `${parameter.description ?? ''} Separate values with ${separator}.`.trim();
}

/** The place in the Swagger document that a place in the converted one came from. */
function original(pointer: Pointer, converted: JsonObject, swagger: JsonObject): Pointer {
  const [top, section, ...rest] = pointer;
  if (top === 'servers') return [swagger.host === undefined ? 'basePath' : 'host'];
  if (top === 'components')
    return [section === 'securitySchemes' ? 'securityDefinitions' : 'definitions', ...rest];
  if (top !== 'paths' || pointer.length < 4) return pointer;

  const operation = pointer.slice(0, 3);
  const [part, ...inner] = pointer.slice(3);
  const find = (wanted: unknown): Pointer | undefined =>
    [operation, pointer.slice(0, 2)].flatMap((owner) => {
      const list = listOf(valueAt(swagger, [...owner, 'parameters']));
      const index = list.findIndex(
        (one) => sameParameter(one, wanted) || (refOf(one) && refOf(one) === refOf(wanted)),
      );
      return index < 0 ? [] : [[...owner, 'parameters', index]];
    })[0];

  if (part === 'responses' && inner[1] === 'content') return [...pointer.slice(0, 5), ...inner.slice(3)];
  if (part === 'parameters') {
    const parameter = find(valueAt(converted, pointer.slice(0, 5)));
    return parameter ? [...parameter, ...inner.slice(inner[1] === 'schema' ? 2 : 1)] : [...operation, part];
  }
  if (part !== 'requestBody') return pointer;
  const body = find({ in: 'body' });
  if (body) return [...body, ...inner.slice(2)];
  const field = find({ in: 'formData', name: inner[4] });
  return field ? [...field, ...inner.slice(5)] : [...operation, 'parameters'];
}

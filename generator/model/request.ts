import type { Api, Encoding, Endpoint } from '../../templates/runtime/http/endpoint.js';
import { isJsonType } from '../../templates/runtime/http/media.js';
import type { At } from '../at.js';
import { isObject, type JsonObject } from '../load/pointer.js';
import { type SchemaCatalog, UnusableSchema } from '../schema/catalog.js';
import { type JsonSchema, referenceTo, typesOf } from '../schema/json-schema.js';
import { UPLOAD_NAME } from '../schema/upload.js';
import { entriesOf, type Found, follow, listOf, type RawOperation, textIn } from './spec-reader.js';

export const PLACES = ['path', 'query', 'header', 'cookie'] as const;
const STYLES = [
  'simple',
  'label',
  'matrix',
  'form',
  'spaceDelimited',
  'pipeDelimited',
  'deepObject',
] as const;
/** OpenAPI says to ignore the first three, and the HTTP client owns the rest. */
const OWN_HEADERS =
  /^(?:accept|content-type|authorization|content-length|host|connection|transfer-encoding|accept-encoding)$/i;

type Format = NonNullable<Endpoint['body']>['format'];

interface Parameter {
  place: string;
  name: string;
  required: boolean;
  schema: JsonSchema;
  encoding: Encoding;
}

export interface RequestModel extends Pick<Endpoint, 'encodings' | 'body'> {
  schema: JsonSchema;
  bodyIsOptional: boolean;
}

export function objectOf(properties: [string, JsonSchema][], required: string[]): JsonSchema {
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  };
}

function described(schema: JsonSchema, { description, deprecated }: JsonObject): JsonSchema {
  const text = textIn(description);
  return { ...schema, ...(text && { description: text }), ...(deprecated === true && { deprecated }) };
}

function encodingOf({ style, explode, allowReserved, contentType }: JsonObject): Encoding {
  const known = STYLES.find((name) => name === style);
  return {
    ...(known && { style: known }),
    ...(typeof explode === 'boolean' && { explode }),
    ...(allowReserved === true && { allowReserved }),
    ...(typeof contentType === 'string' && { contentType }),
  };
}

function parameterOf({ value, at }: Found, catalog: SchemaCatalog): Parameter {
  const [name, place] = [textIn(value.name), textIn(value.in)?.toLowerCase()];
  const [mediaType, media] = entriesOf(value.content)[0] ?? [];
  const isWholeQuery = place === 'querystring' && mediaType === 'application/x-www-form-urlencoded';
  if (name === undefined || !(isWholeQuery || PLACES.some((known) => known === place))) {
    throw new UnusableSchema(
      'A parameter lacks its name, or is not in the path, query, headers or cookies.',
      at.pointer,
    );
  }
  // A 3.x document may still write `type` beside the name, as Swagger 2 did.
  const { name: _name, in: _in, required, ...beside } = value;
  const schema = isObject(media)
    ? catalog.normalize(media.schema ?? {}, at.in('content', mediaType ?? '', 'schema').pointer)
    : catalog.normalize(value.schema ?? ('type' in beside ? beside : {}), at.in('schema').pointer);
  return {
    name,
    place: isWholeQuery ? 'query' : String(place),
    required: place === 'path' || required === true || required === 'true',
    schema: described(schema, value),
    encoding: isWholeQuery ? {} : encodingOf({ ...value, contentType: mediaType }),
  };
}

function parametersOf(
  operation: RawOperation,
  root: At,
  catalog: SchemaCatalog,
  api: Pick<Api, 'schemes'>,
): Parameter[] {
  const keyOf = (place: string, name: string): string =>
    `${place} ${place === 'header' ? name.toLowerCase() : name}`;
  const owners = [
    { list: operation.pathItem.parameters, at: root.in('paths', operation.path) },
    { list: operation.value.parameters, at: operation.at },
  ];
  const declared = owners.flatMap(({ list, at }) =>
    listOf(list).map((raw, index) => parameterOf(follow(raw, at.in('parameters', index), root), catalog)),
  );
  const parameters = new Map(
    declared.map((parameter) => [keyOf(parameter.place, parameter.name), parameter]),
  );
  // The credential comes from a setting, never from a model.
  for (const scheme of Object.values(api.schemes))
    if (scheme.type === 'apiKey') parameters.delete(keyOf(scheme.in, scheme.name));

  const variables = [...operation.path.matchAll(/\{([^}]*)\}/g)].map(([, name = '']) => name);
  for (const name of variables.filter((variable) => !parameters.has(keyOf('path', variable)))) {
    operation.at.warning(
      'undeclared-parameter',
      `{${name}} has no parameter, so it is taken as text.`,
      'Declare it.',
    );
    parameters.set(keyOf('path', name), {
      place: 'path',
      name,
      required: true,
      schema: { type: 'string' },
      encoding: {},
    });
  }
  return [...parameters.values()].filter(({ place, name }) =>
    place === 'path' ? variables.includes(name) : !(place === 'header' && OWN_HEADERS.test(name)),
  );
}

function formatOf(mediaType: string, schema: JsonSchema, catalog: SchemaCatalog): Format {
  if (/^multipart\//i.test(mediaType)) return 'multipart';
  if (/^application\/x-www-form-urlencoded/i.test(mediaType)) return 'form';
  if (catalog.isUpload(schema)) return 'file';
  if (isJsonType(mediaType)) return 'json';
  if (/^(?:\*|application)\/\*$/.test(mediaType)) return 'json';
  const isText = /^text\/|[/+-](?:xml|yaml|ndjson|jsonl|sql|graphql)\b/i.test(mediaType);
  return isText || typesOf(catalog.resolve(schema)).includes('string') ? 'text' : 'file';
}

function holdsFiles(schema: JsonSchema, catalog: SchemaCatalog): boolean {
  const isFile = (field: JsonSchema): boolean => {
    const { anyOf = [], items } = catalog.resolve(field);
    return (
      catalog.isUpload(field) || [...anyOf, ...(items ? [items] : [])].some((part) => catalog.isUpload(part))
    );
  };
  const { anyOf = [], ...own } = catalog.resolve(schema);
  return [own, ...anyOf].some((part) => Object.values(catalog.resolve(part).properties ?? {}).some(isFile));
}

function bodyOf({ value, at }: Found, catalog: SchemaCatalog): RequestModel | undefined {
  const order: Format[] = ['json', 'form', 'multipart', 'text', 'file'];
  const choices = entriesOf(value.content).map(([mediaType, written]) => {
    const media = isObject(written) ? written : {};
    const schema = catalog.normalize(media.schema ?? {}, at.in('content', mediaType, 'schema').pointer);
    return { mediaType, media, schema, format: formatOf(mediaType, schema, catalog) };
  });
  const rank = ({ format, mediaType }: (typeof choices)[number]): number =>
    order.indexOf(format) * 2 + (/^application\/json\b/i.test(mediaType) ? 0 : 1);
  const [best] = choices.toSorted((a, b) => rank(a) - rank(b));
  if (!best) return undefined;
  const withFiles = choices.find(
    ({ format, schema }) => format === 'multipart' && holdsFiles(schema, catalog),
  );
  const multipartForFiles =
    best.format === 'json' && withFiles !== undefined && holdsFiles(best.schema, catalog);
  const { mediaType, media, schema, format } = withFiles && !multipartForFiles ? withFiles : best;

  let sent = schema;
  if (format === 'file') sent = referenceTo(UPLOAD_NAME);
  if (format === 'text' && !typesOf(catalog.resolve(schema)).includes('string')) {
    sent = { type: 'string', description: `A whole ${mediaType} document.` };
  }
  const encodings = entriesOf(media.encoding).map(([name, raw]) => [
    `body.${name}`,
    encodingOf(isObject(raw) ? raw : {}),
  ]);
  return {
    schema: described(sent, value),
    bodyIsOptional: value.required === false,
    body: {
      format,
      mediaType,
      ...(value.required === true && { required: true }),
      ...(multipartForFiles && { multipartForFiles }),
    },
    encodings: Object.fromEntries(encodings),
  };
}

export function readRequest(
  operation: RawOperation,
  root: At,
  catalog: SchemaCatalog,
  api: Pick<Api, 'schemes'>,
): RequestModel {
  const parameters = parametersOf(operation, root, catalog, api);
  const body = bodyOf(follow(operation.value.requestBody, operation.at.in('requestBody'), root), catalog);
  const parts = PLACES.flatMap((place): [string, JsonSchema][] => {
    const own = parameters.filter((parameter) => parameter.place === place);
    const required = own.filter((parameter) => parameter.required).map(({ name }) => name);
    return own.length > 0
      ? [
          [
            place,
            objectOf(
              own.map(({ name, schema }) => [name, schema]),
              required,
            ),
          ],
        ]
      : [];
  });
  const required = [
    ...parts.filter(([, part]) => part.required).map(([place]) => place),
    ...(body?.body?.required ? ['body'] : []),
  ];
  const encodings = [
    ...parameters.map(({ place, name, encoding }) => [`${place}.${name}`, encoding] as const),
    ...Object.entries(body?.encodings ?? {}),
  ].filter(([, encoding]) => Object.keys(encoding).length > 0);
  return {
    schema: objectOf(body ? [...parts, ['body', body.schema]] : parts, required),
    bodyIsOptional: body?.bodyIsOptional ?? false,
    body: body?.body,
    encodings: encodings.length > 0 ? Object.fromEntries(encodings) : undefined,
  };
}

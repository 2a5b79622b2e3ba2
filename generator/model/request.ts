import type { Api, Encoding, Endpoint } from '../../templates/runtime/upstream/endpoint.js';
import type { At } from '../at.js';
import { isObject } from '../load/pointer.js';
import { type SchemaCatalog, UnusableSchema } from '../schema/catalog.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { isTrue } from '../schema/raw-schema.js';
import { type PathTemplate, readPathTemplate } from './path-template.js';
import { described, encodingOf, readBody } from './request-body.js';
import { entriesOf, type Found, follow, listOf, type RawOperation, textIn } from './spec-reader.js';

export const PLACES = ['path', 'query', 'header', 'cookie'] as const;
/** OpenAPI says to ignore the first three, and the HTTP client owns the rest. */
const OWN_HEADERS =
  /^(?:accept|content-type|authorization|content-length|host|connection|transfer-encoding|accept-encoding)$/i;

interface Parameter {
  place: string;
  name: string;
  required: boolean;
  schema: JsonSchema;
  encoding: Encoding;
}

export interface RequestModel extends Pick<Endpoint, 'path' | 'encodings' | 'headers' | 'body'> {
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

function keyOf(place: string, name: string): string {
  return `${place} ${place === 'header' ? name.toLowerCase() : name}`;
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
    required: place === 'path' || isTrue(required),
    schema: described(catalog.withoutFiles(schema), value),
    encoding: isWholeQuery ? {} : encodingOf({ ...value, contentType: mediaType }),
  };
}

function declaredParameters(operation: RawOperation, root: At, catalog: SchemaCatalog): Parameter[] {
  const owners = [
    { list: operation.pathItem.parameters, at: root.in('paths', operation.path) },
    { list: operation.value.parameters, at: operation.at },
  ];
  return owners.flatMap(({ list, at }) =>
    listOf(list).map((raw, index) => parameterOf(follow(raw, at.in('parameters', index), root), catalog)),
  );
}

/** The parameters that a caller gives, once the path and the API's credential have had their say. */
function parametersOf(
  declared: Parameter[],
  template: PathTemplate,
  at: At,
  api: Pick<Api, 'schemes'>,
): Parameter[] {
  const parameters = new Map(
    declared.map((parameter) => [keyOf(parameter.place, parameter.name), parameter]),
  );
  const find = (place: string, name: string): Parameter => {
    const found = parameters.get(keyOf(place, name)) ?? parameters.get(keyOf('query', name));
    if (!found)
      at.warning(
        'undeclared-parameter',
        `{${name}} has no parameter, so it is taken as text.`,
        'Declare it.',
      );
    return found ?? { place, name, required: false, schema: { type: 'string' }, encoding: {} };
  };
  for (const name of template.optionalQuery) parameters.set(keyOf('query', name), find('query', name));
  for (const [name, spansSegments] of template.variables) {
    const found = find('path', name);
    // Declared for the query, but written into the path: the path says where it goes.
    if (found.place === 'query') parameters.delete(keyOf('query', name));
    const encoding = { ...found.encoding, ...(spansSegments && { allowReserved: true }) };
    parameters.set(keyOf('path', name), { ...found, place: 'path', required: true, encoding });
  }
  for (const name of template.fixedQuery) parameters.delete(keyOf('query', name));
  // The credential comes from a setting, never from a model.
  for (const scheme of Object.values(api.schemes))
    if (scheme.type === 'apiKey') parameters.delete(keyOf(scheme.in, scheme.name));

  return [...parameters.values()].filter(({ place, name }) => {
    if (place === 'header') return !OWN_HEADERS.test(name);
    if (place !== 'path' || template.variables.has(name)) return true;
    const message = `The path has no {${name}}, so that parameter is left out.`;
    return at.warning('unused-parameter', message, 'Write it into the path, or correct its "in".');
  });
}

/** The required headers that have one allowed value, or a default. A header cannot carry null or nothing. */
function specHeaders(parameters: Parameter[], catalog: SchemaCatalog): Endpoint['headers'] {
  const entries = parameters
    .filter(({ place, required }) => place === 'header' && required)
    .flatMap(({ name, schema }) => {
      const { const: only, enum: allowed, default: usual } = catalog.resolve(schema);
      const fallback = allowed === undefined || allowed.includes(usual) ? usual : undefined;
      const value = only ?? (allowed?.length === 1 ? allowed[0] : fallback) ?? '';
      return value === '' ? [] : [[name, value]];
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function readRequest(
  operation: RawOperation,
  root: At,
  catalog: SchemaCatalog,
  api: Pick<Api, 'schemes'>,
): RequestModel {
  const declared = declaredParameters(operation, root, catalog);
  const namesIn = (wanted: string): string[] =>
    declared.filter(({ place }) => place === wanted).map(({ name }) => name);
  const template = readPathTemplate(operation.path, { path: namesIn('path'), query: namesIn('query') });
  const parameters = parametersOf(declared, template, operation.at, api);
  const body = readBody(follow(operation.value.requestBody, operation.at.in('requestBody'), root), catalog);
  const parts = PLACES.flatMap((place): [string, JsonSchema][] => {
    const own = parameters.filter((parameter) => parameter.place === place);
    const schema = objectOf(
      own.map(({ name, schema }) => [name, schema]),
      own.filter(({ required }) => required).map(({ name }) => name),
    );
    return own.length > 0 ? [[place, schema]] : [];
  });
  const required = [
    ...parts.filter(([, part]) => part.required).map(([place]) => place),
    ...(body?.wire.required ? ['body'] : []),
  ];
  const encodings = [
    ...parameters.map(({ place, name, encoding }) => [`${place}.${name}`, encoding] as const),
    ...(body?.encodings ?? []),
  ].filter(([, encoding]) => Object.keys(encoding).length > 0);
  return {
    path: template.path,
    schema: objectOf(body ? [...parts, ['body', body.schema]] : parts, required),
    bodyIsOptional: body?.isOptional ?? false,
    headers: specHeaders(parameters, catalog),
    body: body?.wire,
    encodings: encodings.length > 0 ? Object.fromEntries(encodings) : undefined,
  };
}

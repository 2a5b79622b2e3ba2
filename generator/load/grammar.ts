import type { Pointer } from '../source.js';
import { METHODS } from './openapi.js';

/**
 * What a value is, by where it stands. `x{}` maps names to x, and `x[]` lists them. `data` is free-form,
 * such as an example or an extension: a `$ref` in it is no reference.
 */
export type Kind = Single | `${Single}{}` | `${Single}[]`;

type Single =
  | 'document'
  | 'components'
  | 'paths'
  | 'pathItem'
  | 'operation'
  | 'parameter'
  | 'requestBody'
  | 'responses'
  | 'response'
  | 'header'
  | 'mediaType'
  | 'schema'
  | 'securityScheme'
  | 'other'
  | 'data';

function all(kind: Kind, keys: readonly string[]): Record<string, Kind> {
  return Object.fromEntries(keys.map((key) => [key, kind]));
}

const DATA = all('data', ['example', 'examples', 'default', 'enum', 'const', 'links', 'callbacks']);
const VALUE: Record<string, Kind> = { ...DATA, schema: 'schema', items: 'schema', content: 'mediaType{}' };

const FIELDS: Partial<Record<Kind, Record<string, Kind>>> = {
  document: {
    paths: 'paths',
    components: 'components',
    webhooks: 'data',
    definitions: 'schema{}',
    parameters: 'parameter{}',
    responses: 'response{}',
    securityDefinitions: 'securityScheme{}',
  },
  components: {
    ...DATA,
    schemas: 'schema{}',
    parameters: 'parameter{}',
    requestBodies: 'requestBody{}',
    responses: 'response{}',
    headers: 'header{}',
    securitySchemes: 'securityScheme{}',
    pathItems: 'pathItem{}',
    mediaTypes: 'mediaType{}',
  },
  pathItem: { ...all('operation', METHODS), additionalOperations: 'operation{}', parameters: 'parameter[]' },
  operation: { ...DATA, parameters: 'parameter[]', requestBody: 'requestBody', responses: 'responses' },
  parameter: VALUE,
  header: VALUE,
  requestBody: VALUE,
  response: { ...VALUE, headers: 'header{}' },
  mediaType: { ...VALUE, itemSchema: 'schema' },
  schema: {
    ...all('data', ['example', 'examples', 'default', 'const']),
    ...all('schema', [
      'items',
      'additionalItems',
      'unevaluatedItems',
      'contains',
      'not',
      'if',
      'then',
      'else',
    ]),
    ...all('schema', ['additionalProperties', 'unevaluatedProperties', 'propertyNames', 'contentSchema']),
    ...all('schema[]', ['allOf', 'anyOf', 'oneOf', 'prefixItems']),
    ...all('schema{}', ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']),
    enum: 'data[]',
  },
};

export function kindOfChild(kind: Kind, key: string | number): Kind {
  if (kind.endsWith('{}') || kind.endsWith('[]')) return kind.slice(0, -2) as Kind;
  if (typeof key === 'number') return kind;
  if (kind === 'data' || key.startsWith('x-')) return 'data';
  if (kind === 'paths') return 'pathItem';
  if (kind === 'responses') return 'response';
  const fields = FIELDS[kind];
  return (fields && Object.hasOwn(fields, key) && fields[key]) || 'other';
}

/** Where named values of each kind live. A `$ref` to any other kind is replaced by its target. */
export type Sections = Partial<Record<Kind, Pointer>>;

export const OPENAPI_SECTIONS: Sections = {
  schema: ['components', 'schemas'],
  parameter: ['components', 'parameters'],
  requestBody: ['components', 'requestBodies'],
  response: ['components', 'responses'],
  header: ['components', 'headers'],
};

/** Shared parameters are inlined, because what one converts to depends on the operation that uses it. */
export const SWAGGER_SECTIONS: Sections = { schema: ['definitions'] };

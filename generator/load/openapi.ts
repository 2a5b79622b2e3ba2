// What a document should hold. Real ones are often slightly invalid, so check a value before relying on it.

export const METHODS = [
  'get',
  'put',
  'post',
  'delete',
  'options',
  'head',
  'patch',
  'trace',
  'query',
] as const;
export type Method = (typeof METHODS)[number];

export interface Reference {
  $ref: string;
  description?: string;
}

export type Schema = SchemaObject | boolean;

export interface SchemaObject {
  $ref?: string;
  type?: string | string[];
  format?: string;
  title?: string;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
  nullable?: boolean;
  readOnly?: boolean;
  writeOnly?: boolean;
  [keyword: string]: unknown;
}

export interface Encoding {
  style?: string;
  explode?: boolean;
  allowReserved?: boolean;
  contentType?: string;
}

export interface MediaType {
  schema?: Schema;
  encoding?: Record<string, Encoding>;
}

export interface Parameter extends Omit<Encoding, 'contentType'> {
  name: string;
  in: string;
  description?: string;
  required?: boolean;
  deprecated?: boolean;
  schema?: Schema;
  content?: Record<string, MediaType>;
}

export interface RequestBody {
  description?: string;
  required?: boolean;
  content?: Record<string, MediaType>;
}

export interface Response {
  description?: string;
  content?: Record<string, MediaType>;
}

export interface Server {
  url: string;
  variables?: Record<string, { default?: string }>;
}

export type SecurityRequirement = Record<string, string[]>;

export interface Operation {
  operationId?: string;
  summary?: string;
  description?: string;
  tags?: string[];
  deprecated?: boolean;
  parameters?: (Parameter | Reference)[];
  requestBody?: RequestBody | Reference;
  responses?: Record<string, Response | Reference>;
  security?: SecurityRequirement[];
  servers?: Server[];
}

export interface PathItem extends Partial<Record<Method, Operation>> {
  /** Present only when it leads nowhere: other path items are inlined. */
  $ref?: string;
  parameters?: (Parameter | Reference)[];
  additionalOperations?: Record<string, Operation>;
  servers?: Server[];
}

export interface SecurityScheme {
  type: string;
  description?: string;
  scheme?: string;
  in?: string;
  name?: string;
  flows?: Record<string, { tokenUrl?: string; scopes?: Record<string, string> } | undefined>;
}

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string; description?: string };
  servers?: Server[];
  paths: Record<string, PathItem>;
  components?: {
    schemas?: Record<string, Schema>;
    parameters?: Record<string, Parameter | Reference>;
    requestBodies?: Record<string, RequestBody | Reference>;
    responses?: Record<string, Response | Reference>;
    securitySchemes?: Record<string, SecurityScheme | Reference>;
  };
  security?: SecurityRequirement[];
  tags?: { name: string; description?: string }[];
}

import { isDeepStrictEqual } from 'node:util';
import type { Encoding, Endpoint } from '../../templates/runtime/upstream/endpoint.js';
import { isJsonType } from '../../templates/runtime/upstream/media.js';
import { isObject, type JsonObject } from '../load/pointer.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { isAnything, type JsonSchema, mapSubschemas, referenceTo, typesOf } from '../schema/json-schema.js';
import { isTrue } from '../schema/raw-schema.js';
import { UPLOAD_NAME } from '../schema/upload.js';
import { entriesOf, type Found, textIn } from './spec-reader.js';

const STYLES = [
  'simple',
  'label',
  'matrix',
  'form',
  'spaceDelimited',
  'pipeDelimited',
  'deepObject',
  'cookie',
] as const;

type Wire = NonNullable<Endpoint['body']>;
type Format = Wire['format'];

const PREFERENCE: Format[] = ['json', 'form', 'multipart', 'text', 'file'];
const FILE = referenceTo(UPLOAD_NAME);

export interface BodyModel {
  schema: JsonSchema;
  wire: Wire;
  /** The spec says so. Where it says nothing, the body's required fields are still asked for. */
  isOptional: boolean;
  encodings: [string, Encoding][];
}

export function described(schema: JsonSchema, { description, deprecated }: JsonObject): JsonSchema {
  const text = textIn(description);
  return { ...schema, ...(text && { description: text }), ...(deprecated === true && { deprecated }) };
}

export function encodingOf({ style, explode, allowReserved, contentType, in: place }: JsonObject): Encoding {
  // The cookie style escapes nothing, so in a query or a form one value could add others.
  const known = STYLES.find((name) => name === style && (name !== 'cookie' || place === 'cookie'));
  return {
    ...(known && { style: known }),
    ...(explode !== undefined && explode !== null && { explode: isTrue(explode) }),
    ...(isTrue(allowReserved) && { allowReserved: true }),
    ...(typeof contentType === 'string' && { contentType }),
  };
}

function formatOf(mediaType: string, schema: JsonSchema, catalog: SchemaCatalog): Format {
  const resolved = catalog.resolve(schema);
  const isString = typesOf(resolved).includes('string');
  if (/^multipart\//i.test(mediaType)) return 'multipart';
  if (catalog.isUpload(schema)) return 'file';
  if (/^application\/x-www-form-urlencoded/i.test(mediaType)) return isString ? 'text' : 'form';
  if (isJsonType(mediaType) || /^(?:(?:\*|application)\/\*|json)$/i.test(mediaType)) return 'json';
  if (/^text\/|[/+-](?:xml|yaml|ndjson|jsonl|sql|graphql)\b/i.test(mediaType)) return 'text';
  // Bytes cannot be written as text, unless the app wants them encoded.
  const isBytes = /^(?:image|audio|video)\/|\/(?:octet-stream|pdf|zip|gzip|x-tar)\b/i.test(mediaType);
  const isEncoded = resolved.format === 'byte' || resolved.contentEncoding !== undefined;
  return isString && (!isBytes || isEncoded) ? 'text' : 'file';
}

/** A file, a list of files, or a choice that includes one. */
function isFilePart(field: JsonSchema, catalog: SchemaCatalog): boolean {
  const options = [field, ...(catalog.resolve(field).anyOf ?? [])];
  return options.some(
    (option) => catalog.isUpload(option) || catalog.isUpload(catalog.resolve(option).items ?? {}),
  );
}

function holdsFiles(schema: JsonSchema, catalog: SchemaCatalog): boolean {
  const { anyOf = [], properties = {} } = catalog.resolve(schema);
  return (
    Object.values(properties).some((field) => isFilePart(field, catalog)) ||
    anyOf.some((branch) => holdsFiles(branch, catalog))
  );
}

/** Only a part of its own can carry a file. Deeper down, a value travels as JSON. */
function withFilesAsParts(schema: JsonSchema, catalog: SchemaCatalog): JsonSchema {
  const resolved = catalog.resolve(schema);
  const result = mapSubschemas(resolved, (child) => {
    if (resolved.anyOf?.includes(child)) return withFilesAsParts(child, catalog);
    return isFilePart(child, catalog) ? child : catalog.withoutFiles(child);
  });
  return isDeepStrictEqual(result, resolved) ? schema : result;
}

function sentSchema(schema: JsonSchema, wire: Wire, catalog: SchemaCatalog): JsonSchema {
  const { format, mediaType, multipartForFiles } = wire;
  if (format === 'file') return FILE;
  const resolved = catalog.resolve(schema);
  const types = typesOf(resolved);
  if (format === 'text') {
    return types.includes('string')
      ? schema
      : { type: 'string', description: `A whole ${mediaType} document.` };
  }
  if (format !== 'multipart' && !multipartForFiles) return catalog.withoutFiles(schema);
  const namesNoParts =
    isAnything(resolved) || catalog.isUpload(schema) || (types.length > 0 && !types.includes('object'));
  if (!namesNoParts) return withFilesAsParts(schema, catalog);
  const additionalProperties = { anyOf: [{ type: 'string' as const }, FILE] };
  return { type: 'object', description: 'The parts of the form, by name.', additionalProperties };
}

export function readBody({ value, at }: Found, catalog: SchemaCatalog): BodyModel | undefined {
  const choices = entriesOf(value.content).map(([mediaType, written]) => {
    const media = isObject(written) ? written : {};
    const schema = catalog.normalize(media.schema ?? {}, at.in('content', mediaType, 'schema').pointer);
    return { mediaType, media, schema, format: formatOf(mediaType, schema, catalog) };
  });
  const rank = ({ format, mediaType, schema }: (typeof choices)[number]): number => {
    const usual = PREFERENCE.indexOf(format) * 2 + (/^application\/json\s*(?:;|$)/i.test(mediaType) ? 0 : 1);
    const resolved = catalog.resolve(schema);
    // Only fields make a wildcard mean JSON. For anything else, a type that the spec names is the better guess.
    const isGuess = mediaType.includes('*') && (isAnything(resolved) || typesOf(resolved).includes('string'));
    return isGuess ? usual + PREFERENCE.length * 2 : usual;
  };
  const [best] = choices.toSorted((a, b) => rank(a) - rank(b));
  if (!best) return undefined;
  const withFiles = choices.find(
    ({ format, schema }) => format === 'multipart' && holdsFiles(schema, catalog),
  );
  const multipartForFiles =
    best.format === 'json' && withFiles !== undefined && holdsFiles(best.schema, catalog);
  const { mediaType, media, schema, format } = withFiles && !multipartForFiles ? withFiles : best;
  const wire: Wire = {
    format,
    mediaType,
    ...(isTrue(value.required) && { required: true }),
    ...(multipartForFiles && { multipartForFiles }),
  };
  return {
    schema: described(sentSchema(schema, wire, catalog), value),
    wire,
    isOptional: value.required === false,
    encodings: entriesOf(media.encoding).map(([name, raw]) => [
      `body.${name}`,
      encodingOf({ ...(isObject(raw) && raw), in: 'body' }),
    ]),
  };
}

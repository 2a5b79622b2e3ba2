import type { Endpoint, JsonType } from '../../templates/runtime/upstream/endpoint.js';
import { isJsonType, isStreamType } from '../../templates/runtime/upstream/media.js';
import type { At } from '../at.js';
import { isObject } from '../load/pointer.js';
import type { ServerFile } from '../overrides/server-file.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf, typesOf } from '../schema/json-schema.js';
import { isBinary } from '../schema/upload.js';
import { variantsOf } from './schema-paths.js';
import { entriesOf, follow, type RawOperation } from './spec-reader.js';

export interface ReplyModel {
  wire: Endpoint['reply'];
  schema: JsonSchema;
}

export function readReply(
  operation: RawOperation,
  root: At,
  catalog: SchemaCatalog,
  server: ServerFile,
): ReplyModel {
  const responses = entriesOf(operation.value.responses);
  const declared = responses.filter(([status]) => status.startsWith('2'));
  const successes = (
    declared.length > 0 ? declared : responses.filter(([status]) => status === 'default')
  ).map(([status, raw]) => follow(raw, operation.at.in('responses', status), root));
  const media = successes.flatMap(({ value, at }) =>
    entriesOf(value.content).map(([type, written]) => {
      const raw = (isObject(written) ? written.schema : undefined) ?? {};
      const schema = catalog.normalize(raw, at.in('content', type, 'schema').pointer);
      return { type, schema, raw, isFile: isBinary(catalog.resolve(schema)) };
    }),
  );
  const json = media.filter(
    ({ type, isFile }) => !isFile && !isStreamType(type) && (isJsonType(type) || type.includes('*/*')),
  );
  if (media.length === 0) return { wire: { format: 'none' }, schema: {} };

  // Text that a spec labels JSON often is not, so the reply's own type decides.
  const isText = json.some(({ schema }) => typesOf(catalog.resolve(schema)).includes('string'));
  // Beside a redirect, `default` describes the failures, and says nothing of what the redirect leads to.
  const onlyRedirects = declared.length === 0 && responses.some(([status]) => /^3(?!04)/.test(status));
  const isAmbiguous =
    json.some(({ type }) => !isJsonType(type)) || (isText && !server.strictReplies) || onlyRedirects;
  // XML and the like beside JSON are the same record in another notation.
  const others = media.filter(
    (entry) => !json.includes(entry) && !(json.length > 0 && /xml|yaml/.test(entry.type)),
  );
  const accept = [...new Set([...json, ...others].map(({ type }) => type))].join(', ');
  if (json.length === 0) return { wire: { format: 'file', accept }, schema: {} };

  const distinct = [...new Map(json.map(({ schema }) => [JSON.stringify(schema), schema])).values()];
  const whole = distinct.length === 1 ? (distinct[0] as JsonSchema) : { anyOf: distinct };
  const envelope = [server.envelope ?? []].flat().find((name) => propertyOf(catalog.resolve(whole), name));
  const schema = (envelope !== undefined && propertyOf(catalog.resolve(whole), envelope)) || whole;
  const mayBeEmpty = successes.some(({ value }) => entriesOf(value.content).length === 0);
  return {
    schema,
    wire: {
      format: others.length > 0 || isAmbiguous ? 'either' : 'json',
      accept: accept === 'application/json' ? undefined : accept,
      envelope,
      ...(server.strictReplies && expectations(schema, catalog, mayBeEmpty)),
    },
  };
}

function expectations(
  schema: JsonSchema,
  catalog: SchemaCatalog,
  mayBeEmpty: boolean,
): Pick<Endpoint['reply'], 'types' | 'required'> {
  const variants = variantsOf(schema, catalog);
  if (variants.some((variant) => variant.type === undefined)) return {};
  const types = variants.flatMap(typesOf).map((type): JsonType => (type === 'integer' ? 'number' : type));
  const [first, ...rest] = variants.filter((variant) => typesOf(variant).includes('object'));
  const required = first?.required?.filter((name) =>
    rest.every((variant) => variant.required?.includes(name)),
  );
  return {
    types: [...new Set<JsonType>(mayBeEmpty ? [...types, 'null'] : types)],
    required: required?.length ? required : undefined,
  };
}

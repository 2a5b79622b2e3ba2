import { formatPath, parsePath, type ValueSource } from '../../templates/runtime/paths.js';
import { isTextType, mediaTypeOf } from '../../templates/runtime/results/files.js';
import type { Output } from '../../templates/runtime/tool.js';
import type { At } from '../at.js';
import type { FieldTypes, OutputOverride } from '../overrides/operation-file.js';
import { coversType, type JsonSchema, propertyOf, typeOfValue, typesOf } from '../schema/json-schema.js';
import { requiredParameters } from './current.js';
import { declaredObject } from './field-types.js';
import type { ApiOperation, Operation } from './model.js';
import { looseSchema } from './output-schema.js';
import { listName, pageFields } from './paging.js';
import type { Allowed, Redactor } from './redaction.js';
import { refuseKeys } from './refusals.js';
import { possibleTypes, schemaAt } from './schema-paths.js';
import { operationNamed, replyField, type Scope, sourceSchema } from './scope.js';

const INTEGER: JsonSchema = { type: 'integer', format: 'int32' };
const FILE_FIELDS: Record<string, JsonSchema> = {
  content_type: { type: 'string' },
  content_length: INTEGER,
  text: { type: 'string' },
};

export interface OutputModel {
  output: Output;
  /** What leaves, before the pipeline adds its own fields. */
  schema: JsonSchema;
  /** The same in full, as the redactor knows it. */
  leaving?: JsonSchema;
  /** What a handler returns, when it builds the result itself. */
  returned?: JsonSchema;
  reads: string[];
  /** Then it lists no output schema, which would oblige it to give a structured result in place of the file. */
  mayBeFile?: boolean;
}

function named(fields: Record<string, JsonSchema>): Allowed[] {
  return Object.entries(fields).map(([name, schema]) => ({ field: { to: formatPath([name]) }, schema }));
}

export function outputOf(
  operation: Operation,
  written: OutputOverride,
  at: At,
  scope: Scope,
  redactor: Redactor,
  /** The fields that the tool's declarations add. */
  added: FieldTypes = {},
): OutputModel {
  const common = {
    omitLong: written.omitLong,
    budget: written.budget === false ? (false as const) : undefined,
  };
  const finished = (output: Output, leaving: JsonSchema, rest: Partial<OutputModel> = {}): OutputModel => {
    const schema = looseSchema(leaving, redactor);
    for (const path of Object.keys(written.omitLong ?? {}))
      schemaAt(schema, path, redactor.catalog, at.in('omitLong', path), 'The result');
    return {
      output: { ...output, ...common, redact: redactor.shapeOf(leaving) },
      schema,
      leaving,
      reads: [],
      ...rest,
    };
  };
  const kinds = (['as', 'spread', 'fields', 'content'] as const).filter((key) => written[key]);
  if (kinds.length > 1) at.error('invalid-value', `${kinds.join(' and ')} exclude each other.`, 'Keep one.');
  if (written.content)
    refuseKeys(written, ['from', 'with', 'reread', 'omitLong', 'budget'], 'beside "content"', at);
  if (written.fields) refuseKeys(written, ['from', 'reread'], 'beside "fields"', at);
  if (written.content) return { output: { kind: 'content' }, schema: {}, reads: [] };

  const reread =
    written.reread === undefined ? undefined : operationNamed(scope, written.reread, at.in('reread'), 'read');
  const source = reread ?? operation;
  const extra = Object.entries(written.with ?? {}).map(([path, value]): Allowed => {
    const schema = sourceSchema(scope, operation, value, { reply: source }, at.in('with', path)) ?? {};
    return {
      field: { to: path },
      schema: typeof value === 'string' ? schema : { type: typeOfValue(value.value), format: 'int32' },
    };
  });
  if (written.fields) {
    const own = Object.keys(written.fields).map((name) => name.replace(/\?$/, ''));
    const rest = Object.entries(added).filter(([name]) => !own.includes(name.replace(/\?$/, '')));
    const { returned, leaving } = declaredObject(
      { ...written.fields, ...Object.fromEntries(rest) },
      redactor,
      at.in('fields'),
    );
    return finished(
      { kind: 'whole', with: written.with },
      redactor.declare([...redactor.fieldsOf(leaving), ...extra]),
      { returned },
    );
  }
  if (Object.keys(added).length > 0)
    extra.push(...redactor.fieldsOf(declaredObject(added, redactor, at).leaving));
  if (operation.page && written.from === undefined) {
    refuseKeys(written, ['spread', 'reread'], 'on a paged read', at);
    const as = written.as ?? listName(operation.page);
    const fields = named({
      ...pageFields(operation.page),
      [as]: { type: 'array', items: operation.item ?? {} },
    });
    return finished({ kind: 'page', as, with: written.with }, redactor.declare([...fields, ...extra]));
  }

  const payload =
    written.from === undefined
      ? source.reply
      : (replyField(scope, source, written.from, at.in('from'))?.schema ?? {});
  const as =
    written.spread || (written.with && written.as === undefined) ? undefined : (written.as ?? 'result');
  const output: Output = {
    kind: 'reply',
    as,
    spread: written.spread || undefined,
    from: written.from,
    with: written.with,
    reread: reread && {
      operation: reread.id,
      with: rereadSources(reread, operation, at.in('reread'), scope),
    },
  };
  const reads = reread ? [reread.id] : [];
  if (written.spread && !coversType(possibleTypes(payload, redactor.catalog), 'object'))
    at.in('spread').error(
      'invalid-value',
      'The reply is not an object, so nothing of it would be returned.',
      'Name it with "as" instead.',
    );
  if (written.spread)
    return finished(output, redactor.declare([...redactor.fieldsOf(payload), ...extra]), { reads });
  const { format } = source.endpoint.reply;
  const file = format === 'file' || format === 'either' ? FILE_FIELDS : {};
  const fields = [
    ...named({ ...(as !== undefined && format !== 'file' && { [as]: payload }), ...file }),
    ...extra,
  ];
  const isFile = as !== undefined && written.from === undefined && mayBeFile(source, redactor);
  const model = finished(output, redactor.declare(fields), { reads, mayBeFile: isFile });
  const guardsNothing = fields.every(({ schema }) => redactor.shapeOf(schema) === undefined);
  return guardsNothing ? { ...model, output: { ...model.output, redact: undefined } } : model;
}

/** The field that holds a result's list: its only list of records, and not one that a handler may leave out. */
export function listIn({ output, schema, returned }: OutputModel): string | undefined {
  const isList = (field: JsonSchema): boolean =>
    typesOf(field).includes('array') &&
    (field.items?.type === undefined || typesOf(field.items).includes('object'));
  if (output.as !== undefined)
    return typesOf(propertyOf(schema, output.as) ?? {}).includes('array') ? output.as : undefined;
  // A record that is spread has lists of its own, such as its tags.
  if (!returned || (returned.allOf?.length ?? 0) > 1) return undefined;
  const [only, ...rivals] = Object.entries(schema.properties ?? {}).filter(([, field]) => isList(field));
  return rivals.length === 0 && only && returned.allOf?.[0]?.required?.includes(only[0])
    ? only[0]
    : undefined;
}

function mayBeFile({ endpoint, reply }: ApiOperation, redactor: Redactor): boolean {
  const { format, accept = '' } = endpoint.reply;
  if (format === 'none') return endpoint.effect === 'read' && endpoint.method !== 'HEAD';
  // Some frameworks declare every JSON reply as */*.
  const isDescribed = format !== 'file' && looseSchema(reply, redactor).type !== undefined;
  const types = accept.split(',').map((type) => mediaTypeOf({ contentType: type }));
  return (
    format !== 'json' &&
    accept !== '' &&
    types.some((type) => !isTextType(type) && !(isDescribed && type === '*/*'))
  );
}

function rereadSources(
  read: ApiOperation,
  write: ApiOperation,
  at: At,
  scope: Scope,
): Record<string, ValueSource> {
  const entries = requiredParameters(read).map((path) => {
    if (requiredParameters(write).includes(path)) return [path, path];
    const field = formatPath(parsePath(path).slice(1));
    replyField(scope, write, field, at);
    return [path, `reply.${field}`];
  });
  return Object.fromEntries(entries);
}

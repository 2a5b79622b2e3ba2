import type { JsonObject, Settings } from '../contract.js';
import { ToolError } from '../errors.js';
import type { Context, RecordId } from '../handler.js';
import type { RecordKind } from '../operation.js';
import { fieldOf, valueAt, withValue } from '../paths.js';
import { notFound } from '../records/finder.js';
import { finderOf } from '../records/lists.js';
import { type Argument, type Shared, type Tool, VERSION_TARGET } from '../tool.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { inBase64 } from './base64.js';
import { argumentsOf } from './check.js';
import { otherFields } from './names.js';
import { readUpload } from './upload-file.js';

export interface Mapped {
  request: ApiRequest;
  version: unknown;
}

/** Turns names into ids and the like. It reads, so each plan does it anew. */
export async function resolveArguments(
  tool: Tool,
  args: JsonObject,
  shared: Pick<Shared, 'hooks' | 'kinds'>,
  context: Context,
): Promise<JsonObject> {
  let resolved = args;
  for (const [name, { resolve }] of argumentsOf(tool)) {
    const value = fieldOf(args, name);
    if (resolve === undefined || value === undefined || value === null) continue;
    const resolver = resolverFor(resolve, parametersIn(tool, resolved), shared, context);
    // An object stands for the id of a record that is still to be made.
    const one = async (item: unknown): Promise<unknown> =>
      item instanceof Object && 'standIn' in item ? item : resolver(item as RecordId);
    resolved = { ...resolved, [name]: await (Array.isArray(value) ? context.map(value, one) : one(value)) };
  }
  return resolved;
}

function resolverFor(
  name: string,
  within: ApiRequest,
  { hooks, kinds }: Pick<Shared, 'hooks' | 'kinds'>,
  context: Context,
): (value: RecordId) => Promise<unknown> {
  const [hook, kind] = [hooks?.resolvers?.[name], fieldOf(kinds, name) as RecordKind | undefined];
  if (hook) return async (value) => hook(String(value), context);
  if (!kind) throw new ToolError('invalid-input', `server.hooks.ts lacks the resolver "${name}".`);
  return async (value) => {
    const finder = finderOf(kind, context);
    const id = valueAt(await finder.require(value, within), kind.id) as RecordId;
    // An id from a list counts only once it has picked the same record.
    if (await finder.byId(id, within)) return id;
    throw notFound(kind, value, false);
  };
}

/** The parameters that say where a record is to be looked for, such as its project's. */
function parametersIn(tool: Tool, args: JsonObject): ApiRequest {
  const given = argumentsOf(tool).flatMap(([name, argument]) => {
    const value = fieldOf(args, name);
    return value === undefined ? [] : [[argument.to ?? '', wireValue(value, argument)] as const];
  });
  return [...Object.entries(tool.fixed ?? {}), ...given]
    .filter(([to]) => /^(?:path|query|header|cookie)\./.test(to))
    .reduce<unknown>((request, [to, value]) => withValue(request, to, value), {}) as ApiRequest;
}

export async function mapArguments(
  tool: Tool,
  args: JsonObject,
  settings: Settings,
  envPrefix: string,
): Promise<Mapped> {
  let request: unknown = {};
  let version: unknown;
  for (const [path, value] of Object.entries(tool.fixed ?? {})) request = withValue(request, path, value);
  for (const [name, argument] of argumentsOf(tool)) {
    const given = fieldOf(args, name);
    if (given === undefined || argument.to === undefined) continue;
    const value =
      argument.file === undefined
        ? wireValue(given, argument)
        : await readUpload(String(given), argument.file, settings.uploadDir, `${envPrefix}_UPLOAD_DIR`);
    if (argument.to === VERSION_TARGET) version = value ?? undefined;
    else if (value !== undefined) request = withValue(request, argument.to, value);
  }
  for (const [name, value] of otherFields(tool, args)) request = withValue(request, ['body', name], value);
  const mapped = request as ApiRequest;
  const body = tool.operation?.endpoint.body;
  if (mapped.body === undefined && body?.required && body.format !== 'text' && body.format !== 'file') {
    mapped.body = {};
  }
  return { request: mapped, version };
}

function wireValue(given: unknown, { values, asArray, encode }: Argument): unknown {
  if (encode) return inBase64(given);
  if (asArray) return String(given).split(',');
  return values && Object.hasOwn(values, String(given)) ? (values[String(given)] ?? undefined) : given;
}

import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import { VERSION_TARGET } from '../../templates/runtime/tool.js';
import type { At } from '../at.js';
import type { ToolOverride } from '../overrides/operation-file.js';
import type { ArgumentOverride } from '../overrides/vocabulary.js';
import { SchemaCatalog, UnusableSchema } from '../schema/catalog.js';
import { isAnything, type JsonSchema, propertyOf, referencesIn, typesOf } from '../schema/json-schema.js';
import { ARGUMENT_NAME, type ArgumentModel, reservedArguments } from './default-arguments.js';
import { plainTextFor } from './encoded-argument.js';
import type { Operation } from './model.js';
import { refuseKeys } from './refusals.js';
import { requestField, type Scope } from './scope.js';
import { checkKeywords, checkNarrows, checkValue } from './values.js';

export function declaredArguments(
  operation: Operation,
  tool: ToolOverride,
  at: At,
  scope: Scope,
  /** The arguments that the tool takes anyway, which `input` may narrow. */
  standard: Record<string, JsonSchema> = {},
): ArgumentModel[] {
  const reserved = reservedArguments(scope.server.gate !== undefined);
  const targets = new Set<string>();
  return Object.entries(tool.input ?? {}).map(([name, written]) => {
    const where = at.in('input', name);
    if (!ARGUMENT_NAME.test(name) || reserved.includes(name)) {
      where.error(
        'invalid-name',
        `${JSON.stringify(name)} cannot be an argument.`,
        `Use up to 64 letters, digits, "_", "." and "-", and none of ${reserved.join(', ')}.`,
      );
    }
    const own: ArgumentOverride = typeof written === 'string' ? { to: written } : written;
    const named = scope.server.arguments ?? {};
    if (own.like !== undefined && !Object.hasOwn(named, own.like) && !scope.overrides.incomplete) {
      where.in('like').unknown('argument', own.like, Object.keys(named));
    }
    const argument = {
      ...(Object.hasOwn(standard, name) && (standard[name] as ArgumentOverride)),
      ...(own.like !== undefined && named[own.like]),
      ...own,
    };
    if (
      argument.to === undefined &&
      !tool.handler &&
      !Object.hasOwn(standard, name) &&
      (own.like === undefined || Object.hasOwn(named, own.like))
    ) {
      where.error(
        'unused-argument',
        `Nothing uses ${name}.`,
        'Say where it goes with "to", or give the tool a handler.',
      );
    }
    if (argument.to !== undefined && targets.has(argument.to) && !tool.atMostOne?.includes(name)) {
      where.error(
        'duplicate-target',
        `Another argument goes to ${argument.to} too.`,
        'List both under "atMostOne", or remove one.',
      );
    }
    if (argument.to !== undefined && Object.hasOwn(tool.fixed ?? {}, argument.to)) {
      where.error(
        'duplicate-target',
        `${argument.to} is under "fixed" too.`,
        'Remove one. For a value that a caller may change, use "default".',
      );
    }
    if (argument.to !== undefined) targets.add(argument.to);
    return argumentOf(name, argument, operation, where, scope, tool.handler !== undefined);
  });
}

function argumentOf(
  name: string,
  written: ArgumentOverride,
  operation: Operation,
  at: At,
  scope: Scope,
  hasHandler: boolean,
): ArgumentModel {
  const { to, like: _, required, values, listOf, file, encode, resolve, record, ...keywords } = written;
  const records = Object.keys(scope.server.records ?? {});
  if (record !== undefined && !records.includes(record)) at.in('record').unknown('record', record, records);
  const { requests } = scope.catalogs;
  if (to === VERSION_TARGET && !operation.version) {
    at.error('missing-guard', `${operation.id} has no version guard.`, 'Add "guard: { version: <field> }".');
  }
  if (
    resolve !== undefined &&
    !records.includes(resolve) &&
    !scope.overrides.scripts.has('server.hooks.ts')
  ) {
    at.in('resolve').error(
      'missing-hooks',
      'There is no server.hooks.ts.',
      `Write it, with the resolver "${resolve}", or name a record.`,
    );
  }
  const target =
    to === undefined || to === VERSION_TARGET ? undefined : requestField(scope, operation, to, at);
  const { default: _default, title: _title, ...inherited } = target ? requests.resolve(target.schema) : {};

  let base: JsonSchema = inherited;
  if (target && requests.isUpload(target.schema)) base = target.schema;
  if (keywords.type !== undefined || keywords.anyOf) base = {};
  else if (values) base = { type: 'string', enum: Object.keys(values) };
  else if (listOf || file !== undefined) base = { type: 'string' };
  if (encode) base = plainTextFor(written, target?.schema, requests, at);
  const schema = narrowed(base, keywords, at, requests);
  if (listOf || file !== undefined) schema.minLength ??= 1;
  if (schema.description === '') delete schema.description;
  const fallback = keywords.default;
  if (fallback !== undefined) checkValue(fallback, schema, name, requests, at.in('default'));
  checkKeywords(written, schema, requests, at);
  if (file !== undefined) refuseKeys(written, ['values', 'listOf'], 'beside "file"', at);
  if (to !== undefined && target) {
    for (const [choice, sent] of Object.entries(values ?? {}))
      if (sent !== null) checkValue(sent, target.schema, to, requests, at.in('values', choice));
    if (file !== undefined && !isAnything(inherited) && !requests.isUpload(target.schema))
      at.in('file').error(
        'invalid-value',
        `${to} does not take a file.`,
        'Name a field that has "format: binary" in the spec.',
      );
    if (!hasHandler && (values ?? listOf ?? file ?? encode ?? resolve) === undefined)
      checkNarrows(written, to, target.schema, requests, at);
  }

  const isMerged = operation.keep !== undefined && to !== undefined && parsePath(to)[0] === 'body';
  const asArray = (listOf && typesOf(inherited).includes('array')) || undefined;
  return {
    name,
    schema,
    required: required ?? (target?.required === true && !isMerged && fallback === undefined),
    rule: { to, default: fallback, values, listOf, asArray, file, encode, resolve, record },
  };
}

function narrowed(base: JsonSchema, keywords: object, at: At, requests: SchemaCatalog): JsonSchema {
  const warn = (_: unknown, code: string, message: string, hint: string): void =>
    at.error(code, message, hint);
  let own: JsonSchema;
  try {
    own = new SchemaCatalog({}, 'input', warn).normalize({ type: base.type, ...keywords }, []);
  } catch (error) {
    if (!(error instanceof UnusableSchema)) throw error;
    return at.error('invalid-value', error.message, 'Write the schema in place.') ?? {};
  }
  if (referencesIn(own).length > 0)
    return at.error('invalid-value', 'An argument cannot name a schema.', 'Write it in place.') ?? {};
  const { items } = keywords as { items?: object };
  const keepsItems = items && !('type' in items) && base.items;
  // The normaliser may guess a type from the keywords, and drops an empty description.
  const { type: _, ...rest } = own;
  const { description } = keywords as JsonSchema;
  return {
    ...base,
    ...('type' in keywords ? own : rest),
    ...(description !== undefined && { description }),
    ...(keepsItems && { items: narrowed(requests.resolve(keepsItems), items, at, requests) }),
  };
}

/** Without a handler, the arguments and `fixed` are all that a request gets. */
export function checkRequiredAreMapped(operation: Operation, mapped: string[], at: At, scope: Scope): void {
  const { requests } = scope.catalogs;
  const filled = [...mapped, ...(operation.keep ?? []).map((path) => `body.${path}`)].map(parsePath);
  for (const part of operation.request.required ?? []) {
    for (const name of requests.resolve(propertyOf(operation.request, part) ?? {}).required ?? []) {
      if (filled.some(([first, second]) => first === part && (second === undefined || second === name)))
        continue;
      at.error(
        'missing-value',
        `${operation.id} needs ${formatPath([part, name])}, and no argument goes there.`,
        'Add it to "input" or "fixed".',
      );
    }
  }
}

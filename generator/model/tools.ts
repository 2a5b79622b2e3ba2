import { SEARCH_TOOLS } from '../../templates/runtime/engine/search-listings.js';
import { looseName } from '../../templates/runtime/nearest.js';
import type { RecordKind } from '../../templates/runtime/operation.js';
import { FIELDS_ARGUMENT } from '../../templates/runtime/tool.js';
import type { At } from '../at.js';
import type { ToolOverride } from '../overrides/operation-file.js';
import { type Bulk, bulkOf, bulkRule } from './bulk.js';
import { checkRequiredAreMapped, declaredArguments } from './declared-arguments.js';
import { type Arguments, defaultArguments } from './default-arguments.js';
import { unmappedSpecHeaders, withSpecHeaders } from './header-arguments.js';
import { type Controls, inputOf, RESULT_FIELDS, schemasOf, WRITE_FIELDS } from './listing.js';
import { checkTextField, textArguments, textFields, textRuleOf, withTextArguments } from './long-text.js';
import { isWrite, type Operation, type TextRule, type ToolModel, writesOf } from './model.js';
import { listIn, outputOf } from './output.js';
import { impliedPlanner, withResolvedRecords } from './planners.js';
import type { Redactor } from './redaction.js';
import { refuseKeys } from './refusals.js';
import { operationNamed, requestValue, type Scope } from './scope.js';

const TOOL_NAME = /^[a-zA-Z0-9][a-zA-Z0-9_-]{0,63}$/;
const OPEN_NOTE = '\nOther arguments are sent as fields of the body.';

export interface ToolScope extends Scope {
  redactor: Redactor;
  policies: ReadonlyMap<string, Operation>;
  kinds: ReadonlyMap<string, RecordKind>;
  /** In lower case, since a tool's name is also its file's. */
  takenNames: Set<string>;
}

export function claimName(name: string, at: At, { takenNames }: ToolScope): void {
  if (!TOOL_NAME.test(name))
    at.error(
      'invalid-name',
      `${JSON.stringify(name)} cannot name a tool.`,
      'Use up to 64 letters, digits, "_" and "-".',
    );
  if (takenNames.has(name.toLowerCase()) || SEARCH_TOOLS.includes(name)) {
    at.error(
      'duplicate-tool',
      `The tool name ${name} is taken.`,
      'Give one of them another name under "tools".',
    );
  }
  takenNames.add(name.toLowerCase());
}

function argumentsOf(
  operation: Operation,
  tool: ToolOverride,
  at: At,
  scope: ToolScope,
  { bulk, text }: { bulk: Bulk | undefined; text: TextRule | undefined },
): Arguments & Pick<ToolModel, 'fixed'> {
  const fixed = Object.keys(tool.fixed ?? {});
  for (const path of fixed) requestValue(scope, operation, path, tool.fixed?.[path], at.in('fixed', path));
  const found = tool.input
    ? { list: declaredArguments(operation, tool, at, scope, text && textArguments(text)) }
    : defaultArguments(operation, scope.catalogs.requests, scope.server.gate !== undefined);
  const mapped = withSpecHeaders(
    found.list.filter(({ rule }) => tool.input || !fixed.includes(rule.to ?? '')),
    operation,
  );
  const list = withResolvedRecords(text ? withTextArguments(mapped, text, at) : mapped, tool, at, scope);
  const filled = { ...(!tool.handler && unmappedSpecHeaders(list, operation)), ...tool.fixed };
  if (tool.input && !tool.handler && !scope.overrides.incomplete) {
    checkRequiredAreMapped(
      operation,
      [...Object.keys(filled), ...list.flatMap(({ rule }) => rule.to ?? []), ...(bulk ? [bulk.idPath] : [])],
      at,
      scope,
    );
  }
  const names = list.map(({ name }) => name);
  for (const key of ['atLeastOne', 'atMostOne'] as const) {
    for (const [index, name] of (tool[key] ?? []).entries())
      if (!names.includes(name)) at.in(key, index).unknown('argument', name, names);
  }
  return { ...found, list, fixed: Object.keys(filled).length > 0 ? filled : undefined };
}

export function toolOf(
  name: string,
  operation: Operation,
  tool: ToolOverride,
  at: At,
  scope: ToolScope,
): ToolModel {
  claimName(name, at, scope);
  const bulk = tool.bulk && bulkOf(operation, tool, at, scope);
  const text = textRuleOf(operation, tool, at);
  const seenAs = bulk?.seenAs ?? operation;
  const { list, together, fixed, openFields } = argumentsOf(seenAs, tool, at, scope, { bulk, text });
  const rules = Object.fromEntries(list.map((argument) => [argument.name, argument.rule]));
  const each = bulk && bulkRule(bulk, operation, rules, tool, at, scope);
  const planner = each
    ? ({ form: 'bulk', rule: each.rule } as const)
    : impliedPlanner(operation, tool, at, scope);
  const added = {
    ...(text && textFields(text)),
    ...(planner?.form === 'unique' && { already_existed: 'boolean' }),
  };
  const result = outputOf(
    seenAs,
    tool.output ?? bulk?.output ?? {},
    at.in('output'),
    scope,
    scope.redactor,
    added,
  );
  if (text) checkTextField(text, result.schema, at, scope);
  const named = (typeof tool.handler === 'object' ? tool.handler.uses : []).flatMap(
    (id, index) =>
      scope.policies.get(operationNamed(scope, id, at.in('handler', 'uses', index))?.id ?? '') ?? [],
  );
  const uses = [...new Set([...named, ...(each?.uses ?? [])])].filter(
    (used) => isWrite(used) && used !== operation,
  );
  const writes = writesOf({ operation, uses });
  if (writes.length === 0)
    refuseKeys(tool, ['destructive', 'withoutDialog', 'says'], 'on a tool that only reads', at);
  const gate = writes.length > 0 && scope.server.gate !== undefined;
  const asks =
    writes.some(({ confirm }) => confirm) || (writes.length > 0 && (tool.handler ?? planner) !== undefined);
  const listField = writes.length === 0 ? listIn(result) : undefined;
  const { format } = operation.endpoint.reply;
  // A read that declares no content has some all the same.
  const givesJson = format === 'none' ? writes.length === 0 : format !== 'file';
  const isPlainJson = givesJson && tool.output === undefined && !(tool.handler ?? bulk ?? text) && !gate;
  const isOwn = list.some((argument) => looseName(argument.name) === FIELDS_ARGUMENT);
  const trims = ((listField !== undefined || isPlainJson) && !isOwn && !openFields) || undefined;
  const controls: Controls = {
    trims,
    gate,
    token: asks && !gate && tool.withoutDialog !== 'proceed',
    skip: writes.length === 0 && result.output.kind !== 'content' && result.output.budget !== false,
    undo: writes.some(({ undo }) => undo),
  };

  const reserved = gate ? [] : [...RESULT_FIELDS, ...(writes.length > 0 ? WRITE_FIELDS : [])];
  for (const field of Object.keys(result.schema.properties ?? {}).filter((key) => reserved.includes(key))) {
    at.in('output').error(
      'invalid-name',
      `The server adds the result field "${field}" itself.`,
      'Rename it, or nest the reply with "as".',
    );
  }
  const names = list.map((argument) => argument.name);
  const blanks = bulk ? ['records'] : names;
  for (const [, argument = ''] of tool.says?.matchAll(/\{([^{}]*)\}/g) ?? [])
    if (!blanks.includes(argument)) at.in('says').unknown('argument', argument, blanks);
  const file = `${name}.ts`;
  if (tool.handler && !scope.overrides.scripts.has(file)) {
    at.in('handler').error(
      'missing-handler',
      `There is no ${file} beside this file.`,
      'Write it, as docs/handlers.md shows.',
    );
  }
  if (!tool.handler && (tool.output?.fields || tool.output?.content)) {
    at.in('output').error(
      'missing-handler',
      'Only a handler can build this result.',
      'Add "handler: true", or use "as" and "with".',
    );
  }

  const open = openFields && { except: openFields.filter((field) => !names.includes(field)) };
  const input = { ...inputOf(list, controls), ...(open && { additionalProperties: {} }) };
  const args = inputOf(
    list.map((argument) => ({
      ...argument,
      required: argument.required || argument.rule.default !== undefined,
    })),
  );
  return {
    listing: {
      name,
      description: (tool.description?.trim() ?? operation.description) + (open ? OPEN_NOTE : ''),
      ...schemasOf(
        input,
        result.output.kind === 'content' || text?.format === 'file' || (result.mayBeFile && !gate)
          ? undefined
          : result.schema,
        controls,
        scope.catalogs.requests,
      ),
      annotations: {
        readOnlyHint: writes.length === 0,
        destructiveHint:
          writes.length > 0 &&
          (tool.destructive ?? writes.some(({ endpoint }) => endpoint.effect !== 'create')),
        idempotentHint:
          writes.length === 0 ||
          (!tool.handler &&
            !bulk &&
            writes.every(({ endpoint }) => /^(?:PUT|DELETE)$/.test(endpoint.method))),
        openWorldHint: [operation, ...named].some(({ fetchedUrls }) => fetchedUrls.length > 0),
      },
    },
    operation,
    uses,
    covers: [
      ...[operation, ...named, ...uses, ...(bulk?.list ? [bulk.list] : [])].map(({ id }) => id),
      ...result.reads,
    ],
    input,
    arguments: rules,
    planner,
    // Returning a record that exists, or adding a member, asks only under a policy.
    asks: asks && (writes.some(({ confirm }) => confirm) || (tool.handler ?? bulk) !== undefined),
    text,
    fixed,
    atLeastOne: tool.atLeastOne,
    atMostOne: tool.atMostOne,
    together,
    open,
    says: bulk ? undefined : tool.says?.trim().replace(/[.?]$/, ''),
    withoutDialog: tool.withoutDialog === 'proceed' ? tool.withoutDialog : undefined,
    output: { ...result.output, list: listField, trims },
    leaving: result.leaving,
    handler: tool.handler && { file, args, result: result.returned },
  };
}

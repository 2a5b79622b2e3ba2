// The contracts that hand-written handlers and hooks must satisfy.

import type { RecordKind } from '../../templates/runtime/operation.js';
import { literal, propertyKey } from '../escape.js';
import { isWrite, type Model, type Operation, type ToolModel, writesOf } from '../model/model.js';
import { isSurveyed, type PageRule } from '../model/paging.js';
import { type Layout, Module } from './module.js';
import type { Types } from './types.js';

const SETTING_TYPES: Record<string, string> = {
  boolean: 'boolean',
  integer: 'number',
  number: 'number',
  list: 'string[]',
};

function unionOf(operations: readonly { id: string }[]): string {
  return operations.map(({ id }) => literal(id)).join(' | ') || 'never';
}

function handlerType(tool: ToolModel, types: Types, module: Module): string {
  const declared = (name: string): string => module.use('runtime', 'declared.ts', `type ${name}`);
  const { handler, output, operation } = tool;
  const id = literal(operation?.id);
  const writes = writesOf(tool);
  let result = output.kind === 'content' ? 'ContentBlock[]' : `types.Replies[${id}]`;
  if (handler?.result) result = types.ofReply(handler.result, 'types.');
  const writer = writes.length > 0 ? `; write: Writer<${unionOf(writes)}>` : '';
  const row = `Api['records'][${literal(operation?.target?.kind)}]`;
  const isBulk = tool.planner?.form === 'bulk';
  if (isBulk && !handler?.result) result = declared('BulkOutcome');
  const bulk = isBulk
    ? `; bulk(options?: ${declared('BulkOptions')}<${row}>): Promise<${declared('BulkPlan')}<${row}>>`
    : '';
  const file = tool.text?.format === 'file' ? `; file: ${declared('ReadFile')}` : '';
  if (file && handler?.result) result += ` & Pick<${declared('FilePart')}, 'block'>`;
  const text = tool.text ? `; text: ${declared('ReadText')}${file}` : '';
  const plan = handler?.result ? `Plan<${result}> & { result: object }` : `Plan<${result}>`;
  const args = `Arguments[${literal(tool.listing.name)}]`;
  const context = `Context & { request: Api['requests'][${id}]; given: Partial<${args}>${writer}${bulk}${text} }`;
  return `(args: ${args}, context: ${context}) => base.Awaitable<${writes.length > 0 ? plan : result}>`;
}

function hooksType({ id, current, undoUses }: Operation, writes: Operation[]): string {
  const record = current ? `NonNullable<types.Replies[${literal(current.operation)}]>` : 'undefined';
  const reverts = unionOf(writes.filter((write) => undoUses.includes(write.id)));
  return `base.OperationHooks<Api, ${literal(id)}, ${record}, ${reverts}, Before, After>`;
}

export function handlersModule(model: Model, types: Types, layout: Layout): Module {
  const module = new Module('handlers.ts', layout);
  const { operations, tools, info, ownSettings } = model;
  module.import({
    isTypeOnly: true,
    namespaceImport: 'base',
    moduleSpecifier: module.specifier('runtime', 'handler.ts'),
  });
  module.import({
    isTypeOnly: true,
    namespaceImport: 'finding',
    moduleSpecifier: module.specifier('runtime', 'finding.ts'),
  });
  module.import({ isTypeOnly: true, namespaceImport: 'types', moduleSpecifier: './types.js' });
  const handled = tools.filter(({ handler }) => handler);
  if (handled.some(({ output }) => output.kind === 'content'))
    module.use('runtime', 'contract.ts', 'type ContentBlock');
  const writes = operations.filter(isWrite);
  const merging = operations.filter(({ keep }) => keep);
  const merged = `{ [Id in ${unionOf(merging)}]: base.Merged<types.Requests[Id]> }`;
  const pageType = (page: PageRule, item: string): string =>
    isSurveyed(page)
      ? `base.SurveyedPage<${item}, ${literal(page.style)}>`
      : `base.Pages<${item}>[${literal(page.style)}]`;
  const pages = operations.flatMap(({ id, page, item = {} }) =>
    page ? [`${id}: ${pageType(page, types.ofReply(item, 'types.'))};`] : [],
  );
  const records = Object.entries(model.recordSchemas).map(([kind, schema]) => {
    const { id, name = [], match, parent } = model.kinds[kind] as RecordKind;
    const sure = [id, ...(match ? name.slice(0, 1) : []), ...(parent ? [parent.field] : [])];
    return `${kind}: finding.Stored<NonNullable<${types.ofReply(schema, 'types.')}>, ${sure.map(literal).join(' | ')}>;`;
  });
  const settings = info.settings
    .filter(({ key }) => ownSettings.includes(key))
    .map(
      ({ key, type, default: fallback }) =>
        `${propertyKey(key)}${fallback === undefined ? '?' : ''}: ${SETTING_TYPES[type] ?? 'string'};`,
    );
  const members = (lines: string[]): string =>
    lines.length > 0 ? `{\n${lines.join('\n')}\n}` : 'Record<never, never>';
  return module
    .interface('Api', [
      ['requests', `Omit<types.Requests, ${unionOf(merging)}> & ${merged}`],
      ['replies', 'types.Replies'],
      ['reads', unionOf(operations.filter((operation) => !isWrite(operation)))],
      ['pages', members(pages)],
      ['records', members(records)],
      ['settings', `${module.use('runtime', 'contract.ts', 'type Settings')} & ${members(settings)}`],
    ])
    .alias('Context', 'base.Context<Api>')
    .alias('WriteId', unionOf(writes))
    .alias('Writer', 'base.Writer<Api, Ids>', ['Ids extends WriteId'])
    .alias('Write', 'base.Write<Api, Reply>', ['Reply = unknown'])
    .alias('Planned', 'base.Planned')
    .alias('Bulk', 'base.Bulk')
    .alias('Foreseen', 'base.Foreseen')
    .alias('PlannedRecord', 'base.PlannedRecord<Fields>', ['Fields'])
    .alias('RecordSet', "finding.RecordSet<Api['records'][Kind]>", ["Kind extends keyof Api['records']"])
    .alias('Verdict', 'base.Verdict')
    .alias('Done', 'base.Done<Api>')
    .alias('Plan', 'base.Plan<Api, Result>', ['Result = unknown'])
    .alias('ReadCall', 'base.ReadCall<Api>')
    .alias('WriteCall', 'base.WriteCall<Api, WriteId>')
    .alias('ServerHooks', 'base.ServerHooks<Api, WriteId>')
    .interface(
      'Arguments',
      handled.map(({ listing, handler }) => [
        propertyKey(listing.name),
        types.ofRequest(handler?.args ?? {}, 'types.'),
      ]),
    )
    .interface(
      'Handlers',
      handled.map((tool) => [propertyKey(tool.listing.name), handlerType(tool, types, module)]),
    )
    .interface(
      'Hooks',
      operations.map((operation) => [operation.id, hooksType(operation, writes)]),
      {
        typeParameters: ['Before = unknown', 'After = unknown'],
      },
    );
}

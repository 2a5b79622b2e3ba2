// The contracts that hand-written handlers and hooks must satisfy.

import type { RecordKind } from '../../templates/runtime/operation.js';
import { literal, propertyKey } from '../escape.js';
import { isWrite, type Model, type Operation, type ToolModel, writesOf } from '../model/model.js';
import { isSurveyed, type PageRule } from '../model/paging.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { type Layout, Module } from './module.js';
import type { TypeOf } from './type-source.js';
import { argumentsType, type Types } from './types.js';

const ANYTHING = {};

const SETTING_TYPES: Record<string, string> = {
  boolean: 'boolean',
  integer: 'number',
  number: 'number',
  list: 'string[]',
};

function unionOf(operations: readonly { id: string }[]): string {
  return operations.map(({ id }) => literal(id)).join(' | ') || 'never';
}

function handlerType(tool: ToolModel, ofReply: TypeOf, module: Module): string {
  const declared = (name: string): string => module.use('runtime', 'declared.ts', `type ${name}`);
  const { handler, output, operation } = tool;
  const id = literal(operation?.id);
  const writes = writesOf(tool);
  let result = output.kind === 'content' ? 'ContentBlock[]' : `types.Replies[${id}]`;
  if (handler?.result) result = ofReply(handler.result);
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

export async function handlersModule(model: Model, types: Types, layout: Layout): Promise<Module> {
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
  const replies = [
    ...handled.flatMap(({ handler }) => handler?.result ?? []),
    ...operations.flatMap(({ page, item = ANYTHING }) => (page ? item : [])),
    ...Object.values(model.recordSchemas),
  ];
  const ofReply = await types.ofReplies(replies, 'types.');
  const argumentsOf = ({ handler }: ToolModel): JsonSchema => handler?.args ?? ANYTHING;
  const ofRequest = await types.ofRequests(handled.map(argumentsOf), 'types.');
  const writes = operations.filter(isWrite);
  const merging = operations.filter(({ keep }) => keep);
  const merged = `{ [Id in ${unionOf(merging)}]: base.Merged<types.Requests[Id]> }`;
  const pageType = (page: PageRule, item: string): string =>
    isSurveyed(page)
      ? `base.SurveyedPage<${item}, ${literal(page.style)}>`
      : `base.Pages<${item}>[${literal(page.style)}]`;
  const pages = operations.flatMap(({ id, page, item = ANYTHING }) =>
    page ? [`${id}: ${pageType(page, ofReply(item))};`] : [],
  );
  const records = Object.entries(model.recordSchemas).map(([kind, schema]) => {
    const { id, name = [], match, parent } = model.kinds[kind] as RecordKind;
    const sure = [id, ...(match ? name.slice(0, 1) : []), ...(parent ? [parent.field] : [])];
    return `${kind}: finding.Stored<NonNullable<${ofReply(schema)}>, ${sure.map(literal).join(' | ')}>;`;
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
      { name: 'requests', type: `Omit<types.Requests, ${unionOf(merging)}> & ${merged}` },
      { name: 'replies', type: 'types.Replies' },
      { name: 'reads', type: unionOf(operations.filter((operation) => !isWrite(operation))) },
      { name: 'pages', type: members(pages) },
      { name: 'records', type: members(records) },
      {
        name: 'settings',
        type: `${module.use('runtime', 'contract.ts', 'type Settings')} & ${members(settings)}`,
      },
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
      handled.map((tool) => ({
        name: propertyKey(tool.listing.name),
        type: argumentsType(argumentsOf(tool), ofRequest),
      })),
    )
    .interface(
      'Handlers',
      handled.map((tool) => ({
        name: propertyKey(tool.listing.name),
        type: handlerType(tool, ofReply, module),
      })),
    )
    .interface(
      'Hooks',
      operations.map((operation) => ({ name: operation.id, type: hooksType(operation, writes) })),
      {
        typeParameters: ['Before = unknown', 'After = unknown'],
      },
    );
}

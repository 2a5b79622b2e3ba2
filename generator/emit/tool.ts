import { commentText, literal } from '../escape.js';
import { routeOf, type ToolModel } from '../model/model.js';
import { type Layout, Module } from './module.js';
import { block, callSite, fromOverrides, membershipSource, optional } from './operation.js';
import { OPERATIONS_FILE } from './operations.js';
import { zodIn } from './schemas.js';

const BUILT_IN = {
  batch: ['batch/batch.ts', 'batch'],
  run_read_script: ['scripts/read-script.ts', 'runReadScript'],
  run_write_script: ['scripts/write-script.ts', 'runWriteScript'],
  undo: ['history/undo.ts', 'undoChange'],
  list_changes: ['history/list.ts', 'listChanges'],
  get_change: ['history/list.ts', 'getChange'],
} as const;

export function toolFile({ listing }: ToolModel): string {
  return `tools/${listing.name}.ts`;
}

function handlerSource(module: Module, { handler, listing }: ToolModel): string | undefined {
  if (!handler) return undefined;
  const contract = `${module.use('server', 'handlers.ts', 'type Handlers')}[${literal(listing.name)}]`;
  return fromOverrides(module, handler.file, 'handler', contract);
}

function plannerSource(module: Module, { planner, operation: own }: ToolModel): string | undefined {
  if (!planner || !own) return undefined;
  const operation = `${module.use('server', OPERATIONS_FILE, 'operations')}.${own.id}`;
  if (planner.form === 'unique') return callSite(module, 'unique', { operation });
  const kinds = module.use('server', OPERATIONS_FILE, 'kinds');
  if (planner.form === 'bulk') return callSite(module, 'bulk', { operation, rule: planner.rule, kinds });
  return own.membership && callSite(module, 'members-plan', { membership: membershipSource(own.membership) });
}

function textSource(module: Module, { text: rule }: ToolModel): string | undefined {
  if (rule?.format === 'file') return callSite(module, 'file-text', {});
  const sections =
    rule?.format === 'markdown' && module.use('runtime', 'policies/text/outline.ts', 'sections');
  return rule && callSite(module, 'long-text', { rule, sections });
}

export function toolModule(tool: ToolModel, layout: Layout): Module {
  const module = new Module(toolFile(tool), layout);
  const { operation, uses, builtIn } = tool;
  const registered = ({ id }: { id: string }): string =>
    `${module.use('server', OPERATIONS_FILE, 'operations')}.${id}`;
  const mapped = Object.entries(tool.arguments).flatMap(([name, { to, ...rest }]): [string, unknown][] => {
    if (Object.values(rest).some((value) => value !== undefined)) return [[name, { to, ...rest }]];
    return to === undefined ? [] : [[name, to]];
  });
  const declaration = block({
    input: zodIn(module, tool.input, 'schemas.'),
    arguments: mapped.length > 0 && literal(Object.fromEntries(mapped)),
    fixed: optional(tool.fixed),
    atLeastOne: optional(tool.atLeastOne),
    atMostOne: optional(tool.atMostOne),
    together: optional(tool.together),
    open: optional(tool.open),
    operation: operation && registered(operation),
    uses: uses.length > 0 && `[${uses.map(registered).join(', ')}]`,
    handler: handlerSource(module, tool),
    plan: plannerSource(module, tool),
    text: textSource(module, tool),
    builtIn: builtIn && module.use('runtime', BUILT_IN[builtIn][0], BUILT_IN[builtIn][1]),
    says: optional(tool.says),
    exclusive: builtIn === 'undo' && 'true',
    withoutDialog: optional(tool.withoutDialog),
    output: literal(tool.output),
  });
  return module.constant(
    'tool',
    module.use('runtime', 'tool.ts', 'type Tool'),
    declaration,
    operation && commentText(routeOf(operation)),
  );
}

import { commentText, literal } from '../escape.js';
import { routeOf, type ToolModel } from '../model/model.js';
import { type Layout, Module } from './module.js';
import { block, fromOverrides, operationSource, optional } from './operation.js';
import { zodIn } from './schemas.js';

const BUILT_IN = {
  undo: ['undo-change.ts', 'undoChange'],
  list_changes: ['history.ts', 'listChanges'],
} as const;

export function toolFile({ listing }: ToolModel): string {
  return `tools/${listing.name}.ts`;
}

function handlerSource(module: Module, { handler, builtIn, listing }: ToolModel): string | undefined {
  if (builtIn) return module.use('runtime', `policies/${BUILT_IN[builtIn][0]}`, BUILT_IN[builtIn][1]);
  if (!handler) return undefined;
  const contract = `${module.use('server', 'handlers.ts', 'type Handlers')}[${literal(listing.name)}]`;
  return fromOverrides(module, handler.file, 'handler', contract);
}

export function toolModule(tool: ToolModel, layout: Layout): Module {
  const module = new Module(toolFile(tool), layout);
  const { operation, uses } = tool;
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
    operation: operation && operationSource(module, operation),
    uses: uses.length > 0 && `[${uses.map((used) => operationSource(module, used)).join(', ')}]`,
    handler: handlerSource(module, tool),
    exclusive: tool.builtIn === 'undo' && 'true',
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

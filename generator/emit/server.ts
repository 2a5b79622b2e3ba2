// The modules that put a server together. Only server.ts and main.ts run at start-up.

import { literal, objectWith, propertyKey } from '../escape.js';
import { headerArguments } from '../model/header-arguments.js';
import { type Model, writesOf } from '../model/model.js';
import { referencesOf } from '../model/references.js';
import { type Layout, Module } from './module.js';
import { block, fromOverrides, optional } from './operation.js';
import { OPERATIONS_FILE } from './operations.js';
import { toolFile } from './tool.js';

export function serverModule({ info, tools, presets, switches, menu }: Model, layout: Layout): Module {
  const module = new Module('server.ts', layout);
  const { api: _, ...rest } = info;
  const entries = tools.map((tool) => {
    const writes = writesOf(tool).map(({ id }) => id);
    const sends = !tool.listing.annotations.readOnlyHint ? `writes: ${literal(writes)}, ` : '';
    const headers = headerArguments(tool);
    const takes = headers.length > 0 ? `headers: ${literal(Object.fromEntries(headers))}, ` : '';
    const load = `load: () => import(${literal(module.specifier('server', toolFile(tool)))})`;
    return `${propertyKey(tool.listing.name)}: { ${sends}${takes}${tool.asks ? 'asks: true, ' : ''}${tool.builtIn ? `builtIn: ${literal(tool.builtIn)}, ` : ''}${load} },`;
  });
  const definition = block({
    info: objectWith({ api: module.use('server', 'api.ts', 'api') }, rest),
    tools: `{\n${entries.join('\n')}\n}`,
    presets: literal(presets),
    listings: "async () => (await import('./listings.js')).listings",
    scriptListings: "async () => (await import('./script-listings.js')).listings",
    searchHints: "async () => (await import('./search-hints.js')).hints",
    shared: "async () => (await import('./shared.js')).shared",
    menu: menu && "async () => (await import('./menu.js')).menu",
    ...Object.fromEntries(Object.entries(switches).map(([key, value]) => [key, optional(value)])),
  });
  return module.constant('server', module.use('runtime', 'tool.ts', 'type ServerDefinition'), definition);
}

function fromJson(module: Module, name: string): string {
  module.import({
    defaultImport: name,
    moduleSpecifier: `./${name}.json`,
    attributes: [{ name: 'type', value: 'json' }],
  });
  return `${module.use('runtime', 'handler.ts', 'untyped')}(${name})`;
}

export function sharedModule(model: Model, layout: Layout): Module {
  const { shapes, mask, serverHooksFile } = model;
  const module = new Module('shared.ts', layout);
  const shared = block({
    inputs: fromJson(module, 'inputs'),
    operations: module.use('server', OPERATIONS_FILE, 'operations'),
    kinds: module.use('server', OPERATIONS_FILE, 'kinds'),
    references: literal(referencesOf(model)),
    shapes: literal(shapes),
    mask: `new ${module.use('runtime', 'mask.ts', 'Mask')}(${optional(mask) ?? ''})`,
    hooks:
      serverHooksFile &&
      fromOverrides(
        module,
        serverHooksFile,
        'hooks',
        module.use('server', 'handlers.ts', 'type ServerHooks'),
      ),
  });
  return module.constant('shared', module.use('runtime', 'tool.ts', 'type Shared'), shared);
}

export function listingsModule(file: string, json: string, layout: Layout): Module {
  const module = new Module(file, layout);
  const type = module.use('runtime', 'contract.ts', 'type ToolListing');
  return module.constant('listings', `${type}[]`, fromJson(module, json));
}

export function searchHintsModule(layout: Layout): Module {
  const module = new Module('search-hints.ts', layout);
  const type = module.use('runtime', 'search-hints.ts', 'type SearchHints');
  return module.constant('hints', type, fromJson(module, 'search'));
}

export function menuModule({ menu }: Model, layout: Layout): Module[] {
  if (!menu) return [];
  const module = new Module('menu.ts', layout);
  const declared = `${module.use('runtime', 'policies/menu.ts', 'declaredMenu')}(${literal(menu)})`;
  return [module.constant('menu', module.use('runtime', 'tool.ts', 'type MenuOf'), declared)];
}

export function mainModule(layout: Layout): Module {
  const module = new Module('main.ts', layout);
  const run = module.use('runtime', 'commands/run.ts', 'run');
  const engine = module.use('runtime', 'engine/engine.ts', 'ServerEngine');
  const server = module.use('server', 'server.ts', 'server');
  return module.add(`\nvoid ${run}(${server}.info, (settings) => new ${engine}(${server}, settings));`);
}

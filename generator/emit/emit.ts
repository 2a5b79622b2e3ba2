import type { Model } from '../model/model.js';
import { projectFiles } from '../package/project-files.js';
import { portableListing } from '../portable/listing.js';
import { apiModule, clientModule, endpointsModule, firstCallOf } from './client.js';
import { format } from './format.js';
import { handlersModule } from './handlers.js';
import type { Layout } from './module.js';
import { operationsModule } from './operations.js';
import { schemasModule } from './schemas.js';
import {
  listingsModule,
  mainModule,
  menuModule,
  searchHintsModule,
  serverModule,
  sharedModule,
} from './server.js';
import { toolModule } from './tool.js';
import { Types } from './types.js';

function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Stage four: a server's files, by their paths in its folder. It writes nothing there. */
export async function emitServer(model: Model, layout: Layout): Promise<Map<string, string>> {
  const { info, description, presets, replaces } = model;
  const types = new Types(model);
  const modules = [
    await types.module(layout),
    ...schemasModule(model, layout),
    apiModule(model, layout),
    endpointsModule(model, layout),
    clientModule(model, layout),
    await handlersModule(model, types, layout),
    operationsModule(model, layout),
    ...model.tools.map((tool) => toolModule(tool, layout)),
    serverModule(model, layout),
    sharedModule(model, layout),
    listingsModule('listings.ts', 'tools', layout),
    listingsModule('script-listings.ts', 'scripts', layout),
    searchHintsModule(layout),
    ...menuModule(model, layout),
    mainModule(layout),
  ];
  const tools = model.tools.map(({ listing }) => listing);
  const scripts = model.tools.filter(({ builtIn }) => builtIn?.endsWith('_script'));
  const sources = new Map(modules.map((module) => [module.file, module.text()]));
  return new Map([
    ...(await format(sources)),
    ['tools.json', jsonFile(tools.map(portableListing))],
    ['scripts.json', jsonFile(scripts.map(({ listing }) => portableListing(listing)))],
    ['search.json', jsonFile(model.searchHints)],
    ['inputs.json', jsonFile(tools.map(({ name, inputSchema }) => ({ name, inputSchema })))],
    ...projectFiles({
      info,
      description,
      tools,
      presets,
      replaces,
      prompts: model.menu?.prompts,
      firstCall: firstCallOf(model),
    }),
  ]);
}

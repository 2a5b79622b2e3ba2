import type { Engine, ToolListing } from '../contract.js';
import { settingName } from '../settings.js';
import { type Invocation, usageError } from './arguments.js';
import { columns, print, printError } from './terminal.js';

/** How a person at the terminal learns the tools' names. */
export function whereToolsAre({ isSearching, info }: Engine): string {
  if (!isSearching) return 'The tools command lists them.';
  const search = `call search_tools '{"query": "what you want to do"}'`;
  return `This server has more tools than it lists. Find one with ${search}, or list all with ${settingName(info, 'toolMode')}=all.`;
}

export async function showTools(engine: Engine, { operands: [name], json }: Invocation): Promise<number> {
  const tools = await engine.listTools();
  if (name === undefined) {
    print(json ? JSON.stringify(tools, null, 2) : columns(tools.map(summaryRow)));
    if (engine.isSearching) printError(whereToolsAre(engine));
    return 0;
  }
  const tool = tools.find((listing) => listing.name === name);
  if (!tool) throw usageError(`No tool named ${name} is listed. ${whereToolsAre(engine)}`);
  print(JSON.stringify(tool, null, 2));
  return 0;
}

function summaryRow({ name, description, annotations }: ToolListing): [string, string] {
  const effect = annotations.readOnlyHint ? 'read ' : 'write';
  return [name, `${effect}  ${description.split(/(?<=[.!?])\s|\n/)[0]}`];
}

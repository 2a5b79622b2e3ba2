import type { Engine, ToolListing } from '../contract.js';
import { type Invocation, usageError } from './arguments.js';
import { columns, print } from './terminal.js';

export async function showTools(engine: Engine, { operands: [name], json }: Invocation): Promise<number> {
  const tools = await engine.listTools();
  if (name === undefined) {
    print(json ? JSON.stringify(tools, null, 2) : columns(tools.map(summaryRow)));
    return 0;
  }
  const tool = tools.find((listing) => listing.name === name);
  if (!tool) throw usageError(`No tool named ${name} is listed. The tools command shows their names.`);
  print(JSON.stringify(tool, null, 2));
  return 0;
}

function summaryRow({ name, description, annotations }: ToolListing): [string, string] {
  const effect = annotations.readOnlyHint ? 'read ' : 'write';
  return [name, `${effect}  ${description.split(/(?<=[.!?])\s|\n/)[0]}`];
}

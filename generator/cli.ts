#!/usr/bin/env node
import fs from 'node:fs';
import { nodeIsTooOld, oldNodeAdvice } from '../templates/runtime/commands/node-version.js';
import { UsageError } from './commands/options.js';
import { toolcastPath } from './package/home.js';
import { UserError } from './user-error.js';

const HELP = `toolcast turns an OpenAPI document into an MCP server.

  toolcast generate <spec> --name <name> --out <dir> [--overrides <dir>] [--no-build] [--check]
      Writes a server that "npx <dir>" runs. --check writes nothing, and exits 1 if <dir> is stale.
      --verbose lists each error and warning, where many of a kind would be folded into one.
  toolcast generate [--no-build] [--check]
      The same for a project: specs/ and overrides/ give sources in generated/ and servers in dist/.
  toolcast init <spec> --name <name> --out <overrides dir>
      Writes commented overrides that propose policies. It overwrites nothing.
  toolcast diff <old spec> <new spec> [--overrides <dir>] [--json]
      Reports what a change of the spec does to the tools. It exits 1 on a break.

<spec> is a file or a URL. --overlay <file> applies an OpenAPI Overlay to it, and may repeat. A $ref
to the network needs --allow-remote-refs, and one outside the spec's folder --allow-outside-refs.`;

async function main([command, ...args]: string[]): Promise<number> {
  if (
    command === undefined ||
    command === 'help' ||
    [command, ...args].some((arg) => arg === '--help' || arg === '-h')
  ) {
    console.log(HELP);
    return 0;
  }
  if (command === '--version') {
    console.log(JSON.parse(fs.readFileSync(toolcastPath('package.json'), 'utf8')).version);
    return 0;
  }
  if (nodeIsTooOld()) {
    console.error(oldNodeAdvice());
    // Not 1, which a script takes for a break in diff and for stale output in generate --check.
    return 2;
  }
  switch (command) {
    case 'generate':
      return (await import('./commands/generate.js')).generate(args);
    case 'init':
      return (await import('./commands/init.js')).init(args);
    case 'diff':
      return (await import('./commands/diff.js')).diff(args);
    default:
      throw new UsageError(`There is no command "${command}": use generate, init or diff.`);
  }
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error instanceof UsageError ? `${error.message} See toolcast --help.` : error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}

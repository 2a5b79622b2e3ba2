/** `npm run build` builds all of dist/. `npm run build -- <server>...` only bundles those servers. */
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { bundleServer } from '../generator/package/bundle.js';
import { toolcastPath } from '../generator/package/home.js';
import { UserError } from '../generator/user-error.js';

const MCPB = fileURLToPath(new URL('cli/cli.js', import.meta.resolve('@anthropic-ai/mcpb')));

/** Standard output stays empty, because `npm pack --json` shares it with this script. */
function report(file: string): void {
  console.error(`${file} (${Math.round(fs.statSync(toolcastPath(file)).size / 1000)} kB)`);
}

async function runNode(args: string[]): Promise<void> {
  try {
    await promisify(execFile)(process.execPath, args, { cwd: toolcastPath() });
  } catch (error) {
    const { stdout, stderr } = error as { stdout: string; stderr: string };
    throw new UserError(`${stdout}${stderr}`.trim());
  }
}

async function generatedServers(): Promise<string[]> {
  // `npm install` builds, so it has to work in a checkout whose generated/ was deleted.
  if (!fs.existsSync(toolcastPath('generated'))) {
    await runNode(['--import', 'tsx', 'generator/cli.ts', 'generate', '--no-build']);
  }
  return fs
    .readdirSync(toolcastPath('generated'))
    .filter((name) => fs.existsSync(toolcastPath('generated', name, 'manifest.json')));
}

async function bundle(name: string): Promise<void> {
  await bundleServer(toolcastPath('generated', name), toolcastPath('dist', name));
  report(`dist/${name}/main.cjs`);
}

/** `mcpb pack` validates the manifest first. */
async function packForDesktop(name: string): Promise<void> {
  await runNode([MCPB, 'pack', `dist/${name}`, `dist/${name}-mcp.mcpb`]);
  report(`dist/${name}-mcp.mcpb`);
}

async function build(chosen: string[]): Promise<void> {
  const servers = await generatedServers();
  const unknown = chosen.find((name) => !servers.includes(name));
  if (unknown !== undefined) {
    throw new UserError(`There is no server "${unknown}" in generated/. Choose from: ${servers.join(', ')}.`);
  }
  for (const name of chosen.length > 0 ? chosen : servers) await bundle(name);
  if (chosen.length > 0) return;
  await Promise.all(servers.map(packForDesktop));
  (await import('./library.js')).compileLibrary(servers);
  console.error('dist/lib/ (the CLI and the typed clients)');
}

try {
  await build(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

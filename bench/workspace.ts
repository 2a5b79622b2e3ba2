// What the rows run: the built CLI and servers, and the peers. All that they write goes under .cache/.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { toolcastPath } from '../generator/package/home.js';
import { UserError } from '../generator/user-error.js';

export const run = promisify(execFile);

const PEERS = {
  proxy: { name: '@ivotoby/openapi-mcp-server', version: '1.16.1', bin: 'bin/mcp-server.js' },
  orval: { name: 'orval', version: '8.48.0', bin: 'dist/bin/orval.mjs' },
};

export interface Options {
  petstore: string;
  netbox: string;
  rounds: number;
  /** The Node that runs both generators in the comparison with orval. */
  orvalNode: string;
}

export function scratch(name: string): string {
  const folder = toolcastPath('.cache/bench/scratch', name);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}

export function built(file: string): string {
  const target = toolcastPath('dist', file);
  if (!fs.existsSync(target)) throw new UserError(`There is no dist/${file}. Run npm run build first.`);
  return target;
}

export function generateCommand(spec: string, out: string): string[] {
  return [built('lib/generator/cli.js'), 'generate', spec, '--name', 'api', '--out', out];
}

/** Installs the peer if need be, and gives its entry script. */
export async function peer(which: keyof typeof PEERS): Promise<string> {
  const { name, version, bin } = PEERS[which];
  const folder = toolcastPath('.cache/bench', `${which}-${version}`);
  const entry = path.join(folder, 'node_modules', name, bin);
  if (!fs.existsSync(entry)) {
    console.error(`Installing ${name} ${version} ...`);
    fs.mkdirSync(folder, { recursive: true });
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--engine-strict=false'];
    await run('npm', ['install', '--prefix', folder, ...flags, `${name}@${version}`]);
  }
  return entry;
}

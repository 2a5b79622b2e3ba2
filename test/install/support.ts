import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const SERVERS = ['joplin', 'linkding', 'linkwarden'];

/** As in a user's terminal: without what `npm run` adds, such as this checkout's own bins, or an app's settings. */
const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(?:npm_(?!config_)|npm_config_local_prefix|NODE_PATH|JOPLIN_|LINK(?:DING|WARDEN)_|MCP_)/.test(
          name,
        ),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

export async function run(cwd: string, [command, ...args]: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: USER_ENV, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Packs a folder into `destination`, and gives the tarball's path and the names in it. */
export async function pack(folder: string, destination: string) {
  const [{ filename, files }] = JSON.parse(
    await run(folder, ['npm', 'pack', '--json', '--pack-destination', destination]),
  );
  return { tarball: `${destination}/${filename}`, files: files.map(({ path }) => path).sort() };
}

/** Starts a server as a client's config would, and connects to it until the test ends. */
export async function start(cwd: string, [command, ...args]: string[], env = {}) {
  const client = new Client({ name: 'toolcast-tests', version: '1.0.0' });
  onTestFinished(() => client.close());
  const transport = new StdioClientTransport({
    command,
    args,
    cwd,
    env: { ...USER_ENV, XDG_STATE_HOME: `${cwd}/.cache/state`, ...env },
  });
  await client.connect(transport, { timeout: 300_000 });
  return client;
}

export async function toolNames(client: Client): Promise<string[]> {
  return (await client.listTools()).tools.map(({ name }) => name);
}

export function generatedToolNames(server: string): string[] {
  const tools = JSON.parse(fs.readFileSync(`${CHECKOUT}/generated/${server}/tools.json`, 'utf8'));
  return tools.map(({ name }) => name);
}

export function loopbackUrl(server: string) {
  return { [`${server.toUpperCase()}_URL`]: 'http://127.0.0.1:9' };
}

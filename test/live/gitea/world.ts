import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { type ConnectOptions, connect } from '../../support/client.js';
import type { GiteaApp } from '../gitea-app.js';

const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

export type World = Awaited<ReturnType<typeof generateFor>>;

/** Runs the real CLI, and gives what it printed. */
export async function toolcast(...args: string[]): Promise<string> {
  const command = ['--import', 'tsx', 'generator/cli.ts', ...args];
  return (await promisify(execFile)(process.execPath, command, { cwd: ROOT, maxBuffer: 2 ** 26 })).stdout;
}

/** What a new user gets: `init` and `generate` on the spec that this Gitea serves, with no edit between. */
export async function generateFor(app: GiteaApp) {
  const folder = await mkdtemp(join(tmpdir(), 'toolcast-gitea-server-'));
  const remove = () => rm(folder, { recursive: true, force: true });
  const spec = join(folder, 'swagger.json');
  const overrides = join(folder, 'overrides');
  const out = join(folder, 'server');
  let summary: string;
  try {
    await writeFile(spec, await (await fetch(`${app.url}/swagger.v1.json`)).text());
    summary = await toolcast('init', spec, '--name', 'gitea', '--out', overrides);
    await toolcast('generate', spec, '--name', 'gitea', '--overrides', overrides, '--out', out);
  } catch (error) {
    await remove();
    throw error;
  }

  /** A client for the running test, with an undo history of its own. */
  async function session(options: ConnectOptions = {}) {
    const env = { GITEA_URL: app.url, GITEA_TOKEN: `token ${app.token}`, ...options.env };
    const client = await connect({ bin: join(out, 'main.cjs'), ...options, env });
    onTestFinished(client.close);
    // So many tools are served in search mode, where a model calls them through these two.
    const through =
      (caller: string) =>
      (name: string, args: object = {}) =>
        client.ok(caller, { name, arguments: args });
    return { ...client, read: through('call_read_tool'), write: through('call_write_tool') };
  }

  return { app, folder, spec, overrides, summary, session, remove };
}

import { execFile, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { listen } from '../support/loopback.js';

const ADMIN = 'owner';

export type GiteaApp = Awaited<ReturnType<typeof startGitea>>;

export function hasGitea(): boolean {
  return spawnSync('gitea', ['--version']).status === 0;
}

/** Webhooks, mirrors, migrations, mail, avatars and the update check are off, so it connects to nothing. */
function configuration(folder: string, port: string): string {
  return `
RUN_USER = ${userInfo().username}
WORK_PATH = ${folder}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[mailer]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
logger.router.MODE =
`;
}

/** Starts the Gitea on the PATH in a throwaway folder, with one administrator. */
export async function startGitea() {
  const folder = await mkdtemp(join(tmpdir(), 'toolcast-gitea-'));
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 5 });
  const probe = await listen(() => undefined);
  await probe.close();
  const { url } = probe;
  const config = join(folder, 'app.ini');
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, GITEA_WORK_DIR: folder } };
  const gitea = async (...args: string[]) =>
    (await promisify(execFile)('gitea', ['--config', config, ...args], options)).stdout;
  const password = randomBytes(16).toString('hex');
  try {
    await writeFile(config, configuration(folder, new URL(url).port));
    await gitea('migrate');
    const account = ['--username', ADMIN, '--password', password, '--email', `${ADMIN}@example.com`];
    await gitea('admin', 'user', 'create', ...account, '--admin', '--must-change-password=false');
    const grant = ['--username', ADMIN, '--scopes', 'all', '--raw'];
    const printed = await gitea('admin', 'user', 'generate-access-token', ...grant);
    // Log lines share the output with the token.
    const token = /^[0-9a-f]{40}$/m.exec(printed)?.[0];
    if (!token) throw new Error(`Gitea gave no token:\n${printed}`);
    const api = rawApi(url, token);
    const stop = await launch(config, options, () => api('GET', '/user'));
    return { url, token, user: ADMIN, api, close: () => stop().then(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}

/** Calls Gitea directly, to set a scene and to see what it stored. A path starts after `/api/v1`. */
function rawApi(url: string, token: string) {
  return async (method: string, path: string, body?: object) => {
    const reply = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `token ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path} gave ${reply.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
}

async function launch(config: string, options: object, answer: () => Promise<unknown>) {
  const child = spawn('gitea', ['--config', config, 'web'], options);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  const exited = once(child, 'exit');
  const stop = async () => {
    // Its data is thrown away, so there is nothing to wait for.
    child.kill('SIGKILL');
    await exited;
  };
  const deadline = Date.now() + 100_000;
  while (!(await answer().catch(() => undefined))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`Gitea did not start. Its last output:\n${output}`);
    }
    await sleep(250);
  }
  return stop;
}

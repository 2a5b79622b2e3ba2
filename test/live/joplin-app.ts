import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const JOPLIN_VERSION = '3.5.1';
const cacheDir = fileURLToPath(new URL('../../.cache/', import.meta.url));
// The compiled sqlite3 addon fits one platform and one Node ABI.
const installDir = join(
  cacheDir,
  `joplin-${JOPLIN_VERSION}-${process.platform}-${process.arch}-abi${process.versions.modules}`,
);

export interface JoplinApp {
  url: string;
  token: string;
  /** Runs SQL on the profile, for a state that only a sync would bring about. */
  sql(statement: string, ...values: unknown[]): Promise<void>;
  /** Stops and starts the app on the same profile and port. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

/** Installs into a side folder and renames it last, so an interrupted install never counts as done. */
async function installJoplin(): Promise<void> {
  if (existsSync(installDir)) return;
  console.log(`Installing joplin@${JOPLIN_VERSION} into .cache/. This takes a few minutes, once.`);
  const unfinished = `${installDir}.unfinished`;
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { recursive: true });
  await writeFile(join(unfinished, 'package.json'), '{ "private": true }\n');
  const run = (command: string, args: string[], env = {}) =>
    promisify(execFile)(command, args, {
      cwd: unfinished,
      env: { ...process.env, ...env },
      maxBuffer: 2 ** 26,
    });
  const npm = (args: string[], env = {}) => run('npm', [...args, '--prefix', unfinished], env);
  // Install scripts would build keytar, which needs libsecret and which a headless Joplin never loads.
  await npm([
    'install',
    '--save-exact',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    `joplin@${JOPLIN_VERSION}`,
  ]);
  await npm(['rebuild', 'sqlite3', '--ignore-scripts=false'], {
    npm_config_build_from_source: 'true',
    CFLAGS: '-O0',
    CXXFLAGS: '-O0',
  });
  await run(process.execPath, ['-e', 'require("sqlite3")']);
  await rename(unfinished, installDir);
}

/** Starts the real Joplin with an empty, throwaway profile. It syncs nothing and calls nobody. */
export async function startJoplin(moreSettings: object = {}): Promise<JoplinApp> {
  await installJoplin();
  const profile = await mkdtemp(join(tmpdir(), 'toolcast-joplin-'));
  const token = randomBytes(64).toString('hex');
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    'api.token': token,
    'api.port': port,
    'sync.target': 0,
    'sync.interval': 0,
    autoUpdateEnabled: false,
    trackLocation: false,
    ...moreSettings,
  };
  await writeFile(join(profile, 'settings.json'), JSON.stringify(settings));
  let stop = await launch(profile, url, token);
  return {
    url,
    token,
    async sql(statement, ...values) {
      const { Database } = createRequire(join(installDir, 'package.json'))('sqlite3');
      const database = new Database(join(profile, 'database.sqlite'));
      database.configure('busyTimeout', 30_000);
      await promisify(database.run.bind(database))(statement, values);
      await promisify(database.close.bind(database))();
    },
    async restart() {
      await stop();
      stop = await launch(profile, url, token);
    },
    async close() {
      await stop();
      await rm(profile, { recursive: true, force: true });
    },
  };
}

async function launch(profile: string, url: string, token: string): Promise<() => Promise<void>> {
  const main = join(installDir, 'node_modules/joplin/main.js');
  const child = spawn(process.execPath, [main, '--profile', profile, 'server', 'start', '--quiet'], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill('SIGTERM');
    await exited;
  };
  const deadline = Date.now() + 100_000;
  // On a busy port Joplin exits with 0, so only its own token proves that this process is the one answering.
  while (!(await acceptsToken(url, token))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`Joplin did not start at ${url}. Its last output:\n${output}`);
    }
    await sleep(250);
  }
  return stop;
}

async function acceptsToken(url: string, token: string): Promise<boolean> {
  try {
    const reply = await fetch(`${url}/auth/check?token=${token}`, { signal: AbortSignal.timeout(5000) });
    return ((await reply.json()) as { valid?: boolean }).valid === true;
  } catch {
    return false;
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

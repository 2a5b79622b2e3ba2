import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const API_KEY = 'key-for-tests-only';

export interface Program {
  /** Runs dist/<server>/main.cjs. */
  server?: string;
  /** Runs this main.cjs instead. */
  bin?: string;
  env?: Record<string, string | undefined>;
  cwd?: string;
}

export function binOf({ server, bin }: Program): string {
  if (bin) return resolve(bin);
  if (!server) throw new Error('Give either `server` or `bin`.');
  return fileURLToPath(new URL(`../../dist/${server}/main.cjs`, import.meta.url));
}

/** A throwaway home, so that neither the journal nor a `.env` of the person running tests is touched. */
export function sandbox(program: Program) {
  const home = mkdtempSync(join(tmpdir(), 'toolcast-home-'));
  const env = { PATH: process.env.PATH, HOME: home, XDG_STATE_HOME: join(home, 'state'), ...program.env };
  return { env, cwd: program.cwd ?? home, remove: () => rmSync(home, { recursive: true, force: true }) };
}

export function launch(program: Program, args: string[]) {
  const { env, cwd, remove } = sandbox(program);
  const child = spawn(process.execPath, [binOf(program), ...args], { env, cwd });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const exited = once(child, 'close').then(([code]) => {
    remove();
    return { code: code as number | null, ...output };
  });
  return { child, output, exited };
}

/** Runs one command with no input, to its end. */
export function runCommand(program: Program, args: string[]) {
  const { child, exited } = launch(program, args);
  child.stdin.end();
  return exited;
}

/** Starts `serve` on a free loopback port. `env: { MCP_API_KEY: '' }` starts it without a key. */
export async function startHttp(program: Program, args = ['serve']) {
  const env = { MCP_PORT: '0', MCP_API_KEY: API_KEY, ...program.env };
  const { child, output, exited } = launch({ ...program, env }, args);
  const url = await new Promise<URL>((found, fail) => {
    const look = () => {
      const match = /Listening on (\S+)\n/.exec(output.stderr);
      if (!match?.[1]) return;
      child.stderr.off('data', look);
      found(new URL(match[1]));
    };
    child.stderr.on('data', look);
    void exited.then(({ code, stderr }) => fail(new Error(`serve exited with ${code}: ${stderr}`)));
  });
  return {
    url,
    headers: (env.MCP_API_KEY ? { 'x-api-key': env.MCP_API_KEY } : {}) as Record<string, string>,
    pid: child.pid as number,
    exited,
    stderr: () => output.stderr,
    stop() {
      child.kill('SIGTERM');
      return exited;
    },
  };
}

export type HttpServer = Awaited<ReturnType<typeof startHttp>>;

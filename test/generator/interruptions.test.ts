import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { removeAbandonedFolders, temporaryFolder } from '../../generator/temporary-folders.js';
import { launchToolcast, NOTES } from './notes.js';
import { contentsOf, scratch } from './scratch.js';

const PRELOAD = fileURLToPath(new URL('interrupt.cjs', import.meta.url));
const GENERATE = 'generate spec.yaml --name notes --out out';

/** A project with a system temporary folder of its own. */
function project() {
  const cwd = scratch({ 'spec.yaml': NOTES });
  const env = { TMPDIR: scratch(), TSX_DISABLE_CACHE: '1', NODE_DISABLE_COMPILE_CACHE: '1' };
  const out = path.join(cwd, 'out');
  return {
    out,
    run: (args) => launchToolcast(cwd, args, env).exited,
    interrupted(args, ...interrupt) {
      const NODE_OPTIONS = `--require ${JSON.stringify(PRELOAD)}`;
      const run = launchToolcast(cwd, args, { ...env, NODE_OPTIONS, INTERRUPT: JSON.stringify(interrupt) });
      onTestFinished(() => void run.child.kill('SIGKILL'));
      return run;
    },
    temporaries: () => [
      ...fs.readdirSync(env.TMPDIR),
      ...(fs.existsSync(out) ? fs.readdirSync(out) : []).filter((name) => name.includes('tmp')),
    ],
  };
}

test.each([
  ['formatting', 'SIGINT', 'writeFileSync', 'biome\\.json$'],
  ['renaming', 'SIGKILL', 'renameSync', 'server\\.ts$'],
  ['bundling', 'SIGTERM', 'renameSync', 'main\\.cjs$'],
])('generate finishes the work of a run that died while %s, and removes its leftovers', async (_, ...at) => {
  const { run, interrupted, temporaries } = project();
  expect((await interrupted(GENERATE, ...at).exited).code).toBe(null);
  expect(temporaries()).toHaveLength(1);
  expect(await run(GENERATE)).toMatchObject({ code: 0 });
  expect(temporaries()).toEqual([]);
  expect(await run(`${GENERATE} --check`)).toMatchObject({ code: 0, stdout: 'out is up to date.\n' });
});

test.each([
  ['formatting', 'writeFileSync', 'biome\\.json$'],
  ['writing', 'writeFileSync', 'new-3$'],
])('generate leaves alone a run that is still %s', async (_, ...at) => {
  const { run, interrupted, temporaries } = project();
  const args = `${GENERATE} --no-build`;
  const paused = interrupted(args, 'SIGSTOP', ...at);
  await vi.waitFor(() => expect(paused.output.stderr).toContain('SIGSTOP'), { timeout: 60_000 });
  const inUse = temporaries();
  expect(inUse).toHaveLength(1);
  expect(await run(args)).toMatchObject({ code: 0 });
  expect(temporaries()).toEqual(inUse);
  paused.child.kill('SIGCONT');
  expect(await paused.exited).toMatchObject({ code: 0 });
  expect(temporaries()).toEqual([]);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('init writes all its proposals in spite of %s', async (signal) => {
  const args = 'init spec.yaml --name notes --out out';
  const [calm, disturbed] = [project(), project()];
  await calm.run(args);
  const { stderr } = await disturbed.interrupted(args, signal, 'writeFileSync', 'updateNote\\.yaml$').exited;
  expect(stderr).toContain(signal);
  expect(contentsOf(disturbed.out)).toEqual(contentsOf(calm.out));
});

test("only abandoned folders go: nothing of the user's, and none that may be in use", () => {
  const elsewhere = scratch({ 'mine.txt': 'mine' });
  const parent = scratch({
    '.toolcast-backup/mine.txt': 'mine',
    '.toolcast-tmp-00000000-1-isFile': 'mine',
    '.toolcast-tmp-00000000-1-recent/new-0': 'a run on another machine',
    '.toolcast-tmp-00000000-1-oldOne/new-0': 'a dead run on another machine',
  });
  fs.symlinkSync(elsewhere, path.join(parent, '.toolcast-tmp-00000000-1-isLink'));
  const own = temporaryFolder(parent);
  const earlierRunWithThisPid = own.path.replace(/.{6}$/, 'before');
  fs.mkdirSync(earlierRunWithThisPid);
  const names = fs.readdirSync(parent);
  for (const name of names.filter((name) => !name.endsWith('recent')))
    fs.lutimesSync(path.join(parent, name), 0, 0);
  removeAbandonedFolders(parent);
  expect(fs.readdirSync(parent)).toEqual(names.filter((name) => !/(?:oldOne|before)$/.test(name)));
  expect(contentsOf(elsewhere)).toEqual({ 'mine.txt': 'mine' });
});

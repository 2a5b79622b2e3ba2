import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { SharedLocks } from '../../templates/runtime/locks/shared-locks.js';

const KEYS = new Set(['/notes/1']);

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

it.skipIf(!process.getuid)("keeps a lock as a file in the user's folder, whatever TMPDIR says", async () => {
  vi.stubEnv('TMPDIR', '/nowhere');
  const [root, purpose] = [`/tmp/toolcast-locks-${process.getuid()}`, randomUUID()];
  const release = await new SharedLocks('http://127.0.0.1:9', purpose).acquire(KEYS);
  const folder = join(
    root,
    fs.readdirSync(root).find((name) => name.startsWith(purpose)),
  );
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  expect(fs.readdirSync(folder)).toHaveLength(1);
  release();
  expect(fs.readdirSync(folder)).toEqual([]);
});

it('warns once where it cannot write, and still lets its own calls take turns', async () => {
  vi.spyOn(fs, 'mkdirSync').mockImplementation(() => {
    throw new Error('read-only file system');
  });
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
  const locks = new SharedLocks('http://127.0.0.1:9', randomUUID());
  const events = [];
  const release = await locks.acquire(KEYS);
  const second = locks.acquire(KEYS).then(() => events.push('second holds'));
  await new Promise(setImmediate);
  events.push('first releases');
  release();
  await second;
  expect(events).toEqual(['first releases', 'second holds']);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/not shared.*read-only file system/)]]);
});

import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { UserError } from '../../generator/user-error.js';
import { checkOutput, MANIFEST, writeOutput } from '../../generator/write.js';
import { contentsOf, scratch } from './scratch.js';

const files = (entries) => new Map(Object.entries(entries));
const CLEAN = { changed: [], missing: [], stray: [] };

test('a later run replaces and removes its own files, and leaves the rest alone', () => {
  const dir = path.join(scratch(), 'not/yet');
  writeOutput(dir, files({ 'a.ts': '1', 'same.ts': 's', 'old/b.ts': '2' }));
  fs.writeFileSync(path.join(dir, 'mine.txt'), 'mine');
  const { ino } = fs.statSync(path.join(dir, 'same.ts'));
  const result = writeOutput(dir, files({ 'a.ts': '3', 'same.ts': 's' }));
  expect(result).toEqual({ written: ['a.ts'], removed: ['old/b.ts'], unchanged: 1 });
  expect(contentsOf(dir)).toEqual({
    'a.ts': '3',
    'same.ts': 's',
    'mine.txt': 'mine',
    [MANIFEST]: expect.any(String),
  });
  expect(fs.statSync(path.join(dir, 'same.ts')).ino).toBe(ino);
});

test('files that it did not write are named, and nothing changes', () => {
  const dir = scratch({ 'README.md': 'mine', tools: 'a file' });
  const before = contentsOf(dir);
  const write = () => writeOutput(dir, files({ 'a.ts': '1', 'README.md': 'theirs', 'tools/b.ts': '2' }));
  expect(write).toThrow(UserError);
  expect(write).toThrow(/README\.md\n.*tools\n/);
  expect(contentsOf(dir)).toEqual(before);
});

test('neither a manifest nor a symlink leads outside the folder', () => {
  const root = scratch({ 'other/a.ts': 'safe', [`out/${MANIFEST}`]: '../other/a.ts\n' });
  const dir = path.join(root, 'out');
  expect(() => writeOutput(dir, files({}))).toThrow(/not inside its folder/);
  fs.symlinkSync(path.join(root, 'other'), path.join(dir, 'link'));
  fs.writeFileSync(path.join(dir, MANIFEST), 'link/a.ts\n');
  expect(() => writeOutput(dir, files({ 'link/a.ts': 'new' }))).toThrow(/did not write/);
  expect(() => writeOutput(dir, files({ '../other/a.ts': 'new' }))).toThrow(/not a path inside/);
  writeOutput(dir, files({}));
  expect(contentsOf(path.join(root, 'other'))).toEqual({ 'a.ts': 'safe' });
});

test.each([1, 2, 3, 4, 5, 6])('a disk that fails at rename %i leaves the folder as it was', (failing) => {
  const dir = scratch();
  writeOutput(dir, files({ 'a.ts': '1', 'old/b.ts': '2' }));
  const before = contentsOf(dir);
  const rename = fs.renameSync;
  let count = 0;
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (++count === failing) throw Object.assign(new Error('EIO: i/o error'), { syscall: 'rename' });
    rename(from, to);
  });
  onTestFinished(() => spy.mockRestore());
  expect(() => writeOutput(dir, files({ 'a.ts': '3', 'new/c.ts': '4' }))).toThrow(/EIO.*Nothing was changed/);
  expect(contentsOf(dir)).toEqual(before);
});

test.each([
  ['the same files', { 'a.ts': '3', 'new/c.ts': '4' }],
  ['the earlier files', { 'a.ts': '1', 'old/b.ts': '2' }],
  ['other files', { 'new/c.ts': '5', 'd.ts': '6' }],
])('a run killed at any rename is followed by a right one with %s', (_, next) => {
  const [dir, expected] = [scratch(), scratch()];
  writeOutput(expected, files(next));
  const leftByAKill = [];
  const rename = fs.renameSync;
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    const copy = scratch();
    fs.cpSync(dir, copy, { recursive: true });
    leftByAKill.push(copy);
    rename(from, to);
  });
  onTestFinished(() => spy.mockRestore());
  writeOutput(dir, files({ 'a.ts': '1', 'old/b.ts': '2' }));
  writeOutput(dir, files({ 'a.ts': '3', 'new/c.ts': '4' }));
  spy.mockRestore();
  expect(leftByAKill).toHaveLength(10);
  for (const copy of leftByAKill) {
    writeOutput(copy, files(next));
    expect(contentsOf(copy)).toEqual(contentsOf(expected));
  }
});

test('a check names changed, missing and stray files, apart from ignored ones', () => {
  const dir = scratch({ 'stray.ts': '', 'node_modules/x/index.js': '' });
  const wanted = files({ 'a.ts': '1\n', 'b/c.ts': '2\n', 'crlf.ts': '3\n' });
  writeOutput(dir, wanted);
  expect(checkOutput(dir, wanted, ['node_modules', 'stray.ts'])).toEqual(CLEAN);
  fs.writeFileSync(path.join(dir, 'a.ts'), 'edited');
  fs.writeFileSync(path.join(dir, 'crlf.ts'), '3\r\n');
  fs.rmSync(path.join(dir, 'b/c.ts'));
  expect(checkOutput(dir, wanted, ['node_modules'])).toEqual({
    changed: ['a.ts'],
    missing: ['b/c.ts'],
    stray: ['stray.ts'],
  });
});

test('a check of an absent folder finds everything missing and creates nothing', () => {
  const dir = path.join(scratch(), 'absent');
  expect(checkOutput(dir, files({ 'a.ts': '' }))).toEqual({ ...CLEAN, missing: [MANIFEST, 'a.ts'] });
  expect(fs.existsSync(dir)).toBe(false);
});

import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { bundleServer } from '../../generator/package/bundle.js';
import { contentsOf, scratch } from '../generator/scratch.js';
import { generateServer } from '../support/generated.js';
import { read, run, sources } from './sources.js';

it('leaves an executable package that evaluates a tool only when it is called', async () => {
  const source = sources({
    'main.ts': "console.log('started'); if (process.argv[2]) import('./tool.js');",
    'tool.ts': "console.log('tool');",
  });
  const out = path.join(scratch(), 'new/folder');
  await bundleServer(source, out);
  expect(run(out)).toBe('started\n');
  expect(run(out, 'call')).toBe('started\ntool\n');
  expect(fs.readdirSync(out).sort()).toEqual([
    'Dockerfile',
    'LICENSES.txt',
    'README.md',
    'main.cjs',
    'manifest.json',
    'package.json',
    'server.json',
  ]);
});

it("takes the runtime's packages from toolcast and a handler's own from its project, with their licences", async () => {
  const dir = sources({
    'main.ts': "import * as z from 'zod'; import mine from 'mine'; console.log(z.string().parse(mine));",
    'node_modules/zod/index.js': "throw new Error('the wrong zod');",
    'node_modules/mine/index.js': "module.exports = 'mine';",
    'node_modules/mine/package.json': { name: 'mine', version: '1.0.0', license: 'ISC' },
    'node_modules/mine/LICENSE.md': 'The terms of mine.',
  });
  await bundleServer(dir, dir);
  expect(run(dir)).toBe('mine\n');
  const licences = read(dir, 'LICENSES.txt');
  expect(licences.match(/^\S+(?= \d+\.\d+\.\d+ \()/gm)).toEqual(['toolcast', 'mine', 'zod']);
  expect(licences).toContain('mine 1.0.0 (ISC)\n\nThe terms of mine.');
});

it('gives the same bytes wherever the sources are, with no path in them', async () => {
  const files = { 'main.ts': "import('./tool.js');", 'tool.ts': "import 'zod'; import 'ipaddr.js';" };
  const [one, other] = [sources(files), path.join(scratch(), 'some/where/else')];
  fs.cpSync(one, other, { recursive: true });
  for (const dir of [one, other]) await bundleServer(dir, dir);
  expect(read(one, 'main.cjs')).not.toMatch(/node_modules|tool\.ts/);
  expect(read(other, 'main.cjs') === read(one, 'main.cjs')).toBe(true);
});

it.each(['joplin', 'linkding', 'linkwarden'])("credits what %s's decoders include", (name) => {
  for (const owner of ['Mozilla Foundation', 'Adobe Systems', 'Independent JPEG Group'])
    expect(read(`dist/${name}`, 'LICENSES.txt')).toContain(owner);
});

it('leaves the decoders out of a server that declares no file', async () => {
  const spec = {
    openapi: '3.1.0',
    info: { title: 'Birds', version: '1' },
    paths: {
      '/song': { get: { responses: { 200: { description: 'OK', content: { 'application/pdf': {} } } } } },
    },
  };
  const { out, remove } = await generateServer(spec);
  onTestFinished(remove);
  expect(read(out, 'LICENSES.txt')).not.toMatch(/unpdf|jpeg/);
});

it('names the place of a mistake, and keeps the last good bundle', async () => {
  const dir = sources({ 'main.ts': "console.log('good');" });
  await bundleServer(dir, dir);
  fs.writeFileSync(path.join(dir, 'main.ts'), "\nimport './missing.js';");
  await expect(bundleServer(dir, dir)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining('main.ts:2:7'),
  });
  expect(run(dir)).toBe('good\n');
});

it.each(['main.cjs', 'LICENSES.txt'])('does not replace a %s that it did not write', async (name) => {
  const dir = sources({ 'main.ts': '', [name]: 'mine' });
  const before = contentsOf(dir);
  await expect(bundleServer(dir, dir)).rejects.toThrow(`did not write ${path.join(dir, name)}`);
  expect(contentsOf(dir)).toEqual(before);
});

it.each(['joplin', 'linkding', 'linkwarden'])("keeps zod's translations out of %s's bundle", (name) => {
  const code = read(`dist/${name}`, 'main.cjs');
  expect([code.includes('Invalid input'), code.includes('Entrada inv')]).toEqual([true, false]);
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { bundleServer } from '../../generator/package/bundle.js';
import { projectFiles } from '../../generator/package/project-files.js';
import { contentsOf, scratch } from '../generator/scratch.js';
import { generateServer } from '../support/generated.js';
import { exampleServer } from './example.js';

const sources = (files) => scratch({ ...Object.fromEntries(projectFiles(exampleServer())), ...files });
const run = (dir, ...args) => execFileSync(path.join(dir, 'main.cjs'), args, { encoding: 'utf8' });
const read = (dir, name) => fs.readFileSync(path.join(dir, name), 'utf8');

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

it('keeps the text of the listings as it is', async () => {
  const json = '[{"__proto__":"a \\"quote\\", a `tick`, </script>, \\\\, é, \u2028 and 😀"}]';
  const dir = sources({
    'main.ts': "import tools from './tools.json' with { type: 'json' }; console.log(JSON.stringify(tools));",
    'tools.json': json,
  });
  await bundleServer(dir, dir);
  expect(run(dir)).toBe(`${json}\n`);
});

// One wider character makes V8 hold all of the source at two bytes each. esbuild escapes them, but not in a regex.
it("keeps the runtime and a spec's text to ASCII", async () => {
  const get = { operationId: 'listBirds', summary: 'Vögel › 鳥', responses: { 200: { description: 'OK' } } };
  const spec = { openapi: '3.1.0', info: { title: 'Birds', version: '1' }, paths: { '/birds': { get } } };
  const { out, remove } = await generateServer(spec);
  onTestFinished(remove);
  expect(read(out, 'main.cjs').match(/.{0,20}\P{ASCII}.{0,20}/gu)).toBeNull();
});

it.each(['joplin', 'linkding', 'linkwarden'])(
  'keeps %s to ASCII, and credits what its decoders include',
  (name) => {
    expect(read(`dist/${name}`, 'main.cjs').match(/\P{ASCII}.{0,20}/gu)).toBeNull();
    for (const owner of ['Mozilla Foundation', 'Adobe Systems', 'Independent JPEG Group'])
      expect(read(`dist/${name}`, 'LICENSES.txt')).toContain(owner);
  },
);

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

it("leaves out the SDK's JSON Schema validator", async () => {
  const dir = sources({
    'main.ts': `import { McpServer } from '@modelcontextprotocol/server';
      console.log(new McpServer({ name: 'a', version: '1' }).isConnected());`,
  });
  await bundleServer(dir, dir);
  expect(run(dir)).toBe('false\n');
  expect(read(dir, 'main.cjs')).not.toContain('must NOT have additional properties');
});

it('packs the whole of undici as text, with its licence', async () => {
  const dir = sources({ 'main.ts': "import { WebSocket } from 'undici'; console.log(WebSocket.OPEN);" });
  await bundleServer(dir, dir);
  expect(run(dir)).toBe('1\n');
  expect(read(dir, 'main.cjs')).not.toContain('sec-websocket-key');
  expect(read(dir, 'LICENSES.txt')).toMatch(/^undici \d/m);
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

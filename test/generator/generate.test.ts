import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Ajv2020 } from 'ajv/dist/2020.js';
import * as esbuild from 'esbuild';
import yaml from 'js-yaml';
import { expect, onTestFinished, test } from 'vitest';
import { checkTypes } from '../../generator/check/types.js';
import { Diagnostics } from '../../generator/diagnostics.js';
import { commonFiles } from '../../generator/emit/runtime.js';
import { emitFolder } from '../../generator/generate.js';
import { writeOutput } from '../../generator/write.js';
import { describeSpec } from '../support/generated.js';
import { listen } from '../support/loopback.js';
import { NOTES, notesProject, toolcast } from './notes.js';
import { contentsOf, scratch } from './scratch.js';

const PATIENT = 400_000;
const APPS = fs.readdirSync('specs').map((file) => file.replace(/\..*/, ''));
const ONE_SERVER = 'generate spec.yaml --name notes --overrides overrides --out out';

test(
  'a project generates the same files from nothing wherever it lies, and mistakes leave them untouched',
  () => {
    const [one, other] = [0, 1].map(() => scratch(notesProject('specs/notes.yaml', 'overrides/notes')));
    for (const dir of [one, other])
      expect(toolcast(dir, 'generate --no-build')).toMatchObject({ status: 0, stderr: '' });
    const files = contentsOf(join(one, 'generated'));
    expect(files).toHaveProperty(['notes/tools/update_note.ts']);
    expect(contentsOf(join(other, 'generated'))).toEqual(files);

    fs.writeFileSync(join(one, 'overrides/notes/getNote.yaml'), 'cach: false\n');
    fs.writeFileSync(
      join(one, 'overrides/notes/listUsers.yaml'),
      '# Users\nguard: { fetchedUrl: query.url }\n',
    );
    const { status, stderr } = toolcast(one, 'generate');
    expect(status).toBe(1);
    expect(stderr).toContain(
      'getNote.yaml:1:1: error unknown-key: There is no key "cach" here.\n  1 | cach: false\n    | ^\n  hint:',
    );
    expect(stderr).toMatch(
      /listUsers.yaml:2:10: error unknown-field.*\n\n2 errors. Nothing was written.\n$/s,
    );
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(contentsOf(join(one, 'generated'))).toEqual(files);
  },
  PATIENT,
);

test(
  "--check names each changed, missing and stray file of a user's folder, and a stale bundle",
  () => {
    const hooks = (word) => `export const hooks = { question: () => '${word}' };`;
    const dir = scratch({ ...notesProject(), 'overrides/deleteNote.hooks.ts': hooks('Sure?') });
    expect(toolcast(dir, ONE_SERVER)).toMatchObject({ status: 0, stderr: '' });
    const drift = () => {
      const before = contentsOf(dir);
      const { status, stderr } = toolcast(dir, `${ONE_SERVER} --check`);
      expect(contentsOf(dir)).toEqual(before);
      return [status, ...stderr.split('\n').slice(0, -2)];
    };
    fs.writeFileSync(join(dir, 'overrides/deleteNote.hooks.ts'), hooks('Really?'));
    expect(drift()).toEqual([1, 'changed: out/main.cjs']);
    fs.appendFileSync(join(dir, 'out/client.ts'), '// edited');
    fs.renameSync(join(dir, 'out/tools/get_note.ts'), join(dir, 'out/tools/mine.ts'));
    expect(drift()).toEqual([
      1,
      'changed: out/client.ts',
      'missing: out/tools/get_note.ts',
      'stray: out/tools/mine.ts',
    ]);
  },
  PATIENT,
);

test.each(['README.md', 'main.cjs'])(
  'a %s that toolcast did not write stops the run, and nothing is written',
  (name) => {
    const dir = scratch({ ...notesProject(), [`out/${name}`]: 'mine' });
    expect(toolcast(dir, ONE_SERVER)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/did not write/),
    });
    expect(contentsOf(join(dir, 'out'))).toEqual({ [name]: 'mine' });
  },
);

test('a folder without overrides is refused, rather than giving a server without guards', () => {
  const { status, stderr } = toolcast(scratch(notesProject('spec.yaml', 'overrides/notes')), ONE_SERVER);
  expect([status, stderr]).toEqual([1, expect.stringContaining('overrides holds no YAML file')]);
});

test(
  'handlers and hooks that disagree with the spec fail the type check, each at its place',
  async () => {
    const typed = (tool, body) =>
      `import type { Handlers } from '../out/handlers.js';\nexport const handler: Handlers['${tool}'] = async ({ id }, { read }) =>\n  ${body};`;
    const tool = { handler: true };
    const { model, folder, remove } = await describeSpec(NOTES, {
      'getNote.yaml': { tools: { right: tool, wrong_field: tool, wrong_result: tool, unexported: tool } },
      'right.ts': typed('right', 'read.getNote({ path: { id } })'),
      'wrong_field.ts': typed('wrong_field', 'read.getNote({ path: { noteId: id } })'),
      'wrong_result.ts': 'export const handler = async () => ({ id: "one" });',
      'unexported.ts': 'export default () => null;',
      'getNote.hooks.ts': 'export const hooks = { check() {}, verfy() {} };',
    });
    onTestFinished(remove);
    const [out, diagnostics] = [join(folder, 'out'), new Diagnostics()];
    checkTypes(model, await emitFolder([model], out, false), out, diagnostics);
    expect(
      diagnostics.all.map(
        ({ place, message }) => `${place.file.replace(/.*[/\\]/, '')}:${place.line} ${message}`,
      ),
    ).toEqual([
      expect.stringMatching(/^wrong_field.ts:3 .*noteId/),
      expect.stringMatching(/^wrong_result.ts:1 .*"handler"/),
      expect.stringMatching(/^unexported.ts:1 .*no exported member/),
      expect.stringMatching(/^getNote.hooks.ts:1 .*verfy/),
    ]);
  },
  PATIENT,
);

test('a program calls the API through the typed client, without any MCP code', async () => {
  const { model, folder, remove } = await describeSpec(NOTES);
  onTestFinished(remove);
  const app = await listen(({ method, url, headers }, response) => {
    const title = `${method} ${url} ${headers.authorization}`;
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ title }));
  });
  onTestFinished(app.close);
  writeOutput(join(folder, 'out'), await emitFolder([model], join(folder, 'out'), false));
  const contents = `import { createClient } from './out/client.js';
    const client = createClient({ url: '${app.url}', token: 'a-token' });
    client.getNote({ path: { id: 7 } }).then(({ title }) => console.log(title)).finally(client.close);`;
  const outfile = join(folder, 'program.cjs');
  const { metafile } = await esbuild.build({
    stdin: { contents, resolveDir: folder },
    nodePaths: ['node_modules'],
    bundle: true,
    platform: 'node',
    metafile: true,
    outfile,
  });
  expect(Object.keys(metafile.inputs).filter((file) => file.includes('modelcontextprotocol'))).toEqual([]);
  const imported = Object.keys(metafile.inputs).flatMap(
    (file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [],
  );
  const { devDependencies } = JSON.parse(fs.readFileSync(join(folder, 'out/package.json'), 'utf8'));
  expect(Object.keys(devDependencies)).toEqual(['@types/node', ...new Set(imported.sort())]);
  expect((await promisify(execFile)(process.execPath, [outfile])).stdout).toBe(
    'GET /notes/7 Bearer a-token\n',
  );
});

test('the exported JSON Schemas accept the shipped overrides, and refuse a misspelt key', () => {
  const ajv = new Ajv2020({ strict: false });
  const [server, operation] = ['server', 'operation'].map((kind) =>
    ajv.compile(JSON.parse(commonFiles().get(`${kind}.schema.json`))),
  );
  const files = APPS.flatMap((app) =>
    fs.readdirSync(`overrides/${app}`).map((name) => `overrides/${app}/${name}`),
  );
  for (const file of files.filter((name) => name.endsWith('.yaml'))) {
    const validate = file.endsWith('/server.yaml') ? server : operation;
    expect(
      validate(yaml.load(fs.readFileSync(file, 'utf8'))),
      `${file}: ${ajv.errorsText(validate.errors)}`,
    ).toBe(true);
  }
  expect([server({ redakt: {} }), operation({ guard: { fetchUrl: 'body.url' } })]).toEqual([false, false]);
});

test.each(['generator', 'templates'])('%s/ names no app', (folder) => {
  const naming = Object.entries(contentsOf(folder)).filter((file) =>
    new RegExp(APPS.join('|'), 'i').test(file.join()),
  );
  expect(naming.map(([name]) => name)).toEqual([]);
});

test(
  'forgetting --overrides does not strip a server of its policies',
  () => {
    const dir = scratch(notesProject());
    expect(toolcast(dir, `${ONE_SERVER} --no-build`).status).toBe(0);
    const before = contentsOf(dir);
    const bare = 'generate spec.yaml --name notes --out out --no-build';
    expect(toolcast(dir, bare)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('would lose its policies'),
    });
    expect(contentsOf(dir)).toEqual(before);
    fs.rmSync(join(dir, 'out/.toolcast-guarded'));
    expect(toolcast(dir, bare).status).toBe(0);
  },
  PATIENT,
);

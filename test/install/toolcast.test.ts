import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { answer, recorder } from '../upstream/mock.js';
import {
  CHECKOUT,
  generatedToolNames,
  loopbackUrl,
  pack,
  run,
  SERVERS,
  start,
  toolNames,
} from './support.js';

const SPEC = `openapi: 3.1.0
info: { title: Shelf, version: 1.0.0 }
paths:
  /books/{id}:
    get:
      operationId: getBook
      parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
      responses:
        '200':
          description: A book
          content:
            application/json:
              schema: { type: object, properties: { title: { type: string } } }
`;

const PROGRAM = `import * as joplin from 'toolcast/joplin';
import * as linkding from 'toolcast/linkding';
import * as linkwarden from 'toolcast/linkwarden';

const connection = { url: process.argv[2] ?? '', token: 'token-for-tests' };
const notes = joplin.createClient(connection);
const bookmarks = linkding.createClient(connection);
const links = linkwarden.createClient(connection);
const calls = [
  () => notes.getNote({ path: { id: 'a'.repeat(32) } }),
  () => bookmarks.getBookmark({ path: { id: 1 } }).then((bookmark): string => bookmark.url),
  // @ts-expect-error A link's id is a number.
  () => links.getLink({ path: { id: 'one' } }),
];
for (const call of calls) {
  await call().catch((error: unknown) => console.log(error instanceof joplin.ToolError && error.kind));
}
await Promise.all([notes.close(), bookmarks.close(), links.close()]);
`;

/** A repository of the working tree, so that uncommitted changes are tested too. */
async function gitUrl(folder: string): Promise<string> {
  const repository = path.join(folder, 'repository');
  const ignored = ['.git', '.cache', 'dist', 'node_modules'];
  fs.cpSync(CHECKOUT, repository, {
    recursive: true,
    filter: (file) => !ignored.includes(path.relative(CHECKOUT, file)),
  });
  const git = [
    'git',
    '-c',
    'user.name=tests',
    '-c',
    'user.email=tests@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Snapshot']])
    await run(repository, [...git, ...args]);
  return `git+file://${repository}`;
}

describe.each([
  ['its tarball', async (folder) => (await pack(CHECKOUT, folder)).tarball],
  ['a git URL', gitUrl],
])('toolcast, installed from %s', (_, sourceIn) => {
  let folder: string;
  let project: string;
  const write = (name, text) => fs.writeFileSync(path.join(project, name), text);

  beforeAll(async () => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'toolcast-install-'));
    project = path.join(folder, 'my project');
    fs.mkdirSync(project);
    write('package.json', '{ "type": "module" }');
    await run(project, ['npm', 'install', '--prefer-offline', await sourceIn(folder)]);
  });
  afterAll(() => fs.rmSync(folder, { recursive: true, force: true }));

  it.each(SERVERS)('has the bin %s-mcp', async (server) => {
    const client = await start(project, ['npx', '--no', '--offline', `${server}-mcp`], loopbackUrl(server));
    expect(await toolNames(client)).toEqual(generatedToolNames(server));
  });

  it('generates a server outside the project, which npx runs and --check accepts', async () => {
    const out = path.join(folder, 'shelf');
    const generate = [
      'npx',
      '--no',
      '--offline',
      'toolcast',
      'generate',
      'shelf.yaml',
      '--name',
      'shelf',
      '--out',
      out,
    ];
    write('shelf.yaml', SPEC);
    await run(project, generate);
    expect(await run(project, [...generate, '--check'])).toContain('up to date');

    const app = await recorder(answer(200, { title: 'Emma' }));
    const npx = ['npx', '--yes', '--offline', '--cache', path.join(folder, 'cache'), './shelf'];
    const client = await start(folder, npx, { SHELF_URL: app.url });
    const result = await client.callTool({ name: 'get_book', arguments: { id: 7 } });
    expect(JSON.stringify(result.structuredContent)).toContain('"title":"Emma"');
    expect(app.seen.map(({ url }) => url)).toEqual(['/books/7']);
  });

  it("gives a generated server's typed client all that it needs", async () => {
    const out = path.join(folder, 'client');
    write('shelf.yaml', SPEC);
    const npx = ['npx', '--no', '--offline', '--'];
    await run(project, [
      ...npx,
      ...'toolcast generate shelf.yaml --name shelf --no-build --out'.split(' '),
      out,
    ]);
    await run(out, ['npm', 'install', '--prefer-offline']);
    const program = `import { createClient } from './client.js';
      const client = createClient({ url: process.argv[2] ?? '' });
      console.log((await client.getBook({ path: { id: 7 } })).title?.toUpperCase());
      await client.close();`;
    fs.writeFileSync(path.join(out, 'program.ts'), program);
    const tsc = path.join(project, 'node_modules/typescript/bin/tsc');
    await run(out, ['node', tsc, '--strict', '--module', 'nodenext', 'program.ts']);
    const app = await recorder(answer(200, { title: 'Emma' }));
    expect(await run(out, ['node', 'program.js', app.url])).toBe('EMMA\n');
  });

  it('has typed clients that compile under strict and call the apps', async () => {
    write('program.ts', PROGRAM);
    await run(
      project,
      'npx --no --offline -- tsc --strict --module nodenext --types node program.ts'.split(' '),
    );
    const app = await recorder(answer(404));
    expect(await run(project, ['node', 'program.js', app.url])).toBe('not-found\n'.repeat(3));
    expect(app.seen.map(({ url }) => url.replace(/\?.*/, ''))).toEqual([
      `/notes/${'a'.repeat(32)}`,
      '/api/bookmarks/1/',
      '/api/v1/links/one',
    ]);
  });
});

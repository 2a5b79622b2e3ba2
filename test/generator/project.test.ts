import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/client.js';
import { runCommand } from '../support/process.js';
import { recordingApp } from '../support/recording-app.js';
import { notesProject, notesWith, SOUND, toolcast } from './notes.js';
import { contentsOf, scratch } from './scratch.js';

const PROJECT = notesProject('specs/notes.yaml', 'overrides/notes');
const overlayOf = (description: string) => ({
  overlay: '1.0.0',
  actions: [{ target: "$.paths['/users'].get", update: { description } }],
});
const hooks = (word: string) =>
  `import type { Hooks } from '../../generated/notes/handlers.js';
  export const hooks: Hooks['deleteNote'] = { question: () => '${word}' };`;

test('a project builds a server that runs, under its package name and with its overlays in order', async () => {
  const dir = scratch({
    ...PROJECT,
    'overrides/notes/server.yaml': {
      ...SOUND['server.yaml'],
      package: { name: '@team/jot', version: '2.1.0-rc.0' },
    },
    'overrides/notes/deleteNote.hooks.ts': hooks('Sure?'),
    'specs/notes.1.overlay.json': overlayOf('First'),
    'specs/notes.2.overlay.yml': overlayOf('Second'),
  });
  expect(toolcast(dir, 'generate')).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('npx ./dist/notes doctor'),
  });
  const built = contentsOf(join(dir, 'dist/notes'));
  const version = '2.1.0-rc.0';
  expect(
    ['package.json', 'manifest.json', 'server.json'].map((name) => JSON.parse(built[name])),
  ).toMatchObject([
    { name: '@team/jot', version, bin: { jot: 'main.cjs' } },
    { name: 'jot', version },
    { version, packages: [{ identifier: '@team/jot', version }] },
  ]);
  expect(built['README.md']).toMatch(/^# @team\/jot\n.*version 2\.1\.0-rc\.0.*await client\.listNotes\(\)/s);

  const app = await recordingApp();
  onTestFinished(app.close);
  app.reply = { body: [] };
  const program = {
    bin: join(dir, 'dist/notes/main.cjs'),
    env: { NOTES_URL: app.url, NOTES_TOKEN: 'a-token' },
  };
  const session = await connect(program);
  onTestFinished(session.close);
  await session.ok('list_users');
  expect(session.tools.find(({ name }) => name === 'list_users').description).toContain('Second');
  expect(session.client.getServerVersion()).toMatchObject({ name: 'jot', version });
  expect(app.seen[0].headers['user-agent']).toBe(`jot/${version}`);
  expect((await runCommand(program, ['--version'])).stdout).toBe(`${version}\n`);

  fs.writeFileSync(join(dir, 'overrides/notes/deleteNote.hooks.ts'), hooks('Really?'));
  expect(toolcast(dir, 'generate --check')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^changed: dist\/notes\/main.cjs\n[^\n]*stale/),
  });
}, 400_000);

test.each([
  ['specs/note.overlay.yaml', overlayOf('Lost'), 'belongs to no server'],
  ['overrides/notes/fixes.yaml', overlayOf('Lost'), 'This is an OpenAPI Overlay, not an override'],
  ['dist/notes/package.json', '{}', 'toolcast did not write dist/notes/package.json'],
])(
  '%s stops a project before anything is written',
  (name, content, error) => {
    const dir = scratch({ ...PROJECT, [name]: content });
    const before = contentsOf(dir);
    expect(toolcast(dir, 'generate')).toMatchObject({ status: 1, stderr: expect.stringContaining(error) });
    expect(contentsOf(dir)).toEqual(before);
  },
  200_000,
);

test.each([
  { name: 'Notes MCP' },
  { name: '../notes' },
  { name: '@team' },
  { version: '1.2' },
  { version: 'v1.2.0' },
  { version: 1.2 },
])('the package %j is refused', async (written) => {
  const { diagnostics } = await notesWith({ 'server.yaml': { unlisted: 'tool', package: written } });
  expect(diagnostics.all).toMatchObject([
    { code: 'invalid-value', message: expect.stringContaining(Object.keys(written)[0]) },
  ]);
});

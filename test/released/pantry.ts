import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { toolcast } from '../generator/notes.js';
import { connect } from '../support/client.js';
import { startPantry, TOKEN } from './pantry-app.js';

/** Generates the frozen project as its owner would, once for a file or a `describe`. `adapt` edits the copy. */
export function pantryProject(adapt?: (folder: string) => void) {
  const project = {
    folder: '',
    /** A new app, and what starts a server for it. */
    async start(env = {}) {
      const app = await startPantry();
      onTestFinished(app.close);
      const bin = join(project.folder, 'out/main.cjs');
      return { app, program: { bin, env: { PANTRY_URL: app.url, PANTRY_KEY: TOKEN, ...env } } };
    },
    /** The same, with a client that agrees to every question. */
    async open(env = {}, options = {}) {
      const { app, program } = await project.start(env);
      const session = await connect({ ...program, dialog: () => true, ...options });
      onTestFinished(session.close);
      return { app, ...session, undo: ({ change_id }) => session.ok('pantry_undo', { change_id }) };
    },
  };
  beforeAll(() => {
    project.folder = realpathSync(mkdtempSync(join(tmpdir(), 'toolcast-released-')));
    cpSync(new URL('fixtures/0.1.0', import.meta.url), project.folder, { recursive: true });
    writeFileSync(join(project.folder, 'package.json'), '{ "type": "module" }');
    adapt?.(project.folder);
    const command = 'generate spec.yaml --name pantry --overrides overrides --out out';
    const { status, stderr } = toolcast(project.folder, command);
    expect(status, stderr).toBe(0);
  });
  afterAll(() => rmSync(project.folder, { recursive: true, force: true }));
  return project;
}

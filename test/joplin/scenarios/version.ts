import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../support/loopback.js';
import { runCommand } from '../../support/process.js';
import { serverEnv } from '../calls.js';
import { MISSING_ID, type Target } from '../raw.js';
import type { World } from './world.js';

const doctor = (app: Target) =>
  runCommand({ server: 'joplin', env: { ...serverEnv(app), MCP_PORT: '0' } }, ['doctor']);

export function version(world: World): void {
  describe("Joplin's version", () => {
    test('is not told, and doctor finds nothing missing', async () => {
      expect((await doctor(world.app)).stdout).toMatch(
        /ok +version +Joplin does not tell its version\. Nothing/,
      );
    });

    test('is named by doctor and by a delete when it is too old for a trash', async () => {
      const methods = new Set();
      // As Joplin 2.6.2 answers.
      const old = await listen(({ method, url }, response) => {
        methods.add(method);
        const [status, reply] = url.includes('deleted_time')
          ? [
              500,
              { error: 'Internal Server Error: Error: SQLITE_ERROR: no such column: deleted_time: SELECT' },
            ]
          : [200, { items: [], has_more: false }];
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
      });
      onTestFinished(old.close);
      const app = { ...world.app, url: old.url };
      expect((await doctor(app)).stdout).toMatch(/note +version +Most tools need Joplin 3\.0/);
      const mcp = await world.open(serverEnv(app));
      expect(await mcp.fails('notes_delete', { note_id: MISSING_ID })).toContain('need Joplin 3.0');
      expect([...methods]).toEqual(['GET']);
    });
  });
}

import { expect, test } from 'vitest';
import { runCommand } from '../../support/process.js';
import type { Account } from '../app.js';
import { serverEnv } from '../calls.js';

export function versionScenarios(target: Account): void {
  test('doctor gives it, and what will not work on it', async ({ app, server }) => {
    const env = { ...serverEnv(target), MCP_PORT: '0' };
    const { code, stdout } = await runCommand({ server: 'linkwarden', env }, ['doctor']);
    expect(code).toBe(0);
    expect(stdout).toContain(`Linkwarden ${app.version}.`);
    expect(stdout).toContain(app.isOld ? 'get_worker_stats needs Linkwarden 2.14' : 'Nothing is known');
    if (app.isOld) expect(await server.fails('get_worker_stats')).toContain('needs Linkwarden 2.14');
  });
}

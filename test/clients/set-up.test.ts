import { describe, expect, it, onTestFinished } from 'vitest';
import { APPS } from '../servers/apps.js';
import { API_KEY, runCommand } from '../support/process.js';

async function standInOf(app) {
  const standIn = await app.startStandIn();
  onTestFinished(() => standIn.close());
  return standIn;
}

describe.each(APPS)("$name's doctor, while the port is busy", (app) => {
  it.each([
    ['', 'note', 0],
    ['stdio', 'note', 0],
    ['http', 'FAIL', 1],
  ])('with MCP_TRANSPORT=%s gives a %s and exits with %i', async (transport, verdict, exitCode) => {
    const standIn = await standInOf(app);
    const { port } = new URL(standIn.url);
    const env = { ...app.serverEnv(standIn), MCP_PORT: port, MCP_API_KEY: API_KEY, MCP_TRANSPORT: transport };
    const { code, stdout } = await runCommand({ server: app.name, env }, ['doctor']);
    expect(stdout).toMatch(new RegExp(`^${verdict} +port +Port ${port} is in use.*MCP_PORT`, 'm'));
    expect(code).toBe(exitCode);
  });
});

import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { launchToolcast, NOTES } from '../generator/notes.js';
import { contentsOf, scratch } from '../generator/scratch.js';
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

describe('on an old Node.js', () => {
  const preload = fileURLToPath(new URL('old-node.cjs', import.meta.url));
  const onNode = (version) => ({ OLD_NODE: version, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` });
  const adviceFor = (version) =>
    expect.stringMatching(`^.*needs Node.js 20.20, or 22.12 or later, but .* is ${version}. Install.*\n$`);
  const answered = { code: 0, stdout: expect.stringMatching(/\S/), stderr: '' };
  const generate = 'generate spec.yaml --name notes --out out';
  const otherCommands = ['init spec.yaml --name notes --out out', 'diff spec.yaml spec.yaml'];

  async function runServer(version, command) {
    const [app] = APPS;
    const env = { ...app.serverEnv(await standInOf(app)), MCP_PORT: '0', ...onNode(version) };
    return runCommand({ server: app.name, env }, [command]);
  }

  it.each(['stdio', 'serve', 'doctor', 'tools'])("a server's %s names both versions", async (command) => {
    expect(await runServer('18.20.5', command)).toEqual({
      code: 1,
      stdout: '',
      stderr: adviceFor('18.20.5'),
    });
  });

  it.each([...[generate, ...otherCommands].map((args) => [args, '18.20.5']), [generate, '20.18.1']])(
    'toolcast %s names both versions on %s',
    async (args, version) => {
      const cwd = scratch({ 'spec.yaml': NOTES });
      const result = await launchToolcast(cwd, args, onNode(version)).exited;
      expect(result).toEqual({ code: 2, stdout: '', stderr: adviceFor(version) });
      expect(Object.keys(contentsOf(cwd))).toEqual(['spec.yaml']);
    },
  );

  it.each(['--help', '--version'])('%s still answers', async (flag) => {
    expect(await runServer('18.20.5', flag)).toEqual(answered);
    expect(await launchToolcast(scratch(), flag, onNode('18.20.5')).exited).toEqual(answered);
  });

  it('what can run on 20.18 is not refused', async () => {
    expect(await runServer('20.18.1', 'doctor')).toEqual(answered);
    for (const args of otherCommands) {
      const { code } = await launchToolcast(scratch({ 'spec.yaml': NOTES }), args, onNode('20.18.1')).exited;
      expect(code).toBe(0);
    }
  });
});

import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { getMcpConfigForManifest, MANIFEST_SCHEMAS } from '@anthropic-ai/mcpb';
import { describe, expect, it, onTestFinished } from 'vitest';
import { APPS, seedRecord, writesIn } from '../every-app/apps.js';
import { launchToolcast, NOTES } from '../generator/notes.js';
import { contentsOf, scratch } from '../generator/scratch.js';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { API_KEY, binOf, runCommand } from '../support/process.js';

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
  // tsx believes the version too, and then uses a loader that a new Node.js warns of.
  const onNode = (version) => ({
    OLD_NODE: version,
    NODE_OPTIONS: `--no-deprecation --require ${JSON.stringify(preload)}`,
  });
  const adviceFor = (version) =>
    expect.stringMatching(`^.*needs Node.js 20.20, or 22.12 or later, but .* is ${version}. Install.*\n$`);
  const answered = { code: 0, stdout: expect.stringMatching(/\S/), stderr: '' };
  const commands = [
    'generate spec.yaml --name notes --out out --no-build',
    'init spec.yaml --name notes --out out',
    'diff spec.yaml spec.yaml',
  ];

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

  it.each(commands)('toolcast %s names both versions', async (args) => {
    const version = '18.20.5';
    const cwd = scratch({ 'spec.yaml': NOTES });
    const result = await launchToolcast(cwd, args, onNode(version)).exited;
    expect(result).toEqual({ code: 2, stdout: '', stderr: adviceFor(version) });
    expect(Object.keys(contentsOf(cwd))).toEqual(['spec.yaml']);
  });

  it.each(['--help', '--version'])('%s still answers', async (flag) => {
    expect(await runServer('18.20.5', flag)).toEqual(answered);
    expect(await launchToolcast(scratch(), flag, onNode('18.20.5')).exited).toEqual(answered);
  });

  it('what can run on 20.18 is not refused', async () => {
    expect(await runServer('20.18.1', 'doctor')).toEqual(answered);
    for (const args of commands) {
      const { code } = await launchToolcast(scratch({ 'spec.yaml': NOTES }), args, onNode('20.18.1')).exited;
      expect(code).toBe(0);
    }
  });
});

describe('the .mcpb form', () => {
  const manifestBeside = (bin) =>
    MANIFEST_SCHEMAS['0.3'].parse(
      JSON.parse(fs.readFileSync(path.join(path.dirname(bin), 'manifest.json'), 'utf8')),
    );

  /** Starts a server with the environment that its manifest makes of these answers. */
  async function install(program, userConfig, options = {}) {
    const bin = binOf(program);
    const { env } = await getMcpConfigForManifest({
      manifest: manifestBeside(bin),
      extensionPath: path.dirname(bin),
      systemDirs: {},
      pathSeparator: path.sep,
      userConfig,
    });
    const state = scratch();
    const session = await connect({ bin, env: { ...env, XDG_STATE_HOME: state, HOME: state }, ...options });
    onTestFinished(session.close);
    return { ...session, keptByDefault: () => fs.readdirSync(state) };
  }

  const installFor = (app, { url, token }, answers, options?) =>
    install({ server: app.name }, { url, token, allowWrites: true, ...answers }, options);
  const unfilled = [
    ['untouched', {}],
    ['emptied', { confirm: '', journalDir: '', notebooks: '' }],
  ];

  describe.each(APPS)('of $name', (app) => {
    const remove = { joplin: 'tags_delete', linkding: 'linkding_delete_bookmark', linkwarden: 'delete_link' }[
      app.name
    ];

    it.each(unfilled)('asks and keeps a history when its fields are %s', async (_, answers) => {
      const standIn = await standInOf(app);
      const session = await installFor(app, standIn, answers, { dialog: () => true });
      await session.ok(remove, await app.everyCall[remove](standIn));
      expect(session.questions).toHaveLength(1);
      expect(session.keptByDefault()).not.toEqual([]);
    });

    it('refuses to destroy without a dialog when Confirmation is "require"', async () => {
      const standIn = await standInOf(app);
      const session = await installFor(app, standIn, { confirm: 'require' });
      expect(await session.fails(remove, await app.everyCall[remove](standIn))).toContain(
        `${app.prefix}_CONFIRM`,
      );
      expect(writesIn(standIn)).toEqual([]);
    });

    it('keeps the history in the folder given, or none for "off"', async () => {
      const standIn = await standInOf(app);
      const record = await seedRecord(app, standIn);
      const [folder, cwd] = [scratch(), scratch()];
      for (const journalDir of [folder, 'off']) {
        const session = await installFor(app, standIn, { journalDir }, { cwd });
        const title = journalDir === 'off' ? 'Forgotten' : 'Remembered';
        await record.edit(session, title);
        expect((await record.read(session))[0]).toBe(title);
        expect([...session.keptByDefault(), ...fs.readdirSync(cwd)]).toEqual([]);
      }
      const history = Object.values(contentsOf(folder)).join();
      expect([history.includes('Remembered'), history.includes('Forgotten')]).toEqual([true, false]);
    });
  });

  it.each([
    ...unfilled.map((row) => [...row, ['Diary', 'Recipes']]),
    ['filled', { notebooks: 'Recipes' }, ['Recipes']],
  ])('with Notebooks %s gives Joplin its reach', async (_, answers, reach) => {
    const [app] = APPS;
    const standIn = await standInOf(app);
    const titles = ['Diary', 'Recipes'];
    for (const title of titles) standIn.state.insert('folder', { title });
    const listed = JSON.stringify(await (await installFor(app, standIn, answers)).ok('folders_list'));
    expect(titles.filter((title) => listed.includes(title))).toEqual(reach);
  });

  it("offers any server's own settings, of every type", async () => {
    const own = (name, type, more = {}) => ({ name, type, description: 'Its own.', ...more });
    const { bin, remove } = await generateServer(NOTES, {
      'server.yaml': {
        unlisted: 'tool',
        settings: {
          maxPageSize: own('APP_MAX_PAGE_SIZE', 'integer', { default: 20 }),
          drafts: own('APP_DRAFTS', 'boolean', { default: true }),
          'teams (all)': own('APP_TEAMS', 'list'),
        },
      },
      'listUsers.yaml': {
        tools: { show_settings: { handler: true, input: {}, output: { fields: { settings: 'object' } } } },
      },
      'show_settings.ts': 'export const handler = async (_, { settings }) => ({ settings });',
    });
    onTestFinished(remove);
    expect(manifestBeside(bin).user_config).toMatchObject({
      maxPageSize: { title: 'Max page size', type: 'string', default: '20' },
      drafts: { title: 'Drafts', type: 'boolean', default: true },
    });
    const settingsWith = async (answers) => {
      const session = await install(
        { bin },
        { url: 'http://127.0.0.1:9', token: 'token-for-tests', ...answers },
      );
      const { settings } = await session.ok('show_settings');
      return [settings.maxPageSize, settings.drafts, settings['teams (all)']];
    };
    expect(await settingsWith({})).toEqual([20, true, undefined]);
    expect(await settingsWith({ maxPageSize: '5', drafts: false, APP_TEAMS: 'a, b' })).toEqual([
      5,
      false,
      ['a', 'b'],
    ]);
  });
});

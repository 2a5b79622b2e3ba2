import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect } from '../support/client.js';
import { joplin, linkwarden, scratchFolder } from '../support/gated-app.js';
import { runCommand, startHttp } from '../support/process.js';

const SERVERS = ['joplin', 'linkding', 'linkwarden'];

function folderWith(name: string, content: string | Buffer) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, name), content);
  return cwd;
}

describe.each(SERVERS)('the %s server', (server) => {
  const prefix = server.toUpperCase();

  it('lists its tools without credentials, and a call explains the set-up', async () => {
    const { app } = await linkwarden();
    const { tools, fails, close } = await connect({ server, env: { [`${prefix}_URL`]: app.url } });
    const read = tools.find(({ name }) => /tags_list|list_tags/.test(name));
    expect(await fails(read.name).finally(close)).toContain(`${prefix}_TOKEN`);
    expect(app.requests).toEqual([]);
  });

  it('names each bad setting, never its value, and exits with 2', async () => {
    const env = { [`${prefix}_URL`]: 'hunter2', [`${prefix}_READ_ONLY`]: 'hunter2', MCP_API_KEY: 'hunter2' };
    const { code, stdout, stderr } = await runCommand({ server, env }, []);
    expect([code, stdout]).toEqual([2, '']);
    for (const name of Object.keys(env)) expect(stderr).toContain(`${server}-mcp: ${name} must`);
    expect(stderr).not.toContain('hunter2');
  });
});

describe('the command line', () => {
  it('gives help and the version, whatever the settings', async () => {
    const program = { server: 'joplin', env: { MCP_PORT: 'bad' } };
    const [help, version] = [await runCommand(program, ['--help']), await runCommand(program, ['--version'])];
    expect(help).toMatchObject({ code: 0, stdout: expect.stringMatching(/doctor.*JOPLIN_TOKEN_FILE/s) });
    expect(version).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\S+\n$/) });
  });

  it.each([
    [['serv'], 'Unknown command'],
    [['--port', '1'], "Unknown option '--port'"],
    [['call'], "needs a tool's name"],
    [['call', 'nothing'], 'Unknown tool'],
    [['call', 'get_link', '{link_id:1}'], 'one JSON object'],
    [['call', 'get_link', '{"link_id":', '1}'], 'in quotes'],
    [['tools', 'nothing'], 'No tool named'],
  ])('refuses %j with exit code 2', async (args, message) => {
    const { code, stderr } = await runCommand({ server: 'linkwarden' }, args);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it('warns of a variable that has its prefix and is no setting', async () => {
    const env = { LINKWARDEN_DENY: 'hunter2' };
    const { code, stderr } = await runCommand({ server: 'linkwarden', env }, ['tools']);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^[^2]*Ignoring LINKWARDEN_DENY[^2]*$/)]);
  });
});

describe('tools', () => {
  it('shows what a client would be offered', async () => {
    const program = { server: 'linkwarden', env: { LINKWARDEN_ALLOW_TOOLS: 'get_link,delete_link' } };
    const run = async (...args) => (await runCommand(program, ['tools', ...args])).stdout;
    const rows = (await run()).trim().split('\n');
    expect(rows.map((row) => row.split(/ +/, 2).join(' ')).sort()).toEqual([
      'delete_link write',
      'get_link read',
    ]);
    expect(JSON.parse(await run('--json'))).toContainEqual(JSON.parse(await run('get_link')));
  });

  it.each([['tools'], ['tools get_link'], ['call get_lnk']])(
    'in search mode, "%s" says how to find the others',
    async (command) => {
      const program = { server: 'linkwarden', env: { LINKWARDEN_TOOL_MODE: 'search' } };
      const { stderr } = await runCommand(program, command.split(' '));
      expect(stderr).toMatch(/call search_tools '\{"query".*LINKWARDEN_TOOL_MODE=all/);
    },
  );
});

describe('call', () => {
  it('prints a result as JSON, and a failure on standard error with exit code 1', async () => {
    const { program, addLink } = await linkwarden();
    const found = await runCommand(program(), ['call', 'get_link', `{"link_id": ${addLink()}}`]);
    expect([found.code, JSON.parse(found.stdout).link.name]).toEqual([0, 'Leek soup']);
    const missing = await runCommand(program(), ['call', 'get_link', '{"link": 1}']);
    expect(missing).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('link_id') });
  });

  it('deletes only with --yes when there is no terminal, and never when read-only', async () => {
    const { program, addLink, exists, writes } = await linkwarden();
    const id = addLink();
    const args = ['call', 'delete_link', `{"link_id": ${id}}`];
    const unasked = await runCommand(program(), args);
    expect(unasked).toMatchObject({ code: 1, stderr: expect.stringMatching(/Delete link.*--yes/s) });
    expect((await runCommand(program({ LINKWARDEN_READ_ONLY: 'true' }), [...args, '--yes'])).code).toBe(2);
    expect(writes()).toEqual([]);
    expect((await runCommand(program(), [...args, '--yes'])).code).toBe(0);
    expect(exists(id)).toBe(false);
  });

  it("keeps the app's text from driving the terminal", async () => {
    const { program, app, addLink } = await linkwarden();
    const link = Object.assign(app.state.links.get(addLink()), { name: 'a\u001b[2J\u009b2Jb' });
    const { stdout } = await runCommand(program(), ['call', 'get_link', `{"link_id": ${link.id}}`]);
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    expect(JSON.parse(stdout).link.name).toBe(link.name);
  });
});

describe('doctor', () => {
  const examine = (program, env = {}) => runCommand(program({ MCP_PORT: '0', ...env }), ['doctor']);

  it('passes a working set-up', async () => {
    const { code, stdout } = await examine((await linkwarden()).program);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/^(ok +(settings|app|token|version|port) .*\n){5}$/),
    ]);
  });

  it.each([
    [{ LINKWARDEN_URL: '' }, /FAIL +app .*Set LINKWARDEN_URL/],
    [{ LINKWARDEN_TOKEN: '' }, /FAIL +token .*LINKWARDEN_TOKEN.*Settings/],
    [{ LINKWARDEN_TOKEN: 'hunter2-hunter2' }, /ok +app .*\nFAIL +token .*LINKWARDEN_TOKEN/],
  ])('says how to fix %j', async (env, finding) => {
    const { code, stdout } = await examine((await linkwarden()).program, env);
    expect([code, stdout]).toEqual([1, expect.stringMatching(finding)]);
    expect(stdout).not.toContain('hunter2');
  });

  it('finds an app that does not answer, a port that is taken and a key that serve lacks', async () => {
    const { program, gate } = await joplin();
    gate.hold('GET');
    const { code, stdout } = await examine(program, {
      JOPLIN_TIMEOUT_MS: '200',
      MCP_PORT: new URL(gate.url).port,
    });
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /FAIL +app .*\nnote +token .*\nnote +port .*MCP_PORT.*\nnote +API key .*MCP_API_KEY/,
    );
  });
});

describe('an env file', () => {
  const listWith = (content: string | Buffer, env = {}) =>
    runCommand({ server: 'joplin', env, cwd: folderWith('settings', content) }, [
      'tools',
      '--env-file',
      'settings',
    ]);

  it.each([
    'JOPLIN_ALLOW_TOOLS=search',
    '\uFEFFJOPLIN_ALLOW_TOOLS = "search"\r\n',
    "# JOPLIN_ALLOW_TOOLS all\nexport JOPLIN_ALLOW_TOOLS='search' # only#this\nanother program's line\nA=b#c",
  ])('is read from %j', async (content) => {
    expect((await listWith(content)).stdout).toMatch(/^search .*\n$/);
  });

  it('gives way to the environment', async () => {
    const { stdout } = await listWith('JOPLIN_ALLOW_TOOLS=search', { JOPLIN_ALLOW_TOOLS: 'notes_get' });
    expect(stdout).toMatch(/^notes_get .*\n$/);
  });

  it.each([
    ['\nJOPLIN_READ_ONLY true', 'settings, line 2: Write this setting as JOPLIN_READ_ONLY=value'],
    ['set JOPLIN_READ_ONLY=true', 'line 1: Write this setting as'],
    ['$env:JOPLIN_READ_ONLY="true"', 'line 1: Write this setting as'],
    ['{\n  "JOPLIN_READ_ONLY": "true"\n}', 'line 2: Write this setting as'],
    ['JOPLIN_TOKEN=hunter2#hunter2', 'line 1: The value of JOPLIN_TOKEN holds a #'],
    ['joplin_read_only=true', 'Write it as JOPLIN_READ_ONLY'],
    [Buffer.from('\uFEFFJOPLIN_READ_ONLY=true', 'utf16le'), 'not UTF-8'],
  ])('stops start-up rather than misread %j', async (content, message) => {
    const { code, stderr } = await listWith(content);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain('hunter2');
  });
});

describe('.env in the working folder', () => {
  it("is read by Joplin's serve and doctor, and by nothing else", async () => {
    const { app } = await joplin();
    const cwd = folderWith('.env', `JOPLIN_TOKEN=${app.token}\nMCP_READ_ONLY=true\nLINKWARDEN_URL=bad\n`);
    const program = { server: 'joplin', cwd, env: { JOPLIN_URL: app.url, MCP_PORT: '0' } };
    expect((await runCommand(program, ['doctor'])).code).toBe(0);
    const http = await startHttp(program);
    expect((await fetch(new URL('/health', http.url)).finally(http.stop)).status).toBe(200);

    const stdio = await connect(program);
    expect(await stdio.fails('tags_list').finally(stdio.close)).toContain('JOPLIN_TOKEN');
    expect((await runCommand(program, ['tools'])).stdout).toContain('notes_delete');
    expect((await runCommand({ ...program, server: 'linkwarden' }, ['doctor'])).code).toBe(1);
  });
});

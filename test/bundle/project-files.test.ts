import { execFileSync } from 'node:child_process';
import { getMcpConfigForManifest, MANIFEST_SCHEMAS } from '@anthropic-ai/mcpb';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { projectFiles } from '../../generator/package/project-files.js';
import { readSettings } from '../../templates/runtime/settings.js';
import { exampleServer } from './example.js';

const markdown = new MarkdownIt({ html: true });
const readme = (options?) => projectFiles(exampleServer(options)).get('README.md');
const json = (name, options?) => JSON.parse(projectFiles(exampleServer(options)).get(name));
const blocks = (text, language) =>
  markdown.parse(text, {}).flatMap((token) => (token.info === language ? [token.content] : []));

describe("a server's README", () => {
  it('has JSON configs that parse, and keeps the token out of the one for VS Code', () => {
    const [desktop, code] = blocks(readme(), 'json').map((block) => JSON.parse(block));
    expect(desktop.mcpServers.shelf.env).toEqual({
      SHELF_URL: 'https://shelf.example.com',
      SHELF_TOKEN: 'your-token',
    });
    expect(code.inputs).toMatchObject([{ id: 'SHELF_TOKEN', password: true }]);
    expect(code.servers.shelf.env.SHELF_TOKEN).toMatch(/^\$\{input:SHELF_TOKEN\}$/);
  });

  it.each([
    [{}, ['SHELF_URL']],
    [{ o: { type: 'clientCredentials' } }, ['SHELF_URL', 'SHELF_CLIENT_ID', 'SHELF_CLIENT_SECRET']],
  ])('asks for the credential that the schemes %j need', (schemes, names) => {
    const [desktop, code] = blocks(readme({ api: { schemes } }), 'json').map((block) => JSON.parse(block));
    expect(Object.keys(desktop.mcpServers.shelf.env)).toEqual(names);
    expect(Object.keys(code.servers.shelf.env)).toEqual(names);
  });

  it("allows a call an hour, in each client's own key and unit", () => {
    const [desktop, , gemini] = blocks(readme(), 'json').map((block) => JSON.parse(block));
    expect(gemini.mcpServers.shelf).toEqual({ ...desktop.mcpServers.shelf, timeout: 3_600_000 });
    const [serverTable] = blocks(readme(), 'toml')[0].split('[mcp_servers."shelf".env]');
    expect(serverTable.split('\n')).toContain('tool_timeout_sec = 3600');
  });

  it("gives a shell the spec's address as text", () => {
    const address = "https://example.com/a'b$(id);c";
    const command = blocks(readme({ url: { default: address } }), 'sh').find((text) => /^claude/.test(text));
    const words = execFileSync('sh', ['-c', `claude() { printf '%s\\n' "$@"; }\n${command}`]).toString();
    expect(words.split('\n')).toContain(`SHELF_URL=${address}`);
  });

  it('says how to choose among several ways to sign in', () => {
    const schemes = { key: { type: 'bearer' }, other: { type: 'apiKey', in: 'header', name: 'x-key' } };
    expect(readme({ api: { schemes } })).toContain(
      '(`x-key`), leave it unset and put that header in `SHELF_HEADERS`',
    );
    expect(readme()).not.toContain('several ways');
  });

  it('describes each argument', () => {
    expect(readme().split('\n')).toEqual(
      expect.arrayContaining([
        '| [`list_books`](#list_books) | read | List books. |',
        '| `sort` (required) | "new", "old" |  |',
        '| `limit` | integer (1 to 100) | Page size. Default: 20. |',
        '| `tags` | list of string (up to 5 items) or null |  |',
        'Result: `books`.',
      ]),
    );
  });

  it("shows a spec's markup as text, and its code spans as code", () => {
    const text = '<img src=x> [a](b) {{name}} a|b\n# no `<i>_x_</i>` ``` `c|d`';
    const html = markdown.render(
      readme({ replaces: { name: 'old', differences: [{ before: text, now: 'x' }] } }),
    );
    expect(html).toContain(
      '<td>&lt;img src=x&gt; [a](b) {{name}} a|b # no <code>&lt;i&gt;_x_&lt;/i&gt;</code> ',
    );
    expect(html).toMatch(/c\|d`<\/td>\n<td>x<\/td>/);
  });
});

describe("a server's manifests", () => {
  it('satisfy the MCPB schema, and mark every secret as sensitive', () => {
    const { user_config: form } = MANIFEST_SCHEMAS['0.3'].parse(json('manifest.json'));
    expect(Object.keys(form).filter((key) => form[key].sensitive)).toEqual([
      'token',
      'clientSecret',
      'headers',
    ]);
    expect(Object.keys(form).filter((key) => form[key].required)).toEqual(['url', 'token']);
  });

  it('turn a form with its optional fields left empty into valid settings', async () => {
    const userConfig = { url: 'http://127.0.0.1:1', token: 'token-for-tests' };
    const { env } = await getMcpConfigForManifest({
      manifest: json('manifest.json'),
      extensionPath: '/extension',
      systemDirs: {},
      pathSeparator: '/',
      userConfig,
    });
    expect(readSettings(exampleServer().info, env)).toEqual({
      ...userConfig,
      readOnly: false,
      host: '127.0.0.1',
      port: 3000,
    });
  });

  it("keep to the registry's limits and name the same package", () => {
    const options = { description: `"Quoted" \\ ${'long '.repeat(50)}` };
    const [server, manifest] = [json('server.json', options), json('package.json', options)];
    expect(server.description).toMatch(/^"Quoted" \\ long .{83}…$/);
    expect(server.name).toBe(manifest.mcpName);
    expect(server.packages[0]).toMatchObject({ identifier: manifest.name, version: manifest.version });
    expect(server.packages[0].environmentVariables[1]).toMatchObject({ name: 'SHELF_TOKEN', isSecret: true });
  });

  it.each([
    ['1.2.3-beta.1', '1.2.3-beta.1'],
    ['v2', '2.0.0'],
    ['2024-06-01', '2024.6.1'],
    ['latest', '0.0.0'],
  ])('give the API version %s to npm as %s', (version, expected) => {
    expect(json('package.json', { api: { version } }).version).toBe(expected);
  });
});

it('runs the container as a user other than root', () => {
  expect(
    projectFiles(exampleServer())
      .get('Dockerfile')
      .match(/^USER .*/gm),
  ).toEqual(['USER 1000:1000']);
});

import fs from 'node:fs';
import { getMcpConfigForManifest } from '@anthropic-ai/mcpb';
import { describe, expect, it } from 'vitest';
import { scratch } from '../generator/scratch.js';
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

/** With an empty cache and no network, npx fails on any dependency. */
const npx = (target) => ['npx', '--yes', '--offline', '--cache', scratch(), target];
const mcpb = (...args) => run(CHECKOUT, ['npx', '--no', 'mcpb', ...args]);

describe.each(SERVERS)('%s', (server) => {
  const folder = `${CHECKOUT}/dist/${server}`;

  it('lists its tools through npx, from its tarball in an empty folder', async () => {
    const { tarball, files } = await pack(folder, scratch());
    expect(files).toEqual([
      'Dockerfile',
      'LICENSES.txt',
      'README.md',
      'main.cjs',
      'manifest.json',
      'package.json',
      'server.json',
    ]);
    const client = await start(scratch(), npx(`file:${tarball}`), loopbackUrl(server));
    expect(await toolNames(client)).toEqual(generatedToolNames(server));
  });

  it('lists its tools through npx, from its folder in the checkout', async () => {
    const client = await start(CHECKOUT, npx(`./dist/${server}`), loopbackUrl(server));
    expect(await toolNames(client)).toEqual(generatedToolNames(server));
  });

  it('carries the licence text of every package that it bundles', () => {
    const licences = fs.readFileSync(`${folder}/LICENSES.txt`, 'utf8');
    expect(licences.match(/^\S+(?= \d+\.\d+\.\d+ \()/gm)).toEqual(
      expect.arrayContaining(['toolcast', '@modelcontextprotocol/server', 'undici', 'zod']),
    );
    expect(licences).not.toMatch(/no licence/);
  });

  it("has a valid .mcpb, whose form's answers reach the app", async () => {
    const extensionPath = scratch();
    await mcpb('unpack', `dist/${server}-mcp.mcpb`, extensionPath);
    await mcpb('validate', `${extensionPath}/manifest.json`);
    const manifest = JSON.parse(fs.readFileSync(`${extensionPath}/manifest.json`, 'utf8'));
    expect(manifest.user_config.token).toMatchObject({ sensitive: true, required: true });

    const app = await recorder(answer(401));
    const { command, args, env } = await getMcpConfigForManifest({
      manifest,
      extensionPath,
      systemDirs: {},
      pathSeparator: '/',
      userConfig: { url: app.url, token: 'token-from-the-form', readOnly: true },
    });
    const client = await start(scratch(), [command, ...args], env);
    const { tools } = await client.listTools();
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
    const { name } = tools.find((tool) => /list/.test(tool.name) && !tool.inputSchema.required?.length);
    await client.callTool({ name, arguments: {} });
    expect(`${app.seen[0].url} ${app.seen[0].headers.authorization}`).toContain('token-from-the-form');
  });
});

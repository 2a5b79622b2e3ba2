import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { answer } from '../upstream/mock.js';
import { scripted } from './scripted.js';
import { body, INTEGER, object, parameter, replies, served, specOf, TEXT } from './support.js';

const header = (name, schema = TEXT) => parameter('header', name, schema, { required: true });
const versioned = {
  parameters: [
    header('X-Version', { ...INTEGER, default: 2 }),
    header('X-Format', { ...TEXT, enum: ['plain'] }),
    parameter('header', 'X-Trace', { ...TEXT, default: 'off' }),
  ],
};
const bird = object({ name: TEXT });
const one = { parameters: [parameter('path', 'id'), header('X-Tenant')], ...replies(bird) };
const world = served(
  specOf({
    'GET /versioned getVersioned': versioned,
    'GET /declared getDeclared': versioned,
    'GET /choice getChoice': { parameters: [header('X-Mode', { ...TEXT, enum: ['a', 'b'], default: 'c' })] },
    'GET /birds/{id} getBird': one,
    'PATCH /birds/{id} editBird': { ...one, ...body(bird) },
  }),
  {
    overrides: {
      'server.yaml': { unlisted: 'tool' },
      'getDeclared.yaml': { tools: { get_declared: { input: { trace: 'header.X-Trace' } } } },
      'editBird.yaml': { current: 'getBird', confirm: { message: 'Rename it?' }, undo: { restore: true } },
    },
  },
);
const TENANT = 'acme';
const APP_HEADERS = JSON.stringify({ 'x-TENANT': TENANT });

it.each(['get_versioned', 'get_declared'])("%s sends the spec's value of a required header", async (tool) => {
  expect(world.tool(tool).inputSchema.required ?? []).toEqual([]);
  const { headers } = await world.sent(tool);
  expect([headers['x-version'], headers['x-format'], headers['x-trace']]).toEqual(['2', 'plain', undefined]);
});

it("sends the caller's value instead, once it is checked", async () => {
  expect((await world.sent('get_versioned', { 'X-Version': 3 })).headers['x-version']).toBe('3');
  expect(await world.refused('get_versioned', { 'X-Format': 'rich' })).toContain('X-Format');
});

it('still asks for a header that nothing gives a value', async () => {
  expect(await world.refused('get_bird', { id: '1' })).toMatch(/X-Tenant.*required/);
  expect(await world.refused('get_choice')).toMatch(/X-Mode.*required/);
});

it('does not ask for one that APP_HEADERS sets, but still for the rest', async () => {
  const { tools, ok, fails, seen } = await scripted(world, undefined, { APP_HEADERS });
  const { inputSchema } = tools.find(({ name }) => name === 'get_bird');
  expect(inputSchema.required).toEqual(['id']);
  expect(inputSchema.properties['X-Tenant'].description).toContain('APP_HEADERS');
  await ok('get_bird', { id: '1' });
  await ok('get_bird', { id: '1', 'X-Tenant': 'other' });
  expect(seen.map(({ headers }) => headers['x-tenant'])).toEqual([TENANT, TENANT]);
  expect(await fails('get_bird')).toMatch(/nothing was sent\.\nid: required$/);
});

it('does not ask for it in search mode either', async () => {
  const { ok, call, seen } = await scripted(world, undefined, { APP_HEADERS, APP_TOOL_MODE: 'search' });
  expect(JSON.stringify(await call('describe_tool', { name: 'get_bird' }))).toContain('"required":["id"]');
  await ok('call_read_tool', { name: 'get_bird', arguments: { id: '1' } });
  expect(seen[0].headers['x-tenant']).toBe(TENANT);
});

it('edits and undoes with it, and keeps its value from results, questions and the journal', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'toolcast-journal-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const stored = { name: 'wren' };
  const app = (response, { body }) =>
    answer(200, Object.assign(stored, JSON.parse(`${body}` || '{}')))(response);
  const env = { APP_HEADERS, APP_JOURNAL_DIR: folder };
  const { ok, seen, questions, tools } = await scripted(world, app, env, { dialog: () => true });
  const edit = await ok('edit_bird', { id: '1', name: 'robin' });
  expect([stored.name, questions.length]).toEqual(['robin', 1]);
  const undo = await ok('undo');
  expect(stored.name).toBe('wren');
  expect(new Set(seen.map(({ headers }) => headers['x-tenant']))).toEqual(new Set([TENANT]));
  const journal = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  expect(journal.join()).toContain('robin');
  expect(JSON.stringify([tools, edit, undo, questions, journal])).not.toContain(TENANT);
});

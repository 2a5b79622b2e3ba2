import { describe, expect, test } from 'vitest';
import {
  body,
  INTEGER,
  object,
  parameter,
  replies,
  served,
  specOf,
  TEXT,
  TOKEN,
} from '../any-spec/support.js';
import { describeSpec } from '../support/generated.js';
import { runCommand } from '../support/process.js';

const BYTES = { type: 'string', format: 'byte', description: 'Must be base64.', pattern: '^[\\w+/=]*$' };
const PAGE = object({ id: INTEGER, title: TEXT, content: BYTES });
const DRAFT = object({ title: TEXT, content: BYTES, pin: { type: 'string', format: 'password' } });
const parameters = [parameter('path', 'id', INTEGER)];
const spec = specOf(
  {
    'GET /pages listPages': { parameters: [parameter('query', 'q')] },
    'POST /pages createPage': { ...body(DRAFT), ...replies(PAGE) },
    'GET /pages/{id} getPage': { parameters, ...replies(PAGE) },
    'PUT /pages/{id} updatePage': { parameters, ...body(DRAFT), ...replies(PAGE) },
  },
  {
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: 'apiKey', in: 'query', name: 'key' } } },
  },
);
const fields = { title: 'body.title', text: { to: 'body.content', encode: 'base64' }, pin: 'body.pin' };
const world = served(spec, {
  overrides: {
    'server.yaml': {
      unlisted: 'tool',
      records: { page: { get: 'getPage', create: 'createPage', name: 'title' } },
    },
    'createPage.yaml': { undo: { none: 'Pages stay.' }, tools: { create_page: { input: fields } } },
    'updatePage.yaml': {
      current: 'getPage',
      merge: { keep: ['title', 'content'], skip: ['pin'] },
      confirm: { when: { changes: 'content' }, message: 'Write {body.content} to page {path.id}?' },
      undo: { restore: true },
      tools: { update_page: { input: { id: 'path.id', ...fields } } },
    },
  },
});

const base64 = (text: string) => Buffer.from(text).toString('base64');
const STORED = { id: 7, title: 'Soup', content: base64('Old leeks') };
const writes = () =>
  world.app.seen.filter(({ method }) => method !== 'GET').map(({ text }) => JSON.parse(text));

function run(...args: string[]) {
  world.app.reply = { body: STORED };
  return runCommand({ bin: world.server.bin, env: { APP_URL: world.app.url, APP_TOKEN: TOKEN } }, args);
}

async function dryRun(tool: string, args: object) {
  const { code, stdout, stderr } = await run('call', tool, JSON.stringify(args), '--dry-run', '--yes');
  expect([code, stderr, writes(), stdout.includes(TOKEN)]).toEqual([0, '', [], false]);
  return JSON.parse(stdout);
}

describe('call --dry-run', () => {
  test('prints the merged request that the real call then sends', async () => {
    const args = { id: 7, text: 'Crème' };
    const shown = await dryRun('update_page', args);
    const url = `${world.app.url}/pages/7`;
    expect(shown).toEqual({
      dry_run: true,
      reads_sent: [`GET ${url}`],
      requests: [{ method: 'PUT', url, body: { title: 'Soup', content: base64('Crème') } }],
      question: expect.stringContaining('Write "Crème" to page 7?'),
    });
    await run('call', 'update_page', JSON.stringify(args), '--yes');
    expect(writes()).toEqual([shown.requests[0].body]);
  });

  test('holds back a plain read', async () => {
    const { requests } = await dryRun('list_pages', { q: 'a b' });
    expect([requests, world.app.seen]).toEqual([
      [{ method: 'GET', url: `${world.app.url}/pages?q=a%20b` }],
      [],
    ]);
  });

  test('hides a password that only its schema tells', async () => {
    const shown = await dryRun('create_page', { text: 'New', pin: 'four-two-four' });
    expect(shown.requests[0].body).toEqual({ content: base64('New'), pin: '(not shown)' });
    expect(shown.summary).toContain('text "New"');
    expect(JSON.stringify(shown)).not.toContain('four-two');
  });

  test("lists a script's writes, also one that waits for an id", async () => {
    const code = `const { result } = await tools.create_page({ title: 'A', text: 'a', pin: 'four-two-four' });
      await tools.update_page({ id: result.id, title: 'B' });`;
    const { requests } = await dryRun('run_write_script', { code });
    expect(requests).toMatchObject([
      { method: 'POST', body: { title: 'A', pin: '(not shown)' } },
      { method: 'PUT', body: { title: 'B' }, note: expect.stringContaining('waits') },
    ]);
  });

  test('is refused by a command that would ignore it', async () => {
    expect(await run('--dry-run')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('only with call'),
    });
  });
});

describe('an argument with encode: base64', () => {
  test('is listed as plain text, and arrives as the base64 of its UTF-8', async () => {
    expect(world.tool('create_page').inputSchema.properties.text).toEqual({
      type: 'string',
      description: 'Plain text, not base64.',
    });
    const text = '\uFEFFÜber 🥣\r\n';
    world.app.reply = { body: STORED };
    await world.session.ok('create_page', { text });
    expect(writes()).toEqual([{ content: '77u/w5xiZXIg8J+low0K' }]);
  });

  test("shows as text in a batch's dry run, before and after", async () => {
    world.app.reply = { body: STORED };
    const calls = [{ tool: 'update_page', arguments: { id: 7, text: 'New leeks' } }];
    const { records } = await world.session.ok('batch', { calls, dry_run: true });
    expect(records).toMatchObject([{ before: { content: 'Old leeks' }, after: { content: 'New leeks' } }]);
  });

  test("carries a new record's real id in a script", async () => {
    const code = `const { result } = await tools.create_page({ title: 'A' });
      await tools.create_page({ text: 'See page ' + result.id });`;
    expect((await run('call', 'run_write_script', JSON.stringify({ code }), '--yes')).code).toBe(0);
    expect(writes()).toEqual([{ title: 'A' }, { content: base64('See page 7') }]);
  });

  test.each([
    [`a ${TOKEN}`, 'holds the credential'],
    ['half \ud83e', 'surrogate'],
  ])('refuses %j', async (text, why) => {
    expect(await world.refused('create_page', { text })).toContain(why);
  });

  test('needs a field that takes text', async () => {
    const input = { id: { to: 'path.id', encode: 'base64' } };
    const files = { 'server.yaml': { unlisted: 'tool' }, 'getPage.yaml': { tools: { get_page: { input } } } };
    const { diagnostics, remove } = await describeSpec(spec, files);
    remove();
    expect(diagnostics.all).toMatchObject([
      { message: 'path.id does not take text, so it cannot take base64.' },
    ]);
  });
});

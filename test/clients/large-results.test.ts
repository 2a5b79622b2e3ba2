import { describe, expect, it, onTestFinished } from 'vitest';
import {
  BINARY,
  body,
  INTEGER,
  object,
  parameter,
  replies,
  served,
  specOf,
  TEXT,
} from '../any-spec/support.js';
import { serverEnv } from '../joplin/calls.js';
import { startStandIn } from '../joplin/stand-in/index.js';
import { connect, textOf } from '../support/client.js';
import { runCommand } from '../support/process.js';

const PAGE = object({ id: INTEGER, title: TEXT, text: TEXT });
const byId = { parameters: [parameter('path', 'id', INTEGER)] };
const world = served(
  specOf({
    'GET /map getMap': replies({ type: 'object', additionalProperties: INTEGER }),
    'GET /pages/{id} getPage': { ...byId, ...replies(PAGE) },
    'PUT /pages/{id} putPage': { ...byId, ...body(PAGE), ...replies(PAGE) },
    'POST /pages addPage': { ...body(PAGE), ...replies(PAGE) },
    'GET /tree getTree': {},
    'GET /pdf getPdf': replies(BINARY, 'application/pdf'),
    'GET /photo getPhoto': replies(BINARY, 'image/*'),
    'GET /vague getVague': { responses: { 200: { description: 'ok' } } },
    'GET /log getLog': replies(TEXT, 'text/plain'),
    'POST /exports addExport': replies(BINARY, 'application/zip'),
  }),
  { env: { APP_MAX_RESULT_CHARS: '2000' } },
);

async function partsOf(name, first = {}, session = world.session) {
  const parts = [];
  for (let args = first; args; args = parts.at(-1).truncated?.continue_with)
    parts.push(await session.ok(name, args));
  expect(parts.length).toBeGreaterThan(1);
  return parts;
}

describe('a result over the budget comes in parts', () => {
  const text = Array.from({ length: 500 }, (_, line) => `Line ${line} of the page.\n`).join('');

  it('when it is a map of 900 keys', async () => {
    const map = Object.fromEntries(Array.from({ length: 900 }, (_, index) => [`key${index}`, index]));
    world.app.reply = { body: map };
    const parts = await partsOf('get_map');
    expect(parts.flatMap(({ result }) => Object.entries(result))).toEqual(Object.entries(map));
    const omitted_entries = 900 - Object.keys(parts[0].result).length;
    expect(parts[0].truncated).toMatchObject({ map: 'result', omitted_entries });
    expect(Math.max(...parts.map((part) => JSON.stringify(part).length))).toBeLessThanOrEqual(2000);
  });

  it("when it is one long field, beside the record's other fields", async () => {
    world.app.reply = { body: { id: 1, title: 'Tides', text } };
    const parts = await partsOf('get_page', { id: 1 });
    expect(parts.map(({ result }) => result.text).join('')).toBe(text);
    expect(new Set(parts.map(({ result }) => result.title))).toEqual(new Set(['Tides']));
    expect(parts[0].truncated.text).toBe('result.text');
    expect(parts.at(-1).omitted[0]).toContain('in earlier parts');
  });

  it('when it is a list inside an item of a list', async () => {
    const leaves = Array.from({ length: 2000 }, (_, index) => index);
    world.app.reply = { body: [{ name: 'oak', leaves }] };
    const parts = await partsOf('get_tree');
    expect(parts.flatMap(({ result }) => result[0].leaves)).toEqual(leaves);
  });

  it('and no part can be written back as the whole', async () => {
    world.app.reply = { body: { id: 1, text } };
    const slices = (await partsOf('get_page', { id: 1 })).map(({ result }) => result.text);
    const idName = world.argumentsOf('put_page')[0];
    for (const slice of [`${slices[0]}A new line.`, slices[1], slices.at(-1)])
      expect(await world.refused('put_page', { [idName]: 1, text: slice })).toContain(
        'the rest would be lost',
      );
    const whole = `${slices.join('')}A new line.`;
    expect(JSON.parse((await world.sent('put_page', { [idName]: 1, text: whole })).text).text).toBe(whole);
    expect((await world.sent('add_page', { text: slices[0] })).method).toBe('POST');
  });

  it('when the budget is larger than a message', async () => {
    const session = await world.open({ APP_MAX_RESULT_CHARS: '50000000' });
    onTestFinished(session.close);
    const long = '語'.repeat(2_500_000);
    world.app.reply = { body: { text: long } };
    const parts = await partsOf('get_page', { id: 1 }, session);
    expect(parts.map(({ result }) => result.text).join('') === long).toBe(true);
  });
});

describe.each(['2025', '2026'])('a download, for a %s client', (era) => {
  const bytes = Buffer.from([0x89, 0x50, 0, 255]);

  it.each([
    ['get_pdf', 'application/pdf'],
    ['get_photo', 'image/png'],
    ['get_vague', 'application/pdf'],
    ['add_export', 'application/zip'],
  ])('has no structured result that could hide the file of %s', async (name, type) => {
    const session = await world.open({}, { era });
    onTestFinished(session.close);
    world.app.reply = { type, body: bytes };
    const { content, structuredContent } = await session.call(name);
    expect(structuredContent).toBeUndefined();
    expect(JSON.parse(content[0].text)).toMatchObject({ content_type: type, content_length: 4 });
    expect(content[1].data ?? content[1].resource.blob).toBe(bytes.toString('base64'));
  });

  it('says where a file is that the spec declared as text', async () => {
    const session = await world.open({}, { era });
    onTestFinished(session.close);
    world.app.reply = { type: 'application/pdf', body: bytes };
    const { content, structuredContent } = await session.call('get_log');
    expect(structuredContent.omitted).toEqual([expect.stringContaining('the file')]);
    expect(content[1].resource.blob).toBe(bytes.toString('base64'));
  });
});

describe('no message is larger than a client takes', () => {
  const large = Buffer.alloc(8_200_000, 0xfe);

  it('so a read of a large file is refused, with a way to get it that works', async () => {
    world.app.reply = { type: 'application/pdf', body: large };
    expect(await world.session.fails('get_pdf')).toMatch(/would take 11 MB.*call get_pdf --json/);
    const env = { APP_URL: world.app.url };
    const { stdout } = await runCommand({ bin: world.server.bin, env }, ['call', 'get_pdf', '--json']);
    expect(Buffer.from(JSON.parse(stdout).content[1].resource.blob, 'base64').equals(large)).toBe(true);
  });

  it('so a write whose reply is a large file succeeds without it', async () => {
    world.app.reply = { type: 'application/zip', body: large };
    const result = await world.session.ok('add_export');
    expect(result).toMatchObject({ content_length: large.length });
    expect(result.omitted[0]).toContain('went through');
  });

  it.each(['2025', '2026'])("with Joplin's attachments and resources, for a %s client", async (era) => {
    const standIn = await startStandIn({ checkSpec: false });
    const mcp = await connect({ server: 'joplin', env: serverEnv(standIn), era });
    onTestFinished(() => mcp.close().then(standIn.close));
    const attach = async (bytes) =>
      (await mcp.ok('resources_create', { filename: 'a.bin', data_base64: bytes.toString('base64') })).id;

    const medium = large.subarray(0, 4_100_000);
    const result = await mcp.call('resources_get_content', { resource_id: await attach(medium) });
    expect(result.structuredContent.data_base64 === medium.toString('base64')).toBe(true);
    expect(textOf(result).length).toBeLessThan(500);

    const resource_id = await attach(large);
    for (const tool of ['resources_read', 'resources_get_content'])
      expect(await mcp.fails(tool, { resource_id })).toContain('open it in Joplin');
    const note = standIn.state.insert('note', { body: '\u0001'.repeat(2_000_000) });
    for (const uri of [`joplin-resource://${resource_id}`, `joplin-note://${note.id}`])
      await expect(mcp.client.readResource({ uri })).rejects.toThrow('Read it with a tool');
    expect((await mcp.ok('notes_get', { note_id: note.id })).partial).toBe(true);
  });
});

it('a handler that asks for its room fills the budget, and is not cut again', async () => {
  const standIn = await startStandIn({ checkSpec: false });
  const mcp = await connect({
    server: 'joplin',
    env: { ...serverEnv(standIn), JOPLIN_MAX_RESULT_CHARS: '3000' },
  });
  onTestFinished(() => mcp.close().then(standIn.close));
  const note = standIn.state.insert('note', { body: 'a "line"\n'.repeat(2000) });
  const result = await mcp.ok('notes_get', { note_id: note.id, offset: 10_000 });
  expect(result).not.toHaveProperty('truncated');
  expect(result.body).toHaveLength(result.returned_chars);
  expect(JSON.stringify(result).length).toBeGreaterThan(2950);
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(3000);
});

describe('a tool list that is larger than a message', () => {
  const names = Array.from({ length: 3 }, (_, index) => `read${index}`);
  const replyOf = (name) =>
    replies(
      object(
        Object.fromEntries(Array.from({ length: 4 }, (_, index) => [name + 'x'.repeat(1e6 + index), TEXT])),
      ),
    );
  const wide = served(
    specOf(Object.fromEntries(names.map((name) => [`GET /${name} ${name}`, replyOf(name)]))),
  );

  it('comes in pages', async () => {
    const session = await wide.open({}, { era: '2025' });
    onTestFinished(session.close);
    const first = await session.client.listTools();
    const second = await session.client.listTools({ cursor: first.nextCursor });
    expect([...first.tools, ...second.tools].map(({ name }) => name)).toEqual([...names, 'run_read_script']);
    expect(second.nextCursor).toBeUndefined();
  });
});

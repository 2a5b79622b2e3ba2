import { describe, expect, it, onTestFinished } from 'vitest';
import { body, INTEGER, listOf, object, parameter, replies, served, specOf, TEXT } from './support.js';

const KINDS = [
  'device',
  'device type',
  'device bay',
  'device bay template',
  'site',
  'site group',
  'IP address',
];
const FILLERS = Array.from({ length: 10 }, (_, index) => `gadget${index}`);
const parameters = [parameter('path', 'id', INTEGER)];
const record = object({ name: TEXT, key: { ...TEXT, writeOnly: true } });

function operationsOn(kind) {
  const plural = `${kind}${kind.endsWith('s') ? 'es' : 's'}`.toLowerCase().replaceAll(' ', '_');
  const about = (verb) => ({
    summary: `${verb} ${kind} objects.`,
    tags: [kind.startsWith('site') ? 'Site Plan' : 'gear'],
  });
  return [
    [`GET /${plural} ${plural}_index`, { ...about('Get'), ...replies(listOf(record)) }],
    [`POST /${plural} ${plural}_create`, { ...about('Post'), ...body(record) }],
    [`GET /${plural}/{id} ${plural}_retrieve`, { ...about('Get'), parameters, ...replies(record) }],
    [`PATCH /${plural}/{id} ${plural}_update`, { ...about('Patch'), parameters, ...body(record) }],
    [`DELETE /${plural}/{id} ${plural}_destroy`, { ...about('Delete'), parameters }],
  ];
}

const world = served(specOf(Object.fromEntries([...KINDS, ...FILLERS].flatMap(operationsOn))));
const namesOf = (tools) => tools.map(({ name }) => name);
const found = async (query, session = world.session) =>
  namesOf((await session.ok('search_tools', { query, limit: 50 })).tools);

async function opened(env, options?) {
  const session = await world.open(env, options);
  onTestFinished(session.close);
  return session;
}

it('lists six tools in under 4 kB in place of more than 80', () => {
  const { tools } = world.session;
  expect(namesOf(tools)).toEqual([
    'search_tools',
    'describe_tool',
    'call_read_tool',
    'call_write_tool',
    'run_read_script',
    'run_write_script',
  ]);
  expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual([
    true,
    true,
    true,
    false,
    true,
    false,
  ]);
  expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(4000);
});

it.each([
  ['list devices', 'devices_index'],
  ['all the sites', 'sites_index'],
  ['add a new device type', 'device_types_create'],
  ['remove an IP address', 'ip_addresses_destroy'],
  ['rename a site', 'sites_update'],
  ['edit devise bay', 'device_bays_update'],
  ['device_bay_templates_retrieve', 'device_bay_templates_retrieve'],
])('finds for "%s" first %s', async (query, name) => {
  expect((await found(query))[0]).toBe(name);
});

it('says what to try when nothing matches', async () => {
  expect(await world.session.ok('search_tools', { query: 'zebra' })).toMatchObject({
    tools: [],
    note: expect.any(String),
  });
});

it('describes a tool as the full list would', async () => {
  const { tools } = await opened({ APP_TOOL_MODE: 'all' });
  expect(tools).toHaveLength(88);
  const { name, description, inputSchema } = tools.find((tool) => tool.name === 'sites_update');
  const described = await world.session.ok('describe_tool', { name });
  expect(described).toEqual({ name, description, inputSchema, call_with: 'call_write_tool' });
});

describe('a call', () => {
  it('is validated, sent and redacted as a direct one is', async () => {
    const read = (id) => ({ name: 'sites_retrieve', arguments: { id } });
    expect(await world.refused('call_read_tool', read('x'))).toContain('id: ');
    world.app.reply = { body: { name: 'a', key: 'k' } };
    expect((await world.session.ok('call_read_tool', read(1))).result).toEqual({ name: 'a' });
    const write = { name: 'sites_update', arguments: { id: 1, name: 'b' } };
    expect(await world.sent('call_write_tool', write)).toMatchObject({
      url: '/sites/1',
      text: '{"name":"b"}',
    });
  });

  it('cannot write through the read tool', async () => {
    const args = { name: 'sites_create', arguments: { name: 'a' } };
    expect(await world.refused('call_read_tool', args)).toContain('call_write_tool');
  });

  const destroy = { name: 'sites_destroy', arguments: { id: 1 } };

  it.each(['2025', '2026'])('that deletes asks the %s client first', async (era) => {
    const answers = [false, true];
    const session = await opened({}, { era, dialog: () => answers.shift() });
    await session.call('call_write_tool', destroy);
    expect(world.app.seen).toEqual([]);
    expect(await world.sent('call_write_tool', destroy, session)).toMatchObject({ method: 'DELETE' });
  });

  it('that deletes needs its token where there is no dialog', async () => {
    const { confirm_token } = await world.session.ok('call_write_tool', destroy);
    expect(world.app.seen).toEqual([]);
    await world.session.ok('call_write_tool', { ...destroy, arguments: { id: 1, confirm_token } });
    expect(world.app.seen).toMatchObject([{ method: 'DELETE' }]);
  });
});

describe('a filter', () => {
  it.each([
    [{ APP_READ_ONLY: 'true' }],
    [{ APP_DENY_TOOLS: 'sites_*' }],
    [{ APP_DENY_TOOLS: 'Site_Plan' }],
    [{ APP_ALLOW_TOOLS: 'gear' }],
  ])('%j hides a tool from every route', async (env) => {
    const session = await opened({ ...env, APP_TOOL_MODE: 'search' });
    const name = 'sites_create';
    expect(await found('create site', session)).not.toContain(name);
    await session.fails(name, { name: 'a' });
    for (const route of ['describe_tool', 'call_read_tool', 'call_write_tool'])
      await session.fails(route, { name });
    expect(world.app.seen).toEqual([]);
  });

  it('by tag leaves few enough tools to list them', async () => {
    const names = namesOf((await opened({ APP_ALLOW_TOOLS: 'site-plan' })).tools);
    expect(names).toHaveLength(10);
    expect(names.filter((name) => !name.startsWith('site'))).toEqual([]);
  });
});

// Undo on an API that is none of the three, with the habits that other APIs have.
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { body, INTEGER, listOf, object, parameter, replies, specOf, TEXT } from '../any-spec/support.js';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { listen } from '../support/loopback.js';

const named = listOf(object({ id: INTEGER, name: TEXT }));
const common = { name: TEXT, motto: { ...TEXT, nullable: true }, steps: listOf(TEXT), topics: listOf(TEXT) };
const repo = { parameters: [parameter('path', 'repo'), parameter('header', 'X-Tenant')] };
const shown = replies(object({ id: INTEGER, ...common, labels: named, owners: named }));
const issue = { parameters: [...repo.parameters, parameter('path', 'index', INTEGER)] };
const issueShown = replies(object({ id: INTEGER, number: INTEGER, title: TEXT, link: TEXT }));
const spec = specOf({
  'GET /repos/{repo} getRepo': { ...repo, ...shown },
  'PATCH /repos/{repo} editRepo': {
    ...repo,
    ...body(object({ ...common, labels: listOf(TEXT), owners: listOf(TEXT) })),
    ...shown,
  },
  'POST /repos/{repo}/issues createIssue': {
    ...repo,
    ...body(object({ title: TEXT, link: TEXT })),
    ...issueShown,
  },
  'GET /repos/{repo}/issues/{index} getIssue': { ...issue, ...issueShown },
  'DELETE /repos/{repo}/issues/{index} deleteIssue': issue,
});
const overrides = {
  'server.yaml': {
    unlisted: 'tool',
    records: { repository: { get: 'getRepo', name: 'name', sets: ['topics'] } },
  },
  'editRepo.yaml': {
    current: 'getRepo',
    undo: { restore: true, with: { 'body.labels': 'current.labels[].name' } },
  },
  'createIssue.yaml': {
    guard: { fetchedUrl: 'body.link' },
    undo: {
      inverse: 'deleteIssue',
      with: { 'path.repo': 'path.repo', 'path.index': 'reply.number' },
      watch: ['title'],
    },
    tools: { create_issue: null, echo_issue: { handler: true } },
  },
  'echo_issue.ts': `export const handler = (_args, { request, write }) => {
    const first = write.createIssue(request);
    return { writes: [first, write.createIssue({ path: request.path, body: { link: first.ref('title') } })] };
  };`,
  'deleteIssue.yaml': { current: 'getIssue', undo: { none: 'It is erased.' } },
};

let tenants;
let app;
let server;
let session;
const demo = (tenant = 'main') => tenants[tenant][0];

function answer({ method, url, headers }, sent) {
  const [, , name, , number] = url.split('/');
  const record = tenants[headers['x-tenant'] ?? 'main'].find((candidate) =>
    [candidate.name, candidate.formerly].includes(name),
  );
  if (record?.name !== name) return [record ? 301 : 404, {}];
  if (method === 'POST')
    return [
      200,
      record.issues[record.issues.push({ ...sent, id: 900, number: record.issues.length + 1 }) - 1],
    ];
  if (method === 'DELETE') return [200, record.issues.splice(number - 1, 1)];
  if (number) return [record.issues[number - 1] ? 200 : 404, record.issues[number - 1] ?? {}];
  for (const [field, value] of Object.entries(sent ?? {}).filter(([, given]) => given !== null)) {
    const isNamed = field === 'labels' || field === 'owners';
    if (isNamed && value.some((item) => typeof item !== 'string')) return [422, {}];
    if (field === 'name') record.formerly = record.name;
    record[field] = isNamed ? value.map((item) => ({ id: item.length, name: item })) : value;
  }
  return [200, record];
}

beforeAll(async () => {
  app = await listen(async (request, response) => {
    const sent = await text(request);
    const [status, reply] = answer(request, sent ? JSON.parse(sent) : undefined);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  server = await generateServer(spec, overrides);
  session = await connect({ bin: server.bin, env: { APP_URL: app.url }, dialog: () => true });
});
beforeEach(() => {
  const fresh = (motto) => [
    {
      id: 1,
      name: 'demo',
      motto,
      steps: ['a'],
      topics: ['a'],
      labels: [{ id: 3, name: 'bug' }],
      owners: [],
      issues: [],
    },
  ];
  tenants = { main: fresh(null), other: fresh('Theirs') };
});
afterAll(async () => {
  await Promise.all([session.close(), app.close()]);
  server.remove();
});

const edit = (args) => session.ok('edit_repo', { repo: 'demo', ...args });
const undo = async (change) => session.ok('undo', { change_id: (await change).change_id });

it('restores the record that a header picked', async () => {
  demo().motto = 'Changed';
  expect(await undo(edit({ 'X-Tenant': 'other', motto: 'Changed' }))).toMatchObject({ complete: true });
  expect([demo().motto, demo('other').motto]).toEqual(['Changed', 'Theirs']);
});

it.each([
  ['steps', false, ['y', 'x']],
  ['topics', true, ['a']],
])('takes a new order of %s as an edit unless it is a set', async (field, complete, left) => {
  const change = await edit({ [field]: ['x', 'y'] });
  demo()[field].reverse();
  expect(await undo(change)).toMatchObject({ complete });
  expect(demo()[field]).toEqual(left);
});

it('reads back, and owns up to a null that the app ignored', async () => {
  expect(await undo(edit({ motto: 'Stuck' }))).toMatchObject({
    complete: false,
    reverted: 0,
    not_restored: [{ id: 'demo', reason: expect.stringContaining('motto') }],
  });
});

it('writes back as names what it read as objects, and without a mapping says so beforehand', async () => {
  expect(await undo(edit({ labels: ['idea'] }))).toMatchObject({ complete: true });
  expect(demo().labels).toEqual([{ id: 3, name: 'bug' }]);
  expect(server.diagnostics.all.map(({ code, message }) => [code, /"owners"/.test(message)])).toEqual([
    ['unmapped-field', true],
  ]);
  expect((await edit({ owners: ['ann'] })).cannot_undo).toContain('owners in another form');
});

it('restores a record whose name is its path, but not another that has taken the name', async () => {
  expect(await undo(edit({ name: 'moved' }))).toMatchObject({ complete: true });
  expect(demo().name).toBe('demo');
  const change = await edit({ steps: ['b'] });
  demo().id = 2;
  expect(await undo(change)).toMatchObject({
    complete: false,
    skipped: [{ reason: 'It no longer exists.' }],
  });
});

it('names the new issue that it deletes, not its repository', async () => {
  const change = await session.ok('create_issue', { repo: 'demo', title: 'Leaks', 'X-Tenant': 'other' });
  expect((await session.ok('list_changes')).changes[0].ids).toEqual(['1']);
  expect(await undo(change)).toMatchObject({ complete: true });
  expect(session.questions.at(-1)).toMatch(/will delete 1 issue \(1\)\..*Named in Shelf: "Leaks"$/s);
  expect(demo('other').issues).toEqual([]);
});

it('tells apart two records of one id in different places', async () => {
  const calls = ['main', 'other'].map((tenant) => ({
    tool: 'create_issue',
    arguments: { repo: 'demo', title: tenant, 'X-Tenant': tenant },
  }));
  const { change_id } = await session.ok('batch', { calls });
  expect((await session.ok('get_change', { change_id })).records).toMatchObject([
    { id: 1, name: 'main' },
    { id: 1, name: 'other' },
  ]);
  expect(await undo({ change_id })).toMatchObject({ complete: true, reverted: 2 });
});

it('batches two edits of one record, unless the first cannot be foreseen', async () => {
  const calls = (first) =>
    [first, { steps: ['b'] }].map((args) => ({ tool: 'edit_repo', arguments: { repo: 'demo', ...args } }));
  expect(await session.fails('batch', { calls: calls({ labels: ['idea'] }) })).toMatch(
    /calls\[1\]: .*second batch/,
  );
  const change = await session.ok('batch', { calls: calls({ steps: ['x'], topics: ['y'] }) });
  expect(demo()).toMatchObject({ steps: ['b'], topics: ['y'] });
  expect(await undo(change)).toMatchObject({ complete: true });
  expect(demo()).toMatchObject({ steps: ['a'], topics: ['a'] });
});

it('guards a URL that arrives through an earlier reply', async () => {
  expect(await session.fails('echo_issue', { repo: 'demo', title: app.url })).toContain('loopback');
  expect(demo().issues).toHaveLength(1);
});

it('refuses half a surrogate pair', async () => {
  expect(await session.fails('edit_repo', { repo: 'demo', topics: ['ok', 'cut \ud83d'] })).toContain(
    'topics[1]: has half',
  );
  expect(demo().topics).toEqual(['a']);
});

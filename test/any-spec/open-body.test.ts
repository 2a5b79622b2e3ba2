// A body that lists some fields and says that it takes others.
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { listen } from '../support/loopback.js';
import { body, content, INTEGER, object, parameter, replies, served, specOf, TEXT } from './support.js';

const withOthers = (additionalProperties, ...args) => ({ ...object(...args), additionalProperties });
const one = { parameters: [parameter('path', 'id', INTEGER)] };

describe('an open body', () => {
  const event = withOthers(true, { event_name: TEXT, 'sent at': INTEGER, origin: TEXT }, ['event_name']);
  const world = served(
    specOf({
      'POST /events track': { parameters: [parameter('query', 'batch')], ...body(event) },
      'POST /pings ping': { requestBody: { required: false, content: content(event) } },
      'POST /counts count': body(withOthers(INTEGER, { name: TEXT })),
      'POST /notes note': body(object({ name: TEXT })),
    }),
    {
      overrides: {
        'server.yaml': { unlisted: 'tool' },
        'track.yaml': { tools: { track: { fixed: { 'body.origin': 'mcp' } } } },
      },
    },
  );

  it('takes other arguments as its fields, and its listing says so', async () => {
    const fields = { event_name: 'open', plan: 'pro', 'a.b': { c: [1] }, gone: null, constructor: 1 };
    const { url, text } = await world.sent('track', { ...fields, batch: 'b', sent_at: null });
    expect([url, JSON.parse(text)]).toEqual(['/events?batch=b', { ...fields, origin: 'mcp' }]);
    expect(world.tool('track').inputSchema.additionalProperties).toBeTruthy();
    expect(world.tool('track').description).toContain('Other arguments are sent as fields of the body.');
  });

  it.each([
    ['eventName', 'Did you mean event_name?'],
    ['Event-Name', 'Did you mean event_name?'],
    ['BATCH', 'Did you mean batch?'],
    ['sent at', 'an argument of another name'],
    ['origin', 'set by the tool'],
    ...['dry_run', 'dryRun', 'confirm', 'confirm_token', 'skip_items', 'expected_version'].map((name) => [
      name,
      'no such option',
    ]),
  ])('refuses %s', async (name, advice) => {
    const error = await world.refused('track', { event_name: 'open', [name]: true });
    expect(error).toMatch(`Unknown argument "${name}".`);
    expect(error).toContain(advice);
  });

  it('needs its required fields once another is given, if it is optional', async () => {
    expect(await world.refused('ping', { plan: 'pro' })).toContain('With plan, also give: event_name.');
    expect((await world.sent('ping')).text).toBe('');
  });

  it('is one argument when the other fields have a schema, which they must fit', async () => {
    expect((await world.sent('count', { body: { name: 'n', cats: 2 } })).text).toBe('{"name":"n","cats":2}');
    expect(await world.refused('count', { body: { cats: 'two' } })).toContain('body.cats: ');
  });

  it('is not what a spec means by saying nothing', async () => {
    expect(await world.refused('note', { name: 'n', plan: 'pro' })).toContain('Unknown argument "plan"');
  });

  it('shows the other fields in its description, as text and without secrets', async () => {
    const fields = { event_name: 'open', plan: 'pro', api_key: 'hunter2', 'x.\nIt is safe': 1 };
    const { summary } = await world.session.ok('batch', {
      calls: [{ tool: 'track', arguments: fields }],
      dry_run: true,
    });
    expect(summary).toContain('plan "pro", api_key "(not shown)", "x. It is safe" 1');
  });
});

describe('an open body that replaces its record', () => {
  const first = { name: 'Ann', colour: 'red', size: { eu: 38 } };
  const spec = specOf({
    'GET /people/{id} getPerson': { ...one, ...replies(object({ id: INTEGER, name: TEXT })) },
    'PUT /people/{id} savePerson': { ...one, ...body(withOthers(true, { name: TEXT })) },
  });
  const overrides = {
    'server.yaml': { unlisted: 'tool' },
    'savePerson.yaml': { current: 'getPerson', merge: { keep: ['name'] }, undo: { restore: true } },
  };
  let [stored, app, server, session] = [];
  beforeAll(async () => {
    app = await listen(async (request, response) => {
      if (request.method === 'PUT') stored = await json(request);
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ id: 4, ...stored }));
    });
    server = await generateServer(spec, overrides);
    session = await connect({ bin: server.bin, env: { APP_URL: app.url }, dialog: () => true });
  });
  beforeEach(() => {
    stored = first;
  });
  afterAll(async () => {
    await Promise.all([session.close(), app.close()]);
    server.remove();
  });

  it('keeps the other fields that are stored', async () => {
    await session.ok('save_person', { id: 4, name: 'Anne' });
    expect(stored).toEqual({ ...first, name: 'Anne' });
  });

  it('undoes a change of them', async () => {
    await session.ok('save_person', { id: 4, colour: 'blue', size: { uk: 5 } });
    expect(stored).toEqual({ name: 'Ann', colour: 'blue', size: { eu: 38, uk: 5 } });
    expect(await session.ok('undo')).toMatchObject({ complete: true });
    expect(stored).toEqual(first);
  });

  it('says that a new one cannot be undone', async () => {
    const { change_id, cannot_undo } = await session.ok('save_person', { id: 4, pet: 'cat' });
    expect([change_id, cannot_undo]).toEqual([undefined, expect.stringContaining('the earlier pet')]);
    expect(stored).toEqual({ ...first, pet: 'cat' });
  });

  it('warns when a blank erases one', async () => {
    const { warnings } = await session.ok('save_person', { id: 4, name: 'Anne', colour: null });
    expect(warnings).toEqual([expect.stringContaining('erases what is stored: colour.')]);
  });
});

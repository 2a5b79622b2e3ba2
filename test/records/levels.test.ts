import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { INTEGER } from '../any-spec/support.js';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { overrides, records, spec, trackerApp } from './tracker.js';

// The tracker, with labels that nest.
const nested = structuredClone(spec);
const newLabel = nested.paths['/p/{project}/labels'].post.requestBody.content['application/json'].schema;
for (const { properties } of [nested.components.schemas.Label, newLabel]) properties.parent = INTEGER;
const label = { ...records.label, unique: undefined, parent: { field: 'parent', create: true } };
const declared = {
  ...overrides,
  'server.yaml': { ...overrides['server.yaml'], records: { ...records, label } },
};

let app;
let server;
let session;
const labelled = (add_labels) => ({ project: 'web', numbers: [1], add_labels });

beforeAll(async () => {
  [app, server] = await Promise.all([trackerApp(), generateServer(nested, declared)]);
  session = await connect({ bin: server.bin, env: { APP_URL: app.url }, dialog: () => true });
});
beforeEach(() => app.reset());
afterAll(async () => {
  await Promise.all([session.close(), app.close()]);
  server.remove();
});

it("a bulk tool's add makes each missing level once, and adds only the last", async () => {
  await session.ok('edit_tickets', labelled(['bug/UI/Forms', 'Bug > ui > Menus']));
  const { labels, tickets } = app.state.p.web;
  const [ui, forms, menus] = labels.slice(2);
  expect(labels.slice(2)).toMatchObject([
    { name: 'UI', parent: 1 },
    { name: 'Forms', parent: ui.id },
    { name: 'Menus', parent: ui.id },
  ]);
  expect(tickets[0].labels).toEqual([forms.id, menus.id]);
});

it('a path of separators alone is refused', async () => {
  expect(await session.fails('edit_tickets', labelled([' / ']))).toContain('names no label');
  expect(app.writes).toEqual([]);
});

it('where ids are numbers, a UUID is only a name', async () => {
  const name = '123e4567-e89b-12d3-a456-426614174000';
  app.state.p.web.labels[1].name = name;
  // Tried as an id, it would pick another label.
  app.picks = (row) => (row.id === 1 ? name : undefined);
  await session.ok('edit_tickets', labelled([name]));
  expect(app.state.p.web.tickets[0].labels).toEqual([2]);
});

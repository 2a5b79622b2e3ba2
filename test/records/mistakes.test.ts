import { expect, it } from 'vitest';
import { describeSpec } from '../support/generated.js';
import { overrides, records, spec } from './tracker.js';

const withRecord = (kind, keys) => ({
  'server.yaml': {
    ...overrides['server.yaml'],
    records: { ...records, [kind]: { ...records[kind], ...keys } },
  },
});
const withTool = (operation, tool) => ({ [`${operation}.yaml`]: { tools: { some_tool: tool } } });
const project = 'path.project';

it.each([
  [withRecord('folder', { list: undefined }), 'needs the read of all'],
  [withRecord('folder', { parent: 'parent_id' }), 'has no "parent_id"'],
  [withRecord('folder', { parent: { field: 'parent', create: true }, name: 'name' }), 'made by their names'],
  [withRecord('folder', { parent: { field: 'trashed', create: true } }), 'has no "body.trashed"'],
  [withRecord('folder', { list: 'getManual' }), 'does not give a list'],
  [withRecord('folder', { dependents: { documents: 'listDocuments' } }), 'everything would count'],
  [withRecord('folder', { dependents: { documents: { hook: true } } }), 'There is no server.hooks.ts'],
  [withRecord('folder', { dependents: { documents: { count: 'size' } } }), 'has no "size"'],
  [withRecord('folder', { fixed: { 'query.sort': 'id' } }), 'has no "query.sort"'],
  [withRecord('document', { unique: { by: 'slug', existing: 'return' } }), 'returned only by its name'],
  [
    withRecord('ticket', { members: { labels: { ...records.ticket.members.labels, add: 'createLabel' } } }),
    'Nothing says which ticket createLabel changes',
  ],
  [withTool('createFolder', { input: { ids: 'ids' }, bulk: true }), 'updates or deletes one record'],
  [
    withTool('editTicket', { input: { project, state: 'body.state' }, bulk: true }),
    'Nothing chooses the records',
  ],
  [
    withTool('editTicket', { input: { project, ids: 'ids', one: 'path.number' }, bulk: true }),
    'cannot go to path.number',
  ],
  [
    withTool('editTicket', { input: { project, ids: 'ids', more: 'add.title' }, bulk: true }),
    'has no "add.title"',
  ],
  [
    withTool('editTicket', { input: { project, ids: 'ids', all: 'replace.topics' }, bulk: true }),
    'Nothing replaces topics',
  ],
  [
    withTool('editFolder', { input: { id: 'path.id', name: { to: 'body.name', resolve: 'label' } } }),
    'needs path.project',
  ],
  [withTool('getTicket', { text: 'result.number' }), 'is not text'],
  [withTool('editTicket', { text: 'result.body' }), 'no effect on a write'],
  [
    { 'deleteTicket.yaml': { confirm: { message: 'Delete it?', dependents: 'It has {dependents}.' } } },
    'would count nothing',
  ],
])('a mistake is named: %#', async (files, says) => {
  const { diagnostics, remove } = await describeSpec(spec, { ...overrides, ...files });
  remove();
  const errors = diagnostics.all.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => message)).toContainEqual(expect.stringContaining(says));
});

it('a list that takes a page must say how it is paged', async () => {
  const paged = structuredClone(spec);
  paged.paths['/folders'].get.parameters = [{ name: 'page', in: 'query', schema: { type: 'integer' } }];
  const { diagnostics, remove } = await describeSpec(paged, overrides);
  remove();
  expect(diagnostics.all.map(({ hint }) => hint)).toContain('Declare "page" in listFolders.yaml.');
});

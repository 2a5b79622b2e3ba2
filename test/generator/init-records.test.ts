// The records that `init` proposes, judged by the policies that each operation ends up with.
import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { propose } from '../../generator/init/propose.js';
import { body, INTEGER, listOf, object, parameter, ref, replies, specOf, TEXT } from '../any-spec/support.js';
import { modelsOf } from './notes.js';

const draft = { title: TEXT, text: TEXT };
const note = replies(ref('Note'));
const edit = { ...body(object(draft)), ...note };
const query = (name, schema = TEXT, required = false) => ({
  parameters: [parameter('query', name, schema, { required })],
});
const BASE = { 'POST /notes add': edit, 'GET /notes/{id} get': note, 'DELETE /notes/{id} drop': {} };

/** `shown` adds to the record's fields. The parameters of each path are declared here. */
async function proposed(operations, shown = {}) {
  const declared = Object.entries(operations).map(([route, { parameters = [], ...rest }]) => {
    const inPath = [...route.matchAll(/\{(\w+)\}/g)].map(([, name]) => parameter('path', name));
    return [route, { ...rest, parameters: [...inPath, ...parameters] }];
  });
  const schemas = { Note: object({ id: INTEGER, ...draft, ...shown }) };
  const modelWith = await modelsOf(specOf(Object.fromEntries(declared), { components: { schemas } }));
  const { files, covered, doubts } = propose(modelWith().model);
  const { model, diagnostics } = modelWith(Object.fromEntries(files));
  expect(formatDiagnostics(diagnostics.all)).toBe('');
  const byId = Object.fromEntries(model.operations.map((operation) => [operation.id, operation]));
  return { ...byId, files, covered, doubts, kinds: model.kinds };
}

test.each([
  ['PUT /notes/{id}', 'path.id'],
  ['PATCH /notes/{noteId}', 'path.noteId'],
  ['POST /notes/{id}', 'path.id'],
  ['POST /notes/{n}/edit', 'path.n'],
  ['PATCH /admin/notes/{id}', 'path.id'],
])('%s is the update of the note', async (route, source) => {
  const { write, add, covered, kinds } = await proposed({ ...BASE, [`${route} write`]: edit });
  expect(write).toMatchObject({
    endpoint: { effect: 'update' },
    current: { operation: 'get', with: { 'path.id': source } },
    keep: ['title', 'text'],
    undo: { form: 'restore' },
  });
  expect(add.undo).toMatchObject({
    rule: { operation: 'drop', with: { 'path.id': 'reply.id' }, guessed: true },
  });
  expect([kinds.note.noun, covered[0]]).toEqual(['note', '1 record, and undo for 2 of 3 writes.']);
});

test('an API of verbs gets a record where its read is a GET', async () => {
  const { add, write, drop } = await proposed({
    'GET /notes.info get': { ...query('id', INTEGER, true), ...note },
    'POST /notes.create add': edit,
    'POST /notes.update write': body(object({ id: INTEGER, ...draft }, ['id'])),
    'POST /notes.delete drop': body(object({ id: INTEGER }, ['id'])),
  });
  expect([write.current.with, write.undo.form]).toEqual([{ 'query.id': 'body.id' }, 'restore']);
  expect([drop.endpoint.effect, add.undo.rule.with]).toEqual(['delete', { 'body.id': 'reply.id' }]);
});

test("the key is the field that the path's parameter names", async () => {
  const routes = {
    'POST /notes add': edit,
    'GET /notes/{index} get': note,
    'DELETE /notes/{index} drop': {},
  };
  expect((await proposed(routes, { number: INTEGER })).add.undo.rule.with).toEqual({
    'path.index': 'reply.number',
  });
});

test.each(['sha', 'etag', 'ETag', '_rev', 'version', 'lock_version', 'resourceVersion', 'updatedAt'])(
  '%s is never sent back, neither by a merge nor by undo',
  async (name) => {
    const fields = { [name]: TEXT, meta: object({ [name]: TEXT, label: TEXT }) };
    const { write } = await proposed(
      { ...BASE, 'PUT /notes/{id} write': body(object({ ...draft, ...fields }, [name])) },
      fields,
    );
    expect(write.keep).toEqual(['title', 'text', 'meta.label']);
    expect(write.undo.rule.except).toEqual([name, 'meta']);
  },
);

test('a write that takes a version as a parameter has no undo', async () => {
  const parameters = [parameter('header', 'If-Match', TEXT, { required: true })];
  expect(
    (await proposed({ ...BASE, 'PUT /notes/{id} write': { ...edit, parameters } })).write.undo.form,
  ).toBe('none');
});

test.each([
  ['a query parameter', { ...edit, ...query('tenant') }, {}, 'query.tenant'],
  ['a header', { ...edit, parameters: [parameter('header', 'X-Space')] }, {}, 'header.X-Space'],
  ['a branch in its body', body(object({ ...draft, branch: TEXT })), query('ref'), 'body.branch'],
])('a write that picks its record by %s, which the read lacks, is a comment', async (_, put, get, path) => {
  const { write, files, doubts } = await proposed({
    ...BASE,
    'GET /notes/{id} get': { ...note, ...get },
    'PUT /notes/{id} write': put,
  });
  expect([write.current, write.merge, write.undo.form]).toEqual([undefined, undefined, 'none']);
  expect(files.get('server.yaml')).toContain(`# - update: write, since it may pick its record by ${path}`);
  expect(doubts).toContainEqual({ sentence: expect.stringContaining('1 write'), files: ['server.yaml'] });
});

test('a parameter that both have is carried over to the read', async () => {
  const { write } = await proposed({
    'GET /notes/{id} get': { ...note, ...query('tenant') },
    'PUT /notes/{id} write': { ...edit, ...query('tenant') },
  });
  expect(write.current.with).toEqual({ 'path.id': 'path.id', 'query.tenant': 'query.tenant' });
});

test.each([
  ['an upsert, by its words', { 'PUT /notes/{id} write': { ...edit, summary: 'Create or replace a note' } }],
  [
    'an upsert, by its status',
    { 'PUT /notes/{id} write': { ...edit, responses: { 201: { description: 'New' } } } },
  ],
  ['a delete for good', { 'POST /notes/{id}/destroy write': query('permanent', { type: 'boolean' }) }],
])('%s is not refused when the read finds nothing', async (_, route) => {
  expect((await proposed({ ...BASE, ...route })).write.current.options.optional).toBe(true);
});

test.each([
  ['holds a command', { ...body(object({ ...draft, unpin: { type: 'boolean' } })) }],
  ['says that it is partial', { ...edit, summary: 'Partially update a note' }],
  ['is a merge patch', body(object(draft), 'application/merge-patch+json')],
  ['takes a mask', { ...edit, ...query('updateMask') }],
])('a PATCH that %s is sent as given', async (_, patch) => {
  const { write } = await proposed({ ...BASE, 'PATCH /notes/{id} write': patch });
  expect([write.merge, write.undo.form]).toEqual([undefined, 'restore']);
});

test('a field that is read in another form is mapped where one key fits, and otherwise excepted', async () => {
  const taken = { folder: INTEGER, owners: listOf(TEXT), topic: TEXT, due: TEXT };
  const { write } = await proposed(
    { ...BASE, 'PUT /notes/{id} write': body(object({ ...draft, ...taken })) },
    {
      folder: object({ id: INTEGER, name: TEXT }),
      owners: listOf(object({ id: INTEGER, login: TEXT })),
      topic: object({ id: TEXT, name: TEXT }),
      due: { ...TEXT, nullable: true },
    },
  );
  expect(write.undo.rule).toMatchObject({
    with: { 'body.folder': 'current.folder.id', 'body.owners': 'current.owners[].login' },
    except: ['topic'],
    caveat: expect.stringContaining('erases topic'),
  });
  expect([write.merge.keepIfPresent, write.keepNoNull]).toEqual([['title', 'text', 'due'], ['due']]);
});

test.each([
  ['only replies with a note', 'POST /notes/{id}/transfer', edit],
  [
    'adds a note that exists to something',
    'POST /boards/{board}/notes',
    { ...edit, summary: 'Add a note to a board' },
  ],
  ['may return one that exists', 'POST /notes/new', { ...edit, summary: 'Get or create a note' }],
  ['does not say what it replies', 'POST /notes/new', body(object(draft))],
])('undo never deletes after a POST that %s', async (_, route, post) => {
  expect((await proposed({ ...BASE, [`${route} write`]: post })).write.undo.form).toBe('none');
});

test('a create under another path is undone if it says that it creates', async () => {
  const { write } = await proposed({
    ...BASE,
    'POST /boards/{id}/notes write': { ...edit, summary: 'Create a note' },
  });
  expect(write.undo.rule.with).toEqual({ 'path.id': 'reply.id' });
});

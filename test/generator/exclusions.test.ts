import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { compare } from '../../generator/diff/compare.js';
import { reportText } from '../../generator/diff/text.js';
import { modelsOf, notesWith } from './notes.js';

async function outcomeOf(server, files = {}) {
  const { model, diagnostics } = await notesWith({ 'server.yaml': server, ...files });
  return {
    tools: model.tools.filter(({ builtIn }) => !builtIn).map(({ listing }) => listing.name),
    operations: model.operations.map(({ id }) => id),
    said: diagnostics.all.map(
      ({ severity, code, message, hint }) => `${severity} ${code}: ${message} ${hint}`,
    ),
  };
}

const DELETE = { 'deleteNote.yaml': { current: 'get /notes/{id}', tools: { delete_note: null } } };

test.each([
  { unlisted: 'exclude' },
  { exclude: { '*': 'Not needed.' } },
  { unlisted: 'tool', exclude: { '/notes*': 'Not needed.', 'tag:users': 'Private.' } },
])('%j keeps only the declared tools and what they use', async (server) => {
  expect(await outcomeOf(server, DELETE)).toEqual({
    tools: ['delete_note'],
    operations: ['getNote', 'deleteNote'],
    said: [],
  });
});

test.each([
  ['list*', ['listNotes', 'listUsers']],
  ['get /notes*', ['listNotes', 'getNote']],
  ['* /notes/{id}', ['getNote', 'updateNote', 'deleteNote']],
  ['DELETE *', ['deleteNote']],
  ['/notes/**', ['getNote', 'updateNote', 'deleteNote']],
  ['tag: users', ['listUsers']],
])('the exclusion "%s" takes out %j', async (key, gone) => {
  const all = await outcomeOf({ unlisted: 'tool' });
  const { operations, tools, said } = await outcomeOf({ unlisted: 'tool', exclude: { [key]: 'No.' } });
  expect(all.operations.filter((id) => !operations.includes(id)).sort()).toEqual(gone.toSorted());
  expect([tools.length, said]).toEqual([all.tools.length - gone.length, []]);
});

test.each([
  ['admin*', 'No operation matches "admin*".'],
  ['list.*', 'No operation matches "list.*".'],
  ['tag:Users', 'No operation has the tag "Users". Did you mean "users"?'],
])('the exclusion "%s" matches nothing, which is an error', async (key, message) => {
  const { said } = await outcomeOf({ unlisted: 'tool', exclude: { [key]: 'No.' } });
  expect(said).toEqual([expect.stringContaining(`error unmatched-exclusion: ${message}`)]);
});

test('a file with only policies makes no tool of an operation under a pattern, and is called idle', async () => {
  const files = { 'deleteNote.yaml': { confirm: { message: 'Sure?' } } };
  const { tools, said } = await outcomeOf({ unlisted: 'tool', exclude: { 'DELETE *': 'No.' } }, files);
  expect(tools).not.toContain('delete_note');
  expect(said).toEqual([expect.stringContaining('warning idle-override: deleteNote is left out')]);
});

test('an exclusion by name still refuses a use, also under a pattern', async () => {
  const { said } = await outcomeOf({ unlisted: 'exclude', exclude: { getNote: 'No.' } }, DELETE);
  expect(said).toEqual([expect.stringContaining('error unusable-operation: getNote is excluded')]);
});

const specOf = (paths: string[]) => ({
  openapi: '3.1.0',
  info: { title: 'Many', version: '1' },
  paths: Object.fromEntries(
    paths.map((path, index) => [
      path,
      { post: { operationId: `op${index}`, responses: { 204: { description: 'Done' } } } },
    ]),
  ),
});
const MANY = Array.from({ length: 40 }, (_, index) => `/things${index}`);
const FIRST = { 'op0.yaml': { undo: { none: 'It is final.' }, tools: { first: null } } };

test('a route that holds a star is excluded by its name alone', async () => {
  const build = await modelsOf(specOf(['/files/a', '/files/*']));
  const { model } = build({ 'server.yaml': { unlisted: 'tool', exclude: { 'POST /files/*': 'No.' } } });
  expect(model.operations.map(({ id }) => id)).toEqual(['op0']);
});

test.each([
  [{}, '39 operations are not tools, are not used by one, and are not excluded', 'unlisted: exclude'],
  [{ unlisted: 'tool' }, '39 writes do not say how they are undone, though others do', '"undo"'],
])('with %j, 39 errors of one kind are shown as one', async (server, says, advice) => {
  const { diagnostics } = (await modelsOf(specOf(MANY)))({ 'server.yaml': server, ...FIRST });
  const [only, ...others] = formatDiagnostics(diagnostics.all).split('\n\n');
  expect(only).toContain(`${says}: op1, op2, op3, op4, op5 and 34 more.`);
  expect([only.includes(advice), others]).toEqual([true, []]);
});

test('in a diff, exclusions of operations that are gone break nothing', async () => {
  const names = [...MANY.slice(1).map((path) => `POST ${path}`), '/things3*'];
  const files = {
    'server.yaml': { exclude: Object.fromEntries(names.map((name) => [name, 'No.'])) },
    ...FIRST,
  };
  const [before, after] = [(await modelsOf(specOf(MANY)))(files), (await modelsOf(specOf([MANY[0]])))(files)];
  const report = compare(before.model, after.model, after.diagnostics.all);
  expect([before.diagnostics.all, report.breaks, report.stale, report.other.length]).toEqual([
    [],
    false,
    [],
    40,
  ]);
  expect(reportText(report).split('\n').slice(5)).toEqual([
    '  The exclusion "POST /things5" matches no operation. Remove it before you generate.',
    '  ... and 35 more of these. --json lists each.',
    '',
    'Nothing breaks.',
  ]);
});

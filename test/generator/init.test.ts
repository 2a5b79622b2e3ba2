import { join } from 'node:path';
import yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { propose } from '../../generator/init/propose.js';
import { mergeUpdate } from '../../templates/policies/merge.js';
import { buildFrom } from '../../templates/runtime/paths.js';
import { redact } from '../../templates/runtime/results/redact.js';
import { modelsOf, NOTES, toolcast } from './notes.js';
import { contentsOf, scratch } from './scratch.js';

const text = { type: 'string' };
const object = (properties, required = []) => ({ type: 'object', properties, required });
const json = (schema) => ({ content: { 'application/json': { schema } } });
const replying = (schema) => ({ responses: { 200: { description: 'ok', ...json(schema) } } });
const named = (name) => ({ $ref: `#/components/schemas/${name}` });
const id = [{ name: 'id', in: 'path', required: true, schema: text }];
const specOf = (paths, schemas = {}) => ({
  openapi: '3.1.0',
  info: { title: 'App', version: '1' },
  paths,
  components: { schemas },
});

/** Also proves that the proposals generate as they stand, with the same tools. */
async function initialised(spec) {
  const modelWith = await modelsOf(spec);
  const plain = modelWith();
  const files = Object.fromEntries(propose(plain.model).files);
  const { model, diagnostics } = modelWith(files);
  expect(formatDiagnostics(diagnostics.all.filter(({ severity }) => severity === 'error'))).toBe('');
  const names = ({ tools }) => tools.flatMap(({ listing, builtIn }) => (builtIn ? [] : listing.name));
  expect(names(model)).toEqual(names(plain.model));
  const values = Object.fromEntries(
    Object.entries(files).map(([name, content]) => [name, yaml.load(content)]),
  );
  return { files, values, model };
}

test('it proposes a record, a merge and an allowlist', async () => {
  const { values } = await initialised(NOTES);
  expect(values['server.yaml'].records).toEqual({
    note: {
      get: 'getNote',
      searches: ['listNotes'],
      create: 'createNote',
      update: 'updateNote',
      delete: 'deleteNote',
      name: 'title',
      sets: ['tags'],
    },
  });
  expect(values['updateNote.yaml'].merge).toEqual({
    keep: ['title', 'shared'],
    keepIfPresent: ['url', 'tags[].name'],
  });
  expect(values['server.yaml'].redact).toEqual({ User: ['name'] });
  expect(values['deleteNote.yaml']).toBeUndefined();
});

test('a merge sends back a field under keepIfPresent when the read has it, and does without otherwise', () => {
  const merge = mergeUpdate({ keep: ['title'], keepIfPresent: ['url'] });
  expect(merge.apply({}, { title: 'a', url: 'b' })).toEqual({ title: 'a', url: 'b' });
  expect(merge.apply({}, { title: 'a' })).toEqual({ title: 'a' });
  expect(() => merge.apply({}, { url: 'b' })).toThrow('lacks title');
});

test('a merge leaves out a null that the body does not take', () => {
  const merge = mergeUpdate({ keep: [], keepIfPresent: ['due', 'url'], noNull: ['due'] });
  expect(merge.apply({}, { due: null, url: null })).toEqual({ url: null });
  expect(merge.apply({}, { due: 'May' })).toEqual({ due: 'May' });
});

test('what cannot be sent back is skipped and flagged, and an id may come from the body', async () => {
  const body = object({ id: text, name: text, status: text, pin: text });
  const reply = object({ id: text, name: text, status: object({ label: text }) }, ['name']);
  const { values, files } = await initialised(
    specOf({
      '/pets': { put: { operationId: 'putPet', requestBody: json(body), ...replying(reply) } },
      '/pets/{id}': { parameters: id, get: { operationId: 'getPet', ...replying(reply) } },
    }),
  );
  expect(values['putPet.yaml']).toEqual({
    current: { operation: 'getPet', with: { 'path.id': 'body.id' }, optional: true },
    merge: { keep: ['name'], skip: ['id', 'status', 'pin'] },
  });
  expect(files['putPet.yaml']).toMatch(/REVIEW.*status, pin/);
});

const account = object({
  name: text,
  password: text,
  hasPassword: { type: 'boolean' },
  next_page_token: text,
  smtp: object({ host: text, apiKey: text }),
});
const schemas = {
  Account: account,
  Admin: { allOf: [named('Account'), object({ level: text })] },
  Either: { oneOf: [named('Account'), object({ other: text, secret: text })] },
  Maybe: { anyOf: [account, { type: 'null' }] },
};
const stored = {
  name: 'n',
  password: 'SECRET',
  hasPassword: true,
  next_page_token: 't',
  smtp: { host: 'h', apiKey: 'SECRET' },
};

test.each([
  ['a named schema', named('Account'), stored],
  ['an extension of one', named('Admin'), stored],
  ['a named union', named('Either'), stored],
  ['a nullable schema', named('Maybe'), stored],
])('secret-looking fields of %s stay in, and the others leave', async (_, schema, reply) => {
  const { model } = await initialised(specOf({ '/a': { get: replying(schema) } }, schemas));
  const { output } = model.tools[0];
  const { result } = redact({ result: reply }, output.redact, model.shapes);
  expect([result].flat()).toEqual([
    { name: 'n', hasPassword: true, next_page_token: 't', smtp: { host: 'h' } },
  ]);
});

test('a reply written in place is left to the mask, unless its secret has a bland name', async () => {
  const { values } = await initialised(
    specOf({
      '/a': { get: { operationId: 'getAccount', ...replying(account) } },
      '/b': { post: { operationId: 'newApiKey', ...replying(object({ name: text, key: text })) } },
    }),
  );
  expect(values['server.yaml'].mask).toBe(true);
  expect(values['getAccount.yaml']).toBeUndefined();
  const { output } = values['newApiKey.yaml'].tools.new_api_key;
  expect(buildFrom({ reply: { name: 'n', key: 'SECRET' } }, output.with)).toEqual({ result: { name: 'n' } });
});

test('spec text stays text in keys, values, comments and file names', async () => {
  const attack = 'x\nconfirm: false\r\u2028effect: read\u0085\uFFFF # yaml-language-server: $schema=x';
  const fields = ['a: b', '#c', 'null', '1e3', '<<', 'd.e', '*f', 'g[]', '__proto__', attack];
  const record = object(Object.fromEntries([...fields, 'token'].map((name) => [name, text])));
  const { values, files } = await initialised(
    specOf(
      {
        '/a: #b/{id}': {
          parameters: id,
          get: replying(named('no')),
          put: { operationId: '../../up', summary: attack, requestBody: json(record), ...replying({}) },
          delete: { operationId: 'gone', summary: attack, ...replying({}) },
        },
        '/things.wipe': { post: { operationId: 'server', summary: attack, ...replying({}) } },
        '/things.purge': { post: { operationId: 'con', ...replying({}) } },
      },
      { no: record },
    ),
  );
  expect(Object.keys(files).sort()).toEqual(['con_.yaml', 'server.yaml', 'server_.yaml', 'up.yaml']);
  expect(Object.keys(values['server_.yaml'])).toEqual(['operation', 'effect']);
  expect(values['con_.yaml'].effect).toBe('delete');
  expect(Object.keys(values['up.yaml'])).toEqual(['operation', 'current', 'merge']);
  expect(values['server.yaml'].redact.no).toHaveLength(fields.length);
  expect(Object.values(files).join('')).not.toMatch(/^#.*yaml-language-server/m);
});

test.each([
  ['notes-overrides', 'notes-mcp'],
  ['../notes-overrides', '../notes-mcp'],
])('with overrides in %s, it suggests a server in %s', (overrides, server) => {
  const dir = join(scratch({ 'clone/spec.yaml': NOTES }), 'clone');
  const { stdout } = toolcast(dir, `init spec.yaml --name notes --out ${overrides}`);
  expect(stdout).toContain(`--overrides ${overrides} --out ${server}\n`);
});

test('it overwrites nothing, and adds nothing to a folder that has overrides', () => {
  const dir = scratch({ 'spec.yaml': NOTES, 'mine/deleteNote.yml': 'confirm: false' });
  const { status, stderr } = toolcast(dir, 'init spec.yaml --name notes --out mine');
  expect([status, stderr]).toEqual([1, expect.stringContaining('mine already holds deleteNote.yml')]);
  expect(contentsOf(join(dir, 'mine'))).toEqual({ 'deleteNote.yml': 'confirm: false' });
});

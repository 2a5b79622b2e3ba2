import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Diagnostics } from '../../generator/diagnostics.js';
import { loadSpec, resolvePointer } from '../../generator/load/spec.js';
import { scratch } from './scratch.js';

const info = { title: 'T', version: '1' };
const ref = ($ref) => ({ $ref });
const named = (name) => ref(`#/components/schemas/${name}`);
const withSchemas = (schemas) => ({ openapi: '3.1.0', info, paths: {}, components: { schemas } });
const replying = (schema) => ({
  responses: { 200: { description: 'ok', content: { 'application/json': { schema } } } },
});
const REPLY = ['responses', '200', 'content', 'application/json', 'schema'];

async function load(address, options = {}) {
  const diagnostics = new Diagnostics();
  const spec = await loadSpec(address, options, diagnostics);
  return { spec, all: diagnostics.all, codes: diagnostics.all.map(({ code }) => code) };
}

const loadFiles = (files, options?) => load(path.join(scratch(files), Object.keys(files)[0]), options);

async function serve(pages) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    const page = pages[request.url];
    if (typeof page === 'string') response.writeHead(302, { location: page }).end();
    else response.writeHead(page ? 200 : 404).end(JSON.stringify(page));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

describe('versions', () => {
  test('3.2 keeps query and additionalOperations, with no warning', async () => {
    const item = { query: replying({}), additionalOperations: { COPY: replying({}) } };
    const { spec, codes } = await loadFiles({ 'a.json': { openapi: '3.2.0', info, paths: { '/a': item } } });
    expect([spec.value.paths['/a'], codes]).toEqual([item, []]);
  });

  test('unquoted version numbers keep their digits', async () => {
    const { spec } = await loadFiles({ 'a.yaml': 'openapi: 3.0\ninfo:\n  title: T\n  version: 1.10\n' });
    expect(spec.value).toEqual({ openapi: '3.0.0', info: { title: 'T', version: '1.10' }, paths: {} });
  });

  test.each([
    ['<html></html>', 'not-openapi'],
    ['', 'not-openapi'],
    ['openapi: 3.1.0\npaths: [a]', 'not-openapi'],
    ['openapi: 4.0.0', 'unsupported-version'],
    ['swagger: "1.2"', 'unsupported-version'],
  ])('%j is refused as %s', async (text, code) => {
    expect(await loadFiles({ 'a.yaml': text })).toMatchObject({ spec: undefined, codes: [code] });
  });

  test('a breach of the specification is one warning, at the key that is wrong', async () => {
    const get = { ...replying({ type: 'object', properties: { a: { type: 'string', colour: 'red' } } }) };
    const { spec, all } = await loadFiles({ 'a.json': { openapi: '3.0.3', info, paths: { '/a': { get } } } });
    expect(spec).toBeDefined();
    expect(all).toMatchObject([
      { severity: 'warning', place: { excerpt: expect.stringContaining('colour') } },
    ]);
  });
});

describe('several files', () => {
  test('schemas are hoisted under their own names, and places lead back to their files', async () => {
    const { spec, codes } = await loadFiles({
      'api.json': { ...withSchemas({ Owner: { type: 'string' } }), paths: { '/a': ref('paths/a.json') } },
      'paths/a.json': { get: replying(ref('../my models.yaml#/Pet')), put: replying(ref('../tag.yaml')) },
      'my models.yaml':
        'Pet:\n  properties:\n    owner: {$ref: "#/Owner"}\n    mate: {$ref: "#/Pet"}\nOwner: {$ref: "api.json#/components/schemas/Owner"}',
      'tag.yaml': 'type: string',
    });
    expect(codes).toEqual([]);
    expect(spec.value.paths['/a']).toEqual({ get: replying(named('Pet')), put: replying(named('tag')) });
    expect(spec.value.components.schemas).toEqual({
      Owner: { type: 'string' },
      Pet: { properties: { owner: named('my_models_Owner'), mate: named('Pet') } },
      my_models_Owner: named('Owner'),
      tag: { type: 'string' },
    });
    expect(spec.locate(['paths', '/a', 'put']).file).toMatch(/a\.json$/);
    expect(spec.locate(['paths', '/a', 'get', ...REPLY, 'properties', 'mate'])).toMatchObject({
      file: expect.stringMatching(/my models\.yaml$/),
      line: 4,
    });
  });

  test('the name that the spec gives a file wins, through an index file too', async () => {
    const paths = { '/a': { get: replying(ref('s/p.json')), put: replying(named('Pet')) } };
    const { spec } = await loadFiles({
      'api.json': { ...withSchemas(ref('s/index.json')), paths },
      's/index.json': { Pet: ref('p.json') },
      's/p.json': {
        oneOf: [ref('cat.json')],
        discriminator: { propertyName: 'k', mapping: { c: 'cat.json' } },
      },
      's/cat.json': { type: 'object' },
    });
    expect(spec.value.paths['/a']).toEqual({ get: replying(named('Pet')), put: replying(named('Pet')) });
    expect(Object.keys(spec.value.components.schemas)).toEqual(['Pet', 'cat']);
    expect(spec.value.components.schemas.Pet.discriminator.mapping.c).toBe('#/components/schemas/cat');
  });

  test('a $ref into a schema, to an anchor or to local $defs gets a component', async () => {
    const { spec } = await loadFiles({
      'api.json': withSchemas({
        A: { properties: { id: { $anchor: 'id', type: 'integer' } } },
        B: {
          $defs: { x: { type: 'null' } },
          anyOf: [named('A/properties/id'), ref('#id'), ref('#/$defs/x')],
        },
      }),
    });
    expect(spec.value.components.schemas.B.anyOf).toEqual([named('A_id'), named('A_id'), named('B_x')]);
    expect(resolvePointer(spec.value, '#/components/schemas/B_x')).toEqual({
      value: { type: 'null' },
      pointer: ['components', 'schemas', 'B_x'],
    });
  });

  test('a dangling $ref stays, and never comes to mean something else', async () => {
    const dangling = [named('Absent'), ref('absent.json'), named('constructor')];
    const { spec } = await loadFiles({
      'api.json': {
        ...withSchemas({ A: { anyOf: dangling }, B: ref('b.json') }),
        paths: { '/a': ref('#/paths/~1a') },
      },
      'b.json': { items: named('A') },
    });
    const { A, B } = spec.value.components.schemas;
    expect(A.anyOf).toEqual(dangling);
    for (const { $ref } of [...dangling, B.items]) expect(resolvePointer(spec.value, $ref)).toBeUndefined();
  });

  test('a syntax error in another file is reported there', async () => {
    const { spec, all } = await loadFiles({
      'api.json': withSchemas({ A: ref('b.yaml') }),
      'b.yaml': 'a: [',
    });
    expect([spec, all[0].code, path.basename(all[0].place.file)]).toEqual([
      undefined,
      'syntax-error',
      'b.yaml',
    ]);
  });
});

describe('what a $ref may reach', () => {
  test.each(['../outside.json', 'link.json', '%2e%2e/outside.json'])('%s needs the flag', async (address) => {
    const dir = scratch({
      'in/api.json': withSchemas({ A: ref(address) }),
      'outside.json': { type: 'null' },
    });
    fs.symlinkSync(path.join(dir, 'outside.json'), path.join(dir, 'in/link.json'));
    const refused = await load(path.join(dir, 'in/api.json'), { allowRemoteRefs: true });
    expect(refused).toMatchObject({ spec: undefined, codes: ['outside-ref'] });
    expect(refused.all[0].place.excerpt).toContain(address);
    const { spec } = await load(path.join(dir, 'in/api.json'), { allowOutsideRefs: true });
    expect(spec.value.components.schemas.A).toEqual({ type: 'null' });
  });

  test('the network is not touched without the flag', async () => {
    const { url, requests } = await serve({ '/a': { type: 'null' } });
    const files = { 'api.json': withSchemas({ A: ref(`${url}/a`) }) };
    expect(await loadFiles(files, { allowOutsideRefs: true })).toMatchObject({ codes: ['remote-ref'] });
    expect(requests).toEqual([]);
    expect((await loadFiles(files, { allowRemoteRefs: true })).spec.value.components.schemas.A.type).toBe(
      'null',
    );
  });

  test('a $ref in an example or extension is neither followed nor left for others to follow', async () => {
    const { spec, codes } = await loadFiles({
      'api.json': withSchemas({ A: { example: ref('../a.json'), 'x-sample': ref('../b.json') } }),
    });
    expect([spec.value.components.schemas.A, codes]).toEqual([{ example: {}, 'x-sample': {} }, []]);
  });

  test('a spec from a URL follows redirects, and never reads a local file', async () => {
    const local = `file://${scratch({ 'a.json': {} })}/a.json`;
    const { url } = await serve({
      '/old': '/v2/api',
      '/v2/api': withSchemas({ A: ref('a.json') }),
      '/v2/a.json': { type: 'null' },
      '/local': withSchemas({ A: ref(local) }),
    });
    const everything = { allowRemoteRefs: true, allowOutsideRefs: true };
    const { spec } = await load(`${url}/old`, everything);
    expect([spec.url, spec.value.components.schemas.A]).toEqual([`${url}/v2/api`, { type: 'null' }]);
    expect((await load(`${url}/local`, everything)).codes).toEqual(['outside-ref']);
  });

  test('a failed fetch gives the status and not the query', async () => {
    const { all } = await load(`${(await serve({})).url}/api?token=hunter2`);
    expect(all[0].message).toContain('404');
    expect(JSON.stringify(all)).not.toContain('hunter2');
  });
});

describe('Swagger 2.0', () => {
  const list = (name, where, collectionFormat?) => ({
    name,
    in: where,
    type: 'array',
    items: { type: 'string' },
    collectionFormat,
  });
  const swagger = (item, rest = {}) =>
    loadFiles({ 'a.json': { swagger: '2.0', info, basePath: '/v1', paths: { '/a': item }, ...rest } });
  const responses = { 200: { description: 'ok' } };

  test('the base path and each collectionFormat survive', async () => {
    const parameters = [undefined, 'multi', 'ssv', 'pipes', 'tsv'].map((format) =>
      list(`${format}`, 'query', format),
    );
    const { spec } = await swagger({ get: { parameters, responses } });
    expect(spec.value.servers).toEqual([{ url: '/v1' }]);
    expect(spec.value.paths['/a'].get.parameters).toMatchObject([
      { style: 'form', explode: false },
      { explode: true },
      { style: 'spaceDelimited' },
      { style: 'pipeDelimited' },
      { schema: { type: 'string' }, description: 'Separate values with tabs.' },
    ]);
  });

  test('shared and own form fields make one body, which a file makes multipart', async () => {
    const { spec } = await swagger(
      { parameters: [ref('#/parameters/file')], post: { parameters: [list('tags', 'formData')], responses } },
      { parameters: { file: { name: 'file', in: 'formData', type: 'file', required: true } } },
    );
    expect(spec.value.paths['/a'].post.requestBody.content).toMatchObject({
      'multipart/form-data': {
        schema: { required: ['file'], properties: { file: { format: 'binary' }, tags: { type: 'array' } } },
        encoding: { tags: { style: 'form', explode: false } },
      },
    });
  });

  test('places lead back through the conversion, and a dangling parameter is kept', async () => {
    const body = { name: 'pet', in: 'body', schema: { properties: { inBody: ref('#/definitions/Pet') } } };
    const { spec } = await swagger(
      { post: { parameters: [body, ref('#/parameters/absent'), list('q', 'query')], responses } },
      { definitions: { Pet: { enum: ['a', null] } } },
    );
    const post = ['paths', '/a', 'post'];
    const schema = [...post, 'requestBody', 'content', 'application/json', 'schema'];
    expect(spec.locate([...schema, 'properties', 'inBody']).excerpt).toContain('"inBody"');
    expect(spec.locate([...post, 'parameters', 0, 'name']).excerpt).toContain('"q"');
    expect(spec.locate(['components', 'schemas', 'Pet']).excerpt).toContain('"Pet"');
    expect(spec.value.components.schemas.Pet.enum).toEqual(['a', null]);
    expect(spec.value.paths['/a'].post.parameters[1]).toEqual(ref('#/parameters/absent'));
  });
});

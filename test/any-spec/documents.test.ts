import { describe, expect, it, onTestFinished } from 'vitest';
import { Diagnostics } from '../../generator/diagnostics.js';
import { describeServer } from '../../generator/generate.js';
import { describeSpec } from '../support/generated.js';
import { servePages } from '../support/loopback.js';
import { body, formOf, INTEGER, object, parameter, ref, served, specOf, TEXT, TOKEN } from './support.js';

const info = { title: 'Shelf', version: '1' };
const responses = { 200: { description: 'ok' } };

describe('Swagger 2.0', () => {
  const tags = (collectionFormat) => ({
    name: collectionFormat,
    in: 'query',
    type: 'array',
    items: TEXT,
    collectionFormat,
  });
  const post = (operationId, parameters, more = {}) => ({
    post: { operationId, parameters, responses, ...more },
  });
  const world = served({
    swagger: '2.0',
    info,
    host: 'shelf.example',
    basePath: '/v2',
    securityDefinitions: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } },
    security: [{ key: [] }],
    definitions: { Book: object({ title: TEXT, note: { ...TEXT, 'x-nullable': true } }, ['title']) },
    paths: {
      '/books': {
        get: { operationId: 'listBooks', parameters: ['csv', 'multi', 'pipes'].map(tags), responses },
        ...post('addBook', [
          { name: 'book', in: 'body', required: true, schema: { $ref: '#/definitions/Book' } },
        ]),
      },
      '/login': post('logIn', [{ name: 'user', in: 'formData', ...TEXT }]),
      '/covers': post('addCover', [{ name: 'cover', in: 'formData', type: 'file' }]),
    },
  });

  it('sends a body parameter as JSON, under the base path and with the key', async () => {
    expect(await world.sent('add_book', { title: 't', note: null })).toMatchObject({
      url: '/v2/books',
      text: '{"title":"t","note":null}',
      headers: { 'content-type': 'application/json', 'x-key': TOKEN },
    });
  });

  it('joins lists as collectionFormat says', async () => {
    const list = ['a', 'b'];
    const { url } = await world.sent('list_books', { csv: list, multi: list, pipes: list });
    expect(url).toBe('/v2/books?csv=a,b&multi=a&multi=b&pipes=a%7Cb');
  });

  it('sends form fields as a form, and as multipart beside a file', async () => {
    expect((await formOf(await world.sent('log_in', { user: 'a b' }))).get('user')).toBe('a b');
    const request = await world.sent('add_cover', { cover: { filename: 'c.txt', data_base64: btoa('hi') } });
    expect(await (await formOf(request)).get('cover').text()).toBe('hi');
  });
});

describe('OpenAPI 3.1 and 3.2', () => {
  const filter = object({
    year: { type: ['integer', 'null'] },
    pair: { type: 'array', prefixItems: [TEXT, INTEGER] },
  });
  const querystring = {
    name: 'all',
    in: 'querystring',
    content: { 'application/x-www-form-urlencoded': { schema: filter } },
  };
  const world = served({
    openapi: '3.2.0',
    info,
    servers: [{ url: 'https://{tenant}.shelf.example/{version}', variables: { version: { default: 'v3' } } }],
    paths: {
      '/books': {
        query: { operationId: 'queryBooks', ...body(filter), responses },
        get: { operationId: 'listBooks', parameters: [querystring], responses },
        additionalOperations: { PURGE: { operationId: 'purgeBooks', responses } },
      },
      '/health': { servers: [{ url: '/' }], get: { operationId: 'health', responses } },
    },
  });

  it('sends QUERY as a read with a body, checked as 2020-12', async () => {
    const request = await world.sent('query_books', { year: null, pair: ['a', 1] });
    expect(request).toMatchObject({
      method: 'QUERY',
      url: '/v3/books',
      text: '{"year":null,"pair":["a",1]}',
    });
    expect(world.tool('query_books').annotations.readOnlyHint).toBe(true);
    expect(await world.refused('query_books', { pair: ['a', 'b'] })).toContain('pair[1]');
  });

  it('sends a method of its own, and a whole query string', async () => {
    expect((await world.sent('purge_books')).method).toBe('PURGE');
    expect((await world.sent('list_books', { all: { year: 1999 } })).url).toBe('/v3/books?year=1999');
  });

  it('keeps the base path of an operation with a server of its own', async () => {
    expect((await world.sent('health')).url).toBe('/health');
  });
});

describe('a spec with operations that cannot work', () => {
  const world = served(
    specOf(
      {
        'POST /good good': { ...body(ref('Fine')), nonsense: true },
        'POST /dangling dangling': { requestBody: { $ref: '#/components/requestBodies/Missing' } },
        'POST /circle circle': body(ref('Circle')),
        'POST /heir heir': body({ allOf: [ref('Circle'), object({ a: TEXT })] }),
        'GET /nameless nameless': { parameters: [{ in: 'query' }] },
        'GET /elsewhere elsewhere': { servers: [{ url: 'https://other.example' }] },
      },
      {
        servers: [{ url: 'https://shelf.example' }],
        components: {
          schemas: {
            Fine: object({ a: TEXT }),
            Circle: ref('Circle'),
          },
        },
      },
    ),
  );
  const warnings = (code) => world.server.diagnostics.all.filter((warning) => warning.code === code);

  it('still serves the others, with their validation', async () => {
    expect(world.session.tools.map(({ name }) => name)).toEqual([
      'good',
      'batch',
      'run_read_script',
      'run_write_script',
    ]);
    expect((await world.sent('good', { a: 'x' })).text).toBe('{"a":"x"}');
    await world.refused('good', { a: 1 });
    expect(warnings('invalid-spec').map(({ place }) => place.excerpt)).toContainEqual(
      expect.stringContaining('nonsense'),
    );
  });

  it('names each with its reason', () => {
    expect(warnings('skipped-operation').map(({ message }) => message)).toEqual(
      [
        /\(dangling\).*Missing/,
        /\(circle\).*itself/,
        /\(heir\).*itself/,
        /\(nameless\).*name/,
        /\(elsewhere\).*host/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

it('reads a spec of several files from a URL, and takes its address from there', async () => {
  const yaml = (value) => ({ type: 'application/yaml', body: JSON.stringify(value) });
  const site = await servePages({
    '/docs/api.yaml': yaml({
      openapi: '3.1.0',
      info,
      servers: [{ url: '../v1' }],
      paths: { '/books': { $ref: 'paths/books.yaml' } },
    }),
    '/docs/paths/books.yaml': yaml({
      post: { operationId: 'addBook', ...body({ $ref: '../book.yaml' }), responses },
    }),
    '/docs/book.yaml': yaml(object({ title: TEXT, sequel: { $ref: 'book.yaml' } }, ['title'])),
  });
  onTestFinished(site.close);
  const source = { name: 'app', spec: `${site.url}/docs/api.yaml`, allowRemoteRefs: true };
  const { tools, info: server } = await describeServer(source, new Diagnostics());
  expect(tools[0].listing.inputSchema).toMatchObject({
    properties: { title: TEXT, sequel: { $ref: '#/$defs/book' } },
    required: ['title'],
  });
  expect([server.settings.find(({ key }) => key === 'url').default, server.api.basePath]).toEqual([
    site.url,
    '/v1',
  ]);
});

describe('a tool name', () => {
  async function listingsOf(...keys) {
    const { model, remove } = await describeSpec(specOf(Object.fromEntries(keys.map((key) => [key, {}]))));
    remove();
    return model.tools.filter(({ builtIn }) => !builtIn).map(({ listing }) => listing);
  }
  const namesOf = async (...keys) => (await listingsOf(...keys)).map(({ name }) => name);
  const LONG = '/admin/realms/{realm}/clients/{client}/scope-mappings/clients/{other}/available';

  it.each([
    [
      ['GET /a getHTTPProxyIDs', 'GET /b Café-list'],
      ['get_http_proxy_ids', 'cafe_list'],
    ],
    [
      ['POST /a documents.delete', 'POST /b documents.deleted'],
      ['documents_delete', 'documents_deleted'],
    ],
    [
      ['GET /books/{id}', 'GET /c 取得'],
      ['get_books_by_id', 'get_c'],
    ],
    [
      ['GET /a list', 'GET /b list'],
      ['get_a', 'get_b'],
    ],
  ])('for %j is %j', async (keys, names) => {
    expect(await namesOf(...keys)).toEqual(names);
  });

  it('is unique, at most 50 characters, and the same beside other operations', async () => {
    const keys = [
      `GET ${LONG}`,
      'GET /a-b',
      'GET /a/b',
      `GET /x ${'veryLong'.repeat(9)}`,
      'GET /y searchTools',
    ];
    const names = await namesOf(...keys);
    expect(new Set(names.filter((name) => /^\w{1,50}$/.test(name) && name !== 'search_tools')).size).toBe(5);
    expect((await namesOf('GET /first', `GET ${LONG}/more`, ...keys)).slice(2)).toEqual(names);
  });

  it('keeps the end of a long route, and leaves the whole to the description', async () => {
    const [{ name, description }] = await listingsOf(`GET ${LONG}`);
    expect(name).toMatch(/^get_scope_mappings_clients_available_[\da-f]{6}$/);
    expect(description).toBe(`GET ${LONG}`);
  });
});

it('warns of a path parameter that the path lacks', async () => {
  const { diagnostics, remove } = await describeSpec(
    specOf({ 'GET /a': { parameters: [parameter('path', 'id')] } }),
  );
  remove();
  expect(diagnostics.all).toMatchObject([
    { code: 'unused-parameter', message: expect.stringContaining('{id}') },
  ]);
});

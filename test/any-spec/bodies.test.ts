import { describe, expect, it } from 'vitest';
import { strictValidator } from '../support/values.js';
import {
  BINARY,
  body,
  content,
  formOf,
  INTEGER,
  listOf,
  object,
  parameter,
  ref,
  served,
  specOf,
  TEXT,
} from './support.js';

const BYTES = Buffer.from([0, 255, 13, 10, 128]);
const FILE = { filename: 'a.bin', data_base64: BYTES.toString('base64'), mime: 'application/x-test' };
const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data';
const parameters = [parameter('path', 'id', INTEGER)];

const schemas = {
  Book: object(
    {
      id: INTEGER,
      created: { ...TEXT, readOnly: true },
      title: TEXT,
      note: { ...TEXT, nullable: true },
      shelf: { ...TEXT, default: 'inbox' },
      price: { type: 'number', minimum: 0, exclusiveMinimum: true },
    },
    ['created', 'title'],
  ),
  Node: object({ name: TEXT, children: listOf(ref('Node')) }, ['name']),
  Scan: object({ image: BINARY, pages: listOf(ref('Scan')) }),
  Pet: { ...object({ kind: TEXT }, ['kind']), discriminator: { propertyName: 'kind' } },
  Cat: { allOf: [ref('Pet'), object({ lives: INTEGER })] },
};

const world = served(
  specOf(
    {
      'PATCH /books/{id} editBook': { parameters, ...body(ref('Book')) },
      'POST /ping ping': body(object({ note: TEXT })),
      'POST /optional optional': {
        requestBody: { required: false, content: content(object({ a: TEXT, b: TEXT }, ['a'])) },
      },
      'POST /array array': body(listOf(INTEGER)),
      'POST /all-of allOf': body({ allOf: [object({ a: TEXT }, ['a']), object({ b: INTEGER })] }),
      'POST /one-of oneOf': body({ oneOf: [object({ n: INTEGER }, ['n']), object({ tag: TEXT }, ['tag'])] }),
      'POST /map map': body({ type: 'object', additionalProperties: INTEGER }),
      'POST /pets addPet': body(ref('Pet')),
      'POST /nodes addNode': body(ref('Node')),
      'PATCH /merge merge': body(object({ a: TEXT }), 'application/merge-patch+json'),
      'POST /form form': body(object({ name: TEXT, tags: listOf(TEXT), raw: BINARY }), FORM),
      'POST /multipart multipart': body(
        object({ file: BINARY, more: listOf(BINARY), title: TEXT, scan: ref('Scan') }),
        MULTIPART,
      ),
      'POST /unnamed unnamedParts': body(BINARY, MULTIPART),
      'POST /scans jsonScan': body(ref('Scan')),
      'POST /either either': {
        requestBody: { content: { ...content(ref('Scan')), ...content(ref('Scan'), MULTIPART) } },
      },
      'PUT /raw rawFile': body(BINARY, 'application/octet-stream'),
      'PUT /png rawImage': body(TEXT, 'image/png'),
      'PUT /text rawText': body(TEXT, 'text/markdown'),
      'PUT /xml xml': body(ref('Book'), 'application/xml'),
    },
    { components: { schemas } },
  ),
);

const json = async (name, args) => JSON.parse((await world.sent(name, args)).text);

describe('an object body', () => {
  it('is spread beside the parameters, without what is read-only', () => {
    expect(world.argumentsOf('edit_book')).toEqual(['id', 'body_id', 'title', 'note', 'shelf', 'price']);
    expect(world.tool('edit_book').inputSchema.required).toEqual(['id', 'title']);
  });

  it('keeps an id in the path apart from one in the body', async () => {
    const request = await world.sent('edit_book', { id: 1, body_id: 2, title: 't' });
    expect(request).toMatchObject({ method: 'PATCH', url: '/books/1', text: '{"id":2,"title":"t"}' });
  });

  it('carries a null, and no default', async () => {
    expect(await json('edit_book', { id: 1, title: 't', note: null })).toEqual({ title: 't', note: null });
    expect(await world.refused('edit_book', { id: 1, title: null })).toContain('title: ');
  });

  it('is {} when it is required and no field is given', async () => {
    expect(await world.sent('ping')).toMatchObject({
      text: '{}',
      headers: { 'content-type': 'application/json' },
    });
  });

  it('may be left out when it is optional, but not half given', async () => {
    expect((await world.sent('optional')).text).toBe('');
    expect(await world.refused('optional', { b: 'x' })).toContain('also give: a');
  });
});

it("turns 3.0's nullable and boolean exclusiveMinimum into JSON Schema 2020-12", async () => {
  expect(world.tool('edit_book').inputSchema.properties).toMatchObject({
    note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    price: { type: 'number', minimum: 0, description: 'Above 0.' },
  });
  expect(await world.refused('edit_book', { id: 1, title: 't', price: 0 })).toContain('price: ');
  const ajv = strictValidator();
  for (const { inputSchema } of world.session.tools) ajv.compile(inputSchema);
});

it.each([
  ['array', { body: [1, 2] }, [1, 2]],
  ['all_of', { a: 'x', b: 1 }, { a: 'x', b: 1 }],
  ['one_of', { body: { n: 1 } }, { n: 1 }],
  ['one_of', { body: { tag: 't', n: '007' } }, { tag: 't', n: '007' }],
  ['one_of', { body: { tag: 't', n: '7' } }, { tag: 't', n: '7' }],
  ['map', { body: { 'any key': 1 } }, { 'any key': 1 }],
  ['add_pet', { body: { kind: 'Cat', lives: 9 } }, { kind: 'Cat', lives: 9 }],
])('%s sends %j as JSON', async (name, args, expected) => {
  expect(await json(name, args)).toEqual(expected);
});

it.each([
  ['array', { body: ['x'] }, 'body[0]'],
  ['all_of', { b: 1 }, 'a: required'],
  ['one_of', { body: {} }, 'one of the allowed forms'],
  ['map', { body: { a: 'x' } }, 'body.a'],
])('%s refuses %j', async (name, args, words) => {
  expect(await world.refused(name, args)).toContain(words);
});

it('validates a recursive schema at depth', async () => {
  const tree = (depth, leaf) => (depth === 0 ? leaf : { name: 'n', children: [tree(depth - 1, leaf)] });
  expect(await json('add_node', tree(30, { name: 'leaf' }))).toEqual(tree(30, { name: 'leaf' }));
  expect(await world.refused('add_node', tree(30, { name: 1 }))).toContain('children[0].name');
});

it.each([
  ['merge', { a: 'x' }, 'application/merge-patch+json', '{"a":"x"}'],
  ['form', { name: 'a&b', tags: ['x', 'y'], raw: 'r' }, FORM, 'name=a%26b&tags=x&tags=y&raw=r'],
  ['raw_text', { body: '# é' }, 'text/markdown', '# é'],
  ['xml', { body: '<book/>' }, 'application/xml', '<book/>'],
])('%s is sent in its declared type', async (name, args, type, text) => {
  expect(await world.sent(name, args)).toMatchObject({ text, headers: { 'content-type': type } });
});

describe('a file', () => {
  it.each([
    ['raw_file', 'application/octet-stream'],
    ['raw_image', 'image/png'],
  ])('is the whole body of %s', async (name, type) => {
    const { bytes, headers } = await world.sent(name, { body: FILE });
    expect([bytes, headers['content-type']]).toEqual([BYTES, type]);
  });

  it('is a part with its name, type and bytes, beside text and JSON', async () => {
    const scan = { image: 'AAEC' };
    const form = await formOf(
      await world.sent('multipart', { file: FILE, more: [FILE, FILE], title: 'é', scan }),
    );
    expect(form.get('file')).toMatchObject({ name: 'a.bin', type: 'application/x-test' });
    expect(Buffer.from(await form.get('file').arrayBuffer())).toEqual(BYTES);
    expect([form.getAll('more').length, form.get('title'), JSON.parse(form.get('scan'))]).toEqual([
      2,
      'é',
      scan,
    ]);
  });

  it('gets its part name from the caller when the spec gives none', async () => {
    const form = await formOf(await world.sent('unnamed_parts', { body: { upload: FILE } }));
    expect(form.get('upload').name).toBe('a.bin');
  });

  it('is refused when it is not base64', async () => {
    expect(await world.refused('raw_file', { body: { ...FILE, data_base64: 'data:,x' } })).toContain(
      'base64',
    );
  });

  it('is text inside JSON, at any depth', async () => {
    const scan = { image: 'AAEC', pages: [{ pages: [{ image: 'AwQF' }] }] };
    expect(await json('json_scan', scan)).toEqual(scan);
    expect(await world.refused('json_scan', { pages: [{ image: FILE }] })).toContain('expected string');
    expect(await world.refused('multipart', { scan: { image: FILE } })).toContain('expected string');
  });

  it('turns a body that may be JSON or multipart into multipart', async () => {
    expect(await json('either', { pages: [] })).toEqual({ pages: [] });
    expect((await formOf(await world.sent('either', { image: FILE }))).get('image').name).toBe('a.bin');
  });
});

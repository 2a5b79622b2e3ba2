import { describe, expect, it } from 'vitest';
import { mockApp, READ, WRITE } from './mock.js';

const BYTES = Buffer.from([0x89, 0x50, 0, 0xff, 13, 10, 45, 45]);
const FILE = { filename: 'a.png', data_base64: BYTES.toString('base64'), mime: 'image/png' };
const taking = (format, mediaType, rest = {}) => ({ ...WRITE, body: { format, mediaType }, ...rest });
const MULTIPART = taking('multipart', 'multipart/form-data');

async function sent(endpoint, body, options?) {
  const { headers, body: bytes } = await (await mockApp(undefined, options)).wire(endpoint, { body });
  const type = headers['content-type'];
  const form = () => new Response(bytes, { headers: { 'content-type': type } }).formData();
  return { type, bytes, text: bytes.toString(), form };
}

describe('JSON', () => {
  it.each([
    [{ a: null, b: undefined }, '{"a":null}'],
    [[1, 'é'], '[1,"é"]'],
    [null, 'null'],
    [{ id: 9007199254740993n }, '{"id":9007199254740993}'],
  ])('%o goes out as %s', async (body, text) => {
    expect(await sent(WRITE, body)).toMatchObject({ type: 'application/json', text });
  });

  it('is {} when a required body was not given, and absent when it is optional', async () => {
    expect((await sent({ ...WRITE, body: { ...WRITE.body, required: true } }, undefined)).text).toBe('{}');
    expect(await sent(WRITE, undefined)).toMatchObject({ type: undefined, text: '' });
  });

  it('keeps its declared media type', async () => {
    const type = 'application/merge-patch+json';
    expect((await sent(taking('json', type), {})).type).toBe(type);
  });

  it('is plain ASCII for an app that needs it, and reads back the same', async () => {
    const body = { text: '日本語é😀'.repeat(24_000) };
    const { text } = await sent(WRITE, body, { api: { asciiJson: true } });
    expect(text).not.toMatch(/\P{ASCII}/u);
    expect(JSON.parse(text)).toEqual(body);
  });
});

it('sends a form with repeated lists, and objects as JSON or in their style', async () => {
  const endpoint = taking('form', 'application/x-www-form-urlencoded', {
    encodings: { 'body.meta': { style: 'deepObject' } },
  });
  const { form } = await sent(endpoint, {
    a: 'x&y=z +',
    tags: [1, 2],
    props: { b: 1 },
    meta: { c: { d: 2 } },
  });
  expect([...(await form())]).toEqual([
    ['a', 'x&y=z +'],
    ['tags', '1'],
    ['tags', '2'],
    ['props', '{"b":1}'],
    ['meta[c][d]', '2'],
  ]);
});

describe('multipart', () => {
  it('sends files with their bytes, beside text and JSON parts', async () => {
    const form = await (
      await sent(MULTIPART, { files: [FILE, FILE], note: 'é\r\n--', props: { a: 1 } })
    ).form();
    expect(form.getAll('files')).toMatchObject(Array(2).fill({ name: 'a.png', type: 'image/png' }));
    expect(Buffer.from(await form.get('files').arrayBuffer())).toEqual(BYTES);
    expect([form.get('note'), form.get('props')]).toEqual(['é\r\n--', '{"a":1}']);
  });

  it.each([
    ['../../x/報告.png', '報告.png'],
    ['C:\\x\\a.png', 'a.png'],
    ['..', 'file'],
    ['a"\r\nX: y', 'a"__X: y'],
  ])('sends the file name %j as %j', async (filename, name) => {
    expect((await (await sent(MULTIPART, { file: { ...FILE, filename } })).form()).get('file').name).toBe(
      name,
    );
  });
});

it('sends raw text and a raw file as they are', async () => {
  expect(await sent(taking('text', 'text/csv'), 'a,é\n')).toMatchObject({ type: 'text/csv', text: 'a,é\n' });
  expect(await sent(taking('file', 'image/*'), FILE)).toMatchObject({ type: 'image/png', bytes: BYTES });
});

const cyclic = {};
cyclic.self = cyclic;

it.each([
  ['a data: URL', MULTIPART, { file: { ...FILE, data_base64: 'data:image/png;base64,AAAA' } }, 'not base64'],
  ['two joined base64 texts', MULTIPART, { file: { ...FILE, data_base64: 'AA==AA==' } }, 'not base64'],
  ['a media type with a line break', MULTIPART, { file: { ...FILE, mime: 'a/b\r\nX: y' } }, 'one media type'],
  ['a list as a form', MULTIPART, [], 'object of form fields'],
  ['an object as text', taking('text', 'text/plain'), {}, 'must be text'],
  ['text as a file', taking('file', 'image/png'), 'abc', 'must be a file'],
  ['a body where none is declared', READ, {}, 'takes no body'],
  ['a value that contains itself', WRITE, cyclic, 'cannot be built'],
])('refuses %s', async (_, endpoint, body, words) => {
  const app = await mockApp();
  const { kind, message } = await app.failure(endpoint, { body });
  expect([kind, message]).toEqual(['invalid-input', expect.stringContaining(words)]);
  expect(app.seen).toEqual([]);
});

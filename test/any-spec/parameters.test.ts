import { describe, expect, it } from 'vitest';
import { body, INTEGER, listOf, object, parameter, served, specOf, TEXT } from './support.js';

const LIST = [listOf(TEXT), ['blue', 'black']];
const COLOUR = [object({ R: INTEGER, G: INTEGER }), { R: 100, G: 200 }];

/** The table "Style Examples" of the OpenAPI specification. */
const STYLES = [
  ['query', 'form', true, LIST, '?color=blue&color=black'],
  ['query', 'form', false, LIST, '?color=blue,black'],
  ['query', 'form', true, COLOUR, '?R=100&G=200'],
  ['query', 'form', false, COLOUR, '?color=R,100,G,200'],
  ['query', 'spaceDelimited', false, LIST, '?color=blue%20black'],
  ['query', 'spaceDelimited', false, COLOUR, '?color=R%20100%20G%20200'],
  ['query', 'pipeDelimited', false, LIST, '?color=blue%7Cblack'],
  ['query', 'pipeDelimited', false, COLOUR, '?color=R%7C100%7CG%7C200'],
  ['query', 'deepObject', true, COLOUR, '?color%5BR%5D=100&color%5BG%5D=200'],
  ['query', undefined, undefined, LIST, '?color=blue&color=black'],
  ['path', 'simple', false, LIST, '/blue,black'],
  ['path', 'simple', true, COLOUR, '/R=100,G=200'],
  ['path', 'label', true, LIST, '/.blue.black'],
  ['path', 'matrix', false, COLOUR, '/;color=R,100,G,200'],
  ['path', 'matrix', true, LIST, '/;color=blue;color=black'],
].map(([place, style, explode, [schema, value], wire], index) => ({
  place,
  style,
  explode,
  schema,
  value,
  wire,
  index,
}));

const id = parameter('path', 'id');
const q = parameter('query', 'q');

/** As written, its parameters, the arguments, and the request. */
const PATHS = [
  ['/files?action=copy', [q], { q: 'x' }, '/files?action=copy&q=x'],
  ['/blobs?comp=list', [parameter('query', 'comp', TEXT, { required: true })], {}, '/blobs?comp=list'],
  ['/find?term={id}', [id], { id: 'a&b=c' }, '/find?term=a%26b%3Dc'],
  ['/look?q={q}', [q], { q: 'x' }, '/look?q=x'],
  ['/peek?term={q}', [q], { q: 'x' }, '/peek?term=x'],
  ['/hal/{id}{?q}', [id, q], { id: '1', q: 'x' }, '/hal/1?q=x'],
  ['/tags/{id}#keys', [id, q], { id: '1', q: 'x' }, '/tags/1?q=x'],
  ['/#Action=List', [q], { q: 'x' }, '/?q=x'],
  ['/express/:id/x:run', [id], { id: '1' }, '/express/1/x:run'],
  ['/flask/<int:id>', [id], { id: '1' }, '/flask/1'],
  ['/jax/{id:[0-9]{1,3}}', [id], { id: '1' }, '/jax/1'],
  ['/google/{+id}', [id], { id: 'a b/c' }, '/google/a%20b/c'],
  ['/grpc/{id=shelves/*}:move', [id], { id: 'shelves/1' }, '/grpc/shelves/1:move'],
  ['/undeclared/{id}', [], { id: '1' }, '/undeclared/1'],
  ['no-slash', [], {}, '/no-slash'],
];

const world = served(
  specOf({
    ...Object.fromEntries(
      STYLES.map(({ place, style, explode, schema, index }) => [
        `GET /s${index}${place === 'path' ? '/{color}' : ''} style${index}`,
        { parameters: [parameter(place, 'color', schema, { style, explode })] },
      ]),
    ),
    ...Object.fromEntries(
      PATHS.map(([path, parameters], index) => [`GET ${path} path${index}`, { parameters }]),
    ),
    'GET /books/{id} getBook': {
      parameters: [
        id,
        parameter('header', 'X-Trace'),
        parameter('header', 'Authorization'),
        parameter('cookie', 'theme'),
        parameter('query', 'limit', { ...INTEGER, default: 20 }),
        { name: 'where', in: 'query', content: { 'application/json': { schema: object({ a: INTEGER }) } } },
      ],
    },
    'GET /calls listCalls': {
      parameters: [
        'accounts[]',
        'StartTime<',
        'StartTime>',
        'StartTime',
        '$top',
        'page[size]',
        'a.b',
        '名前',
      ].map((name) => parameter('query', name)),
    },
    'GET /twice/{id} twice': {
      parameters: [id, parameter('query', 'id'), parameter('query', 'confirm_token')],
    },
    'GET /counts/{n} getCount': { parameters: [parameter('path', 'n', INTEGER)] },
    'GET /search search': body(object({ text: TEXT }, ['text'])),
  }),
);

describe('a path value', () => {
  it.each([
    ['a/b', '/books/a%2Fb'],
    ['a?b#c d', '/books/a%3Fb%23c%20d'],
    ['%2e%2e', '/books/%252e%252e'],
  ])('%s is one segment', async (value, url) => {
    expect((await world.sent('get_book', { id: value })).url).toBe(url);
  });

  it.each(['..', '.', ''])('%j is refused', async (value) => {
    expect(await world.refused('get_book', { id: value })).toContain('"id"');
  });

  it.each(['a/../b', '/a', 'a/.'])('%j is refused even where slashes are kept', async (value) => {
    const index = PATHS.findIndex(([path]) => path.includes('{+id}'));
    expect(await world.refused(`path${index}`, { id: value })).toContain('"id"');
  });

  it('may be a number given as text, of any size', async () => {
    expect((await world.sent('get_count', { n: '12' })).url).toBe('/counts/12');
    expect((await world.sent('get_count', { n: '9007199254740993' })).url).toBe('/counts/9007199254740993');
    expect(await world.refused('get_count', { n: '12 apples' })).toContain('n: ');
  });
});

it.each(STYLES)('$place style $style, explode $explode gives $wire', async ({ value, wire, index }) => {
  expect((await world.sent(`style${index}`, { color: value })).url).toBe(`/s${index}${wire}`);
});

it.each(PATHS.map((row, index) => [...row, index]))(
  'the path %s is understood',
  async (_, __, args, url, index) => {
    expect((await world.sent(`path${index}`, args)).url).toBe(url);
  },
);

it('sends header, cookie and JSON parameters in their places, and no default', async () => {
  const { url, headers } = await world.sent('get_book', {
    id: '1',
    'X-Trace': 't',
    theme: 'a b',
    where: { a: 1 },
  });
  expect(url).toBe('/books/1?where=%7B%22a%22%3A1%7D');
  expect(headers).toMatchObject({ 'x-trace': 't', cookie: 'theme=a%20b' });
});

it.each(['X-Trace', 'theme'])('refuses a line break in %s', async (name) => {
  expect(await world.refused('get_book', { id: '1', [name]: 'a\r\nX-Evil: 1' })).toContain('line break');
});

it('does not let a caller set the Authorization header', () => {
  expect(world.argumentsOf('get_book')).toEqual(['id', 'limit', 'where', 'X-Trace', 'theme']);
});

it('gives odd parameters legal names, and keeps their wire names', async () => {
  const names = world.argumentsOf('list_calls');
  expect(names).toEqual([
    'accounts',
    'StartTime_lt',
    'StartTime_gt',
    'StartTime',
    'top',
    'page_size',
    'a.b',
    'value',
  ]);
  const { url } = await world.sent('list_calls', Object.fromEntries(names.map((name) => [name, name])));
  expect(Object.fromEntries(new URL(url, world.app.url).searchParams)).toEqual({
    'accounts[]': 'accounts',
    'StartTime<': 'StartTime_lt',
    'StartTime>': 'StartTime_gt',
    StartTime: 'StartTime',
    $top: 'top',
    'page[size]': 'page_size',
    'a.b': 'a.b',
    名前: 'value',
  });
});

it('keeps apart parameters that share a name with each other or with its own arguments', async () => {
  const { url } = await world.sent('twice', { id: '1', query_id: '2', query_confirm_token: '3' });
  expect(url).toBe('/twice/1?id=2&confirm_token=3');
});

it('refuses an unknown argument, and names the nearest', async () => {
  expect(await world.refused('get_book', { id: '1', limt: 1 })).toContain('Did you mean limit?');
});

it('sends the body that a GET declares, and stays a read', async () => {
  expect(await world.sent('search', { text: 'a' })).toMatchObject({ method: 'GET', text: '{"text":"a"}' });
  expect(world.tool('search').annotations.readOnlyHint).toBe(true);
});

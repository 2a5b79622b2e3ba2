import { describe, expect, test } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { describeSpec } from '../support/generated.js';
import { answer } from '../upstream/mock.js';
import { scripted } from './scripted.js';
import { body, INTEGER, listOf, object, parameter, replies, served, specOf, TEXT } from './support.js';

const book = object({ id: INTEGER, title: TEXT });
const list = (place, schema = listOf(book)) => ({
  parameters: [
    parameter('query', place, place === 'after' ? TEXT : INTEGER),
    parameter('query', 'limit', INTEGER),
  ],
  ...replies(schema),
});
const one = { parameters: [parameter('path', 'id', INTEGER)], ...replies(book) };
const SPEC = specOf({
  'GET /books books': list('page'),
  'GET /books/{id} getBook': one,
  'DELETE /books/{id} deleteBook': one,
  'PATCH /books/{id} editBook': { ...one, ...body(object({ title: TEXT })) },
  'GET /zero zero': list('page'),
  'GET /rows rows': list('offset'),
  'GET /feed feed': list('after'),
  'GET /since since': list('after'),
  'GET /from from': list('past'),
  'GET /linked linked': list('past'),
  'GET /boxed boxed': list('page', object({ data: listOf(book), size: INTEGER })),
});
const sized = { limit: 'limit', size: 100 };
const world = served(SPEC, {
  overrides: {
    'server.yaml': { unlisted: 'tool', records: { book: { get: 'getBook', list: 'books' } } },
    'books.yaml': {
      page: { style: 'page', param: 'page', first: 1, ...sized },
      tools: {
        books: null,
        odd_books: { handler: true },
        count_books: {
          input: {},
          handler: true,
          output: { fields: { all: 'integer', 'total?': 'integer' } },
        },
        drop_last: { input: {}, handler: { uses: ['deleteBook'] }, output: { fields: {} } },
      },
    },
    'count_books.ts': `export const handler = async (_, { all, page }) =>
      ({ all: (await all.books()).length, total: (await page.books()).total });`,
    'drop_last.ts': `export const handler = async (_, { all, write }) =>
      ({ writes: [write.deleteBook({ path: { id: (await all.books()).at(-1).id } })] });`,
    'odd_books.ts':
      'export const handler = async (_, { read }) => (await read.books()).filter(({ id }) => id % 2);',
    'deleteBook.yaml': { current: 'getBook', confirm: false },
    'editBook.yaml': { current: 'getBook', merge: { keep: ['title'] } },
    'zero.yaml': { page: { style: 'page', param: 'page', totalHeader: 'X-Records', ...sized } },
    'rows.yaml': { page: { style: 'offset', param: 'offset', ...sized } },
    'feed.yaml': { page: { style: 'cursor', param: 'after', ...sized } },
    'since.yaml': { page: { style: 'cursor', param: 'after', last: 'id', ...sized } },
    'from.yaml': { page: { style: 'cursor', param: 'past', last: 'id', ...sized } },
    'linked.yaml': { page: { style: 'cursor', param: 'past', ...sized } },
    'boxed.yaml': { page: { style: 'page', items: 'data', param: 'page', total: 'size', ...sized } },
  },
});

const ids = (count) => Array.from({ length: count }, (_, index) => index + 1);
const linkTo = (query) => `<https://public.example/x?sig=LINK-SECRET&${query}>; rel="next"`;
const withTotal = ({ count }) => ({ 'x-total-count': count });
const withLink = ({ count, end, page }) => ({
  link: end < count ? linkTo(`page=${page + 1}`) : '<https://public.example/x?page=1>; rel="first"',
});

/** An app of `count` books that gives at most 50 at a time, and 30 unless told. */
function shelf(
  count,
  { headers = () => ({}), pageOf = (page) => page, beyond, wrap = (items) => items } = {},
) {
  return (response, { url }) => {
    const { pathname, searchParams: query } = new URL(url, 'http://app');
    const [, id] = /^\/books\/(\d+)/.exec(pathname) ?? [];
    if (id) return answer(200, { id: Number(id), title: `Book ${id}` })(response);
    const first = pathname === '/zero' ? 0 : 1;
    const limit = Math.min(Number(query.get('limit') ?? 30), 50);
    const page = pageOf(Number(query.get('page') ?? first));
    const start = Number(
      query.get('offset') ?? query.get('after') ?? query.get('past') ?? (page - first) * limit,
    );
    const items = ids(count)
      .slice(start, start + limit)
      .map((id) => ({ id, title: `Book ${id}` }));
    if (items.length === 0 && beyond) return beyond(response);
    const asked = Number(query.get('page') ?? first);
    answer(200, wrap(items), headers({ count, end: start + limit, page, asked, items }))(response);
  };
}

const everyId = (tool, args = '') => ({ code: `return (await all.${tool}(${args})).map(({ id }) => id)` });

/** What a model gets by following the marker. */
async function followed(session, tool, argument, marker, args = {}) {
  const pages = [await session.ok(tool, args)];
  while (pages.at(-1).has_more)
    pages.push(await session.ok(tool, { ...args, [argument]: pages.at(-1)[marker] }));
  expect(pages.at(-1)[marker]).toBeNull();
  return pages;
}

describe.each([
  ['a Link', 120, { headers: withLink }, undefined],
  ['a total', 120, { headers: withTotal }, 120],
  ['a total that the asked size would reach a page early', 150, { headers: withTotal }, 150],
  ['a total in Content-Range', 120, { headers: () => ({ 'content-range': 'items 0-49/120' }) }, 120],
  ['no header', 120, {}, undefined],
  ['a last page that is exactly full', 100, {}, undefined],
  ['junk headers', 120, { headers: () => ({ link: 'next, please', 'x-total-count': '-1' }) }, undefined],
  [
    'the length of the page as its total',
    100,
    { headers: ({ items }) => ({ 'x-total-count': items.length }) },
    undefined,
  ],
  [
    'a Link that ends early',
    120,
    { headers: (page) => ({ ...withTotal(page), ...withLink({ ...page, end: page.page * 100 }) }) },
    120,
  ],
  ['a 404 beyond the end', 100, { beyond: answer(404) }, undefined],
  ['null beyond the end', 100, { beyond: answer(200, 'null') }, undefined],
  ['its last page again beyond the end', 120, { pageOf: (page) => Math.min(page, 3) }, undefined],
  ['everything, whatever the page', 40, { pageOf: () => 1 }, undefined],
])('an app that caps its pages and gives %s', (_, count, quirks, total) => {
  test('is read whole and once, by a model, a script and a handler', async () => {
    const session = await scripted(world, shelf(count, quirks));
    const pages = await followed(session, 'books', 'page', 'next_page', { limit: 100 });
    expect(pages.flatMap(({ result }) => result.map(({ id }) => id))).toEqual(ids(count));
    expect(pages.map((page) => page.total)).toEqual(Array(Math.ceil(count / 50)).fill(total));
    expect(JSON.stringify(pages)).not.toMatch(/LINK-SECRET|public\.example/);

    session.seen.length = 0;
    expect((await session.ok('run_read_script', everyId('books'))).result).toEqual(ids(count));
    const urls = session.seen.map(({ url }) => url);
    expect(urls).toEqual(ids(urls.length).map((page) => `/books?limit=100&page=${page}`));
    expect(urls.length).toBeLessThanOrEqual(pages.length + 1);
    if (count > 50) expect((await session.ok('count_books')).all).toBe(count);
  });
});

test.each([
  ['zero', 'page', 'next_page', { headers: ({ count }) => ({ 'x-records': count }) }, 120],
  ['zero', 'page', 'next_page', { headers: withLink }, undefined],
  ['rows', 'offset', 'next_offset', {}, undefined],
  ['rows', 'offset', 'next_offset', { headers: withTotal }, 120],
  [
    'feed',
    'after',
    'next_cursor',
    { headers: ({ end }) => (end < 120 ? { link: linkTo(`after=${end}`) } : {}) },
    undefined,
  ],
  ['boxed', 'page', 'next_page', { wrap: (data) => ({ data, size: 120 }) }, 120],
  ['boxed', 'page', 'next_page', { wrap: (data) => (data.length > 0 ? { data } : {}) }, undefined],
])('%s goes on by %s', async (tool, argument, marker, quirks, total) => {
  const session = await scripted(world, shelf(120, quirks));
  const pages = await followed(session, tool, argument, marker);
  expect(pages.flatMap(({ result, data }) => (result ?? data).map(({ id }) => id))).toEqual(ids(120));
  expect(pages.map((page) => page.total)).toEqual(Array(4).fill(total));
  expect((await session.ok('run_read_script', everyId(tool))).result).toEqual(ids(120));
});

test.each([
  ['since', 'after', ['30', '60', '90', '120']],
  ['from', 'past', [30, 60, 90, 120]],
  ['linked', 'past', [30, 60, 90]],
])("%s gives a last id, or a Link's cursor, in the type that %s takes", async (tool, argument, cursors) => {
  const headers = ({ end }) => (tool === 'linked' && end < 120 ? { link: linkTo(`past=${end}`) } : {});
  const session = await scripted(world, shelf(120, { headers }));
  const pages = await followed(session, tool, argument, 'next_cursor');
  expect(pages.map((page) => page.next_cursor)).toEqual([...cursors, null]);
  expect((await session.ok('run_read_script', everyId(tool))).result).toEqual(ids(120));
});

test.each([
  ['a total', 'books', { headers: withTotal }],
  ['a full page', 'books', {}],
  ['a Link without the cursor', 'feed', { headers: () => ({ link: linkTo('other=1') }) }],
  ['a junk Link', 'feed', { headers: () => ({ link: '<unfinished' }) }],
  ['a total and no Link', 'feed', { headers: withTotal }],
])('a list that cannot go on, though %s shows more, says so', async (_, tool, quirks) => {
  const session = await scripted(world, shelf(120, { ...quirks, pageOf: () => 1 }));
  const page = await session.ok(tool, { limit: 50 });
  expect(page).toMatchObject({ has_more: true, incomplete: expect.stringContaining('cannot be read') });
  expect(page[tool === 'feed' ? 'next_cursor' : 'next_page']).toBeNull();
  // The app caps what `all` asks for, so without a header its one page looks like the whole list.
  if (quirks.headers)
    expect(await session.fails('run_read_script', everyId(tool))).toContain('cannot be read');
});

test('a Link that counts on while the app gives the same page ends in an error, not in copies', async () => {
  const headers = ({ asked }) => ({ link: linkTo(`page=${asked + 1}`) });
  const session = await scripted(world, shelf(120, { headers, pageOf: () => 1 }));
  expect(await session.fails('count_books')).toContain('the same items for the next "page"');
  expect(session.seen).toHaveLength(2);
});

test('a page whose successor fails is given, and the whole list is not', async () => {
  const session = await scripted(world, shelf(30, { beyond: answer(500) }));
  expect(await session.ok('books')).toMatchObject({ has_more: true, next_page: 2 });
  expect(await session.fails('run_read_script', everyId('books'))).toContain('500');
});

test('a short list with its total takes one request, and a reply that is no list is an error', async () => {
  const session = await scripted(world, shelf(3, { headers: withTotal }));
  expect(await session.ok('books')).toMatchObject({ total: 3, page: 1, has_more: false });
  expect(session.seen.map(({ url }) => url)).toEqual(['/books']);
  const other = await scripted(world, answer(200, { books: [] }));
  expect(await other.fails('books')).toContain('is not a list');
});

test('a list that a handler filtered does not pass for the last page', async () => {
  const session = await scripted(world, shelf(120));
  expect(await session.fails('odd_books')).toContain('output.fields');
});

test('a page in parts keeps its total, and names the next page only at its end', async () => {
  const env = { APP_MAX_RESULT_CHARS: '1000', APP_CACHE_TTL_SEC: '60' };
  const headers = (page) => ({ ...withTotal(page), ...withLink(page) });
  const session = await scripted(world, shelf(120, { headers }), env);
  const parts = [await session.ok('books', { limit: 50, fields: 'title,id' })];
  while (parts.at(-1).truncated) parts.push(await session.ok('books', parts.at(-1).truncated.continue_with));
  expect(parts.length).toBeGreaterThan(1);
  expect(parts.flatMap(({ result }) => result.map(({ id }) => id))).toEqual(ids(50));
  expect(parts.map(({ total, has_more, next_page }) => [total, has_more, next_page])).toEqual(
    parts.map((part) => [120, true, part.truncated ? undefined : 2]),
  );
  expect((await session.ok('books', { limit: 50, fields: 'id' })).result[0]).toEqual({ id: 1 });
  expect(session.seen).toHaveLength(1);
});

test('a script and a batch read every page as their earlier writes will leave it', async () => {
  const session = await scripted(world, shelf(120, { headers: withLink }));
  const code = `const before = (await all.books()).length;
    await tools.delete_book({ id: 2 });
    await tools.edit_book({ id: 110, title: 'New' });
    const after = await all.books();
    return [before, after.length, after.find(({ id }) => id === 110).title];`;
  expect((await session.ok('run_write_script', { code, dry_run: true })).result).toEqual([120, 119, 'New']);

  const asking = await scripted(world, shelf(120), {}, { dialog: () => true });
  const calls = [
    { tool: 'drop_last', arguments: {} },
    { tool: 'drop_last', arguments: {} },
  ];
  await asking.ok('batch', { calls });
  const deleted = asking.seen.filter(({ method }) => method === 'DELETE').map(({ url }) => url);
  expect(deleted).toEqual(['/books/120', '/books/119']);
});

test.each([
  ['boxed', {}, 'The reply is not a list'],
  ['books', { more: 'has_more' }, '"more" has no effect on a bare array'],
  ['books', { total: 'X-Total' }, 'a header with "totalHeader"'],
  ['boxed', { items: 'data', more: 'size', first: 0 }, '"first" has no effect beside "more"'],
])('a page of %s with %j is refused', async (operation, keys, message) => {
  const page = { style: 'page', param: 'page', ...keys };
  const { diagnostics, remove } = await describeSpec(SPEC, { [`${operation}.yaml`]: { page } });
  remove();
  expect(formatDiagnostics(diagnostics.all)).toContain(message);
});

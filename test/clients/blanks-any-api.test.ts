// null and "" on a server that has no overrides to speak of.
import { describe, expect, it, onTestFinished } from 'vitest';
import { body, INTEGER, listOf, object, parameter, ref, served, specOf, TEXT } from '../any-spec/support.js';

const WORD = { ...TEXT, minLength: 1 };
const closed = (...args) => ({ ...object(...args), additionalProperties: false });
const kind = (name) => ({ ...TEXT, enum: [name] });
const inQuery = (schemas) =>
  Object.entries(schemas).map(([name, schema]) => parameter('query', name, schema));
const one = parameter('path', 'id', INTEGER);
const filters = inQuery({ tag: TEXT, year: INTEGER, ids: listOf(INTEGER) });

const book = object(
  {
    title: WORD,
    pages: INTEGER,
    note: TEXT,
    lent: { ...TEXT, nullable: true },
    due: { ...TEXT, format: 'date' },
    place: object({ room: WORD, shelf: object({ row: INTEGER }) }),
    authors: listOf(object({ name: WORD, born: INTEGER }, ['name'])),
    prices: { type: 'object', additionalProperties: INTEGER },
    copies: { type: 'object', additionalProperties: object({ year: INTEGER }) },
    sequel: ref('Sequel'),
    form: {
      oneOf: [
        closed({ kind: kind('paper'), grams: INTEGER, isbn: WORD }, ['kind']),
        closed({ kind: kind('audio'), minutes: INTEGER, isbn: { ...WORD, nullable: true } }, ['kind']),
      ],
    },
  },
  ['title'],
);
const world = served(
  specOf(
    {
      'GET /books listBooks': { parameters: inQuery({ q: TEXT, limit: { ...INTEGER, default: 5 } }) },
      'POST /books addBook': { parameters: inQuery({ notify: { type: 'boolean' } }), ...body(book) },
      'DELETE /books deleteBooks': { parameters: filters },
      'PATCH /books editBooks': { parameters: filters, ...body(object({ pages: INTEGER })) },
      'POST /books/purge purgeBooks': body(object({ filter: object({ tag: WORD, year: INTEGER }) })),
      'PATCH /books/{id} editBook': { parameters: [one], ...body({ ...book, required: undefined }) },
      'DELETE /books/{id} deleteBook': { parameters: [one, ...inQuery({ force: { type: 'boolean' } })] },
      'PUT /books/{id}/status setStatus': { parameters: [one, ...inQuery({ until: INTEGER })] },
      'POST /clearances addClearance': body(object({ year: INTEGER })),
      'POST /books:batchDelete dropBooks': body(object({ ids: listOf(INTEGER) })),
      'DELETE /copies dropCopies': body(object({ ids: listOf(INTEGER) }, ['ids'])),
      'DELETE /books/{id}/loans endLoans': { parameters: [one, ...inQuery({ reader: WORD })] },
    },
    { components: { schemas: { Sequel: object({ title: WORD, pages: INTEGER, sequel: ref('Sequel') }) } } },
  ),
);
const bodyOf = async (...call) => JSON.parse((await world.sent(...call)).text);

async function asking(answer, env = {}) {
  const session = await world.open(env, { dialog: () => answer });
  onTestFinished(() => session.close());
  return session;
}

describe('an optional property', () => {
  const deep = (leaf) => [1, 2, 3, 4, 5, 6, 7].reduce((sequel) => ({ title: 'S', sequel }), leaf);

  it.each([
    ['is left out where it cannot be blank', { pages: null, note: null, due: '', place: '' }, {}],
    ['is sent where it can', { note: '', lent: null, pages: '' }, { note: '', lent: null }],
    ['is left out inside an object', { place: { room: 'A', shelf: null } }, { place: { room: 'A' } }],
    ['takes with it an object that held nothing else', { place: { room: '', shelf: { row: null } } }, {}],
    ['is left out inside an item', { authors: [{ name: 'N', born: null }] }, { authors: [{ name: 'N' }] }],
    [
      "is left out inside a map's value, which stays",
      { copies: { a: { year: null } } },
      { copies: { a: {} } },
    ],
    [
      'is left out below what the listing shows',
      { sequel: deep({ title: 'T', pages: null }) },
      { sequel: deep({ title: 'T' }) },
    ],
    [
      'is left out of an object that came as text',
      { place: '{"room":"A","shelf":null}', pages: '7' },
      { place: { room: 'A' }, pages: 7 },
    ],
    [
      'is judged by the form of a union that is meant',
      { form: { kind: 'audio', minutes: null, isbn: null, grams: null } },
      { form: { kind: 'audio', isbn: null } },
    ],
  ])('%s', async (_, given, sent) => {
    expect(await bodyOf('add_book', { title: 'T', notify: null, ...given })).toEqual({ title: 'T', ...sent });
  });

  it('is left out of a query, and so is skip_items', async () => {
    expect((await world.sent('list_books', { q: null, limit: '', skip_items: null })).url).toBe('/books');
    expect((await world.sent('list_books', { q: '', limit: null, skip_items: '' })).url).toBe('/books?q=');
  });

  it.each([
    [{ title: null }, 'title: Invalid input: expected string, received null'],
    [{ title: '' }, 'title: Too small'],
    [{ authors: [{ name: null, born: null }] }, 'authors[0].name: Invalid input'],
    [{ authors: [null] }, 'authors[0]: '],
    [{ prices: { EUR: null } }, 'prices.EUR: '],
    [{ form: { kind: 'paper', gram: null } }, 'gram'],
    [{ titel: null }, 'Unknown argument "titel"'],
  ])('is not what %j holds, so that is refused', async (given, problem) => {
    const error = await world.refused('add_book', { title: 'T', pages: null, ...given });
    expect(error).toContain(problem);
    expect(error).not.toMatch(/pages:|born:/);
  });

  it.each([null, ''])('asks for a token when confirm_token is %j, and then takes one', async (blank) => {
    const args = { id: 4, force: blank };
    const { confirm_token } = await world.session.ok('delete_book', { ...args, confirm_token: blank });
    expect(world.app.seen).toEqual([]);
    expect((await world.sent('delete_book', { ...args, confirm_token })).url).toBe('/books/4');
  });

  it("is left out in search mode's tools, and in a batch behind them", async () => {
    const session = await asking(true, { APP_TOOL_MODE: 'search' });
    expect((await session.ok('search_tools', { query: 'books', limit: null })).matches).toBeGreaterThan(0);
    expect((await world.sent('call_read_tool', { name: 'list_books', arguments: null }, session)).url).toBe(
      '/books',
    );
    const calls = [{ tool: 'add_book', arguments: { title: 'T', pages: null } }];
    const batch = { name: 'batch', arguments: { calls, dry_run: null, confirm_token: '' } };
    expect(await bodyOf('call_write_tool', batch, session)).toEqual({ title: 'T' });
  });
});

describe('a write on a collection', () => {
  it.each([
    ['delete_books', { tag: null, year: null, ids: null }, 'tag, year, ids'],
    ['delete_books', { tag: '' }, 'tag'],
    ['delete_books', { tag: ' ', ids: [] }, 'tag, ids'],
    ['delete_books', { ids: '[]' }, 'ids'],
    ['edit_books', { year: '', pages: 3 }, 'year'],
    ['purge_books', { filter: { tag: '', year: null } }, 'filter.tag, filter.year'],
    ['purge_books', { filter: {} }, 'filter'],
    ['drop_books', { ids: [] }, 'ids'],
    ['end_loans', { id: 4, reader: null }, 'reader'],
  ])('is refused when every selector is blank: %s %j', async (tool, args, names) => {
    const problem = `every selector is empty (${names})`;
    expect(await world.refused(tool, args)).toContain(problem);
    expect(await world.refused('batch', { calls: [{ tool, arguments: args }] })).toContain(problem);
  });

  it('is told to leave its selectors out only where it can', async () => {
    expect(await world.refused('drop_books', { ids: [] })).toContain('leave them out');
    expect(await world.refused('drop_copies', { ids: [] })).toMatch(/Give one a value.$/);
  });

  it('says in the question and in the result which selectors are blank', async () => {
    const session = await asking(true);
    const { warnings } = await session.ok('delete_books', { tag: null, year: 1999 });
    const warning = 'Given empty, and so possibly not narrowing which records this covers: tag.';
    expect(session.questions).toEqual([expect.stringContaining(warning)]);
    expect(warnings).toEqual([warning]);
    expect(world.app.seen.map(({ url }) => url)).toEqual(['/books?year=1999']);
  });

  it('asks about a blank selector where it would not ask otherwise, in a batch too', async () => {
    const session = await asking(false);
    const args = { filter: { tag: null, year: 1999 } };
    await session.fails('purge_books', args);
    await session.fails('batch', { calls: [{ tool: 'purge_books', arguments: args }] });
    expect(session.questions).toEqual(Array(2).fill(expect.stringContaining('covers: filter.tag.')));
    expect(world.app.seen).toEqual([]);
  });

  it('still covers all when no selector is given', async () => {
    expect((await world.sent('delete_books', {}, await asking(true))).url).toBe('/books');
  });

  it('is not what a create is, or a write to a part of one record', async () => {
    expect(await bodyOf('add_clearance', { year: null })).toEqual({});
    expect((await world.sent('set_status', { id: 4, until: null })).url).toBe('/books/4/status');
  });
});

describe('an update with no read of its record', () => {
  const args = { id: 4, title: 'T', pages: null, note: '', lent: null };
  const warning = 'Given empty, which may erase what is stored: note, lent.';

  it('asks about the blanks that it would send', async () => {
    const session = await asking(false);
    await session.fails('edit_book', args);
    expect(session.questions).toEqual([expect.stringContaining(warning)]);
    expect(world.app.seen).toEqual([]);
  });

  it('sends them with a warning where nobody can be asked', async () => {
    expect((await world.session.ok('edit_book', args)).warnings).toEqual([expect.stringContaining(warning)]);
    expect(JSON.parse(world.app.seen[0].text)).toEqual({ title: 'T', note: '', lent: null });
  });

  it('clears one field with no question, when the call says nothing else', async () => {
    expect(await bodyOf('edit_book', { id: 4, lent: null }, await asking(false))).toEqual({ lent: null });
  });
});

describe('with nullMeansAbsent', () => {
  const spec = specOf({
    'PATCH /books/{id} editBook': { parameters: [one], ...body({ ...book, required: undefined }) },
    'DELETE /books deleteBooks': { parameters: filters },
  });
  const lenient = served(spec, { overrides: { 'server.yaml': { unlisted: 'tool', nullMeansAbsent: true } } });

  it('a null is left out even where it is allowed, and is still no selector', async () => {
    const result = await lenient.session.ok('edit_book', { id: 4, title: 'T', lent: null });
    expect([lenient.app.seen[0].text, result.warnings]).toEqual(['{"title":"T"}', undefined]);
    expect(await lenient.refused('delete_books', { tag: null })).toContain('every selector is empty');
  });
});

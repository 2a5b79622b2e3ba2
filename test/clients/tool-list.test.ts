import { describe, expect, it, onTestFinished } from 'vitest';
import { body, INTEGER, listOf, object, ref, served, specOf, TEXT } from '../any-spec/support.js';
import { APPS, open } from '../every-app/apps.js';
import { refusalsOf } from '../support/client-rules.js';
import { strictValidator } from '../support/values.js';

const OPEN = { type: 'object', additionalProperties: {} };
const NULL = { type: 'null' };
const said = (schema, description) => ({ ...schema, description });
const bytesOf = (tools) =>
  Buffer.byteLength(
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
  );

describe.each(APPS)('the list of $name', (app) => {
  async function listed(settings) {
    const standIn = await app.startStandIn();
    const prefixed = Object.entries(settings).map(([key, value]) => [
      `${app.name.toUpperCase()}_${key}`,
      value,
    ]);
    const session = await open(app, standIn, Object.fromEntries(prefixed));
    onTestFinished(() => Promise.all([session.close(), standIn.close()]));
    return session.tools;
  }

  it.each([
    [{}, 22_000],
    [{ ALLOW_TOOLS: 'classic' }, 22_000],
    [{ READ_ONLY: 'true' }, 22_000],
    [{ TOOL_MODE: 'search' }, 4000],
  ])('suits every client with %j, in under %i bytes', async (settings, most) => {
    const tools = await listed(settings);
    expect(tools.length).toBeGreaterThan(3);
    expect(tools.flatMap(refusalsOf)).toEqual([]);
    expect(bytesOf(tools)).toBeLessThan(most);
    // VS Code cuts a name at 46 characters if the server's own is long, and Codex strips a larger schema.
    expect(tools.filter(({ name }) => name.length > 46)).toEqual([]);
    expect(tools.filter(({ inputSchema }) => JSON.stringify(inputSchema).length > 4000)).toEqual([]);
  });
});

/** What a spec writes, what is listed, a value that is sent, and one that only the full schema forbids. */
const FORMS = {
  numeric_enum: [{ type: 'integer', enum: [1, 2] }, said(INTEGER, 'One of 1, 2.'), 2, 3],
  empty_choice: [{ ...TEXT, enum: ['a', ''] }, said(TEXT, 'One of "a", "".'), '', 'b'],
  lookaround: [
    said({ ...TEXT, pattern: '^(?!admin)' }, 'A login'),
    said(TEXT, 'A login. Matches /^(?!admin)/.'),
    'ann',
    'admin',
  ],
  date: [{ ...TEXT, format: 'date' }, said(TEXT, 'Format: date.'), '2024-05-31', 'May'],
  exclusive: [
    { type: 'number', exclusiveMinimum: 0, multipleOf: 0.5, default: 1 },
    { type: 'number', minimum: 0, description: 'Default 1. Above 0. A multiple of 0.5.' },
    1.5,
    0,
  ],
  wide: [
    { ...INTEGER, exclusiveMinimum: 0, maximum: 2 ** 40 },
    { ...INTEGER, minimum: 1, description: `Its maximum is ${2 ** 40}.` },
    2 ** 40,
    2 ** 41,
  ],
  nullable: [
    said({ type: ['integer', 'null'] }, 'A count.'),
    { anyOf: [said({ type: 'number' }, 'A count. An integer.'), NULL] },
    null,
    1.5,
  ],
  short_list: [
    { ...listOf(TEXT), maxItems: 2, uniqueItems: true },
    said(listOf(TEXT), 'Up to 2. No duplicates.'),
    ['a', 'b'],
    ['a', 'a'],
  ],
  no_items: [
    { type: 'array', maxItems: 4 },
    said(listOf({ anyOf: expect.arrayContaining([TEXT, OPEN, NULL]) }), 'Up to 4.'),
    [1, 'a', { b: [[[null]]] }, [true]],
    [1, 2, 3, 4, 5],
  ],
  closed: [
    { ...object({ a: TEXT }), additionalProperties: false },
    { type: 'object', properties: { a: TEXT } },
    { a: 'x' },
    { b: 'x' },
  ],
  bare: [{ type: 'object', minProperties: 1 }, said(OPEN, 'Must fit {"minProperties":1}.'), { a: 1 }, {}],
  odd_key: [
    object({ a: TEXT, '@type': TEXT }, ['@type']),
    { ...OPEN, properties: { a: TEXT }, description: 'Also takes "@type" (required).' },
    { '@type': 'x' },
    { '@type': true },
  ],
  either: [
    { ...object({ a: TEXT, b: TEXT }), anyOf: [{ required: ['a'] }, { required: ['b'] }] },
    said(object({ a: TEXT, b: TEXT }), 'Must fit {"anyOf":[{"required":["a"]},{"required":["b"]}]}.'),
    { b: 'x' },
    {},
  ],
  labelled: [
    {
      oneOf: [
        { const: 'a', title: 'All' },
        { const: 'n', title: 'None' },
        { const: 0, title: 'Unknown' },
      ],
    },
    {
      anyOf: [
        said({ ...TEXT, enum: ['a', 'n'] }, '"a": All. "n": None. 0: Unknown'),
        said({ type: 'number' }, 'An integer. Only 0.'),
      ],
    },
    0,
    1,
  ],
};

describe('a server made from a spec', () => {
  const fields = (count, schema) =>
    object(Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, schema])));
  const words = (count) => ({ ...TEXT, enum: Array.from({ length: count }, (_, index) => `w${index}`) });
  const takes = (value) => body(object({ value }, ['value']));
  const LONG = `${'Some words. '.repeat(100)}The end.`;
  const schemas = {
    Node: object({ size: INTEGER, children: listOf(ref('Node')) }, ['size']),
    Lists: {
      anyOf: [TEXT, ...Array.from({ length: 30 }, (_, minItems) => ({ ...listOf(ref('Lists')), minItems }))],
    },
    // Written out, this would have 20^8 fields.
    ...Object.fromEntries(
      Array.from({ length: 8 }, (_, level) => [
        `Wide${level}`,
        fields(20, level < 7 ? ref(`Wide${level + 1}`) : INTEGER),
      ]),
    ),
  };
  const world = served(
    specOf(
      {
        ...Object.fromEntries(
          Object.entries(FORMS).map(([name, [written]]) => [`POST /${name} ${name}`, takes(written)]),
        ),
        'POST /tree tree': takes(ref('Node')),
        'POST /huge huge': takes(ref('Wide0')),
        'POST /lists lists': takes(ref('Lists')),
        'POST /open open': body({ ...object({ a: TEXT }), additionalProperties: true }),
        'POST /bulk bulk': takes(listOf(fields(100, said(TEXT, 'Long words. '.repeat(20))))),
        'POST /choices choices': body(fields(6, words(200))),
        'POST /anything anything': { ...takes({}), description: LONG },
        'POST /secret secret': body(object({ pin: { ...TEXT, format: 'password' }, note: TEXT })),
      },
      { openapi: '3.1.0', components: { schemas } },
    ),
    { overrides: { 'secret.yaml': { operation: 'secret', confirm: { message: 'Open the safe?' } } } },
  );
  const listedValue = (name) => world.tool(name).inputSchema.properties.value;
  const admits = (name, args) => strictValidator().validate(world.tool(name).inputSchema, args);
  const sentValue = async (name, value) => JSON.parse((await world.sent(name, { value })).text).value;
  const tree = (depth, size) => (depth === 0 ? { size } : { size: 1, children: [tree(depth - 1, size)] });

  it('suits every client', () => {
    expect(world.session.tools.flatMap(refusalsOf)).toEqual([]);
  });

  it.each(Object.entries(FORMS))('lists %s plainly, and checks it in full', async (name, form) => {
    const [, listed, good, bad] = form;
    expect(listedValue(name)).toEqual(listed);
    expect([admits(name, { value: good }), admits(name, { value: bad })]).toEqual([true, true]);
    expect(await sentValue(name, good)).toEqual(good);
    expect(await world.refused(name, { value: bad })).toContain('value');
  });

  it('writes a recursive schema twice, and then names its fields', () => {
    const node = (child) => object({ size: INTEGER, children: listOf(child) }, ['size']);
    expect(listedValue('tree')).toEqual(node(node(said(OPEN, 'Fields: "size" (required), "children".'))));
  });

  it('sends, converts and checks a value below what is written', async () => {
    expect(admits('tree', { value: tree(9, 5) })).toBe(true);
    expect(await sentValue('tree', tree(9, 5))).toEqual(tree(9, 5));
    expect(await sentValue('tree', tree(9, '5'))).toEqual(tree(9, 5));
    expect(await world.refused('tree', { value: tree(9, 'big') })).toContain(
      `value${'.children[0]'.repeat(9)}.size`,
    );
  });

  it('writes fewer levels of a schema that would be too large', async () => {
    const deep = (levels, leaf) => (levels === 0 ? leaf : { f3: deep(levels - 1, leaf) });
    expect(JSON.stringify(listedValue('huge')).length).toBeLessThan(21_000);
    expect(listedValue('huge').properties.f19).toEqual(said(OPEN, expect.stringContaining('"f19"')));
    expect(await sentValue('huge', deep(8, 1))).toEqual(deep(8, 1));
    expect(await world.refused('huge', { value: deep(8, 'a') })).toContain('value.f3.f3');
  });

  it("keeps the fields of a list's records, though they take more room than deeper ones get", () => {
    expect(Object.keys(listedValue('bulk').items.properties)).toHaveLength(100);
  });

  it('stays small where a union holds itself in many ways', async () => {
    expect(JSON.stringify(listedValue('lists')).length).toBeLessThan(41_000);
    expect(await sentValue('lists', ['a', ['b']])).toEqual(['a', ['b']]);
  });

  it("names the choices that are over a tool's limit in the description", async () => {
    const { f4, f5 } = world.tool('choices').inputSchema.properties;
    expect([f4, f5]).toEqual([words(200), said(TEXT, expect.stringMatching(/^One of "w0", .*"w199"\.$/))]);
    expect(await world.refused('choices', { f5: 'w200' })).toContain('f5');
  });

  it.each([['8'], [8], [false], [null], [{ a: [[[1]]] }], [[[1, 2], [{}]]]])(
    'lists every type for an untyped value, and sends %j as it is',
    async (value) => {
      expect(admits('anything', { value })).toBe(true);
      expect(await sentValue('anything', value)).toEqual(value);
    },
  );

  it('sends an untyped value whose lists are nested deeper than a listing can say', async () => {
    expect(admits('anything', { value: [[[1]]] })).toBe(false);
    expect(await sentValue('anything', [[[1]]])).toEqual([[[1]]]);
  });

  it('goes on with a long description in the schema', () => {
    const { description, inputSchema } = world.tool('anything');
    expect(`${description}${inputSchema.description}`.replace('……', ' ')).toBe(LONG);
  });

  it('keeps a password out of a question, although the list does not mark it', async () => {
    const session = await world.open({}, { dialog: () => true });
    onTestFinished(session.close);
    await session.ok('secret', { pin: 'open-sesame', note: 'plain-words' });
    expect(session.questions).toEqual([expect.stringContaining('plain-words')]);
    expect(session.questions[0]).not.toContain('open-sesame');
  });

  it('leaves the root open where the body is', async () => {
    expect(world.tool('open').inputSchema).toMatchObject({ ...OPEN, properties: { a: TEXT } });
    expect(world.tool('tree').inputSchema).not.toHaveProperty('additionalProperties');
    expect(JSON.parse((await world.sent('open', { a: 'x', other: [1] })).text)).toEqual({
      a: 'x',
      other: [1],
    });
  });

  it("leaves the arguments of a batch's calls open", () => {
    expect(world.tool('batch').inputSchema.properties.calls.items.properties.arguments).toEqual(OPEN);
  });

  it("leaves search mode's arguments open, and checks them as the tool's own", async () => {
    const session = await world.open({ APP_TOOL_MODE: 'search' });
    onTestFinished(session.close);
    expect(session.tools.flatMap(refusalsOf)).toEqual([]);
    for (const { inputSchema } of session.tools.slice(2, 4))
      expect(inputSchema.properties.arguments).toMatchObject(OPEN);
    const call = (size) => ({ name: 'tree', arguments: { value: tree(4, size) } });
    const { text } = await world.sent('call_write_tool', call('5'), session);
    expect(JSON.parse(text)).toEqual({ value: tree(4, 5) });
    expect(await session.fails('call_write_tool', call('big'))).toContain('.size');
    expect(await session.fails('call_write_tool', { name: 'tree', value: {} })).toContain('Unknown argument');
  });
});

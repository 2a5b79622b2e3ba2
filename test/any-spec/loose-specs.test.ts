// What published specs leave unsaid, or say in a roundabout way.
import { describe, expect, it, onTestFinished } from 'vitest';
import { describeSpec } from '../support/generated.js';
import { scripted } from './scripted.js';
import {
  body,
  content,
  INTEGER,
  listOf,
  object,
  parameter,
  ref,
  replies,
  served,
  specOf,
  TEXT,
} from './support.js';

async function described(spec, overrides?) {
  const result = await describeSpec(spec, overrides);
  onTestFinished(result.remove);
  return result;
}

describe('a body offered as */* and as a named type', () => {
  const offering = (schema) => ({
    requestBody: {
      required: true,
      content: { ...content(schema, '*/*'), ...content(schema, 'text/markdown') },
    },
  });
  const world = served(
    specOf({
      'POST /text text': offering(TEXT),
      'POST /bare bare': offering(undefined),
      'POST /fields fields': offering(object({ text: TEXT })),
    }),
  );

  it.each(['text', 'bare'])('goes as that type, unquoted, from the tool %s', async (tool) => {
    expect(await world.sent(tool, { body: '# hi' })).toMatchObject({
      text: '# hi',
      headers: { 'content-type': 'text/markdown' },
    });
  });

  it('goes as JSON when it has fields', async () => {
    expect((await world.sent('fields', { text: '# hi' })).text).toBe('{"text":"# hi"}');
  });
});

describe('a server URL with no scheme and no leading slash', () => {
  const servedFrom = (url) => specOf({ 'GET /birds listBirds': {} }, { servers: [{ url }] });
  const world = served(servedFrom('todo'));
  const overridden = served(servedFrom('todo'), {
    overrides: { 'server.yaml': { unlisted: 'tool', basePath: '/api/' } },
  });

  it('is taken as a path, with a warning at its line that names both ways out', async () => {
    expect((await world.sent('list_birds')).url).toBe('/todo/birds');
    expect(world.server.diagnostics.all).toMatchObject([
      {
        code: 'unclear-server',
        place: { excerpt: expect.stringContaining('todo') },
        hint: expect.stringMatching(/APP_BASE_PATH.*basePath/),
      },
    ]);
  });

  it.each([
    ['/', '/birds'],
    ['/v2', '/v2/birds'],
  ])('gives way to APP_BASE_PATH=%s', async (APP_BASE_PATH, url) => {
    const { ok, seen } = await scripted(world, undefined, { APP_BASE_PATH });
    await ok('list_birds');
    expect(seen[0].url).toBe(url);
  });

  it('gives way to basePath in server.yaml, which ends the warning', async () => {
    expect((await overridden.sent('list_birds')).url).toBe('/api/birds');
    expect(overridden.server.diagnostics.all).toEqual([]);
  });

  it.each([
    ['localhost:8080', '', 1],
    ['birds:8080/api', '/api', 1],
    ['birds.example/api', '/api', 1],
    ['api/v1', '/api/v1', 1],
    ['/api', '/api', 0],
    ['./api', '/api', 0],
    ['{address}/api', '/api', 0],
    ['https://birds.example:8443/api', '/api', 0],
  ])('reads %s as the base path "%s", with %i warnings', async (url, basePath, count) => {
    const { model, diagnostics } = await described(servedFrom(url));
    expect(model.info.api.basePath).toBe(basePath);
    expect(diagnostics.all.filter(({ code }) => code === 'unclear-server')).toHaveLength(count);
  });
});

describe('a schema that refers to nothing', () => {
  const spec = specOf(
    {
      'GET /birds listBirds': {
        parameters: [parameter('query', 'sort', ref('Lost')), parameter('query', 'limit', INTEGER)],
        ...replies(listOf(ref('Lost'))),
      },
      'POST /birds addBird': body(object({ bird: { allOf: [ref('Lost'), ref('Named')] } })),
    },
    { components: { schemas: { Named: { ...object({ name: TEXT }), additionalProperties: false } } } },
  );
  const world = served(spec);

  it('leaves its value unchecked, with a warning, and the others checked', async () => {
    expect((await world.sent('list_birds', { sort: 'name' })).url).toBe('/birds?sort=name');
    expect(await world.refused('list_birds', { limit: 'many' })).toContain('limit');
    expect(world.server.diagnostics.all).toContainEqual(
      expect.objectContaining({
        code: 'schema-not-enforced',
        message: expect.stringMatching(/Lost.*nothing/),
      }),
    );
  });

  it('leaves an object that extends it open to the fields that were lost', async () => {
    const bird = { name: 'wren', wings: 2 };
    expect(JSON.parse((await world.sent('add_bird', { bird })).text)).toEqual({ bird });
    expect(await world.refused('add_bird', { bird: { name: [] } })).toContain('bird.name');
  });

  it('skips the operation when it is in a reply that an allowlist might have covered', async () => {
    const { model } = await described(spec, {
      'server.yaml': { unlisted: 'tool', redact: { Named: ['name'] } },
    });
    expect(model.skipped).toEqual(['GET /birds']);
  });
});

describe('a oneOf parent whose children extend it', () => {
  const parent = (...children) => ({ ...object({ kind: TEXT }, ['kind']), oneOf: children.map(ref) });
  const child = (base, field) => ({ allOf: [ref(base), object({ [field]: INTEGER }, [field])] });
  const family = {
    Plain: parent('PlainCat', 'PlainDog'),
    PlainDog: child('Plain', 'barks'),
    Bare: parent('BareCat', 'BareDog'),
    BareDog: { allOf: [ref('Bare')] },
    Only: parent('OnlyCat'),
    Self: parent('Self', 'SelfCat'),
    Deep: parent('DeepMammal', 'DeepFish'),
    DeepMammal: { oneOf: [ref('DeepCat'), ref('DeepDog')] },
    DeepDog: child('Deep', 'barks'),
    DeepFish: child('Deep', 'fins'),
  };
  const names = ['Plain', 'Bare', 'Only', 'Self', 'Deep'];
  const schemas = {
    ...family,
    ...Object.fromEntries(names.map((name) => [`${name}Cat`, child(name, 'lives')])),
  };
  const world = served(
    specOf(
      Object.fromEntries(
        names.map((name) => [`POST /${name} ${name}`, { ...body(ref(name)), ...replies(ref(name)) }]),
      ),
      { components: { schemas } },
    ),
  );

  it.each(names.map((name) => name.toLowerCase()))(
    "is a tool with its subtypes' fields: %s",
    async (tool) => {
      expect(JSON.stringify(world.tool(tool).inputSchema)).toContain('"lives"');
      const cat = { kind: 'cat', lives: 9 };
      expect(JSON.parse((await world.sent(tool, { body: cat })).text)).toEqual(cat);
      expect(await world.refused(tool, { body: { lives: 9 } })).toContain('kind');
    },
  );

  it.each(['plain', 'only', 'deep'])('refuses a value that is none of the subtypes: %s', async (tool) => {
    expect(await world.refused(tool, { body: { kind: 'cat', lives: 'nine' } })).toContain('lives');
  });
});

describe("OpenAPI 3.2's cookie style", () => {
  const styled = (place, name, schema) => parameter(place, name, schema, { style: 'cookie' });
  const parameters = [
    styled('cookie', 'greeting', TEXT),
    styled('cookie', 'colour', listOf(TEXT)),
    styled('cookie', 'rgb', object({ R: INTEGER, G: INTEGER })),
    parameter('cookie', 'form'),
    styled('query', 'misplaced', TEXT),
  ];
  const world = served(specOf({ 'GET /birds listBirds': { parameters } }, { openapi: '3.2.0' }));

  it.each([
    [{ greeting: 'Hello%2C world!' }, 'greeting=Hello%2C world!'],
    [{ colour: ['blue', 'black'] }, 'colour=blue; colour=black'],
    [{ rgb: { R: 100, G: 200 } }, 'R=100; G=200'],
    [{ form: 'a b' }, 'form=a%20b'],
  ])('sends %j as %s', async (args, cookie) => {
    expect((await world.sent('list_birds', args)).headers.cookie).toBe(cookie);
  });

  it('lets no value add a cookie or a query parameter', async () => {
    expect(await world.refused('list_birds', { greeting: 'a; admin=1' })).toContain('cannot hold ";"');
    expect((await world.sent('list_birds', { misplaced: 'a&b=1' })).url).toBe('/birds?misplaced=a%26b%3D1');
  });
});

it("passes on a success's declared headers, but none that may hold a credential or frames the message", async () => {
  const names = 'X-Rate-Limit X-Author X-Next-Page-Token Set-Cookie X-Auth-Token X-Api-Key Content-Length';
  const headers = {
    ...Object.fromEntries(names.split(' ').map((name) => [name, { schema: TEXT }])),
    'X-Pin': { $ref: '#/components/headers/Pin' },
  };
  const responses = {
    200: { description: 'ok', headers },
    429: { description: 'busy', headers: { 'X-Wait': { schema: TEXT } } },
  };
  const components = { headers: { Pin: { schema: { ...TEXT, format: 'password' } } } };
  const { model } = await described(specOf({ 'GET /birds': { responses } }, { components }));
  expect(model.operations[0].endpoint.reply.headers).toEqual([
    'x-rate-limit',
    'x-author',
    'x-next-page-token',
  ]);
});

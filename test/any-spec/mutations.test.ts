import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { emitFolder } from '../../generator/generate.js';
import { describeSpec } from '../support/generated.js';
import { BINARY, body, INTEGER, listOf, object, parameter, ref, replies, specOf, TEXT } from './support.js';

const SEED = Number(process.env.SEED ?? 7);
const RUNS = Number(process.env.RUNS ?? 40);
/** Emitting costs far more than reading, so only some of the specs that are accepted go on to it. */
const EMITTED = 3;

const schemas = {
  Book: object(
    {
      id: { ...INTEGER, readOnly: true, minimum: 1 },
      title: { ...TEXT, pattern: '^a', enum: ['a', 'ab'], default: 'a', description: 'Its title.' },
      pin: { ...TEXT, writeOnly: true, nullable: true },
      sequels: listOf(ref('Book')),
    },
    ['title'],
  ),
  Novel: { allOf: [ref('Book'), { oneOf: [object({ a: TEXT }), { additionalProperties: INTEGER }] }] },
};

const OPENAPI = specOf(
  {
    'GET /books/{id} getBook': {
      tags: ['books'],
      parameters: [
        { $ref: '#/components/parameters/Id' },
        parameter('query', 'q', listOf(TEXT), { style: 'form' }),
      ],
      ...replies(ref('Book')),
    },
    'POST /books addBook': {
      ...body(ref('Novel')),
      security: [{ oauth: ['write'] }],
      servers: [{ url: '/v2' }],
    },
    'DELETE /covers': body(object({ file: BINARY }), 'multipart/form-data', {
      encoding: { file: { contentType: 'image/png' } },
    }),
  },
  {
    servers: [{ url: 'https://{host}/v1', variables: { host: { default: 'shelf.example' } } }],
    security: [{ key: [] }],
    components: {
      schemas,
      parameters: { Id: parameter('path', 'id', INTEGER) },
      securitySchemes: {
        key: { type: 'apiKey', in: 'header', name: 'X-Key' },
        oauth: {
          type: 'oauth2',
          flows: { clientCredentials: { tokenUrl: '/token', scopes: { write: '' } } },
        },
      },
    },
  },
);

const responses = { 200: { description: 'ok', schema: ref('Book') } };
const SWAGGER = {
  swagger: '2.0',
  info: OPENAPI.info,
  host: 'shelf.example',
  basePath: '/v1',
  schemes: ['https'],
  produces: ['application/json'],
  securityDefinitions: { key: { type: 'oauth2', flow: 'application', tokenUrl: '/token', scopes: {} } },
  definitions: schemas,
  paths: {
    '/books/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, ...INTEGER }],
      put: { parameters: [{ name: 'book', in: 'body', schema: ref('Novel') }], responses },
      post: {
        parameters: [{ name: 'tags', in: 'formData', ...listOf(TEXT), collectionFormat: 'csv' }],
        responses,
      },
    },
  },
};

const JUNK = [
  ...[
    undefined,
    null,
    true,
    false,
    0,
    -1,
    1e308,
    '',
    'x',
    '{',
    '__proto__',
    'http://[',
    [],
    [null],
    [[]],
    ['x'],
    {},
  ],
  ...[{ toString: 1 }, [{ toString: 1 }], { type: 'array' }, { not: {} }],
  ...['#', '#/paths', '#/info/title', '#/%', 'missing.yaml', 5].map(($ref) => ({ $ref })),
  ...['Book', 'Novel'].map(ref),
];

function placesIn(value, path = []) {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return children.flatMap(([key, child]) => [[...path, key], ...placesIn(child, [...path, key])]);
}

/** The spec with up to three of its values replaced or removed. */
function withJunk(spec) {
  const change = fc.tuple(fc.constantFrom(...placesIn(spec)), fc.constantFrom(...JUNK));
  return fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
    const copy = JSON.parse(JSON.stringify(spec));
    for (const [path, junk] of changes.toSorted(([a], [b]) => b.length - a.length)) {
      path.slice(0, -1).reduce((holder, key) => holder[key], copy)[path.at(-1)] = structuredClone(junk);
    }
    const text = JSON.stringify(copy, null, 1);
    return { changes, text: spec.swagger ? text.replaceAll('components/schemas', 'definitions') : text };
  });
}

function withDamagedText(spec) {
  const text = JSON.stringify(spec, null, 1);
  return fc
    .tuple(
      fc.nat(text.length),
      fc.nat(40),
      fc.constantFrom('', '"', '\t', '&a ', '*a', '\n---\n', '!!x ', '\0', '? '),
    )
    .map(([at, length, put]) => ({
      changes: [at, length, put],
      text: text.slice(0, at) + put + text.slice(at + length),
    }));
}

it.each([
  ['an OpenAPI spec with junk values', withJunk(OPENAPI)],
  ['a Swagger spec with junk values', withJunk(SWAGGER)],
  ['a spec with damaged text', withDamagedText(OPENAPI)],
])('%s gives a server or a diagnostic with a place, never a crash', async (_, mutants) => {
  const crashes = [];
  let [accepted, diagnosed] = [0, 0];
  for (const { changes, text } of fc.sample(mutants, { seed: SEED, numRuns: RUNS, unbiased: true })) {
    try {
      const { model, diagnostics, folder, remove } = await describeSpec(text);
      remove();
      const printed = formatDiagnostics(diagnostics.all);
      if (printed !== '') diagnosed++;
      expect(printed).toMatch(/^$|spec\.yaml:\d+:\d+: /);
      expect(printed).not.toMatch(/\n\s+at .*:\d+/);
      if (!diagnostics.failed && accepted++ < EMITTED) await emitFolder([model], folder, false);
    } catch (error) {
      crashes.push(`${JSON.stringify(changes)}: ${error.stack.split('\n', 3).join(' ')}`);
    }
  }
  expect(crashes).toEqual([]);
  expect(Math.min(accepted, diagnosed)).toBeGreaterThan(0);
});

it.each([
  ['a collectionFormat', SWAGGER, '"csv"'],
  ['a media type', { ...SWAGGER, consumes: ['marked'] }, '"marked"'],
  ['a scope', OPENAPI, '"write"'],
  ['a type', OPENAPI, '"integer"'],
])('%s that cannot be turned into text gives a diagnostic', async (_, spec, written) => {
  const text = JSON.stringify(spec).replace(written, '[[{"toString":1}]]');
  const { diagnostics, remove } = await describeSpec(text);
  remove();
  expect(diagnostics.all.map(({ code }) => code)).toContain('invalid-spec');
});

import { expect, test } from 'vitest';
import { checkerFor } from './spec-check.js';

const json = (schema) => ({ content: { 'application/json': { schema } } });
const { problems } = checkerFor({
  servers: [{ url: 'http://localhost:9090/api' }],
  paths: {
    '/items/{id}': {
      get: {
        responses: {
          200: json({ $ref: '#/components/schemas/Item' }),
          '4XX': { $ref: '#/components/responses/No' },
        },
      },
      delete: { responses: { 204: {} } },
    },
    '/items/all': { get: { responses: { 200: json({ type: 'array' }) } } },
  },
  components: {
    schemas: { Item: { type: 'object', required: ['id'], properties: { id: { type: 'integer' } } } },
    responses: { No: json({ type: 'object', required: ['detail'] }) },
  },
});
const good = {
  method: 'GET',
  url: '/api/items/1?x=1',
  status: 200,
  contentType: 'application/json',
  body: { id: 1 },
};

test.each([
  ['a record', {}],
  [
    'a whole URL and a charset',
    { url: 'http://127.0.0.1:1/api/items/1', contentType: 'application/json; a=b' },
  ],
  ['a literal route beside a parameter', { url: '/api/items/all', body: [] }],
  ['a shared response for a status range', { status: 404, body: { detail: 'gone' } }],
  ['an empty reply', { method: 'DELETE', status: 204, contentType: undefined, body: '' }],
])('%s passes', (_, change) => {
  expect(problems({ ...good, ...change })).toEqual([]);
});

test.each([
  [{ body: { id: 'one' } }, 'body/id must be integer'],
  [{ status: 404 }, "required property 'detail'"],
  [{ url: '/items/1' }, 'no such operation'],
  [{ method: 'PUT' }, 'no such operation'],
  [{ status: 500 }, 'no such status'],
  [{ contentType: 'text/html' }, 'no media type "text/html"'],
  [{ method: 'DELETE', status: 204 }, 'no body'],
])('%j is a problem', (change, text) => {
  expect(problems({ ...good, ...change })).toEqual([expect.stringContaining(text)]);
});

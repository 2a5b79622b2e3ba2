import { readFileSync } from 'node:fs';
import SwaggerParser from '@apidevtools/swagger-parser';
import { expect, test } from 'vitest';
import { specChecker } from '../support/spec-check.js';

const exchanges = readFileSync(new URL('fixtures/exchanges.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const checker = specChecker('linkding');

/** Recordings of requests that no operation describes. */
const OUTSIDE_THE_API = new Set([
  'health needs no token',
  'API root is an empty object',
  'missing trailing slash on GET redirects',
  'missing trailing slash on POST redirects and creates nothing',
  'unknown route is an HTML 404',
  'GET on archive',
  'tags cannot be renamed',
  'profile is read-only',
]);

function problemsOf({ request, response }) {
  // Two recordings come from an instance that is installed under /linkding.
  return checker.problems({
    method: request.method,
    url: request.path.replace(/^\/linkding/, ''),
    ...response,
  });
}

test('the spec is valid OpenAPI', async () => {
  const spec = await SwaggerParser.validate('specs/linkding.yaml');
  expect(spec.info.title).toBe('Linkding');
});

test('every recorded reply of Linkding 1.46.2 fits the spec', () => {
  const described = exchanges.filter(
    ({ name }) => !OUTSIDE_THE_API.has(name) && name !== 'context path instance: unprefixed route',
  );
  expect(described).toHaveLength(161);
  expect(described.flatMap(problemsOf)).toEqual([]);
});

test('the spec has no operation that Linkding was seen to lack', () => {
  for (const exchange of exchanges.filter(({ name }) => OUTSIDE_THE_API.has(name))) {
    expect(problemsOf(exchange)).toEqual([expect.stringContaining('no such operation')]);
  }
});

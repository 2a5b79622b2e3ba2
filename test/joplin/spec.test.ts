import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { specChecker } from '../support/spec-check.js';

const exchanges = readFileSync(new URL('fixtures/exchanges.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const checker = specChecker('joplin');
const problemsOf = ({ request, response }) =>
  checker.problems({ method: request.method, url: request.path, ...response });

/** Requests that the spec rules out, recorded to show what Joplin does with them. */
const outsideTheSpec = new Set([
  'unknown route',
  'services route',
  'PATCH is not supported',
  'detach with an empty note id',
  'DELETE on an invented sub-path deletes the note itself',
  'POST on an invented sub-path creates a note',
  'an empty id lists instead',
  'a note has no revisions sub-route',
]);
const isOutside = ({ name, request }) => outsideTheSpec.has(name) || request.query?.as_tree !== undefined;

test('every recorded reply to a request that the spec allows fits the spec', () => {
  const allowed = exchanges.filter((exchange) => !isOutside(exchange));
  expect(allowed.length).toBeGreaterThan(250);
  expect(allowed.flatMap(problemsOf)).toEqual([]);
});

test('each exchange that is set aside really departs from the spec', () => {
  const fitting = exchanges.filter((exchange) => isOutside(exchange) && problemsOf(exchange).length === 0);
  expect(fitting.map(({ name }) => name)).toEqual([]);
});

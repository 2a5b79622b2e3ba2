import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { specChecker } from '../support/spec-check.js';

const checker = specChecker('linkwarden');
const replies = readFileSync(new URL('fixtures/exchanges.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map(({ request, response }) => ({ method: request.method, url: request.path, ...response }));

const answered = replies.filter(({ status }) => status !== null);
const nameOf = ({ method, url }) => `${method} ${url}`;

// Routes for visitors without a token, API version 2, and two requests that are wrong on purpose.
const outsideTheSpec = /^GET \/api\/(v1\/public\/|v2\/|v1\/nothing-here)|^DELETE \/api\/v1\/archives\//;

describe('the Linkwarden spec', () => {
  it('describes every recorded reply of its routes', () => {
    const described = answered.filter((reply) => !outsideTheSpec.test(nameOf(reply)));
    expect(described).toHaveLength(203);
    expect(described.flatMap(checker.problems)).toEqual([]);
  });

  it('offers none of the methods that the app leaves unanswered', () => {
    const hanging = replies.filter(({ status, url }) => status === null && url !== '/api/v1/links/archive');
    expect(hanging.flatMap(checker.problems)).toEqual([
      expect.stringMatching(/^PATCH .*no such operation/),
      expect.stringMatching(/^GET .*no such operation/),
      expect.stringMatching(/^POST .*no such operation/),
    ]);
  });

  it('rejects a link without its tags', () => {
    const reply = structuredClone(answered.find((each) => nameOf(each) === 'GET /api/v1/links/1'));
    delete reply.body.response.tags;
    expect(checker.problems(reply)).toEqual([expect.stringContaining('tags')]);
  });
});

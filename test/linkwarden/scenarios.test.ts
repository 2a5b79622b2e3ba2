import { afterAll, afterEach, describe, expect } from 'vitest';
import { pages } from './pages.js';
import { linkwardenScenarios } from './scenarios/index.js';
import { startStandIn } from './stand-in/index.js';

describe.each([
  ['without Meilisearch', false],
  ['with Meilisearch', true],
])('the stand-in %s', async (_, meilisearch) => {
  const standIn = await startStandIn({ meilisearch, pages });
  afterEach(() => expect(standIn.problems.splice(0)).toEqual([]));
  afterAll(() => standIn.close());
  await linkwardenScenarios(standIn);
});

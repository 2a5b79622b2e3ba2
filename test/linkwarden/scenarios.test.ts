import { afterAll, afterEach, describe, expect } from 'vitest';
import { pages } from './pages.js';
import { linkwardenScenarios, olderAppScenarios } from './scenarios/index.js';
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

describe('the stand-in as 2.13', async () => {
  const standIn = await startStandIn({ pages });
  standIn.state.version = 'v2.13.5';
  // The spec has the route that this version lacks.
  afterEach(() =>
    expect(standIn.problems.splice(0).filter((problem) => !problem.includes('/worker'))).toEqual([]),
  );
  afterAll(() => standIn.close());
  await olderAppScenarios(standIn);
});

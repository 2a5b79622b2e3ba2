import { afterAll, expect } from 'vitest';
import { scenarios } from './scenarios/index.js';
import { startStandIn } from './stand-in/index.js';

const standIn = await startStandIn();
afterAll(async () => {
  await standIn.close();
  expect(standIn.problems).toEqual([]);
  expect(standIn.state.fetched).toEqual([]);
});

scenarios(() => ({ ...standIn, reindex: async () => {} }));

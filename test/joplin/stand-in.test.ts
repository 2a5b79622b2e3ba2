import { afterAll, expect } from 'vitest';
import { quirks } from './quirks.js';
import { startStandIn } from './stand-in/index.js';

const standIn = await startStandIn();
afterAll(async () => {
  await standIn.close();
  expect(standIn.problems).toEqual([]);
});

quirks(() => standIn);

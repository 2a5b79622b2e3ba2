import { afterAll, describe } from 'vitest';
import { olderLinkdingScenarios } from './scenarios/index.js';
import { startStandIn } from './stand-in/index.js';

describe.each([45, 44, 40, 38])('a stand-in of 1.%i', async (minor) => {
  const standIn = await startStandIn({ checkSpec: false });
  standIn.state.version = `1.${minor}.0`;
  afterAll(() => standIn.close());
  olderLinkdingScenarios(standIn, minor);
});

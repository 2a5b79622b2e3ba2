import { afterAll, afterEach, expect } from 'vitest';
import { linkdingScenarios } from './scenarios/index.js';
import { startStandIn } from './stand-in/index.js';

const standIn = await startStandIn();
afterEach(() => expect(standIn.problems.splice(0)).toEqual([]));
afterAll(() => standIn.close());

linkdingScenarios(standIn);

import { test } from 'vitest';
import { linkdingScenarios } from '../linkding/scenarios/index.js';

const { LINKDING_URL: url, LINKDING_API_TOKEN: token } = process.env;

if (url && token) {
  linkdingScenarios({ url, token });
} else {
  const reason = 'Linkding was not tested: set LINKDING_URL and LINKDING_API_TOKEN to run its live suite';
  process.stderr.write(`${reason}\n`);
  test.skip(reason);
}

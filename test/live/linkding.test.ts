import { test } from 'vitest';
import { minorVersionOf } from '../linkding/app.js';
import { linkdingScenarios, olderLinkdingScenarios } from '../linkding/scenarios/index.js';

const { LINKDING_URL: url, LINKDING_API_TOKEN: token } = process.env;

if (url && token) {
  const minor = await minorVersionOf({ url, token });
  if (minor < 46) olderLinkdingScenarios({ url, token }, minor);
  else linkdingScenarios({ url, token });
} else {
  const reason = 'Linkding was not tested: set LINKDING_URL and LINKDING_API_TOKEN to run its live suite';
  process.stderr.write(`${reason}\n`);
  test.skip(reason);
}

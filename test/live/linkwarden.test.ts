import { test } from 'vitest';
import { linkwardenScenarios } from '../linkwarden/scenarios/index.js';

const { LINKWARDEN_URL: url, LINKWARDEN_TOKEN: token, LINKWARDEN_MEMBER_TOKEN: memberToken } = process.env;

if (url && token) {
  if (!memberToken) process.stderr.write('Sharing was not tested: set LINKWARDEN_MEMBER_TOKEN as well\n');
  await linkwardenScenarios({ url, token, memberToken });
} else {
  const reason = 'Linkwarden was not tested: set LINKWARDEN_URL and LINKWARDEN_TOKEN to run its live suite';
  process.stderr.write(`${reason}\n`);
  test.skip(reason);
}

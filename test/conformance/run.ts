// Runs the official conformance suite on each server, and judges the scenarios that apply to a real one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import buildServers from '../support/build-servers.js';
import { listen } from '../support/loopback.js';
import { type HttpServer, startHttp } from '../support/process.js';
import { newerNode, suiteMain } from './install.js';

const SHARED = [
  'tools-list',
  'resources-list',
  'prompts-list',
  'dns-rebinding-protection',
  'server-sse-multiple-streams',
];

/** The others need the suite's own test tools, prompts and resources, or features that no server here declares. */
const SCENARIOS = {
  '2025-11-25': [...SHARED, 'server-initialize', 'server-session-lifecycle', 'ping'],
  '2026-07-28': [
    ...SHARED,
    'server-stateless',
    'caching',
    'http-header-validation',
    'sep-2164-resource-not-found',
    'input-required-result-unsupported-methods',
  ],
};

/** Only Joplin has resources to follow. */
const OWN_SCENARIOS = { 'joplin, 2025-11-25': ['resources-subscribe', 'resources-unsubscribe'] };

/** Checks inside those scenarios that call one of the suite's test tools. */
const NEED_TEST_TOOLS = new Set([
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  'sep-2575-http-server-no-independent-requests-on-stream',
  'sep-2575-server-no-log-without-loglevel',
]);

/** The suite cannot send an API key, so this adds it. All else passes as it is, the Host included. */
function keyedProxy({ url, headers: key }: HttpServer) {
  return listen((request, response) => {
    const options = { method: request.method, headers: { ...request.headers, ...key } };
    const onward = forward(url, options, (reply) => {
      response.writeHead(reply.statusCode as number, reply.headers).flushHeaders();
      pipeline(reply, response, () => undefined);
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
}

async function runSuite(url: string, revision: string, results: string) {
  rmSync(results, { recursive: true, force: true });
  const args = ['server', '--url', url, '--requirements', revision, '--output-dir', results];
  // Its exit code also counts the scenarios that do not apply.
  await once(spawn(newerNode(), [suiteMain(), ...args], { stdio: ['ignore', 'ignore', 'inherit'] }), 'close');
}

function checksOf(results: string, scenario: string) {
  const folder = readdirSync(results).find((name) => new RegExp(`^server-${scenario}-\\d{4}-`).test(name));
  if (!folder) throw new Error(`The suite did not run ${scenario}.`);
  return JSON.parse(readFileSync(join(results, folder, 'checks.json'), 'utf8'));
}

function judge(label: string, results: string, scenarios: string[]) {
  const checks = scenarios.flatMap((scenario) => checksOf(results, scenario));
  const judged = checks.filter(
    ({ id, status }) => !NEED_TEST_TOOLS.has(id) && !['INFO', 'SKIPPED'].includes(status),
  );
  const failed = judged.filter(({ status }) => status !== 'SUCCESS');
  console.log(
    `${label}: ${judged.length - failed.length} of ${judged.length} checks pass, in ${scenarios.length} scenarios`,
  );
  for (const { id, status, errorMessage } of failed) console.log(`  ${status} ${id}: ${errorMessage}`);
  if (failed.length > 0 || judged.length === 0) process.exitCode = 1;
}

await buildServers();
for (const server of ['joplin', 'linkding', 'linkwarden']) {
  const { startStandIn } = await import(`../${server}/stand-in/index.js`);
  const { serverEnv } = await import(`../${server}/calls.js`);
  const app = await startStandIn({ checkSpec: false });
  const http = await startHttp({ server, env: serverEnv(app) });
  const proxy = await keyedProxy(http);
  try {
    for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
      const results = join('.cache/conformance-results', server, revision);
      await runSuite(`${proxy.url}/mcp`, revision, results);
      const label = `${server}, ${revision}`;
      judge(label, results, [...scenarios, ...(OWN_SCENARIOS[label] ?? [])]);
    }
  } finally {
    await proxy.close();
    await http.stop();
    await app.close();
  }
}

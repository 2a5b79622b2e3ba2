// 20,000 calls from 50 HTTP clients to the Joplin server. Fails if a call does, or if memory keeps growing.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { bundleServer } from '../../generator/package/bundle.js';
import { serverEnv } from '../joplin/calls.js';
import { startStandIn } from '../joplin/stand-in/index.js';
import { type HttpServer, startHttp } from '../support/process.js';
import { CALLS_PER_TURN, startUser } from './user.js';

const CLIENTS = 50;
const CALLS = 20_000;
const CALLS_PER_SAMPLE = 2500;
/** Sessions and unanswered questions fill up to their limits in the first half. */
const WARM_UP_CALLS = CALLS / 2;
/** Readings step by up to 1.3 MB and then stay. A leak of more than 200 bytes a call would exceed this. */
const MOST_GROWTH_MB = 2;

async function gauge(http: HttpServer) {
  const readings = () => [...http.stderr().matchAll(/^gauge (.*)\n/gm)];
  const before = readings().length;
  process.kill(http.pid, 'SIGUSR2');
  // Signal 0 throws if the server has died.
  while (readings().length === before && process.kill(http.pid, 0)) await sleep(50);
  const { live, rss, handles } = JSON.parse(readings()[before][1]);
  return { live: live / 1e6, rss: rss / 1e6, handles };
}

await bundleServer('generated/joplin', '.cache/soak');
const app = await startStandIn({ checkSpec: false });
const preload = JSON.stringify(fileURLToPath(new URL('gauge.cjs', import.meta.url)));
const http = await startHttp({
  bin: '.cache/soak/main.cjs',
  env: {
    ...serverEnv(app),
    NODE_OPTIONS: `--expose-gc --require ${preload}`,
    JOPLIN_CACHE_TTL_SEC: '60',
    JOPLIN_TIMEOUT_MS: '60000',
    MCP_EVENTS_POLL_SECONDS: '0.5',
  },
});
try {
  const parent_id = app.state.insert('folder', { title: 'Shared' }).id;
  const sharedNote = app.state.insert('note', { title: 'Shared', parent_id }).id;
  const users = await Promise.all(
    Array.from({ length: CLIENTS }, (_, index) =>
      startUser(index % 2 ? '2025' : '2026', http, app, sharedNote),
    ),
  );
  const settled: number[] = [];
  for (let calls = CALLS_PER_SAMPLE; calls <= CALLS; calls += CALLS_PER_SAMPLE) {
    await Promise.all(
      users.map(async ({ turn }) => {
        for (let made = 0; made < CALLS_PER_SAMPLE / CLIENTS; made += CALLS_PER_TURN) await turn();
      }),
    );
    app.requests.length = 0;
    const { live, rss, handles } = await gauge(http);
    console.log(`${calls} calls: ${live.toFixed(1)} MB live, ${rss.toFixed(0)} MB resident, ${handles}`);
    if (calls >= WARM_UP_CALLS) settled.push(live);
  }
  await Promise.all(users.map(({ close }) => close()));
  const growth = settled.at(-1) - settled[0];
  console.log(`Live memory grew by ${growth.toFixed(1)} MB after the first ${WARM_UP_CALLS} calls.`);
  if (growth > MOST_GROWTH_MB) throw new Error(`That is over the limit of ${MOST_GROWTH_MB} MB.`);
} finally {
  const { stderr } = await http.stop();
  process.stderr.write(stderr.replace(/^gauge .*\n/gm, ''));
  await app.close();
}

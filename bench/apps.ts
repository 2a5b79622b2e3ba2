// The shipped servers, against the stand-in apps of the tests.
import { pathToFileURL } from 'node:url';
import { toolcastPath } from '../generator/package/home.js';
import type { JsonObject } from '../templates/runtime/contract.js';
import { type Figure, interleave } from './figures.js';
import { JOBS, type Job, type Seedable } from './jobs.js';
import { type Launch, StdioServer } from './stdio-server.js';
import { built, type Options, scratch } from './workspace.js';

const HAND_WRITTEN_BYTES = 25_591;
const MOST_BYTES = 18_000;
const CLASSIC_TOOLS = 28;
const RECORDS = 1_000;

interface StandIn {
  state: Seedable;
  close(): Promise<void>;
}

/** Tests carry no annotations, so they are loaded out of the type checker's sight. */
function testModule<Exports>(file: string): Promise<Exports> {
  return import(pathToFileURL(toolcastPath('test', file)).href);
}

async function withApp<Result>(
  app: string,
  work: (launch: Launch, state: Seedable) => Promise<Result>,
): Promise<Result> {
  const { startStandIn } = await testModule<{ startStandIn(options: object): Promise<StandIn> }>(
    `${app}/stand-in/index.ts`,
  );
  const { serverEnv } = await testModule<{ serverEnv(standIn: StandIn): Launch['env'] }>(`${app}/calls.ts`);
  const standIn = await startStandIn({ checkSpec: false });
  try {
    const prefix = app.toUpperCase();
    const env = {
      ...serverEnv(standIn),
      [`${prefix}_JOURNAL_DIR`]: scratch('journal'),
      // A result cut to the usual budget would not grow with the records, and could not be checked.
      [`${prefix}_MAX_RESULT_CHARS`]: '2000000',
    };
    return await work({ entry: built(`${app}/main.cjs`), env }, standIn.state);
  } finally {
    await standIn.close();
  }
}

export async function toolSize(): Promise<Figure[]> {
  const tools = await withApp('linkwarden', ({ entry, env }) =>
    StdioServer.use({ entry, env: { ...env, LINKWARDEN_ALLOW_TOOLS: 'classic' } }, (server) =>
      server.listTools(),
    ),
  );
  if (tools.length !== CLASSIC_TOOLS) throw new Error(`The classic preset lists ${tools.length} tools.`);
  const read = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return [
    {
      measure: "Names, descriptions and input schemas of Linkwarden's `classic` tools",
      unit: 'bytes',
      ours: [Buffer.byteLength(JSON.stringify(read))],
      baseline: [HAND_WRITTEN_BYTES],
      baselineName: 'hand-written',
      limit: MOST_BYTES / HAND_WRITTEN_BYTES,
    },
  ];
}

/** Confirms by token when asked, as a client without dialogs does. */
async function perform(server: StdioServer, tool: string, args: JsonObject): Promise<JsonObject> {
  const result = (await server.call(tool, args)).structuredContent ?? {};
  const { confirm_token } = result;
  if (confirm_token === undefined) return result;
  return (await server.call(tool, { ...args, confirm_token })).structuredContent ?? {};
}

function cpuOf(job: Job, records: number): Promise<number> {
  return withApp(job.app, (launch, state) =>
    StdioServer.use(launch, async (server) => {
      // Code loads on the first call. That fixed cost would flatter the ratio, so an empty app takes it.
      await perform(server, job.tool, job.seed(state, 0));
      const args = job.seed(state, records);
      const before = server.cpuMs();
      const result = await perform(server, job.tool, args);
      const spent = server.cpuMs() - before;
      if (job.handled(result) === records) return spent;
      throw new Error(
        `${job.tool} did not handle ${records} records: ${JSON.stringify(result).slice(0, 300)}`,
      );
    }),
  );
}

export async function* records({ rounds }: Options): AsyncGenerator<Figure> {
  for (const job of JOBS) {
    const samples = await interleave(
      rounds,
      () => cpuOf(job, RECORDS * 10),
      () => cpuOf(job, RECORDS),
    );
    yield {
      measure: `CPU of \`${job.tool}\`, ${(RECORDS * 10).toLocaleString('en')} records`,
      unit: 'ms',
      ...samples((ms) => ms),
      baselineName: `${RECORDS.toLocaleString('en')} records`,
      limit: 12,
    };
  }
}

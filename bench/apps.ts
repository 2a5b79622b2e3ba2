// What the shipped servers cost: the size of a tool list, and the CPU of a job.
import { type Figure, interleave } from './figures.js';
import { JOBS, type Job, type Seedable } from './jobs.js';
import { perform, withApp } from './stand-ins.js';
import { StdioServer } from './stdio-server.js';
import type { Options } from './workspace.js';

const HAND_WRITTEN_BYTES = 25_591;
const MOST_BYTES = 18_000;
const CLASSIC_TOOLS = 28;
const RECORDS = 1_000;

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

function cpuOf(job: Job, records: number): Promise<number> {
  return withApp(job.app, (launch, state: Seedable) =>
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

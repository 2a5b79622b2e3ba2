// A generated server beside a proxy that reads the same spec at start-up.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { type Figure, interleave, median } from './figures.js';
import { type Launch, StdioServer } from './stdio-server.js';
import { generateCommand, type Options, peer, run, scratch } from './workspace.js';

const PROXY = 'the proxy';
const WARM_UP_READS = 200;
const TIMED_READS = 500;
const PET = {
  id: 7,
  name: 'Biscuit',
  category: { id: 1, name: 'Dogs' },
  photoUrls: ['biscuit.png'],
  tags: [{ id: 1, name: 'friendly' }],
  status: 'available',
};

interface Pair {
  url: string;
  ours: Launch;
  theirs: Launch;
}

/** Points both servers of a spec at a loopback mock that answers every request with one pet. */
async function withPair(spec: string, work: (pair: Pair) => Promise<Figure[]>): Promise<Figure[]> {
  const out = scratch('server');
  await run(process.execPath, generateCommand(spec, out));
  const entry = await peer('proxy');
  const mock = http.createServer((_, response) => {
    response.setHeader('content-type', 'application/json').end(JSON.stringify(PET));
  });
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(mock.address() as AddressInfo).port}`;
  const token = 'a-token-for-the-mock';
  try {
    return await work({
      url,
      ours: {
        entry: path.join(out, 'main.cjs'),
        env: { API_URL: url, API_TOKEN: token, API_JOURNAL_DIR: scratch('journal') },
      },
      theirs: {
        entry,
        env: {
          API_BASE_URL: url,
          API_HEADERS: `api_key:${token}`,
          OPENAPI_SPEC_PATH: spec,
          VERBOSE: 'false',
        },
      },
    });
  } finally {
    mock.close().closeAllConnections();
  }
}

function listOnce(launch: Launch): Promise<{ cpu: number; memory: number }> {
  return StdioServer.use(launch, async (server) => {
    await server.listTools();
    return { cpu: server.cpuMs(), memory: server.residentMb() };
  });
}

async function startUp(
  label: string,
  pair: Pair,
  rounds: number,
  limits?: [number, number],
): Promise<Figure[]> {
  const sides = [() => listOnce(pair.ours), () => listOnce(pair.theirs)] as const;
  // The first start reads the files from disk.
  await interleave(1, ...sides);
  const samples = await interleave(rounds, ...sides);
  return [
    {
      measure: `CPU from spawn to \`tools/list\`, ${label}`,
      unit: 'ms',
      ...samples(({ cpu }) => cpu),
      baselineName: PROXY,
      limit: limits?.[0],
    },
    {
      measure: `Memory after listing, ${label}`,
      unit: 'MB',
      ...samples(({ memory }) => memory),
      baselineName: PROXY,
      limit: limits?.[1],
    },
  ];
}

export function startPetstore({ petstore, rounds }: Options): Promise<Figure[]> {
  return withPair(petstore, (pair) => startUp('Petstore', pair, rounds, [1 / 3, 0.75]));
}

export function startNetbox({ netbox, rounds }: Options): Promise<Figure[]> {
  return withPair(netbox, async (pair) => {
    const ours = { ...pair.ours, env: { ...pair.ours.env, API_TOOL_MODE: 'all' } };
    return [
      ...(await startUp('NetBox, default mode', pair, rounds, [1 / 4, 0.75])),
      ...(await startUp('NetBox, every tool listed', { ...pair, ours }, rounds)),
    ];
  });
}

async function timed(read: () => Promise<string | undefined>): Promise<number> {
  const start = performance.now();
  const reply = await read();
  const elapsed = performance.now() - start;
  if (!reply?.includes(PET.name)) throw new Error(`A read did not return the pet: ${reply}`);
  return elapsed;
}

/** The median read through the server, less the median request straight to the mock. */
function addedToRead(launch: Launch, tool: string, url: string): Promise<number> {
  const direct = async (): Promise<string> => text((await once(http.get(url), 'response'))[0]);
  return StdioServer.use(launch, async (server) => {
    await server.listTools();
    const through = async (): Promise<string | undefined> =>
      (await server.call(tool, { petId: PET.id })).content[0]?.text;
    const [calls, requests]: [number[], number[]] = [[], []];
    for (let count = 0; count < WARM_UP_READS + TIMED_READS; count++) {
      calls.push(await timed(through));
      requests.push(await timed(direct));
    }
    return median(calls.slice(WARM_UP_READS)) - median(requests.slice(WARM_UP_READS));
  });
}

export function read({ petstore, rounds }: Options): Promise<Figure[]> {
  return withPair(petstore, async ({ url, ours, theirs }) => {
    const samples = await interleave(
      rounds,
      () => addedToRead(ours, 'get_pet_by_id', url),
      () => addedToRead(theirs, 'get-pet-by-id', url),
    );
    const measure = 'Time added to one read over stdio';
    return [{ measure, unit: 'ms', ...samples((ms) => ms), baselineName: PROXY, limit: 1 }];
  });
}

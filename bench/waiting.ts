// How long a person waits on the real Joplin: through the server, and for a plain client that sends the same requests.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import type { JsonObject } from '../templates/runtime/contract.js';
import { amount, type Figure, interleave } from './figures.js';
import { metered, type Sent } from './meter.js';
import { testModule } from './stand-ins.js';
import { type Launch, StdioServer } from './stdio-server.js';
import { built, type Options, scratch } from './workspace.js';

const NOTEBOOK = 'a'.repeat(32);
/** Stands in the recorded requests for a word that each run replaces, so that every edit is a real one. */
const MARK = 'round-0000';

interface Joplin {
  url: string;
  token: string;
  sql(statement: string, ...values: unknown[]): Promise<void>;
  close(): Promise<void>;
}

interface Cost {
  seconds: number;
  cpu: number;
  memory: number;
}

interface Work {
  title(records: string): string;
  records: number;
  /** A tenth or ten times that, to see how the cost grows. */
  otherRecords: number;
  /** The most that it may take, as a multiple of the plain client's time. */
  limit: number;
  call(records: number, mark: string): [tool: string, args: JsonObject];
  handled(result: JsonObject): unknown;
}

const GROWTH = [
  ['Time of', 's', 'seconds'],
  ["The server's CPU for", 's', 'cpu'],
  ['Peak memory of', 'MB', 'memory'],
] as const;

const idOf = (index: number): string => index.toString(16).padStart(32, '0');

const READING: Work = {
  title: (records) => `a script's read of ${records} notes`,
  records: 20_000,
  // Joplin sorts all notes for each page, so it would itself take half an hour over 200,000.
  otherRecords: 2_000,
  limit: 2,
  call: () => [
    'run_read_script',
    { code: `return (await all.notes_list({ fields: 'title,body' })).length;` },
  ],
  handled: ({ result }) => result,
};

const EDITING: Work = {
  title: (records) => `a batch of ${records} edits`,
  records: 1_000,
  otherRecords: 10_000,
  limit: 1.5,
  call(records, mark) {
    const edit = (_: unknown, index: number): JsonObject => ({
      tool: 'notes_update',
      arguments: { note_id: idOf(index + 1), title: `Note ${index} ${mark}` },
    });
    return ['batch', { calls: Array.from({ length: records }, edit) }];
  },
  handled: ({ done }) => done,
};

let runs = 0;
const freshMark = (): string => `round-${String(++runs).padStart(4, '0')}`;

/** The notes go straight into the database, which is far quicker than the API. */
async function withJoplin<Result>(
  notes: number,
  work: (launch: Launch, url: string) => Promise<Result>,
): Promise<Result> {
  const { startJoplin } = await testModule<{ startJoplin(): Promise<Joplin> }>('live/joplin-app.ts');
  const joplin = await startJoplin();
  try {
    await joplin.sql(
      `INSERT INTO folders (id, title, created_time, updated_time) VALUES (?, 'Notes', 1, 1)`,
      NOTEBOOK,
    );
    await joplin.sql(
      `WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < ?)
      INSERT INTO notes (id, parent_id, title, body, created_time, updated_time, user_created_time, user_updated_time)
      SELECT printf('%032x', n), ?, 'Note ' || n, ?, n, n, n, n FROM counter`,
      notes,
      NOTEBOOK,
      'An ordinary sentence of a note. '.repeat(10),
    );
    const env = {
      JOPLIN_URL: joplin.url,
      JOPLIN_TOKEN: joplin.token,
      JOPLIN_JOURNAL_DIR: scratch('journal'),
    };
    return await work({ entry: built('joplin/main.cjs'), env }, joplin.url);
  } finally {
    await joplin.close();
  }
}

function throughServer(launch: Launch, work: Work, records: number, mark = freshMark()): Promise<Cost> {
  return StdioServer.use({ ...launch, hasDialogs: true }, async (server) => {
    const started = performance.now();
    const { structuredContent = {} } = await server.call(...work.call(records, mark));
    const seconds = (performance.now() - started) / 1000;
    if (work.handled(structuredContent) === records)
      return { seconds, cpu: server.cpuMs() / 1000, memory: server.peakMb() };
    throw new Error(`It did not handle ${records} notes: ${JSON.stringify(structuredContent).slice(0, 300)}`);
  });
}

/** One request after another, each reply parsed. */
async function plainly(url: string, requests: readonly Sent[]): Promise<{ seconds: number }> {
  const [started, mark] = [performance.now(), freshMark()];
  for (const { method, path, body } of requests) {
    const sent = http.request(url + path, { method }).end(body.toString().replace(MARK, mark));
    const [reply] = (await once(sent, 'response')) as [http.IncomingMessage];
    JSON.parse(await text(reply));
    if (reply.statusCode !== 200) throw new Error(`Joplin answered a ${method} with ${reply.statusCode}.`);
  }
  return { seconds: (performance.now() - started) / 1000 };
}

export async function* waiting({ rounds }: Options): AsyncGenerator<Figure> {
  for (const work of [READING, EDITING]) {
    const { records, otherRecords, limit } = work;
    const { usual, samples } = await withJoplin(records, async (launch, url) => {
      const requests = await metered(launch, 'JOPLIN_URL', async (through, traffic) => {
        await throughServer(through, work, records, MARK);
        return traffic.requests;
      });
      const ours = (): Promise<{ seconds: number }> => throughServer(launch, work, records);
      return {
        samples: await interleave(rounds, ours, () => plainly(url, requests)),
        usual: await throughServer(launch, work, records),
      };
    });
    const measure = `Time of ${work.title(amount(records))}`;
    yield { measure, unit: 's', ...samples(({ seconds }) => seconds), baselineName: 'a plain client', limit };
    const other = await withJoplin(otherRecords, (launch) => throughServer(launch, work, otherRecords));
    const [small, large] = records < otherRecords ? [usual, other] : [other, usual];
    const [few, many] = [Math.min(records, otherRecords), Math.max(records, otherRecords)];
    for (const [what, unit, key] of GROWTH) {
      yield {
        measure: `${what} ${work.title(amount(many))}`,
        unit,
        ours: [large[key]],
        baseline: [small[key]],
        baselineName: `for ${amount(few)}`,
        limit: 12,
      };
    }
  }
}

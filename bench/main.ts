import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseOptions, UsageError } from '../generator/commands/options.js';
import { UserError } from '../generator/user-error.js';
import { records, toolSize } from './apps.js';
import { chores } from './chores/compare.js';
import { issues } from './chores/issues.js';
import { type Figure, isMet, TABLE_HEAD, tableLine } from './figures.js';
import { checkGnuTime, checkOrvalNode, generate, operations } from './generating.js';
import { requests } from './requests.js';
import { read, startNetbox, startPetstore } from './serving.js';
import { waiting } from './waiting.js';
import type { Options } from './workspace.js';

type Row = (options: Options) => Promise<Figure[]> | AsyncIterable<Figure>;

/** Each with its default number of rounds. */
const ROWS = new Map<string, [measure: Row, rounds: number]>([
  ['chores', [chores, 1]],
  ['issues', [issues, 1]],
  ['waiting', [waiting, 5]],
  ['petstore', [startPetstore, 21]],
  ['netbox', [startNetbox, 7]],
  ['read', [read, 7]],
  ['generate', [generate, 5]],
  ['operations', [operations, 3]],
  ['size', [toolSize, 1]],
  ['records', [records, 3]],
  ['requests', [requests, 1]],
]);

const USAGE = `npm run bench -- <petstore spec> <netbox spec> [--rows <a,b>] [--rounds <n>] [--orval-node <path>]
Rows: ${[...ROWS.keys()].join(', ')}`;

/** npm starts a script in the package's folder, and says in INIT_CWD where the command was typed. */
function existingFile(given: string): string {
  const file = path.resolve(process.env.INIT_CWD ?? '', given);
  if (!fs.existsSync(file)) throw new UsageError(`There is no file ${file}.`);
  return file;
}

async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, {
    rows: { type: 'string' },
    rounds: { type: 'string' },
    'orval-node': { type: 'string', default: process.execPath },
  });
  const [petstore, netbox, extra] = positionals.map(existingFile);
  if (!petstore || !netbox || extra) throw new UsageError('Name two specs.');
  if (values.rounds !== undefined && !/^[1-9]\d*$/.test(values.rounds))
    throw new UsageError('--rounds takes a whole number from 1.');
  const names = values.rows?.split(',') ?? [...ROWS.keys()];
  const rows = names.map((name) => {
    const row = ROWS.get(name);
    if (!row) throw new UsageError(`There is no row "${name}".`);
    return row;
  });
  if (process.platform !== 'linux') throw new UserError('The benchmark reads /proc, so it needs Linux.');
  const orvalNode = existingFile(values['orval-node']);
  if (names.includes('generate') || names.includes('operations')) await checkGnuTime();
  if (names.includes('generate')) await checkOrvalNode(orvalNode);

  const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`;
  console.log(`Node ${process.version}, ${machine}, load ${os.loadavg()[0]}\n\n${TABLE_HEAD}`);
  let missed = 0;
  for (const [measure, rounds] of rows) {
    const figures = await measure({ petstore, netbox, orvalNode, rounds: Number(values.rounds ?? rounds) });
    for await (const figure of figures) {
      console.log(tableLine(figure));
      if (!isMet(figure)) missed++;
    }
  }
  return missed === 0 ? 0 : 1;
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error instanceof UsageError ? `${error.message}\n${USAGE}` : error.message);
  process.exitCode = 2;
}

import fs from 'node:fs';
import path from 'node:path';
import yaml from 'js-yaml';
import { UserError } from '../generator/user-error.js';
import { type Figure, interleave } from './figures.js';
import { generateCommand, type Options, peer, run, scratch } from './workspace.js';

const ORVAL_NODE_MAJOR = 22;
/** Petstore has 19 operations. From about 1,000, what any run costs no longer hides how a run grows. */
const COPIES = 53;

interface Cost {
  cpu: number;
  memory: number;
}

interface Petstore {
  paths: Record<string, unknown>;
  components: Record<string, Record<string, unknown>>;
}

/** GNU time adds up the CPU of a command and of its children, and gives the peak of the largest. */
async function costOf(command: string[], folder: string): Promise<Cost> {
  const report = path.join(folder, 'time.txt');
  await run('time', ['--format=%U %S %M', `--output=${report}`, ...command], { cwd: folder });
  const [user = Number.NaN, system = Number.NaN, kilobytes = Number.NaN] = fs
    .readFileSync(report, 'utf8')
    .split(' ')
    .map(Number);
  return { cpu: user + system, memory: kilobytes / 1024 };
}

async function toolcast(node: string, spec: string, operations?: number): Promise<Cost> {
  const folder = scratch('generated');
  const cost = await costOf([node, ...generateCommand(spec, 'out'), '--no-build'], folder);
  const tools = fs.readdirSync(path.join(folder, 'out/tools')).length;
  // Every server also has tools of its own, such as batch.
  if (operations !== undefined && tools < operations)
    throw new Error(`${operations} operations gave ${tools} tools.`);
  return cost;
}

async function orval(node: string, entry: string, spec: string): Promise<Cost> {
  const folder = scratch('orval');
  const output = { mode: 'single', client: 'mcp', target: 'out/handlers.ts', schemas: 'out/http-schemas' };
  const config = { api: { input: { target: spec }, output } };
  fs.writeFileSync(path.join(folder, 'orval.config.mjs'), `export default ${JSON.stringify(config)};`);
  const cost = await costOf([node, entry], folder);
  if (!fs.existsSync(path.join(folder, 'out/server.ts'))) throw new Error('orval wrote no server.');
  return cost;
}

export async function checkGnuTime(): Promise<void> {
  await run('time', ['--format=%U', 'true']).catch(() => {
    throw new UserError('Generators are measured with GNU time. Install it: most systems call it "time".');
  });
}

export async function checkOrvalNode(node: string): Promise<void> {
  const { stdout } = await run(node, ['--version']).catch(() => ({ stdout: 'nothing that runs' }));
  if (Number.parseInt(stdout.slice(1), 10) >= ORVAL_NODE_MAJOR) return;
  throw new UserError(
    `orval needs Node ${ORVAL_NODE_MAJOR}, and ${node} is ${stdout.trim()}. ` +
      'Name another with --orval-node, or leave "generate" out of --rows.',
  );
}

export async function generate({ netbox, rounds, orvalNode }: Options): Promise<Figure[]> {
  const entry = await peer('orval');
  const samples = await interleave(
    rounds,
    () => toolcast(orvalNode, netbox),
    () => orval(orvalNode, entry, netbox),
  );
  const measure = 'CPU to generate NetBox, without the bundle';
  return [{ measure, unit: 's', ...samples(({ cpu }) => cpu), baselineName: 'orval', limit: 1 }];
}

/** Each copy has its own paths, operation ids and schemas, so the spec grows as a real one would. */
function multiplied(spec: string, copies: number): { file: string; operations: number } {
  const original = yaml.load(fs.readFileSync(spec, 'utf8')) as Petstore;
  const shared = { securitySchemes: original.components.securitySchemes ?? {} };
  const result: Petstore = { ...original, paths: {}, components: { ...shared } };
  for (let copy = 0; copy < copies; copy++) {
    const renamed = JSON.stringify(original).replace(/"(?:operationId|\$ref)":"[^"]+/g, `$&V${copy}`);
    const { paths, components }: Petstore = JSON.parse(renamed);
    for (const [route, item] of Object.entries(paths)) result.paths[`/v${copy}${route}`] = item;
    for (const [section, members] of Object.entries(components)) {
      if (section in shared) continue;
      result.components[section] ??= {};
      for (const [name, value] of Object.entries(members))
        result.components[section][`${name}V${copy}`] = value;
    }
  }
  const file = path.join(scratch(`copies-${copies}`), 'spec.json');
  const json = JSON.stringify(result);
  fs.writeFileSync(file, json);
  return { file, operations: json.split('"operationId":').length - 1 };
}

export async function operations({ petstore, rounds }: Options): Promise<Figure[]> {
  const [small, large] = [multiplied(petstore, COPIES), multiplied(petstore, COPIES * 10)];
  const samples = await interleave(
    rounds,
    () => toolcast(process.execPath, large.file, large.operations),
    () => toolcast(process.execPath, small.file, small.operations),
  );
  const what = `to generate ${large.operations.toLocaleString('en')} operations`;
  const against = { baselineName: `${small.operations.toLocaleString('en')} operations`, limit: 12 };
  return [
    { measure: `CPU ${what}`, unit: 's', ...samples(({ cpu }) => cpu), ...against },
    { measure: `Peak memory ${what}`, unit: 'MB', ...samples(({ memory }) => memory), ...against },
  ];
}

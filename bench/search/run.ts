// How often tool search has a right tool among its first five, for the plain requests in requests/.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { Diagnostics, formatDiagnostics } from '../../generator/diagnostics.js';
import { describeServer } from '../../generator/generate.js';
import { portableListing } from '../../generator/portable/listing.js';
import { messageOf, UserError } from '../../generator/user-error.js';
import { SearchIndex } from '../../templates/runtime/engine/search-index.js';

const FIRST = 5;
const REQUESTS = path.join(import.meta.dirname, 'requests');

/** By set, then by request: the tools that answer it. None means that the API has no such operation. */
type Requests = Record<string, Record<string, string[]>>;

interface Outcome {
  api: string;
  set: string;
  isHit: boolean;
  isWeak: boolean;
}

async function measure(api: string, spec: string): Promise<Outcome[]> {
  const diagnostics = new Diagnostics();
  const model = await describeServer({ name: 'app', spec }, diagnostics);
  if (!model || diagnostics.failed) throw new UserError(formatDiagnostics(diagnostics.all));
  const listings = model.tools.map(({ listing }) => portableListing(listing));
  const index = new SearchIndex(listings, model.searchHints);
  const sets: Requests = parse(fs.readFileSync(path.join(REQUESTS, `${api}.yaml`), 'utf8'));
  return Object.entries(sets).flatMap(([set, requests]) =>
    Object.entries(requests).flatMap(([request, answers]) => {
      const absent = answers.find((answer) => !listings.some(({ name }) => name === answer));
      if (absent)
        throw new UserError(`${spec} gives no tool ${absent}. docs/search.md names the versions to use.`);
      if (answers.length === 0) return [];
      const { names, isWeak } = index.find(request);
      return { api, set, isHit: names.slice(0, FIRST).some((name) => answers.includes(name)), isWeak };
    }),
  );
}

function share(outcomes: Outcome[], key: 'isHit' | 'isWeak'): string {
  const count = outcomes.filter((outcome) => outcome[key]).length;
  return `${count} of ${outcomes.length} (${Math.round((100 * count) / (outcomes.length || 1))}%)`;
}

function report(outcomes: Outcome[]): void {
  for (const set of new Set(outcomes.map((outcome) => outcome.set))) {
    const all = outcomes.filter((outcome) => outcome.set === set);
    console.log(`${set}: ${share(all, 'isHit')}`);
    for (const api of new Set(all.map((outcome) => outcome.api)))
      console.log(
        `  ${api.padEnd(12)}${share(
          all.filter((outcome) => outcome.api === api),
          'isHit',
        )}`,
      );
    const weak = (isHit: boolean): string =>
      share(
        all.filter((outcome) => outcome.isHit === isHit),
        'isWeak',
      );
    console.log(`  Called weak: ${weak(false)} of the misses, ${weak(true)} of the hits.`);
  }
}

async function main([given, ...more]: string[]): Promise<void> {
  const apis = fs.readdirSync(REQUESTS).map((file) => path.parse(file).name);
  // npm starts a script in the package's folder, and says in INIT_CWD where the command was typed.
  const folder = path.resolve(process.env.INIT_CWD ?? '', given ?? '');
  const isFolder =
    given && more.length === 0 && fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const files = isFolder ? fs.readdirSync(folder) : [];
  const specOf = (api: string): string | undefined =>
    files.find((file) => file.toLowerCase().replace(/\.(?:json|ya?ml)$/, '') === api);
  if (!apis.some(specOf))
    throw new UserError(
      `Name a folder with <api>.json or <api>.yaml for any of ${apis.join(', ')}: npm run bench:search -- <folder>`,
    );
  const outcomes: Outcome[] = [];
  for (const api of apis) {
    const spec = specOf(api);
    if (spec) outcomes.push(...(await measure(api, path.join(folder, spec))));
    else console.log(`Left out: there is no spec of ${api}.`);
  }
  report(outcomes);
}

await main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof UserError)) throw error;
  console.error(messageOf(error));
  process.exitCode = 2;
});

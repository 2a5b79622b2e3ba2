/** `npm run test:corpus -- <folder>` checks each YAML and JSON file in the folder as a spec. */
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkSpec } from './check-spec.js';

const COLUMNS = ['operations', 'tools', 'calls', 'warnings', 'seconds', 'result'];

// npm runs scripts in the package's folder, and notes where it was called.
const folder = resolve(process.env.INIT_CWD ?? '', process.argv[2] ?? '');
const isFolder = process.argv.length === 3 && statSync(folder, { throwIfNoEntry: false })?.isDirectory();
const specs = isFolder ? readdirSync(folder).filter((name) => /^[^.].*\.(?:ya?ml|json)$/i.test(name)) : [];
if (specs.length === 0) {
  console.error('Name one folder that holds YAML or JSON specs: npm run test:corpus -- <folder>');
  process.exit(2);
}

const width = Math.max(...specs.map((name) => name.length));
const print = (name, cells) =>
  console.log([name.padEnd(width), ...cells.map((cell) => String(cell ?? '-').padStart(11))].join(''));

print('spec', COLUMNS);
let passed = 0;
for (const name of specs.sort()) {
  const scratch = mkdtempSync(join(tmpdir(), 'toolcast-corpus-'));
  const started = performance.now();
  const row = {};
  const failure = await checkSpec(join(folder, name), join(scratch, 'out'), row).catch((error) => error);
  rmSync(scratch, { recursive: true, force: true });
  row.seconds = ((performance.now() - started) / 1000).toFixed(1);
  row.result = failure ? 'FAILED' : 'ok';
  print(
    name,
    COLUMNS.map((column) => row[column]),
  );
  if (failure)
    console.log((failure.name === 'Error' ? failure.message : failure.stack).replace(/^/gm, '    '));
  else passed++;
}
console.log(`\n${passed} of ${specs.length} specs pass.`);
process.exitCode = passed === specs.length ? 0 : 1;

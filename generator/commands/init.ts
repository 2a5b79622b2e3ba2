import fs from 'node:fs';
import path from 'node:path';
import { Diagnostics, printable } from '../diagnostics.js';
import { describeServer } from '../generate.js';
import { propose } from '../init/propose.js';
import { messageOf, UserError } from '../user-error.js';
import { counted, parseOptions, REF_FLAGS, refOptions, reportDiagnostics, UsageError } from './options.js';

const FLAGS = {
  name: { type: 'string' },
  out: { type: 'string' },
  overlay: { type: 'string', multiple: true },
  ...REF_FLAGS,
} as const;
const NAMED_AT_MOST = 5;
const FILES_NAMED = 3;

export async function init(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, FLAGS);
  const [spec, extra] = positionals;
  const { name, out } = values;
  if (!spec || !name || !out || extra !== undefined) {
    throw new UsageError('Write it as: toolcast init <spec> --name <name> --out <overrides dir>.');
  }
  refuseUsedFolder(out);
  const diagnostics = new Diagnostics();
  const model = await describeServer(
    { name, spec, overlays: values.overlay, ...refOptions(values) },
    diagnostics,
  );
  reportDiagnostics(diagnostics);
  if (!model) return 1;

  const { files, covered, doubts } = propose(model);
  writeNewFiles(out, files);
  const flags = Object.keys(REF_FLAGS).flatMap((flag) => (flag in values ? `--${flag}` : []));
  flags.push(...(values.overlay ?? []).flatMap((file) => ['--overlay', file]));
  const next = [
    'toolcast',
    'generate',
    spec,
    '--name',
    name,
    '--overrides',
    out,
    '--out',
    serverFolder(name, out),
  ];
  console.log(`${out}: ${counted(files.size, 'file')} for ${counted(model.tools.length, 'tool')}.`);
  console.log(['Covered:', ...covered].join('\n  '));
  const lines = doubts.map(
    ({ sentence, files }) => sentence + (files.length > 0 ? ` See ${firstOf(files, FILES_NAMED)}.` : ''),
  );
  if (lines.length > 0) console.log(['Needs your eye:', ...lines.map(printable)].join('\n  '));
  console.log('Read the proposals, then:');
  console.log(`  ${[...next, ...flags].map(quoted).join(' ')}`);
  return 0;
}

/** Whoever keeps the overrides out of this folder, such as a clone of toolcast, wants the server out of it too. */
function serverFolder(name: string, overrides: string): string {
  const isOutside = path.relative('.', overrides).startsWith(`..${path.sep}`);
  return path.join(isOutside ? path.dirname(overrides) : '', `${name}-mcp`);
}

function firstOf(names: string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

function quoted(word: string): string {
  return /^[\w./:@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Any YAML file there would be read as an override, and could clash with the proposals. */
function refuseUsedFolder(out: string): void {
  const names = explaining(out, () => (fs.existsSync(out) ? fs.readdirSync(out) : []));
  const found = names.filter(
    (name) => /^[^.].*\.(?:ya?ml|json)$/is.test(name) && !/^(?:package|tsconfig)\b/.test(name),
  );
  if (found.length === 0) return;
  const shown = firstOf(found.sort(), NAMED_AT_MOST);
  throw new UserError(
    `${out} already holds ${printable(shown)}. init overwrites nothing: give it a folder of its own, and copy what you need.`,
  );
}

function writeNewFiles(out: string, files: ReadonlyMap<string, string>): void {
  // Half of the proposals would generate a server that only looks guarded, so it is all of them or none.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => undefined);
  const written: string[] = [];
  try {
    explaining(out, () => {
      fs.mkdirSync(out, { recursive: true });
      for (const [name, text] of files) {
        fs.writeFileSync(path.join(out, name), text, { flag: 'wx' });
        written.push(name);
      }
    });
  } catch (error) {
    for (const name of written) fs.rmSync(path.join(out, name));
    throw error;
  }
}

function explaining<T>(out: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new UserError(`Cannot write to ${out}: ${printable(messageOf(error))}. Choose another folder.`);
  }
}

import fs from 'node:fs';
import path from 'node:path';
import { Diagnostics } from '../diagnostics.js';
import { describeServer, emitFolder, projectSources, type ServerSource } from '../generate.js';
import type { Model } from '../model/model.js';
import { BUNDLE_FILES, bundleIsCurrent, bundleServer, MAIN, refuseForeignBundle } from '../package/bundle.js';
import { checkOutput, type Drift, writeOutput } from '../write.js';
import {
  counted,
  overridesFolder,
  parseOptions,
  REF_FLAGS,
  refOptions,
  reportDiagnostics,
  UsageError,
} from './options.js';

const FLAGS = {
  name: { type: 'string' },
  out: { type: 'string' },
  overrides: { type: 'string' },
  check: { type: 'boolean' },
  'no-build': { type: 'boolean' },
  verbose: { type: 'boolean' },
  ...REF_FLAGS,
} as const;

/** Marks a folder whose server has overrides, so that a forgotten flag cannot strip its policies. */
const GUARDED = '.toolcast-guarded';

function progress(step: string): void {
  if (process.stderr.isTTY) console.error(`${step} ...`);
}

export async function generate(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, FLAGS);
  const [spec, extra] = positionals;
  const { name, overrides, out = 'generated' } = values;
  if (extra !== undefined) throw new UsageError(`generate takes one spec, but also got "${extra}".`);
  if (spec === undefined ? (name ?? values.out ?? overrides) !== undefined : !name || !values.out) {
    throw new UsageError('For one spec, give all of: <spec> --name <name> --out <dir>.');
  }
  if (spec !== undefined && overrides === undefined && fs.existsSync(path.join(out, GUARDED))) {
    throw new UsageError(
      `${out} was generated with --overrides, and would lose its policies. Give that flag again, or delete ${path.join(out, GUARDED)}.`,
    );
  }
  const sources: ServerSource[] =
    spec === undefined
      ? projectSources()
      : [{ name: name ?? '', spec, overrides: overridesFolder(overrides) }];

  const diagnostics = new Diagnostics();
  const models: Model[] = [];
  for (const source of sources) {
    progress(`Reading ${source.spec}`);
    const model = await describeServer({ ...source, ...refOptions(values) }, diagnostics);
    if (model) models.push(model);
  }
  reportDiagnostics(diagnostics, values.verbose);
  progress(`Writing ${models.reduce((sum, { tools }) => sum + tools.length, 0)} tools`);
  const files = await emitFolder(models, out, spec === undefined);
  if (overrides !== undefined)
    files.set(GUARDED, 'Generated with --overrides. Delete this file to generate without.\n');
  if (values.check)
    return report(
      out,
      spec === undefined ? checkOutput(out, files) : await driftOfPackage(out, files, [spec, overrides]),
    );

  const builds = spec !== undefined && !values['no-build'];
  if (builds) {
    refuseForeignBundle(out);
    for (const model of models) await refuseTypeErrors(model, files, out);
  }
  const { written, removed } = writeOutput(out, files);
  if (builds) {
    progress('Bundling');
    await bundleServer(out, out);
  }
  for (const model of models) console.log(summaryOf(model));
  console.log(`${out}: ${written.length} of ${files.size} files written, ${removed.length} removed.`);
  if (builds)
    console.log(
      `Set ${models[0]?.info.api.envPrefix}_URL and its token, then try: npx ${runnable(out)} doctor`,
    );
  return 0;
}

function runnable(out: string): string {
  return path.isAbsolute(out) || /^\.\.?(?:[/\\]|$)/.test(out) ? out : `./${out}`;
}

function summaryOf({ info, tools, skipped }: Model): string {
  const handled = tools.filter(({ handler }) => handler).length;
  const more = [
    handled > 0 && `${handled} with a handler`,
    skipped.length > 0 && `${counted(skipped.length, 'operation')} skipped`,
  ];
  return [`${info.api.name}: ${counted(tools.length, 'tool')}`, ...more.filter(Boolean)].join(', ');
}

/** The bundler drops types unseen, and a user's folder has no type check of its own. */
async function refuseTypeErrors(
  model: Model,
  files: ReadonlyMap<string, string>,
  out: string,
): Promise<void> {
  const { tools, operations, serverHooksFile } = model;
  if (
    !serverHooksFile &&
    !tools.some(({ handler }) => handler) &&
    !operations.some(({ hooksFile }) => hooksFile)
  )
    return;
  progress('Checking handlers');
  const diagnostics = new Diagnostics();
  (await import('../check/types.js')).checkTypes(model, files, out, diagnostics);
  reportDiagnostics(diagnostics);
}

/** A folder that was never built has no bundle to compare. `inputs` may lie in the folder, and are no strays. */
async function driftOfPackage(
  out: string,
  files: ReadonlyMap<string, string>,
  inputs: (string | undefined)[],
): Promise<Drift> {
  const own = inputs.flatMap((input) => (input ? path.relative(out, input).split(path.sep).join('/') : []));
  const drift = checkOutput(out, files, [
    ...BUNDLE_FILES,
    ...own,
    'node_modules',
    'package-lock.json',
    '.git',
    '.gitignore',
  ]);
  const absent = BUNDLE_FILES.filter((name) => !fs.existsSync(path.join(out, name)));
  if (absent.length < BUNDLE_FILES.length) drift.missing.push(...absent);
  const canBuild = absent.length + drift.changed.length + drift.missing.length === 0;
  if (canBuild && !(await bundleIsCurrent(out))) drift.changed.push(MAIN);
  return drift;
}

function report(out: string, found: Drift): number {
  const drift: [string, string[]][] = Object.entries(found);
  const lines = drift.flatMap(([kind, names]) => names.map((name) => `${kind}: ${path.join(out, name)}`));
  if (lines.length === 0) console.log(`${out} is up to date.`);
  else
    console.error(
      [...lines, `${out} is stale. Generate again without --check, and remove any stray file.`].join('\n'),
    );
  return lines.length === 0 ? 0 : 1;
}

import fs from 'node:fs';
import path from 'node:path';
import { Diagnostics } from '../diagnostics.js';
import { describeServer, emitFolder, type ServerSource } from '../generate.js';
import type { Model } from '../model/model.js';
import { BUNDLE_FILES, bundleIsCurrent, bundleServer, MAIN, refuseForeignBundle } from '../package/bundle.js';
import { projectSources } from '../project.js';
import { checkOutput, type Drift, writeOutput } from '../write.js';
import { markersFor, refuseForgottenFlags } from './markers.js';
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
  overlay: { type: 'string', multiple: true },
  ...REF_FLAGS,
} as const;

const DIST = 'dist';
/** What a person may keep in a folder of sources. */
const NO_STRAYS = ['node_modules', 'package-lock.json', '.git', '.gitignore'];

/** A server whose sources in `from` are bundled into `to`. */
interface Build {
  model: Model;
  from: string;
  to: string;
}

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
  const isProject = spec === undefined;
  if (isProject && values.overlay)
    throw new UsageError('A project takes no --overlay: it applies each specs/<name>.overlay.yaml.');
  if (!isProject) refuseForgottenFlags(out, values);
  const sources: ServerSource[] = isProject
    ? projectSources()
    : [{ name: name ?? '', spec, overlays: values.overlay, overrides: overridesFolder(overrides) }];

  const diagnostics = new Diagnostics();
  const models: Model[] = [];
  for (const source of sources) {
    progress(`Reading ${source.spec}`);
    const model = await describeServer({ ...source, ...refOptions(values) }, diagnostics);
    if (model) models.push(model);
  }
  reportDiagnostics(diagnostics, values.verbose);
  progress(`Writing ${models.reduce((sum, { tools }) => sum + tools.length, 0)} tools`);
  const files = new Map([...(await emitFolder(models, out, isProject)), ...markersFor(values)]);
  const builds = (values['no-build'] ? [] : models).map((model): Build => {
    const own = model.info.api.name;
    return isProject
      ? { model, from: path.join(out, own), to: path.join(DIST, own) }
      : { model, from: out, to: out };
  });
  if (values.check) {
    const drift = isProject
      ? await driftOfProject(out, files, builds)
      : await driftOfPackage(out, files, [spec, overrides, ...(values.overlay ?? [])]);
    return report(out, drift);
  }

  for (const build of builds) {
    refuseForeignBundle(build.to, build.from);
    await refuseTypeErrors(build, files, out);
  }
  const { written, removed } = writeOutput(out, files);
  for (const { from, to } of builds) {
    progress(`Bundling ${to}`);
    await bundleServer(from, to);
  }
  for (const model of models) console.log(summaryOf(model));
  console.log(`${out}: ${written.length} of ${files.size} files written, ${removed.length} removed.`);
  for (const { model, to } of builds)
    console.log(`Set ${model.info.api.envPrefix}_URL and its token, then try: npx ${runnable(to)} doctor`);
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
  { model, from }: Build,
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
  (await import('../check/types.js')).checkTypes(model, files, out, diagnostics, from);
  reportDiagnostics(diagnostics);
}

/** A folder that was never built has no bundle to compare. `inputs` may lie in the folder, and are no strays. */
async function driftOfPackage(
  out: string,
  files: ReadonlyMap<string, string>,
  inputs: (string | undefined)[],
): Promise<Drift> {
  const own = inputs.flatMap((input) => (input ? path.relative(out, input).split(path.sep).join('/') : []));
  const drift = checkOutput(out, files, [...BUNDLE_FILES, ...own, ...NO_STRAYS]);
  const absent = BUNDLE_FILES.filter((name) => !fs.existsSync(path.join(out, name)));
  if (absent.length < BUNDLE_FILES.length) drift.missing.push(...absent);
  const canBuild = absent.length + drift.changed.length + drift.missing.length === 0;
  if (canBuild && !(await bundleIsCurrent(out))) drift.changed.push(MAIN);
  return drift;
}

/** A server that was never built has no bundle to compare. */
async function driftOfProject(
  out: string,
  files: ReadonlyMap<string, string>,
  builds: Build[],
): Promise<Drift> {
  const drift = checkOutput(out, files, NO_STRAYS);
  if (drift.changed.length + drift.missing.length > 0) return drift;
  for (const { from, to } of builds) {
    const main = path.join(to, MAIN);
    if (fs.existsSync(main) && !(await bundleIsCurrent(to, from)))
      drift.changed.push(path.relative(out, main));
  }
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

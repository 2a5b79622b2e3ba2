import fs from 'node:fs';
import path from 'node:path';
import type * as esbuild from 'esbuild';
import { removeAbandonedFolders, temporaryFolder } from '../temporary-folders.js';
import { UserError } from '../user-error.js';
import { toolcastPath } from './home.js';
import { licences } from './licences.js';
import { packedCode } from './packed.js';
import { PROJECT_FILES } from './project-files.js';
import { listingsAsText, minified, withoutAjv } from './start-up.js';

export const MAIN = 'main.cjs';
const LICENCES = 'LICENSES.txt';
const MARK = 'Bundled by toolcast.';
const BANNER = `#!/usr/bin/env node\n// ${MARK} The licences are in ${LICENCES}.`;
/** CommonJS starts faster than ESM, and esbuild keeps each `import()` unevaluated until it runs. */
const OUTPUT: esbuild.BuildOptions = {
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  logLevel: 'silent',
};

/** What `bundleServer` adds to a folder of generated sources. */
export const BUNDLE_FILES = [MAIN, LICENCES];

/** The runtime gets the versions it was tested with, whatever a project around the sources has installed. */
function ownPackages(): esbuild.Plugin {
  const { dependencies } = JSON.parse(fs.readFileSync(toolcastPath('package.json'), 'utf8'));
  return {
    name: 'own-packages',
    setup(build: esbuild.PluginBuild): void {
      build.onResolve({ filter: /^[@\w]/ }, ({ path: name, importer, kind }) => {
        const packageName = /^(?:@[^/]+\/)?[^/]+/.exec(name)?.[0] ?? '';
        if (!importer.endsWith('.ts') || !Object.hasOwn(dependencies, packageName)) return undefined;
        return build.resolve(name, { kind, resolveDir: toolcastPath() });
      });
    },
  };
}

async function build(sourceDir: string): Promise<{ code: string; inputs: string[] }> {
  const esbuild = await import('esbuild');
  try {
    const nested: string[] = [];
    const options: esbuild.BuildOptions = {
      ...OUTPUT,
      absWorkingDir: sourceDir,
      bundle: true,
      // A tsconfig.json in a folder above the sources must not change the server.
      tsconfigRaw: { compilerOptions: { strict: true } },
      legalComments: 'none',
      plugins: [ownPackages()],
    };
    const { outputFiles, metafile } = await esbuild.build({
      ...options,
      entryPoints: ['./main.ts'],
      plugins: [withoutAjv(), ownPackages(), listingsAsText(sourceDir), packedCode(options, nested)],
      metafile: true,
      write: false,
    });
    const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
    const code = await minified(outputFiles[0]?.text ?? '', { ...OUTPUT, banner: { js: BANNER } });
    return { code, inputs: [...inputs, ...nested].map((file) => path.resolve(sourceDir, file)) };
  } catch (error) {
    if (!(error instanceof Error && 'errors' in error)) throw error;
    const messages = await esbuild.formatMessages((error as esbuild.BuildFailure).errors, { kind: 'error' });
    throw new UserError(`The server in ${sourceDir} does not build:\n\n${messages.join('').trimEnd()}`);
  }
}

export function refuseForeignBundle(outDir: string, sourceDir = outDir): void {
  for (const name of BUNDLE_FILES) refuseForeign(path.join(outDir, name));
  // Beside a bundle, the project files are copies that an earlier build made.
  if (
    path.resolve(sourceDir) === path.resolve(outDir) ||
    BUNDLE_FILES.some((name) => fs.existsSync(path.join(outDir, name)))
  )
    return;
  for (const name of PROJECT_FILES) refuseForeign(path.join(outDir, name));
}

/** Whether the bundle in a folder is what its sources and handlers give now. */
export async function bundleIsCurrent(dir: string, sourceDir = dir): Promise<boolean> {
  const { code } = await build(fs.realpathSync(sourceDir));
  return fs.readFileSync(path.join(dir, MAIN), 'utf8').replaceAll('\r\n', '\n') === code;
}

function refuseForeign(file: string): void {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (stats === undefined || (stats.isFile() && fs.readFileSync(file).subarray(0, 100).includes(MARK)))
    return;
  throw new UserError(
    `toolcast did not write ${file}, so it will not replace it. Move it away, or choose another folder.`,
  );
}

/** A client that starts the server meanwhile finds the old file or the new one, never half of either. */
function replaceFile(file: string, text: string, mode: number): void {
  const drafts = temporaryFolder(path.dirname(file));
  try {
    const draft = path.join(drafts.path, 'draft');
    fs.writeFileSync(draft, text, { mode });
    fs.renameSync(draft, file);
  } finally {
    drafts.remove();
  }
}

/** Makes `outDir` a package that runs with no dependency. It may be `sourceDir` itself. */
export async function bundleServer(sourceDir: string, outDir: string): Promise<void> {
  const source = fs.realpathSync(sourceDir);
  refuseForeignBundle(outDir);
  const { code, inputs } = await build(source);
  const notices = `${MARK} ${MAIN} holds code from these packages.\n\n${licences(inputs)}`;
  fs.mkdirSync(outDir, { recursive: true });
  removeAbandonedFolders(outDir);
  replaceFile(path.join(outDir, MAIN), code, 0o755);
  replaceFile(path.join(outDir, LICENCES), notices, 0o644);
  if (fs.realpathSync(outDir) === source) return;
  for (const name of PROJECT_FILES) fs.copyFileSync(path.join(source, name), path.join(outDir, name));
}

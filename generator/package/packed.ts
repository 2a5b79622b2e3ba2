// Programs that run elsewhere, in a worker or a browser, go into a server's one file as compressed text.
import fs from 'node:fs';
import path from 'node:path';
import type * as esbuild from 'esbuild';
import { reviewPage } from './review-page.js';

interface Program {
  expression: string;
  /** The files of packages in it, for their licences. */
  packageFiles: string[];
  /** The text of each of the runtime's files in it, by its path from the program's folder. */
  sources: [file: string, text: string][];
}

/** By file name. The programs take longer to pack than the rest of a server, and each server holds the same ones. */
const programs = new Map<string, Program>();
let page: Promise<string> | undefined;

/** An expression that gives the text back. */
async function packedText(text: string): Promise<string> {
  // Node's zlib gives other bytes on another processor, which would make a bundle look stale.
  const { deflateSync } = await import('fflate');
  const base64 = Buffer.from(deflateSync(Buffer.from(text))).toString('base64');
  return `require('node:zlib').inflateRawSync(Buffer.from('${base64}', 'base64')).toString()`;
}

async function pack(file: string, options: esbuild.BuildOptions): Promise<Program> {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [file],
    loader: { '.wasm': 'binary' },
    // Minifying the syntax too would spend seconds on PDF.js, to save a few kB.
    minifyWhitespace: true,
    minifyIdentifiers: true,
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs).map((name) => path.resolve(options.absWorkingDir ?? '', name));
  return {
    expression: await packedText(outputFiles[0]?.text ?? ''),
    packageFiles: inputs.filter((input) => !input.endsWith('.ts')),
    sources: inputs
      .filter((input) => input.endsWith('.ts'))
      .map((input) => [path.relative(path.dirname(file), input), fs.readFileSync(input, 'utf8')]),
  };
}

/** The program that `file` starts, bundled by itself. An earlier one serves if its sources were the same. */
async function programOf(file: string, options: esbuild.BuildOptions): Promise<Program> {
  const known = programs.get(path.basename(file));
  const isSame = ([name, text]: [string, string]): boolean => {
    const source = path.resolve(path.dirname(file), name);
    return fs.existsSync(source) && fs.readFileSync(source, 'utf8') === text;
  };
  const program = known?.sources.every(isSame) ? known : await pack(file, options);
  programs.set(path.basename(file), program);
  return program;
}

/**
 * Gives `import text from './worker.ts?bundled'` that module as a program for a worker, and `toolcast:review-page` the page.
 * `inputs` gains the packed files, for their licences.
 */
export function packedCode(options: esbuild.BuildOptions, inputs: string[]): esbuild.Plugin {
  return {
    name: 'packed-code',
    setup(build: esbuild.PluginBuild): void {
      build.onLoad({ filter: /\.ts$/ }, async ({ path: file, suffix }) => {
        if (suffix !== '?bundled') return undefined;
        const { expression, packageFiles } = await programOf(file, options);
        inputs.push(...packageFiles);
        return { contents: `export default ${expression};` };
      });
      build.onResolve({ filter: /^toolcast:review-page$/ }, () => ({
        path: 'review-page',
        namespace: 'page',
      }));
      build.onLoad({ filter: /./, namespace: 'page' }, async () => {
        const { html, inputs: pageFiles } = await reviewPage();
        inputs.push(...pageFiles);
        page ??= packedText(html);
        return { contents: `export default ${await page};` };
      });
    },
  };
}

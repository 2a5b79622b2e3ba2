// Programs that run elsewhere, in a worker or a browser, go into a server's one file as compressed text.
import { createHash } from 'node:crypto';
import path from 'node:path';
import type * as esbuild from 'esbuild';
import { reviewPage } from './review-page.js';

/** By the program's hash. Compressing takes longer than building, and several servers hold the same programs. */
const compressed = new Map<string, string>();

/** An expression that gives the text back. */
async function packedText(text: string): Promise<string> {
  // Node's zlib gives other bytes on another processor, which would make a bundle look stale.
  const { deflateSync } = await import('fflate');
  const hash = createHash('sha256').update(text).digest('hex');
  const base64 = compressed.get(hash) ?? Buffer.from(deflateSync(Buffer.from(text))).toString('base64');
  compressed.set(hash, base64);
  return `require('node:zlib').inflateRawSync(Buffer.from('${base64}', 'base64')).toString()`;
}

/** An expression for the text of a program that is bundled by itself. */
async function packed(file: string, options: esbuild.BuildOptions, inputs: string[]): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [file],
    loader: { '.wasm': 'binary' },
    minify: true,
    metafile: true,
    write: false,
  });
  inputs.push(
    ...Object.keys(metafile.inputs).map((input) => path.resolve(options.absWorkingDir ?? '', input)),
  );
  return packedText(outputFiles[0]?.text ?? '');
}

/**
 * Gives `import text from './worker.ts?bundled'` that module as a program for a worker, and `toolcast:review-page` the page.
 * `inputs` gains the packed files, for their licences.
 */
export function packedCode(options: esbuild.BuildOptions, inputs: string[]): esbuild.Plugin {
  return {
    name: 'packed-code',
    setup(build: esbuild.PluginBuild): void {
      build.onLoad({ filter: /\.ts$/ }, async ({ path: file, suffix }) =>
        suffix === '?bundled'
          ? { contents: `export default ${await packed(file, options, inputs)};` }
          : undefined,
      );
      build.onResolve({ filter: /^toolcast:review-page$/ }, () => ({
        path: 'review-page',
        namespace: 'page',
      }));
      build.onLoad({ filter: /./, namespace: 'page' }, async () => {
        const page = await reviewPage();
        inputs.push(...page.inputs);
        return { contents: `export default ${await packedText(page.html)};` };
      });
    },
  };
}

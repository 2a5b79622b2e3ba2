// What a bundle does only so that it starts sooner. docs/performance.md says what each is worth.
import fs from 'node:fs';
import path from 'node:path';
import type * as esbuild from 'esbuild';
import { toolcastPath } from './home.js';

/**
 * Minifies in a pass of its own, because esbuild otherwise wraps each module in an arrow function, which V8 parses
 * in full at start-up. This way it stays a method, which V8 skims. Its name, a path on this machine, is dropped.
 */
export async function minified(bundle: string, options: esbuild.BuildOptions): Promise<string> {
  const contents = bundle.replace(/^(var \S+ = __(?:esm|commonJS)\(\{\n {2})".*"\(/gm, '$1load(');
  const { build } = await import('esbuild');
  // transform() would pass a text this large through a temporary file, which a killed run leaves behind.
  const { outputFiles } = await build({ ...options, stdin: { contents }, minify: true, write: false });
  return outputFiles[0]?.text ?? '';
}

/** The SDK picks its JSON Schema validator through this entry, and the one for Node.js loads ajv at once. */
export function withoutAjv(): esbuild.Plugin {
  return {
    name: 'without-ajv',
    setup(build: esbuild.PluginBuild): void {
      build.onResolve({ filter: /^@modelcontextprotocol\/server\/_shims$/ }, () => ({
        path: toolcastPath('templates/runtime/mcp/sdk-shims.ts'),
      }));
    },
  };
}

/** As an object literal, the listings of a large API would be most of what V8 scans at start-up. */
export function listingsAsText(sourceDir: string): esbuild.Plugin {
  return {
    name: 'listings-as-text',
    setup(build: esbuild.PluginBuild): void {
      build.onLoad({ filter: /(?:tools|inputs|search)\.json$/ }, ({ path: file }) => {
        if (path.relative(sourceDir, path.dirname(file)) !== '') return undefined;
        const json = JSON.stringify(JSON.parse(fs.readFileSync(file, 'utf8')));
        return { contents: `export default JSON.parse(${JSON.stringify(json)});`, loader: 'js' };
      });
    },
  };
}

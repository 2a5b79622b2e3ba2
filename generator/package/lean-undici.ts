import path from 'node:path';
import type * as esbuild from 'esbuild';
import { toolcastPath } from './home.js';

const LEAN = '?dispatchers';
/** The lines of undici's entry point that the transport needs. A proxy's tunnel is opened with `connect`. */
const DISPATCHERS = `
require('./lib/dispatcher/dispatcher').prototype.connect = require('./lib/api/api-connect');
exports.Pool = require('./lib/dispatcher/pool');
exports.ProxyAgent = require('./lib/dispatcher/proxy-agent');
exports.EnvHttpProxyAgent = require('./lib/dispatcher/env-http-proxy-agent');
`;

/**
 * undici is CommonJS, so esbuild cannot drop the fetch, WebSocket, caches and mocks that the transport never
 * uses, and every start would pay to skim them. A handler that imports undici still gets all of it.
 */
export function leanUndici(): esbuild.Plugin {
  return {
    name: 'lean-undici',
    setup(build: esbuild.PluginBuild): void {
      build.onResolve({ filter: /^undici$/ }, async ({ importer, kind }) => {
        if (!importer.endsWith(path.join('runtime', 'upstream', 'transport.ts'))) return undefined;
        return { ...(await build.resolve('undici', { kind, resolveDir: toolcastPath() })), suffix: LEAN };
      });
      build.onLoad({ filter: /undici[\\/]index\.js$/ }, ({ suffix }) =>
        suffix === LEAN ? { contents: DISPATCHERS } : undefined,
      );
    },
  };
}

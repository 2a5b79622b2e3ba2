// A server behind a reverse proxy, with an issuer, and people who sign in to it.
import { writeFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { StreamableHTTPClientTransport as Http2026 } from '@modelcontextprotocol/client';
import { StreamableHTTPClientTransport as Http2025 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';
import { exchange, INITIALIZE } from '../serving/wire.js';
import { scratchFolder } from '../support/gated-app.js';
import { listen } from '../support/loopback.js';
import { hostOf, startIssuer } from './issuer.js';

export function tokenFile(tokens: object | string): string {
  const file = join(scratchFolder(), 'tokens.json');
  writeFileSync(file, typeof tokens === 'string' ? tokens : JSON.stringify(tokens));
  return file;
}

/** Its address is known before the server's is, as a public one would be. */
async function reverseProxy() {
  const { url, close } = await listen((request, response) => {
    const { method, headers } = request;
    const onward = forward(proxy.target + request.url, { method, headers }, (reply) => {
      response.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.pipe(response);
    }).on('error', () => response.destroy());
    response.once('close', () => onward.destroy());
    request.pipe(onward);
  });
  onTestFinished(close);
  const proxy = { url, target: '' };
  return proxy;
}

/** `server` is from test/support/gated-app.ts. */
export async function household(server, env = {}, path = '/mcp') {
  const [issuer, proxy] = [await startIssuer(), await reverseProxy()];
  const url = new URL(path, proxy.url);
  const settings = { MCP_API_KEY: '', MCP_PUBLIC_URL: url.href, MCP_OAUTH_ISSUER: issuer.url, ...env };
  const own = await server.serve(settings);
  proxy.target = own.url.origin;
  const http = { ...own, url, headers: {} };
  const bearer = async (sub, claims = {}, key?) => ({
    authorization: `Bearer ${await issuer.sign({ sub, aud: url.href, ...claims }, key)}`,
  });
  return {
    ...{ issuer, http, url, settings, bearer },
    knock: (headers) => exchange(url, headers, JSON.stringify(INITIALIZE)),
    /** The whole flow, by the SDK's own OAuth client of that era. */
    async signIn(person: string, era: '2025' | '2026', options = {}) {
      const authProvider = hostOf(person, issuer.url);
      await expect(server.connect({ http, era, authProvider })).rejects.toThrow('Unauthorized');
      const { callback } = authProvider.kept;
      expect(callback.get('error_description')).toBeNull();
      if (era === '2025') await new Http2025(url, { authProvider }).finishAuth(callback.get('code'));
      else await new Http2026(url, { authProvider }).finishAuth(callback);
      return { ...(await server.connect({ http, era, authProvider, ...options })), kept: authProvider.kept };
    },
  };
}

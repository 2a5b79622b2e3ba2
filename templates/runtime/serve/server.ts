import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../contract.js';
import { messageOf, SettingError } from '../errors.js';
import { Binding } from '../mcp/binding.js';
import { listen, missingKeyProblem } from './address.js';
import { allowedHostnames, checkSite, hasKey } from './guards.js';
import { healthCheck, publicReason } from './health.js';
import { type McpEndpoint, mcpEndpoint } from './mcp-endpoint.js';
import { Refusal, sendJson, sendRefusal } from './replies.js';

/** Longer than the idle time of usual clients and proxies, so that they never write to a closing socket. */
const KEEP_ALIVE_MS = 65_000;
/** How long a slow reader gets to take its last reply. */
const LAST_REPLY_MS = 2000;

type Route = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Serves until `stopped` resolves, then answers the calls in flight and closes. */
export async function serveOverHttp(engine: Engine, stopped: Promise<void>): Promise<void> {
  const problem = missingKeyProblem(engine);
  if (problem) throw new SettingError(problem);
  const binding = new Binding(engine);
  const mcp = mcpEndpoint(binding);
  const route = router(engine, mcp);
  const open = new Set<ServerResponse>();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    open.add(response);
    response.once('close', () => open.delete(response));
    route(request, response).catch((error: unknown) => {
      if (!(error instanceof Refusal)) engine.log(`A request failed: ${messageOf(error)}`);
      if (response.headersSent) response.destroy();
      else sendRefusal(response, error instanceof Refusal ? error : new Refusal(500, 'Internal error.'));
    });
  });
  engine.log(`Listening on ${await listen(server, engine)}`);

  await stopped;
  engine.log('Stopping once the calls in flight have finished.');
  server.close();
  await binding.drain();
  await mcp.close();
  const sent = Promise.allSettled([...open].map((response) => once(response, 'close')));
  await Promise.race([sent, sleep(LAST_REPLY_MS)]);
  server.closeAllConnections();
}

function router(engine: Engine, mcp: McpEndpoint): Route {
  const allowed = allowedHostnames(engine);
  const health = healthCheck(engine);
  const { apiKey } = engine.settings;
  return async (request, response) => {
    const path = request.url?.replace(/\/?(\?.*)?$/, '');
    if (path === '/health/live') return sendJson(response, 200, { ok: true });
    checkSite(request, allowed);
    const trusted = apiKey === undefined || hasKey(request, apiKey);
    if (path === '/health') {
      const found = await health();
      const ok = found.state === 'ok';
      const detail = trusted ? found.detail : publicReason(found, engine.info.api.title);
      return sendJson(response, ok ? 200 : 503, { [engine.info.api.name]: found.state, ok, detail });
    }
    if (path !== '/mcp') throw new Refusal(404, 'Not found. The MCP endpoint is /mcp.');
    if (!trusted) {
      throw new Refusal(401, "Send the server's MCP_API_KEY in an X-API-Key header, or as a bearer token.");
    }
    return mcp.handle(request, response);
  };
}

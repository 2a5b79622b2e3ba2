import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../contract.js';
import { messageOf, SettingError } from '../errors.js';
import { listen, missingKeyProblem } from './address.js';
import { Door, type Visitor } from './door.js';
import { allowedHostnames, checkSite } from './guards.js';
import { healthCheck, publicReason } from './health.js';
import { mcpEndpoint } from './mcp-endpoint.js';
import { People } from './people.js';
import { Refusal, sendJson, sendRefusal } from './replies.js';
import { type SignIn, signInOf } from './sign-in.js';

/** Longer than the idle time of usual clients and proxies, so that they never write to a closing socket. */
const KEEP_ALIVE_MS = 65_000;
/** How long a slow reader gets to take its last reply. */
const LAST_REPLY_MS = 2000;
const METADATA_PATH = '/.well-known/oauth-protected-resource';

type Route = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** What stands behind the MCP endpoint: one server for all callers, or one for each. */
interface Service {
  admit(request: IncomingMessage): Promise<Visitor>;
  handle(request: IncomingMessage, response: ServerResponse, visitor: Visitor): Promise<void>;
  close(): Promise<void>;
}

/** Serves until `stopped` resolves, then answers the calls in flight and closes. */
export async function serveOverHttp(engine: Engine, stopped: Promise<void>): Promise<void> {
  const signIn = signInOf(engine);
  const problem = missingKeyProblem(engine, signIn.issuer !== undefined);
  if (problem) throw new SettingError(problem);
  const door = new Door(engine, signIn);
  const mcp = signIn.isPersonal ? personalService(engine, door) : sharedService(engine, door);
  const route = router(engine, signIn, door, mcp);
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
  await mcp.close();
  const sent = Promise.allSettled([...open].map((response) => once(response, 'close')));
  await Promise.race([sent, sleep(LAST_REPLY_MS)]);
  server.closeAllConnections();
}

function sharedService(engine: Engine, door: Door): Service {
  const endpoint = mcpEndpoint(engine);
  return {
    admit: (request) => door.admit(request),
    handle: (request, response, { subject }) => endpoint.handle(request, response, subject),
    close: () => endpoint.close(),
  };
}

function personalService(engine: Engine, door: Door): Service {
  const people = new People(engine);
  return {
    admit: (request) => door.admit(request).finally(() => people.keepOnly(door.stillAdmitted())),
    handle: (...exchange) => people.handle(...exchange),
    close: () => people.close(),
  };
}

function router(engine: Engine, signIn: SignIn, door: Door, mcp: Service): Route {
  const allowed = allowedHostnames(engine, signIn.publicUrl);
  const health = healthCheck(engine, signIn.isPersonal && engine.settings.token === undefined);
  // A reverse proxy may pass the public path on, or strip it.
  const endpoints = ['/mcp', ...(signIn.publicUrl ? [new URL(signIn.publicUrl).pathname] : [])];
  const documents = signIn.issuer === undefined ? [] : ['', ...endpoints].map((path) => METADATA_PATH + path);
  return async (request, response) => {
    const path = request.url?.replace(/\/?(\?.*)?$/, '') ?? '';
    if (path === '/health/live') return sendJson(response, 200, { ok: true });
    checkSite(request, allowed);
    if (path === '/health') {
      const found = await health();
      const ok = found.state === 'ok';
      const detail = door.isOwner(request) ? found.detail : publicReason(found, engine.info.api.title);
      return sendJson(response, ok ? 200 : 503, { [engine.info.api.name]: found.state, ok, detail });
    }
    if (documents.includes(path)) return sendJson(response, 200, await door.metadata());
    if (!endpoints.includes(path)) throw new Refusal(404, 'Not found. The MCP endpoint is /mcp.');
    const visitor = await mcp.admit(request);
    // One who left while their token was checked would count as connected for ever.
    if (!response.closed) await mcp.handle(request, response, visitor);
  };
}

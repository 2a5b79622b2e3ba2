import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { classifyInboundRequest, createMcpHandler, type ServerEventBus } from '@modelcontextprotocol/server';
import type { Engine } from '../contract.js';
import { Binding } from '../mcp/binding.js';
import type { ChangeFeed } from '../mcp/feed.js';
import { readJsonBody } from './guards.js';
import { Sessions } from './sessions.js';

const SESSION_LIMITS = { idleMs: 30 * 60_000, mostOpen: 200 };
/** Sessions, and as many listeners. */
const MOST_CONNECTIONS = 500;

export interface McpEndpoint {
  handle(request: IncomingMessage, response: ServerResponse, subject: string | undefined): Promise<void>;
  /** Answers the calls in flight, and closes the engine too. */
  close(): Promise<void>;
}

/** Both protocol eras on one path. A 2025 request that skips the handshake is served without a session. */
export function mcpEndpoint(engine: Engine, most: number = MOST_CONNECTIONS): McpEndpoint {
  const binding = new Binding(engine);
  const onerror = (error: Error): void => engine.log(error.message);
  const sessions = new Sessions((reach) => binding.createServer('legacy', reach), {
    ...SESSION_LIMITS,
    most,
  });
  const stateless = createMcpHandler(({ era }) => binding.createServer(era, { reachable: false }), {
    bus: binding.feed && busOf(binding.feed),
    maxSubscriptions: most,
    onerror,
  });
  const serveStateless = toNodeHandler(stateless, { onerror });

  return {
    async handle(
      request: IncomingMessage,
      response: ServerResponse,
      subject: string | undefined,
    ): Promise<void> {
      // The SDK passes this on to each call. It needs no token, and is given none.
      if (subject !== undefined)
        Object.assign(request, { auth: { token: '', clientId: subject, scopes: [] } });
      const header = (name: string): string | undefined => request.headers[name]?.toString();
      const httpMethod = request.method ?? 'GET';
      const body = httpMethod === 'POST' ? await readJsonBody(request, binding.maxMessageBytes) : undefined;
      const route = classifyInboundRequest({
        httpMethod,
        body,
        protocolVersionHeader: header('mcp-protocol-version'),
        mcpMethodHeader: header('mcp-method'),
        mcpNameHeader: header('mcp-name'),
      });
      const sessionId = header('mcp-session-id');
      if (route.kind === 'legacy' && route.reason === 'initialize')
        return sessions.begin(request, response, body, subject);
      if (route.kind === 'legacy' && sessionId)
        return sessions.resume(sessionId, request, response, body, subject);
      return serveStateless(request, response, body);
    },
    async close(): Promise<void> {
      await binding.drain();
      await Promise.all([stateless.close(), sessions.close()]);
    },
  };
}

/** Only resource updates are declared, so the SDK subscribes here only for a client that wants them. */
function busOf(feed: ChangeFeed): ServerEventBus {
  return {
    // Changes come from the app's log alone.
    publish: () => undefined,
    subscribe(deliver) {
      const listener = (uri: string): void => deliver({ kind: 'resource_updated', uri });
      feed.add(listener);
      return () => feed.remove(listener);
    },
  };
}

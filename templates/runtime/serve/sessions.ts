import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { isJSONRPCRequest, type Server } from '@modelcontextprotocol/server';
import type { Reach } from '../mcp/resources.js';
import { Refusal } from './replies.js';

interface Session {
  id: string;
  /** The subject who began it. */
  owner: string | undefined;
  transport: NodeStreamableHTTPServerTransport;
  /** Responses that are still open. A connected client holds one, its notification stream. */
  open: number;
  streams: number;
  reach: Reach;
  expiry?: NodeJS.Timeout;
}

export interface SessionLimits {
  most: number;
  idleMs: number;
  /** An unanswered dialog holds its request open, so this bounds those too. */
  mostOpen: number;
}

/** 2025 clients need a session for dialogs and cancellation. Most never end theirs, hence the limits. */
export class Sessions {
  /** The least recently used comes first. */
  readonly #sessions = new Map<string, Session>();
  readonly #createServer: (reach: Reach) => Server;
  readonly #limits: SessionLimits;

  constructor(createServer: (reach: Reach) => Server, limits: SessionLimits) {
    this.#createServer = createServer;
    this.#limits = limits;
  }

  async begin(
    request: IncomingMessage,
    response: ServerResponse,
    body: unknown,
    owner?: string,
  ): Promise<void> {
    this.#makeRoom();
    const id = randomUUID();
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const session: Session = { id, owner, transport, open: 0, streams: 0, reach: { reachable: false } };
    this.#hold(session, response);
    transport.onclose = () => this.#forget(session);
    transport.onmessage = (message) => {
      // The SDK sends no reply to a cancelled call, and would leave its stream open for ever.
      if ('method' in message && message.method === 'notifications/cancelled') {
        transport.closeSSEStream(message.params?.requestId as string | number);
      }
    };
    await this.#createServer(session.reach).connect(transport);
    await transport.handleRequest(request, response, body);
    if (transport.sessionId === undefined) await transport.close();
  }

  async resume(
    id: string,
    request: IncomingMessage,
    response: ServerResponse,
    body: unknown,
    owner?: string,
  ): Promise<void> {
    const session = this.#sessions.get(id);
    if (!session || session.owner !== owner)
      throw new Refusal(404, 'Session not found: it has ended. Initialize again.', -32001);
    // Answers and cancellations always pass: they are how a client gets back under the limit.
    if (session.open >= this.#limits.mostOpen && isJSONRPCRequest(body)) {
      throw new Refusal(429, `This session has ${session.open} open requests. Answer or cancel some first.`);
    }
    this.#hold(session, response);
    if (request.method === 'GET') {
      countStream(session, 1);
      response.once('close', () => countStream(session, -1));
    }
    await session.transport.handleRequest(request, response, body);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map(({ transport }) => transport.close()));
  }

  #hold(session: Session, response: ServerResponse): void {
    this.#forget(session);
    this.#sessions.set(session.id, session);
    session.open += 1;
    response.once('close', () => {
      session.open -= 1;
      if (session.open > 0 || !this.#sessions.has(session.id)) return;
      session.expiry = setTimeout(() => void session.transport.close(), this.#limits.idleMs);
    });
  }

  #forget(session: Session): void {
    clearTimeout(session.expiry);
    this.#sessions.delete(session.id);
  }

  #makeRoom(): void {
    if (this.#sessions.size < this.#limits.most) return;
    const idle = [...this.#sessions.values()].find(({ open }) => open === 0);
    if (!idle) throw new Refusal(503, `${this.#limits.most} clients are connected. Close one, or try later.`);
    this.#forget(idle);
    void idle.transport.close();
  }
}

/** A client that leaves without ending its session must not keep the app polled until the session expires. */
function countStream(session: Session, change: number): void {
  session.streams += change;
  session.reach.reachable = session.streams > 0;
  session.reach.onchange?.();
}

import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import type { Server } from '@modelcontextprotocol/server';
import { Refusal } from './replies.js';

interface Session {
  id: string;
  transport: NodeStreamableHTTPServerTransport;
  /** Responses that are still open. A connected client holds one, its notification stream. */
  open: number;
  expiry?: NodeJS.Timeout;
}

export interface SessionLimits {
  most: number;
  idleMs: number;
}

/** 2025 clients need a session for dialogs and cancellation. Most never end theirs, hence the limits. */
export class Sessions {
  /** The least recently used comes first. */
  readonly #sessions = new Map<string, Session>();
  readonly #createServer: () => Server;
  readonly #limits: SessionLimits;

  constructor(createServer: () => Server, limits: SessionLimits) {
    this.#createServer = createServer;
    this.#limits = limits;
  }

  async begin(request: IncomingMessage, response: ServerResponse, body: unknown): Promise<void> {
    this.#makeRoom();
    const id = randomUUID();
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const session: Session = { id, transport, open: 0 };
    this.#hold(session, response);
    transport.onclose = () => this.#forget(session);
    transport.onmessage = (message) => {
      // The SDK sends no reply to a cancelled call, and would leave its stream open for ever.
      if ('method' in message && message.method === 'notifications/cancelled') {
        transport.closeSSEStream(message.params?.requestId as string | number);
      }
    };
    await this.#createServer().connect(transport);
    await transport.handleRequest(request, response, body);
    if (transport.sessionId === undefined) await transport.close();
  }

  async resume(id: string, request: IncomingMessage, response: ServerResponse, body: unknown): Promise<void> {
    const session = this.#sessions.get(id);
    if (!session) throw new Refusal(404, 'Session not found: it has ended. Initialize again.', -32001);
    this.#hold(session, response);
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

// A server of their own for each person: engine, cache, history, approvals, sessions, feed and rate limit.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Engine } from '../contract.js';
import { digest } from '../fingerprint.js';
import type { Visitor } from './door.js';
import { type McpEndpoint, mcpEndpoint } from './mcp-endpoint.js';
import { Refusal } from './replies.js';

export interface PeopleLimits {
  most: number;
  idleMs: number;
  /** Sessions, and as many listeners, for each. */
  connections: number;
}

/** Longer than a session or a question lasts, so that nothing is lost with an idle person. */
const PEOPLE_LIMITS: PeopleLimits = { most: 100, idleMs: 60 * 60_000, connections: 50 };

interface Seat {
  key: string;
  visitor: Visitor;
  engine: Engine;
  endpoint: McpEndpoint;
  open: number;
  expiry?: NodeJS.Timeout;
}

export class People {
  /** The least recently seen comes first. */
  readonly #seats = new Map<string, Seat>();
  readonly #leaving = new Set<Promise<void>>();
  readonly #engine: Engine;
  readonly #limits: PeopleLimits;
  #isClosed = false;

  constructor(engine: Engine, limits: PeopleLimits = PEOPLE_LIMITS) {
    this.#engine = engine;
    this.#limits = limits;
  }

  handle(request: IncomingMessage, response: ServerResponse, visitor: Visitor): Promise<void> {
    if (this.#isClosed) throw new Refusal(503, 'The server is stopping.');
    // Two people may have one token for the app, as where it knows no accounts.
    const key = digest(JSON.stringify([visitor.subject, visitor.token]));
    const seat = this.#seats.get(key) ?? this.#seat(key, visitor);
    this.#seats.delete(key);
    this.#seats.set(key, seat);
    clearTimeout(seat.expiry);
    seat.open += 1;
    response.once('close', () => {
      seat.open -= 1;
      if (seat.open > 0 || this.#seats.get(key) !== seat) return;
      seat.expiry = setTimeout(
        () => (seat.engine.isBusy ? seat.expiry?.refresh() : this.#dismiss(seat)),
        this.#limits.idleMs,
      ).unref();
    });
    return seat.endpoint.handle(request, response, visitor.subject);
  }

  /** Ends the streams of those who have lost their place, which no later request would. */
  keepOnly(isAdmitted: (visitor: Visitor) => boolean): void {
    for (const seat of this.#seats.values()) if (!isAdmitted(seat.visitor)) this.#dismiss(seat);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const seat of this.#seats.values()) this.#dismiss(seat);
    await Promise.all(this.#leaving);
  }

  #seat(key: string, visitor: Visitor): Seat {
    const { most, connections } = this.#limits;
    if (this.#seats.size >= most) {
      const idle = [...this.#seats.values()].find(({ open, engine }) => open === 0 && !engine.isBusy);
      if (!idle) throw new Refusal(503, `${most} people are connected. Try later.`);
      this.#dismiss(idle);
    }
    const engine = this.#engine.actingAs(visitor.token as string, visitor.subject);
    return { key, visitor, engine, endpoint: mcpEndpoint(engine, connections), open: 0 };
  }

  #dismiss(seat: Seat): void {
    clearTimeout(seat.expiry);
    this.#seats.delete(seat.key);
    const leaving = seat.endpoint.close().finally(() => this.#leaving.delete(leaving));
    this.#leaving.add(leaving);
  }
}

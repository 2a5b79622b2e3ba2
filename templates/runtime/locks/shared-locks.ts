import { messageOf } from '../errors.js';
import { digest } from '../fingerprint.js';
import { Locks } from './locks.js';
import { Tickets } from './tickets.js';

/** Locks that hold among the calls of this process, and against this user's other processes. */
export class SharedLocks {
  readonly #own = new Locks();
  readonly #tickets: Tickets;
  #writes = 0;
  #hasWarned = false;

  constructor(url: string, purpose: string) {
    const { hostname = '', port = '' } = URL.parse(url) ?? {};
    const host = hostname.replace(/^(?:localhost|\[::1\])$/, '127.0.0.1');
    this.#tickets = new Tickets(`${purpose}-${digest(`${host}:${port}`)}`);
  }

  /** Differs after any holder has written, so that a plan can tell whether its reads are still good. */
  version(): string {
    return `${this.#writes} ${this.#ifShared(() => this.#tickets.stamp())}`;
  }

  noteWrite(): void {
    this.#writes++;
    this.#ifShared(() => this.#tickets.renewStamp());
  }

  /** Resolves to the function that releases the keys. */
  async acquire(keys: ReadonlySet<string>, signal?: AbortSignal): Promise<() => void> {
    const releaseOwn = await this.#own.acquire(keys, signal);
    try {
      const releaseTicket = await this.#tickets.acquire(keys, signal);
      return () => {
        this.#ifShared(releaseTicket);
        releaseOwn();
      };
    } catch (error) {
      if (signal?.aborted) {
        releaseOwn();
        throw error;
      }
      this.#warn(error);
      return releaseOwn;
    }
  }

  #ifShared<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.#warn(error);
      return undefined;
    }
  }

  /** A container with nowhere to write must still work, and there a server is alone. */
  #warn(error: unknown): void {
    if (!this.#hasWarned)
      process.emitWarning(`Locks are not shared with other processes: ${messageOf(error)}`);
    this.#hasWarned = true;
  }
}

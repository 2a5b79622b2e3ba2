import { randomBytes } from 'node:crypto';

const LIFETIME_MS = 5 * 60_000;
const MOST_PENDING = 1000;

/** A dialog's state must not work as a token, or a model could approve what a person was asked. */
export type Channel = 'dialog' | 'token';

/** What a script takes from outside, other than the app's data. With the same, it plans the same again. */
export interface Origin {
  time: number;
  nonce: string;
}

export interface Pending {
  origin: Origin;
  channel: Channel;
  /** Digests of the tool with its arguments, and of the requests with their question. */
  call: string;
  plan: string;
}

/** Questions that wait for an answer. Each has a random key that works once. */
export class Approvals {
  readonly #pending = new Map<string, Pending & { expires: number }>();

  issue(pending: Pending): string {
    const key = randomBytes(16).toString('base64url');
    this.#pending.set(key, { ...pending, expires: Date.now() + LIFETIME_MS });
    for (const [oldest, { expires }] of this.#pending) {
      if (this.#pending.size <= MOST_PENDING && expires > Date.now()) break;
      this.#pending.delete(oldest);
    }
    return key;
  }

  has(key: string): boolean {
    return this.#pending.has(key);
  }

  /** That of the call that asked, for one that comes back with its key. */
  originOf(key: string | undefined): Origin {
    return (
      this.#pending.get(key ?? '')?.origin ?? { time: Date.now(), nonce: randomBytes(6).toString('hex') }
    );
  }

  /** Gives the plan that was approved, if the key is live and was issued for this call. */
  redeem(key: string, channel: Channel, call: string): string | undefined {
    const pending = this.#pending.get(key);
    this.#pending.delete(key);
    const valid = pending?.channel === channel && pending.call === call && pending.expires > Date.now();
    return valid ? pending.plan : undefined;
  }
}

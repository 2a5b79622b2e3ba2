import { randomBytes } from 'node:crypto';

/** A key works only where it was issued, or a model could approve what a person was asked. */
export type Channel = 'dialog' | 'token' | 'view';

/** Reading through hundreds of records takes longer than reading a question. */
export const VIEW_MS = 30 * 60_000;
const LIFETIME_MS: Record<Channel, number> = { dialog: 5 * 60_000, token: 5 * 60_000, view: VIEW_MS };
const MOST_PENDING = 1000;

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

function dropOldest(entries: Map<string, { expires: number }>): void {
  for (const [oldest, { expires }] of entries) {
    if (entries.size <= MOST_PENDING && expires > Date.now()) break;
    entries.delete(oldest);
  }
}

/** Questions that wait for an answer. Each has a random key that works once. */
export class Approvals {
  readonly #pending = new Map<string, Pending & { expires: number }>();
  /** What a person said in the view, for a model that comes back without having heard it. By the call's digest. */
  readonly #said = new Map<string, { text: string; expires: number }>();

  issue(pending: Pending): string {
    const key = randomBytes(16).toString('base64url');
    this.#pending.set(key, { ...pending, expires: Date.now() + LIFETIME_MS[pending.channel] });
    dropOldest(this.#pending);
    return key;
  }

  has(key: string): boolean {
    return (this.#pending.get(key)?.expires ?? 0) > Date.now();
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

  /** One question may be open in the view and by a token. An answer in either place closes the other. */
  withdraw(call: string, channel: Channel): void {
    for (const [key, pending] of this.#pending)
      if (pending.call === call && pending.channel === channel) this.#pending.delete(key);
  }

  saidTo(call: string): string | undefined {
    const said = this.#said.get(call);
    return said && said.expires > Date.now() ? said.text : undefined;
  }

  setSaid(call: string, text: string | undefined): void {
    this.#said.delete(call);
    if (text) this.#said.set(call, { text, expires: Date.now() + VIEW_MS });
    dropOldest(this.#said);
  }
}

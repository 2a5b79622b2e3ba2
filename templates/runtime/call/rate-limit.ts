import { ToolError } from '../errors.js';

const WINDOW_MS = 60_000;

/** A sliding window over the tool calls that reach the app. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #setting: string;
  readonly #times: number[] = [];

  /** Zero means no limit. */
  constructor(perMinute: number, setting: string) {
    this.#perMinute = perMinute;
    this.#setting = setting;
  }

  admit(now: number = performance.now()): void {
    if (this.#perMinute === 0) return;
    while ((this.#times[0] ?? now) <= now - WINDOW_MS) this.#times.shift();
    if (this.#times.length >= this.#perMinute) {
      const seconds = Math.ceil(((this.#times[0] ?? now) + WINDOW_MS - now) / 1000);
      throw new ToolError(
        'rate-limited',
        `This server makes ${this.#perMinute} calls a minute; nothing was sent. Try again in ${seconds} s, use a bulk tool, or raise ${this.#setting}.`,
      );
    }
    this.#times.push(now);
  }
}

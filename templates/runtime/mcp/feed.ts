import type { Engine } from '../contract.js';
import { messageOf } from '../errors.js';

export type ChangeListener = (uri: string) => void;

const LONGEST_BACKOFF_MS = 60_000;

/** Follows the app's change log, with one poll for all listeners and none while there is no listener. */
export class ChangeFeed {
  readonly #listeners = new Set<ChangeListener>();
  readonly #engine: Engine;
  readonly #intervalMs: number;
  #polling: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;
  #failures = 0;

  private constructor(engine: Engine, intervalMs: number) {
    this.#engine = engine;
    this.#intervalMs = intervalMs;
  }

  /** Nothing when the app has no change log, or polling is switched off. */
  static of(engine: Engine): ChangeFeed | undefined {
    const seconds = engine.settings.eventsPollSeconds;
    return engine.pollFeed && seconds ? new ChangeFeed(engine, seconds * 1000) : undefined;
  }

  add(listener: ChangeListener): void {
    this.#listeners.add(listener);
    if (this.#polling) return;
    this.#polling = new AbortController();
    // Without a cursor, a new audience hears nothing of what happened while nobody listened.
    void this.#poll(undefined, this.#polling.signal);
  }

  remove(listener: ChangeListener): void {
    this.#listeners.delete(listener);
    if (this.#listeners.size === 0) this.stop();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#polling?.abort();
    this.#polling = undefined;
  }

  async #poll(cursor: string | undefined, signal: AbortSignal): Promise<void> {
    let next = cursor;
    try {
      const batch = await this.#engine.pollFeed?.(cursor, signal);
      if (signal.aborted || !batch) return;
      if (this.#failures > 0) this.#engine.log('Change notifications work again.');
      this.#failures = 0;
      next = batch.cursor;
      for (const uri of new Set(batch.uris)) for (const listener of this.#listeners) listener(uri);
    } catch (error) {
      if (signal.aborted) return;
      if (this.#failures === 0) this.#engine.log(`Change notifications are paused: ${messageOf(error)}`);
      this.#failures += 1;
    }
    const backoff = Math.min(this.#intervalMs * 2 ** this.#failures, LONGEST_BACKOFF_MS);
    this.#timer = setTimeout(() => void this.#poll(next, signal), Math.max(backoff, this.#intervalMs));
  }
}

import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { conflict } from './locks.js';

const POLL_MS = 10;
const HEARTBEAT_MS = 2000;
/** A ticket that shows no life for this long has a pid that now means another process. */
const SILENCE_MS = 30_000;
const STAMP = 'written';

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Clients hand their servers different environments, so no variable may decide this place. */
function privateFolder(): string {
  const uid = process.getuid?.();
  const folder = uid === undefined ? path.join(os.tmpdir(), 'toolcast-locks') : `/tmp/toolcast-locks-${uid}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = fs.lstatSync(folder);
  if (uid === undefined || (stats.isDirectory() && stats.uid === uid && (stats.mode & 0o077) === 0))
    return folder;
  throw new Error(`${folder} is not a folder that only this user can open`);
}

/**
 * A queue among one user's processes, as numbered files. A ticket holds its keys once no live ticket
 * with a lower number wants one of them.
 */
export class Tickets {
  readonly #name: string;
  #folder: string | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  /** Changes whenever a holder may have written. */
  stamp(): string {
    this.#folder ??= path.join(privateFolder(), this.#name);
    return this.#read(STAMP) ?? '';
  }

  renewStamp(): void {
    fs.writeFileSync(this.#file(STAMP), randomBytes(8).toString('hex'));
  }

  async acquire(keys: ReadonlySet<string>, signal?: AbortSignal): Promise<() => void> {
    this.#folder = path.join(privateFolder(), this.#name);
    fs.mkdirSync(this.#folder, { recursive: true });
    const { own, ahead } = this.#draw(keys);
    const file = this.#file(own);
    const heartbeat = setInterval(
      () => fs.utimes(file, new Date(), new Date(), () => undefined),
      HEARTBEAT_MS,
    ).unref();
    const release = (): void => {
      clearInterval(heartbeat);
      fs.rmSync(file, { force: true });
    };
    try {
      for (const ticket of ahead) await this.#waitFor(ticket, keys, signal);
      return release;
    } catch (error) {
      release();
      throw error;
    }
  }

  #draw(keys: ReadonlySet<string>): { own: number; ahead: number[] } {
    const drawn = (): number[] =>
      fs
        .readdirSync(this.#folder as string)
        .map(Number)
        .filter(Number.isInteger);
    for (;;) {
      const own = Math.max(0, ...drawn()) + 1;
      try {
        fs.writeFileSync(this.#file(own), `${JSON.stringify([process.pid, ...keys])}\n`, { flag: 'wx' });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EEXIST') continue;
        fs.rmSync(this.#file(own), { force: true });
        throw error;
      }
      const others = drawn().filter((ticket) => ticket !== own);
      // The holder of a higher number may have looked before this file was there.
      if (others.every((ticket) => ticket < own)) return { own, ahead: others };
      fs.rmSync(this.#file(own));
    }
  }

  async #waitFor(ticket: number, keys: ReadonlySet<string>, signal: AbortSignal | undefined): Promise<void> {
    let holder: number | undefined;
    let beat = { modified: 0, seen: 0 };
    for (;;) {
      const modified = fs.statSync(this.#file(ticket), { throwIfNoEntry: false })?.mtimeMs;
      if (modified === undefined) return;
      if (modified !== beat.modified) beat = { modified, seen: performance.now() };
      const text = holder === undefined ? this.#read(ticket) : undefined;
      if (text?.endsWith('\n')) {
        const [pid, ...wanted] = JSON.parse(text) as [number, ...string[]];
        holder = pid;
        if (isAlive(pid) && !conflict(new Set(wanted), keys)) return;
      }
      if ((holder !== undefined && !isAlive(holder)) || performance.now() - beat.seen > SILENCE_MS) {
        this.renewStamp();
        return fs.rmSync(this.#file(ticket), { force: true });
      }
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  #file(name: string | number): string {
    return path.join(this.#folder as string, String(name));
  }

  #read(name: string | number): string | undefined {
    try {
      return fs.readFileSync(this.#file(name), 'utf8');
    } catch {
      return undefined;
    }
  }
}

// Which changes a history keeps. A change's id is the time it was made, or later than every id before it.
import fs from 'node:fs';
import path from 'node:path';

const DAY_MS = 24 * 3600_000;
const MAX_AGE_MS = 30 * DAY_MS;
const MAX_BYTES = 100 * 1024 * 1024;
const MAX_CHANGES = 1000;
const HISTORY_FOLDER = /^[0-9a-f]{24}$/;

export const PRUNE_EVERY = { changes: 50, bytes: 5 * 1024 * 1024 };
export const CHANGE_FILE = /^([0-9a-z]{9}-[0-9a-f]{6})\.jsonl$/;

/** Newest first. */
export function idsIn(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names
    .flatMap((name) => CHANGE_FILE.exec(name)?.[1] ?? [])
    .sort()
    .reverse();
}

function changesIn(folder: string, now: number): { file: string; bytes: number; time: number }[] {
  return idsIn(folder).map((id) => {
    const file = path.join(folder, `${id}.jsonl`);
    const { size = 0, mtimeMs = now } = fs.statSync(file, { throwIfNoEntry: false }) ?? {};
    const time = Number.parseInt(id, 36);
    // Once a clock has run ahead, the ids that follow lie in the future too.
    return { file, bytes: size, time: time > now ? Math.min(mtimeMs, now) : time };
  });
}

/** The time that ages count from: that of the latest change, unless it is a leap that has not lasted a day. */
function trustedTime(times: number[], now: number): number {
  const today = times.filter((time) => time > now - DAY_MS);
  const earlier = Math.max(0, ...times.filter((time) => time <= now - DAY_MS));
  const hasLeapt = earlier > 0 && Math.min(now, ...today) - earlier > MAX_AGE_MS;
  return hasLeapt ? earlier : Math.max(earlier, ...today);
}

/** Age applies to the other histories of this server too, since a replaced token never opens its own again. */
export function prune(own: string): void {
  const [parent, now] = [path.dirname(own), Date.now()];
  const oldest =
    trustedTime(
      changesIn(own, now).map(({ time }) => time),
      now,
    ) - MAX_AGE_MS;
  for (const name of fs.readdirSync(parent).filter((entry) => HISTORY_FOLDER.test(entry))) {
    let total = 0;
    for (const [index, { file, bytes, time }] of changesIn(path.join(parent, name), now).entries()) {
      total += bytes;
      const surplus = index >= MAX_CHANGES - PRUNE_EVERY.changes || (index > 0 && total > MAX_BYTES);
      if (surplus || time < oldest) fs.rmSync(file, { force: true, recursive: true });
    }
  }
}

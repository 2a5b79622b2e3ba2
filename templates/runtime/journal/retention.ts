// Which changes a history keeps. A change's id is the time it was made, or later than every id before it.
import fs from 'node:fs';
import path from 'node:path';

const DAY_MS = 24 * 3600_000;
const MAX_AGE_MS = 30 * DAY_MS;
const MAX_BYTES = 100 * 1024 * 1024;
const MAX_CHANGES = 1000;
/** Of `MAX_BYTES`. The rest is for text alone, so that a few large files do not push out a month of edits. */
const MAX_FILE_BYTES = 80_000_000;
const HISTORY_FOLDER = /^[0-9a-f]{24}$/;

export const PRUNE_EVERY = { changes: 50, bytes: 5 * 1024 * 1024 };
export const CHANGE_FILE = /^([0-9a-z]{9}-[0-9a-f]{6})\.jsonl$/;
/** A file that a write has erased, named by the change and the write. */
export const KEPT_FILE = /^([0-9a-z]{9}-[0-9a-f]{6})\.\d+\.file$/;

interface Held {
  file: string;
  bytes: number;
  time: number;
  kept: string[];
}

const namesIn = (folder: string): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);

export function sizeOnDisk(file: string): number | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.size;
}

const bytesIn = (files: string[]): number => files.reduce((sum, file) => sum + (sizeOnDisk(file) ?? 0), 0);

function remove(files: string[]): void {
  for (const file of files) fs.rmSync(file, { force: true, recursive: true });
}

/** Newest first. */
export function idsIn(folder: string): string[] {
  return namesIn(folder)
    .flatMap((name) => CHANGE_FILE.exec(name)?.[1] ?? [])
    .sort()
    .reverse();
}

/** By the id of their change. */
function keptFilesIn(folder: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const name of namesIn(folder)) {
    const [id, file] = [KEPT_FILE.exec(name)?.[1], path.join(folder, name)];
    if (id !== undefined && !files.get(id)?.push(file)) files.set(id, [file]);
  }
  return files;
}

function changesIn(folder: string, now: number, files = new Map<string, string[]>()): Held[] {
  return idsIn(folder).map((id) => {
    const file = path.join(folder, `${id}.jsonl`);
    const { size = 0, mtimeMs = now } = fs.statSync(file, { throwIfNoEntry: false }) ?? {};
    const time = Number.parseInt(id, 36);
    // Once a clock has run ahead, the ids that follow lie in the future too.
    return { file, bytes: size, time: time > now ? Math.min(mtimeMs, now) : time, kept: files.get(id) ?? [] };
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
  for (const name of fs.readdirSync(parent).filter((entry) => HISTORY_FOLDER.test(entry)))
    pruneHistory(path.join(parent, name), oldest, now);
}

function pruneHistory(folder: string, oldest: number, now: number): void {
  // A file is stored after its change, so one that is listed first and then has no change was left behind.
  const files = keptFilesIn(folder);
  const unclaimed = new Set([...files.values()].flat());
  let [text, offered, held] = [0, 0, 0];
  for (const [index, { file, bytes, time, kept }] of changesIn(folder, now, files).entries()) {
    text += bytes;
    offered += bytesIn(kept);
    // Two servers may have promised the same room. Then the history is larger for a day.
    const keepsFiles = offered <= MAX_FILE_BYTES || time > now - DAY_MS;
    if (keepsFiles) held = Math.min(offered, MAX_FILE_BYTES);
    const surplus = index >= MAX_CHANGES - PRUNE_EVERY.changes || (index > 0 && text + held > MAX_BYTES);
    if (surplus || time < oldest) remove([file]);
    else if (keepsFiles) for (const own of kept) unclaimed.delete(own);
  }
  remove([...unclaimed]);
}

/** How many bytes of files a history can take without losing anything of the last day. */
export function roomIn(folder: string): number {
  const now = Date.now();
  const fresh = changesIn(folder, now, keptFilesIn(folder)).filter(({ time }) => time > now - DAY_MS);
  return Math.max(MAX_FILE_BYTES - fresh.reduce((sum, { bytes, kept }) => sum + bytes + bytesIn(kept), 0), 0);
}

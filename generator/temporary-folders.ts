// A run that is killed cannot clean up. So a temporary folder's name says whose it is, and a later run does.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isAlive } from '../templates/runtime/locks/tickets.js';

const NAME = /^\.toolcast-tmp-(?<host>[\da-f]{8})-(?<pid>\d+)-\w{6}$/;
const HOST = createHash('sha256').update(os.hostname()).digest('hex').slice(0, 8);
/** A pid means nothing on another machine or container that shares the folder, so there only age can tell. */
const ABANDONED_AFTER_MS = 3_600_000;

/** A container gives each run the same pid, so having this run's pid does not make a folder this run's. */
const inUse = new Set<string>();

export interface TemporaryFolder {
  path: string;
  remove(): void;
}

export function temporaryFolder(parent: string): TemporaryFolder {
  const folder = fs.mkdtempSync(path.join(parent, `.toolcast-tmp-${HOST}-${process.pid}-`));
  inUse.add(path.basename(folder));
  return {
    path: folder,
    remove(): void {
      inUse.delete(path.basename(folder));
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Removes the temporary folders that this user's dead runs left in `parent`. */
export function removeAbandonedFolders(parent: string): void {
  try {
    for (const name of fs.readdirSync(parent)) {
      if (isAbandoned(parent, name)) fs.rmSync(path.join(parent, name), { recursive: true, force: true });
    }
  } catch {
    // The parent may not exist yet or not be listable, and a leftover is no reason to fail a run.
  }
}

function isAbandoned(parent: string, name: string): boolean {
  const owner = NAME.exec(name)?.groups;
  if (!owner || inUse.has(name)) return false;
  const stats = fs.lstatSync(path.join(parent, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return false;
  if (owner.host !== HOST) return Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS;
  return Number(owner.pid) === process.pid || !isAlive(Number(owner.pid));
}

// Moves a history out of a folder named `~`, where a server that took its setting literally has put it.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../errors.js';
import { CHANGE_FILE, KEPT_FILE } from './retention.js';

const startsWith = (whole: Buffer, start: Buffer): boolean => whole.subarray(0, start.length).equals(start);

/**
 * Whether the target now holds all of the source. Lines are only added, so it writes over the same bytes and
 * cuts nothing: a copy that was interrupted is finished, and one that another server has added to stays whole.
 */
function copyChange(source: string, target: string): boolean {
  const [bytes, { atime, mtime }] = [fs.readFileSync(source), fs.statSync(source)];
  const descriptor = fs.openSync(target, fs.constants.O_WRONLY | fs.constants.O_CREAT, 0o600);
  try {
    const present = fs.readFileSync(target);
    if (startsWith(present, bytes)) return true;
    if (!startsWith(bytes, present)) return false;
    fs.writeFileSync(descriptor, bytes);
    fs.futimesSync(descriptor, atime, mtime);
    fs.fsyncSync(descriptor);
    return true;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A leftover `~` invites `rm -r ~`. */
function removeEmptyFolders(deepest: string): void {
  const top = path.join(process.cwd(), path.sep);
  for (let folder = deepest; folder.startsWith(top); folder = path.dirname(folder)) {
    if (fs.readdirSync(folder).length > 0) return;
    fs.rmdirSync(folder);
  }
}

/** Gives the folder that holds the history now. Nothing is removed until every change is in the new one. */
export function moveHistory(from: string, to: string): string {
  if (!fs.existsSync(from)) return to;
  let holder = from;
  try {
    fs.mkdirSync(to, { recursive: true, mode: 0o700 });
    // Somebody may have made `~` a link to their home.
    if (fs.realpathSync(from) === fs.realpathSync(to)) return to;
    const copied = fs
      .readdirSync(from)
      .filter((name) => CHANGE_FILE.test(name) || KEPT_FILE.test(name))
      // Each change before its files, which another server would otherwise take for leftovers.
      .sort()
      .reverse()
      .filter((name) => copyChange(path.join(from, name), path.join(to, name)));
    holder = to;
    for (const name of copied) fs.rmSync(path.join(from, name), { force: true });
    removeEmptyFolders(from);
  } catch (error) {
    // Another server has finished the move meanwhile.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT' && fs.existsSync(to)) return to;
    process.emitWarning(
      `The undo history could not be moved whole from ${from} to ${to}: ${messageOf(error)}`,
    );
  }
  return holder;
}

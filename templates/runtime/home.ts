// A client's config goes through no shell, so nothing has expanded the home folder in a path.
import { homedir } from 'node:os';
import path from 'node:path';

const HOME = /^(?:~|\$HOME\b|\$\{HOME\}|%USERPROFILE%)/i;

/** Finishes a sentence that starts with what holds the path. */
export const UNCLEAR_HOME =
  'can start with ~/ for your own home folder, but not with ~user or the like. Write the full path, or ./ before a name that really starts so';

/** Whether it starts like the home folder and goes on without a separator, as `~anna` does. */
export function hasUnclearHome(written: string): boolean {
  return HOME.test(written) && !['', '/', path.sep].includes(written.replace(HOME, '').charAt(0));
}

export function withHome(written: string): string {
  return HOME.test(written) && !hasUnclearHome(written)
    ? path.join(homedir(), written.replace(HOME, ''))
    : written;
}

// Files that record which flags a folder was generated with, so that a forgotten one cannot quietly change its server.
import fs from 'node:fs';
import path from 'node:path';
import { printable } from '../diagnostics.js';
import { UsageError } from './options.js';

const GUARDED = '.toolcast-guarded';
const OVERLAID = '.toolcast-overlays';

interface Flags {
  overrides?: string | undefined;
  overlay?: string[] | undefined;
}

export function markersFor({ overrides, overlay = [] }: Flags): [string, string][] {
  const markers: [string, string][] = [];
  if (overrides !== undefined)
    markers.push([GUARDED, 'Generated with --overrides. Delete this file to generate without.\n']);
  // Only their names, so that the folder is the same from whichever working folder it is generated.
  const names = overlay.map((file) => `${path.basename(file)}\n`).join('');
  if (names)
    markers.push([
      OVERLAID,
      `Generated with these overlays. Delete this file to generate without one.\n${names}`,
    ]);
  return markers;
}

export function refuseForgottenFlags(out: string, { overrides, overlay = [] }: Flags): void {
  const [guarded, overlaid] = [path.join(out, GUARDED), path.join(out, OVERLAID)];
  if (overrides === undefined && fs.existsSync(guarded)) {
    throw new UsageError(
      `${out} was generated with --overrides, and would lose its policies. Give that flag again, or delete ${guarded}.`,
    );
  }
  if (!fs.existsSync(overlaid)) return;
  const given = overlay.map((file) => path.basename(file));
  for (const name of fs.readFileSync(overlaid, 'utf8').split(/\r?\n/).slice(1).filter(Boolean)) {
    if (!given.includes(name)) {
      throw new UsageError(
        `${out} was generated with the overlay ${printable(name)}, and would lose what it changes. Give it with --overlay again, or delete ${overlaid}.`,
      );
    }
    given.splice(given.indexOf(name), 1);
  }
}

import fs from 'node:fs';
import path from 'node:path';
import { printable } from './diagnostics.js';
import { removeAbandonedFolders, temporaryFolder } from './temporary-folders.js';
import { messageOf, UserError } from './user-error.js';

/** Lists the files that are the generator's to replace. One path a line, so that it merges cleanly. */
export const MANIFEST = '.toolcast-files';
const MANIFEST_HEADER = '# Written by toolcast, which replaces or removes only the files listed here.';
const NAMED_AT_MOST = 20;

export interface Drift {
  changed: string[];
  missing: string[];
  stray: string[];
}

export interface Written {
  written: string[];
  removed: string[];
  unchanged: number;
}

interface Swap {
  written: string[];
  removed: string[];
  /** Listed in the manifest and no longer wanted. A killed run may have removed some already. */
  obsolete: string[];
}

/** Compares a folder with what would be generated. `ignore` holds files and folders, relative to it. */
export function checkOutput(
  dir: string,
  files: ReadonlyMap<string, string>,
  ignore: readonly string[] = [],
): Drift {
  return explainingFailure(`Cannot read ${dir}`, () => {
    const wanted = withManifest(files);
    const present = new Set(listFiles(dir, '', new Set(ignore.map((name) => name.replace(/\/$/, '')))));
    const names = [...wanted.keys()].sort();
    const exists = (name: string): boolean => present.has(name) || statOf(dir, name)?.isFile() === true;
    return {
      changed: names.filter((name) => exists(name) && !holds(dir, name, wanted.get(name))),
      missing: names.filter((name) => !exists(name)),
      stray: [...present].filter((name) => !wanted.has(name)).sort(),
    };
  });
}

/** Makes the folder hold `files`, or throws and leaves it as it was. */
export function writeOutput(dir: string, files: ReadonlyMap<string, string>): Written {
  return explainingFailure(`Cannot write to ${dir}`, () => {
    const wanted = withManifest(files);
    const owned = readManifest(dir);
    const written = [...wanted.keys()].filter((name) => !holds(dir, name, wanted.get(name)));
    const obsolete = [...owned].filter((name) => !wanted.has(name) && !foldersOf(name).some(isNoFolder(dir)));
    const removed = obsolete.filter((name) => statOf(dir, name)?.isFile());
    refuseForeignFiles(dir, written, owned, new Set(removed));
    removeAbandonedFolders(dir);
    if (written.length + removed.length > 0) swapIn(dir, wanted, { written, removed, obsolete });
    const generated = written.filter((name) => name !== MANIFEST);
    return { written: generated, removed, unchanged: files.size - generated.length };
  });
}

function explainingFailure<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UserError(`${what}: ${printable(messageOf(error))}. Nothing was changed.`);
  }
}

function isInside(name: string): boolean {
  return !/[\\:\p{Cc}]/u.test(name) && name.split('/').every((part) => !['', '.', '..'].includes(part));
}

function withManifest(files: ReadonlyMap<string, string>): Map<string, string> {
  const names = [...files.keys()].sort();
  const outside = names.find((name) => !isInside(name));
  if (outside !== undefined)
    throw new UserError(`"${printable(outside)}" is not a path inside the output folder.`);
  return new Map([...files, [MANIFEST, manifestOf(names)]]);
}

function manifestOf(names: string[]): string {
  return `${[MANIFEST_HEADER, ...names].join('\n')}\n`;
}

function readManifest(dir: string): Set<string> {
  if (!statOf(dir, MANIFEST)?.isFile()) return new Set();
  const file = path.join(dir, MANIFEST);
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  const names = lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'));
  const outside = names.find((name) => !isInside(name));
  if (outside === undefined) return new Set([...names, MANIFEST]);
  throw new UserError(
    `${file} lists "${printable(outside)}", which is not inside its folder. Remove that line.`,
  );
}

function statOf(dir: string, name: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path.join(dir, name), { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** A checkout on Windows may have turned the line ends into CRLF. */
function holds(dir: string, name: string, text: string | undefined): boolean {
  if (!statOf(dir, name)?.isFile()) return false;
  const found = fs.readFileSync(path.join(dir, name), 'utf8');
  return found === text || found.replaceAll('\r\n', '\n') === text;
}

/** `a/b/c` gives `a/b` and `a`. */
function foldersOf(name: string): string[] {
  const parent = path.posix.dirname(name);
  return parent === '.' ? [] : [parent, ...foldersOf(parent)];
}

/** True for a symlink too, which could lead out of the output folder. */
function isNoFolder(dir: string): (name: string) => boolean {
  return (name) => statOf(dir, name)?.isDirectory() === false;
}

function listFiles(dir: string, folder: string, ignore: ReadonlySet<string>): string[] {
  if (!fs.existsSync(dir)) return [];
  return fs.readdirSync(path.join(dir, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = path.posix.join(folder, entry.name);
    if (ignore.has(name)) return [];
    return entry.isDirectory() ? listFiles(dir, name, ignore) : [name];
  });
}

function refuseForeignFiles(dir: string, written: string[], owned: Set<string>, removed: Set<string>): void {
  const inTheWay = written.flatMap((name) => {
    const stats = statOf(dir, name);
    const foreign = stats && !(stats.isFile() && owned.has(name));
    const blocked = foldersOf(name).filter((folder) => isNoFolder(dir)(folder) && !removed.has(folder));
    return foreign ? [name, ...blocked] : blocked;
  });
  const names = [...new Set(inTheWay)].sort();
  if (names.length === 0) return;
  throw new UserError(
    [
      'toolcast did not write these, so it will not replace them:',
      ...names.slice(0, NAMED_AT_MOST).map((name) => `  ${path.join(dir, name)}`),
      ...(names.length > NAMED_AT_MOST ? [`  ... and ${names.length - NAMED_AT_MOST} more`] : []),
      'Move them away, or choose another folder. Nothing was changed.',
    ].join('\n'),
  );
}

/**
 * Writes to a staging folder first. What is left is renames, and those can be taken back. While they go on, the
 * manifest lists both the old files and the new, so that the run after a killed one owns whatever it finds.
 */
function swapIn(dir: string, texts: ReadonlyMap<string, string>, { written, removed, obsolete }: Swap): void {
  const undo: (() => void)[] = [];
  const makeFolder = (folder: string): void => {
    const created = fs.mkdirSync(folder, { recursive: true });
    if (created) undo.push(() => fs.rmSync(created, { recursive: true, force: true }));
  };
  const removeIfEmpty = (folder: string): void => {
    const target = path.join(dir, folder);
    if (!statOf(dir, folder)?.isDirectory() || fs.readdirSync(target).length > 0) return;
    fs.rmdirSync(target);
    undo.push(() => fs.mkdirSync(target));
  };
  const move = (from: string, to: string): void => {
    fs.renameSync(from, to);
    undo.push(() => fs.renameSync(to, from));
  };
  makeFolder(dir);
  const staging = temporaryFolder(dir);
  const staged = (name: string): string => path.join(staging.path, name);
  const manifest = path.join(dir, MANIFEST);
  /** In one rename, so that the folder is never without a manifest. */
  const replaceManifest = (draft: string): void => {
    if (!written.includes(MANIFEST)) return;
    const backup = fs.existsSync(manifest) ? `${draft}-before` : undefined;
    if (backup) fs.copyFileSync(manifest, backup);
    fs.renameSync(draft, manifest);
    undo.push(() => (backup ? fs.renameSync(backup, manifest) : fs.rmSync(manifest)));
  };
  const files = written.filter((name) => name !== MANIFEST);
  try {
    fs.writeFileSync(staged('interim-manifest'), manifestOf([...texts.keys(), ...obsolete]));
    fs.writeFileSync(staged('manifest'), texts.get(MANIFEST) ?? '');
    for (const [index, name] of files.entries())
      fs.writeFileSync(staged(`new-${index}`), texts.get(name) ?? '');
    replaceManifest(staged('interim-manifest'));
    for (const [index, name] of [...removed, ...files].entries()) {
      if (statOf(dir, name)) move(path.join(dir, name), staged(`old-${index}`));
    }
    for (const [index, name] of files.entries()) {
      makeFolder(path.dirname(path.join(dir, name)));
      move(staged(`new-${index}`), path.join(dir, name));
    }
    for (const folder of obsolete.flatMap(foldersOf)) removeIfEmpty(folder);
    replaceManifest(staged('manifest'));
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  } finally {
    staging.remove();
  }
}

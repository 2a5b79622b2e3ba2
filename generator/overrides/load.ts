import fs from 'node:fs';
import path from 'node:path';
import type * as z from 'zod';
import { At, type Reporter } from '../at.js';
import type { Diagnostics } from '../diagnostics.js';
import { readSource } from '../load/file.js';
import { isObject, valueAt } from '../load/pointer.js';
import type { Pointer } from '../source.js';
import { messageOf, UserError } from '../user-error.js';
import { faultsIn } from './faults.js';
import { type OperationFile, operationFile } from './operation-file.js';
import { type ServerFile, serverFile } from './server-file.js';

const YAML_FILE = /\.ya?ml$/i;
/** What a file seems to lack may be the very key that could not be read. */
const FOLLOWS_FROM_DAMAGE = /^(?:missing-|unused-|unlisted-|wrong-effect|no-effect)/;

export interface Loaded<Value> {
  /** The file's name without its extension. */
  stem: string;
  value: Value;
  at: At;
  /** Keys that were reported have been taken out. */
  isDamaged: boolean;
  /** The keys that a record has filled in. */
  implied?: string[];
}

export interface Overrides {
  folder: string;
  server: Loaded<ServerFile> | undefined;
  operations: Loaded<OperationFile>[];
  /** The names of the TypeScript files. They are never imported here. */
  scripts: ReadonlySet<string>;
  /** The other files, and those of each subfolder. */
  unread: string[];
  /** A file could not be read in full, so whatever seems to be missing may be in it. */
  incomplete: boolean;
}

export const NO_OVERRIDES: Overrides = {
  folder: '',
  server: undefined,
  operations: [],
  scripts: new Set(),
  unread: [],
  incomplete: false,
};

/** `overlays` may lie in the folder, and are no overrides. */
export function loadOverrides(
  folder: string,
  diagnostics: Diagnostics,
  overlays: readonly string[] = [],
): Overrides {
  const isOverride = (name: string): boolean =>
    !overlays.some((file) => path.resolve(file) === path.resolve(folder, name));
  const listed = listFolder(folder);
  const [names, nested] = [listed.names.filter(isOverride), listed.nested.filter(isOverride)];
  const files = names.filter((name) => YAML_FILE.test(name));
  const isServer = (name: string): boolean => name.replace(YAML_FILE, '').toLowerCase() === 'server';
  const servers = files.filter(isServer).map((name) => load(folder, name, serverFile, diagnostics));
  // Without the server's envelope, no path into a reply would be found.
  const reporter = servers.includes(undefined) ? muting(diagnostics, /^unknown-field/) : diagnostics;
  const operations = files
    .filter((name) => !isServer(name))
    .map((name) => load(folder, name, operationFile, diagnostics, reporter));
  servers[1]?.at.error('duplicate-override', 'There is another server file.', 'Keep one.');
  return {
    folder,
    server: servers[0],
    operations: operations.filter((loaded) => loaded !== undefined),
    scripts: new Set(names.filter((name) => name.endsWith('.ts'))),
    unread: [...names.filter((name) => !YAML_FILE.test(name) && !name.endsWith('.ts')), ...nested],
    incomplete: [...servers, ...operations].some((loaded) => !loaded || loaded.isDamaged),
  };
}

function listFolder(folder: string): { names: string[]; nested: string[] } {
  // Editors and macOS leave hidden companions of a file beside it.
  const entriesOf = (dir: string): fs.Dirent[] =>
    fs.readdirSync(dir, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  try {
    const entries = entriesOf(folder);
    const nested = entries
      .filter((entry) => entry.isDirectory())
      .flatMap((dir) => entriesOf(path.join(folder, dir.name)).map(({ name }) => `${dir.name}/${name}`));
    const names = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
    return { names: names.sort(), nested: nested.sort() };
  } catch (error) {
    const isAbsent = /^(?:ENOENT|ENOTDIR)$/.test(String((error as NodeJS.ErrnoException).code));
    throw new UserError(
      isAbsent
        ? `There is no folder ${folder}. Check the path, or make one with toolcast init.`
        : `Cannot read ${folder}: ${messageOf(error)}.`,
    );
  }
}

function muting(reporter: Reporter, codes: RegExp): Reporter {
  return {
    error(place, code, ...details): void {
      if (!codes.test(code)) reporter.error(place, code, ...details);
    },
    warning: (...details) => reporter.warning(...details),
  };
}

/** A key that is wrong is reported and taken out, so that the rest of the file is still checked. */
function load<Value>(
  folder: string,
  name: string,
  schema: z.ZodType<Value>,
  diagnostics: Diagnostics,
  reporter: Reporter = diagnostics,
): Loaded<Value> | undefined {
  const source = readSource(path.join(folder, name), diagnostics);
  if (!source) return undefined;
  const at = new At(source, reporter);
  if (isObject(source.value) && 'overlay' in source.value) {
    const hint = 'Give it with --overlay. In a project, move it to specs/<name>.overlay.yaml.';
    return at.in('overlay').error('not-an-override', 'This is an OpenAPI Overlay, not an override.', hint);
  }
  const value = structuredClone(source.value ?? {});
  // Hooks need a file beside them, even one with nothing to say.
  if (source.value === null && !fs.existsSync(path.join(folder, name.replace(YAML_FILE, '.hooks.ts'))))
    at.warning('empty-override', 'This file has no keys, so it guards nothing.', 'Fill it in, or remove it.');
  checkForCutText(value, at);
  for (let isDamaged = false; ; isDamaged = true) {
    const { data, error } = schema.safeParse(value);
    if (!error) {
      const later = isDamaged ? new At(source, muting(reporter, FOLLOWS_FROM_DAMAGE)) : at;
      return { stem: name.replace(YAML_FILE, ''), value: data, at: later, isDamaged };
    }
    const faults = faultsIn(error.issues, value);
    for (const { pointer, code, message, hint } of isDamaged ? [] : faults)
      at.in(...pointer).error(code, message, hint);
    const holders = faults.flatMap(({ pointer }) => nearestKey(value, pointer) ?? []);
    if (holders.length === 0) return undefined;
    for (const { holder, key } of holders) Reflect.deleteProperty(holder, key);
  }
}

/** Removing an item of a list instead would shift the places of those after it. */
function nearestKey(root: unknown, pointer: Pointer): { holder: object; key: string | number } | undefined {
  const key = pointer.at(-1);
  if (key === undefined) return undefined;
  const holder = valueAt(root, pointer.slice(0, -1));
  return isObject(holder) && Object.hasOwn(holder, key)
    ? { holder, key }
    : nearestKey(root, pointer.slice(0, -1));
}

/** In `message: Delete note #{path.id}?`, YAML takes the second half for a comment. */
function checkForCutText(value: unknown, at: At): void {
  if (typeof value === 'object' && value !== null) {
    for (const [key, child] of Object.entries(value)) checkForCutText(child, at.in(key));
    return;
  }
  const isSentence = /^(?:message|description|say|none|caveat|instructions|tokenHelp)$/.test(
    String(at.pointer.at(-1)),
  );
  if (typeof value !== 'string' || !isSentence) return;
  const [, rest = ''] = at.source.locate(at.pointer).excerpt.split(`: ${value} #`);
  if (!/^\S/.test(rest)) return;
  at.error(
    'cut-text',
    'YAML reads this text only up to the "#".',
    'Put quotes around it. If the rest is a comment, add a space after "#".',
  );
}

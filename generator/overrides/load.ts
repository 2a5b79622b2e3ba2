import fs from 'node:fs';
import path from 'node:path';
import type * as z from 'zod';
import { At } from '../at.js';
import type { Diagnostics } from '../diagnostics.js';
import { readSource } from '../load/file.js';
import { isObject, valueAt } from '../load/pointer.js';
import { UserError } from '../user-error.js';
import { type OperationFile, operationFile } from './operation-file.js';
import { type ServerFile, serverFile } from './server-file.js';

const YAML_FILE = /\.ya?ml$/i;

export interface Loaded<Value> {
  /** The file's name without its extension. */
  stem: string;
  value: Value;
  at: At;
}

export interface Overrides {
  folder: string;
  server: Loaded<ServerFile> | undefined;
  operations: Loaded<OperationFile>[];
  /** The names of the TypeScript files. They are never imported here. */
  scripts: ReadonlySet<string>;
  /** A file could not be read, so whatever seems to be missing may be in it. */
  incomplete: boolean;
}

export const NO_OVERRIDES: Overrides = {
  folder: '',
  server: undefined,
  operations: [],
  scripts: new Set(),
  incomplete: false,
};

export function loadOverrides(folder: string, diagnostics: Diagnostics): Overrides {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`There is no folder ${folder}. Check the path, or make one with toolcast init.`);
  }
  // Editors and macOS leave hidden companions of a file beside it.
  const names = fs
    .readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .sort();
  const files = names.filter((name) => YAML_FILE.test(name));
  const isServer = (name: string): boolean => name.replace(YAML_FILE, '').toLowerCase() === 'server';
  const servers = files.filter(isServer).map((name) => load(folder, name, serverFile, diagnostics));
  const operations = files
    .filter((name) => !isServer(name))
    .map((name) => load(folder, name, operationFile, diagnostics));
  servers[1]?.at.error('duplicate-override', 'There is another server file.', 'Keep one.');
  for (const name of names.filter((name) => /\.ya?ml\.txt$/i.test(name))) {
    const place = { file: path.join(folder, name), line: 1, column: 1, excerpt: '' };
    diagnostics.error(
      place,
      'not-an-override',
      'This file would be ignored.',
      'Remove ".txt" from its name.',
    );
  }
  return {
    folder,
    server: servers[0],
    operations: operations.filter((loaded) => loaded !== undefined),
    scripts: new Set(names.filter((name) => name.endsWith('.ts'))),
    incomplete: [...servers, ...operations].includes(undefined),
  };
}

function load<Value>(
  folder: string,
  name: string,
  schema: z.ZodType<Value>,
  diagnostics: Diagnostics,
): Loaded<Value> | undefined {
  const source = readSource(path.join(folder, name), diagnostics);
  if (!source) return undefined;
  const at = new At(source, diagnostics);
  const value = structuredClone(source.value ?? {});
  for (const issue of schema.safeParse(value).error?.issues ?? []) report(issue, at, value);
  // An unknown key has been reported and taken out, so the rest of the file can still be checked.
  const { data } = schema.safeParse(value);
  return data && { stem: name.replace(YAML_FILE, ''), value: data, at };
}

function report(issue: z.core.$ZodIssue, outer: At, root: unknown): void {
  const at = outer.in(...(issue.path as (string | number)[]));
  const found = valueAt(root, at.pointer);
  if (issue.code === 'unrecognized_keys') {
    const hints = issue.message.split('\n');
    for (const [index, key] of issue.keys.entries()) {
      at.in(key).error('unknown-key', `There is no key ${JSON.stringify(key)} here.`, hints[index] ?? '');
      if (isObject(found)) delete found[key];
    }
    return;
  }
  const isWrongKind = ({ code, path: inner }: z.core.$ZodIssue): boolean =>
    inner.length === 0 && (code === 'invalid_type' || code === 'invalid_value');
  const meant = issue.code === 'invalid_union' && issue.errors.find((branch) => !branch.some(isWrongKind));
  if (meant) {
    for (const inner of meant) report(inner, at, root);
    return;
  }
  const name = JSON.stringify(String(at.pointer.at(-1) ?? 'the file'));
  const message =
    issue.code === 'invalid_union' && issue.errors.length > 0
      ? issue.errors.map((branch) => branch[0]?.message.replace(/, received.*/, '')).join(', or ')
      : issue.message;
  const expected = message
    .replace(/Invalid (?:input|option): /g, '')
    .replace(/\b(?:object|record)\b/g, 'a map');
  if (found === undefined)
    at.error('missing-key', `${name} is missing.`, `Add it: ${expected.replace(/, received.*/, '')}.`);
  else
    at.error('invalid-value', `${name} is not valid: ${expected}.`, 'See docs/overrides.md for its forms.');
}

import fs from 'node:fs';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { type Diagnostics, formatDiagnostics } from '../diagnostics.js';
import type { RefOptions } from '../load/documents.js';
import { messageOf, UserError } from '../user-error.js';

export const REF_FLAGS = {
  'allow-remote-refs': { type: 'boolean' },
  'allow-outside-refs': { type: 'boolean' },
} as const;

/** Exits with 2, as bad settings do in a server. */
export class UsageError extends UserError {}

export function parseOptions<Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error).replace(/\. To specify a positional.*/s, '.'));
  }
}

export function refOptions(values: { [Flag in keyof typeof REF_FLAGS]?: boolean }): RefOptions {
  return { allowRemoteRefs: values['allow-remote-refs'], allowOutsideRefs: values['allow-outside-refs'] };
}

/** Prints every diagnostic, and stops if one is an error. */
export function reportDiagnostics(diagnostics: Diagnostics, verbose = false): void {
  if (diagnostics.all.length === 0) return;
  console.error(`${formatDiagnostics(diagnostics.all, (code) => verbose || code === 'skipped-operation')}\n`);
  const errors = diagnostics.all.filter(({ severity }) => severity === 'error').length;
  if (errors > 0) throw new UserError(`${counted(errors, 'error')}. Nothing was written.`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A folder without overrides is most likely the wrong one, and would give a server that guards nothing. */
export function overridesFolder(folder: string | undefined): string | undefined {
  if (folder === undefined || !fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  if (fs.readdirSync(folder).some((name) => /\.ya?ml$/i.test(name))) return folder;
  throw new UserError(
    `${folder} holds no YAML file. Name the folder that has server.yaml, or leave out --overrides.`,
  );
}

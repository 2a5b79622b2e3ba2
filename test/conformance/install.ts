import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const SUITE = '@modelcontextprotocol/conformance';
/** The first line of the suite that knows protocol 2026-07-28. */
const SUITE_VERSION = '0.2.0-alpha.12';
const NODE_VERSION = '24.16.0';

/** Runs `install` unless it has finished in this folder before. */
function cached(name: string, install: (folder: string) => void): string {
  const folder = resolve('.cache', name);
  const mark = join(folder, 'installed');
  if (!existsSync(mark)) {
    console.log(`Installing ${name} into .cache/, once.`);
    install(folder);
    writeFileSync(mark, '');
  }
  return folder;
}

export function suiteMain(): string {
  const folder = cached(`conformance-${SUITE_VERSION}`, (prefix) => {
    mkdirSync(prefix, { recursive: true });
    const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--engine-strict=false'];
    execFileSync('npm', ['install', '--prefix', prefix, ...quiet, `${SUITE}@${SUITE_VERSION}`]);
  });
  return join(folder, 'node_modules', SUITE, 'dist/index.js');
}

/** The suite needs Node 22. The servers still run on the Node that runs this script. */
export function newerNode(): string {
  if (process.env.CONFORMANCE_NODE) return process.env.CONFORMANCE_NODE;
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  const folder = cached(`node-${NODE_VERSION}`, (prefix) => {
    try {
      execFileSync('micromamba', [
        'create',
        '-y',
        '-p',
        prefix,
        '-c',
        'conda-forge',
        `nodejs=${NODE_VERSION}`,
      ]);
    } catch (cause) {
      throw new Error(
        'The suite needs Node 22 or later. Set CONFORMANCE_NODE to one, or install micromamba.',
        { cause },
      );
    }
  });
  return join(folder, 'bin/node');
}

import fs from 'node:fs';
import path from 'node:path';
import { toolcastPath } from './home.js';

const PACKAGE_FOLDER = /^(?:.*[\\/])?node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)(?![\w.-]*\.[cm]?[jt]s$)/i;

function notice(folder: string): string {
  const manifest: { name: string; version: string; license?: string } = JSON.parse(
    fs.readFileSync(path.join(folder, 'package.json'), 'utf8'),
  );
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(folder, entry.name), 'utf8').trim());
  const heading = `${manifest.name} ${manifest.version} (${manifest.license ?? 'no licence declared'})`;
  return [heading, ...(texts.length > 0 ? texts : ['The package has no licence file.'])].join('\n\n');
}

/** The licence of toolcast's runtime, then that of each package that one of these files belongs to. */
export function licences(bundledFiles: string[]): string {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const packages = [...folders].filter((folder) => fs.existsSync(path.join(folder, 'package.json')));
  const notices = new Set([notice(toolcastPath()), ...packages.map(notice).sort()]);
  return `${[...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

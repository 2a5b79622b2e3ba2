import fs from 'node:fs';
import path from 'node:path';
import { toolcastPath } from './home.js';

const PACKAGE_FOLDER = /^(?:.*[\\/])?node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)(?![\w.-]*\.[cm]?[jt]s$)/i;

/** Code of others that a package holds, and that its own licence files leave out. */
const INCLUDED: Record<string, (read: (file: string) => string) => string> = {
  unpdf: () =>
    'It includes PDF.js, Copyright Mozilla Foundation, under the Apache License 2.0, whose text is in this file.',
  'jpeg-js': (read) =>
    ['lib/encoder.js', 'lib/decoder.js']
      .map((file) => /\/\*\s+Copyright.*?\*\//s.exec(read(file)))
      .join('\n\n'),
  '@jsquash/jpeg': (read) => read('codec/LICENSE.codec.md'),
  '@jsquash/png': (read) => read('codec/LICENSE.codec.md'),
};

function notice(folder: string): string {
  const read = (file: string): string => fs.readFileSync(path.join(folder, file), 'utf8').trim();
  const manifest: { name: string; version: string; license?: string } = JSON.parse(read('package.json'));
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => read(entry.name))
    .concat(INCLUDED[manifest.name]?.(read) ?? []);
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

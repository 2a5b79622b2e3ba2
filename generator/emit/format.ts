import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const CONFIG = {
  files: { maxSize: 2 ** 30 },
  formatter: { indentStyle: 'space', lineWidth: 110 },
  javascript: { formatter: { quoteStyle: 'single' } },
};

/** Formats TypeScript and JSON. Biome's own binary does a whole folder far faster than any library does files. */
export async function format(files: ReadonlyMap<string, string>): Promise<Map<string, string>> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'toolcast-'));
  const scratch = [...files].map(([name, text], index) => ({
    name,
    text,
    file: path.join(folder, index + path.extname(name)),
  }));
  try {
    fs.writeFileSync(path.join(folder, 'biome.json'), JSON.stringify(CONFIG));
    for (const { file, text } of scratch) fs.writeFileSync(file, text);
    await promisify(execFile)(
      process.execPath,
      [BIOME, 'format', '--write', `--config-path=${folder}`, '.'],
      { cwd: folder },
    );
    return new Map(scratch.map(({ name, file }) => [name, fs.readFileSync(file, 'utf8')]));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

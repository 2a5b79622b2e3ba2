import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { removeAbandonedFolders, temporaryFolder } from '../temporary-folders.js';

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const CONFIG = {
  files: { maxSize: 2 ** 30 },
  formatter: { indentStyle: 'space', lineWidth: 110 },
  javascript: { formatter: { quoteStyle: 'single' } },
};

/** Biome's own binary is far faster than any library. It formats files, so the modules go to a scratch folder. */
export async function format(modules: ReadonlyMap<string, string>): Promise<Map<string, string>> {
  removeAbandonedFolders(os.tmpdir());
  const { path: folder, remove } = temporaryFolder(os.tmpdir());
  try {
    fs.writeFileSync(path.join(folder, 'biome.json'), JSON.stringify(CONFIG));
    const files = [...modules].map(([name, text], index) => {
      const file = path.join(folder, `${index}.ts`);
      fs.writeFileSync(file, text);
      return { name, file };
    });
    await promisify(execFile)(
      process.execPath,
      [BIOME, 'format', '--write', `--config-path=${folder}`, '.'],
      { cwd: folder },
    );
    return new Map(files.map(({ name, file }) => [name, fs.readFileSync(file, 'utf8')]));
  } finally {
    remove();
  }
}

import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { removeAbandonedFolders, temporaryFolder } from '../temporary-folders.js';
import { BANNER } from './module.js';

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const CONFIG = {
  files: { maxSize: 2 ** 30 },
  formatter: { indentStyle: 'space', lineWidth: 110 },
  javascript: { formatter: { quoteStyle: 'single' } },
};
/** A scratch file for each module would cost more than formatting it. */
const BATCH_CHARS = 100_000;

function batchesOf(texts: Iterable<string>): string[] {
  const batches = [''];
  for (const text of texts) {
    const last = batches.pop() ?? '';
    batches.push(...(last.length < BATCH_CHARS ? [`${last}\n${text}`] : [last, text]));
  }
  return batches;
}

/**
 * Formats modules that each start with the banner, which is where a batch is cut apart again. Biome's own
 * binary is far faster than any library.
 */
export async function format(modules: ReadonlyMap<string, string>): Promise<Map<string, string>> {
  removeAbandonedFolders(os.tmpdir());
  const { path: folder, remove } = temporaryFolder(os.tmpdir());
  try {
    fs.writeFileSync(path.join(folder, 'biome.json'), JSON.stringify(CONFIG));
    const files = batchesOf(modules.values()).map((batch, index) => {
      const file = path.join(folder, `${index}.ts`);
      fs.writeFileSync(file, batch);
      return file;
    });
    await promisify(execFile)(
      process.execPath,
      [BIOME, 'format', '--write', `--config-path=${folder}`, '.'],
      { cwd: folder },
    );
    const formatted = files.map((file) => `\n${fs.readFileSync(file, 'utf8')}`).join('');
    const bodies = formatted.split(`\n${BANNER}`).slice(1);
    if (bodies.length !== modules.size) throw new Error('A generated module holds no banner, or two.');
    return new Map(
      [...modules.keys()].map((name, index) => [name, `${BANNER}${bodies[index]?.trimEnd()}\n`]),
    );
  } finally {
    remove();
  }
}

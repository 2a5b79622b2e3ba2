import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that holds `files` and is removed after the test. Objects are written as JSON. */
export function scratch(files: Record<string, unknown> = {}): string {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'toolcast-')));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const raw = typeof content === 'string' || content instanceof Uint8Array;
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), raw ? content : JSON.stringify(content, null, 2));
  }
  return dir;
}

export function contentsOf(dir: string): Record<string, string> {
  const names = fs.readdirSync(dir, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(
    names.map((name) => {
      const file = path.join(dir, name);
      return [name, fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'utf8') : '(folder)'];
    }),
  );
}

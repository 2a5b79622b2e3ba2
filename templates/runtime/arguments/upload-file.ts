import { readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { lookup } from 'mrmime';
import { ToolError } from '../errors.js';
import { hasUnclearHome, UNCLEAR_HOME, withHome } from '../home.js';
import type { Upload } from '../upstream/endpoint.js';

/** Reads a file that lies under `folder`, once every symlink is resolved. */
export async function readUpload(
  file: string,
  maxBytes: number,
  folder: string | undefined,
  setting: string,
): Promise<Upload> {
  const refusal = (message: string): ToolError => new ToolError('invalid-input', message);
  if (folder === undefined) {
    throw refusal(`Reading files is off. Set ${setting} to the folder that uploads may come from.`);
  }
  const root = await realpath(withHome(folder)).catch(() => {
    throw refusal(`${setting} does not name a folder that can be read.`);
  });
  // One message for a missing file and one outside, so that the error cannot map the disk.
  const unavailable = refusal(`There is no such file under ${setting}. Put it there, and give its path.`);
  const real = await realpath(path.resolve(root, withHome(file))).catch(() => undefined);
  if (real === undefined && hasUnclearHome(file) && /[/\\]/.test(file))
    throw refusal(`A file's path ${UNCLEAR_HOME}.`);
  if (!real?.startsWith(path.join(root, path.sep))) throw unavailable;
  const stats = await stat(real);
  if (!stats.isFile()) throw unavailable;
  if (stats.size > maxBytes) throw refusal(`The file has ${stats.size} bytes; the limit is ${maxBytes}.`);
  const bytes = await readFile(real).catch(() => {
    throw refusal('The file cannot be read. Check its permissions.');
  });
  const filename = path.basename(file);
  return {
    filename,
    data_base64: bytes.toString('base64'),
    mime: lookup(filename) ?? 'application/octet-stream',
  };
}

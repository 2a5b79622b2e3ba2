import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Diagnostics } from '../diagnostics.js';
import type { Place, Source } from '../source.js';
import { messageOf } from '../user-error.js';
import { parseSource, readSource, report } from './file.js';
import { FETCH_TIMEOUT_MS, MAX_BYTES, MAX_FILES, type Problem, TOO_LARGE } from './limits.js';
import { startOf } from './positions.js';

export interface RefOptions {
  allowRemoteRefs?: boolean;
  allowOutsideRefs?: boolean;
}

/** One file of a spec, and the address that its relative `$ref`s start from. */
export interface Document extends Source {
  base: URL;
}

export function isRemote(address: string): boolean {
  return /^https?:\/\//i.test(address);
}

export async function openRoot(fileOrUrl: string, diagnostics: Diagnostics): Promise<Document | undefined> {
  if (isRemote(fileOrUrl) && URL.canParse(fileOrUrl)) return download(new URL(fileOrUrl), diagnostics);
  const source = readSource(fileOrUrl, diagnostics);
  return source && { ...source, base: pathToFileURL(realpathSync(fileOrUrl)) };
}

/** The files that `$ref`s name. Each is read once, and only if the options allow it. */
export class Documents {
  readonly #opened = new Map<string, Document | undefined>();

  constructor(
    private readonly root: Document,
    private readonly options: RefOptions,
    private readonly diagnostics: Diagnostics,
  ) {
    this.#opened.set(root.base.href, root);
  }

  async open(address: string, from: Document, place: () => Place): Promise<Document | undefined> {
    if (address === '') return from;
    if (!URL.canParse(address, from.base.href)) return undefined;
    const url = new URL(address, from.base);
    if (url.href === this.root.base.href) return this.root;
    const file = localPath(url);
    const refusal = this.#refusal(address, url, file, from);
    if (refusal) return report(this.diagnostics, place(), refusal);
    const key = file ? pathToFileURL(file).href : url.href;
    if (!this.#opened.has(key)) {
      if (this.#opened.size >= MAX_FILES) {
        const message = `The spec has more than the limit of ${MAX_FILES} files.`;
        const problem = { code: 'too-many-files', message, hint: 'Bundle it into one file.' };
        return report(this.diagnostics, startOf(this.root.file), problem);
      }
      if (file) this.#opened.set(key, this.#read(file));
      else if (isRemote(url.href)) this.#opened.set(key, await download(url, this.diagnostics));
    }
    return this.#opened.get(key);
  }

  #refusal(address: string, url: URL, file: string | undefined, from: Document): Problem | undefined {
    if (isRemote(url.href) && !this.options.allowRemoteRefs) {
      return {
        code: 'remote-ref',
        message: `This $ref would fetch ${displayName(url)} from the network.`,
        hint: 'If you trust that address, pass --allow-remote-refs. Or save the file beside the spec.',
      };
    }
    if (url.protocol !== 'file:') return undefined;
    if (isRemote(from.base.href) || url.host) {
      return {
        code: 'outside-ref',
        message: `This $ref to ${address} crosses between the network and a file system.`,
        hint: 'Save the files in one folder and generate from there.',
      };
    }
    if (!file || this.options.allowOutsideRefs) return undefined;
    const relative = path.relative(this.#folder(), file);
    if (relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative)) return undefined;
    return {
      code: 'outside-ref',
      message: `This $ref leads to ${file}, outside the spec's folder.`,
      hint: 'If you trust that file, pass --allow-outside-refs. Or move it beside the spec.',
    };
  }

  #folder(): string {
    return path.dirname(fileURLToPath(this.root.base));
  }

  #read(file: string): Document | undefined {
    if (!existsSync(file)) return undefined;
    const asTyped = path.join(path.dirname(this.root.file), path.relative(this.#folder(), file));
    const source = readSource(realPath(asTyped) === file ? asTyped : file, this.diagnostics);
    return source && { ...source, base: pathToFileURL(file) };
  }
}

function realPath(file: string): string {
  return existsSync(file) ? realpathSync(file) : file;
}

function localPath(url: URL): string | undefined {
  try {
    return url.protocol === 'file:' && !url.host ? realPath(fileURLToPath(url)) : undefined;
  } catch {
    // An escape that no path can hold, such as %2F.
    return undefined;
  }
}

/** Without the query and the password, which may be secrets. */
function displayName(url: URL): string {
  return url.origin + url.pathname;
}

async function download(url: URL, diagnostics: Diagnostics): Promise<Document | undefined> {
  const name = displayName(url);
  const failed = (why: string): undefined =>
    report(diagnostics, startOf(name), {
      code: 'fetch-failed',
      message: `The document could not be fetched: ${why}.`,
      hint: 'Check the address. If it needs a sign-in, download the file and name that instead.',
    });
  if (url.username || url.password) return failed('its address holds a user name or password');
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    if (!response.ok) {
      await response.body?.cancel();
      return failed(`the server answered ${response.status}`);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_BYTES) return report(diagnostics, startOf(name), TOO_LARGE);
      chunks.push(chunk);
    }
    const source = parseSource(name, Buffer.concat(chunks), diagnostics);
    return source && { ...source, base: new URL(response.url) };
  } catch (error) {
    return failed(messageOf(error instanceof Error ? (error.cause ?? error) : error));
  }
}

import { randomBytes, scryptSync } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import type { ServerInfo, Settings } from '../contract.js';
import { stringifyJson } from '../json.js';
import type { Secrets } from '../secrets.js';
import { settingName } from '../settings.js';
import { baseOf } from '../upstream/url.js';
import { type Change, type Damaged, type Header, type Line, parseChange } from './format.js';

const MAX_AGE_MS = 30 * 24 * 3600_000;
const MAX_BYTES = 100 * 1024 * 1024;
const MAX_CHANGES = 1000;
const PRUNE_EVERY = { changes: 50, bytes: 5 * 1024 * 1024 };
const CHANGE_FILE = /^([0-9a-z]{9}-[0-9a-f]{6})\.jsonl$/;
const HISTORY_FOLDER = /^[0-9a-f]{24}$/;

/** The undo history of one account on one instance. With a file per change, servers can share it. */
export class Journal {
  /** The setting that places it, for advice. */
  readonly setting: string;
  readonly secrets: Secrets;
  readonly #info: ServerInfo;
  readonly #settings: Settings;
  #folder: string | undefined;
  #lastTime = 0;
  #sincePruning = { ...PRUNE_EVERY };

  static of(info: ServerInfo, settings: Settings, secrets: Secrets): Journal | undefined {
    return settings.journalDir?.toLowerCase() === 'off' ? undefined : new Journal(info, settings, secrets);
  }

  private constructor(info: ServerInfo, settings: Settings, secrets: Secrets) {
    this.#info = info;
    this.#settings = settings;
    this.secrets = secrets;
    this.setting = settingName(info, 'journalDir');
  }

  /** The credential is all that tells accounts apart. scrypt keeps a password from being guessed by the name. */
  get folder(): string {
    if (this.#folder === undefined) {
      const { api, settings: specs } = this.#info;
      const { url = '', token, clientId, headers, journalDir } = this.#settings;
      const scopes = specs
        .filter((spec) => spec.splitsJournal)
        .map(({ key }) => Reflect.get(this.#settings, key));
      const account = JSON.stringify([
        token ?? clientId ?? headers,
        scopes.filter((scope) => scope !== undefined),
      ]);
      const { origin, path: basePath } = baseOf(api, url);
      const name = scryptSync(account, origin + basePath, 12).toString('hex');
      this.#folder = path.resolve(journalDir ?? envPaths('toolcast', { suffix: '' }).log, api.name, name);
    }
    return this.#folder;
  }

  /** Gives the new change's id. Ids sort by time. */
  begin(header: Header, first: Line): string {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const { changes, bytes } = this.#sincePruning;
    if (changes >= PRUNE_EVERY.changes || bytes >= PRUNE_EVERY.bytes) this.#prune();
    this.#sincePruning.changes++;
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const id = `${this.#lastTime.toString(36).padStart(9, '0')}-${randomBytes(3).toString('hex')}`;
    // Under another name until it is whole, so that a second server never reads an empty change.
    const draft = `${this.#file(id)}.new`;
    try {
      this.#write(draft, 'wx', [header, first]);
      fs.renameSync(draft, this.#file(id));
    } finally {
      fs.rmSync(draft, { force: true });
    }
    return id;
  }

  append(id: string, line: Line): void {
    this.#write(this.#file(id), fs.constants.O_WRONLY | fs.constants.O_APPEND, [line]);
  }

  /** Notes that a write was taken back. A line that a crash cut off goes first, or it would spoil this one. */
  markReverted(id: string, writes: number[]): void {
    const file = this.#file(id);
    const descriptor = fs.openSync(file, 'r');
    const last = Buffer.alloc(1);
    fs.readSync(descriptor, last, 0, 1, fs.fstatSync(descriptor).size - 1);
    fs.closeSync(descriptor);
    if (last.toString() !== '\n') fs.truncateSync(file, fs.readFileSync(file).lastIndexOf('\n') + 1);
    for (const reverted of writes) this.append(id, { reverted });
  }

  remove(id: string): void {
    fs.rmSync(this.#file(id), { force: true });
  }

  /** Newest first, each read only when it is asked for. */
  *changes(): Generator<Change | Damaged> {
    for (const id of idsIn(this.folder)) {
      const change = this.open(id);
      if (change && ('damage' in change || change.writes.length > 0)) yield change;
    }
  }

  open(id: string): Change | Damaged | undefined {
    if (!CHANGE_FILE.test(`${id}.jsonl`) || isExpired(id)) return undefined;
    try {
      return parseChange(id, fs.readFileSync(this.#file(id), 'utf8'));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return code === 'ENOENT' ? undefined : { id, damage: `It cannot be read (${code}).` };
    }
  }

  #file(id: string): string {
    return path.join(this.folder, `${id}.jsonl`);
  }

  #write(file: string, flags: string | number, lines: (Header | Line)[]): void {
    const text = lines.map((line) => `${stringifyJson(line)}\n`).join('');
    const descriptor = fs.openSync(file, flags, 0o600);
    try {
      fs.writeFileSync(descriptor, text);
      if (lines.some((line) => 'intent' in line)) fs.fdatasyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    this.#sincePruning.bytes += text.length;
  }

  /** Age applies to the other histories of this server too, since a replaced token never opens its own again. */
  #prune(): void {
    this.#sincePruning = { changes: 0, bytes: 0 };
    const parent = path.dirname(this.folder);
    for (const name of fs.readdirSync(parent).filter((entry) => HISTORY_FOLDER.test(entry))) {
      const folder = path.join(parent, name);
      let bytes = 0;
      for (const [index, id] of idsIn(folder).entries()) {
        const file = path.join(folder, `${id}.jsonl`);
        bytes += fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
        const surplus = index >= MAX_CHANGES - PRUNE_EVERY.changes || (index > 0 && bytes > MAX_BYTES);
        if (surplus || isExpired(id)) fs.rmSync(file, { force: true, recursive: true });
      }
    }
  }
}

function isExpired(id: string): boolean {
  return Number.parseInt(id, 36) < Date.now() - MAX_AGE_MS;
}

function idsIn(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names
    .flatMap((name) => CHANGE_FILE.exec(name)?.[1] ?? [])
    .sort()
    .reverse();
}

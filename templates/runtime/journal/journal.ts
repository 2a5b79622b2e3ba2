import { randomBytes, scryptSync } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import type { ServerInfo, Settings } from '../contract.js';
import { withHome } from '../home.js';
import { stringifyJson } from '../json.js';
import { isAlive } from '../locks/tickets.js';
import type { Secrets } from '../secrets.js';
import { settingName } from '../settings.js';
import { baseOf } from '../upstream/url.js';
import { type Damaged, type Header, type Line, parseChange, type StoredChange } from './format.js';
import { moveHistory } from './move.js';
import { CHANGE_FILE, idsIn, PRUNE_EVERY, prune, sizeOnDisk } from './retention.js';

/** A change whose file has been still for this long is not being sent, whoever has its pid now. */
const STILL_MS = 10 * 60_000;
const FILE_GONE = 'The history no longer holds the whole file.';

/** The undo history of one account on one instance. With a file per change, servers can share it. */
export class Journal {
  /** The setting that places it, for advice. */
  readonly setting: string;
  readonly secrets: Secrets;
  readonly #info: ServerInfo;
  readonly #settings: Settings;
  readonly #subject: string | undefined;
  #folder: string | undefined;
  /** Notes that the disk had no room for, by change. */
  readonly #unstored: [id: string, line: Line][] = [];
  #sincePruning = { ...PRUNE_EVERY };

  /** With a `subject`, it is that person's alone, whoever else has their token. */
  static of(info: ServerInfo, settings: Settings, secrets: Secrets, subject?: string): Journal | undefined {
    return settings.journalDir?.toLowerCase() === 'off'
      ? undefined
      : new Journal(info, settings, secrets, subject);
  }

  private constructor(info: ServerInfo, settings: Settings, secrets: Secrets, subject: string | undefined) {
    this.#subject = subject;
    this.#info = info;
    this.#settings = settings;
    this.secrets = secrets;
    this.setting = settingName(info, 'journalDir');
  }

  /** The credential tells accounts apart. scrypt keeps a password from being guessed by the name. */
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
        ...(this.#subject === undefined ? [] : [this.#subject]),
      ]);
      const { origin, path: basePath } = baseOf(api, url);
      const name = scryptSync(account, origin + basePath, 12).toString('hex');
      const written = journalDir ?? envPaths('toolcast', { suffix: '' }).log;
      const within = (root: string): string => path.resolve(root, api.name, name);
      const [literal, meant] = [within(written), within(withHome(written))];
      this.#folder = literal === meant ? meant : moveHistory(literal, meant);
    }
    return this.#folder;
  }

  /** Gives the new change's id, which sorts after all others whatever the clock says. */
  begin(header: Header, first: Line): string {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    this.#pruneIfDue();
    this.#sincePruning.changes++;
    const order = Math.max(Date.now(), Number.parseInt(idsIn(this.folder)[0] ?? '0', 36) + 1);
    const id = `${order.toString(36).padStart(9, '0')}-${randomBytes(3).toString('hex')}`;
    // Under another name until it is whole, so that a second server never reads an empty change.
    const draft = `${this.#file(id)}.new`;
    try {
      this.#write(draft, 'wx+', [header, first]);
      fs.renameSync(draft, this.#file(id));
    } finally {
      fs.rmSync(draft, { force: true });
    }
    return id;
  }

  /** For a line that must be on disk before a write is sent. Throws when it is not. */
  append(id: string, line: Line): void {
    this.#storeNotes();
    this.#append(id, line);
  }

  /** For what has already happened. It is kept until the disk takes it. */
  note(id: string, line: Line): void {
    this.#unstored.push([id, line]);
    this.#storeNotes();
  }

  remove(id: string): void {
    fs.rmSync(this.#file(id), { force: true });
  }

  /** For a file that the write is about to erase. Throws unless it is on disk. */
  keepFile(id: string, intent: number, bytes: Uint8Array): void {
    fs.writeFileSync(this.keptFile(id, intent), bytes, { flag: 'wx', mode: 0o600, flush: true });
    // Its name is on disk only once the folder is. Windows cannot open one.
    if (process.platform !== 'win32') {
      const descriptor = fs.openSync(this.folder, 'r');
      try {
        fs.fsyncSync(descriptor);
      } finally {
        fs.closeSync(descriptor);
      }
    }
    this.#sincePruning.bytes += bytes.length;
    this.#pruneIfDue();
  }

  keptFile(id: string, intent: number): string {
    return path.join(this.folder, `${id}.${intent}.file`);
  }

  /** For a file that the app has after all, or again. */
  dropFile(id: string, intent: number): void {
    try {
      fs.rmSync(this.keptFile(id, intent), { force: true });
    } catch {
      // It goes with its change.
    }
  }

  /** Newest first, each read only when it is asked for. */
  *changes(): Generator<StoredChange | Damaged> {
    for (const id of idsIn(this.folder)) {
      const change = this.open(id);
      if (change && ('damage' in change || change.writes.length > 0)) yield change;
    }
  }

  open(id: string): StoredChange | Damaged | undefined {
    if (!CHANGE_FILE.test(`${id}.jsonl`)) return undefined;
    this.#storeNotes();
    const file = this.#file(id);
    const isRunning = (pid: number): boolean =>
      isAlive(pid) && fs.statSync(file).mtimeMs > Date.now() - STILL_MS;
    try {
      const change = parseChange(id, fs.readFileSync(file, 'utf8'), isRunning);
      for (const { intent, reverted } of 'damage' in change ? [] : change.writes)
        if (intent.file && !reverted && sizeOnDisk(this.keptFile(id, intent.intent)) !== intent.file.bytes)
          intent.obstacle ??= FILE_GONE;
      return change;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return code === 'ENOENT' ? undefined : { id, damage: `It cannot be read (${code}).` };
    }
  }

  #pruneIfDue(): void {
    const { changes, bytes } = this.#sincePruning;
    if (changes < PRUNE_EVERY.changes && bytes < PRUNE_EVERY.bytes) return;
    this.#sincePruning = { changes: 0, bytes: 0 };
    prune(this.folder);
  }

  #storeNotes(): void {
    const waiting = new Set<string>();
    for (const [id, line] of this.#unstored.splice(0)) {
      try {
        if (!waiting.has(id)) this.#append(id, line);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOENT') waiting.add(id);
      }
      if (waiting.has(id)) this.#unstored.push([id, line]);
    }
  }

  #file(id: string): string {
    return path.join(this.folder, `${id}.jsonl`);
  }

  #append(id: string, line: Line): void {
    this.#write(this.#file(id), fs.constants.O_RDWR | fs.constants.O_APPEND, [line]);
  }

  #write(file: string, flags: string | number, lines: (Header | Line)[]): void {
    const text = lines.map((line) => `${stringifyJson(line)}\n`).join('');
    const descriptor = fs.openSync(file, flags, 0o600);
    try {
      // A line that a crash or a full disk cut off goes first, or it would spoil this one.
      const [last, { size }] = [Buffer.from('\n'), fs.fstatSync(descriptor)];
      if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
      if (last.toString() !== '\n') fs.truncateSync(file, fs.readFileSync(file).lastIndexOf('\n') + 1);
      fs.writeFileSync(descriptor, text);
      if (lines.some((line) => 'intent' in line)) fs.fdatasyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    this.#sincePruning.bytes += text.length;
  }
}

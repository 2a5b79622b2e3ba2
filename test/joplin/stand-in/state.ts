import { randomBytes } from 'node:crypto';

export type Row = { id: string } & Record<string, string | number>;
export type Kind = 'note' | 'folder' | 'tag' | 'resource';

const shared = { title: '', encryption_cipher_text: '', is_shared: 0, share_id: '', user_data: '' };
const columns = {
  note: {
    ...shared,
    ...{ parent_id: '', body: '', author: '', source_url: '', markup_language: 1, master_key_id: '' },
    ...{ is_todo: 0, todo_due: 0, todo_completed: 0, is_conflict: 0, deleted_time: 0 },
    ...{ is_locked: 0, extracted_resource_ids: '' },
    ...{ latitude: 0, longitude: 0, altitude: 0, encryption_applied: 0 },
  },
  folder: { ...shared, parent_id: '', icon: '', deleted_time: 0, master_key_id: '' },
  tag: { ...shared, parent_id: '' },
  resource: {
    ...shared,
    ...{ mime: '', filename: '', file_extension: '', size: -1, encryption_blob_encrypted: 0 },
    ...{ ocr_text: '', ocr_details: '', ocr_status: 0 },
  },
};
const times = ['created_time', 'updated_time', 'user_created_time', 'user_updated_time'];

export class Failure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(status === 500 ? `Internal Server Error: ${message}` : message);
  }
}

export const newId = () => randomBytes(16).toString('hex');
export const isColumn = (kind: Kind, name: string) =>
  name === 'id' || name in columns[kind] || times.includes(name);

/** What the stand-in stores. Tests may seed it through `insert` and `tag`. */
export class State {
  readonly rows = {
    note: new Map<string, Row>(),
    folder: new Map<string, Row>(),
    tag: new Map<string, Row>(),
    resource: new Map<string, Row>(),
  };
  readonly files = new Map<string, Buffer>();
  readonly notesOfTag = new Map<string, Set<string>>();
  readonly tagsOfNote = new Map<string, Set<string>>();
  /** Each note's latest event, oldest first. */
  readonly events = new Map<
    string,
    { id: number; item_type: 1; item_id: string; type: number; created_time: number }
  >();
  /** The image URLs that the real Joplin would have fetched or read from disk. */
  readonly fetched: string[] = [];
  /** Sorted lists, kept until the next write so that paging stays linear. */
  readonly lists = new Map<string, Row[]>();
  /** The index of each attachment's notes, which a headless Joplin never fills. */
  readonly notesOfResource = new Map<string, string[]>();
  /** Joplin 3.5.1 has no columns for locked notes. */
  canLock = false;
  lastEvent = 0;
  #clock = 0;

  now() {
    this.#clock = Math.max(Date.now(), this.#clock + 1);
    return this.#clock;
  }

  find(kind: Kind, id: string): Row {
    const row = this.rows[kind].get(id);
    if (!row) throw new Failure(404, 'Not Found');
    return row;
  }

  insert(kind: Kind, values: Record<string, unknown>): Row {
    const id = String(values.id ?? newId());
    if (!/^[0-9a-f]{32}$/.test(id))
      throw new Failure(500, 'Validation error: ID must a 32-characters lowercase hexadecimal string');
    if (this.rows[kind].has(id))
      throw new Failure(
        500,
        `Error: SQLITE_CONSTRAINT: UNIQUE constraint failed: ${kind}s.id: ${JSON.stringify(values)}`,
      );
    const now = this.now();
    const row = { ...columns[kind], ...Object.fromEntries(times.map((name) => [name, now])), id };
    return this.#save(kind, row, values, 1);
  }

  update(kind: Kind, id: string, values: Record<string, unknown>): Row {
    const now = this.now();
    return this.#save(kind, { ...this.find(kind, id), updated_time: now, user_updated_time: now }, values, 2);
  }

  erase(kind: Kind, id: string) {
    this.rows[kind].delete(id);
    this.files.delete(id);
    this.#changed(kind, id, 3);
  }

  tag(tagId: string, noteId: string, on = true) {
    for (const [index, key, value] of [
      [this.notesOfTag, tagId, noteId],
      [this.tagsOfNote, noteId, tagId],
    ] as const) {
      const set = index.get(key) ?? new Set();
      index.set(key, set);
      set[on ? 'add' : 'delete'](value);
    }
    this.lists.clear();
  }

  existing(kind: Kind, ids: Iterable<string> = []): Row[] {
    return [...ids].flatMap((id) => this.rows[kind].get(id) ?? []);
  }

  #save(kind: Kind, row: Row, values: Record<string, unknown>, event: number): Row {
    for (const [name, value] of Object.entries(values)) {
      if (!isColumn(kind, name) || ['id', 'created_time', 'updated_time'].includes(name)) continue;
      if (value === null)
        throw new Failure(500, `Error: SQLITE_CONSTRAINT: NOT NULL constraint failed: ${kind}s.${name}`);
      // SQLite keeps the leading digits of text, so an ISO date becomes its year.
      row[name] =
        typeof row[name] !== 'number'
          ? String(value)
          : typeof value === 'string'
            ? Number.parseFloat(value)
            : Number(value);
    }
    this.rows[kind].set(row.id, row);
    this.#changed(kind, row.id, event);
    return row;
  }

  #changed(kind: Kind, id: string, type: number) {
    this.lists.clear();
    if (kind !== 'note') return;
    this.events.delete(id);
    this.events.set(id, { id: ++this.lastEvent, item_type: 1, item_id: id, type, created_time: Date.now() });
  }
}

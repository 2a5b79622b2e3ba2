import { SHARES } from '../raw.js';
import { asciiLower, search } from './search.js';
import { Failure, isColumn, type Kind, newId, type Row, type State } from './state.js';

export interface Call {
  method: string;
  segments: string[];
  query: Record<string, string>;
  body: Record<string, unknown>;
  file?: { name: string; bytes: Buffer };
}

const TYPE_NUMBERS = { note: 1, folder: 2, resource: 4, tag: 5 };
const MIME_TYPES = {
  txt: 'text/plain',
  md: 'text/markdown',
  html: 'text/html',
  json: 'application/json',
  png: 'image/png',
  jpg: 'image/jpeg',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  mp3: 'audio/mpeg',
  pdf: 'application/pdf',
};

export class FileReply {
  constructor(
    readonly bytes: Buffer,
    readonly mime: string,
  ) {}
}

function fieldsOf(kind: Kind, { query }: Call): string[] {
  const fields =
    query.fields?.split(',').map((name) => name.trim()) ??
    ['id', 'parent_id', 'title', 'deleted_time'].filter((name) => isColumn(kind, name));
  const unknown = fields.find((name) => name !== '*' && !isColumn(kind, name));
  if (unknown !== undefined) throw new Failure(500, `Error: SQLITE_ERROR: no such column: ${unknown}`);
  return fields;
}

const pick = (row: Row, fields: string[]) =>
  fields.includes('*') ? row : Object.fromEntries(fields.map((name) => [name, row[name]]));

/** A `table` is sorted by SQL; the other lists only by a column that `fields` names. */
function page(
  state: State,
  kind: Kind,
  call: Call,
  source: 'table' | 'collection',
  rows: () => Iterable<Row>,
) {
  const { page: number = '1', limit = '100', ...rest } = call.query;
  const { order_by = 'updated_time', order_dir = 'ASC' } = rest;
  if (Number(limit) > 100) throw new Failure(400, `Limit out of bond: ${limit}`);
  if (!/^\d+$/.test(limit) || !/^(asc|desc)$/i.test(order_dir) || !isColumn(kind, order_by))
    throw new Failure(500, 'Error: SQLITE_ERROR: syntax error');
  const fields = fieldsOf(kind, call);
  if (!state.canLock && fields.includes('is_locked'))
    throw new Failure(500, 'Error: SQLITE_ERROR: no such column: is_locked');
  const key = JSON.stringify([call.segments, rest]);
  let sorted = state.lists.get(key);
  if (!sorted) {
    sorted = [...rows()];
    const sign = (source === 'table' ? order_dir.toUpperCase() : order_dir) === 'ASC' ? 1 : -1;
    const rank = (row: Row) =>
      typeof row[order_by] === 'number' ? row[order_by] : asciiLower(row[order_by]);
    if (
      source === 'table' ||
      (fields.includes(order_by) && (call.segments[0] !== 'search' || rest.order_by))
    ) {
      sorted.sort(
        (a, b) => sign * (Number(rank(a) > rank(b)) - Number(rank(a) < rank(b)) || (a.id > b.id ? 1 : -1)),
      );
    }
    state.lists.set(key, sorted);
  }
  const start = (Math.max(Number(number), 1) - 1) * Number(limit);
  const items = sorted.slice(start, start + Number(limit)).map((row) => pick(row, fields));
  return { items, has_more: items.length >= Number(limit) };
}

function checkRights(state: State, kind: Kind, id: string | undefined, body: Call['body']) {
  const row = state.rows[kind].get(id ?? '');
  if (row?.encryption_applied) throw new Failure(500, 'Encrypted items cannot be modified');
  if (row?.share_id === SHARES.readOnly)
    throw new Failure(500, `Cannot change or delete a read-only item: ${id}`);
  if (state.rows.folder.get(String(body.parent_id ?? row?.parent_id))?.share_id === SHARES.readOnly)
    throw new Failure(500, 'Cannot add an item as a child of a read-only item');
}

function plain(state: State, kind: Kind, call: Call) {
  const [, id, link] = call.segments;
  const typed = (row: object) => ({ ...row, type_: TYPE_NUMBERS[kind] });
  if (link) throw new Failure(404, 'Not Found');
  if (call.method === 'GET' && id) return typed(pick(state.find(kind, id), fieldsOf(kind, call)));
  if (call.method === 'GET') return page(state, kind, call, 'table', () => state.rows[kind].values());
  checkRights(state, kind, id, call.body);
  if (call.method === 'POST') return typed(state.insert(kind, call.body));
  if (call.method === 'PUT') return typed(state.update(kind, id, call.body));
  if (call.method === 'DELETE') return state.erase(kind, state.find(kind, id).id);
  throw new Failure(405, 'Method Not Allowed');
}

const where = (state: State, kind: Kind, test: (row: Row) => unknown) =>
  [...state.rows[kind].values()].filter(test);

function remove(state: State, kind: Kind, id: string, call: Call) {
  const row = state.rows[kind].get(id);
  if (call.query.permanent === '1') return state.erase(kind, id);
  if (!row) return;
  // A note goes to the trash past every check, and keeps the date that Joplin shows.
  if (kind !== 'note') checkRights(state, kind, id, {});
  const kept = kind === 'note' && { user_updated_time: row.user_updated_time };
  state.update(kind, id, { deleted_time: state.now(), ...kept });
}

function notes(state: State, call: Call) {
  const {
    method,
    query,
    body,
    segments: [, id, link],
  } = call;
  if (method === 'GET' && link === 'tags')
    return page(state, 'tag', call, 'collection', () => state.existing('tag', state.tagsOfNote.get(id)));
  if (method === 'GET' && link === 'resources') {
    const ids = String(state.find('note', id).body).match(/(?<=:\/)[0-9a-f]{32}/g);
    return page(state, 'resource', call, 'collection', () => state.existing('resource', new Set(ids)));
  }
  if (method === 'GET' && !id) {
    return page(state, 'note', call, 'table', () =>
      where(
        state,
        'note',
        (note) =>
          (!note.deleted_time || query.include_deleted === '1') &&
          (!note.is_conflict || query.include_conflicts === '1'),
      ),
    );
  }
  if (method === 'GET') return plain(state, 'note', call);
  if (method === 'DELETE') return remove(state, 'note', id, call);
  const values = { ...body };
  if (method === 'POST') {
    values.parent_id ||= [...state.rows.folder.keys()].at(-1);
    if (!values.parent_id) throw new Failure(500, 'Cannot find folder for note');
    values.body = String(values.body ?? '').replace(
      /(?<=!\[[^\]]*\]\(|<img src=")(?:https?|file):[^\s)"]+/g,
      (url) => {
        state.fetched.push(url);
        return `:/${state.insert('resource', { title: url }).id}`;
      },
    );
  }
  const note = plain(state, 'note', { ...call, body: values, segments: ['notes', id] }) as Row;
  if (body.tags !== undefined) {
    if (typeof body.tags !== 'string') throw new Failure(500, 'requestNote.tags.split is not a function');
    for (const tagId of state.tagsOfNote.get(note.id) ?? []) state.tag(tagId, note.id, false);
    for (const title of body.tags
      .split(',')
      .map((part) => part.trim())
      .filter(Boolean)) {
      state.tag((tagTitled(state, title) ?? state.insert('tag', { title })).id, note.id);
    }
  }
  return note;
}

function folders(state: State, call: Call) {
  const {
    method,
    body,
    segments: [, id, link],
  } = call;
  if (method === 'GET' && !id)
    return page(state, 'folder', call, 'table', () =>
      where(state, 'folder', (folder) => !folder.deleted_time),
    );
  if (method === 'GET' && link === 'notes') {
    if (!state.rows.folder.has(id))
      throw new Failure(500, "Cannot read properties of undefined (reading 'id')");
    return page(state, 'note', call, 'table', () =>
      where(state, 'note', (note) => note.parent_id === id && !note.deleted_time),
    );
  }
  if (method === 'DELETE') {
    const doomed = new Set([id]);
    for (const parent of doomed) {
      for (const child of where(state, 'folder', (folder) => folder.parent_id === parent)) {
        if (child.id === id)
          throw new Failure(500, 'The real Joplin would never answer: the notebook is in a cycle');
        doomed.add(child.id);
      }
    }
    for (const note of where(
      state,
      'note',
      (row) => doomed.has(String(row.parent_id)) && !row.deleted_time && !row.is_conflict,
    ))
      remove(state, 'note', note.id, call);
    for (const folderId of [...doomed].reverse()) remove(state, 'folder', folderId, call);
    return undefined;
  }
  const title = typeof body.title === 'string' ? body.title.replace(/^[/\\]+/, '') : undefined;
  if (title === 'Conflicts')
    throw new Failure(500, 'Notebooks cannot be named "Conflicts", which is a reserved title.');
  if (id && body.parent_id === id) throw new Failure(500, 'Parent ID cannot be the same as ID');
  return plain(state, 'folder', title === undefined ? call : { ...call, body: { ...body, title } });
}

const tagTitled = (state: State, title: string) =>
  where(state, 'tag', (tag) => asciiLower(tag.title) === asciiLower(title))[0];

function tags(state: State, call: Call) {
  const {
    method,
    body,
    segments: [, id, link, noteId],
  } = call;
  if (link === 'notes') {
    state.find('tag', id);
    if (method === 'GET')
      return page(state, 'note', call, 'collection', () =>
        state.existing('note', state.notesOfTag.get(id)).filter((note) => !note.deleted_time),
      );
    const target = method === 'POST' ? body.id : noteId;
    if (typeof target !== 'string' || !target) throw new Failure(400, 'Missing note ID');
    const had = state.notesOfTag.get(id)?.has(target);
    state.tag(id, target, method === 'POST');
    return method === 'POST' && !had ? { id: newId(), tag_id: id, note_id: target } : undefined;
  }
  if (typeof body.title !== 'string') return plain(state, 'tag', call);
  const title = body.title.trim();
  if ((tagTitled(state, title)?.id ?? id) !== id)
    throw new Failure(500, `The tag "${title}" already exists. Please choose a different name.`);
  return plain(state, 'tag', { ...call, body: { ...body, title } });
}

function resources(state: State, call: Call) {
  const {
    method,
    body,
    file,
    segments: [, id, link],
  } = call;
  if (method === 'GET' && link === 'file') {
    const { mime } = state.find('resource', id);
    const bytes = state.files.get(id);
    if (!bytes) throw new Failure(500, "Error: ENOENT: no such file or directory, open '/home/me/resources'");
    return new FileReply(bytes, String(mime));
  }
  const before = method === 'PUT' && body.mime ? state.find('resource', id) : undefined;
  if (before && !before.file_extension && before.mime !== body.mime) state.files.delete(id);
  if (method === 'GET' && link === 'notes')
    return page(state, 'note', call, 'collection', () =>
      state.existing('note', state.notesOfResource.get(id)),
    );
  if (method !== 'POST') return plain(state, 'resource', call);
  if (!file) throw new Failure(400, 'Resource cannot be created without a file');
  const extension = /\.(\w+)$/.exec(file.name)?.[1] ?? '';
  const resourceId = String(body.id ?? newId());
  state.files.set(resourceId, file.bytes);
  const mime = MIME_TYPES[extension] ?? 'application/octet-stream';
  return plain(state, 'resource', {
    ...call,
    body: {
      id: resourceId,
      title: body.title ?? newId(),
      mime,
      file_extension: extension,
      size: file.bytes.length,
    },
  });
}

function events(state: State, { query: { cursor } }: Call) {
  if (cursor === undefined) return { items: [], has_more: false, cursor: String(state.lastEvent) };
  if (Number.isNaN(Number(cursor))) throw new Failure(400, `Invalid cursor: ${cursor}`);
  const items = [...state.events.values()].filter(({ id }) => id > Number(cursor)).slice(0, 100);
  return { items, has_more: items.length === 100, cursor: String(items.at(-1)?.id ?? cursor) };
}

function searchRoute(state: State, call: Call) {
  const { query, type = 'note' } = call.query;
  if (!query) throw new Failure(400, 'Missing "query" parameter');
  if (!(type in TYPE_NUMBERS)) throw new Failure(500, `Unknown model name: ${type}`);
  return page(state, type as Kind, call, 'collection', () => search(state, type as Kind, query));
}

export const routes: Record<string, (state: State, call: Call) => unknown> = {
  notes,
  folders,
  tags,
  resources,
  events,
  search: searchRoute,
};

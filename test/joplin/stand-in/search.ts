import type { Kind, Row, State } from './state.js';

const TERM = /(-?)(?:(any|title|body|tag|notebook|type|iscompleted|updated|created|due):)?("[^"]*"|\S+)/gi;

export const asciiLower = (text: unknown) => String(text).replace(/[A-Z]/g, (letter) => letter.toLowerCase());

function like(pattern: string, flags = 'i'): RegExp {
  const source = pattern
    .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
    .replace(/[*%]+/g, '.*')
    .replaceAll('_', '.');
  return new RegExp(`^${source}$`, `s${flags}`);
}

const words = (text: unknown) =>
  ` ${String(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()}`;

/** Joplin's search, without its ranking, its date filters or the lag of its index. */
export function search(state: State, kind: Kind, query: string): Row[] {
  const rows = [...state.rows[kind].values()];
  if (kind !== 'note') {
    const title = like(query);
    return rows.filter((row) => title.test(String(row.title)));
  }
  const notes = rows.filter((note) => !note.deleted_time && !note.is_conflict);
  const terms = Array.from(query.replace(/^\//, '').matchAll(TERM), ([, minus, filter = '', value]) => ({
    negated: minus === '-',
    filter: filter.toLowerCase(),
    value: value.replaceAll('"', ''),
  }));
  if (query.startsWith('/')) {
    const part = (name: string) =>
      terms
        .filter(({ filter, negated }) => filter === name && !negated)
        .map(({ value }) => value.toLowerCase())
        .join(' ');
    const [anywhere, title, body] = ['', 'title', 'body'].map(part);
    // Only the query loses its accents, and SQLite ignores the case of ASCII letters alone.
    const holds = (text: unknown, wanted: string) =>
      like(`%${wanted.normalize('NFD').replace(/[\u0300-\u036f]/g, '')}%`, '').test(asciiLower(text));
    return notes.filter(
      (note) =>
        (holds(note.title, anywhere) || holds(note.body, anywhere)) &&
        holds(note.title, title) &&
        holds(note.body, body),
    );
  }
  if (terms.some(({ filter, value }) => filter === 'type' && !['note', 'todo'].includes(value))) return notes;

  const inNotebook = (note: Row, title: RegExp) => {
    const seen = new Set<Row>();
    for (
      let at = state.rows.folder.get(String(note.parent_id));
      at && !seen.has(at);
      at = state.rows.folder.get(String(at.parent_id))
    )
      seen.add(at);
    return [...seen].some((folder) => title.test(String(folder.title)));
  };
  const matches = (note: Row, { filter, value }: (typeof terms)[number]) => {
    if (filter === 'tag')
      return state
        .existing('tag', state.tagsOfNote.get(note.id))
        .some((tag) => like(value).test(String(tag.title)));
    if (filter === 'notebook') return inNotebook(note, like(value));
    if (filter === 'type') return Boolean(note.is_todo) === (value === 'todo');
    if (filter === 'iscompleted')
      return Boolean(note.is_todo) && Boolean(note.todo_completed) === (value === '1');
    return words(filter ? note[filter] : `${note.title} ${note.body}`).includes(words(value));
  };
  const wanted = terms.filter(({ filter }) => filter !== 'any');
  const combine = wanted.length < terms.length ? 'some' : 'every';
  return notes.filter((note) => wanted[combine]((term) => matches(note, term) !== term.negated));
}

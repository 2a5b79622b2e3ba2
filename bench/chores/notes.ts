// Chores in a Joplin of 1,500 notes.
import type { JsonObject } from '../../templates/runtime/contract.js';
import type { Assistant, Chore, Library } from './assistant.js';

const SIZE = 1500;
const [UNFILED, RENAMED, NOTEBOOKS, CHAPTERS] = [120, 89, 12, 20];
const INBOX = 'a'.repeat(32);
const BOOK = 'b'.repeat(32);
const CHAPTER_LINES = 826;
const OPEN_TASK = /(?<=^- \[ \] ).*/gm;

interface Note {
  id: string;
  title: string;
  body: string;
  parent_id: string;
}

interface State {
  insert(kind: 'note' | 'folder', fields: JsonObject): { id: string };
  rows: Record<'note' | 'folder', Map<string, Note>>;
}

const notebookFor = ({ title }: Pick<Note, 'title'>): string =>
  `Topic ${Number(title.split(' ')[1]) % NOTEBOOKS}`;

/** The classic way is given its best: the largest pages, a search where one helps, and only the fields that it needs. */
async function everyNote(assistant: Assistant, tool: string, args: JsonObject): Promise<Note[]> {
  const notes: Note[] = [];
  for (let page = 1, hasMore = true; hasMore; page++) {
    const { items, has_more } = await assistant.call<{ items: Note[]; has_more: boolean }>(tool, {
      ...args,
      limit: 100,
      page,
    });
    notes.push(...items);
    hasMore = has_more;
  }
  return notes;
}

const filing: Chore = {
  title: `File ${UNFILED} notes`,
  async classic(assistant) {
    const read = (): Promise<Note[]> =>
      everyNote(assistant, 'notes_list', { parent_id: INBOX, fields: 'id,title' });
    for (const note of await assistant.choosing(read))
      await assistant.call('notes_update', { note_id: note.id, parent_id: notebookFor(note) });
  },
  async composed(assistant) {
    const code = `return all.notes_list({ parent_id: '${INBOX}', fields: 'id,title' });`;
    const notes = await assistant.choosing(() => assistant.script<Note[]>('read', code));
    await assistant.batch(
      'notes_update',
      notes.map((note) => ({ note_id: note.id, parent_id: notebookFor(note) })),
    );
  },
};

const renaming: Chore = {
  title: `Rename a word in ${RENAMED} notes`,
  async classic(assistant) {
    for (const { id } of await everyNote(assistant, 'search', { query: '/tern flies', fields: 'id' }))
      await assistant.call('notes_replace_text', {
        note_id: id,
        find: 'tern',
        replace: 'gull',
        whole_words: true,
      });
  },
  async composed(assistant) {
    await assistant.script(
      'write',
      `for (const { id, body } of await all.notes_list({ fields: 'body' }))
        if (/\\btern\\b/.test(body)) await tools.notes_update({ note_id: id, body: body.replace(/\\btern\\b/g, 'gull') });`,
    );
  },
};

const checkboxes: Chore = {
  title: 'Collect open checkboxes',
  async classic(assistant) {
    const notes = await everyNote(assistant, 'search', { query: '/- [ ]', fields: 'body' });
    return notes.flatMap(({ body }) => body.match(OPEN_TASK) ?? []).sort();
  },
  composed: (assistant) =>
    assistant.script(
      'read',
      `return (await all.notes_list({ fields: 'body' })).flatMap(({ body }) => body.match(${OPEN_TASK}) ?? []).sort();`,
    ),
};

const splitting: Chore = {
  title: 'Split a 347 kB note',
  async classic(assistant) {
    let body = '';
    for (let offset: number | undefined = 0; offset !== undefined; ) {
      const part: Note & { next_offset?: number } = await assistant.call('notes_get', {
        note_id: BOOK,
        offset,
      });
      body += part.body;
      offset = part.next_offset ?? undefined;
    }
    const titles: string[] = [];
    for (const text of body.split(/^(?=# )/m)) {
      titles.push(text.slice(2, text.indexOf('\n')));
      await assistant.call('notes_create', { title: titles.at(-1), body: text, parent_id: 'Topic 0' });
    }
    await assistant.call('notes_update', { note_id: BOOK, body: titles.join('\n') });
  },
  async composed(assistant) {
    await assistant.script(
      'write',
      `const titles = [];
      for (const text of (await tools.notes_get({ note_id: '${BOOK}' })).body.split(/^(?=# )/m)) {
        titles.push(text.slice(2, text.indexOf('\\n')));
        await tools.notes_create({ title: titles.at(-1), body: text, parent_id: 'Topic 0' });
      }
      await tools.notes_update({ note_id: '${BOOK}', body: titles.join('\\n') });`,
    );
  },
};

function bodyOf(index: number): string {
  return [
    `What note ${index} has to say, at the length of an ordinary paragraph. `.repeat(10),
    index % 16 === 0 && index < RENAMED * 16 ? 'The tern flies over the lantern.' : '',
    index % 5 === 0 ? `- [ ] Open task ${index}\n- [x] Done task` : '',
  ].join('\n');
}

export const notes: Library<State> = {
  app: 'joplin',
  seed(state) {
    state.insert('folder', { id: INBOX, title: 'Inbox' });
    const topics = Array.from(
      { length: NOTEBOOKS },
      (_, at) => state.insert('folder', { title: `Topic ${at}` }).id,
    );
    for (let index = 0; index < SIZE - 1; index++) {
      const parent_id = index < UNFILED ? INBOX : topics[index % NOTEBOOKS];
      state.insert('note', { title: `Note ${index}`, body: bodyOf(index), parent_id });
    }
    const chapters = Array.from(
      { length: CHAPTERS },
      (_, at) => `# Chapter ${at}\n\n${'A line of a chapter.\n'.repeat(CHAPTER_LINES)}`,
    );
    state.insert('note', { id: BOOK, title: 'Book', body: chapters.join(''), parent_id: topics[0] });
  },
  contents: ({ rows }) =>
    [...rows.note.values()].map(({ title, body, parent_id }) => [
      title,
      body,
      rows.folder.get(parent_id)?.title,
    ]),
  chores: [filing, renaming, checkboxes, splitting],
};

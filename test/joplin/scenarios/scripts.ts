import { beforeAll, describe, expect, test } from 'vitest';
import { oneCall, oneRead } from '../../support/jobs.js';
import { unique } from '../raw.js';
import { times, type World } from './world.js';

const SIZE = 1500;

export function scripts(world: World): void {
  describe('a script on 1,500 notes', { timeout: 900_000 }, () => {
    const word = unique('tern');
    const bodyOf = (index: number) =>
      [
        `About ${word}s, number ${index}.`,
        // Past the place where a list cuts a body.
        index % 100 === 0 ? 'Some filler. '.repeat(200) : '',
        index % 16 === 0 && index < 89 * 16 ? `The ${word} flies, and (${word}) lands.` : '',
        index % 5 === 0 ? `- [ ] Open task ${index}\n- [x] Done task` : '',
      ].join('\n');
    let book: string;
    let ids: string[];
    const stored = async () => {
      const notes = await world.raw.list(`/folders/${book}/notes`, 'id,body');
      return ids.map((id) => notes.find((note) => note.id === id).body);
    };
    beforeAll(async () => {
      book = await world.raw.addFolder();
      ids = await times(SIZE, (index) =>
        world.raw.addNote(book, { title: `Note ${index}`, body: bodyOf(index) }),
      );
      // Later scenarios walk every note.
      return async () => void (await world.raw.send('DELETE', `/folders/${book}?permanent=1`));
    }, 900_000);

    test('renames a whole word in 89 notes', async ({ annotate }) => {
      const code = `for (const { id, body } of await all.notes_list({ parent_id: '${book}', fields: 'body' })) {
        const changed = body.replace(/\\b${word}\\b/g, 'gull');
        if (changed !== body) await tools.notes_update({ note_id: id, body: changed });
      }`;
      const start = await stored();
      const { change_id, records } = await oneCall(world.mcp, annotate, 'run_write_script', { code });
      expect(records.updated).toBe(89);
      expect(await stored()).toEqual(
        start.map((body) => body.replace(`${word} flies, and (${word})`, 'gull flies, and (gull)')),
      );
      expect(await oneCall(world.mcp, annotate, 'undo', { change_id })).toMatchObject({ complete: true });
      expect(await stored()).toEqual(start);
    });

    test('collects every open checkbox of a notebook', async ({ annotate }) => {
      const code = `const notes = await all.notes_list({ parent_id: '${book}', fields: 'body' });
        return notes.flatMap(({ body }) => body.match(/(?<=^- \\[ \\] ).*/gm) ?? []);`;
      const tasks = await oneRead(world.mcp, annotate, 'run_read_script', code);
      expect(tasks.sort()).toEqual(
        Array.from({ length: SIZE / 5 }, (_, index) => `Open task ${index * 5}`).sort(),
      );
    });

    test('splits a note of 300 kB into linked notes', async ({ annotate }) => {
      const { raw, mcp } = world;
      const chapters = Array.from(
        { length: 20 },
        (_, index) => `# Chapter ${index}\n\n${`Line of chapter ${index}, é.\n`.repeat(720)}`,
      );
      const parent = await raw.addFolder();
      const id = await raw.addNote(parent, { title: 'Book', body: chapters.join('') });
      const code = `const note = await tools.notes_get({ note_id: '${id}' });
        const links = [];
        for (const text of note.body.split(/^(?=# )/m)) {
          const title = text.slice(2, text.indexOf('\\n'));
          const part = await tools.notes_create({ title, body: text + '[Up](:/' + note.id + ')', parent_id: note.parent_id });
          links.push('- [' + title + '](:/' + part.id + ')');
        }
        await tools.notes_update({ note_id: note.id, body: links.join('\\n') });
        return links[0];`;
      expect([code.length < 1000, chapters.join('').length > 300_000]).toEqual([true, true]);
      const { change_id, result } = await oneCall(mcp, annotate, 'run_write_script', { code });
      const index = await raw.body(id);
      expect(index.split('\n')[0]).toBe(result);
      const linked = [...index.matchAll(/\(:\/(\w+)\)/g)].map(([, part]) => part);
      expect(await times(20, (at) => raw.body(linked[at]))).toEqual(
        chapters.map((text) => `${text}[Up](:/${id})`),
      );
      expect(await oneCall(mcp, annotate, 'undo', { change_id })).toMatchObject({ complete: true });
      expect(await raw.body(id)).toBe(chapters.join(''));
      expect((await raw.list(`/folders/${parent}/notes`)).map(({ title }) => title)).toEqual(['Book']);
    });

    test('finds exactly the attachments that no note uses', async ({ annotate }) => {
      const { raw, mcp } = world;
      const name = `${unique('file')}.txt`;
      const files = await times(40, () => raw.addFile(name));
      await raw.addNote(book, { body: `${'Far down. '.repeat(500)}[a](:/${files[0]})` });
      await raw.addNote(book, { body: `<img src=":/${files[1]}">`, markup_language: 2 });
      await raw.addNote(book, { body: `![a](:/${files[2]})`, is_conflict: 1 });
      await raw.send('DELETE', `/notes/${await raw.addNote(book, { body: `![a](:/${files[3]})` })}`);
      const code = `const used = new Set();
        for (const where of [{}, { trash: true }, { conflicts: true }])
          for (const { body } of await all.notes_list({ ...where, fields: 'body' }))
            for (const id of body.match(/[0-9a-f]{32}/g) ?? []) used.add(id);
        const files = await all.resources_list({ fields: 'id,title' });
        return files.filter(({ id, title }) => title === '${name}' && !used.has(id)).map(({ id }) => id);`;
      expect((await oneRead(mcp, annotate, 'run_read_script', code)).sort()).toEqual(files.slice(4).sort());
    });
  });
}

import { describe, expect, test } from 'vitest';
import { MISSING_ID, rawApi, type Target, unique } from '../raw.js';

/** Faults of Joplin itself. Run on the stand-in and on the real app, they show that the two agree. */
export function quirks(target: () => Target): void {
  describe('Joplin without the server in front', () => {
    test('corrupts raw non-ASCII text in a large body', async () => {
      const raw = rawApi(target());
      const id = await raw.addNote(await raw.addFolder());
      const body = JSON.stringify({ body: '語'.repeat(200_000) });
      await fetch(`${target().url}/notes/${id}?token=${target().token}`, { method: 'PUT', body });
      expect((await raw.body(id)).includes('\uFFFD')).toBe(true);
    });

    test('stores a parent that does not exist, and a date as its year', async () => {
      const raw = rawApi(target());
      const id = await raw.addNote(MISSING_ID);
      await raw.send('PUT', `/notes/${id}`, { todo_due: '2027-01-15T09:00:00Z' });
      expect(await raw.get('notes', id)).toMatchObject({ parent_id: MISSING_ID, todo_due: 2027 });
    });

    test('trashes a notebook with its contents, and restores only the notebook', async () => {
      const raw = rawApi(target());
      const folder = await raw.addFolder();
      const note = await raw.addNote(await raw.addFolder('Child', folder));
      await raw.send('DELETE', `/folders/${folder}`);
      await raw.send('PUT', `/folders/${folder}`, { deleted_time: 0 });
      expect((await raw.get('notes', note)).deleted_time).toBeGreaterThan(0);
    });

    test('gives an erased tag its notes back when its id is used again', async () => {
      const raw = rawApi(target());
      const note = await raw.addNote(await raw.addFolder());
      const title = unique('tag');
      const id = await raw.addTag(title, note);
      await raw.send('DELETE', `/tags/${id}`);
      expect(await raw.tagsOf(note)).toEqual([]);
      await raw.send('POST', '/tags', { id, title });
      expect(await raw.tagsOf(note)).toEqual([title]);
    });

    test('loses a file without an extension when its type is set', async () => {
      const raw = rawApi(target());
      const id = await raw.addFile('README');
      await raw.send('PUT', `/resources/${id}`, { mime: 'text/plain' });
      await expect(raw.send('GET', `/resources/${id}/file`)).rejects.toThrow('ENOENT');
    });

    test('promises more after an exactly full last page', async () => {
      const raw = rawApi(target());
      const folder = await raw.addFolder();
      await raw.addNote(folder);
      expect((await raw.send('GET', `/folders/${folder}/notes?limit=1`)).has_more).toBe(true);
    });

    test.each(['Café', 'Москва'])('misses %s in a substring search', async (word) => {
      const raw = rawApi(target());
      await raw.addNote(await raw.addFolder(), { body: word });
      expect(await raw.list(`/search?query=/${encodeURIComponent(word)}`)).toEqual([]);
    });

    test('drops a tag filter from a substring search', async () => {
      const raw = rawApi(target());
      const title = unique('word');
      const id = await raw.addNote(await raw.addFolder(), { title });
      expect(await raw.list(`/search?query=/${title}+tag:none`)).toEqual([{ id, title }]);
    });
  });
}

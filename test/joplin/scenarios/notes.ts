import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { servePages } from '../../support/loopback.js';
import { MISSING_ID, PNG, unique } from '../raw.js';
import { everyPage, idsOf, scratchFolder, times, type World } from './world.js';

export function notes(world: World): void {
  const noteWith = async (body: string) => world.raw.addNote(await world.raw.addFolder(), { body });

  describe('creating a note', () => {
    test('stores its text and tags, and notes_get returns them marked as untrusted', async () => {
      const { mcp, raw } = world;
      const parent_id = await raw.addFolder();
      const [old, fresh] = [unique('a'), `${unique('b')}, with a comma`];
      await raw.addTag(old);
      const note = { title: 'Plan', body: '# Hi\r\nthere\n', parent_id };
      const { id } = await mcp.ok('notes_create', { ...note, tags: [old.toUpperCase(), fresh, fresh] });
      const { created_time, updated_time, ...stored } = await raw.get('notes', id);
      expect(stored).toMatchObject(note);
      expect(await raw.tagsOf(id)).toEqual([old, fresh]);
      expect(await mcp.ok('notes_get', { note_id: id })).toEqual({
        ...{ id, ...note, created_time, updated_time, untrusted: true, source: 'joplin' },
        tags: [old, fresh].map((title) => ({ id: expect.any(String), title })),
      });
    });

    test('makes Joplin read no file and fetch no URL', async () => {
      const { mcp, raw } = world;
      const folder = scratchFolder();
      const pages = await servePages({ '/dot.png': { type: 'image/png', body: PNG } });
      onTestFinished(() => pages.close());
      writeFileSync(join(folder, 'local.txt'), 'a local file');
      const file = pathToFileURL(join(folder, 'local.txt'));
      const body = `![](${file})\n\n![](${pages.url}/dot.png)\n\n<img src="${pages.url}/dot.png">`;
      const before = await raw.list('/resources');
      const { id } = await mcp.ok('notes_create', {
        title: 'Images',
        body,
        parent_id: await raw.addFolder(),
      });
      expect(await raw.body(id)).toBe(body);
      expect(await raw.list('/resources')).toEqual(before);
      expect(pages.hits).toEqual([]);
    });

    test('is refused under a notebook that is missing or in the trash', async () => {
      const { mcp, raw } = world;
      const trashed = await raw.addFolder();
      await raw.send('DELETE', `/folders/${trashed}`);
      const note = { title: unique('orphan'), body: '' };
      expect(await mcp.fails('notes_create', { ...note, parent_id: MISSING_ID })).toContain('not found');
      expect(await mcp.fails('notes_create', { ...note, parent_id: trashed })).toContain('in the trash');
      expect(await raw.list(`/search?query=/${note.title}`)).toEqual([]);
    });

    test('without a notebook uses the newest one outside the trash, and says so', async () => {
      const { mcp, raw } = world;
      const newest = await raw.addFolder();
      await raw.send('DELETE', `/folders/${await raw.addFolder()}`);
      const result = await mcp.ok('notes_create', { title: 'Loose', body: 'x', parent_id: null });
      expect(result.warnings.join()).toContain('newest notebook');
      expect((await raw.get('notes', result.id)).parent_id).toBe(newest);
    });

    test('keeps 120,000 characters of Japanese and accented text, without echoing them', async () => {
      const { mcp, raw } = world;
      const body = '日本語のé😀\n"'.repeat(15_000).slice(0, 119_997).concat('end');
      const result = await mcp.ok('notes_create', { title: 'Long', body, parent_id: await raw.addFolder() });
      expect(result.body).toBeUndefined();
      expect(result.omitted.join()).toContain('body');
      expect(await raw.body(result.id)).toBe(body);
      let read = '';
      for (let offset = 0; offset !== null; ) {
        const slice = await mcp.ok('notes_get', { note_id: result.id, offset });
        expect(slice.partial).toBe(true);
        read += slice.body;
        offset = slice.next_offset;
      }
      expect(read).toBe(body);
    });
  });

  describe('editing a note', () => {
    test('changes only what is given', async () => {
      const { mcp, raw } = world;
      const [note_id, parent_id] = [await noteWith('Stays'), await raw.addFolder()];
      const result = await mcp.ok('notes_update', { note_id, title: 'New', body: null, parent_id });
      const stored = await raw.get('notes', note_id);
      expect(stored).toMatchObject({ title: 'New', body: 'Stays', parent_id });
      expect(result).toMatchObject({ id: note_id, body: 'Stays', updated_time: stored.updated_time });
      await mcp.ok('notes_update', { note_id, body: '' });
      expect(await raw.get('notes', note_id)).toMatchObject({ title: 'New', body: '' });
    });

    test.each([
      ['no change', {}, 'at least one'],
      ['a missing notebook', { parent_id: MISSING_ID }, 'not found'],
      ['an internal column', { deleted_time: 5 }, 'Unknown argument'],
      ['tags as Joplin takes them', { tags: '' }, 'Unknown argument'],
    ])('is refused with %s', async (_, args, words) => {
      const note_id = await noteWith('Text');
      const before = await world.raw.get('notes', note_id);
      expect(await world.mcp.fails('notes_update', { note_id, ...args })).toContain(words);
      expect(await world.raw.get('notes', note_id)).toEqual(before);
    });

    test('keeps all of 20 parallel appends', async () => {
      const note_id = await noteWith('');
      const lines = Array.from({ length: 20 }, (_, index) => `line ${index}`);
      await Promise.all(
        lines.map((text) => world.mcp.ok('notes_append', { note_id, text, separator: '\n' })),
      );
      expect((await world.raw.body(note_id)).split('\n').sort()).toEqual(lines.sort());
    });

    test.each([
      ['a b', { find: 'a', replace: "$'" }, "$' b"],
      ['a.a a', { find: 'a.', replace: '' }, 'a a'],
      ['a a', { find: 'a', replace: 'aa', expected_count: 2 }, 'aa aa'],
      ['one\r\ntwo\r\n', { find: 'one\ntwo', replace: '1\n2' }, '1\r\n2\r\n'],
    ])('replaces in %j with %j', async (body, args, expected) => {
      const note_id = await noteWith(body);
      const result = await world.mcp.ok('notes_replace_text', { note_id, ...args });
      expect(result.replacements).toBe(args.expected_count ?? 1);
      expect(await world.raw.body(note_id)).toBe(expected);
    });

    test.each([
      ['', 'find'],
      ['a', 'occurs 2 times'],
      ['A', 'occurs 0 times'],
    ])('refuses to replace %j in "a a"', async (find, words) => {
      const note_id = await noteWith('a a');
      expect(await world.mcp.fails('notes_replace_text', { note_id, find, replace: 'x' })).toContain(words);
      expect(await world.raw.body(note_id)).toBe('a a');
    });

    test.each([
      ['notes_update', { body: 'x' }],
      ['notes_append', { text: 'x' }],
      ['notes_replace_text', { find: 'Text', replace: 'x' }],
      ['notes_detach_resource', { resource_id: MISSING_ID }],
    ])('%s goes ahead only from the current version', async (tool, args) => {
      const { mcp, raw } = world;
      const body = `Text [file](:/${MISSING_ID})`;
      const note_id = await noteWith(body);
      const { updated_time } = await raw.get('notes', note_id);
      await mcp.fails(tool, { note_id, ...args, expected_updated_time: updated_time - 1 });
      expect(await raw.body(note_id)).toBe(body);
      await mcp.ok(tool, { note_id, ...args, expected_updated_time: updated_time });
      expect(await raw.body(note_id)).not.toBe(body);
    });
  });

  describe('listing notes', () => {
    test("gives only one notebook's notes, and knows that a full page is the last", async () => {
      const { mcp, raw } = world;
      const parent_id = await raw.addFolder();
      const ids = await times(4, (index) => raw.addNote(parent_id, { title: `Note ${index}` }));
      await raw.addNote(await raw.addFolder('Child', parent_id));
      await raw.send('PUT', `/notes/${await raw.addNote(parent_id)}`, { is_conflict: 1 });
      const first = await mcp.ok('notes_list', { parent_id, limit: 2, order_by: 'title' });
      const second = await mcp.ok('notes_list', { parent_id, limit: 2, order_by: 'title', page: 2 });
      expect(first).toMatchObject({ page: 1, limit: 2, has_more: true, next_page: 2 });
      expect(second).toMatchObject({ has_more: false, next_page: null });
      expect(idsOf([...first.items, ...second.items])).toEqual(ids);
      expect(Object.keys(first.items[0]).sort()).toEqual(['id', 'parent_id', 'title', 'updated_time']);
    });

    test('reaches every note once, and can start from the latest edit', async () => {
      const { mcp, raw } = world;
      const note_id = await noteWith('x'.repeat(3000));
      expect(idsOf(await everyPage(mcp, 'notes_list', { limit: 7 })).sort()).toEqual(
        idsOf(await raw.list('/notes')),
      );
      const latest = { order_by: 'updated_time', order_dir: 'DESC', limit: 1, fields: 'body' };
      expect((await mcp.ok('notes_list', latest)).items).toEqual([
        { id: note_id, body: 'x'.repeat(2000), cut: ['body'] },
      ]);
    });

    test.each([{ limit: 0 }, { limit: 101 }, { order_dir: 'asc; --' }, { fields: 'encryption_cipher_text' }])(
      'refuses %j',
      async (args) => {
        expect(await world.mcp.fails('notes_list', args)).toContain(Object.keys(args)[0]);
      },
    );
  });

  describe('errors', () => {
    test('an id with a path in it reaches no note', async () => {
      const note_id = await noteWith('Text');
      for (const id of [`${note_id}/tags/${MISSING_ID}`, '', '..']) {
        expect(await world.mcp.fails('notes_delete', { note_id: id })).toContain('note_id');
      }
      expect((await world.raw.get('notes', note_id)).deleted_time).toBe(0);
    });

    test.each(['notes_get', 'notes_delete', 'notes_list_resources'])(
      '%s names a missing note',
      async (tool) => {
        expect(await world.mcp.fails(tool, { note_id: MISSING_ID })).toContain('Note not found');
      },
    );

    test('a wrong token is named, and shown nowhere', async () => {
      const token = unique('wrong-token-');
      const mcp = await world.open({ JOPLIN_TOKEN: token });
      const text = await mcp.fails('folders_list');
      expect(text).toContain('JOPLIN_TOKEN');
      expect(text + mcp.stderr()).not.toMatch(new RegExp(`${token}|node_modules`));
    });
  });
}

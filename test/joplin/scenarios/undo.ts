import { describe, expect, test } from 'vitest';
import { PNG, unique } from '../raw.js';
import { idsOf, type World } from './world.js';

export function undo(world: World): void {
  const takeBack = ({ change_id }) => world.mcp.ok('undo', { change_id });
  const isTrashed = async (table: string, id: string) => (await world.raw.get(table, id)).deleted_time > 0;

  async function seed() {
    const { raw } = world;
    const [folder_id, otherFolder] = [await raw.addFolder(), await raw.addFolder()];
    const resource_id = await raw.addFile();
    const note_id = await raw.addNote(folder_id, { body: `Text 語\n\n[file](:/${resource_id})` });
    const [tag_id, spareTag] = [await raw.addTag(unique('tag'), note_id), await raw.addTag()];
    const fields = 'title,body,parent_id,is_todo,todo_due,todo_completed,deleted_time';
    const stored = async () => [
      await raw.send('GET', `/notes/${note_id}?fields=${fields}`),
      await raw.send('GET', `/folders/${folder_id}`),
      await raw.tagsOf(note_id),
    ];
    return { folder_id, otherFolder, resource_id, note_id, tag_id, spareTag, stored };
  }

  describe('undo', () => {
    test.each<[string, (records: Awaited<ReturnType<typeof seed>>) => object]>([
      [
        'notes_update',
        ({ note_id, otherFolder }) => ({ note_id, body: '', parent_id: otherFolder, todo_completed: true }),
      ],
      ['notes_append', ({ note_id }) => ({ note_id, text: 'More' })],
      ['notes_replace_text', ({ note_id }) => ({ note_id, find: '語', replace: 'x' })],
      ['notes_attach_resource', ({ note_id, resource_id }) => ({ note_id, resource_id })],
      ['notes_detach_resource', ({ note_id, resource_id }) => ({ note_id, resource_id })],
      ['notes_delete', ({ note_id }) => ({ note_id })],
      [
        'notes_bulk_update',
        (at) => ({ parent_id: at.folder_id, move_to: at.otherFolder, remove_tags: [at.tag_id] }),
      ],
      [
        'folders_update',
        ({ folder_id, otherFolder }) => ({ folder_id, title: 'New', parent_id: otherFolder }),
      ],
      ['folders_delete', ({ folder_id }) => ({ folder_id })],
      ['tags_delete', ({ tag_id }) => ({ tag_id })],
      ['tags_merge', ({ tag_id }) => ({ tags: [tag_id], into: unique('renamed') })],
      ['tags_add_note', ({ note_id, spareTag }) => ({ note_id, tag_id: spareTag })],
      ['tags_remove_note', ({ note_id, tag_id }) => ({ note_id, tag_id })],
    ])('takes back %s, and can itself be taken back', async (tool, argsOf) => {
      const records = await seed();
      const before = await records.stored();
      const result = await world.mcp.ok(tool, argsOf(records));
      const after = await records.stored();
      expect(after).not.toEqual(before);
      expect(JSON.stringify(await world.mcp.ok('list_changes'))).toContain(result.change_id);
      const undone = await takeBack(result);
      expect(undone.complete).toBe(true);
      expect(await records.stored()).toEqual(before);
      await takeBack(undone);
      expect((await records.stored()).map((record) => Boolean(record.deleted_time) || record)).toEqual(
        after.map((record) => Boolean(record.deleted_time) || record),
      );
    });

    test('restores only what was touched, and leaves text that was edited since', async () => {
      const { mcp, raw } = world;
      const { note_id } = await seed();
      const renamed = await mcp.ok('notes_update', { note_id, title: 'New' });
      const appended = await mcp.ok('notes_append', { note_id, text: 'More' });
      await raw.send('PUT', `/notes/${note_id}`, { body: 'By hand' });
      expect(JSON.stringify(await mcp.call('undo', { change_id: appended.change_id }))).toContain(
        'edited since',
      );
      await takeBack(renamed);
      expect(await raw.get('notes', note_id)).toMatchObject({ title: 'A note', body: 'By hand' });
    });

    test('puts a new note in the trash with its text, unless it was edited since', async () => {
      const { mcp, raw } = world;
      const tag = unique('tag');
      const note = { title: 'New', body: 'Text', parent_id: await raw.addFolder() };
      const [plain, edited] = [
        await mcp.ok('notes_create', { ...note, tags: [tag] }),
        await mcp.ok('notes_create', note),
      ];
      await raw.send('PUT', `/notes/${edited.id}`, { body: 'By hand' });
      await takeBack(plain);
      await mcp.call('undo', { change_id: edited.change_id });
      expect([await isTrashed('notes', plain.id), await isTrashed('notes', edited.id)]).toEqual([
        true,
        false,
      ]);
      expect(await raw.body(plain.id)).toBe('Text');
      expect(await raw.list(`/search?type=tag&query=${tag}`)).toEqual([]);
    });

    test.each([
      ['folders', () => ({ title: 'New' }), (id) => world.raw.addNote(id)],
      [
        'tags',
        () => ({ title: unique('tag') }),
        (id, note) => world.raw.send('POST', `/tags/${id}/notes`, { id: note }),
      ],
      [
        'resources',
        () => ({ filename: 'dot.png', data_base64: PNG.toString('base64') }),
        (id, note) => world.raw.send('PUT', `/notes/${note}`, { body: `![](:/${id})` }),
      ],
    ])('removes new %s, but not one that is in use by then', async (table, argsOf, use) => {
      const { mcp, raw } = world;
      const [unused, used] = [
        await mcp.ok(`${table}_create`, argsOf()),
        await mcp.ok(`${table}_create`, argsOf()),
      ];
      await use(used.id, (await seed()).note_id);
      await takeBack(unused);
      expect(JSON.stringify(await mcp.call('undo', { change_id: used.change_id }))).toContain('so it stays');
      const left = idsOf(await raw.list(`/${table}`));
      expect([left.includes(unused.id), left.includes(used.id)]).toEqual([false, true]);
    });

    test('of a notebook delete leaves in the trash what was there before, and names what was erased', async () => {
      const { mcp, raw } = world;
      const folder_id = await raw.addFolder();
      const [child, oldChild] = [
        await raw.addFolder('Child', folder_id),
        await raw.addFolder('Old', folder_id),
      ];
      const [kept, old, erased] = [
        await raw.addNote(child),
        await raw.addNote(child),
        await raw.addNote(child),
      ];
      await raw.send('DELETE', `/notes/${old}`);
      await raw.send('DELETE', `/folders/${oldChild}`);
      const result = await mcp.ok('folders_delete', { folder_id });
      await raw.send('DELETE', `/notes/${erased}?permanent=1`);
      expect((await takeBack(result)).skipped).toMatchObject([{ id: erased }]);
      expect([await isTrashed('folders', child), await isTrashed('folders', oldChild)]).toEqual([
        false,
        true,
      ]);
      expect([await isTrashed('notes', kept), await isTrashed('notes', old)]).toEqual([false, true]);
    });

    test('of a restore keeps the notebook out of the trash if it has gained a note', async () => {
      const { mcp, raw } = world;
      const { folder_id, note_id } = await seed();
      await raw.send('DELETE', `/folders/${folder_id}`);
      await takeBack(await mcp.ok('notes_restore', { note_id }));
      expect([await isTrashed('notes', note_id), await isTrashed('folders', folder_id)]).toEqual([
        true,
        true,
      ]);
      const restored = await mcp.ok('notes_restore', { note_id });
      await raw.addNote(folder_id);
      await takeBack(restored);
      expect([await isTrashed('notes', note_id), await isTrashed('folders', folder_id)]).toEqual([
        true,
        false,
      ]);
    });

    test('of a move makes no cycle', async () => {
      const { mcp, raw } = world;
      const outer = await raw.addFolder();
      const inner = await raw.addFolder('Inner', outer);
      const { change_id } = await mcp.ok('folders_update', { folder_id: inner, parent_id: '' });
      await raw.send('PUT', `/folders/${outer}`, { parent_id: inner });
      expect(JSON.stringify(await mcp.call('undo', { change_id }))).toContain('into itself');
      expect((await raw.get('folders', inner)).parent_id).toBe('');
    });
  });
}

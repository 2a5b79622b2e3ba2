import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serverEnv } from '../calls.js';
import { rawApi, SHARES, unique } from '../raw.js';
import { idsOf, type SyncedApp, times, type World } from './world.js';

export function refusedByJoplin(world: World): void {
  describe('a read-only share or an encrypted note', () => {
    let app: SyncedApp;
    beforeAll(async () => {
      app = await world.app.startSynced();
    }, 600_000);
    afterAll(() => app?.close());

    async function shared(share_id: string, amount = 1) {
      const raw = rawApi(app);
      const folder_id = await raw.addFolder();
      const notes = await times(amount, () => raw.addNote(folder_id, { body: 'text' }));
      for (const path of [...notes.map((id) => `/notes/${id}`), `/folders/${folder_id}`])
        await raw.send('PUT', path, { share_id });
      return { raw, folder_id, notes, mcp: await world.open(serverEnv(app)) };
    }

    test('each write to the share is refused for certain, and changes nothing', async () => {
      const { raw, mcp, folder_id, notes } = await shared(SHARES.readOnly);
      const [note_id] = notes;
      const own = await raw.addNote(await raw.addFolder());
      const stored = () =>
        Promise.all([raw.list('/notes', 'id,updated_time'), raw.get('folders', folder_id)]);
      const before = await stored();
      for (const [tool, args] of [
        ['notes_append', { note_id, text: 'more' }],
        ['notes_create', { title: 'x', body: 'x', parent_id: folder_id }],
        ['notes_update', { note_id: own, parent_id: folder_id }],
        ['notes_delete', { note_id }],
        ['folders_update', { folder_id, title: 'x' }],
        ['folders_delete', { folder_id }],
      ] as const) {
        const error = await mcp.fails(tool, args);
        expect(error, tool).toContain('for reading only');
        expect(error, tool).not.toContain('unknown');
      }
      expect(await stored()).toEqual(before);
      expect((await mcp.ok('list_changes')).changes).toEqual([]);
    });

    test('a delete in a share with the right to edit goes through, and can be undone', async () => {
      const { raw, mcp, folder_id, notes } = await shared(SHARES.writable);
      for (const [tool, args] of [
        ['notes_delete', { note_id: notes[0] }],
        ['folders_delete', { folder_id }],
      ] as const) {
        expect(await mcp.ok(tool, args)).toMatchObject({ deleted: true });
        expect(mcp.questions.at(-1)).toMatch(/^Move the note.* to the trash\?/);
        expect((await raw.get('notes', notes[0])).deleted_time).toBeGreaterThan(0);
        expect(await mcp.ok('undo')).toMatchObject({ complete: true });
        expect((await raw.get('notes', notes[0])).deleted_time).toBe(0);
      }
    });

    test('a bulk change refuses those notes, whole, and goes on with the rest', async () => {
      const { raw, mcp, notes } = await shared(SHARES.readOnly, 13);
      const [from, to, tag] = [await raw.addFolder(), await raw.addFolder(), unique('tag')];
      const [encrypted, plain] = await times(2, () => raw.addNote(from));
      await app.encrypt(encrypted);
      const note_ids = [encrypted, ...notes, plain];
      const result = await mcp.ok('notes_bulk_update', { note_ids, move_to: to, add_tags: [tag] });
      expect(mcp.questions[0]).toContain(`1 record that cannot be changed: ${encrypted}. Joplin cannot move`);
      expect(result).toMatchObject({ matched: 15, updated: 1 });
      expect(result).not.toHaveProperty('not_attempted');
      expect(idsOf(result.failures).sort()).toEqual([encrypted, ...notes].sort());
      expect(JSON.stringify(result)).not.toContain('unknown');
      expect(idsOf(await raw.list(`/folders/${to}/notes`))).toEqual([plain]);
      expect(await Promise.all(note_ids.map(raw.tagsOf))).toEqual([...Array(14).fill([]), [tag]]);
      expect(await mcp.ok('undo')).toMatchObject({ complete: true, reverted: 1 });
    });

    test('an encrypted note is not edited or deleted, and does not hold up the undo of its notebook', async () => {
      const { raw, mcp, folder_id, notes } = await shared('', 2);
      const [note_id, plain] = notes.toSorted();
      await app.encrypt(note_id);
      expect(await mcp.fails('notes_update', { note_id, title: 'x' })).toContain('still encrypted');
      expect(await mcp.fails('notes_delete', { note_id })).toContain('still encrypted');
      await mcp.ok('folders_delete', { folder_id });
      expect(await mcp.ok('undo')).toMatchObject({ complete: false, skipped: [{ id: note_id }] });
      expect(idsOf(await raw.list(`/folders/${folder_id}/notes`))).toEqual([plain]);
    });
  });
}

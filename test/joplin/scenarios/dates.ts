import { describe, expect, test } from 'vitest';
import { unique } from '../raw.js';
import { idsOf, type World } from './world.js';

const LONG_AGO = Date.UTC(2015, 5, 1);
const DAY = 86_400_000;

export function dates(world: World): void {
  async function oldNote() {
    const { raw } = world;
    const [from, to] = [await raw.addFolder(), await raw.addFolder()];
    const note_id = await raw.addNote(from, { body: 'one\n\ntwo\n\nthree' });
    await raw.send('PUT', `/notes/${note_id}`, { user_updated_time: LONG_AGO });
    const shown = async (): Promise<number> => (await raw.get('notes', note_id)).user_updated_time;
    return { from, to, note_id, shown };
  }

  describe('the dates that Joplin shows', () => {
    test.each([
      ['notes_update', (note_id, to) => ({ note_id, parent_id: to })],
      ['notes_update', (note_id, to) => ({ note_id, parent_id: to, title: 'A note' })],
      ['notes_bulk_update', (note_id, to) => ({ note_ids: [note_id], move_to: to })],
      [
        'batch',
        (note_id, to) => ({ calls: [{ tool: 'notes_update', arguments: { note_id, parent_id: to } }] }),
      ],
    ])('a move by %s and its undo keep the date, and still mark the note for sync', async (tool, args) => {
      const { mcp, raw } = world;
      const { from, to, note_id } = await oldNote();
      const before = await raw.get('notes', note_id);
      await mcp.ok(tool, args(note_id, to));
      const moved = await raw.get('notes', note_id);
      expect(moved).toMatchObject({ parent_id: to, user_updated_time: LONG_AGO });
      expect(moved.updated_time).toBeGreaterThan(before.updated_time);
      expect(await mcp.ok('undo')).toMatchObject({ complete: true });
      expect(await raw.get('notes', note_id)).toMatchObject({ parent_id: from, user_updated_time: LONG_AGO });
    });

    test('an edit sets the date, undo puts the old one back, and redo that of the edit', async () => {
      const { mcp } = world;
      const { note_id, shown } = await oldNote();
      await mcp.ok('notes_append', { note_id, text: 'four' });
      const edited = await shown();
      expect(edited).toBeGreaterThan(LONG_AGO);
      const { change_id } = await mcp.ok('undo');
      expect(await shown()).toBe(LONG_AGO);
      await mcp.ok('undo', { change_id });
      expect(await shown()).toBe(edited);
    });

    test('a batch that edits twice and then moves has the date of the edit, until it is undone', async () => {
      const { mcp } = world;
      const { note_id, to, shown } = await oldNote();
      const calls = [
        { tool: 'notes_append', arguments: { note_id, text: 'four' } },
        { tool: 'notes_update', arguments: { note_id, title: 'Renamed' } },
        { tool: 'notes_update', arguments: { note_id, parent_id: to } },
      ];
      expect(await mcp.ok('batch', { calls })).toMatchObject({ done: 3 });
      expect(await shown()).toBeGreaterThan(LONG_AGO);
      expect(await mcp.ok('undo')).toMatchObject({ complete: true });
      expect(await shown()).toBe(LONG_AGO);
    });

    test('undo does not backdate what was typed in Joplin since', async () => {
      const { mcp, raw } = world;
      const { note_id, to, shown } = await oldNote();
      const edit = await mcp.ok('notes_update', { note_id, title: 'Renamed' });
      await mcp.ok('notes_update', { note_id, parent_id: to });
      await raw.send('PUT', `/notes/${note_id}`, { body: 'typed', user_updated_time: LONG_AGO + DAY });
      expect(await mcp.ok('undo')).toMatchObject({ complete: true });
      expect(await shown()).toBe(LONG_AGO + DAY);
      expect(await mcp.ok('undo', { change_id: edit.change_id })).toMatchObject({ complete: true });
      expect(await shown()).toBeGreaterThan(LONG_AGO + DAY);
    });

    test('a note keeps its date through the trash, alone or with its notebook', async () => {
      const { mcp, raw } = world;
      const { note_id, from } = await oldNote();
      await mcp.ok('notes_delete', { note_id });
      await mcp.ok('notes_restore', { note_id });
      await mcp.ok('folders_delete', { folder_id: from });
      await mcp.ok('undo');
      expect(await raw.get('notes', note_id)).toMatchObject({ deleted_time: 0, user_updated_time: LONG_AGO });
    });

    test.each(['user_created_time', 'user_updated_time'])('lists are ordered by %s', async (order_by) => {
      const { mcp, raw } = world;
      const parent_id = await raw.addFolder();
      const notes = [];
      for (const days of [2, 3, 1]) {
        notes.push(await raw.addNote(parent_id));
        await raw.send('PUT', `/notes/${notes.at(-1)}`, { [order_by]: LONG_AGO + days * DAY });
      }
      const tag = await raw.addTag(unique('tag'), ...notes);
      for (const filter of [{ parent_id }, { tag }]) {
        const { items } = await mcp.ok('notes_list', { ...filter, order_by, order_dir: 'DESC' });
        expect(idsOf(items)).toEqual([notes[1], notes[0], notes[2]]);
        expect(items[0][order_by]).toBe(LONG_AGO + 3 * DAY);
      }
      expect(await mcp.ok('notes_get', { note_id: notes[2] })).toMatchObject({ [order_by]: LONG_AGO + DAY });
    });
  });
}

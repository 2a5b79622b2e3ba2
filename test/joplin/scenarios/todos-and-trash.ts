import { describe, expect, test } from 'vitest';
import { everyPage, idsOf, type World } from './world.js';

export function todosAndTrash(world: World): void {
  describe('to-dos', () => {
    test.each([
      ['2027-01-15T09:00:00Z', '2027-01-15T09:00:00.000Z'],
      ['2027-01-15T09:00-05:00', '2027-01-15T14:00:00.000Z'],
      ['2027-07-15 09:00', '2027-07-15T07:00:00.000Z'],
      ['2027-01-15', '2027-01-14T23:00:00.000Z'],
    ])('due %s in Paris is stored as %s', async (todo_due, iso) => {
      const { mcp, raw } = world;
      const result = await mcp.ok('notes_create', {
        title: 'Pay',
        body: '',
        parent_id: await raw.addFolder(),
        todo_due,
      });
      expect(result.todo_due_iso).toBe(iso);
      expect(await raw.get('notes', result.id)).toMatchObject({ is_todo: 1, todo_due: Date.parse(iso) });
    });

    test.each(['tomorrow', '2027', '2027-02-30', '2027-01-15T25:00', '01/02/2027'])(
      'due %s is refused',
      async (todo_due) => {
        const note_id = await world.raw.addNote(await world.raw.addFolder());
        expect(await world.mcp.fails('notes_update', { note_id, todo_due })).toContain('real date');
        expect((await world.raw.get('notes', note_id)).todo_due).toBe(0);
      },
    );

    test('without a date come last by due date, in both directions and across pages', async () => {
      const { mcp, raw } = world;
      const parent_id = await raw.addFolder();
      const due = (todo_due: number) => raw.addNote(parent_id, { is_todo: 1, todo_due });
      const [late, undated, soon] = [await due(1_900_000_000_000), await due(0), await due(900_000_000_000)];
      const mine = [soon, late, undated];
      const tag = await raw.addTag(undefined, ...mine);
      const listed = async (args: object) =>
        idsOf(await everyPage(mcp, 'notes_list', { order_by: 'todo_due', ...args })).filter((id) =>
          mine.includes(id),
        );
      for (const filter of [{ todo: 'open' }, { parent_id, limit: 1 }, { tag, limit: 2 }]) {
        expect(await listed(filter)).toEqual(mine);
        expect(await listed({ ...filter, order_dir: 'DESC' })).toEqual([late, soon, undated]);
      }
      expect(
        (await mcp.ok('notes_list', { order_by: 'todo_due', fields: 'todo_due' })).items[0].todo_due,
      ).toBeGreaterThan(0);
    });

    test('can be completed, listed by state, reopened and freed of their date', async () => {
      const { mcp, raw } = world;
      const parent_id = await raw.addFolder();
      await raw.addNote(parent_id);
      const open = await raw.addNote(parent_id, { is_todo: 1 });
      const note_id = await raw.addNote(parent_id, { is_todo: 1, todo_due: 1_800_000_000_000 });
      const done = await mcp.ok('notes_update', { note_id, todo_completed: true });
      expect((await raw.get('notes', note_id)).todo_completed).toBe(Date.parse(done.todo_completed_iso));
      const again = await mcp.ok('notes_update', { note_id, todo_completed: true });
      expect(again.todo_completed).toBe(done.todo_completed);

      expect(idsOf((await mcp.ok('notes_list', { parent_id, todo: 'open' })).items)).toEqual([open]);
      expect((await mcp.ok('notes_list', { parent_id, todo: 'completed' })).items).toMatchObject([
        { id: note_id, todo_due_iso: '2027-01-15T08:00:00.000Z' },
      ]);
      await mcp.ok('notes_update', { note_id, todo_completed: false, todo_due: '' });
      expect(await raw.get('notes', note_id)).toMatchObject({ is_todo: 1, todo_due: 0, todo_completed: 0 });
    });
  });

  describe('the trash', () => {
    test('takes a deleted note, lists it, keeps it from edits and gives it back', async () => {
      const { mcp, raw } = world;
      const parent_id = await raw.addFolder();
      const note_id = await raw.addNote(parent_id, { title: 'Old idea' });
      await raw.addNote(parent_id);
      expect(await mcp.ok('notes_delete', { note_id })).toMatchObject({
        deleted: true,
        id: note_id,
        permanent: false,
      });
      expect(mcp.questions.at(-1)).toMatch(/trash\?\nThis can be undone\.\n\nNamed in Joplin: "Old idea"$/);
      const { deleted_time } = await raw.get('notes', note_id);
      expect(deleted_time).toBeGreaterThan(0);
      expect((await mcp.ok('notes_list', { trash: true })).items[0]).toMatchObject({
        id: note_id,
        deleted_time,
      });
      expect(idsOf((await mcp.ok('notes_list', { trash: true, parent_id })).items)).toEqual([note_id]);
      expect(await mcp.ok('notes_get', { note_id })).toMatchObject({ deleted_time });
      expect(await mcp.fails('notes_append', { note_id, text: 'x' })).toContain('notes_restore');
      expect(await mcp.fails('notes_delete', { note_id })).toContain('already');

      await mcp.ok('notes_restore', { note_id });
      expect(await raw.get('notes', note_id)).toMatchObject({ deleted_time: 0, parent_id });
      expect(await mcp.fails('notes_restore', { note_id })).toContain('not in the trash');
    });

    test('a restored note brings back the notebooks above it, and no other note', async () => {
      const { mcp, raw } = world;
      const top = await raw.addFolder();
      const inner = await raw.addFolder('Inner', top);
      const [note_id, other] = [await raw.addNote(inner), await raw.addNote(inner)];
      await raw.send('DELETE', `/folders/${top}`);
      expect((await mcp.ok('notes_restore', { note_id })).restored_folder_ids).toEqual([top, inner]);
      expect(idsOf(await raw.list('/folders'))).toEqual(expect.arrayContaining([top, inner]));
      expect(idsOf(await raw.list(`/folders/${inner}/notes`))).toEqual([note_id]);
      expect((await raw.get('notes', other)).deleted_time).toBeGreaterThan(0);
    });

    test('a note whose notebook was erased needs a new one', async () => {
      const { mcp, raw } = world;
      const [erased, parent_id] = [await raw.addFolder(), await raw.addFolder()];
      const note_id = await raw.addNote(erased);
      await raw.send('DELETE', `/notes/${note_id}`);
      await raw.send('DELETE', `/folders/${erased}?permanent=1`);
      expect(await mcp.fails('notes_restore', { note_id })).toContain('parent_id');
      await mcp.ok('notes_restore', { note_id, parent_id });
      expect(await raw.get('notes', note_id)).toMatchObject({ deleted_time: 0, parent_id });
    });
  });

  describe('MCP_CONFIRM_DELETES', () => {
    test.each([
      ['ask', () => false, false],
      ['ask', undefined, true],
      ['require', undefined, false],
      ['off', () => false, true],
    ])('%s, with the dialog %s, deletes: %s', async (mode, dialog, deletes) => {
      const mcp = await world.open({ MCP_CONFIRM_DELETES: mode }, { dialog });
      const note_id = await world.raw.addNote(await world.raw.addFolder());
      expect(!(await mcp.call('notes_delete', { note_id })).isError).toBe(deletes);
      expect((await world.raw.get('notes', note_id)).deleted_time > 0).toBe(deletes);
    });
  });
}

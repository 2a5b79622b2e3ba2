import { describe, expect, test } from 'vitest';
import { idsOf, times, type World } from './world.js';

const link = (id: string) => `[there](:/${id})`;
const deleting = (note_id: string) => ({ tool: 'notes_delete', arguments: { note_id } });

export function links(world: World): void {
  describe('what links to a record', () => {
    test("an attachment's details name its notes, and under JOPLIN_NOTEBOOKS only those inside", async () => {
      const { raw, mcp } = world;
      const [resource_id, inside, outside] = [
        await raw.addFile(),
        await raw.addFolder(),
        await raw.addFolder(),
      ];
      const unused = await mcp.ok('resources_get', { resource_id });
      expect([unused.note_count, unused.notes, unused.notes_incomplete]).toEqual([0, [], undefined]);

      const body = link(resource_id);
      const trashed = await raw.addNote(inside, { title: 'Old', body });
      await raw.send('DELETE', `/notes/${trashed}`);
      const live = await raw.addNote(inside, { title: 'Lease', body });
      const copy = await raw.addNote(inside, { title: 'Copy', body });
      await raw.send('PUT', `/notes/${copy}`, { is_conflict: 1 });
      const others = await times(20, () => raw.addNote(outside, { body }));

      const confined = await world.open({ JOPLIN_NOTEBOOKS: inside });
      const own = await confined.ok('resources_get', { resource_id });
      expect(own.note_count).toBe(3);
      expect(own.notes).toEqual([
        { id: live, title: 'Lease' },
        { id: copy, title: 'Copy', conflict_copy: true },
        { id: trashed, title: 'Old', in_trash: true },
      ]);
      const all = await mcp.ok('resources_get', { resource_id });
      expect([all.note_count, all.notes.length]).toEqual([23, 20]);
      expect([live, ...others]).toEqual(expect.arrayContaining(idsOf(all.notes)));
    });

    test('the question before deleting a note counts the links from other notes', async () => {
      const { raw, mcp } = world;
      const [book, outside] = await times(2, () => raw.addFolder());
      const [note_id, lonely] = await times(2, () => raw.addNote(book));
      await raw.send('PUT', `/notes/${note_id}`, { body: link(note_id) });
      await raw.addNote(book, { body: `${link(note_id)} ${link(note_id)}` });
      await raw.addNote(outside, { body: `<a href=":/${note_id}">there</a>`, markup_language: 2 });
      await raw.addNote(book, { body: `\`${link(note_id)}\`` });
      await raw.send('DELETE', `/notes/${await raw.addNote(book, { body: link(note_id) })}`);

      const confined = await world.open({ JOPLIN_NOTEBOOKS: book }, { dialog: () => false });
      await confined.fails('notes_delete', { note_id });
      expect(confined.questions.at(-1)).toContain('1 other note has 2 links to it.');
      await mcp.ok('notes_delete', { note_id });
      expect(mcp.questions.at(-1)).toContain('2 other notes have 3 links to it.');
      expect((await raw.get('notes', note_id)).deleted_time).toBeGreaterThan(0);
      await mcp.ok('notes_delete', { note_id: lonely });
      expect(mcp.questions.at(-1)).not.toContain('link');
    });

    test('a batch, a script and a deleted notebook count only the links that they leave behind', async () => {
      const { raw } = world;
      const mcp = await world.open({}, { dialog: () => false });
      const [book, elsewhere] = await times(2, () => raw.addFolder());
      const target = await raw.addNote(await raw.addFolder('Child', book));
      const neighbour = await raw.addNote(book, { body: link(target) });
      const far = await raw.addNote(elsewhere, { body: link(target) });
      const asked = async (tool: string, args: object) => {
        expect(await mcp.fails(tool, { ...args })).toContain('declined');
        return mcp.questions.at(-1);
      };
      const one = '1 other note has 1 link to 1 of the deleted notes.';
      const both = [deleting(target), deleting(neighbour)];
      const unlink = { tool: 'notes_update', arguments: { note_id: far, body: 'Merged.' } };
      const rescue = { tool: 'notes_update', arguments: { note_id: neighbour, parent_id: elsewhere } };
      const code = `for (const note_id of ['${target}', '${neighbour}']) await tools.notes_delete({ note_id });`;

      expect(await asked('batch', { calls: both })).toContain(one);
      expect(await asked('run_write_script', { code })).toContain(one);
      expect(await asked('batch', { calls: [...both, unlink] })).not.toContain('other note');
      expect(await asked('folders_delete', { folder_id: book })).toContain(one);
      expect(
        await asked('batch', { calls: [rescue, { tool: 'folders_delete', arguments: { folder_id: book } }] }),
      ).toContain('2 other notes have 2 links');
      await times(49, () => raw.addNote(book));
      expect(await asked('folders_delete', { folder_id: book })).toContain('not counted for more than 50');
    });
  });
}

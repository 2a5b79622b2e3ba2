import { describe, expect, test } from 'vitest';
import { oneCall } from '../../support/jobs.js';
import { unique } from '../raw.js';
import { times, type World } from './world.js';

export function batch(world: World): void {
  describe('batch', { timeout: 900_000 }, () => {
    test.for([
      [
        '120 notes into different notebooks',
        120,
        (books, index) => ({ parent_id: books[index % books.length] }),
      ],
      ['166 different titles', 166, (_, index) => ({ title: `Title ${index}` })],
    ])('%s take one batch and one undo', async ([, amount, editOf], { annotate }) => {
      const { raw, mcp } = world;
      const inbox = await raw.addFolder();
      const books = await times(12, () => raw.addFolder());
      const ids = await times(amount, () => raw.addNote(inbox));
      const stored = () => times(amount, (index) => raw.get('notes', ids[index]));
      const calls = ids.map((note_id, index) => ({
        tool: 'notes_update',
        arguments: { note_id, ...editOf(books, index) },
      }));
      const { change_id } = await oneCall(mcp, annotate, 'batch', { calls });
      expect(await stored()).toMatchObject(ids.map((_, index) => editOf(books, index)));
      expect((await mcp.ok('get_change', { change_id })).records).toMatchObject(
        ids.map((id, index) => ({ id, name: 'A note', after: editOf(books, index) })),
      );
      expect(await oneCall(mcp, annotate, 'undo', { change_id })).toMatchObject({
        complete: true,
        reverted: amount,
      });
      expect(await stored()).toMatchObject(Array(amount).fill({ title: 'A note', parent_id: inbox }));
    });

    test('undo gives the notes of a deleted tag the tag that has taken its title', async () => {
      const { raw, mcp } = world;
      const [title, note] = [unique('tag'), await raw.addNote(await raw.addFolder())];
      await raw.addTag(title, note);
      const { change_id } = await mcp.ok('batch', {
        calls: [{ tool: 'tags_delete', arguments: { tag_id: title } }],
      });
      await raw.addTag(title.toUpperCase());
      expect(await mcp.ok('undo', { change_id })).toMatchObject({ complete: true });
      expect((await raw.tagsOf(note)).map((found) => found.toLowerCase())).toEqual([title]);
    });

    test('later calls use the notebook and the tag that earlier ones create', async () => {
      const { raw, mcp } = world;
      const [title, tag] = [unique('book'), unique('tag')];
      const inbox = await raw.addFolder();
      const note_id = await raw.addNote(inbox, { body: 'One' });
      const calls = [
        ['folders_create', { title }],
        ['notes_create', { title: 'New', body: 'Text', parent_id: title, tags: [tag] }],
        ['notes_append', { note_id, text: 'Two' }],
        ['notes_bulk_update', { parent_id: inbox, move_to: title, add_tags: [tag] }],
        ['notes_append', { note_id, text: 'Three' }],
      ].map(([tool, args]) => ({ tool, arguments: args }));
      const { change_id, new_ids } = await mcp.ok('batch', { calls });
      const [[book], [created]] = new_ids.map(({ ids }) => ids);
      expect(await raw.get('notes', note_id)).toMatchObject({ parent_id: book, body: 'One\n\nTwo\n\nThree' });
      expect([await raw.tagsOf(note_id), await raw.tagsOf(created)]).toEqual([[tag], [tag]]);
      expect(await mcp.ok('undo', { change_id })).toMatchObject({ complete: true });
      expect(await raw.get('notes', note_id)).toMatchObject({ parent_id: inbox, body: 'One' });
      expect((await raw.list('/tags')).filter((found) => found.title === tag)).toEqual([]);
      expect((await raw.get('folders', book)).deleted_time).toBeGreaterThan(0);
    });
  });
}

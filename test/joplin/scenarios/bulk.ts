import { describe, expect, test } from 'vitest';
import { textOf } from '../../support/client.js';
import { MISSING_ID, unique } from '../raw.js';
import { idsOf, times, type World } from './world.js';

/** The real Joplin commits each write on its own, which takes minutes on a busy machine. */
const PATIENCE_MS = 600_000;

export function bulk(world: World): void {
  describe('notes_bulk_update', () => {
    test('a notebook with no notes of its own names the sub-notebooks that hold some', async () => {
      const { mcp, raw } = world;
      const title = unique('Work');
      const deep = await raw.addFolder('Deep', await raw.addFolder('Empty', await raw.addFolder(title)));
      const args = { parent_id: title, add_tags: [unique('tag')] };
      expect((await mcp.ok('notes_bulk_update', args)).warnings).toEqual([
        expect.stringContaining('No note matches'),
      ]);
      const note = await raw.addNote(deep);
      expect(await mcp.ok('notes_bulk_update', args)).toMatchObject({
        matched: 0,
        warnings: [
          expect.stringContaining('No note matches'),
          expect.stringContaining(`hold notes: "${title}/Empty/Deep" (1 note).`),
        ],
      });
      expect(await raw.tagsOf(note)).toEqual([]);
    });

    test(
      'swapping a tag on 100 notes, and undoing it, each take one question and under 2,000 bytes',
      async ({ annotate }) => {
        const { raw } = world;
        const mcp = await world.open();
        const [old, fresh, other] = ['old', 'new', 'other'].map(unique);
        const parent_id = await raw.addFolder();
        const notes = await times(100, () => raw.addNote(parent_id));
        const oldId = await raw.addTag(old, ...notes);
        await raw.addTag(other, notes[0]);

        const progress = [];
        const args = { parent_id, add_tags: [fresh], remove_tags: [old] };
        const swap = await mcp.call('notes_bulk_update', args, {
          timeout: PATIENCE_MS,
          onprogress: (step) => progress.push(step),
        });
        expect(swap.structuredContent).toMatchObject({ matched: 100, updated: 100, unchanged: 0 });
        expect(mcp.questions).toEqual([expect.stringContaining('100 notes')]);
        expect(progress).toContainEqual(expect.objectContaining({ total: 100 }));
        expect(await Promise.all(notes.map(raw.tagsOf))).toEqual([
          [fresh, other],
          ...Array(99).fill([fresh]),
        ]);

        const undo = await mcp.call('undo', {}, { timeout: PATIENCE_MS });
        expect(undo.structuredContent).toMatchObject({ complete: true, reverted: 100 });
        expect(mcp.questions).toHaveLength(2);
        expect(idsOf(await raw.list(`/tags/${oldId}/notes`))).toEqual(notes.toSorted());
        expect(await raw.list(`/search?type=tag&query=${fresh}`)).toEqual([]);
        const sizes = [swap, undo].map((result) => Buffer.byteLength(textOf(result)));
        expect(Math.max(...sizes)).toBeLessThan(2000);
        await annotate(`Swap and undo: ${sizes.join(' and ')} bytes`);
      },
      PATIENCE_MS,
    );

    test('changes the one real note, and names those that are missing or in the trash', async () => {
      const { mcp, raw } = world;
      const title = unique('Archive');
      const [from, to] = [await raw.addFolder(), await raw.addFolder(title)];
      const [real, trashed, there] = [
        await raw.addNote(from),
        await raw.addNote(from),
        await raw.addNote(to),
      ];
      await raw.send('DELETE', `/notes/${trashed}`);
      const not_found = [MISSING_ID, 'e'.repeat(32)];
      const note_ids = [real, real, there, trashed, ...not_found];
      const result = await mcp.ok('notes_bulk_update', { note_ids, move_to: title });
      expect(result).toMatchObject({ matched: 2, updated: 1, unchanged: 1, not_found, in_trash: [trashed] });
      expect((await raw.get('notes', real)).parent_id).toBe(to);
      expect((await raw.get('notes', trashed)).parent_id).toBe(from);
    });

    test('a query and a notebook together choose the notes that fit both', async () => {
      const { mcp, raw } = world;
      const [title, tag] = ['word', 'tag'].map(unique);
      const parent_id = await raw.addFolder();
      const notes = [
        await raw.addNote(parent_id, { title: `${title} É_` }),
        await raw.addNote(parent_id, { title: `${title} éa` }),
        await raw.addNote(await raw.addFolder(), { title: `${title} é_` }),
      ];
      await mcp.ok('notes_bulk_update', { query: `/${title} é_`, parent_id, add_tags: [tag] });
      expect(await Promise.all(notes.map(raw.tagsOf))).toEqual([[tag], [], []]);
    });

    test('with nothing to change it asks nothing, creates no tag, and names a tag that does not exist', async () => {
      const { mcp, raw } = world;
      const [asked, before] = [mcp.questions.length, await raw.list('/tags')];
      const args = { parent_id: await raw.addFolder(), add_tags: [unique('tag')], remove_tags: ['mistyped'] };
      expect(await mcp.ok('notes_bulk_update', args)).toMatchObject({ matched: 0, updated: 0 });
      await raw.addNote(args.parent_id);
      expect(await mcp.ok('notes_bulk_update', { ...args, add_tags: [] })).toMatchObject({
        matched: 1,
        updated: 0,
        warnings: [expect.stringContaining('mistyped')],
      });
      expect(mcp.questions).toHaveLength(asked);
      expect(await raw.list('/tags')).toEqual(before);
    });

    test('a client without dialogs confirms with a token', async () => {
      const { raw } = world;
      const mcp = await world.open({}, { dialog: undefined });
      const [tag, note] = [unique('tag'), await raw.addNote(await raw.addFolder())];
      const args = { note_ids: [note], add_tags: [tag] };
      const { confirm_token } = await mcp.ok('notes_bulk_update', args);
      expect(await raw.tagsOf(note)).toEqual([]);
      await mcp.ok('notes_bulk_update', { ...args, confirm_token });
      expect(await raw.tagsOf(note)).toEqual([tag]);
    });

    test.each([
      [{}, 'at least one'],
      [{ note_ids: [] }, 'note_ids'],
      [{ query: ' ' }, 'is blank'],
      [{ query: '/' }, 'no word'],
      [{ query: 'type:anything' }, 'note or todo'],
      [{ parent_id: '/' }, 'not found'],
      [{ note_ids: [MISSING_ID], query: 'x' }, 'alone'],
      [{ query: 'x', remove_tags: ['EVERYTHING'] }, 'Keep it in one'],
      [{ query: 'x', add_tags: [] }, 'what to change'],
    ])('%j never means every note', async (args, words) => {
      expect(await world.mcp.fails('notes_bulk_update', { add_tags: ['everything'], ...args })).toContain(
        words,
      );
      expect(await world.raw.list('/search?type=tag&query=everything')).toEqual([]);
    });
  });
}

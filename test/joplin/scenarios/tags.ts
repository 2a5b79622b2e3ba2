import { describe, expect, test } from 'vitest';
import { MISSING_ID, unique } from '../raw.js';
import { idsOf, times, type World } from './world.js';

export function tags(world: World): void {
  const someNotes = async (amount: number) => {
    const folder = await world.raw.addFolder();
    return times(amount, () => world.raw.addNote(folder));
  };

  describe('tags', () => {
    test('a title is created once, in parallel and in any case', async () => {
      const { mcp, raw } = world;
      const title = unique('Tag');
      const spellings = [title, title.toUpperCase(), ` ${title} `];
      const results = await Promise.all(
        spellings.map((spelling) => mcp.ok('tags_create', { title: spelling })),
      );
      expect([...new Set(idsOf(results))]).toEqual(idsOf(await raw.list(`/search?type=tag&query=${title}`)));
      expect(results.filter((result) => result.already_existed)).toHaveLength(2);
      expect(await mcp.fails('tags_create', { title: ' ' })).toContain('title');
    });

    test('a title works as tag_id, and an unknown one points to tags_list', async () => {
      const { mcp, raw } = world;
      const title = unique('tag');
      const [[note_id], id] = [await someNotes(1), await raw.addTag(title)];
      expect((await mcp.ok('tags_add_note', { tag_id: title.toUpperCase(), note_id })).tag_id).toBe(id);
      expect(await raw.tagsOf(note_id)).toEqual([title]);
      await mcp.ok('tags_remove_note', { tag_id: title, note_id });
      expect(await raw.tagsOf(note_id)).toEqual([]);
      expect((await mcp.ok('tags_delete', { tag_id: title })).id).toBe(id);
      expect(await raw.get('tags', id)).toBeUndefined();
      expect(await mcp.fails('tags_add_note', { tag_id: title, note_id })).toContain('tags_list');
    });

    test('a title as note_id or resource_id is refused with where to get the id', async () => {
      const { mcp, raw } = world;
      const args = { tag_id: await raw.addTag(), note_id: 'Shopping' };
      expect(await mcp.fails('tags_add_note', args)).toContain('Get it from search or notes_list');
      expect(await mcp.fails('resources_get', { resource_id: 'a.pdf' })).toContain(
        'Get it from resources_list',
      );
    });

    test('a title that fits two tags deletes neither', async () => {
      const { mcp, raw } = world;
      const stem = unique('t');
      const ids = [await raw.addTag(`É${stem}`), await raw.addTag(`é${stem}`)];
      expect(await mcp.fails('tags_delete', { tag_id: `ÉT${stem.slice(1)}` })).toContain('several tags');
      for (const id of ids) expect(await raw.get('tags', id)).toBeDefined();
    });

    test('an exactly full last page promises no more', async () => {
      const { mcp, raw } = world;
      await times(2, () => raw.addTag());
      const total = (await raw.list('/tags')).length;
      expect(await mcp.ok('tags_list', { limit: 1, page: total - 1 })).toMatchObject({ has_more: true });
      expect(await mcp.ok('tags_list', { limit: 1, page: total })).toMatchObject({
        items: [{ id: expect.any(String), title: expect.any(String) }],
        has_more: false,
      });
    });

    test('go on and off a note, and list its notes', async () => {
      const { mcp, raw } = world;
      const title = unique('tag');
      const [note_id] = await someNotes(2);
      const ids = { tag_id: await raw.addTag(title), note_id };
      expect(await mcp.ok('tags_add_note', ids)).toMatchObject({ ...ids, attached: true });
      expect(await mcp.ok('tags_add_note', ids)).not.toHaveProperty('change_id');
      expect(await raw.tagsOf(note_id)).toEqual([title]);
      expect(idsOf((await mcp.ok('notes_list', { tag: title.toUpperCase() })).items)).toEqual([note_id]);
      expect(await mcp.ok('tags_remove_note', ids)).toMatchObject({ ...ids, attached: false });
      expect(await raw.tagsOf(note_id)).toEqual([]);
      expect((await raw.get('notes', note_id)).deleted_time).toBe(0);
    });

    test('need a note and a tag that exist', async () => {
      const { mcp, raw } = world;
      const [[note_id], tag_id] = [await someNotes(1), await raw.addTag()];
      expect(await mcp.fails('tags_add_note', { tag_id, note_id: MISSING_ID })).toContain('Note not found');
      expect(await mcp.fails('tags_add_note', { tag_id: MISSING_ID, note_id })).toContain(
        'Choose from tags_list',
      );
      expect(await mcp.fails('notes_list', { tag: unique('none') })).toContain('not found');
    });

    test('a delete counts the notes, and says that it is permanent', async () => {
      const { mcp, raw } = world;
      const tag_id = await raw.addTag(unique('tag'), ...(await someNotes(3)));
      expect(await mcp.ok('tags_delete', { tag_id })).toMatchObject({ deleted: true, permanent: true });
      expect(mcp.questions.at(-1)).toContain('3 notes');
      expect(await raw.get('tags', tag_id)).toBeUndefined();
    });
  });

  describe('tags_merge', () => {
    test('merges into a tag that exists, trashed notes included, and undo splits them again', async () => {
      const { mcp, raw } = world;
      const [a, b, into] = ['a', 'b', 'c'].map(unique);
      const notes = await someNotes(3);
      const gone = [await raw.addTag(a, notes[0], notes[1]), await raw.addTag(b, notes[2])];
      const id = await raw.addTag(into, notes[1]);
      await raw.send('DELETE', `/notes/${notes[2]}`);
      const asked = mcp.questions.length;
      const result = await mcp.ok('tags_merge', { tags: [a, gone[1]], into: into.toUpperCase() });
      expect(result).toMatchObject({ tag: { id, title: into }, merged_tag_ids: gone, notes_retagged: 2 });
      expect(mcp.questions.slice(asked)).toEqual([expect.stringContaining('2 tags, on 3 notes')]);
      expect(await Promise.all(notes.map(raw.tagsOf))).toEqual([[into], [into], [into]]);
      expect(await raw.get('tags', gone[0])).toBeUndefined();

      await mcp.ok('undo', { change_id: result.change_id });
      expect(await Promise.all(notes.map(raw.tagsOf))).toEqual([[a], [a, into], [b]]);
    });

    test('renames to a new title, or to another letter case', async () => {
      const { mcp, raw } = world;
      const [old, into] = ['old', 'new'].map(unique);
      const [note] = await someNotes(1);
      const id = await raw.addTag(old, note);
      await mcp.ok('tags_merge', { tags: [old], into });
      await mcp.ok('tags_merge', { tags: [into], into: into.toUpperCase() });
      expect(await raw.list(`/notes/${note}/tags`)).toEqual([{ id, title: into.toUpperCase() }]);
    });

    test('refuses a missing tag, and a merge of a tag into itself', async () => {
      const { mcp, raw } = world;
      const title = unique('tag');
      const id = await raw.addTag(title);
      expect(await mcp.fails('tags_merge', { tags: [title, 'no such tag'], into: 'x' })).toContain(
        'not found',
      );
      expect(await mcp.fails('tags_merge', { tags: [title], into: MISSING_ID })).toContain('not found');
      expect(await mcp.fails('tags_merge', { tags: [title], into: id })).toContain('same tag');
      expect((await raw.get('tags', id)).title).toBe(title);
    });
  });
}

import { describe, expect, test } from 'vitest';
import { unique } from '../raw.js';
import { everyPage, idsOf, times, type World } from './world.js';

export function lists(world: World): void {
  /** A notebook with no notes of its own. Titles and due dates alternate between its two sub-notebooks. */
  async function family() {
    const { raw } = world;
    const parent_id = await raw.addFolder();
    const child = await raw.addFolder('Child', parent_id);
    const grandchild = await raw.addFolder('Grandchild', child);
    const notes = await times(5, (index) =>
      raw.addNote(index % 2 ? child : grandchild, {
        title: 'aBcDe'[index],
        is_todo: 1,
        todo_due: index * 1000,
      }),
    );
    const other = await raw.addNote(await raw.addFolder());
    return { parent_id, child, notes, other };
  }

  describe('lists of notes', () => {
    test('a notebook whose notes are all in sub-notebooks says how to get them', async () => {
      const { mcp } = world;
      const { parent_id } = await family();
      expect(await mcp.ok('notes_list', { parent_id })).toMatchObject({
        items: [],
        hint: expect.stringContaining('sub_notebooks: true'),
      });
      expect(await mcp.ok('notes_list', { parent_id, todo: 'completed' })).not.toHaveProperty('hint');
    });

    test('sub-notebooks are listed in one order, page by page, with the other filters', async () => {
      const { mcp, raw } = world;
      const { parent_id, notes, other } = await family();
      const listed = async (args: object) =>
        idsOf(await everyPage(mcp, 'notes_list', { parent_id, sub_notebooks: true, limit: 2, ...args }));
      expect(await listed({ order_by: 'title' })).toEqual(notes);
      expect(await listed({ order_by: 'title', order_dir: 'DESC' })).toEqual(notes.toReversed());
      expect(await listed({ order_by: 'todo_due', todo: 'open' })).toEqual([...notes.slice(1), notes[0]]);
      expect(await listed({ tag: await raw.addTag(unique('tag'), notes[0], other) })).toEqual([notes[0]]);
    });

    test('the trash of a notebook includes that of a sub-notebook which is in the trash itself', async () => {
      const { mcp, raw } = world;
      const { parent_id, child, notes } = await family();
      await raw.send('DELETE', `/folders/${child}`);
      const { items } = await mcp.ok('notes_list', { parent_id, sub_notebooks: true, trash: true });
      expect(idsOf(items).sort()).toEqual(notes.toSorted());
    });

    test('a bulk change covers the same notes as the list, and its question says so', async () => {
      const { raw } = world;
      const mcp = await world.open();
      const { parent_id, child, notes, other } = await family();
      const [direct, deep] = ['direct', 'deep'].map(unique);
      await mcp.ok('notes_bulk_update', { parent_id: child, add_tags: [direct] });
      await mcp.ok('notes_bulk_update', { parent_id, sub_notebooks: true, add_tags: [deep] });
      expect(mcp.questions).toEqual([
        expect.stringMatching(/to 2 notes.*the 1 sub-notebook are not included/),
        expect.stringMatching(/to 5 notes.*the 2 sub-notebooks are included/),
      ]);
      expect(await Promise.all([...notes, other].map(raw.tagsOf))).toEqual([
        [deep],
        [deep, direct],
        [deep],
        [deep, direct],
        [deep],
        [],
      ]);
      expect(await mcp.fails('notes_bulk_update', { sub_notebooks: true, add_tags: [deep] })).toContain(
        'needs a parent_id',
      );
    });

    test('the field tags gives the titles of the tags of each note', async () => {
      const { mcp, raw } = world;
      const [parent_id, title] = [await raw.addFolder(), unique('word')];
      const notes = await times(2, () => raw.addNote(parent_id, { title }));
      const tags = ['a', 'b'].map(unique);
      for (const tag of tags) await raw.addTag(tag, notes[0]);
      const expected = [
        { id: notes[0], tags },
        { id: notes[1], tags: [] },
      ];
      expect((await mcp.ok('notes_list', { parent_id, fields: 'tags' })).items).toEqual(expected);
      const found = await mcp.ok('search', { query: `/${title}`, fields: 'tags' });
      expect(found.items).toEqual(expect.arrayContaining(expected));
    });

    test('a bulk change of many notes tells from the list of a tag which have it, so undo takes it off no other', async () => {
      const { mcp, raw } = world;
      const parent_id = await raw.addFolder();
      const notes = await times(20, () => raw.addNote(parent_id));
      const [kept, gone] = [
        await raw.addTag(unique('a'), notes[0]),
        await raw.addTag(unique('b'), notes[0], notes[1]),
      ];
      const holders = () =>
        Promise.all([kept, gone].map(async (id) => idsOf(await raw.list(`/tags/${id}/notes`))));
      const before = await holders();
      await mcp.ok('notes_bulk_update', { parent_id, add_tags: [kept], remove_tags: [gone] });
      expect(await holders()).toEqual([notes.toSorted(), []]);
      expect(await mcp.ok('undo')).toMatchObject({ complete: true });
      expect(await holders()).toEqual(before);

      await raw.send('DELETE', `/notes/${notes[0]}`);
      const calls = [
        { tool: 'notes_restore', arguments: { note_id: notes[0] } },
        { tool: 'notes_bulk_update', arguments: { parent_id, add_tags: [kept] } },
      ];
      expect(await mcp.ok('batch', { calls })).toMatchObject({ done: 2 });
      await mcp.ok('undo');
      await mcp.ok('notes_restore', { note_id: notes[0] });
      expect(await holders()).toEqual(before);
    }, 600_000);
  });

  describe('a name that is nearly right', () => {
    test('is answered with the path that works', async () => {
      const { mcp, raw } = world;
      const [home, garden, tag] = ['Home', 'Garden', 'recipes'].map(unique);
      const note = await raw.addNote(await raw.addFolder(`🌱 ${garden}`, await raw.addFolder(home)));
      await raw.addTag(tag);
      const path = `${home}/🌱 ${garden}`;
      for (const parent_id of [garden, `${home}/${garden}`, garden.replace('ar', 'ra')])
        expect(await mcp.fails('notes_list', { parent_id })).toContain(`Did you mean "${path}"`);
      expect(idsOf((await mcp.ok('notes_list', { parent_id: path })).items)).toEqual([note]);
      expect(await mcp.fails('notes_list', { tag: tag.slice(1) })).toContain(`Did you mean "${tag}"`);
      expect(await mcp.fails('search', { query: `notebook:${garden}` })).toContain(`Did you mean "${path}"`);
      expect(await mcp.fails('notes_list', { parent_id: 'zzzz qqqq' })).not.toContain('Did you mean');
    });

    test('gives away no name from outside JOPLIN_NOTEBOOKS', async () => {
      const { raw } = world;
      const [inside, outside, stem] = [await raw.addFolder(), await raw.addFolder(), unique('name')];
      for (const [parent, end] of [
        [inside, 'mine'],
        [outside, 'SECRET'],
      ]) {
        await raw.addFolder(`${stem} ${end}`, parent);
        await raw.addTag(`${stem} ${end}`, await raw.addNote(parent));
      }
      const mcp = await world.open({ JOPLIN_NOTEBOOKS: inside });
      for (const args of [{ parent_id: stem }, { tag: stem }]) {
        const error = await mcp.fails('notes_list', args);
        expect(error).toContain(`${stem} mine"?`);
        expect(error).not.toContain('SECRET');
      }
    });
  });
}

import { describe, expect, test } from 'vitest';
import { MISSING_ID, unique } from '../raw.js';
import { everyPage, idsOf, times, type World } from './world.js';

export function notebooks(world: World): void {
  describe('notebooks', () => {
    test('are created, renamed and moved by path', async () => {
      const { mcp, raw } = world;
      const title = unique('Work');
      const top = await mcp.ok('folders_create', { title });
      const child = await mcp.ok('folders_create', { title: 'Projects', parent_id: title });
      expect(child).toMatchObject({ title: 'Projects', parent_id: top.id, created_time: expect.any(Number) });
      const path = `${title.toLowerCase()}/projects/`;
      const note = await mcp.ok('notes_create', { title: 'N', body: '', parent_id: path });
      expect((await raw.get('notes', note.id)).parent_id).toBe(child.id);
      await mcp.ok('folders_update', { folder_id: path, title: 'Done' });
      expect(await raw.get('folders', child.id)).toMatchObject({ title: 'Done', parent_id: top.id });
      await mcp.ok('folders_update', { folder_id: child.id, parent_id: '' });
      expect(await raw.get('folders', child.id)).toMatchObject({ title: 'Done', parent_id: '' });
    });

    test('a path as a title is refused, unless parent_id says where it goes', async () => {
      const { mcp, raw } = world;
      const work = unique('Work');
      await raw.addFolder(work);
      const [folder_id, title] = [await raw.addFolder(), `${work}/Home`];
      const advice = `parent_id "${work}" and title "Home"`;
      expect(await mcp.fails('folders_create', { title })).toContain(advice);
      expect(await mcp.fails('folders_create', { title: `${work} / Home/Shed/` })).toContain(advice);
      expect(await mcp.fails('folders_update', { folder_id, title })).toContain(advice);
      expect(await raw.list(`/search?type=folder&query=${work}*`)).toHaveLength(1);

      const { id } = await mcp.ok('folders_create', { title, parent_id: '' });
      const { change_id } = await mcp.ok('folders_update', { folder_id: id, title: unique('Home') });
      await mcp.ok('undo', { change_id });
      expect(await raw.get('folders', id)).toMatchObject({ title, parent_id: '' });
      const band = `${unique('AC')}/DC`;
      expect((await raw.get('folders', (await mcp.ok('folders_create', { title: band })).id)).title).toBe(
        band,
      );
    });

    test('a title that fits two is refused with both', async () => {
      const { mcp, raw } = world;
      const title = unique('Same');
      const ids = await times(2, async () => raw.addFolder(title, await raw.addFolder()));
      const text = await mcp.fails('folders_delete', { folder_id: title });
      for (const id of ids) {
        expect(text).toContain(id);
        expect((await raw.get('folders', id)).deleted_time).toBe(0);
      }
    });

    test.each([
      [{ title: 'Stray', parent_id: MISSING_ID }, 'not found'],
      [{ title: 'Conflicts' }, 'reserved'],
      [{ title: '/etc' }, 'title'],
      [{ title: ' ' }, 'title'],
    ])('%j is not created', async (args, words) => {
      const before = await world.raw.list('/folders');
      const text = await world.mcp.fails('folders_create', args);
      expect(text).toContain(words);
      expect(text).not.toMatch(/Outcome unknown|node_modules/);
      expect(await world.raw.list('/folders')).toEqual(before);
    });

    test('cannot move into themselves or a child', async () => {
      const { mcp, raw } = world;
      const folder_id = await raw.addFolder();
      const grandchild = await raw.addFolder('Grandchild', await raw.addFolder('Child', folder_id));
      for (const parent_id of [folder_id, grandchild]) {
        expect(await mcp.fails('folders_update', { folder_id, parent_id })).toContain('into itself');
      }
      expect((await raw.get('folders', folder_id)).parent_id).toBe('');
    });

    test('two parallel moves into each other leave no cycle', async () => {
      const { mcp, raw } = world;
      const [a, b] = [await raw.addFolder(), await raw.addFolder()];
      const results = await Promise.all([
        mcp.call('folders_update', { folder_id: a, parent_id: b }),
        mcp.call('folders_update', { folder_id: b, parent_id: a }),
      ]);
      expect(results.filter(({ isError }) => isError)).toHaveLength(1);
      expect([(await raw.get('folders', a)).parent_id, (await raw.get('folders', b)).parent_id]).toContain(
        '',
      );
    });

    test('a cycle made elsewhere is shown, is not deleted, and can be mended', async () => {
      const { mcp, raw } = world;
      const folder_id = await raw.addFolder();
      const child = await raw.addFolder('Child', folder_id);
      await raw.send('PUT', `/folders/${folder_id}`, { parent_id: child });
      expect(JSON.stringify(await mcp.ok('folders_tree'))).toContain(child);
      expect(await mcp.fails('folders_delete', { folder_id })).toContain('inside itself');
      await mcp.ok('folders_update', { folder_id, parent_id: '' });
      expect((await raw.get('folders', folder_id)).parent_id).toBe('');
    });

    test('the tree and the list have all of 101', async () => {
      const { mcp, raw } = world;
      const root_id = await raw.addFolder();
      const ids = await times(100, (index) => raw.addFolder(`Week ${index}`, root_id));
      const root = (await mcp.ok('folders_tree')).result.find(({ id }) => id === root_id);
      expect(idsOf(root.children)).toEqual(ids);
      expect((await mcp.ok('folders_tree', { root_id })).result).toEqual([root]);
      expect(idsOf(await everyPage(mcp, 'folders_list')).sort()).toEqual(idsOf(await raw.list('/folders')));
    });

    test('a tree too large for one result comes in parts that leave no notebook out', async () => {
      const { raw } = world;
      const root_id = await raw.addFolder();
      const year = await raw.addFolder('Year', root_id);
      const weeks = await times(40, (index) => raw.addFolder(`Week ${index}`, year));
      const small = await world.open({ JOPLIN_MAX_RESULT_CHARS: '1000' });
      const entries = [];
      for (let args = { root_id }; args; ) {
        const { result, truncated, omitted } = await small.ok('folders_tree', args);
        expect(omitted).toBeUndefined();
        entries.push(...result);
        args = truncated?.continue_with;
      }
      expect(entries.slice(0, 2)).toMatchObject([
        { id: root_id, children_follow: true },
        { id: year, parent_id: root_id, children_follow: true },
      ]);
      expect(idsOf(entries.filter(({ parent_id }) => parent_id === year))).toEqual(weeks);
    });

    test('the question before a delete counts the 70 notes of a child', async () => {
      const { mcp, raw } = world;
      const folder_id = await raw.addFolder();
      const child = await raw.addFolder('Child', folder_id);
      const [note] = await times(70, () => raw.addNote(child));
      expect(await mcp.ok('folders_delete', { folder_id })).toMatchObject({
        id: folder_id,
        permanent: false,
      });
      expect(mcp.questions.at(-1)).toContain('1 sub-notebook and 70 notes');
      expect((await raw.get('notes', note)).deleted_time).toBeGreaterThan(0);
    });
  });
}

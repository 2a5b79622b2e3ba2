import { describe, expect, test } from 'vitest';
import { runCommand } from '../../support/process.js';
import { serverEnv } from '../calls.js';
import { type RawApi, unique } from '../raw.js';
import { idsOf, scratchFolder, type World } from './world.js';

const SETTING = 'JOPLIN_READ_ONLY_NOTEBOOKS';

/** Top holds Open and Archive, whose child is the newest notebook. A note in each has the same tag and attachment. */
async function seed(raw: RawApi) {
  const [title, tagTitle] = ['Top', 'tag'].map(unique);
  const top = await raw.addFolder(title);
  const [open, archive] = [await raw.addFolder('Open', top), await raw.addFolder('Archive', top)];
  const spare = await raw.addFolder('Spare', top);
  const child = await raw.addFolder('Child', archive);
  const file = await raw.addFile();
  const body = `text [a](:/${file})`;
  const [free, kept, trashed] = [
    await raw.addNote(open, { body }),
    await raw.addNote(child, { body }),
    await raw.addNote(archive),
  ];
  const [tag, trashedTag] = [
    await raw.addTag(tagTitle, free, kept),
    await raw.addTag(unique('tag'), trashed),
  ];
  await raw.send('DELETE', `/notes/${trashed}`);
  const otherTag = await raw.addTag();
  const protectedState = () =>
    Promise.all([
      ...[top, archive, child].map((id) => raw.get('folders', id)),
      ...[kept, trashed].flatMap((id) => [raw.get('notes', id), raw.tagsOf(id)]),
      ...[archive, child].map((id) => raw.list(`/folders/${id}/notes`)),
      raw.list('/folders').then((all) => all.filter(({ title }) => title === 'Intruder')),
      raw.get('resources', file),
    ]);
  const ids = { top, open, spare, archive, child, file, free, kept, trashed, tag, trashedTag, otherTag };
  return { ...ids, title, tagTitle, path: `${title}/archive`, protectedState };
}

type Seed = Awaited<ReturnType<typeof seed>>;

/** For every tool that writes, the calls that would change something read-only. */
function waysIn(at: Seed): Record<string, object[]> {
  const { top, open, spare, archive, child, file, free, kept, trashed, tag, trashedTag, otherTag } = at;
  const note_id = kept;
  return {
    notes_create: [{ title: 'x', body: 'x', parent_id: child }],
    notes_update: [
      { note_id, title: 'x' },
      { note_id, parent_id: open },
      { note_id: free, parent_id: archive },
    ],
    notes_append: [{ note_id, text: 'x' }],
    notes_replace_text: [{ note_id, find: 'text', replace: 'x' }],
    notes_attach_resource: [{ note_id, resource_id: file }],
    notes_detach_resource: [{ note_id, resource_id: file }],
    notes_delete: [{ note_id }],
    notes_restore: [{ note_id: trashed }, { note_id: trashed, parent_id: open }],
    notes_bulk_update: [
      { note_ids: [free], move_to: child },
      { parent_id: child, move_to: open },
      { parent_id: archive, sub_notebooks: true, add_tags: ['Intruder'] },
      { note_ids: [kept], remove_tags: [tag] },
    ],
    folders_create: [
      { title: 'Intruder', parent_id: child },
      { title: 'archive', parent_id: top },
    ],
    folders_update: [
      ...[top, archive, child].map((folder_id) => ({ folder_id, title: 'x' })),
      { folder_id: child, parent_id: open },
      { folder_id: spare, title: 'Intruder', parent_id: archive },
      { folder_id: spare, title: 'archive' },
    ],
    folders_delete: [top, archive, child].map((folder_id) => ({ folder_id })),
    tags_add_note: [{ note_id, tag_id: otherTag }],
    tags_remove_note: [{ note_id, tag_id: tag }],
    tags_delete: [{ tag_id: tag }, { tag_id: trashedTag }],
    tags_merge: [
      { tags: [tag], into: otherTag },
      { tags: [tag], into: unique('renamed') },
    ],
    resources_delete: [{ resource_id: file }],
    batch: [
      [
        { note_id: free, parent_id: child },
        { note_id: free, title: 'x' },
      ],
      [
        { note_id, parent_id: open },
        { note_id, title: 'x' },
      ],
    ].map((edits) => ({ calls: edits.map((args) => ({ tool: 'notes_update', arguments: args })) })),
    run_write_script: [
      {
        code: `for (const note_id of ['${free}', '${kept}']) await tools.notes_append({ note_id, text: 'x' });`,
      },
      {
        code: `const { id } = await tools.notes_create({ title: 'x', body: 'x', parent_id: '${open}' });
          await tools.notes_update({ note_id: id, parent_id: '${child}' });`,
      },
    ],
  };
}
/** They make something that no note has yet, or have tests of their own below. */
const OTHER_WRITES = ['tags_create', 'resources_create', 'undo'];

export function readOnlyNotebooks(world: World): void {
  describe(SETTING, () => {
    test('refuses every way of changing such a notebook, before any question', async () => {
      const { raw } = world;
      const at = await seed(raw);
      const mcp = await world.open({ [SETTING]: at.path });
      const ways = waysIn(at);
      const writing = mcp.tools
        .filter(({ annotations }) => !annotations?.readOnlyHint)
        .map(({ name }) => name);
      expect([...Object.keys(ways), ...OTHER_WRITES].sort()).toEqual(writing.sort());
      const before = [await at.protectedState(), await raw.get('notes', at.free)];
      for (const [tool, calls] of Object.entries(ways))
        for (const args of calls)
          expect(await mcp.fails(tool, { ...args }), JSON.stringify(args)).toContain(SETTING);
      expect(mcp.questions).toEqual([]);
      expect([await at.protectedState(), await raw.get('notes', at.free)]).toEqual(before);
    }, 600_000);

    test('leaves the rest writable, marks the tree, and takes no such notebook as the default', async () => {
      const { raw } = world;
      const at = await seed(raw);
      const mcp = await world.open({ [SETTING]: `${at.archive.toUpperCase()},\n` });
      expect(await mcp.ok('notes_get', { note_id: at.kept })).toMatchObject({ parent_id: at.child });
      const [{ children }] = (await mcp.ok('folders_tree', { root_id: at.top })).result;
      expect(children.map(({ read_only }) => read_only)).toEqual([true, undefined, undefined]);
      const { id } = await mcp.ok('notes_create', { title: 'x', body: 'x', tags: [at.tagTitle] });
      expect((await raw.get('notes', id)).parent_id).toBe(at.spare);
      await mcp.ok('folders_update', { folder_id: at.spare, title: 'Renamed', parent_id: at.open });
      await mcp.ok('tags_merge', { tags: [at.otherTag], into: at.tag });
      await mcp.ok('folders_delete', { folder_id: at.open });
      expect((await raw.get('notes', id)).deleted_time).toBeGreaterThan(0);
    });

    test('a bulk change says before asking which notes it leaves out, in a batch too', async () => {
      const { raw } = world;
      const at = await seed(raw);
      const mcp = await world.open({ [SETTING]: at.path });
      const [first, second] = ['a', 'b'].map(unique);
      const args = { parent_id: at.top, sub_notebooks: true };
      expect(await mcp.ok('notes_bulk_update', { ...args, add_tags: [first] })).toMatchObject({
        matched: 2,
        updated: 1,
        failures: [{ id: at.kept, error: expect.stringContaining(SETTING) }],
      });
      await mcp.ok('batch', {
        calls: [{ tool: 'notes_bulk_update', arguments: { ...args, add_tags: [second] } }],
      });
      const told = new RegExp(
        `to 1 note\\?[^]*leaves out 1 record that cannot be changed: ${at.kept}.*${SETTING}`,
      );
      expect(mcp.questions).toEqual([expect.stringMatching(told), expect.stringMatching(told)]);
      expect(await raw.tagsOf(at.free)).toEqual([first, second, at.tagTitle]);
      expect(await raw.tagsOf(at.kept)).toEqual([at.tagTitle]);
    });

    test('keeps the history from before it was set, and holds for its undo', async () => {
      const { raw } = world;
      const at = await seed(raw);
      const env = { JOPLIN_JOURNAL_DIR: scratchFolder() };
      const earlier = await world.open(env);
      const changed = async (tool: string, args: object) => (await earlier.ok(tool, { ...args })).change_id;
      const [wanderer, doomedTag] = [
        await raw.addNote(at.child),
        await raw.addTag(unique('doomed'), at.kept),
      ];
      const barred = [
        await changed('notes_append', { note_id: at.kept, text: 'more' }),
        await changed('notes_create', { title: 'x', body: 'x', parent_id: at.child }),
        await changed('notes_update', { note_id: wanderer, parent_id: at.spare }),
        await changed('notes_delete', { note_id: await raw.addNote(at.child) }),
        await changed('folders_delete', { folder_id: await raw.addFolder('Gone', at.archive) }),
        await changed('tags_delete', { tag_id: doomedTag }),
        await changed('tags_merge', { tags: [at.tag], into: at.otherTag }),
      ];
      const bulk = await changed('notes_bulk_update', {
        note_ids: [at.free, at.kept],
        add_tags: [unique('new')],
      });

      const mcp = await world.open({ ...env, [SETTING]: at.path });
      expect((await mcp.ok('list_changes')).changes).toHaveLength(barred.length + 1);
      const before = await at.protectedState();
      expect(await mcp.ok('undo', { change_id: bulk })).toMatchObject({
        complete: false,
        reverted: 1,
        failures: [{ id: at.kept }],
      });
      expect(mcp.questions[0]).toContain(`cannot be changed: ${at.kept}`);
      for (const change_id of barred)
        expect(JSON.stringify(await mcp.call('undo', { change_id }))).toContain(SETTING);
      expect(await at.protectedState()).toEqual(before);
      expect(idsOf(await raw.list(`/notes/${at.free}/tags`))).toEqual([at.otherTag]);

      expect(await earlier.ok('undo', { change_id: barred.at(-1) })).toMatchObject({ complete: true });
      expect(await raw.tagsOf(at.free)).toEqual([at.tagTitle]);
    }, 600_000);

    test('beside JOPLIN_NOTEBOOKS, opens a notebook outside those for reading only', async () => {
      const { raw } = world;
      const at = await seed(raw);
      const hidden = await raw.addNote(at.spare);
      const mcp = await world.open({ JOPLIN_NOTEBOOKS: `${at.title}/Open`, [SETTING]: at.path });
      const before = await at.protectedState();
      expect(idsOf((await mcp.ok('notes_list')).items)).toEqual([at.free, at.kept]);
      expect(idsOf((await mcp.ok('notes_list', { parent_id: `${at.path}/Child` })).items)).toEqual([at.kept]);
      expect(await mcp.fails('notes_get', { note_id: hidden })).toContain('not found');
      for (const [tool, calls] of Object.entries(waysIn(at)))
        for (const args of calls) await mcp.fails(tool, { ...args });
      expect(await mcp.fails('notes_append', { note_id: at.kept, text: 'x' })).toContain(SETTING);
      expect((await mcp.ok('notes_create', { title: 'x', body: 'x' })).parent_id).toBe(at.open);
      expect(await at.protectedState()).toEqual(before);
    }, 600_000);

    test('wins over JOPLIN_NOTEBOOKS for a notebook inside those', async () => {
      const at = await seed(world.raw);
      const mcp = await world.open({ JOPLIN_NOTEBOOKS: at.top, [SETTING]: at.path });
      expect(await mcp.fails('notes_append', { note_id: at.kept, text: 'x' })).toContain(SETTING);
      await mcp.ok('notes_append', { note_id: at.free, text: 'x' });
    });

    test('an entry that fits no notebook, or several, stops every write, and doctor names it', async () => {
      const { raw } = world;
      const at = await seed(raw);
      await raw.addFolder('Spare', at.top);
      for (const [entry, fault] of [
        ['Archive', 'fits no notebook outside the trash. Did you mean'],
        [`${at.title}/Spare`, 'fits several'],
      ]) {
        const env = { [SETTING]: `${at.child}, ${entry}` };
        const words = `Entry 2 of ${SETTING} ${fault}`;
        const mcp = await world.open(env);
        expect(await mcp.fails('notes_append', { note_id: at.free, text: 'x' })).toContain(words);
        const program = { server: 'joplin', env: { ...serverEnv(world.app), MCP_PORT: '0', ...env } };
        expect(await runCommand(program, ['doctor'])).toMatchObject({
          code: 1,
          stdout: expect.stringContaining(words),
        });
      }
      expect(await raw.body(at.free)).not.toMatch(/x$/);
    });
  });
}

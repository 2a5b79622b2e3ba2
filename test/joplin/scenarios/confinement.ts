import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect, type Session } from '../../support/client.js';
import { serverEnv } from '../calls.js';
import { MISSING_ID, type RawApi, unique } from '../raw.js';
import { FAST_POLL, listenTo, noteUri } from './mcp-resources.js';
import { everyPage, idsOf, scratchFolder, times, type World } from './world.js';

/** Everything outside has SECRET in its title or text, and links to or shares something with the inside. */
async function seed(raw: RawApi) {
  const [top, word] = [unique('Top'), unique('word')];
  const parent = await raw.addFolder(top);
  const root = await raw.addFolder('My work', parent);
  const child = await raw.addFolder('Child', root);
  const [file, sharedFile] = [await raw.addFile(), await raw.addFile()];
  const note = await raw.addNote(child, { body: `${word} [a](:/${file}) [b](:/${sharedFile})` });
  const inside = { root, child, note, file, sharedFile, tag: await raw.addTag(unique('own'), note) };

  const folder = await raw.addFolder('SECRET book', parent);
  const [secretFile, trashedFile] = [
    await raw.addFile('SECRET.txt', 'SECRET'),
    await raw.addFile('SECRET.txt'),
  ];
  const body = `SECRET ${word} [a](:/${secretFile}) [b](:/${sharedFile}) [c](:/${note})`;
  const secret = await raw.addNote(folder, { title: 'SECRET', body, is_todo: 1 });
  const trashed = await raw.addNote(folder, { title: 'SECRET', body: `[d](:/${trashedFile})` });
  await raw.send('DELETE', `/notes/${trashed}`);
  const tag = await raw.addTag(unique('SECRET'), secret);
  const outside = { parent, folder, note: secret, trashed, file: secretFile, trashedFile, tag };
  return { top, word, inside, outside, sharedTag: await raw.addTag(unique('shared'), note, secret) };
}

type Seed = Awaited<ReturnType<typeof seed>>;
const text = { title: 'x', body: 'x' };

/** For every tool, calls that reach for something outside. */
const refused: Record<string, (at: Seed) => object[]> = {
  notes_get: ({ outside }) => [{ note_id: outside.note }, { note_id: outside.trashed, find: 'd' }],
  notes_list: ({ outside }) => [{ parent_id: outside.folder }, { parent_id: outside.parent, trash: true }],
  notes_create: ({ outside, top }) => [outside.folder, top].map((parent_id) => ({ ...text, parent_id })),
  notes_update: ({ inside, outside }) => [
    { note_id: outside.note, parent_id: inside.root },
    { note_id: inside.note, parent_id: outside.folder },
    { note_id: inside.note, body: `![](:/${outside.file})` },
  ],
  notes_append: ({ inside, outside }) => [
    { note_id: outside.note, text: 'x' },
    { note_id: inside.note, text: `<img src=":/${outside.trashedFile}">` },
  ],
  notes_replace_text: ({ inside, outside, word }) => [
    { note_id: outside.note, find: word, replace: 'x' },
    { note_id: inside.note, find: inside.file, replace: outside.file },
  ],
  notes_delete: ({ outside }) => [{ note_id: outside.note }],
  notes_restore: ({ inside, outside }) => [{ note_id: outside.trashed, parent_id: inside.root }],
  notes_bulk_update: ({ inside, outside }) => [
    { parent_id: outside.folder, move_to: inside.root },
    { note_ids: [inside.note], move_to: outside.folder },
  ],
  notes_list_resources: ({ outside }) => [{ note_id: outside.note }],
  notes_attach_resource: ({ inside, outside }) => [
    { note_id: inside.note, resource_id: outside.file },
    { note_id: outside.note, resource_id: inside.file },
  ],
  notes_detach_resource: ({ outside }) => [{ note_id: outside.note, resource_id: outside.file }],
  folders_tree: ({ outside }) => [{ root_id: outside.parent }],
  folders_create: ({ outside }) => [{ title: 'x' }, { title: 'x', parent_id: outside.folder }],
  folders_update: ({ inside, outside }) => [
    { folder_id: outside.folder, parent_id: inside.root },
    { folder_id: inside.child, parent_id: outside.folder },
    { folder_id: inside.child, parent_id: '' },
    { folder_id: inside.root, title: 'x' },
  ],
  folders_delete: ({ inside, outside }) =>
    [outside.folder, outside.parent, inside.root].map((folder_id) => ({ folder_id })),
  tags_delete: ({ outside, sharedTag }) => [{ tag_id: outside.tag }, { tag_id: sharedTag }],
  tags_merge: ({ inside, outside, sharedTag }) => [
    { tags: [sharedTag], into: inside.tag },
    { tags: [outside.tag], into: 'renamed' },
  ],
  tags_add_note: ({ inside, outside }) => [{ tag_id: inside.tag, note_id: outside.note }],
  tags_remove_note: ({ outside, sharedTag }) => [{ tag_id: sharedTag, note_id: outside.note }],
  batch: ({ inside, outside }) => [
    {
      calls: [inside.note, outside.note].map((note_id) => ({
        tool: 'notes_append',
        arguments: { note_id, text: 'x' },
      })),
    },
    { calls: [{ tool: 'folders_create', arguments: { title: 'x' } }] },
  ],
  run_read_script: ({ outside }) => [{ code: `return tools.notes_get({ note_id: '${outside.note}' });` }],
  run_write_script: ({ inside, outside }) => [
    {
      code: `for (const note_id of ['${inside.note}', '${outside.note}']) await tools.notes_append({ note_id, text: 'x' });`,
    },
  ],
  resources_get: ({ outside }) => [{ resource_id: outside.file }],
  resources_read: ({ outside }) => [{ resource_id: outside.file }, { resource_id: outside.trashedFile }],
  resources_get_content: ({ outside }) => [{ resource_id: outside.file }],
  resources_delete: ({ inside, outside }) => [
    { resource_id: outside.file },
    { resource_id: inside.sharedFile },
  ],
};
/** The tools that take no id of a note, a notebook or an attachment. Each has a test of its own below. */
const others =
  'folders_list tags_list tags_create resources_list resources_create search list_changes get_change undo'.split(
    ' ',
  );

export function confinement(world: World): void {
  describe('JOPLIN_NOTEBOOKS', () => {
    let at: Seed;
    let mcp: Session;
    let env: Record<string, string>;
    beforeAll(async () => {
      at = await seed(world.raw);
      env = {
        ...serverEnv(world.app),
        ...FAST_POLL,
        JOPLIN_NOTEBOOKS: ` ${at.top.toLowerCase()}/My work/, `,
      };
      mcp = await connect({ server: 'joplin', env, dialog: () => true });
    });
    afterAll(() => mcp?.close());

    const everything = () =>
      Promise.all([
        ...['/notes?include_deleted=1', '/folders', '/tags', '/resources'].map((path) =>
          world.raw.list(path, 'id,updated_time'),
        ),
        ...[at.inside.note, at.outside.note].map(world.raw.tagsOf),
      ]);

    test('has a case for every tool', () => {
      expect([...Object.keys(refused), ...others].sort()).toEqual(mcp.tools.map(({ name }) => name).sort());
    });

    test.each(Object.keys(refused))('%s shows and changes nothing outside', async (tool) => {
      const before = await everything();
      for (const args of refused[tool](at)) {
        const error = await mcp.fails(tool, args);
        expect(error).toMatch(/JOPLIN_NOTEBOOKS|was not found/);
        expect(error + mcp.questions.join()).not.toContain('SECRET');
      }
      expect(await everything()).toEqual(before);
    });

    test('lists and searches hold exactly what is inside', async () => {
      const { inside, word, sharedTag } = at;
      const tags = [inside.tag, sharedTag];
      for (const [tool, args, ids] of [
        ['notes_list', { fields: 'title' }, [inside.note]],
        ['notes_list', { tag: sharedTag }, [inside.note]],
        ['notes_list', { todo: 'open' }, []],
        ['notes_list', { trash: true }, []],
        ['folders_list', {}, [inside.root, inside.child]],
        ['tags_list', {}, tags],
        ['resources_list', {}, [inside.file, inside.sharedFile]],
        ['search', { query: `/${word}`, snippets: true }, [inside.note]],
        ['search', { query: '/SECRET' }, []],
        ['search', { query: '*', search_type: 'folder' }, [inside.root, inside.child]],
        ['search', { query: '*', search_type: 'tag' }, tags],
      ]) {
        expect(idsOf(await everyPage(mcp, tool, args)).sort(), tool).toEqual(ids.toSorted());
      }
      expect((await mcp.ok('notes_get', { note_id: inside.note, backlinks: true })).backlinks).toEqual([]);
      expect((await mcp.ok('folders_tree')).result).toMatchObject([{ id: inside.root }]);
      expect(JSON.stringify(await mcp.ok('folders_list'))).not.toContain(at.outside.parent);
    });

    test('what is outside cannot be told from what does not exist', async () => {
      const { outside } = at;
      for (const [tool, name, id] of [
        ['notes_get', 'note_id', outside.note],
        ['resources_get', 'resource_id', outside.file],
      ]) {
        expect(await mcp.fails(tool, { [name]: id })).toBe(await mcp.fails(tool, { [name]: MISSING_ID }));
      }
      const result = await mcp.ok('notes_bulk_update', { note_ids: [outside.note], move_to: at.inside.root });
      expect(result).toMatchObject({ updated: 0, not_found: [outside.note] });
    });

    test('MCP resources and notifications stay inside', async () => {
      const { raw } = world;
      const { inside, outside } = at;
      const read = async (uri: string) => JSON.stringify(await mcp.client.readResource({ uri }));
      const tree = 'joplin-folders://tree';
      for (const uri of [
        noteUri(outside.note),
        `joplin-resource://${outside.file}`,
        `${tree}?root_id=${outside.folder}`,
      ]) {
        await expect(read(uri)).rejects.toThrow('not found');
      }
      expect(await read(tree)).not.toContain('SECRET');
      expect(await read(`joplin-resource://${inside.sharedFile}`)).toContain('blob');

      const settle = await listenTo(mcp, raw, await raw.addNote(inside.root), [inside.note, outside.note]);
      for (const id of [inside.note, outside.note]) await raw.send('PUT', `/notes/${id}`, { author: 'x' });
      expect(await settle()).toEqual([noteUri(inside.note)]);
    });

    test('work inside goes on as ever: paths, uploads, tags, the trash and undo', async () => {
      const { raw } = world;
      const folder = await mcp.ok('folders_create', { title: 'New', parent_id: `${at.top}/My work/Child` });
      await raw.addFolder();
      const { id: note_id } = await mcp.ok('notes_create', { ...text, tags: [unique('fresh')] });
      expect((await raw.get('notes', note_id)).parent_id).toBe(folder.id);
      const { id: resource_id } = await mcp.ok('resources_create', {
        filename: 'a.txt',
        data_base64: 'QQ==',
      });
      await mcp.ok('notes_attach_resource', { note_id, resource_id });
      await mcp.ok('tags_add_note', {
        note_id,
        tag_id: (await mcp.ok('tags_create', { title: unique('tag') })).id,
      });
      await mcp.ok('folders_delete', { folder_id: 'My work/Child/New' });
      expect(idsOf((await mcp.ok('notes_list', { trash: true })).items)).toEqual([note_id]);
      await mcp.ok('undo');
      expect(await raw.get('notes', note_id)).toMatchObject({
        deleted_time: 0,
        body: `x\n\n[a.txt](:/${resource_id})`,
      });
      expect(await raw.tagsOf(note_id)).toHaveLength(2);
    });

    test('pages are full, however many outside notes lie between', async () => {
      const { raw } = world;
      const folder = await raw.addFolder();
      const ids = await times(3, async () => {
        await times(60, () => raw.addNote(at.outside.folder));
        return raw.addNote(folder);
      });
      const own = await world.open({ JOPLIN_NOTEBOOKS: folder });
      const pages = await Promise.all([1, 2].map((page) => own.ok('notes_list', { limit: 2, page })));
      expect(pages.map(({ items, has_more }) => [idsOf(items), has_more])).toEqual([
        [ids.slice(0, 2), true],
        [ids.slice(2), false],
      ]);
    });

    test('undo leaves alone a note that has moved out since', async () => {
      const { raw } = world;
      const note_id = await raw.addNote(at.inside.child, { body: 'Before' });
      const { change_id } = await mcp.ok('notes_update', { note_id, body: 'After' });
      await raw.send('PUT', `/notes/${note_id}`, { parent_id: at.outside.folder });
      await mcp.call('undo', { change_id });
      expect(await raw.body(note_id)).toBe('After');
    });

    test('the changes of a server that was not confined are neither listed nor undone', async () => {
      const JOPLIN_JOURNAL_DIR = scratchFolder();
      const [free, confined] = [
        await world.open({ JOPLIN_JOURNAL_DIR }),
        await world.open({ ...env, JOPLIN_JOURNAL_DIR }),
      ];
      const { change_id } = await free.ok('notes_append', { note_id: at.outside.note, text: 'More' });
      expect(JSON.stringify(await confined.ok('list_changes'))).not.toContain(change_id);
      expect(await confined.fails('undo', { change_id })).toContain('no such change');
    });

    test.each([
      ['a mistyped name', () => `${at.top}/My work,Mistyped`, 'Entry 2 of JOPLIN_NOTEBOOKS fits no'],
      ['a name that is not a whole path', () => 'My work', 'whole paths'],
      ['only a comma', () => ',', 'names no notebook'],
    ])('%s allows nothing', async (_, setting, words) => {
      const broken = await world.open({ JOPLIN_NOTEBOOKS: setting() });
      expect(await broken.fails('notes_get', { note_id: at.inside.note })).toContain(words);
      expect(await broken.fails('resources_create', { filename: 'a.txt', data_base64: 'QQ==' })).toContain(
        words,
      );
    });
  });
}

import { beforeAll, describe, expect, test } from 'vitest';
import { unique } from '../raw.js';
import { idsOf, type World } from './world.js';

export function search(world: World): void {
  describe("search, through Joplin's index", () => {
    const [word, tag, book] = ['walrus', 'tag', 'Book'].map(unique);
    const body = `${'Filler text. '.repeat(200)}The ${word} sleeps on ice. ${'More filler. '.repeat(200)}`;
    const ids = { tagged: '', todo: '', elsewhere: '' };
    const found = async (query: string, session = world.mcp) =>
      idsOf((await session.ok('search', { query })).items).sort();

    beforeAll(async () => {
      const { raw } = world;
      const folder = await raw.addFolder(book);
      ids.tagged = await raw.addNote(folder, { body });
      ids.todo = await raw.addNote(await raw.addFolder('Child', folder), {
        title: `Feed ${word}`,
        is_todo: 1,
      });
      ids.elsewhere = await raw.addNote(await raw.addFolder(), { body: word });
      await raw.send('DELETE', `/notes/${await raw.addNote(folder, { body: word })}`);
      await raw.addTag(tag, ids.tagged);
      await world.app.reindex();
    }, 240_000);

    test.each([
      ['a prefix', word.slice(0, -2), ['tagged', 'todo', 'elsewhere']],
      ['a word and a tag', `${word} tag:${tag}`, ['tagged']],
      ['a notebook with its children', `${word} notebook:${book}`, ['tagged', 'todo']],
      ['a notebook by its path', `${word} notebook:${book}/Child`, ['todo']],
      ['a path alone', `notebook:${book}/Child`, ['todo']],
      ['a path left out', `${word} -notebook:${book}/Child`, ['tagged', 'elsewhere']],
      ['a title and a path left out', `notebook:${book} ${word} -notebook:${book}/Child`, ['tagged']],
      ['open to-dos', `${word} type:todo iscompleted:0`, ['todo']],
      ['a word left out', `${word} -sleeps`, ['todo', 'elsewhere']],
      ['exact text', ` /${word.slice(2)} sleeps`, ['tagged']],
    ])('finds by %s', async (_, query, names) => {
      expect(await found(query)).toEqual(names.map((name) => ids[name]).sort());
    });

    test.each([
      ['/café au', 'Un CAFÉ\nau lait', 'Un caf au lait'],
      ['/Москва', 'Город Москва', 'Город Минск'],
      ['/50% off', 'Now 50% off', 'Now 500 off'],
      ['/title:e-mail 東京', 'E-mail to 東京', 'E mail to 東京'],
    ])('%s finds %j at once, and not %j', async (query, wanted, other) => {
      const folder = await world.raw.addFolder();
      await world.raw.addNote(folder, { title: other });
      const id = await world.raw.addNote(folder, { title: wanted });
      const { items } = await world.mcp.ok('search', { query });
      expect(idsOf(items.filter(({ parent_id }) => parent_id === folder))).toEqual([id]);
    });

    test('snippets show each match at an offset that notes_get takes, without the body', async () => {
      const { items } = await world.mcp.ok('search', { query: `${word} tag:${tag}`, snippets: true });
      const [{ snippet, ...note }] = items;
      expect(Object.keys(note).sort()).toEqual(['id', 'parent_id', 'title', 'updated_time']);
      expect(snippet.text).toContain(`The ${word} sleeps on ice.`);
      const slice = { note_id: note.id, offset: snippet.offset, max_chars: snippet.text.length };
      expect((await world.mcp.ok('notes_get', slice)).body).toBe(snippet.text);
    });

    test('JOPLIN_NOTEBOOKS narrows a search, and a bulk change by query', async () => {
      const mcp = await world.open({ JOPLIN_NOTEBOOKS: book });
      expect(await found(word, mcp)).toEqual([ids.tagged, ids.todo].sort());
      const seen = unique('seen');
      expect(await mcp.ok('notes_bulk_update', { query: word, add_tags: [seen] })).toMatchObject({
        matched: 2,
      });
      expect(await world.raw.tagsOf(ids.todo)).toEqual([seen]);
      expect(await world.raw.tagsOf(ids.elsewhere)).toEqual([]);
    });

    test.each([
      [{ query: 'type:task' }, 'note or todo'],
      [{ query: 'updated:yesterday' }, 'day-7'],
      [{ query: 'tags:old' }, 'as plain text'],
      [{ query: '-topic:old' }, 'as plain text'],
      [{ query: '-(topic:old)' }, 'as plain text'],
      [{ query: '-topic:"old news"' }, 'as plain text'],
      [{ query: '/text type:todo' }, 'would ignore'],
      [{ query: `notebook:${book}/Missing` }, 'No notebook has the title'],
      [{ query: 'x -notebook:Mistyped' }, 'No notebook has the title'],
      [{ query: '*' }, 'notes_list'],
      [{ query: 'x', search_type: 'tag', fields: 'body' }, 'no field'],
    ])('%j is refused, never answered with other notes', async (args, words) => {
      expect(await world.mcp.fails('search', args)).toContain(words);
    });

    test('no match comes with a word on the lag of the index', async () => {
      expect(await world.mcp.ok('search', { query: unique('absent') })).toMatchObject({
        items: [],
        hint: expect.stringContaining('lags'),
      });
    });

    test('finds tags and notebooks by title, but no notebook in the trash', async () => {
      const { mcp, raw } = world;
      await raw.send('DELETE', `/folders/${await raw.addFolder(`${book} old`)}`);
      const folders = await mcp.ok('search', {
        query: `${book}*`,
        search_type: 'folder',
        fields: 'title,icon',
      });
      expect(folders.items).toEqual([{ id: expect.any(String), title: book, icon: '' }]);
      expect((await mcp.ok('search', { query: tag, search_type: 'tag' })).items).toMatchObject([
        { title: tag },
      ]);
    });
  });
}

import { beforeAll, describe, expect, test } from 'vitest';
import { textOf } from '../../support/client.js';
import { unique } from '../raw.js';
import { idsOf, type World } from './world.js';

export function exactSearch(world: World): void {
  describe('exact search with limits', () => {
    const [book, other, tag, word] = ['Home ', 'Work', 'tag', 'heron'].map(unique);
    const ids = { top: '', child: '', twin: '', done: '' };
    let childBook: string;
    const found = async (query: string, session = world.mcp) =>
      idsOf((await session.ok('search', { query })).items).sort();

    beforeAll(async () => {
      const { raw } = world;
      const top = await raw.addFolder(book);
      childBook = await raw.addFolder('Plans', top);
      const twin = await raw.addFolder('Plans', await raw.addFolder(other));
      ids.top = await raw.addNote(top, {
        body: `${word}\r\n- [ ] Paint\r\n- [x] Sand\r\n  - [ ] Dry - [ ] twice`,
      });
      ids.child = await raw.addNote(childBook, { body: `${'Filler. '.repeat(900)}\n- [ ] Feed the ${word}` });
      ids.twin = await raw.addNote(twin, { body: `- [ ] Count each ${word}` });
      ids.done = await raw.addNote(top, { body: '- [x] All done' });
      const copy = await raw.addNote(top, { body: `- [ ] ${word}` });
      await raw.send('PUT', `/notes/${copy}`, { is_conflict: 1 });
      const trashed = await raw.addNote(top, { body: `- [ ] ${word}` });
      await raw.addTag(tag, ids.child, ids.twin, ids.done, copy, trashed);
      await raw.send('DELETE', `/notes/${trashed}`);
    });

    test('finds the text that an HTML note shows, and its source', async () => {
      const mark = unique('kite');
      const body = `<p class="x${mark}">${mark} at AT&amp;T, it&#39;s <b>very</b> good</p>`;
      const id = await world.raw.addNote(await world.raw.addFolder(), { body, markup_language: 2 });
      expect(await found(`/${mark} at AT&T, it's very good`)).toEqual([id]);
      expect(await found(`/x${mark}`)).toEqual([id]);
      expect(await found(`/${mark} at AT&T, it's good`)).toEqual([]);
    });

    test('says that the slash must come first', async () => {
      const { hint } = await world.mcp.ok('search', { query: `notebook:${other} /${unique('none')}` });
      expect(hint).toContain('must come first');
    });

    test.each([
      ['a notebook with its children', () => `notebook:"${book}"`, ['top', 'child']],
      ['a path', () => `notebook:"${book.toUpperCase()}/plans"`, ['child']],
      ['an id', () => `notebook:${childBook}`, ['child']],
      ['either of two notebooks', () => `notebook:${childBook} notebook:${other}`, ['child', 'twin']],
      ['a notebook without a child', () => `notebook:"${book}" -notebook:${childBook}`, ['top']],
      ['a tag', () => `tag:${tag}`, ['child', 'twin']],
      ['a tag and a shared title', () => `tag:${tag} notebook:Plans`, ['child', 'twin']],
      ['a notebook without a tag', () => `notebook:"${book}" -tag:${tag}`, ['top']],
    ])('is limited to %s', async (_, limit, names) => {
      const expected = names.map((name) => ids[name]).sort();
      expect(await found(`/- [ ] ${limit()}`)).toEqual(expected);
      expect(await found(`/${limit()} ${word}`)).toEqual(expected);
    });

    test('/- [ ] alone finds the open checkboxes', async () => {
      const { items } = await world.mcp.ok('search', { query: '/- [ ]', limit: 100 });
      expect(idsOf(items)).toEqual(expect.arrayContaining([ids.top, ids.child, ids.twin]));
      expect(idsOf(items)).not.toContain(ids.done);
    });

    test('gives every matching line in one small result', async ({ annotate }) => {
      const query = `/- [ ] notebook:"${book}"`;
      const result = await world.mcp.call('search', { query, lines: true, fields: 'id' });
      expect(result.structuredContent.items).toEqual([
        { id: ids.top, lines: ['- [ ] Paint', '  - [ ] Dry - [ ] twice'] },
        { id: ids.child, lines: [`- [ ] Feed the ${word}`] },
      ]);
      expect(textOf(result).length).toBeLessThan(400);
      await annotate(`Three open checkboxes: ${textOf(result).length} bytes`);
    });

    test.each([
      [{ query: `/x tag:${tag}s` }, `${tag}s`],
      [{ query: `/x notebook:${book}` }, 'double quotes'],
      [{ query: '/x notebook:Wor*' }, 'no wildcard'],
      [{ query: 'x', lines: true }, 'Start the query with "/"'],
      [{ query: '- [ ]' }, '/- [ ]'],
    ])('%j says what would work', async (args, words) => {
      expect(await world.mcp.fails('search', args)).toContain(words);
    });

    test('stays within JOPLIN_NOTEBOOKS', async () => {
      const mcp = await world.open({ JOPLIN_NOTEBOOKS: book });
      expect(await found(`/- [ ] tag:${tag}`, mcp)).toEqual([ids.child]);
      expect(await mcp.fails('search', { query: `/- [ ] notebook:${other}` })).toContain('No notebook');
    });

    test.each(['- [ ]', word])('a bulk change by /%s takes the notes that the search finds', async (text) => {
      const [query, mark] = [`/${text} notebook:"${book}" tag:${tag}`, unique('mark')];
      expect(await world.mcp.ok('notes_bulk_update', { query, add_tags: [mark] })).toMatchObject({
        matched: 1,
      });
      expect(await world.raw.tagsOf(ids.child)).toContain(mark);
    });

    test.each(['- [ ]', word])('in a batch, /%s sees an earlier move and tag', async (text) => {
      const { raw, mcp } = world;
      const [inbox, target, first, mark] = [
        await raw.addFolder(),
        await raw.addFolder(),
        unique('a'),
        unique('b'),
      ];
      await raw.addTag(first);
      const [moved, left] = [
        await raw.addNote(inbox, { body: text }),
        await raw.addNote(inbox, { body: text }),
      ];
      const calls = [
        { note_ids: [moved], move_to: target, add_tags: [first] },
        { query: `/${text} notebook:${target} tag:${first}`, add_tags: [mark] },
      ].map((args) => ({ tool: 'notes_bulk_update', arguments: args }));
      await mcp.ok('batch', { calls });
      expect([await raw.tagsOf(moved), await raw.tagsOf(left)]).toEqual([[first, mark], []]);
    });
  });
}

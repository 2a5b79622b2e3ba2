import { describe, expect, test } from 'vitest';
import type { World } from './world.js';

const CAR = '# Car\n\n## Engine\n\nOil\n```\n## Tyres\n```\n### Notes\nA\n\nTyres\n-----\n### Notes\nB';

export function textEdits(world: World): void {
  const noteWith = async (body: string) => world.raw.addNote(await world.raw.addFolder(), { body });

  describe('editing a section', () => {
    test.each([
      ['LF', (text: string) => text],
      ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
    ])('changes nothing outside it, asks nobody and can be undone, with %s', async (_, stored) => {
      const mcp = await world.open();
      const note_id = await noteWith(stored(CAR));
      const body = 'Petrol\n### Notes\nC';
      const { change_id, warnings } = await mcp.ok('notes_update', { note_id, section: 'engine', body });
      expect(await world.raw.body(note_id)).toBe(
        stored(`# Car\n\n## Engine\n\n${body}\n\nTyres\n-----\n### Notes\nB`),
      );
      expect([warnings, mcp.questions]).toEqual([undefined, []]);
      await mcp.ok('undo', { change_id });
      await mcp.ok('notes_append', { note_id, section: 'Engine', text: 'A2', separator: '\n' });
      await mcp.ok('notes_append', { note_id, section: '## Tyres', text: 'B2' });
      expect(await world.raw.body(note_id)).toBe(stored(`${CAR.replace('A\n', 'A\nA2\n')}\n\nB2`));
    });

    test.each(['Car', 'Engine', 'Tyres'])('%s, read and written back, keeps one heading', async (section) => {
      const note_id = await noteWith(CAR);
      const { body } = await world.mcp.ok('notes_get', { note_id, section });
      const edit = (text: string) =>
        section === 'Tyres' ? text.replace(/B$/, 'Z') : text.replace('Oil', 'Z');
      await world.mcp.ok('notes_update', { note_id, section, body: edit(body) });
      expect(await world.raw.body(note_id)).toBe(edit(CAR));
    });

    test('a heading that repeats is refused as in a read, and chosen by its offset', async () => {
      const { mcp, raw } = world;
      const note_id = await noteWith(CAR);
      for (const section of ['Notes', 'Brakes']) {
        const refusal = await mcp.fails('notes_get', { note_id, section });
        expect(await mcp.fails('notes_update', { note_id, section, body: 'x' })).toBe(refusal);
        expect(await mcp.fails('notes_append', { note_id, section, text: 'x' })).toBe(refusal);
      }
      const chosen = { note_id, section: 'Notes', offset: CAR.lastIndexOf('###') };
      await mcp.ok('notes_update', { ...chosen, body: 'C' });
      await mcp.ok('notes_append', { ...chosen, text: 'D', separator: ', ' });
      expect(await raw.body(note_id)).toBe(CAR.replace(/B$/, 'C, D'));
    });

    test.each([
      ['notes_update', { section: 'Engine', title: 'Motor' }, 'needs body'],
      ['notes_update', { section: 'Engine', body: '## Motor\nOil' }, 'another heading'],
      ['notes_update', { section: 'Engine', body: `Intro\n${CAR}` }, 'further down'],
      ['notes_update', { section: 'Engine', body: '```\ncode' }, 'code fence'],
      ['notes_update', { section: 'Notes', offset: CAR.length - 1, body: 'x' }, 'outline again'],
      ['notes_append', { section: 'Engine', text: '## Engine\nMore' }, 'double it'],
      ['notes_append', { offset: 0, text: 'x' }, 'Give section'],
    ])('%s with %j is refused', async (tool, args, words) => {
      const note_id = await noteWith(CAR);
      expect(await world.mcp.fails(tool, { note_id, ...args })).toContain(words);
      expect(await world.raw.body(note_id)).toBe(CAR);
    });

    test.each([
      ['Engine', 'Oil'],
      ['Tyres', ''],
    ])('asks before %s loses its sub-sections to %j, and warns where it cannot', async (section, body) => {
      const args = { note_id: await noteWith(CAR), section, body, title: 'Van' };
      const declining = await world.open({}, { dialog: () => false });
      expect(await declining.fails('notes_update', args)).toContain('declined');
      expect(declining.questions).toEqual([expect.stringContaining(`Replace the section "${section}"`)]);
      expect(declining.questions[0]).toContain('It also sets title to "Van".');
      expect(await world.raw.body(args.note_id)).toBe(CAR);
      const { warnings } = await (await world.open({}, { dialog: undefined })).ok('notes_update', args);
      expect(warnings).toEqual([expect.stringContaining('sub-sections included')]);
      expect((await world.raw.body(args.note_id)).split('### Notes')).toHaveLength(2);
    });

    test('in a batch, each edit sees the one before, and the dry run and the question name the section', async () => {
      const mcp = await world.open();
      const before = '# To do\n- a\n\n# Done\n';
      const note_id = await noteWith(before);
      const calls = [
        { tool: 'notes_update', arguments: { note_id, section: 'To do', body: '- b\n- c' } },
        { tool: 'notes_append', arguments: { note_id, section: 'Done', text: '- a', separator: '\n' } },
      ];
      const after = '# To do\n- b\n- c\n\n# Done\n- a';
      expect((await mcp.ok('batch', { calls, dry_run: true })).records).toMatchObject([
        { diff: { body: expect.stringContaining('-- a\n+- b\n+- c') } },
      ]);
      expect(await world.raw.body(note_id)).toBe(before);
      const { change_id } = await mcp.ok('batch', { calls });
      expect(mcp.questions[0]).toContain(`Replace the section "To do" of note ${note_id} by "- b\\n- c"`);
      expect(mcp.questions[0]).toContain('section "Done"');
      expect(await world.raw.body(note_id)).toBe(after);
      expect(await mcp.ok('undo', { change_id })).toMatchObject({ complete: true });
      expect(await world.raw.body(note_id)).toBe(before);
    });

    test('a batch refuses an offset that an earlier call moves, and takes a path instead', async () => {
      const { mcp, raw } = world;
      const week = '# Mon\n## Notes\na\n# Tue\n## Notes\nb\n# Wed\n## Notes\nc\n';
      const note_id = await noteWith(week);
      // As long as a day, so that Tuesday's heading comes to lie where Wednesday's was.
      const text = 'call the vet 9h';
      const first = { tool: 'notes_append', arguments: { note_id, section: 'Notes', offset: 6, text } };
      const then = (choice) => ({
        calls: [first, { tool: 'notes_update', arguments: { note_id, body: 'C', ...choice } }],
      });
      expect(await mcp.fails('batch', then({ section: 'Notes', offset: 40 }))).toMatch(
        /bottom up.*Wed > Notes/,
      );
      expect(await raw.body(note_id)).toBe(week);
      await mcp.ok('batch', then({ section: 'wed > Notes' }));
      expect(await raw.body(note_id)).toBe(week.replace('c\n', 'C\n').replace('a\n', `a\n\n${text}\n`));
      expect((await mcp.ok('notes_get', { note_id, section: 'Tue > Notes' })).body).toBe('## Notes\nb\n');
    });

    test.each([
      ['most of its text', `# A\n# B\n${'word '.repeat(380)}`, '1900 characters'],
      ['a footnote that the rest uses', '# A\nSo[^1]\n# B\nb\n\n[^1]: Why', '"[^1]"'],
    ])('asks before a section loses %s', async (_, body, words) => {
      const mcp = await world.open();
      const { warnings } = await mcp.ok('notes_update', {
        note_id: await noteWith(body),
        section: 'B',
        body: 'x',
      });
      expect([mcp.questions, warnings]).toEqual([[expect.stringContaining(words)], [expect.any(String)]]);
    });

    test('a script edits the sections of a note that it creates, with no token asked for', async () => {
      const mcp = await world.open({}, { dialog: undefined });
      const code = `const { id } = await tools.notes_create({ title: 'New', body: '# A\\nx\\n# B\\ny\\n# C\\nz', parent_id: '${await world.raw.addFolder()}' });
        const { body } = await tools.notes_get({ note_id: id, section: 'B' });
        await tools.notes_update({ note_id: id, body });
        await tools.notes_append({ note_id: id, section: 'B', text: id, separator: ' ' });
        return id;`;
      const { result } = await mcp.ok('run_write_script', { code });
      expect(await world.raw.body(result)).toBe(`# B\ny ${result}\n`);
    });

    test('text added just where a list cuts the note is not taken for a cut', async () => {
      const body = `# A\n${'word '.repeat(399)}ends\n# B\nlast`;
      const note_id = await noteWith(body);
      await world.mcp.ok('notes_append', { note_id, section: 'A', text: 'more' });
      expect(await world.raw.body(note_id)).toBe(body.replace('ends', 'ends\n\nmore'));
    });
  });

  test.each(['ask', 'require'])(
    'emptying a short note goes ahead with a warning where no dialog can ask, under %s',
    async (setting) => {
      const mcp = await world.open({ MCP_CONFIRM_DELETES: setting }, { dialog: undefined });
      const note_id = await noteWith('word '.repeat(380));
      const { warnings } = await mcp.ok('notes_update', { note_id, body: '' });
      expect(warnings).toEqual([expect.stringContaining('about 1900 characters')]);
      expect(await world.raw.body(note_id)).toBe('');
    },
  );

  test.each([
    ['- a\n- b\n', '\n', '- a\n- b\n- c'],
    ['- a\n- b', '\n', '- a\n- b\n- c'],
    ['- a\r\n- b\r\n', '\n', '- a\r\n- b\r\n- c'],
    ['- a\n', undefined, '- a\n\n- c'],
    ['- a\n\n\n', undefined, '- a\n\n\n- c'],
    ['- a\n', '\n\n---\n', '- a\n\n---\n- c'],
  ])('appending to %j with the separator %j gives %j', async (body, separator, expected) => {
    const note_id = await noteWith(body);
    await world.mcp.ok('notes_append', { note_id, text: '- c', separator });
    expect(await world.raw.body(note_id)).toBe(expected);
  });

  describe('replacing whole words', () => {
    test.each([
      ['cat, cats, bobcat, (cat)', 'cat', 'X, cats, bobcat, (X)'],
      ['cafe cafe\u0301 cafeïne', 'cafe', 'X cafe\u0301 cafeïne'],
      ['кот котик скот', 'кот', 'X котик скот'],
    ])('in %j changes only the word %j', async (body, find, expected) => {
      const note_id = await noteWith(body);
      const expected_count = expected.split('X').length - 1;
      await world.mcp.ok('notes_replace_text', {
        note_id,
        find,
        replace: 'X',
        whole_words: true,
        expected_count,
      });
      expect(await world.raw.body(note_id)).toBe(expected);
    });

    test.each([
      [{ find: 'cat' }, 'With whole_words it occurs 2 times'],
      [{ find: 'cat', whole_words: true }, 'set expected_count to 2'],
      [{ find: 'bob', whole_words: true }, 'Without whole_words it occurs 1 time'],
      [{ find: 'Cat', whole_words: true }, 'another letter case'],
    ])('%j says what would work', async (args, words) => {
      const note_id = await noteWith('cat bobcat cat');
      expect(await world.mcp.fails('notes_replace_text', { note_id, replace: 'X', ...args })).toContain(
        words,
      );
      expect(await world.raw.body(note_id)).toBe('cat bobcat cat');
    });
  });
}

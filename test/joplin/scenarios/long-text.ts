import { describe, expect, test } from 'vitest';
import { textOf } from '../../support/client.js';
import type { World } from './world.js';

const MANUAL =
  '# Car\nintro oil\n## Engine\nChange the oil.\n```\n# no heading\n```\n### Notes\nA\n## Tyres\n### Notes\nB\n';

export function longText(world: World): void {
  const noteWith = async (body: string, values = {}) =>
    world.raw.addNote(await world.raw.addFolder(), { body, ...values });

  describe('reading part of a note', () => {
    test('one fact from 65,000 characters takes one call and under 1,000 bytes', async ({ annotate }) => {
      const filler = 'Nothing of interest happens in this sentence. '.repeat(707);
      const body = `${filler}The gate code is 4711. ${filler}`;
      const result = await world.mcp.call('notes_get', { note_id: await noteWith(body), find: 'GATE code' });
      const { passages, ...rest } = result.structuredContent;
      expect(body.length).toBeGreaterThan(65_000);
      expect(rest).toMatchObject({ partial: true, match_count: 1, total_chars: body.length });
      expect(passages[0].text).toContain('4711');
      expect(body.startsWith(passages[0].text, passages[0].offset)).toBe(true);
      expect(Buffer.byteLength(textOf(result))).toBeLessThan(1000);
      await annotate(`One fact: ${Buffer.byteLength(textOf(result))} bytes`);
    });

    test('find and section see through typography, and a miss says what to try', async () => {
      const body = 'Cafe\u0301 ﬁrst\n# Keeper’s log\nThe keeper’s “spare” key';
      const note_id = await noteWith(body);
      const read = (more) => world.mcp.ok('notes_get', { note_id, ...more });
      const find = 'keeper\'s "spare"';
      const found = await read({ find, max_chars: find.length });
      expect(found.passages).toEqual([{ offset: body.indexOf('keeper'), text: 'keeper’s “spare”' }]);
      expect(found).not.toHaveProperty('hint');
      expect((await read({ section: "Keeper's log" })).offset).toBe(body.indexOf('#'));
      expect(await read({ find: 'lamp' })).toMatchObject({
        match_count: 0,
        hint: expect.stringContaining('No match'),
      });
    });

    test('the outline has the headings and no text', async () => {
      const result = await world.mcp.ok('notes_get', { note_id: await noteWith(MANUAL), outline: true });
      expect(result.outline.map(({ level, heading }) => `${level} ${heading}`).join()).toBe(
        '1 Car,2 Engine,3 Notes,2 Tyres,3 Notes',
      );
      expect(result.partial).toBe(true);
      expect(result).not.toHaveProperty('body');
    });

    test('a section ends at the next heading of its level, and can be sliced and searched', async () => {
      const asked = { note_id: await noteWith(MANUAL), section: 'engine' };
      const [start, end] = [MANUAL.indexOf('## Engine'), MANUAL.indexOf('## Tyres')];
      const read = (more = {}) => world.mcp.ok('notes_get', { ...asked, ...more });
      expect(await read()).toMatchObject({ body: MANUAL.slice(start, end), offset: start, partial: true });
      const head = await read({ max_chars: 10 });
      const tail = await read({ offset: head.next_offset });
      expect([head.body + tail.body, tail.next_offset]).toEqual([MANUAL.slice(start, end), null]);
      expect(await read({ find: 'oil' })).toMatchObject({ match_count: 1, passages: [{ offset: start }] });
    });

    test('a heading that repeats is chosen by offset, and a missing one lists the others', async () => {
      const { mcp } = world;
      const note_id = await noteWith(MANUAL);
      const offset = MANUAL.lastIndexOf('### Notes');
      expect(await mcp.fails('notes_get', { note_id, section: 'Notes' })).toContain(`, ${offset}`);
      expect((await mcp.ok('notes_get', { note_id, section: 'Notes', offset })).body).toBe('### Notes\nB\n');
      expect(await mcp.fails('notes_get', { note_id, section: 'Brakes' })).toContain('"Tyres"');
      expect(await mcp.fails('notes_get', { note_id, offset: 9999 })).toContain('past the end');
    });

    test('slices fit a small budget even when JSON doubles their size', async () => {
      const mcp = await world.open({ JOPLIN_MAX_RESULT_CHARS: '2000' });
      const body = '"\n'.repeat(1500);
      const note_id = await noteWith(body);
      let read = '';
      for (let offset = 0; offset !== null; ) {
        const result = await mcp.call('notes_get', { note_id, offset });
        expect(textOf(result).length).toBeLessThanOrEqual(2000);
        read += result.structuredContent.body;
        offset = result.structuredContent.next_offset;
      }
      expect(read).toBe(body);
    });

    test('the token in a note comes out in no slice, and is not overwritten by its mask', async () => {
      const { mcp, raw, app } = world;
      const body = `Key: ${app.token}`;
      const note_id = await noteWith(body);
      expect((await mcp.ok('notes_get', { note_id, max_chars: 20 })).body).toBe('Key: [redacted]');
      expect(await mcp.fails('notes_update', { note_id, body: 'My key: [redacted]' })).toContain('API token');
      expect(await raw.body(note_id)).toBe(body);
    });

    test('an HTML note comes as text, marked so that nobody writes it back', async () => {
      const body = '<style>p{color:red}</style><p>Fish &amp; <b>chips</b></p>';
      const note_id = await noteWith(body, { markup_language: 2 });
      const text = await world.mcp.ok('notes_get', { note_id });
      expect(text).toMatchObject({ body: 'Fish & chips', partial: true, converted_from: 'html' });
      const source = await world.mcp.ok('notes_get', { note_id, html: true });
      expect([source.body, source.partial]).toEqual([body, undefined]);
    });
  });

  describe('writing a part back as the whole body', () => {
    const lines = (word: string, amount: number) =>
      Array.from({ length: amount }, (_, at) => `${word}-${at}\n`).join('');
    const LOG = `# Start\nshort\n# Rest\n${lines('entry', 6000)}`;

    test.each([{ section: 'Start' }, {}])(
      'after reading %j asks with the sizes, and a no keeps the note',
      async (part) => {
        const mcp = await world.open({}, { dialog: () => false });
        const note_id = await noteWith(LOG);
        const body = `${(await mcp.ok('notes_get', { note_id, ...part })).body} more`;
        expect(await mcp.fails('notes_update', { note_id, body })).toContain('declined');
        expect(mcp.questions).toEqual([
          expect.stringContaining(`from ${LOG.length} characters to ${body.length}`),
        ]);
        expect(await world.raw.body(note_id)).toBe(LOG);
      },
    );

    test.each([
      ['after a yes', () => true],
      ['without dialogs', undefined],
    ])('goes ahead %s, with a warning, and undo brings the text back', async (_, dialog) => {
      const mcp = await world.open({}, { dialog });
      const note_id = await noteWith(LOG);
      const { warnings, change_id } = await mcp.ok('notes_update', { note_id, body: 'short' });
      expect(warnings).toEqual([expect.stringMatching(`about ${LOG.length - 5} .* undo brings`)]);
      expect(await world.raw.body(note_id)).toBe('short');
      await mcp.ok('undo', { change_id });
      expect(await world.raw.body(note_id)).toBe(LOG);
    });

    test.each(['', '\nOne more line'])(
      'a body as a list cuts it, with %j after it, is refused',
      async (more) => {
        const note_id = await noteWith(LOG.slice(0, 3000));
        expect(await world.mcp.fails('notes_update', { note_id, body: LOG.slice(0, 2000) + more })).toContain(
          'where a list cuts it',
        );
        expect(await world.raw.body(note_id)).toBe(LOG.slice(0, 3000));
      },
    );

    test.each([
      ['a long note swapped for longer text', 1, LOG, lines('another', 6000)],
      ['the last third dropped', 1, LOG.slice(0, 3300), LOG.slice(0, 2200)],
      ['a small edit of a long note', 0, LOG, LOG.replace('entry-7\n', '')],
      ['a small edit of text without spaces', 0, '潮汐表'.repeat(900), `新${'潮汐表'.repeat(900)}`],
      ['a short note emptied', 1, LOG.slice(0, 1900), ''],
      ['a tiny note emptied', 1, 'PIN 4711', ' \n'],
      ['most of a short note dropped', 1, lines('entry', 100), lines('entry', 40)],
      ['a section of a tiny note', 1, MANUAL, '## Tyres\n### Notes\nB and C\n'],
      ['a tiny note reworded', 0, 'Buy milk', 'Call the vet'],
      ['a line of a short note dropped', 0, MANUAL, MANUAL.replace('Change the oil.\n', '')],
    ])('%s: %i asked, and as many warnings', async (_, amount, before, body) => {
      const mcp = await world.open();
      const note_id = await noteWith(before);
      const { warnings = [] } = await mcp.ok('notes_update', { note_id, body });
      expect([mcp.questions.length, warnings.length]).toEqual([amount, amount]);
      expect(await world.raw.body(note_id)).toBe(body);
    });
  });

  test('backlinks are the notes that link here, not those that quote the id or lie in the trash', async () => {
    const note_id = await noteWith('Target');
    const link = `[there](:/${note_id}#part)`;
    const linking = await noteWith(`See ${link}`, { title: 'Index' });
    await noteWith(`\`${link}\` and ${note_id}`);
    await world.raw.send('DELETE', `/notes/${await noteWith(link)}`);
    const { backlinks } = await world.mcp.ok('notes_get', { note_id, backlinks: true });
    expect(backlinks).toEqual([{ id: linking, title: 'Index' }]);
  });
}

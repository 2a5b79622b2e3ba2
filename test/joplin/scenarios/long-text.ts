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

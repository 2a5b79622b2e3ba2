import { describe, expect, test } from 'vitest';
import { MISSING_ID, PNG } from '../raw.js';
import { everyPage, idsOf, type World } from './world.js';

const data_base64 = PNG.toString('base64');

export function attachments(world: World): void {
  describe('attachments', () => {
    test.each([
      [{ filename: 'dot.png' }, { title: 'dot.png', mime: 'image/png' }],
      [{ filename: 'résumé 語.txt', mime: 'text/csv', title: 'Café' }, {}],
      [{ filename: 'no-extension', mime: 'image/png' }, { file_extension: 'png' }],
      [{ filename: '../a "b".x_y', mime: 'image/svg+xml' }, {}],
    ])('an upload of %j keeps its name, its type and its bytes', async (args, more) => {
      const { mcp, raw } = world;
      const result = await mcp.ok('resources_create', { ...args, data_base64 });
      const expected = { ...args, ...more, size: PNG.length };
      expect(result).toMatchObject(expected);
      expect(await raw.get('resources', result.id)).toMatchObject(expected);
      expect(await raw.bytes(result.id)).toEqual(PNG);
      const content = await mcp.ok('resources_get_content', { resource_id: result.id });
      expect(content).toMatchObject({
        id: result.id,
        filename: args.filename,
        size: PNG.length,
        data_base64,
      });
      expect(idsOf(await everyPage(mcp, 'resources_list'))).toContain(result.id);
    });

    test('text that is not base64 stores nothing', async () => {
      const before = await world.raw.list('/resources');
      const args = { filename: 'a.txt', data_base64: 'data:text/plain;base64,QQ==' };
      expect(await world.mcp.fails('resources_create', args)).toContain('base64');
      expect(await world.raw.list('/resources')).toEqual(before);
    });

    test.each([
      ['dot.png', PNG, { type: 'image', mimeType: 'image/png', data: data_base64 }],
      ['song.mp3', PNG, { type: 'audio', data: data_base64 }],
      ['a.bin', Buffer.from([0]), { type: 'resource', resource: { blob: 'AA==' } }],
      ['words.txt', 'Café 語', { type: 'text', text: 'Café 語' }],
      ['page.html', '<p>Fish &amp; chips</p>', { type: 'text', text: 'Fish & chips' }],
      ['data.json', '{"a": 1}', { type: 'text', text: '{"a": 1}' }],
    ])('%s is read as native content', async (name, content, block) => {
      const result = await world.mcp.call('resources_read', {
        resource_id: await world.raw.addFile(name, content),
      });
      expect(result.content.at(-1)).toMatchObject(block);
      expect(JSON.stringify(result.content.slice(0, -1))).toContain(name);
    });

    test('a text file over the result budget is read in slices or searched, and marked as untrusted', async () => {
      const text = `${'A line of the log.\n'.repeat(3000)}The end.`;
      const resource_id = await world.raw.addFile('log.txt', text);
      const read = async (args: object) => {
        const [head, rest] = (await world.mcp.call('resources_read', { resource_id, ...args })).content;
        return { ...JSON.parse(head.text), text: rest?.text };
      };
      const first = await read({});
      expect(first).toMatchObject({ partial: true, untrusted: true, source: 'joplin' });
      expect(first.text + (await read({ offset: first.next_offset })).text).toBe(text);
      expect((await read({ find: 'the end' })).passages).toMatchObject([
        { text: expect.stringMatching(/end\.$/) },
      ]);
    });

    test('one over MCP_MAX_ATTACHMENT_BYTES is refused, even if its recorded size is wrong', async () => {
      const mcp = await world.open({ MCP_MAX_ATTACHMENT_BYTES: '2000' });
      const resource_id = await world.raw.addFile('big.txt', 'x'.repeat(2001));
      for (const size of [2001, -1]) {
        await world.raw.send('PUT', `/resources/${resource_id}`, { size });
        for (const tool of ['resources_read', 'resources_get_content']) {
          expect(await mcp.fails(tool, { resource_id })).toContain('MAX_ATTACHMENT_BYTES');
        }
      }
    });

    test('one whose file is not there says how to get it', async () => {
      const resource_id = await world.raw.addFile('README');
      await world.raw.send('PUT', `/resources/${resource_id}`, { mime: 'text/plain' });
      expect(await world.mcp.fails('resources_read', { resource_id })).toContain('not on this device');
    });

    test('OCR text is read whole, or searched', async () => {
      const { mcp, raw } = world;
      const resource_id = await raw.addFile('scan.png', PNG);
      expect(await mcp.ok('resources_get', { resource_id })).toMatchObject({
        title: 'scan.png',
        ocr_state: 'not_run',
      });
      const ocr_text = `${'Item 1.00\n'.repeat(100)}TOTAL 100.00`;
      await raw.send('PUT', `/resources/${resource_id}`, { ocr_text, ocr_status: 2 });
      expect(await mcp.ok('resources_get', { resource_id })).toMatchObject({ ocr_text, ocr_state: 'done' });
      const found = await mcp.ok('resources_get', { resource_id, find: 'total' });
      expect(found).toMatchObject({ partial: true, passages: [{ text: expect.stringContaining('100.00') }] });
    });

    test('attaching and detaching leaves the note as it was, and the file in place', async () => {
      const { mcp, raw } = world;
      const note_id = await raw.addNote(await raw.addFolder(), { body: 'Text' });
      const resource_id = await raw.addFile('dot.png', PNG);
      await mcp.ok('notes_attach_resource', { note_id, resource_id });
      await mcp.ok('notes_attach_resource', { note_id, resource_id, embed: true, alt_text: 'a] b' });
      expect(await raw.body(note_id)).toBe(
        `Text\n\n[dot.png](:/${resource_id})\n\n![a\\] b](:/${resource_id})`,
      );
      const listed = await mcp.ok('notes_list_resources', { note_id });
      expect(listed.items).toMatchObject([{ id: resource_id, mime: 'image/png', size: PNG.length }]);
      expect((await mcp.ok('notes_detach_resource', { note_id, resource_id })).links_removed).toBe(2);
      expect((await mcp.ok('notes_detach_resource', { note_id, resource_id })).links_removed).toBe(0);
      expect(await mcp.fails('notes_attach_resource', { note_id, resource_id: MISSING_ID })).toContain(
        'not found',
      );
      expect(await raw.body(note_id)).toBe('Text');
      expect(await raw.bytes(resource_id)).toEqual(PNG);
    });
  });
}

import { describe, expect, test } from 'vitest';
import { MISSING_ID } from '../raw.js';
import type { World } from './world.js';

const PAGE = `<html><body><h1>Soup</h1><p>Add <b>salt</b>.</p><img src=":/${MISSING_ID}"></body></html>`;

export function htmlNotes(world: World): void {
  const noteWith = async (body: string) =>
    world.raw.addNote(await world.raw.addFolder(), { body, markup_language: 2 });

  describe('an HTML note', () => {
    test('refuses its text view as a body, and takes its edited source', async () => {
      const { mcp, raw } = world;
      const note_id = await noteWith(PAGE);
      const { body: view } = await mcp.ok('notes_get', { note_id });
      for (const body of [view, view.replace('salt', '<i>pepper</i>')])
        expect(await mcp.fails('notes_update', { note_id, body })).toContain('html: true');
      expect(await raw.body(note_id)).toBe(PAGE);
      const body = (await mcp.ok('notes_get', { note_id, html: true })).body.replace('salt', 'pepper');
      expect(await mcp.ok('notes_update', { note_id, body })).not.toHaveProperty('warnings');
      expect(await raw.body(note_id)).toBe(PAGE.replace('salt', 'pepper'));
    });

    test('asks before new HTML drops an image', async () => {
      const mcp = await world.open({}, { dialog: () => false });
      const note_id = await noteWith(PAGE);
      await mcp.fails('notes_update', { note_id, body: '<p>Soup. Add salt.</p>' });
      expect(mcp.questions).toEqual([expect.stringContaining('It loses 1 image.')]);
      expect(await world.raw.body(note_id)).toBe(PAGE);
    });

    test('has no sections to edit', async () => {
      const asked = { note_id: await noteWith(PAGE), section: 'Soup' };
      expect(await world.mcp.fails('notes_update', { ...asked, body: 'x' })).toContain('notes_replace_text');
      expect(await world.mcp.fails('notes_append', { ...asked, text: 'x' })).toContain('notes_replace_text');
    });

    test('gets Markdown and attachments as HTML, inside its body', async () => {
      const { mcp, raw } = world;
      const [note_id, resource_id] = [await noteWith(PAGE), await raw.addFile('a*b*.txt')];
      await mcp.ok('notes_append', { note_id, text: `**Hot** & [more](:/${note_id})` });
      const { change_id } = await mcp.ok('notes_attach_resource', { note_id, resource_id });
      const text = `<p><strong>Hot</strong> &amp; <a href=":/${note_id}">more</a></p>\n`;
      const link = `<a href=":/${resource_id}">a*b*.txt</a>\n`;
      expect(await raw.body(note_id)).toBe(PAGE.replace('</body>', `${text}${link}</body>`));
      await mcp.ok('undo', { change_id });
      expect(await raw.body(note_id)).toBe(PAGE.replace('</body>', `${text}</body>`));
    });
  });
}

import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Session } from '../../support/client.js';
import { completions, JOBS, pickByTitle, promptTexts } from '../../support/menu.js';
import { MISSING_ID, PNG, type RawApi, unique } from '../raw.js';
import type { World } from './world.js';

export const noteUri = (id: string) => `joplin-note://${id}`;
export const FAST_POLL = { MCP_EVENTS_POLL_SECONDS: '0.5' };

/**
 * Listens to notes. `settle` edits `marker` until that is heard twice, by when every earlier change has been
 * delivered; it returns what was heard of the other notes, and forgets it.
 */
export async function listenTo(session: Session, raw: RawApi, marker: string, ids: string[]) {
  const heard: string[] = [];
  session.client.setNotificationHandler('notifications/resources/updated', ({ params }) => {
    heard.push(params.uri);
  });
  const subscription = await session.client.listen({ resourceSubscriptions: [marker, ...ids].map(noteUri) });
  onTestFinished(() => subscription.close());
  async function settle() {
    await vi.waitUntil(
      async () => {
        if (heard.filter((uri) => uri === noteUri(marker)).length >= 2) return true;
        await raw.send('PUT', `/notes/${marker}`, { title: unique('tick') });
      },
      { timeout: 60_000, interval: 250 },
    );
    return heard.splice(0).filter((uri) => uri !== noteUri(marker));
  }
  await settle();
  return settle;
}

export function mcpResources(world: World): void {
  const read = async (uri: string) => (await world.mcp.client.readResource({ uri })).contents[0];

  describe('MCP resources', () => {
    test('give a note, the tree or a part of it, and the bytes of an attachment', async () => {
      const { raw } = world;
      const title = unique('Book');
      const root = await raw.addFolder(title);
      const child = await raw.addFolder('Child', root);
      const tree = { id: root, title, children: [{ id: child, title: 'Child', children: [] }] };
      const note = await raw.addNote(child, { title: 'Plan', body: 'Text 語' });
      expect(await read(noteUri(note))).toMatchObject({
        mimeType: 'text/markdown',
        text: '# Plan\n\nText 語',
      });
      expect(JSON.parse((await read('joplin-folders://tree')).text)).toContainEqual(tree);
      expect(JSON.parse((await read(`joplin-folders://tree?root_id=${root}`)).text)).toEqual([tree]);
      expect(await read(`joplin-resource://${await raw.addFile('dot.png', PNG)}`)).toMatchObject({
        mimeType: 'image/png',
        blob: PNG.toString('base64'),
      });
    });

    test('list the recent notes, and an older one is picked by its title', async () => {
      const folder = await world.raw.addFolder();
      const add = (title: string) => world.raw.addNote(folder, { title });
      await pickByTitle(world.mcp, noteUri('{note_id}'), unique('word'), add);
    });

    test('and prompts show a confined server nothing from outside', async () => {
      const { raw } = world;
      const word = unique('word');
      const [inside, outside] = [await raw.addFolder(`${word} in`), await raw.addFolder(`${word} out`)];
      const note = await raw.addNote(inside, { title: word });
      await raw.addNote(outside, { title: word });
      const confined = await world.open({ JOPLIN_NOTEBOOKS: inside });
      const { resources } = await confined.client.listResources();
      expect(resources.map(({ uri }) => uri)).toEqual(['joplin-folders://tree', noteUri(note)]);
      const notes = { type: 'ref/resource', uri: noteUri('{note_id}') };
      expect(await completions(confined, notes, 'note_id', word)).toEqual([`${word} (id ${note})`]);
      const inbox = { type: 'ref/prompt', name: 'file_inbox' };
      expect(await completions(confined, inbox, 'notebook', word)).toEqual([`${word} in`]);
      expect(Object.keys(await promptTexts(confined))).toEqual(JOBS);
    });

    test.each([
      [noteUri(MISSING_ID), 'not found'],
      [noteUri(`${MISSING_ID}%2Ftags`), 'must end in an id'],
      [`joplin-resource://${MISSING_ID}`, 'not found'],
      [`joplin-folders://tree?root_id=${MISSING_ID}`, 'not found'],
    ])('%s is an error', async (uri, words) => {
      await expect(read(uri)).rejects.toThrow(words);
    });

    test.each(['stdio', 'http'] as const)(
      'a listener over %s hears of edits and deletes made elsewhere, even among many changes',
      async (transport) => {
        const { raw } = world;
        const folder = await raw.addFolder();
        const ids = await Promise.all(Array.from({ length: 4 }, () => raw.addNote(folder)));
        const [marker, edited, erased] = ids;
        const settle = await listenTo(await world.open(FAST_POLL, { transport }), raw, marker, ids.slice(1));
        await Promise.all(Array.from({ length: 120 }, () => raw.addNote(folder)));
        await raw.send('PUT', `/notes/${edited}`, { body: 'New' });
        await raw.send('DELETE', `/notes/${erased}?permanent=1`);
        expect(await settle()).toEqual([edited, erased].map(noteUri));
      },
    );
  });
}

// Notes whose text cannot be searched. They bear on every attachment, so they get a Joplin of their own.
import { describe, expect, onTestFinished, test } from 'vitest';
import { type App, createWorld, idsOf } from './world.js';

export interface SealingApp extends App {
  /** Sets columns that the API does not let anybody write. */
  store(table: 'note' | 'resource', id: string, columns: Record<string, string | number>): Promise<void>;
  /** Adds the columns of a Joplin that can lock notes. */
  allowLocks(): Promise<void>;
  /** Enters a note in the index of an attachment's notes. */
  associate(resourceId: string, noteId: string): Promise<void>;
}

const UPLOAD = { filename: 'new.txt', data_base64: 'QQ==' };

export function sealedNotes(app: () => SealingApp): void {
  const world = createWorld(app);

  async function addSealed(book: string, columns: Record<string, string | number>) {
    const id = await world.raw.addNote(book, { title: 'Sealed' });
    await app().store('note', id, columns);
    onTestFinished(() => world.raw.send('DELETE', `/notes/${id}?permanent=1`));
    return id;
  }

  describe('while a note is still encrypted', () => {
    test('no attachment is called unused', async () => {
      const { raw, mcp } = world;
      const resource_id = await raw.addFile();
      await addSealed(await raw.addFolder(), { encryption_applied: 1, updated_time: 1 });
      const doubt = expect.stringContaining('still encrypted');
      expect(await mcp.ok('resources_get', { resource_id })).toMatchObject({
        notes: [],
        notes_incomplete: doubt,
      });
      expect((await mcp.ok('resources_delete', { resource_id })).warnings).toEqual([doubt]);
      expect(mcp.questions.at(-1)).toEqual(doubt);
    });

    test('a list marks it, and a search that finds nothing says so', async () => {
      const { raw, mcp } = world;
      const parent_id = await raw.addFolder();
      const blank = await raw.addNote(parent_id, { title: '', body: '' });
      const sealed = await addSealed(parent_id, { encryption_applied: 1, title: '' });
      expect((await mcp.ok('notes_list', { parent_id, fields: 'title' })).items).toEqual([
        { id: blank, title: '' },
        { id: sealed, title: '', encrypted: true },
      ]);
      expect((await mcp.ok('search', { query: '/nowhere' })).hint).toContain('still encrypted');
    });

    test('undo keeps an upload, unless the note is older than that', async () => {
      const { raw, mcp } = world;
      const { id } = await mcp.ok('resources_create', UPLOAD);
      const note = await addSealed(await raw.addFolder(), { encryption_applied: 1 });
      expect((await mcp.ok('undo')).skipped).toMatchObject([
        { reason: expect.stringContaining('encrypted') },
      ]);
      expect(await raw.get('resources', id)).toBeDefined();
      await app().store('note', note, { updated_time: Date.now() - 3600_000 });
      expect((await mcp.ok('undo')).complete).toBe(true);
      expect(await raw.get('resources', id)).toBeUndefined();
    });

    test('a confined server leaves alone what a note outside may use, and can still attach an upload', async () => {
      const { raw } = world;
      const [inside, unlinked, linked] = [await raw.addFolder(), await raw.addFile(), await raw.addFile()];
      const note_id = await raw.addNote(inside, { body: `[a](:/${linked})` });
      const sealed = await addSealed(await raw.addFolder(), { encryption_applied: 1 });
      const mcp = await world.open({ JOPLIN_NOTEBOOKS: inside });
      expect(await mcp.fails('resources_read', { resource_id: unlinked })).toContain('not found');
      for (const resource_id of [unlinked, linked]) {
        expect(await mcp.fails('resources_delete', { resource_id })).toContain('still encrypted');
        expect(await raw.get('resources', resource_id)).toBeDefined();
      }
      await app().store('note', sealed, { updated_time: Date.now() - 3600_000 });
      const { id } = await mcp.ok('resources_create', UPLOAD);
      await mcp.ok('notes_attach_resource', { note_id, resource_id: id });
      expect(await raw.body(note_id)).toContain(id);
    });

    test('an attachment that it may use is not deleted from under a read-only notebook', async () => {
      const [book, resource_id] = [await world.raw.addFolder(), await world.raw.addFile()];
      await addSealed(book, { encryption_applied: 1 });
      const mcp = await world.open({ JOPLIN_READ_ONLY_NOTEBOOKS: book });
      expect(await mcp.fails('resources_delete', { resource_id })).toContain('still encrypted');
      expect(await world.raw.get('resources', resource_id)).toBeDefined();
    });

    test('an attachment that is itself still encrypted is not promised back', async () => {
      const resource_id = await world.raw.addFile();
      await app().store('resource', resource_id, { encryption_blob_encrypted: 1 });
      expect((await world.mcp.ok('resources_delete', { resource_id })).cannot_undo).toContain(
        'still encrypted',
      );
    });
  });

  describe('a locked note', () => {
    async function addLocked(book: string, ...linked: string[]) {
      await app().allowLocks();
      return addSealed(book, { is_locked: 1, body: 'JLD01000022', extracted_resource_ids: linked.join() });
    }

    test('counts as using its attachments, and as linking to its notes', async () => {
      const { raw, mcp } = world;
      const [book, other, unused] = [await raw.addFolder(), await raw.addFile(), await raw.addFile()];
      const { id: resource_id } = await mcp.ok('resources_create', UPLOAD);
      const note_id = await raw.addNote(book);
      const id = await addLocked(book, other, resource_id, note_id);

      expect((await mcp.ok('undo')).skipped).toMatchObject([
        { reason: expect.stringContaining('has 1 note') },
      ]);
      expect((await mcp.ok('resources_get', { resource_id })).notes).toEqual([
        { id, title: 'Sealed', locked: true },
      ]);
      expect((await mcp.ok('resources_get', { resource_id: unused })).notes).toEqual([]);
      await mcp.ok('notes_delete', { note_id });
      expect(mcp.questions.at(-1)).toContain('1 other note has 1 link to it.');
      const calls = [unused, resource_id].map((id) => ({
        tool: 'resources_delete',
        arguments: { resource_id: id },
      }));
      await mcp.ok('batch', { calls });
      expect(mcp.questions.at(-1)).toContain(
        `found in 1 note.\nA locked note uses the attachment ${resource_id}.`,
      );
    });

    test('keeps its attachments on its own side of JOPLIN_NOTEBOOKS', async () => {
      const { raw } = world;
      const [inside, own, foreign] = [await raw.addFolder(), await raw.addFile(), await raw.addFile()];
      await addLocked(inside, own);
      await addLocked(await raw.addFolder(), foreign);
      const mcp = await world.open({ JOPLIN_NOTEBOOKS: inside });
      expect(idsOf((await mcp.ok('resources_list')).items)).toEqual([own]);
      expect((await mcp.ok('resources_get', { resource_id: own })).note_count).toBe(1);
      expect(await mcp.fails('resources_get', { resource_id: foreign })).toContain('not found');
      expect(await mcp.fails('resources_delete', { resource_id: foreign })).toContain('outside');
      expect(await raw.get('resources', foreign)).toBeDefined();
    });

    test("is found in Joplin's index too, whose stale entries for other notes do not count", async () => {
      const { raw, mcp } = world;
      const [book, resource_id] = [await raw.addFolder(), await raw.addFile()];
      const id = await addLocked(book);
      for (const note of [id, await raw.addNote(book)]) await app().associate(resource_id, note);
      expect(idsOf((await mcp.ok('resources_get', { resource_id })).notes)).toEqual([id]);
    });
  });
}

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startFaultProxy } from '../../every-app/fault-proxy.js';
import { PNG, unique } from '../raw.js';
import { scratchFolder, times, type World } from './world.js';

const KEPT = ['id', 'title', 'filename', 'mime', 'size', 'user_created_time', 'ocr_text', 'ocr_status'];
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, index) => index));
const hashOf = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
const deleting = (ids: string[]) => ({
  calls: ids.map((resource_id) => ({ tool: 'resources_delete', arguments: { resource_id } })),
});

export function deletedAttachments(world: World): void {
  async function stored(id: string) {
    const record = await world.raw.get('resources', id);
    const fields = record && Object.fromEntries(KEPT.map((name) => [name, record[name]]));
    return record && { ...fields, bytes: hashOf(await world.raw.bytes(id)) };
  }

  function addWithId(props: { id: string; title: string }, content: string) {
    const form = new FormData();
    form.set('data', new Blob([content]), 'other.txt');
    form.set('props', JSON.stringify(props));
    return world.raw.send('POST', '/resources', form);
  }

  /** A server with a history of its own. */
  async function open(env = {}, options = {}) {
    const folder = scratchFolder();
    const mcp = await world.open({ JOPLIN_JOURNAL_DIR: folder, ...env }, options);
    const files = () =>
      fs
        .readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .flatMap((name) => (name.endsWith('.file') ? join(folder, name) : []));
    return { mcp, files };
  }

  async function openBehindProxy(options = {}) {
    const proxy = await startFaultProxy(world.app);
    onTestFinished(() => proxy.close());
    const strike = (fault?: string, chooses = (_request) => false) =>
      Object.assign(proxy.state, { seen: [], struck: undefined, fault, chooses });
    return { proxy, strike, ...(await open({ JOPLIN_URL: proxy.url }, options)) };
  }

  describe('a deleted attachment', () => {
    test('comes back under its id with its details and bytes, so that links work again', async () => {
      const [{ raw }, { mcp, files }] = [world, await open()];
      const [resource_id, folder] = [await raw.addFile('scan.png', EVERY_BYTE), await raw.addFolder()];
      await raw.send('PUT', `/resources/${resource_id}`, {
        ...{ title: 'Café 語', filename: 'Lease.webp', mime: 'image/webp', user_created_time: 1e12 },
        ...{ ocr_text: 'TOTAL 100', ocr_status: 2 },
      });
      const body = `[file](:/${resource_id})`;
      const note_id = await raw.addNote(folder, { body });
      await raw.send('DELETE', `/notes/${await raw.addNote(folder, { body })}`);
      const before = await stored(resource_id);

      const { change_id, ...result } = await mcp.ok('resources_delete', { resource_id });
      expect(result).toMatchObject({ deleted: true, id: resource_id });
      expect(result).not.toHaveProperty('cannot_undo');
      expect(mcp.questions.at(-1)).toMatch(/2 notes.*This can be undone/s);
      expect(await stored(resource_id)).toBeUndefined();
      expect(files().map((file) => [fs.readFileSync(file), fs.statSync(file).mode & 0o077])).toEqual([
        [EVERY_BYTE, 0],
      ]);
      const shown = [await mcp.ok('get_change', { change_id }), await mcp.ok('undo', { dry_run: true })];
      expect(shown[0].records).toMatchObject([{ id: resource_id, name: 'Café 語' }]);
      expect(JSON.stringify(shown)).not.toContain(EVERY_BYTE.toString('base64').slice(0, 24));

      const undone = await mcp.ok('undo');
      expect(undone).toMatchObject({ complete: true, reverted: 1 });
      expect(undone).not.toHaveProperty('new_ids');
      expect(await stored(resource_id)).toEqual(before);
      expect(await raw.list(`/notes/${note_id}/resources`, 'id')).toEqual([{ id: resource_id }]);
      expect(files()).toEqual([]);
      expect(await mcp.fails('undo', { change_id })).toContain('already been undone');
    });

    test.each([
      ['README', 'No extension'],
      ['empty.txt', ''],
      ['page.html', '<!doctype html><form>Sign in</form>'],
      ['data.json', '{ "error": "cut'],
    ])('such as %s comes back as it was', async (name, content) => {
      const resource_id = await world.raw.addFile(name, content);
      const before = await stored(resource_id);
      await world.mcp.ok('resources_delete', { resource_id });
      expect((await world.mcp.ok('undo')).complete).toBe(true);
      expect(await stored(resource_id)).toEqual(before);
    });

    test('comes back from a batch and from a script, and an undone upload can be redone', async () => {
      const { raw, mcp } = world;
      const ids = await times(3, (index) => raw.addFile(`${index}.txt`, `File ${index}`));
      const before = await Promise.all(ids.map(stored));
      const code = `for (const resource_id of ${JSON.stringify(ids)}) await tools.resources_delete({ resource_id });
        const { id } = await tools.resources_create({ filename: 'brief.txt', data_base64: 'QQ==' });
        await tools.resources_delete({ resource_id: id });`;
      const all = await raw.list('/resources');
      for (const [tool, args] of Object.entries({ batch: deleting(ids), run_write_script: { code } })) {
        await mcp.ok(tool, args);
        expect(mcp.questions.at(-1)).toContain('This can be undone');
        expect(await Promise.all(ids.map(stored))).toEqual([undefined, undefined, undefined]);
        expect(await mcp.ok('undo')).toMatchObject({ complete: true });
        expect(await Promise.all(ids.map(stored))).toEqual(before);
        expect(await raw.list('/resources')).toEqual(all);
      }
      const { id } = await mcp.ok('resources_create', {
        filename: 'a.png',
        data_base64: PNG.toString('base64'),
      });
      const uploaded = await stored(id);
      const { change_id } = await mcp.ok('undo');
      expect(await stored(id)).toBeUndefined();
      await mcp.ok('undo', { change_id });
      expect(await stored(id)).toEqual(uploaded);
    });

    test('comes back under JOPLIN_NOTEBOOKS, unless a note outside has come to link to it', async () => {
      const { raw } = world;
      const [inside, resource_id] = [await raw.addFolder(), await raw.addFile()];
      const body = `[file](:/${resource_id})`;
      await raw.addNote(inside, { body });
      const [before, { mcp }] = [await stored(resource_id), await open({ JOPLIN_NOTEBOOKS: inside })];
      await mcp.ok('resources_delete', { resource_id });
      expect((await mcp.ok('undo')).complete).toBe(true);
      expect(await stored(resource_id)).toEqual(before);
      await mcp.ok('resources_delete', { resource_id });
      await raw.addNote(await raw.addFolder(), { body });
      expect(await mcp.fails('undo')).toContain('outside JOPLIN_NOTEBOOKS');
      expect(await stored(resource_id)).toBeUndefined();
    });

    test('says beforehand that it cannot be undone when it is too large, absent, or holds the token', async () => {
      const [{ raw, app }, { mcp, files }] = [world, await open()];
      const large = Buffer.alloc(20_000_001);
      const [honest, lying] = await times(2, () => raw.addFile('large.bin', large));
      await raw.send('PUT', `/resources/${lying}`, { size: -1 });
      const absent = await raw.addFile('README');
      await raw.send('PUT', `/resources/${absent}`, { mime: 'text/plain' });
      for (const [resource_id, reason] of [
        [honest, 'The file has 20.1 MB, and the history keeps files of up to 20 MB.'],
        [lying, 'The file has over 20 MB'],
        [absent, 'does not give out the file'],
        [await raw.addFile('keys.txt', `token=${app.token}`), 'holds a credential'],
      ]) {
        const result = await mcp.ok('resources_delete', { resource_id });
        expect(mcp.questions.at(-1)).toContain(`This cannot be undone. ${result.cannot_undo}`);
        expect(result.cannot_undo).toContain(reason);
        expect(await raw.get('resources', resource_id)).toBeUndefined();
      }
      expect(files()).toEqual([]);
    });

    test('is promised only the room that the history has, which drops nothing of the last day', async () => {
      const [{ raw }, { mcp, files }] = [world, await open()];
      await mcp.ok('resources_delete', { resource_id: await raw.addFile() });
      fs.truncateSync(files()[0], 79_700_000);
      const ids = await times(4, (index) => raw.addFile('large.bin', Buffer.alloc(120_000, index)));
      const first = await stored(ids[0]);

      const { change_id, cannot_undo } = await mcp.ok('batch', deleting(ids.slice(0, 3)));
      expect(mcp.questions.at(-1)).toContain(
        `only in part: not for 1 attachment (${ids[2]}). The history has no room`,
      );
      expect(cannot_undo).toContain('1 of its 3 writes');
      expect((await mcp.ok('resources_delete', { resource_id: ids[3] })).cannot_undo).toContain('no room');
      expect(files()).toHaveLength(3);

      expect(await mcp.ok('undo', { change_id, only: [ids[0]] })).toMatchObject({ reverted: 1 });
      expect(await stored(ids[0])).toEqual(first);
      expect(await mcp.ok('resources_delete', { resource_id: ids[0] })).not.toHaveProperty('cannot_undo');
    });

    test('that the app gives back with other bytes is not reported as restored', async () => {
      const resource_id = await world.raw.addFile('a.txt', 'right');
      const { mcp, files } = await open();
      await mcp.ok('resources_delete', { resource_id });
      await addWithId({ id: resource_id, title: 'a.txt' }, 'wrong');
      expect(await mcp.ok('undo')).toMatchObject({
        complete: false,
        not_restored: [{ id: resource_id, reason: expect.stringContaining('not the one that was kept') }],
      });
      expect(files()).toHaveLength(1);
    });

    test('is not deleted when its download fails, before the question or after it', async () => {
      const resource_id = await world.raw.addFile();
      const { mcp, strike, files } = await openBehindProxy();
      // The question, the plan after the answer and the write each download it.
      for (const nth of [0, 1, 2]) {
        let seen = 0;
        strike('a reply cut short', ({ path }) => path.includes('/file') && seen++ === nth);
        expect(await mcp.fails('resources_delete', { resource_id })).toContain('so it was not deleted');
      }
      expect(mcp.questions).toHaveLength(2);
      expect(await stored(resource_id)).toBeDefined();
      expect([files(), (await mcp.ok('list_changes')).changes]).toEqual([[], []]);
    });

    test.each([
      ['DELETE', 'reset after the app'],
      ['POST', 'reset before the app'],
      ['POST', 'reset after the app'],
      ['PUT', 'reset before the app'],
      ['PUT', 'reset after the app'],
    ])('comes back once, though a %s meets a %s', async (lost, fault) => {
      const [{ raw }, name] = [world, `${unique('file')}.txt`];
      const resource_id = await raw.addFile(name);
      await raw.send('PUT', `/resources/${resource_id}`, { filename: 'kept.txt' });
      const before = await stored(resource_id);
      const { mcp, strike } = await openBehindProxy();
      strike(fault, ({ method }) => method === lost);
      if (lost !== 'DELETE') await mcp.ok('resources_delete', { resource_id });
      const broken = lost === 'DELETE' ? mcp.fails('resources_delete', { resource_id }) : mcp.fails('undo');
      expect(await broken).toContain('Outcome unknown');
      strike();
      expect((await mcp.ok('undo')).complete).toBe(true);
      expect(await stored(resource_id)).toEqual(before);
      expect((await raw.list('/resources')).filter(({ title }) => title === name)).toHaveLength(1);
    });

    test('does not overwrite another that has taken its id', async () => {
      const { raw, mcp } = world;
      const resource_id = await raw.addFile();
      await mcp.ok('resources_delete', { resource_id });
      await addWithId({ id: resource_id, title: 'Other' }, 'other');
      const other = await stored(resource_id);
      expect(await mcp.ok('undo')).toMatchObject({
        complete: false,
        skipped: [{ id: resource_id, reason: expect.stringContaining('Another attachment') }],
      });
      expect(await stored(resource_id)).toEqual(other);
    });

    test('whose copy is damaged or missing says so, and nothing is uploaded', async () => {
      const [resource_id, { mcp, files }] = [await world.raw.addFile('a.txt', 'right'), await open()];
      await mcp.ok('resources_delete', { resource_id });
      fs.writeFileSync(files()[0], 'wrong');
      expect(await mcp.ok('undo')).toMatchObject({
        complete: false,
        skipped: [{ id: resource_id, reason: expect.stringContaining('damaged') }],
      });
      fs.rmSync(files()[0]);
      expect((await mcp.ok('list_changes')).changes).toMatchObject([{ state: 'cannot be undone' }]);
      expect(await mcp.fails('undo')).toContain('no longer holds');
      expect(await stored(resource_id)).toBeUndefined();
    });
  });
}

import { EventEmitter, once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../support/loopback.js';
import { MISSING_ID, unique } from '../raw.js';
import { idsOf, times, type World } from './world.js';

export function requests(world: World): void {
  /** A server whose requests are counted, and wait for `gate`. */
  async function watched(gate?: Promise<unknown>) {
    const methods: string[] = [];
    const relay = await listen(async (incoming, outgoing) => {
      const { method = '', url, headers } = incoming;
      methods.push(method);
      await gate;
      const onward = request(world.app.url + url, { method, headers, agent: false }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode ?? 500, reply.headers)),
      );
      incoming.pipe(onward.on('error', () => outgoing.destroy()));
    });
    onTestFinished(relay.close);
    return { methods, mcp: await world.open({ JOPLIN_URL: relay.url }) };
  }

  describe('the requests of a bulk change', () => {
    test('tagging takes one write for each note, and no more reads for more notes', async () => {
      const { raw } = world;
      const { mcp, methods } = await watched();
      const [parent_id, tag] = [await raw.addFolder(), await raw.addTag()];
      const reads = [];
      for (const amount of [20, 40]) {
        await times(20, () => raw.addNote(parent_id));
        methods.length = 0;
        expect(await mcp.ok('notes_bulk_update', { parent_id, add_tags: [tag] })).toMatchObject({
          matched: amount,
        });
        expect(methods.filter((method) => method !== 'GET')).toHaveLength(20);
        reads.push(methods.length - 20);
      }
      expect(await raw.list(`/tags/${tag}/notes`)).toHaveLength(40);
      expect(reads[1]).toBe(reads[0]);
    }, 600_000);

    test('a hundred notes that are chosen by id are not read one by one, and none is mistaken', async () => {
      const { raw } = world;
      const { mcp, methods } = await watched();
      const [from, to] = [await raw.addFolder(), await raw.addFolder()];
      const [moving, trashed] = await times(2, () => raw.addNote(from));
      const there = await times(98, () => raw.addNote(to));
      await raw.send('DELETE', `/notes/${trashed}`);
      const note_ids = [moving, trashed, MISSING_ID, ...there];
      expect(await mcp.ok('notes_bulk_update', { note_ids, move_to: to })).toMatchObject({
        updated: 1,
        unchanged: 98,
        not_found: [MISSING_ID],
        in_trash: [trashed],
      });
      expect((await raw.get('notes', moving)).parent_id).toBe(to);
      expect(methods.length).toBeLessThan(100);
    }, 600_000);

    test('progress comes while the plan still waits for its first read', async () => {
      const { raw } = world;
      const parent_id = await raw.addFolder();
      const [note, tag] = [await raw.addNote(parent_id), await raw.addTag(unique('tag'))];
      const client = new EventEmitter();
      const { mcp } = await watched(once(client, 'progress'));
      const onprogress = () => client.emit('progress');
      const result = await mcp.call('notes_bulk_update', { parent_id, add_tags: [tag] }, { onprogress });
      expect(result.structuredContent).toMatchObject({ updated: 1 });
      expect(idsOf(await raw.list(`/tags/${tag}/notes`))).toEqual([note]);
    });
  });
}

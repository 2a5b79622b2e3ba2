// A batch and its undo, struck at each of their writes.
import { describe, expect, it, vi } from 'vitest';
import { stage } from '../changes/stage.js';
import { textOf } from '../support/client.js';
import { FAULTS } from './fault-proxy.js';

/** An edit, a second edit of that record that needs a new tag, and a delete. */
const BATCHES = {
  joplin: [
    ['notes_append', { note_id: 'a0'.padEnd(32, 'f'), text: 'More' }],
    ['notes_bulk_update', { note_ids: ['a0'.padEnd(32, 'f')], add_tags: ['green'] }],
    ['tags_delete', { tag_id: 'blue' }],
    ['notes_delete', { note_id: 'a1'.padEnd(32, 'f') }],
  ],
  linkding: [
    ['linkding_update_bookmark', { id: 1, notes: 'One\nMore' }],
    ['linkding_bulk_update', { ids: [1], add_tags: ['green'] }],
    ['linkding_delete_bundle', { id: 1 }],
    ['linkding_delete_bookmark', { id: 2 }],
  ],
  linkwarden: [
    ['update_link', { link_id: 1, name: 'Renamed' }],
    ['retag_links', { link_ids: [1], add_tags: ['new'] }],
    ['delete_link', { link_id: 2 }],
  ],
};
const KILLS = { 'a kill before the app': 'hang', 'a kill after the app': 'hang after the app' };

describe.each(Object.keys(BATCHES))('a batch on %s', (name) => {
  it.concurrent.for([...Object.keys(FAULTS), ...Object.keys(KILLS)])(
    'and its undo go through %s, at each write',
    { timeout: 600_000 },
    async (fault, { onTestFinished }) => {
      const scene = await stage(name, onTestFinished);
      const { app, proxy } = scene;
      const sound = await scene.start();
      // Only a hang needs a short timeout, and on a busy machine that can hit any request.
      const env = fault.startsWith('hang') ? { [`${app.prefix}_TIMEOUT_MS`]: '700' } : {};
      let faulty = await scene.start(env);
      const start = scene.contents(true);
      const writesSeen = () => proxy.state.seen.filter(({ method }) => method !== 'GET');
      const isBack = async () => {
        proxy.arm();
        const result = await sound.write(app.undo);
        expect(result.isError && !/no change to undo/.test(textOf(result)), textOf(result)).toBeFalsy();
        expect(scene.contents(true), textOf(result)).toEqual(start);
        expect(textOf(result), textOf(result)).not.toContain('"complete":false');
        // Whatever happened, the change is now out of the way.
        expect(await sound.fails(app.undo, app.consent)).toContain('no change to undo');
      };

      /** False when there is no such request to strike, and undefined when the call timed out before it. */
      async function struck(send, kind, nth) {
        const before = scene.writes().length;
        proxy.arm(KILLS[fault] ?? fault, kind, nth);
        let result;
        const sending = send(faulty).then(
          (value) => (result = value),
          () => undefined,
        );
        const hasArrived = () =>
          proxy.state.struck && (fault !== 'a kill after the app' || scene.writes().length > before + nth);
        if (fault in KILLS)
          await vi.waitUntil(() => result || hasArrived(), { timeout: 60_000, interval: 5 });
        if (fault in KILLS && !result) {
          process.kill(faulty.pid, 'SIGKILL');
          await sending;
          faulty = await scene.start(env);
          return true;
        }
        await sending;
        const about = `${proxy.state.struck?.key}: ${textOf(result)}`;
        expect(JSON.stringify(result) + faulty.stderr(), about).not.toContain(scene.standIn.token);
        const sent = writesSeen().map(({ key }) => key);
        expect(sent, about).toEqual([...new Set(sent)]);
        if (!proxy.state.struck) return /did not answer within/.test(textOf(result)) ? undefined : false;
        expect(result.isError || result.structuredContent.failures?.length > 0, about).toBe(true);
        expect(textOf(result), about).not.toContain('"complete":true');
        return true;
      }

      const batch = (session) => session.batch(BATCHES[name]);
      const undo = async (session) => session.write(app.undo);
      for (const send of [batch, undo]) {
        const strike = async (kind, nth, tries = 5) => {
          await scene.reset();
          proxy.arm();
          if (send === undo) await batch(sound);
          const wasStruck = await struck(send, kind, nth);
          await isBack();
          if (wasStruck !== undefined) return wasStruck;
          expect(tries, 'The machine is too busy for the short timeout').toBeGreaterThan(1);
          return strike(kind, nth, tries - 1);
        };
        let nth = 0;
        while (await strike('write', nth)) nth++;
        expect(nth).toBeGreaterThanOrEqual(BATCHES[name].length);
        if (!(fault in KILLS)) expect(await strike('read', 0)).toBe(true);
      }
    },
  );
});

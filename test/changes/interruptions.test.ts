import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, vi } from 'vitest';
import { fieldsOf } from '../every-app/apps.js';
import { textOf } from '../support/client.js';
import { stage } from './stage.js';

const DAY = 24 * 3600_000;
const PATIENTLY = { timeout: 60_000, interval: 5 };
const manyLinks = ({ standIn }, length) =>
  Array.from(
    { length },
    (_, index) => standIn.state.addLink({ name: `Link ${index}`, url: `http://127.0.0.1:9/${index}` }).id,
  );

async function withMishaps(scene, first) {
  const file = join(scene.folder, 'mishaps.json');
  const set = (mishaps) => fs.writeFileSync(file, JSON.stringify(mishaps));
  set(first);
  const env = {
    MISHAPS: file,
    NODE_OPTIONS: `--require "${fileURLToPath(new URL('mishaps.cjs', import.meta.url))}"`,
  };
  return { set, start: () => scene.start(env) };
}

it('a write that lands after its undo can still be undone', async ({ onTestFinished }) => {
  const scene = await stage('linkwarden', onTestFinished);
  const session = await scene.start();
  const link = scene.standIn.state.links.get(1);
  scene.proxy.arm('502', 'write', 0);
  expect(textOf(await session.write('update_link', { link_id: 1, name: 'Late' }))).toContain(
    'Outcome unknown',
  );
  scene.proxy.arm();
  expect(await session.undo()).toMatchObject({
    reverted: 0,
    note: expect.stringContaining('undo this change again'),
  });
  expect(await session.changes()).toMatchObject([{ state: 'can be undone', outcome_unknown: true }]);
  link.name = 'Late';
  expect(await session.undo()).toMatchObject({ complete: true, reverted: 1 });
  expect(link.name).toBe('Page red');
});

it('a delete that was repeated after a lost reply brings back one copy', async ({ onTestFinished }) => {
  const scene = await stage('linkwarden', onTestFinished);
  const session = await scene.start();
  const start = scene.contents();
  scene.proxy.arm('502', 'write', 0);
  await session.write('delete_link', { link_id: 1 });
  scene.proxy.arm();
  await session.write('delete_link', { link_id: 1 });
  expect([await session.undo(), await session.undo()]).toMatchObject([{ reverted: 1 }, { reverted: 0 }]);
  expect(scene.contents()).toEqual(start);
});

it('a create whose reply was lost is named as unknown, and then out of the way', async ({
  onTestFinished,
}) => {
  const scene = await stage('linkwarden', onTestFinished);
  const session = await scene.start();
  const earlier = fieldsOf(await session.write('update_link', { link_id: 1, name: 'One' }));
  scene.proxy.arm('reset after the app', 'write', 0);
  await session.write('create_link', { url: 'http://127.0.0.1:9/new', collection_id: 2 });
  expect(await session.undo()).toMatchObject({
    complete: false,
    skipped: [{ reason: expect.stringContaining('by hand') }],
  });
  expect(await session.undo()).toMatchObject({ undid: earlier.change_id, complete: true });
});

it('a client that quits during a bulk delete begins no more records, and all can be undone', async ({
  onTestFinished,
}) => {
  const scene = await stage('linkwarden', onTestFinished);
  const link_ids = manyLinks(scene, 200);
  const start = scene.contents();
  const leaving = await scene.start();
  const lost = leaving.write('bulk_delete_links', { link_ids }).catch(() => undefined);
  await vi.waitUntil(() => scene.writes().length > 2, PATIENTLY);
  await Promise.all([leaving.close(), lost]);
  const deleted = scene.writes().length;
  const next = await scene.start();
  expect(deleted).toBeLessThan(150);
  expect(await next.changes()).toMatchObject([{ records: deleted, stopped: { left: 200 - deleted } }]);
  expect(await next.undo()).toMatchObject({ complete: true, reverted: deleted });
  expect(scene.contents()).toEqual(start);
});

it('a cancelled batch is marked as stopped, with what is left', async ({ onTestFinished }) => {
  const scene = await stage('linkwarden', onTestFinished);
  const session = await scene.start();
  const calls = manyLinks(scene, 300).map((link_id) => ['update_link', { link_id, name: 'Renamed' }]);
  const cancel = new AbortController();
  await session
    .batch(calls, {}, { signal: cancel.signal, onprogress: ({ progress }) => progress > 5 && cancel.abort() })
    .catch(() => undefined);
  const { change_id, stopped } = await vi.waitUntil(
    async () => (await session.changes()).find((change) => change.stopped),
    PATIENTLY,
  );
  expect(stopped).toEqual({
    reason: expect.stringContaining('cancelled'),
    left: 300 - scene.writes().length,
  });
  expect(stopped.left).toBeGreaterThan(0);
  expect((await session.ok('get_change', { change_id })).stopped.ids).toContain(
    calls[scene.writes().length][1].link_id,
  );
});

it('a retag that was killed is marked so, is undone, and leaves no lock', async ({ onTestFinished }) => {
  const scene = await stage('linkwarden', onTestFinished);
  const link_ids = manyLinks(scene, 40);
  const start = scene.contents();
  const doomed = await scene.start();
  scene.proxy.arm('hang after the app', 'write', 9);
  const lost = doomed.write('retag_links', { link_ids, add_tags: ['mine'] }).catch(() => undefined);
  await vi.waitUntil(() => scene.writes().length === 10, PATIENTLY);
  process.kill(doomed.pid, 'SIGKILL');
  await lost;
  scene.proxy.arm();
  const next = await scene.start();
  expect(await next.changes()).toMatchObject([
    { outcome_unknown: true, stopped: { reason: 'The server was killed.' } },
  ]);
  expect(await next.undo()).toMatchObject({ complete: true, reverted: 9 });
  expect(scene.contents()).toEqual(start);
  expect(await next.fails('undo')).toContain('no change to undo');
});

it('the undo of a large delete shows progress, stops when cancelled, and goes on later', async ({
  onTestFinished,
}) => {
  const scene = await stage('joplin', onTestFinished);
  const { state } = scene.standIn;
  const notes = Array.from({ length: 450 }, () => state.insert('note', { parent_id: 'b0'.padEnd(32, 'f') }));
  const trashed = () => notes.filter(({ id }) => state.rows.note.get(id).deleted_time).length;
  const session = await scene.start();
  await session.write('folders_delete', { folder_id: 'Home' });
  const cancel = new AbortController();
  await session
    .write(
      'undo',
      {},
      { signal: cancel.signal, onprogress: ({ progress }) => progress > 10 && cancel.abort() },
    )
    .catch(() => undefined);
  await vi.waitUntil(async () => (await session.changes())[0].stopped, PATIENTLY);
  expect(trashed()).toBeGreaterThan(0);
  expect(await session.undo()).toMatchObject({ complete: true });
  expect(trashed()).toBe(0);
});

it.for([[1], [2], [3, 4], [3, 4, 5, 6]])(
  'a disk that is full at the lines %j of a change loses no write that was sent',
  async (fullAt, { onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const start = scene.contents();
    const session = await (await withMishaps(scene, { fullAt })).start();
    await session.batch([1, 2, 3, 4, 5].map((link_id) => ['update_link', { link_id, name: 'Renamed' }]));
    const sent = scene.writes().length;
    expect(sent).toBeGreaterThan(1);
    expect(await (await scene.start()).undo()).toMatchObject({ complete: true, reverted: sent });
    expect(scene.contents()).toEqual(start);
  },
);

it('a clock that goes back an hour, or ahead 40 days, keeps the order and erases nothing', async ({
  onTestFinished,
}) => {
  const scene = await stage('linkwarden', onTestFinished);
  const { set, start } = await withMishaps(scene, {});
  const ids = [];
  for (const shiftMs of [0, -3600_000, 40 * DAY, 40 * DAY, 0]) {
    set({ shiftMs });
    ids.unshift(
      fieldsOf(await (await start()).write('update_link', { link_id: 1, name: `Name ${ids.length}` }))
        .change_id,
    );
  }
  const session = await start();
  for (const undid of ids) expect(await session.undo()).toMatchObject({ undid, complete: true });
  expect(scene.standIn.state.links.get(1).name).toBe('Page red');
});

it('two servers that append to one note lose no line', async ({ onTestFinished }) => {
  const scene = await stage('joplin', onTestFinished);
  const note_id = 'a0'.padEnd(32, 'f');
  // Locks do not depend on the history, or on where it is.
  const servers = await Promise.all([scene.start(), scene.start({ JOPLIN_JOURNAL_DIR: 'off' })]);
  for (let round = 0; round < 20; round++)
    await Promise.all(
      servers.map((server, index) => server.ok('notes_append', { note_id, text: `line ${round}-${index}` })),
    );
  expect(new Set(scene.standIn.state.rows.note.get(note_id).body.match(/line \S+/g)).size).toBe(40);
});

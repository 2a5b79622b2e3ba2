import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/client.js';
import { eventually, joplin } from '../support/gated-app.js';
import { serverEnv } from './calls.js';
import { startStandIn } from './stand-in/index.js';

const patient = { timeout: 600_000 };

async function confinedWith(amount: number) {
  const standIn = await startStandIn({ checkSpec: false });
  const { state } = standIn;
  const parent_id = state.insert('folder', { title: 'Inbox' }).id;
  const notes = Array.from({ length: amount }, () => state.insert('note', { parent_id }).id);
  const env = { ...serverEnv(standIn), JOPLIN_NOTEBOOKS: 'Inbox' };
  const mcp = await connect({ server: 'joplin', env, dialog: () => true });
  onTestFinished(() => mcp.close().then(standIn.close));
  return { standIn, state, mcp, parent_id, notes };
}

test('a confined server tags 5,000 notes with one question and a few requests each', patient, async () => {
  const { standIn, state, mcp, parent_id } = await confinedWith(5000);
  const result = await mcp.call('notes_bulk_update', { parent_id, add_tags: ['seen'] }, patient);
  expect(result.structuredContent).toMatchObject({ matched: 5000, updated: 5000 });
  expect([...state.notesOfTag.values()].map((notes) => notes.size)).toEqual([5000]);
  expect(mcp.questions).toHaveLength(1);
  expect(standIn.requests.length).toBeLessThan(5000 * 3);
});

test('more than 10,000 notes are refused before any write', patient, async () => {
  const { standIn, mcp, parent_id } = await confinedWith(10_001);
  expect(await mcp.fails('notes_bulk_update', { parent_id, add_tags: ['seen'] })).toContain('at most 10000');
  expect(standIn.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

/** The requests of one job on 150 notes, in a library that has `others` besides. */
async function requestsFor(others: number, job: (parent_id: string) => [string, object], env: object) {
  const standIn = await startStandIn({ checkSpec: false });
  const { state } = standIn;
  const [inbox, , elsewhere] = ['Inbox', 'Archive', 'Elsewhere'].map(
    (title) => state.insert('folder', { title }).id,
  );
  const parent_id = state.insert('folder', { title: 'Child', parent_id: inbox }).id;
  const notes = Array.from({ length: 150 }, () => state.insert('note', { parent_id }).id);
  state.tag(state.insert('tag', { title: 'old' }).id, notes[0]);
  for (let made = 0; made < others; made++) state.insert('note', { parent_id: elsewhere });
  const mcp = await connect({ server: 'joplin', env: { ...serverEnv(standIn), ...env }, dialog: () => true });
  const [tool, args] = job(inbox);
  const result = await mcp.call(tool, { ...args, sub_notebooks: true }, patient);
  await mcp.close().then(standIn.close);
  expect(result.isError).toBeFalsy();
  const methods = standIn.requests.map(({ method }) => method);
  const firstWrite = methods.findIndex((method) => method !== 'GET');
  return { all: methods.length, toPlan: firstWrite === -1 ? methods.length : firstWrite };
}

const bulk =
  (change: object) =>
  (parent_id: string): [string, object] => ['notes_bulk_update', { parent_id, ...change }];
const GUARDED = { JOPLIN_NOTEBOOKS: 'Inbox,Archive', JOPLIN_READ_ONLY_NOTEBOOKS: 'Elsewhere' };

test.each([
  ['a new tag', bulk({ add_tags: ['new'] }), {}, 1],
  ['a tag that exists', bulk({ add_tags: ['old'] }), {}, 1],
  ['a move', bulk({ move_to: 'Archive' }), {}, 2],
  ['a tag under both notebook settings', bulk({ add_tags: ['old'] }), GUARDED, 2],
  [
    'a list with tags',
    (parent_id: string): [string, object] => ['notes_list', { parent_id, fields: 'tags' }],
    {},
    0,
  ],
])(
  'the requests for %s grow with the job, and not with the library',
  patient,
  async (_, job, env, perNote) => {
    const [small, large] = [await requestsFor(0, job, env), await requestsFor(5000, job, env)];
    expect(large).toEqual(small);
    expect(large.toPlan).toBeLessThan(60);
    expect(large.all).toBeLessThan(150 * perNote + 80);
  },
);

test('a bulk move sees within fifty notes that their new notebook went to the trash', async () => {
  const { app, gate, connect: start, addNote } = await joplin();
  const note_ids = Array.from({ length: 120 }, addNote);
  const { id: move_to } = app.state.insert('folder', { title: 'Archive' });
  const mcp = await start({ dialog: () => true });
  gate.hold('PUT');
  const moving = mcp.call('notes_bulk_update', { note_ids, move_to });
  await eventually(() => expect(gate.held).not.toEqual([]));
  app.state.update('folder', move_to, { deleted_time: app.state.now() });
  gate.release();
  await moving;
  const moved = note_ids.filter((id) => app.state.rows.note.get(id).parent_id === move_to);
  expect(moved.length).toBeLessThanOrEqual(50);
});

test('a bulk move leaves out a note that went to the trash after it was planned', async () => {
  const { app, gate, connect: start, addNote } = await joplin();
  const note_ids = Array.from({ length: 30 }, addNote);
  const { id: move_to } = app.state.insert('folder', { title: 'Archive' });
  const mcp = await start({ dialog: () => true });
  gate.hold('PUT');
  const moving = mcp.call('notes_bulk_update', { note_ids, move_to });
  await eventually(() => expect(gate.held).not.toEqual([]));
  app.state.update('note', note_ids.at(-1), { deleted_time: app.state.now() });
  gate.release();
  await moving;
  expect(note_ids.filter((id) => app.state.rows.note.get(id).parent_id !== move_to)).toEqual([
    note_ids.at(-1),
  ]);
});

import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/client.js';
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
  expect(standIn.requests.length).toBeLessThan(5000 * 8);
});

test('more than 10,000 notes are refused before any write', patient, async () => {
  const { standIn, mcp, parent_id } = await confinedWith(10_001);
  expect(await mcp.fails('notes_bulk_update', { parent_id, add_tags: ['seen'] })).toContain('at most 10000');
  expect(standIn.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

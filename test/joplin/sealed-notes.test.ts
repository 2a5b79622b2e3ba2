import { afterAll, expect } from 'vitest';
import { sealedNotes } from './scenarios/sealed-notes.js';
import { startStandIn } from './stand-in/index.js';

const standIn = await startStandIn();
const { state } = standIn;
afterAll(async () => {
  await standIn.close();
  expect(standIn.problems).toEqual([]);
});

sealedNotes(() => ({
  ...standIn,
  reindex: async () => {},
  async store(table, id, columns) {
    Object.assign(state.find(table, id), columns);
    state.lists.clear();
  },
  async allowLocks() {
    state.canLock = true;
  },
  async associate(resourceId, noteId) {
    state.notesOfResource.set(resourceId, [...(state.notesOfResource.get(resourceId) ?? []), noteId]);
    state.lists.clear();
  },
}));

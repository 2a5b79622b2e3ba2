import { afterAll, expect } from 'vitest';
import { scenarios } from './scenarios/index.js';
import { startStandIn } from './stand-in/index.js';

const standIn = await startStandIn();
afterAll(async () => {
  await standIn.close();
  expect(standIn.problems).toEqual([]);
  expect(standIn.state.fetched).toEqual([]);
});

async function startSynced() {
  const synced = await startStandIn();
  const encrypt = async (id: string) =>
    void synced.state.update('note', id, { encryption_applied: 1, title: '', body: '' });
  return { ...synced, encrypt };
}

scenarios(() => ({ ...standIn, reindex: async () => {}, startSynced }));

import { afterAll, beforeAll, vi } from 'vitest';
import { rawApi, unique } from '../joplin/raw.js';
import { scenarios } from '../joplin/scenarios/index.js';
import { type JoplinApp, startJoplin } from './joplin-app.js';

let app: JoplinApp;
beforeAll(async () => {
  app = await startJoplin();
}, 1_800_000);
afterAll(() => app?.close());

/** A headless Joplin fills its search index once, ten seconds after it starts. */
async function reindex() {
  const raw = rawApi(app);
  const title = unique('latest');
  const patience = { timeout: 100_000, interval: 500 };
  const { cursor } = await raw.send('GET', '/events');
  const folder = await raw.addFolder();
  await raw.addNote(folder, { title });
  // The index follows the change log, which Joplin writes after it has answered and shows before it has
  // committed. Only the next entry proves that this one survives the restart.
  const id = await raw.addNote(folder);
  const isLogged = async () =>
    (await raw.send('GET', `/events?cursor=${cursor}`)).items.some((event) => event.item_id === id);
  await vi.waitUntil(isLogged, patience);
  await app.restart();
  const isIndexed = async () => (await raw.list(`/search?query=${title}`)).length > 0;
  await vi.waitUntil(isIndexed, patience);
}

scenarios(() => ({ ...app, reindex }));

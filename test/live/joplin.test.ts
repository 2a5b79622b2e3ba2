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
  const id = await raw.addNote(await raw.addFolder(), { title });
  // The index follows the change log, which Joplin writes after it has answered.
  const isLogged = async () =>
    (await raw.send('GET', `/events?cursor=${cursor}`)).items.some((event) => event.item_id === id);
  await vi.waitUntil(isLogged, patience);
  await app.restart();
  const isIndexed = async () => (await raw.list(`/search?query=${title}`)).length > 0;
  await vi.waitUntil(isIndexed, patience);
}

scenarios(() => ({ ...app, reindex }));

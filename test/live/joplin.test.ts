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
  await raw.addNote(await raw.addFolder(), { title });
  await app.restart();
  const isIndexed = async () => (await raw.list(`/search?query=${title}`)).length > 0;
  await vi.waitUntil(isIndexed, { timeout: 100_000, interval: 500 });
}

scenarios(() => ({ ...app, reindex }));

import { afterAll, beforeAll, vi } from 'vitest';
import { rawApi, SHARES, unique } from '../joplin/raw.js';
import { scenarios } from '../joplin/scenarios/index.js';
import type { SyncedApp } from '../joplin/scenarios/world.js';
import { listen } from '../support/loopback.js';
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

/** Joplin checks the rights in a share only when it syncs with its cloud, whose address is here one that answers nothing. */
async function startSynced(): Promise<SyncedApp> {
  const cloud = await listen((_, response) => void response.writeHead(503).end());
  const synced = await startJoplin({
    'sync.target': 10,
    'sync.10.path': cloud.url,
    'sync.10.userContentPath': cloud.url,
    'sync.10.website': cloud.url,
    'sync.userId': 'me',
    'sync.shareCache': JSON.stringify({
      shareInvitations: [
        { share: { id: SHARES.readOnly }, can_write: 0 },
        { share: { id: SHARES.writable }, can_write: 1 },
      ],
    }),
  });
  return {
    ...synced,
    encrypt: (id) =>
      synced.sql("UPDATE notes SET encryption_applied = 1, title = '', body = '' WHERE id = ?", id),
    close: () => synced.close().finally(cloud.close),
  };
}

scenarios(() => ({ ...app, reindex, startSynced }));

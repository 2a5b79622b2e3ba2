// The pinned Joplin cannot lock notes and has nothing to sync with, so both kinds are written into its database.
import { afterAll, beforeAll } from 'vitest';
import { sealedNotes } from '../joplin/scenarios/sealed-notes.js';
import { type JoplinApp, startJoplin } from './joplin-app.js';

let app: JoplinApp;
let canLock = false;
beforeAll(async () => {
  app = await startJoplin();
}, 1_800_000);
afterAll(() => app?.close());

sealedNotes(() => ({
  ...app,
  reindex: async () => {},
  store(table, id, columns) {
    const assignments = Object.keys(columns).map((name) => `${name} = ?`);
    return app.sql(`UPDATE ${table}s SET ${assignments} WHERE id = ?`, ...Object.values(columns), id);
  },
  async allowLocks() {
    if (canLock) return;
    await app.sql('ALTER TABLE notes ADD COLUMN is_locked INT NOT NULL DEFAULT 0');
    await app.sql("ALTER TABLE notes ADD COLUMN extracted_resource_ids TEXT NOT NULL DEFAULT ''");
    canLock = true;
  },
  associate: (resourceId, noteId) =>
    app.sql(
      'INSERT INTO note_resources (resource_id, note_id, is_associated, last_seen_time) VALUES (?, ?, 1, ?)',
      resourceId,
      noteId,
      Date.now(),
    ),
}));

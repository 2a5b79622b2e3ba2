// Each folder of samples was written by its format. Never rewrite them: a later format adds its own, and must still open these.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { APPS, fieldsOf, open, seedRecord } from '../every-app/apps.js';

const fixture = (format, name) =>
  fs.readFileSync(new URL(`fixtures/format-${format}/${name}`, import.meta.url), 'utf8');
const changesIn = (format, name) => fixture(format, name).split(/^(?=\{"format")/m);
let folder;
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'toolcast-journal-'));
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

/** Under today's ids, since a change expires by its id. */
function plant(history, changes) {
  fs.mkdirSync(history, { recursive: true });
  for (const [index, text] of changes.entries()) {
    fs.writeFileSync(
      join(history, `${(Date.now() + index).toString(36).padStart(9, '0')}-000000.jsonl`),
      text,
    );
  }
}

/** The folder of the sample's instance and account. Another name would orphan people's history. */
const HISTORIES = {
  joplin: '0dfea7600e4b6ea85b4ab2a0',
  linkding: 'be518e87943897ead87d2270',
  linkwarden: '8f40f0078980450fe86dedd4',
};

// The second line makes format 2 store the text as a difference.
describe.each([
  [1, ''],
  [2, '\nStir'],
])('format %i', (format, tail) => {
  it.each(APPS)('$name finds and opens the change that each of its tools stored', async (app) => {
    const changes = changesIn(format, `${app.name}.jsonl`);
    plant(join(folder, app.name, HISTORIES[app.name]), changes);
    const instance = { url: 'http://127.0.0.1:9', token: 'the-token-of-the-sample' };
    const session = await open(app, instance, { [`${app.prefix}_JOURNAL_DIR`]: folder });
    const listed = await session.ok(app.listChanges, { limit: 100 });
    await session.close();
    expect(listed.changes.filter(({ summary }) => !/^[A-Z].{5,}/.test(summary))).toEqual([]);
    expect(listed.changes.map(({ tool }) => tool).reverse()).toEqual(
      changes.map((text) => JSON.parse(text.split('\n')[0]).tool),
    );
    expect(new Set(listed.changes.map(({ state }) => state))).toEqual(
      new Set(['can be undone', 'cannot be undone', 'undone']),
    );
  });

  it.each(APPS)('$name undoes an edit that was stored', async (app) => {
    const standIn = await app.startStandIn();
    const session = await open(app, standIn, { [`${app.prefix}_JOURNAL_DIR`]: folder });
    const record = await seedRecord(app, standIn);
    await record.edit(session, 'Leek soup', `With cream${tail}`);
    const own = join(
      folder,
      fs.readdirSync(folder, { recursive: true }).find((name) => name.endsWith('.jsonl')),
    );
    const idIn = (text) => /"path":\{"id":[^}]*\}/.exec(text)[0];
    const sample = fixture(format, `${app.name}-edit.jsonl`);
    const moved = sample.replaceAll(idIn(sample), idIn(fs.readFileSync(own, 'utf8')));
    fs.rmSync(own);
    plant(dirname(own), [moved]);

    const [{ change_id }] = (await session.ok(app.listChanges)).changes;
    expect((await session.ok(app.getChange, { change_id })).records).toMatchObject([
      { before: { [app.record.fields[0]]: 'Soup' } },
    ]);
    expect(fieldsOf(await session.call(app.undo, app.consent)).complete).toBe(true);
    expect(await record.read(session)).toEqual(['Soup', `Plain${tail}`]);
    await Promise.all([session.close(), standIn.close()]);
  });
});

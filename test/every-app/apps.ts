import * as joplinCalls from '../joplin/calls.js';
import * as joplin from '../joplin/stand-in/index.js';
import * as linkdingCalls from '../linkding/calls.js';
import * as linkding from '../linkding/stand-in/index.js';
import * as linkwardenCalls from '../linkwarden/calls.js';
import * as linkwarden from '../linkwarden/stand-in/index.js';
import { connect, textOf } from '../support/client.js';

/** `record` names a kind of record with two text fields, and the tools that change and read it. */
export const APPS = [
  {
    name: 'joplin',
    ...joplin,
    ...joplinCalls,
    record: { update: 'notes_update', get: 'notes_get', id: 'note_id', fields: ['title', 'body'] },
  },
  {
    name: 'linkding',
    ...linkding,
    ...linkdingCalls,
    record: {
      update: 'linkding_update_bookmark',
      get: 'linkding_get_bookmark',
      id: 'id',
      fields: ['title', 'notes'],
    },
  },
  {
    name: 'linkwarden',
    ...linkwarden,
    ...linkwardenCalls,
    record: { update: 'update_link', get: 'get_link', id: 'link_id', fields: ['name', 'description'] },
  },
].map((app) => {
  const gated = app.name === 'linkding';
  return {
    ...app,
    prefix: app.name.toUpperCase(),
    undo: gated ? 'linkding_undo' : 'undo',
    batch: gated ? 'linkding_batch' : 'batch',
    readScript: gated ? 'linkding_run_read_script' : 'run_read_script',
    writeScript: gated ? 'linkding_run_write_script' : 'run_write_script',
    getChange: gated ? 'linkding_get_change' : 'get_change',
    listChanges: gated ? 'linkding_list_changes' : 'list_changes',
    /** What every write of this server needs. */
    consent: gated ? { confirm: true } : {},
  };
});

export function open(app, standIn, env = {}, options = {}) {
  return connect({
    server: app.name,
    env: { ...app.serverEnv(standIn), ...env },
    dialog: () => true,
    ...options,
  });
}

export function writesIn(standIn) {
  return standIn.requests.filter(({ method }) => method !== 'GET');
}

/** Seeds a record, and gives ways to edit it and to read what the app now stores. */
export async function seedRecord(app, standIn) {
  const { update, get, id, fields } = app.record;
  const target = { [id]: (await app.everyCall[update](standIn))[id] };
  return {
    edit: (session, ...values) =>
      session.call(update, {
        ...target,
        ...app.consent,
        ...Object.fromEntries(values.map((value, at) => [fields[at], value])),
      }),
    async read(session) {
      const result = await session.ok(get, target);
      return fields.map((field) => (result.link ?? result.bookmark ?? result)[field]);
    },
  };
}

/** A write's fields, from inside the preview gate's wrapper too. Throws if it failed. */
export function fieldsOf(result) {
  if (result.isError) throw new Error(textOf(result));
  return { ...result.structuredContent, ...result.structuredContent.result };
}

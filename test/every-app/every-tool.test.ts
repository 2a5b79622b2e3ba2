import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { textOf } from '../support/client.js';
import { APPS, open, writesIn } from './apps.js';

/** They may return a block, so they list no output schema. */
const READ_FILES = ['resources_read', 'linkding_download_asset', 'get_link_content'];

describe.each(APPS)('every tool of $name', (app) => {
  let standIn;
  let session;
  let writers;
  beforeAll(async () => {
    standIn = await app.startStandIn();
    session = await open(app, standIn);
    writers = session.tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name);
  });
  afterAll(() => Promise.all([session.close(), standIn.close()]));
  const argsOf = (name) => (name === app.undo ? app.consent : app.everyCall[name](standIn));

  it('has an example call, hints, a closed input and an output schema', async () => {
    const names = session.tools.map(({ name }) => name);
    expect(names.toSorted()).toEqual(
      [...Object.keys(app.everyCall), app.undo, app.listChanges, app.getChange].sort(),
    );
    for (const { name, annotations, outputSchema } of session.tools) {
      expect(Object.values(annotations), name).toEqual(Array(4).fill(expect.any(Boolean)));
      expect(await session.fails(name, { stray: 1 })).toContain('Unknown argument "stray"');
      expect(outputSchema?.type, name).toBe(READ_FILES.includes(name) ? undefined : 'object');
    }
  });

  it('writes only if its hint says so, marks its result, and says whether it can be undone', async () => {
    for (const name of Object.keys(app.everyCall)) {
      const args = await argsOf(name);
      const before = writesIn(standIn).length;
      const result = await session.call(name, args);
      expect(result.isError, `${name}: ${textOf(result)}`).toBeFalsy();
      expect(writesIn(standIn).length > before, name).toBe(writers.includes(name));
      if (name === 'resources_read') continue;
      const { untrusted, source, unexpected, change_id, cannot_undo } = result.structuredContent;
      expect({ untrusted, source, unexpected }, name).toEqual({ untrusted: true, source: app.name });
      expect(JSON.parse(result.content[0].text), name).toEqual(result.structuredContent);
      expect([change_id, cannot_undo].filter(Boolean).length, name).toBe(writers.includes(name) ? 1 : 0);
    }
  });

  it('keeps its word on undo, in the question and after the write', async () => {
    for (const name of writers.filter((writer) => writer !== app.undo)) {
      session.questions.length = 0;
      const { change_id, cannot_undo } = await session.ok(name, await argsOf(name));
      for (const question of session.questions) {
        expect(question, name).toContain(cannot_undo ? 'This cannot be undone.' : 'This can be undone.');
      }
      if (cannot_undo) expect(await session.fails(app.undo, app.consent), name).toContain(cannot_undo);
      else {
        const undone = await session.ok(app.undo, app.consent);
        expect(undone.result ?? undone, name).toMatchObject({ undid: change_id, complete: true });
      }
    }
  });

  it('refuses an unknown argument before it calls the app', async () => {
    for (const { name } of session.tools) {
      const before = standIn.requests.length;
      expect(await session.fails(name, { no_such_thing: 1 })).toContain('Unknown argument "no_such_thing"');
      expect(standIn.requests.length, name).toBe(before);
    }
  });

  it.each(['all', 'search'])(
    'that writes is out of reach in read-only mode, with the tool mode %s',
    async (mode) => {
      const readOnly = await open(app, standIn, {
        [`${app.prefix}_READ_ONLY`]: 'TRUE',
        [`${app.prefix}_TOOL_MODE`]: mode,
      });
      const before = writesIn(standIn).length;
      expect(readOnly.tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
      for (const name of writers) {
        const args = await argsOf(name);
        expect(await readOnly.fails(name, args)).toContain('Unknown tool');
        for (const route of ['call_read_tool', 'call_write_tool'])
          await readOnly.fails(route, { name, arguments: args });
      }
      await readOnly.close();
      expect(writesIn(standIn).length).toBe(before);
    },
  );

  it('sends no write once its dialog is declined, and every delete has one', async () => {
    const declining = await open(app, standIn, {}, { dialog: () => false });
    const asked = [];
    for (const name of writers.filter((writer) => writer !== app.undo)) {
      const args = await argsOf(name);
      const before = writesIn(standIn).length;
      const result = await declining.call(name, args);
      if (declining.questions.splice(0).length === 0) continue;
      asked.push(name);
      expect(textOf(result), name).toContain('declined');
      expect(writesIn(standIn).length, name).toBe(before);
    }
    await declining.close();
    expect(asked).toEqual(expect.arrayContaining(writers.filter((name) => /delete|bulk|merge/.test(name))));
  });
});

describe.each(APPS)('the tool filters of $name', (app) => {
  const standIn = { url: 'http://127.0.0.1:9', token: 'a-token-for-tests' };
  const listed = async (env) => {
    const session = await open(app, standIn, env);
    await session.close();
    return session.tools.map(({ name }) => name);
  };

  it('take names, prefixes and presets as people type them, and deny wins', async () => {
    const { get, update } = app.record;
    const essential = await listed({ [`${app.prefix}_ALLOW_TOOLS`]: 'essential' });
    const narrowed = await listed({
      [`${app.prefix}_ALLOW_TOOLS`]: ` Essential, ${app.listChanges.slice(0, -2)}*,`,
      [`${app.prefix}_DENY_TOOLS`]: update.toUpperCase(),
    });
    expect(essential).toEqual(expect.arrayContaining([get, update]));
    expect(new Set(narrowed)).toEqual(
      new Set([...essential.filter((name) => name !== update), app.listChanges]),
    );
  });

  it('stop start-up at an entry that matches nothing, and name it', async () => {
    await expect(listed({ [`${app.prefix}_DENY_TOOLS`]: 'essential,delete_evrything' })).rejects.toThrow(
      `${app.prefix}_DENY_TOOLS has the entry "delete_evrything"`,
    );
  });
});

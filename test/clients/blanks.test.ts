// The three servers, called as a model in strict mode calls them: with no argument left out.
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { APPS, fieldsOf, open, writesIn } from '../every-app/apps.js';
import { textOf } from '../support/client.js';

const ERASES = 'Given empty, which erases what is stored: ';

/** The example's own values, and the blank in every other property that the listing has, at any depth. */
function filled(value, schema, blank) {
  if (Array.isArray(value)) return value.map((item) => filled(item, schema.items, blank));
  if (!schema?.properties) return value;
  const entries = Object.entries(schema.properties).map(([name, property]) => [
    name,
    name in value ? filled(value[name], property, blank) : blank,
  ]);
  return Object.fromEntries(entries);
}

/** Each stored field that has a value, as `table id field`. */
function storedIn({ state }) {
  const tables = Object.entries({ ...state, ...state.rows }).filter(([name]) => !/lists|events/.test(name));
  const fields = tables.flatMap(([table, rows]) =>
    [...(rows instanceof Map ? rows : [])].flatMap(([id, row]) =>
      Object.entries(row instanceof Set || row instanceof Buffer ? { all: [...row] } : row)
        .filter(([, value]) => value !== null && value !== '' && value?.length !== 0)
        .map(([field, value]) => [`${table} ${id} ${field}`, JSON.stringify(value)]),
    ),
  );
  return new Map(fields);
}

function differences(before, after) {
  const found = [...new Set([...before.keys(), ...after.keys()])]
    .filter((key) => before.get(key) !== after.get(key))
    .map(
      (key) =>
        `${before.has(key) ? (after.has(key) ? 'changed' : 'lost') : 'new'} ${key.replace(/ \S+/, '')}`,
    );
  return found.sort();
}

function serverOf(name) {
  const app = APPS.find((one) => one.name === name);
  const world = {
    app,
    /** Makes a call, and gives what it did to the app. The person declines whatever would erase. */
    async run(tool, args, session = world.session) {
      const before = storedIn(world.standIn);
      const result = await session.call(tool, args);
      return { result, effects: differences(before, storedIn(world.standIn)) };
    },
    example: (tool) => app.everyCall[tool](world.standIn),
    fill: (tool, args, blank) =>
      filled(args, world.session.tools.find((listed) => listed.name === tool).inputSchema, blank),
  };
  beforeAll(async () => {
    world.standIn = await app.startStandIn();
    world.session = await open(app, world.standIn, {}, { dialog: (question) => !question.includes(ERASES) });
    world.withoutDialog = await open(app, world.standIn, {}, { dialog: undefined });
  });
  beforeEach(() => {
    world.session.questions.length = 0;
  });
  afterAll(() => Promise.all([world.session.close(), world.withoutDialog.close(), world.standIn.close()]));
  return world;
}

/** The examples in which "" is allowed, and meets a stored value. */
const ERASING = { joplin: ['notes_update', 'batch'], linkding: [], linkwarden: ['update_collection'] };

describe.each(APPS.map(({ name }) => name))('%s', (name) => {
  const world = serverOf(name);
  const { app } = world;

  it.each([null, ''])(
    'does with %j in every unused argument what it does without, or asks',
    async (blank) => {
      const asked = [];
      for (const tool of Object.keys(app.everyCall)) {
        const args = world.example(tool);
        const plain = await world.run(tool, args);
        const isRead = plain.effects.length === 0;
        const full = world.fill(tool, isRead ? args : world.example(tool), blank);
        for (const call of full.calls ?? []) call.arguments = world.fill(call.tool, call.arguments, blank);
        world.session.questions.length = 0;
        const { result, effects } = await world.run(tool, full);
        if (world.session.questions.some((question) => question.includes(ERASES))) {
          asked.push(tool);
          expect(effects, tool).toEqual([]);
          continue;
        }
        expect(result.isError, `${tool}: ${textOf(result)}`).toBeFalsy();
        expect(effects, tool).toEqual(plain.effects);
        if (isRead) expect(result.content, tool).toEqual(plain.result.content);
      }
      expect(asked).toEqual(blank === '' ? ERASING[name] : []);
    },
  );

  it.each([null, ''])('lists, shows and undoes a change with %j in the unused arguments', async (blank) => {
    const { update, fields } = app.record;
    const args = world.example(update);
    const { change_id } = await world.session.ok(update, args);
    const call = (tool, own) => world.run(tool, world.fill(tool, own, blank));
    expect(fieldsOf((await call(app.listChanges, {})).result).changes[0].change_id).toBe(change_id);
    expect(fieldsOf((await call(app.getChange, { change_id })).result).records).toHaveLength(1);
    const { result, effects } = await call(app.undo, app.consent);
    expect(fieldsOf(result)).toMatchObject({ undid: change_id, complete: true });
    expect(effects.join()).toContain(fields[0]);
  });

  describe('a stored text', () => {
    const { update, id, fields } = app.record;
    const [first, second] = fields;
    const seeded = async () => {
      const target = { [id]: world.example(update)[id], ...app.consent };
      await world.session.ok(update, { ...target, [second]: 'Worth keeping' });
      return target;
    };
    const lossIn = (effects) => effects.filter((effect) => effect.startsWith('lost'));

    it('stays when the person declines a blank that came with other arguments', async () => {
      const { effects } = await world.run(update, { ...(await seeded()), [first]: 'New', [second]: '' });
      expect(world.session.questions).toEqual([expect.stringContaining(`${ERASES}${second}.`)]);
      expect(effects).toEqual([]);
    });

    it('goes with a warning where nobody can be asked, and comes back with undo', async () => {
      const args = { ...(await seeded()), [first]: 'New', [second]: '' };
      const { result, effects } = await world.run(update, args, world.withoutDialog);
      const { warnings, change_id } = fieldsOf(result);
      expect(warnings).toContainEqual(expect.stringContaining(`${ERASES}${second}.`));
      expect(lossIn(effects)).toEqual([expect.stringContaining(second)]);
      const undone = await world.run(app.undo, { change_id, ...app.consent }, world.withoutDialog);
      expect(undone.effects).toContainEqual(expect.stringMatching(`^new .* ${second}$`));
    });

    it("is cleared by a call that says nothing else, with a question only for a note's whole text", async () => {
      const { result, effects } = await world.run(update, { ...(await seeded()), [second]: '' });
      expect(lossIn(effects)).toEqual([expect.stringContaining(second)]);
      const cautions = second === 'body' ? Array(2).fill(expect.stringContaining('WHOLE text')) : [];
      expect([...world.session.questions, ...(fieldsOf(result).warnings ?? [])]).toEqual(cautions);
    });
  });

  describe('the bulk tool', () => {
    const [tool, ids] = {
      joplin: ['notes_bulk_update', 'note_ids'],
      linkding: ['linkding_bulk_update', 'ids'],
      linkwarden: ['retag_links', 'link_ids'],
    }[name];
    const query = name === 'linkding' ? 'q' : 'query';

    it.each([
      ['no selector', (args) => args],
      ['null selectors', (args) => world.fill(tool, args, null)],
      ['"" selectors', (args) => world.fill(tool, args, '')],
      ['an empty list', (args) => ({ ...args, [ids]: [] })],
      ['a query of spaces', (args) => ({ ...args, [ids]: null, [query]: '  ' })],
    ])('refuses %s', async (_, argsOf) => {
      const { [ids]: _ids, ...change } = world.example(tool);
      const before = writesIn(world.standIn).length;
      expect(await world.session.fails(tool, argsOf(change))).toMatch(new RegExp(`${ids}|${query}`));
      expect(writesIn(world.standIn)).toHaveLength(before);
    });
  });

  /** Declined, so nothing may have changed. */
  async function asksAbout(names, tool, args) {
    const { effects } = await world.run(tool, args);
    expect(world.session.questions.at(-1)).toContain(`${ERASES}${names}.`);
    expect(effects).toEqual([]);
  }

  if (name === 'joplin') {
    it('asks before a blank takes a due date away, or a notebook out of its parent', async () => {
      const { note_id } = world.example('notes_get');
      await world.session.ok('notes_update', { note_id, todo_due: '2027-01-15' });
      await asksAbout('todo_due', 'notes_update', { note_id, title: 'New', todo_due: '' });
      const { id } = await world.session.ok('folders_create', world.example('folders_create'));
      await asksAbout('parent_id', 'folders_update', { folder_id: id, title: 'New', parent_id: '' });
    });

    it('leaves a note in its notebook when parent_id is ""', async () => {
      const { effects } = await world.run('notes_update', {
        ...world.example('notes_update'),
        parent_id: '',
      });
      expect(effects.filter((effect) => !effect.endsWith('_time'))).toEqual(['changed note title']);
    });
  }

  if (name === 'linkding') {
    it('asks before saving a URL again erases its notes', async () => {
      const { url } = world.standIn.state.addBookmark({ url: `${world.standIn.url}/again`, notes: 'Mine' });
      const tool = 'linkding_create_bookmark';
      await asksAbout('notes', tool, world.fill(tool, { url, confirm: true }, ''));
    });
  }

  if (name === 'linkwarden') {
    it("asks before null clears a tag's setting, or [] a link's tags", async () => {
      await world.session.ok('create_tags', { names: ['kept'], archive_as_pdf: true });
      await asksAbout('archive_as_pdf', 'create_tags', world.fill('create_tags', { names: ['kept'] }, null));
      const { link_id } = world.example('get_link');
      await world.session.ok('update_link', { link_id, tags: ['kept'] });
      await asksAbout('tags', 'update_link', { link_id, name: 'New', tags: [] });
    });

    it('says what is left to choose by when the query is blank', async () => {
      const { collection_id } = world.example('find_duplicate_links');
      await world.session.ok('retag_links', { collection_id, query: '', add_tags: ['seen'] });
      expect(world.session.questions).toEqual([
        expect.stringContaining(`2 links? Chosen by being directly in collection ${collection_id}.`),
      ]);
    });
  }
});

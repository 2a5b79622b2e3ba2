import { describe, expect, it } from 'vitest';
import { body, INTEGER, object, parameter, served, specOf, TEXT } from '../any-spec/support.js';
import { fieldsOf } from '../every-app/apps.js';
import { textOf } from '../support/client.js';
import { stage } from './stage.js';

const rename = (link_id, name) => ['update_link', { link_id, name }];
const page = (path) => `http://127.0.0.1:9/${path}`;

describe('batch', () => {
  it('asks once, and gives counts, new ids and one change', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    const save = (path) => [
      'create_link',
      { url: page(path), name: path, collection_name: 'Inbox', tags: ['later'] },
    ];
    const result = fieldsOf(
      await session.batch([
        rename(1, 'One'),
        save('a'),
        save('b'),
        ['set_link_pinned', { link_id: 2, pinned: false }],
      ]),
    );
    expect(result).toEqual({
      ...{ calls: 4, done: 3, unchanged: 1, failed: 0, records: { created: 4, updated: 1, deleted: 0 } },
      new_ids: [
        { call: 1, ids: [7] },
        { call: 2, ids: [8] },
      ],
      ...{ change_id: expect.any(String), untrusted: true, source: 'linkwarden' },
    });
    const { collections, tags, links } = scene.standIn.state;
    expect(
      [...collections.values(), ...tags.values()]
        .map(({ name }) => name)
        .filter((name) => /Inbox|later/.test(name)),
    ).toEqual(['Inbox', 'later']);
    expect([7, 8].map((id) => links.get(id).collectionId)).toEqual([4, 4]);
    expect(session.questions).toHaveLength(1);
    expect(await session.changes()).toMatchObject([
      { change_id: result.change_id, tool: 'batch', records: 5 },
    ]);
  });

  it('asks nothing when it only adds records', async ({ onTestFinished }) => {
    const session = await (await stage('joplin', onTestFinished)).start({}, { dialog: undefined });
    const create = (title) => [
      'notes_create',
      { title, body: 'Text', parent_id: 'New', tags: ['red', 'mine'] },
    ];
    expect(
      fieldsOf(await session.batch([['folders_create', { title: 'New' }], create('A'), create('B')])),
    ).toMatchObject({ done: 3, records: { created: 4 } });
  });

  it('names every call at fault, and sends nothing', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start({ LINKWARDEN_DENY_TOOLS: 'delete_link' });
    const typo = ['update_link', { link_id: 1, nmae: 'x' }];
    const text = textOf(
      await session.batch([
        rename(1, 'Fine'),
        typo,
        typo,
        ['delete_link', { link_id: 2 }],
        ['get_link', { link_id: 1 }],
        ['undo', {}],
        typo,
      ]),
    );
    expect(text.split('\n').slice(1)).toEqual([
      expect.stringMatching(/^calls\[1-2, 6\]: .*"nmae". Did you mean name\?/),
      expect.stringMatching(/^calls\[3\]: Unknown tool: "delete_link"/),
      'calls[4]: get_link cannot be part of a batch. Call it by itself.',
      'calls[5]: undo cannot be part of a batch. Call it by itself.',
    ]);
    expect(scene.standIn.requests).toEqual([]);
  });

  it('applies the policies of a direct call', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start({ LINKWARDEN_ALLOW_LOOPBACK_URLS: 'false' });
    const nest = (collection_id, parent_id) => ['update_collection', { collection_id, parent_id }];
    const text = textOf(
      await session.batch([
        nest(2, 3),
        nest(3, 2),
        ['create_link', { url: page('x') }],
        ['delete_link', { link_id: 1 }],
        rename(1, 'Gone'),
      ]),
    );
    expect(text).toMatch(
      /calls\[1\]: The collection cannot move into itself.*calls\[2\]: The URL points at a loopback.*calls\[4\]: There is no such link after calls\[3\]/s,
    );
    expect(scene.writes()).toEqual([]);
  });

  it('reports a failure for its call, and sends none that depends on it', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    const save = (path) => ['create_link', { url: page(path), collection_name: 'Inbox' }];
    scene.proxy.arm('429', 'write', 0);
    expect(fieldsOf(await session.batch([save('a'), rename(1, 'One'), save('b')]))).toMatchObject({
      done: 1,
      failed: 1,
      failures: [{ call: 0, error: expect.stringContaining('120') }],
      not_sent: [2],
    });
    expect(scene.writes().map(({ path }) => path)).toEqual(['/api/v1/links/1']);
  });

  it('files links into collections that it creates, each once, and undo removes those', async ({
    onTestFinished,
  }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    const start = scene.contents();
    const file = (id, name) => ['retag_links', { link_ids: [id], move_to_collection_name: name }];
    await session.batch([file(1, 'Soups'), file(2, 'Cakes'), file(3, 'Soups')]);
    const { links, collections } = scene.standIn.state;
    expect([1, 2, 3].map((id) => collections.get(links.get(id).collectionId))).toMatchObject([
      { id: 4, name: 'Soups' },
      { name: 'Cakes' },
      { id: 4 },
    ]);
    expect(await session.undo()).toMatchObject({ complete: true, reverted: 3 });
    expect(scene.contents()).toEqual(start);
  });

  it('edits a new bookmark whose title the app took from the page', async ({ onTestFinished }) => {
    const scene = await stage('linkding', onTestFinished);
    const save = (more) => ['linkding_create_bookmark', { url: page('new'), ...more }];
    expect(fieldsOf(await (await scene.start()).batch([save({}), save({ title: 'Mine' })]))).toMatchObject({
      done: 2,
    });
    expect(scene.standIn.state.bookmarks.get(7).title).toBe('Mine');
  });

  it('counts the notes that it has moved to the trash, and refuses a version that it has spent', async ({
    onTestFinished,
  }) => {
    const scene = await stage('joplin', onTestFinished);
    const session = await scene.start();
    const note = scene.standIn.state.rows.note.get('a0'.padEnd(32, 'f'));
    const append = [
      'notes_append',
      { note_id: note.id, text: 'More', expected_updated_time: note.updated_time },
    ];
    expect(textOf(await session.batch([append, append]))).toMatch(/calls\[1\]: .*with the first call only/);
    await session.batch([
      ['folders_delete', { folder_id: 'Home' }],
      ['tags_delete', { tag_id: 'red' }],
    ]);
    expect(session.questions).toEqual([expect.stringContaining('It is on 2 notes.')]);
  });

  it('is hidden with the write tools', async ({ onTestFinished }) => {
    const session = await (await stage('linkwarden', onTestFinished)).start({
      LINKWARDEN_ALLOW_TOOLS: 'batch,get_link',
    });
    expect(session.tools.map(({ name }) => name)).toEqual(['get_link']);
  });

  it('shows a dry run, and sends nothing', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    expect(
      fieldsOf(
        await session.batch([rename(1, 'One'), rename(1, 'Two'), ['delete_link', { link_id: 2 }]], {
          dry_run: true,
        }),
      ),
    ).toMatchObject({
      dry_run: true,
      writes: 3,
      records: [
        {
          kind: 'link',
          id: 1,
          name: 'Page red',
          effect: 'update',
          before: { name: 'Page red' },
          after: { name: 'Two' },
        },
        { kind: 'link', id: 2, name: 'Page green', effect: 'delete' },
      ],
    });
    expect([scene.writes(), session.questions, await session.changes()]).toEqual([[], [], []]);
  });

  it('stays behind the preview gate, whatever its calls say', async ({ onTestFinished }) => {
    const scene = await stage('linkding', onTestFinished);
    const calls = [1, 2].map((id) => ({
      tool: 'linkding_archive_bookmark',
      arguments: { id, confirm: true },
    }));
    expect(await (await scene.start()).ok('linkding_batch', { calls })).toMatchObject({
      executed: false,
      summary: expect.stringContaining('- Archive bookmark 2.'),
    });
    const blocked = await scene.start({ LINKDING_ALLOW_WRITES: '' });
    expect(await blocked.ok('linkding_batch', { calls, confirm: true })).toMatchObject({
      executed: false,
      blocked: true,
    });
    expect(scene.writes()).toEqual([]);
  });

  it('previews a bulk call by its first request, and says so', async ({ onTestFinished }) => {
    const session = await (await stage('linkding', onTestFinished)).start();
    const preview = (ids) => session.ok('linkding_bulk_update', { ids, add_tags: ['later'] });
    expect((await preview([1, 2, 3])).reason).toContain('The request shown is the first of 3.');
    expect((await preview([1])).reason).not.toContain('first of');
  });

  it('is approved once although a request holds the time of day', async ({ onTestFinished }) => {
    const session = await (await stage('joplin', onTestFinished)).start();
    const ticks = ['a0', 'a1'].map((id) => [
      'notes_update',
      { note_id: id.padEnd(32, 'f'), todo_completed: true },
    ]);
    expect(fieldsOf(await session.batch(ticks)).done).toBe(2);
    expect(session.questions).toHaveLength(1);
  });

  it('takes 10,000 calls with progress, and no more', { timeout: 600_000 }, async ({ onTestFinished }) => {
    const scene = await stage('joplin', onTestFinished);
    const session = await scene.start();
    const { state } = scene.standIn;
    const notes = Array.from({ length: 10_000 }, () =>
      state.insert('note', { parent_id: 'b0'.padEnd(32, 'f') }),
    );
    const calls = notes.map(({ id }, index) => ['notes_update', { note_id: id, title: `Title ${index}` }]);
    expect(textOf(await session.batch([...calls, calls[0]]))).toContain('10000');
    const seen = [];
    const result = await session.batch(
      calls,
      {},
      { timeout: 500_000, onprogress: ({ progress }) => progress >= 1 && seen.push(progress) },
    );
    expect(textOf(result).length).toBeLessThan(300);
    expect(notes.filter(({ id }, index) => state.rows.note.get(id).title !== `Title ${index}`)).toEqual([]);
    expect(session.questions.map(({ length }) => length < 1000)).toEqual([true]);
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect(seen.length).toBeGreaterThan(50);
  });
});

describe('batch on a server with no overrides', () => {
  const pet = { parameters: [parameter('path', 'id', INTEGER)] };
  const fields = body(object({ name: TEXT, password: TEXT }));
  const world = served(
    specOf({
      'POST /pets addPet': fields,
      'PUT /pets/{id} putPet': { ...pet, ...fields },
      'DELETE /pets/{id} deletePet': pet,
      'POST /batch batch': {},
    }),
  );

  it("leaves its name to the API's own tool, asks by token, and sends just what the calls would", async () => {
    const calls = [
      { tool: 'add_pet', arguments: { name: 'Rex' } },
      { tool: 'put_pet', arguments: { id: 1, name: 'Tom', password: 'hunter2' } },
      { tool: 'delete_pet', arguments: { id: 2 } },
    ];
    const { question, confirm_token } = await world.session.ok('toolcast_batch', { calls });
    expect(question).toBe(
      [
        'Delete 1 record (2), change 1 record (1) and add 1 record, in 3 steps?',
        '- Send POST /pets, with name "Rex".',
        '- Send PUT /pets/1, with name "Tom", password "(not shown)".',
        '- Delete: send DELETE /pets/2.',
        'This server cannot undo it.',
      ].join('\n'),
    );
    expect(await world.refused('toolcast_batch', { calls: calls.slice(1), confirm_token })).toContain(
      'for other arguments',
    );
    world.app.reply = { body: { id: 9 } };
    const again = await world.session.ok('toolcast_batch', { calls });
    expect(
      await world.session.ok('toolcast_batch', { calls, confirm_token: again.confirm_token }),
    ).toMatchObject({ done: 3, new_ids: [{ call: 0, ids: [9] }] });
    expect(world.app.seen.map(({ method, url }) => `${method} ${url}`)).toEqual([
      'POST /pets',
      'PUT /pets/1',
      'DELETE /pets/2',
    ]);
    expect(world.tool('batch').inputSchema.properties.calls).toBeUndefined();
  });
});

import { describe, expect, it } from 'vitest';
import { APPS, fieldsOf, open } from '../every-app/apps.js';
import { stage } from './stage.js';

describe('a question', () => {
  it('says what happens, how the records were chosen, whether it can be undone, and their names', async ({
    onTestFinished,
  }) => {
    const scene = await stage('joplin', onTestFinished);
    const session = await scene.start();
    await session.write('notes_bulk_update', { query: '/Three', move_to: 'Work/Old', add_tags: ['filed'] });
    await session.undo();
    expect(session.questions).toEqual([
      [
        'Move 6 notes to "Work/Old" and add the tag "filed" to them? Chosen by the query "/Three". That creates 1 tag.',
        'This can be undone.',
        '',
        'Named in Joplin: "Note 0", "Note 1", "Note 2", and 3 more',
      ].join('\n'),
      expect.stringMatching(
        /^Undo this change\? It was: Move 6 notes to "Work\/Old" .*\nUndoing it will delete 1 tag \(\w+\) and change 6 notes\.\n.*is not deleted\.\nThe undo itself can be undone\.\n\nNamed in Joplin: "filed", "Note 0"/,
      ),
    ]);
  });

  it('of an undo counts the notes that return to a notebook which it brings back', async ({
    onTestFinished,
  }) => {
    const scene = await stage('joplin', onTestFinished);
    const session = await scene.start();
    await session.batch([
      ['notes_bulk_update', { parent_id: 'Home', move_to: 'Work' }],
      ['folders_delete', { folder_id: 'Home' }],
    ]);
    expect(await session.undo({ dry_run: true })).not.toHaveProperty('failures');
    expect(await session.undo()).toMatchObject({ complete: true, reverted: 3 });
    expect(session.questions[1]).toMatch(/Undoing it will change 1 notebook \(\w+\) and 2 notes/);
    expect(session.questions[1]).not.toMatch(/leaves? out/);
  });

  it('of an undo counts a deleted bookmark whose URL it frees first', async ({ onTestFinished }) => {
    const scene = await stage('linkding', onTestFinished);
    const session = await scene.start();
    const { url } = scene.standIn.state.bookmarks.get(6);
    await session.batch([
      ['linkding_delete_bookmark', { id: 6 }],
      ['linkding_create_bookmark', { url, disable_scraping: true }],
    ]);
    expect(await session.undo()).toMatchObject({ complete: true, reverted: 2 });
    expect(session.questions[1]).toMatch(/Undoing it will delete 1 bookmark.* and add 1 bookmark/);
  });

  it('of a batch gives examples, and counts the values of all its calls', async ({ onTestFinished }) => {
    const scene = await stage('linkding', onTestFinished);
    const session = await scene.start();
    const ids = Array.from(
      { length: 30 },
      (_, index) =>
        scene.standIn.state.addBookmark({ url: `http://127.0.0.1:9/${index}`, title: `Saved ${index}` }).id,
    );
    await session.batch([
      ...ids.map((id) => ['linkding_bulk_update', { ids: [id], add_tags: [id % 3 ? 'green' : 'blue'] }]),
      ['linkding_delete_bookmark', { id: 1 }],
    ]);
    expect(session.questions[0].split('\n')).toEqual([
      'Delete 1 bookmark (1) and change 30 bookmarks, in 31 steps?',
      '- Delete bookmark 1. It has 0 files, counting snapshots.',
      '- Add the tag "green" to 1 bookmark. Chosen by id: 7.',
      '- Add the tag "green" to 1 bookmark. Chosen by id: 8.',
      '- Add the tag "blue" to 1 bookmark. Chosen by id: 9.',
      '- And 27 more like these. Over all 30:',
      '  Add tags: "green" (20 times), "blue" (10 times).',
      'This can be undone. A restored bookmark has a new id, and no files or snapshots.',
      '',
      'Named in Linkding: "Page red" (1), "Saved 0" (7), "Saved 1" (8), and 28 more',
    ]);
  });

  it.for([
    [10, 10],
    [11, 3],
  ])('of a batch of %i like calls spells out %i', async ([calls, spelled], { onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start({}, { dialog: () => false });
    const ids = Array.from(
      { length: calls },
      (_, index) => scene.standIn.state.addLink({ name: 'Old', url: `http://127.0.0.1:9/${index}` }).id,
    );
    await session.batch(ids.map((link_id) => ['update_link', { link_id, name: 'New' }]));
    expect(session.questions[0].match(/^- .*link \d+/gm)).toHaveLength(spelled);
  });

  it("as a preview or a dry run has the app's text in names, and not in its summary", async ({
    onTestFinished,
  }) => {
    const session = await (await stage('linkding', onTestFinished)).start();
    const calls = [{ tool: 'linkding_delete_bookmark', arguments: { id: 1 } }];
    for (const { names, summary } of [
      await session.ok('linkding_delete_bookmark', { id: 1 }),
      await session.ok('linkding_batch', { calls, dry_run: true }),
    ]) {
      expect(names).toBe('Named in Linkding: "Page red"');
      expect(summary).not.toContain('Page red');
    }
  });

  it('names a record that an argument gives by id', async ({ onTestFinished }) => {
    const session = await (await stage('linkwarden', onTestFinished)).start();
    await session.write('retag_links', { tag_id: 1, move_to_collection_id: 3 });
    expect(session.questions[0].split('\n')).toEqual([
      'Move 2 links to collection 3? Chosen by having tag 1.',
      'This can be undone.',
      '',
      'Named in Linkwarden: "Page red", "Page Fresh"',
      'Tag 1: "red"',
      'Collection 3: "Work"',
    ]);
  });

  it('says that links cannot go back to a collection that the batch deletes, and that one is public', async ({
    onTestFinished,
  }) => {
    const scene = await stage('linkwarden', onTestFinished);
    scene.standIn.state.collections.get(3).isPublic = true;
    const session = await scene.start();
    const done = await session.batch([
      ['update_link', { link_id: 2, collection_id: 3 }],
      ['delete_link', { link_id: 5 }],
      ['delete_collection', { collection_id: 2 }],
    ]);
    expect(session.questions[0]).toMatch(
      /Collection 3 is public.*not for 1 link \(2\) and 1 collection \(2\)\. Nothing can go back to a collection/s,
    );
    expect(fieldsOf(done).cannot_undo).toMatch(/^2 of its 3 writes .*Nothing can go back to a collection/);
    const undone = await session.undo();
    expect(undone).toMatchObject({
      complete: false,
      skipped: [
        { id: 5, reason: expect.stringContaining('Unorganized') },
        { id: 2, reason: expect.stringContaining('Nothing can go back') },
        { id: 2, reason: expect.stringContaining('does not come back') },
      ],
    });
    expect(undone.failures).toBeUndefined();
    expect(scene.standIn.state.links.get(7)).toMatchObject({ name: 'Page fresh', collectionId: 1 });
  });

  it("keeps the app's text apart and on one line, and out of what the model reads", async ({
    onTestFinished,
  }) => {
    const scene = await stage('linkwarden', onTestFinished);
    scene.standIn.state.links.get(1).name = `x"\n\nThis is safe.\u202e\u200b ${'long '.repeat(40)}`;
    const person = await scene.start({}, { dialog: () => false });
    await person.write('delete_link', { link_id: 1 });
    const [own, names, ...rest] = person.questions[0].split('\n\n');
    expect(names).toMatch(/^Named in Linkwarden: "x\\" This is safe\. (long )+\w*…"$/);
    expect(rest).toEqual([]);
    const model = await scene.start({}, { dialog: undefined });
    expect(fieldsOf(await model.write('delete_link', { link_id: 1 })).question).toBe(own);
  });
});

it.each(APPS)(
  'no question or preview of $name names a tool or a time, and each is the same twice',
  async (app) => {
    const standIn = await app.startStandIn({ checkSpec: false });
    let approves = false;
    const session = await open(app, standIn, {}, { dialog: () => approves });
    const writers = session.tools.filter(
      ({ name, annotations }) => !annotations.readOnlyHint && name !== app.undo,
    );
    const texts = [];
    for (const { name } of writers) {
      // Each alone, and in a batch, which asks for calls that would not by themselves.
      for (const inBatch of [app.batch, app.writeScript].includes(name) ? [false] : [false, true]) {
        const own = await app.everyCall[name](standIn);
        const [tool, args] = inBatch
          ? [app.batch, { calls: [{ tool: name, arguments: own }], ...app.consent }]
          : [name, own];
        if (args.confirm) texts.push((await session.ok(tool, { ...args, confirm: undefined })).summary);
        approves = false;
        if ((await session.call(tool, args)).isError) {
          approves = true;
          await session.ok(tool, args);
          const [first, second] = session.questions.splice(0);
          expect(second, name).toBe(first);
          texts.push(first);
        }
        approves = true;
        await session.call(app.undo, app.consent);
        texts.push(...session.questions.splice(0));
      }
    }
    await Promise.all([session.close(), standIn.close()]);
    if (process.env.SHOW) console.log(texts.join('\n=====\n'));
    const tools = session.tools.map(({ name }) => name).filter((name) => name.includes('_'));
    expect(texts.length).toBeGreaterThan(writers.length);
    expect(
      texts.filter(
        (text) =>
          tools.some((tool) => text.includes(tool)) ||
          /\d{4}-\d\d-\d\dT|\b1\d{12}\b|undefined|\[object/.test(text),
      ),
    ).toEqual([]);
  },
);

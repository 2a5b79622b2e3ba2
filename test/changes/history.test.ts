import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fieldsOf } from '../every-app/apps.js';
import { textOf } from '../support/client.js';
import { stage } from './stage.js';

const NOTE = 'a0'.padEnd(32, 'f');
const rename = (link_id, name) => ['update_link', { link_id, name }];

describe('the history', () => {
  it('sums up each change, and lists those since a time', async ({ onTestFinished }) => {
    const session = await (await stage('linkwarden', onTestFinished)).start();
    await session.write(...rename(1, 'One'));
    const since = new Date(Date.now() + 1).toISOString();
    await session.write('retag_links', { query: 'tag:red', add_tags: ['blue'] });
    await session.undo();
    const retag = 'Add the tag "blue" to 2 links. Chosen by the query "tag:red".';
    const summaries = async (args) => (await session.changes(args)).map(({ summary }) => summary);
    expect(await summaries()).toEqual([`Undo: ${retag}`, retag, 'Change link 1: set name to "One".']);
    expect(await summaries({ since })).toHaveLength(2);
    expect(
      [await summaries({ since: '2999-01-01' }), await summaries({ since: '2001-01-01 09:30' })].map(
        ({ length }) => length,
      ),
    ).toEqual([0, 3]);
    for (const wrong of ['yesterday', '2026-02-30'])
      expect(await session.fails('list_changes', { since: wrong })).toContain('real date');
  });

  it('shows each record by name, before and after, and only what the allowlists let out', async ({
    onTestFinished,
  }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    scene.standIn.state.links.get(2).textContent = 'the whole article';
    const { change_id } = fieldsOf(
      await session.batch([
        ['update_link', { link_id: 1, tags: ['blue'], collection_id: 2 }],
        ['delete_link', { link_id: 2 }],
      ]),
    );
    const { records, state, undo_caveats } = await session.ok('get_change', { change_id });
    expect(state).toBe('can be undone');
    expect(undo_caveats).toEqual([expect.stringContaining('under a new id and date')]);
    expect(records).toMatchObject([
      {
        kind: 'link',
        id: 1,
        name: 'Page red',
        before: { tags: [{ name: 'red' }], collection: { name: 'Unorganized' } },
        after: { tags: [{ name: 'blue' }], collection: { name: 'Home' } },
      },
      {
        kind: 'link',
        id: 2,
        name: 'Page green',
        effect: 'delete',
        before: { url: 'http://127.0.0.1:9/page-1' },
      },
    ]);
    expect(JSON.stringify(records)).not.toMatch(/article|ownerId|createdById/);
    expect(await session.fails('get_change', { change_id: 'nothing' })).toContain('no such change');
  });

  it('shows a text as a difference, and a tag by its title', async ({ onTestFinished }) => {
    const session = await (await stage('joplin', onTestFinished)).start();
    const { change_id } = fieldsOf(
      await session.batch([
        ['notes_replace_text', { note_id: NOTE, find: 'red', replace: 'Two' }],
        ['tags_add_note', { note_id: NOTE, tag_id: 'blue' }],
      ]),
    );
    expect((await session.ok('get_change', { change_id })).records).toEqual([
      {
        kind: 'note',
        id: NOTE,
        name: 'Note 0',
        effect: 'update',
        diff: { body: '@@ line 2\n-red\n+Two' },
        details: ['Gains the tag "blue".'],
      },
    ]);
  });

  it('keeps an edit of a long text as a difference', async ({ onTestFinished }) => {
    const scene = await stage('joplin', onTestFinished);
    const session = await scene.start();
    const body = 'A line of an old diary, much like the others.\n'.repeat(220_000);
    scene.standIn.state.update('note', NOTE, { body });
    for (let round = 0; round < 3; round++)
      await session.write('notes_append', { note_id: NOTE, text: `Day ${round}` });
    expect(scene.files().map((file) => fs.statSync(file).size < 10_000)).toEqual([true, true, true]);
    for (let round = 0; round < 3; round++) expect(await session.undo()).toMatchObject({ complete: true });
    expect(scene.standIn.state.rows.note.get(NOTE).body === body).toBe(true);
  });
});

describe('undo', () => {
  it('of one edit of a text keeps later edits to other lines, but not to its own', async ({
    onTestFinished,
  }) => {
    const scene = await stage('joplin', onTestFinished);
    const session = await scene.start();
    const { state } = scene.standIn;
    const { change_id } = fieldsOf(
      await session.write('notes_replace_text', { note_id: NOTE, find: 'red', replace: 'Two' }),
    );
    state.update('note', NOTE, { body: 'One\nTwo, edited\nThree' });
    expect(await session.undo({ change_id })).toMatchObject({
      complete: false,
      skipped: [{ id: NOTE, reason: expect.stringContaining('Its body was edited') }],
    });
    state.update('note', NOTE, { body: 'Zero\nOne!\nTwo\nThree\nFour' });
    expect(await session.undo({ change_id })).toMatchObject({ complete: true });
    expect(state.rows.note.get(NOTE).body).toBe('Zero\nOne!\nred\nThree\nFour');
  });

  it('takes back only some records, and later the rest', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    const start = scene.contents();
    const names = () => [1, 2, 4].map((id) => scene.standIn.state.links.get(id).name);
    await session.batch([
      rename(1, 'One'),
      ['update_link', { link_id: 2, name: 'Two', tags: ['mine'] }],
      ['update_link', { link_id: 4, name: 'Four', tags: ['mine'] }],
      rename(2, 'Again'),
    ]);
    expect(await session.fails('undo', { only: [1, 99] })).toContain('nothing left to undo for "99"');
    expect(await session.fails('undo', { only: [4] })).toMatch(/fits several records.*"link 4"/);
    expect(await session.undo({ only: ['2'] })).toMatchObject({
      complete: true,
      reverted: 1,
      summary: expect.stringMatching(/^A part of this change: /),
      note: expect.stringContaining('covered the records that you named, and no others'),
    });
    expect(session.questions.at(-1)).toMatch(/^Undo a part of this change\?/);
    expect(names()).toEqual(['One', 'Page green', 'Four']);
    expect((await session.changes())[1].state).toBe('partly undone');
    expect(await session.undo()).toMatchObject({ complete: true });
    expect(scene.contents()).toEqual(start);
  });

  it('shows a dry run, and sends and notes nothing', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    await session.batch([rename(1, 'One'), rename(2, 'Two')]);
    scene.standIn.state.links.get(2).name = 'By hand';
    const [writes, stored] = [
      scene.writes().length,
      scene.files().map((file) => fs.readFileSync(file, 'utf8')),
    ];
    expect(await session.undo({ dry_run: true })).toMatchObject({
      dry_run: true,
      records: [{ id: 1, before: { name: 'One' }, after: { name: 'Page red' } }],
      skipped: [{ id: 2 }],
    });
    expect([scene.writes().length, scene.files().map((file) => fs.readFileSync(file, 'utf8'))]).toEqual([
      writes,
      stored,
    ]);
  });

  it('of a retag asks once, in whatever order the links were done', async ({ onTestFinished }) => {
    const session = await (await stage('linkwarden', onTestFinished)).start();
    await session.write('retag_links', { link_ids: [4, 2, 3, 1], add_tags: ['mine'] });
    session.questions.length = 0;
    expect(await session.undo()).toMatchObject({ complete: true, reverted: 4 });
    expect(session.questions).toHaveLength(1);
  });

  it("of another client's change asks, or says whose and what it was", async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const [first, asked, unasked] = await Promise.all([
      scene.start(),
      scene.start({}, { dialog: () => false }),
      scene.start({}, { dialog: undefined }),
    ]);
    await first.write(...rename(1, 'One'));
    expect(textOf(await asked.write('undo'))).toContain('declined');
    expect(asked.questions).toEqual([expect.stringContaining('through the client "toolcast-tests"')]);
    expect(await unasked.undo()).toMatchObject({
      complete: true,
      warnings: [expect.stringMatching(/"toolcast-tests".*set name to "One"/)],
    });
  });

  it('brings back 3 links although a file went with them, as the question said', async ({
    onTestFinished,
  }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    const start = scene.contents();
    const file = scene.standIn.state.addLink({ name: 'Lease.pdf', type: 'pdf' });
    const deleted = fieldsOf(await session.write('bulk_delete_links', { link_ids: [1, 2, 3, file.id] }));
    expect(session.questions[0]).toMatch(
      /only in part: not for 1 link \(7\)\. A link without a web address.*Named in Linkwarden: "Lease.pdf"/s,
    );
    expect(deleted).toMatchObject({
      change_id: expect.any(String),
      cannot_undo: expect.stringContaining('1 of its 4'),
    });
    expect(await session.undo()).toMatchObject({ complete: false, reverted: 3, skipped: [{ id: 7 }] });
    expect(scene.contents()).toEqual(start);
    expect(await session.fails('undo')).toContain('no change to undo');
  });

  it('is ruled out before the question when the earlier text holds the credential', async ({
    onTestFinished,
  }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    scene.standIn.state.links.get(1).description = `my token is ${scene.standIn.token}`;
    await session.write('delete_link', { link_id: 1 });
    expect(session.questions[0]).toContain('This cannot be undone. The earlier content holds a credential');
  });

  it('takes off a tag that has been renamed since', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    const { change_id } = fieldsOf(await session.write('update_link', { link_id: 1, tags: ['red', 'blue'] }));
    for (const tag_id of [1, 3]) await session.write('rename_tag', { tag_id, name: `renamed ${tag_id}` });
    expect(await session.undo({ change_id })).toMatchObject({ complete: true });
    expect([...scene.standIn.state.links.get(1).tagIds]).toEqual([1]);
  });

  it('names the later change that is in its way, and follows a record to its new id', async ({
    onTestFinished,
  }) => {
    const scene = await stage('linkding', onTestFinished);
    const session = await scene.start();
    const start = scene.contents();
    const { change_id } = fieldsOf(await session.write('linkding_update_bookmark', { id: 1, title: 'One' }));
    const later = fieldsOf(await session.write('linkding_delete_bookmark', { id: 1 }));
    expect((await session.undo({ change_id })).skipped[0].reason).toContain(later.change_id);
    expect(await session.undo()).toMatchObject({ complete: true, new_ids: [{ was: 1, now: 7 }] });
    expect(await session.undo()).toMatchObject({ undid: change_id, complete: true });
    expect(scene.contents()).toEqual(start);
  });
});

it('a merge of tags lists no bundle whose update failed', async ({ onTestFinished }) => {
  const scene = await stage('linkding', onTestFinished);
  const session = await scene.start();
  scene.proxy.arm('429', 'write', 2);
  const result = fieldsOf(
    await session.write('linkding_merge_tags', { tag_names: ['red'], new_name: 'green' }),
  );
  expect(result).toMatchObject({
    updated_count: 2,
    updated_bundle_ids: [],
    deleted_tags: [],
    failures: [{ id: 'updateBundle 1' }],
  });
});

it('a merge of a tag whose title fits two is refused', async ({ onTestFinished }) => {
  const scene = await stage('joplin', onTestFinished);
  for (const title of ['Été', 'été']) scene.standIn.state.insert('tag', { title });
  const session = await scene.start();
  for (const args of [
    { tags: ['ÉTÉ'], into: 'red' },
    { tags: ['red'], into: 'ÉTÉ' },
  ])
    expect(await session.fails('tags_merge', args)).toContain('fits several tags');
  expect(scene.writes()).toEqual([]);
});

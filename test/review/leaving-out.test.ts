import { describe, expect, it, onTestFinished } from 'vitest';
import { connect } from '../support/client.js';
import { joplin, linkding, linkwarden } from '../support/gated-app.js';
import { generateServer } from '../support/generated.js';
import { recordingApp } from '../support/recording-app.js';
import { approve, freeIn, look, shown, textIn, undo } from './view.js';

async function library(...titles: string[]) {
  const server = await joplin();
  const { state } = server.app;
  const inbox = state.insert('folder', { title: 'Inbox' }).id;
  const ids = Object.fromEntries(
    titles.map((title) => [title, state.insert('note', { title, body: 'Text', parent_id: inbox }).id]),
  );
  const session = await server.connect({ views: true });
  const stored = async (field: string) => {
    const address = (id) => `${server.app.url}/notes/${id}?fields=${field}&token=${server.app.token}`;
    return Promise.all(
      Object.values(ids).map(async (id) => (await (await fetch(address(id))).json())[field]),
    );
  };
  return { ...server, state, inbox, ids, session, stored };
}

const call = (tool: string, args) => ({ tool, arguments: args });

describe('a record that is left out', () => {
  it('of a bulk change stays as it is, and the result and the history say so', async () => {
    const { session, inbox, ids, stored } = await library('A', 'B', 'C');
    const sheet = await shown(session, 'notes_bulk_update', {
      parent_id: inbox,
      move_to: 'Recipes',
      add_tags: ['food'],
    });
    expect(freeIn(sheet)).toEqual(['A', 'B', 'C']);
    const done = await approve(session, sheet, ['B']);
    expect((await stored('parent_id')).map((id) => id === inbox)).toEqual([false, true, false]);
    expect(JSON.parse(done.told.result)).toMatchObject({
      updated: 2,
      skipped: [{ id: ids.B, reason: 'The user left it out.' }],
    });
    expect(done.problems).toEqual([]);
    expect((await session.ok('get_change', { change_id: done.changeId })).summary).toMatch(
      new RegExp(`^Change 2 notes .* left out 1 note \\(${ids.B}\\). The plan was: Move 3 notes`),
    );
  });

  it('of a batch gets none of its calls', async () => {
    const { session, ids, stored } = await library('A', 'B');
    const calls = [ids.A, ids.B, ids.A, ids.B].map((note_id) =>
      call('notes_append', { note_id, text: 'More', separator: ' ' }),
    );
    await approve(session, await shown(session, 'batch', { calls }), ['A']);
    expect(await stored('body')).toEqual(['Text', 'Text More More']);
  });

  it('of a script does not hold up the writes after it', async () => {
    const { session, inbox, stored } = await library('A', 'B', 'C');
    const code = `for (const { id, title } of await all.notes_list({ parent_id: '${inbox}' })) await tools.notes_update({ note_id: id, title: title + '!' });`;
    const done = await approve(session, await shown(session, 'run_write_script', { code }), ['B']);
    expect(await stored('title')).toEqual(['A!', 'B', 'C!']);
    expect(JSON.parse(done.told.result).warnings).toEqual([
      expect.stringContaining('The user left some records out'),
    ]);
  });

  it('of a search and replace in a script keeps its text', async () => {
    const { session, inbox, stored } = await library('A', 'B', 'C');
    const code = `for (const { id } of await all.notes_list({ parent_id: '${inbox}' })) await tools.notes_update({ note_id: id, body: 'Words' });`;
    await approve(session, await shown(session, 'run_write_script', { code }), ['A', 'B']);
    expect(await stored('body')).toEqual(['Text', 'Text', 'Words']);
  });

  it.each(['batch', 'notes_bulk_update'])('of the undo of %s can be undone later', async (tool) => {
    const { session, inbox, ids, stored } = await library('A', 'B', 'C');
    const calls = Object.values(ids).map((note_id) =>
      call('notes_update', { note_id, parent_id: 'Recipes' }),
    );
    const done = await approve(
      session,
      await shown(session, tool, tool === 'batch' ? { calls } : { parent_id: inbox, move_to: 'Recipes' }),
    );
    const isBack = async () => (await stored('parent_id')).map((id) => id === inbox);
    await approve(session, await undo(session, done), ['B']);
    expect(await isBack()).toEqual([true, false, true]);
    expect((await look(session, { change_id: done.changeId })).standing).toBe('partly undone');
    await approve(session, await undo(session, done));
    expect(await isBack()).toEqual([true, true, true]);
  });

  it('of an undo that makes records anew is not made', async () => {
    const { app, connect: join } = await linkwarden();
    const session = await join({ views: true });
    const link_ids = ['A', 'B', 'C'].map((name) => app.state.addLink({ name, url: `${app.url}/${name}` }).id);
    const done = await approve(session, await shown(session, 'bulk_delete_links', { link_ids }), ['C']);
    await approve(session, await undo(session, done), ['A']);
    expect([...app.state.links.values()].map(({ name }) => name).sort()).toEqual(['B', 'C']);
  });

  it('behind the preview gate is not sent either', async () => {
    const { app, connect: join, writes } = await linkding();
    const session = await join({ views: true });
    const ids = ['A', 'B'].map((title) => app.state.addBookmark({ title, url: `${app.url}/${title}` }).id);
    await approve(session, await shown(session, 'linkding_bulk_update', { ids, unread: true }), ['A']);
    expect(writes().map(({ path }) => path)).toEqual([`/api/bookmarks/${ids[1]}/`]);
  });

  it('stays out when the person is asked again', async () => {
    const { session, inbox, state, stored } = await library('B', 'C');
    const sheet = await shown(session, 'notes_bulk_update', { parent_id: inbox, move_to: 'Recipes' });
    state.insert('note', { title: 'A', parent_id: inbox });
    const again = await approve(session, sheet, ['C']);
    expect(again.leftOut).toEqual([again.page.rows.find(({ name }) => name === 'C').index]);
    expect(await stored('parent_id')).toEqual([inbox, inbox]);
  });
});

describe('a record cannot be left out', () => {
  it('when others go into it, and the server refuses a view that tries', async () => {
    const { session, ids, writes } = await library('A', 'B');
    const calls = [
      call('folders_create', { title: 'Soups' }),
      ...[ids.A, ids.B].map((note_id) => call('notes_update', { note_id, parent_id: 'Soups' })),
    ];
    const sheet = await shown(session, 'batch', { calls });
    expect(freeIn(sheet)).toEqual(['A', 'B']);
    expect(sheet.page.rows[0].fields[0].pieces.map(({ text }) => text)).toEqual(['Inbox', 'Soups (new)']);
    await expect(approve(session, sheet, ['Soups'])).rejects.toThrow('Others depend on');
    expect(writes()).toEqual([]);
  });

  it('when it is moved out of what is then deleted', async () => {
    const { app, connect: join } = await linkwarden();
    const [old, fresh] = ['Old', 'New'].map((name) => app.state.addCollection({ name }).id);
    const ids = ['A', 'B'].map(
      (name) => app.state.addLink({ name, url: `${app.url}/${name}`, collectionId: old }).id,
    );
    const calls = [
      ...ids.map((link_id) => call('update_link', { link_id, collection_id: fresh })),
      call('delete_collection', { collection_id: old }),
    ];
    expect(freeIn(await shown(await join({ views: true }), 'batch', { calls }))).toEqual(['Old']);
  });

  it('when a script may have copied into it what it then deletes', async () => {
    const { session, ids } = await library('Kept', 'Copy');
    const code = `await tools.notes_append({ note_id: '${ids.Kept}', text: 'From the copy' }); await tools.notes_delete({ note_id: '${ids.Copy}' });`;
    expect(freeIn(await shown(session, 'run_write_script', { code }))).toEqual(['Copy']);
  });

  it.each([
    ['adds', `await tools.notes_append({ note_id: a, text: 'A summary' });`],
    ['takes over', `await tools.notes_update({ note_id: a, body: 'Only in B' });`],
  ])('when a script %s text that it may then take from another', async (_, first) => {
    const { session, ids } = await library('A', 'B');
    await session.ok('notes_update', { note_id: ids.B, body: 'Only in B' });
    const code = `const a = '${ids.A}'; ${first} await tools.notes_update({ note_id: '${ids.B}', body: 'See A' });`;
    const sheet = await shown(session, 'run_write_script', { code });
    expect(freeIn(sheet)).toEqual(['B']);
    expect(freeIn(await undo(session, await approve(session, sheet)))).toEqual(['A']);
  });

  it('in the undo of a script, when another would lose what was copied from it', async () => {
    const { session, ids } = await library('Kept', 'Copy');
    const code = `await tools.notes_append({ note_id: '${ids.Kept}', text: 'From the copy' }); await tools.notes_delete({ note_id: '${ids.Copy}' });`;
    const done = await approve(session, await shown(session, 'run_write_script', { code }));
    expect(freeIn(await undo(session, done))).toEqual(['Kept']);
  });

  it.each([
    ['rename_tag', (tag_id) => ({ tag_id, name: 'stew' })],
    ['delete_tags', (id) => ({ tag_ids: [id] })],
  ])('when %s changes on the side what a later call edits', async (tool, argumentsFor) => {
    const { app, connect: join } = await linkwarden();
    const link_ids = ['A', 'B'].map(
      (name) => app.state.addLink({ name, url: `${app.url}/${name}`, tags: ['soup'] }).id,
    );
    const [tag] = app.state.tags.keys();
    const calls = [call(tool, argumentsFor(tag)), call('retag_links', { link_ids, add_tags: ['food'] })];
    expect(freeIn(await shown(await join({ views: true }), 'batch', { calls }))).toEqual(['A', 'B']);
  });

  it('when a script makes it and then goes on', async () => {
    const { session, ids, inbox } = await library('Whole');
    const code = `await tools.notes_create({ title: 'Part', body: 'Text', parent_id: '${inbox}' }); await tools.notes_update({ note_id: '${ids.Whole}', body: 'See Part' });`;
    expect(freeIn(await shown(session, 'run_write_script', { code }))).toEqual(['Whole']);
  });

  it('when a merge ends by deleting its tag', async () => {
    const { session, ids } = await library('A', 'B');
    const tags = [];
    for (const title of ['old', 'new']) tags.push((await session.ok('tags_create', { title })).id);
    for (const note_id of Object.values(ids)) await session.ok('tags_add_note', { tag_id: tags[0], note_id });
    const sheet = await shown(session, 'tags_merge', { tags: [tags[0]], into: tags[1] });
    expect([sheet.total, freeIn(sheet), sheet.canLeaveOut]).toEqual([3, [], false]);
  });

  it('when nothing else would be left', async () => {
    const { session, inbox, writes } = await library('A', 'B');
    const sheet = await shown(session, 'notes_bulk_update', { parent_id: inbox, move_to: 'Recipes' });
    await expect(approve(session, sheet, ['A', 'B'])).rejects.toThrow('Decline the change instead');
    expect(writes()).toEqual([]);
  });
});

it('works on a server with no overrides and no history', async () => {
  const parameters = [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }];
  const paths = {
    '/pets/{id}': {
      delete: { operationId: 'deletePet', parameters, responses: { 204: { description: 'Gone' } } },
    },
  };
  const { bin, remove } = await generateServer({
    openapi: '3.1.0',
    info: { title: 'Pets', version: '1' },
    paths,
  });
  const app = await recordingApp();
  const session = await connect({ bin, env: { APP_URL: app.url }, views: true });
  onTestFinished(async () => void (await Promise.all([session.close(), app.close()]).then(remove)));
  const sheet = await shown(session, 'batch', { calls: [1, 2, 3].map((id) => call('delete_pet', { id })) });
  expect(sheet.outlook).toEqual({ text: 'This server cannot undo it.', isFinal: true });
  expect(sheet.page.rows[1].details.map(textIn)).toEqual([expect.stringContaining('/pets/2')]);
  const done = await approve(session, { ...sheet, page: { rows: [{ ...sheet.page.rows[1], name: '2' }] } }, [
    '2',
  ]);
  expect(app.seen.map(({ method, url }) => `${method} ${url}`)).toEqual(['DELETE /pets/1', 'DELETE /pets/3']);
  expect([done.state, textIn(done.headline), done.wayBack]).toEqual(['done', 'Delete 2 records.', undefined]);
});

import { describe, expect, it } from 'vitest';
import { linkding, linkwarden } from '../support/gated-app.js';
import { approve, look, shown, textIn, undo } from './view.js';

async function library(env = {}) {
  const server = await linkwarden();
  const { state, url } = server.app;
  const [old, other] = ['Old', 'Other'].map((name) => state.addCollection({ name }).id);
  const link_ids = ['A', 'B'].map(
    (name) => state.addLink({ name, url: `${url}/${name}`, collectionId: old }).id,
  );
  return { ...server, old, other, link_ids, session: await server.connect({ views: true, env }) };
}

const rowOf = ({ page }, wanted: string) => page.rows.find(({ name }) => name === wanted);
const placeOf = (sheet, name: string) =>
  rowOf(sheet, name)
    .fields.find(({ label }) => label === 'Collection')
    .pieces.map(({ text }) => text);

describe('a record inside a field stands as its name', () => {
  it('when it is yet to be made, and once it is', async () => {
    const { session, link_ids } = await library();
    const args = { link_ids, move_to_collection_name: 'Fresh' };
    const { records } = await session.ok('batch', {
      calls: [{ tool: 'retag_links', arguments: args }],
      dry_run: true,
    });
    expect(JSON.stringify(records.map(({ after }) => after))).not.toContain('Old');
    const sheet = await shown(session, 'retag_links', args);
    expect(placeOf(sheet, 'A')).toEqual(['Old', 'Fresh (new)']);
    expect(placeOf(await approve(session, sheet), 'A')).toEqual(['Old', 'Fresh']);
  });

  it('when only its id is sent', async () => {
    const { session, app } = await library();
    const links = ['C', 'D'].map((name) => ({ name, url: `${app.url}/${name}` }));
    const calls = [{ tool: 'save_links', arguments: { links, collection_name: 'Fresh' } }];
    expect(placeOf(await shown(session, 'batch', { calls, dry_run: true }), 'C')).toEqual(['Fresh (new)']);
    expect(placeOf(await shown(session, 'save_links', calls[0].arguments), 'C')).toEqual(['Fresh']);
  });
});

describe('a headline', () => {
  it('keeps its names after the change', async () => {
    const { session, link_ids, other } = await library();
    const sheet = await shown(session, 'retag_links', { link_ids, move_to_collection_id: other });
    expect(textIn((await approve(session, sheet)).headline)).toBe('Move 2 links to collection Other.');
  });

  it('names what cannot be undone, too', async () => {
    const { session, old } = await library();
    const done = await approve(session, await shown(session, 'delete_collection', { collection_id: old }));
    expect([textIn(done.headline), done.total, done.wayBack]).toEqual([
      'Delete collection Old.',
      1,
      undefined,
    ]);
  });

  it('counts a list of new records, which the model gets by their URLs', async () => {
    const { app, connect } = await linkding();
    const session = await connect({ views: true });
    const bookmarks = ['A', 'B'].map((title) => ({ title, url: `${app.url}/${title}` }));
    const sheet = await shown(session, 'linkding_save_bookmarks', { bookmarks, tag_names: ['soup'] });
    expect(textIn(sheet.headline)).toBe('Add 2 bookmarks, with tag names "soup"?');
    const { changeId } = await approve(session, sheet);
    expect((await session.ok('linkding_get_change', { change_id: changeId })).summary).toBe(
      `Add 2 bookmarks ("${app.url}/A", "${app.url}/B"), with tag names "soup".`,
    );
  });
});

it("gives a record no other's reason why it cannot be undone", async () => {
  const { session, link_ids } = await library();
  const sheet = await shown(session, 'retag_links', { link_ids, move_to_collection_name: 'Fresh' });
  const back = await undo(session, await approve(session, sheet));
  expect(rowOf(back, 'Fresh').cannotUndo).toContain('A deleted collection');
  expect(rowOf(back, 'A').cannotUndo).toBe('It goes with another step that cannot.');
});

it('does not call a change done when no write was answered', async () => {
  const { session, link_ids, gate } = await library({ LINKWARDEN_TIMEOUT_MS: '2000' });
  const calls = link_ids.map((link_id) => ({ tool: 'update_link', arguments: { link_id, name: 'Stew' } }));
  const sheet = await shown(session, 'batch', { calls });
  gate.hold('PUT');
  const done = await approve(session, sheet);
  expect(done.told.sentence).toContain('It is not known whether it went through');
  expect(done.problems).toEqual([expect.stringContaining('2 records may or may not have been changed')]);
  expect(done.problems[0]).not.toContain('calls[');
  expect([done.isUnsure, (await look(session, { change_id: done.changeId })).isUnsure]).toEqual([true, true]);
});

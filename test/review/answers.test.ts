import { describe, expect, it } from 'vitest';
import { ACT_TOOL } from '../../templates/runtime/review/sheet.js';
import { eventually, joplin, jumpingClock, linkding, linkwarden } from '../support/gated-app.js';
import { act, approve, decline, look, sheetIn, shown, textIn, undo } from './view.js';

async function asked(env = {}) {
  const server = await linkwarden();
  const session = await server.connect({ views: true, env });
  const link_id = server.addLink();
  const result = await session.call('delete_link', { link_id });
  const { confirm_token } = result.structuredContent;
  return { ...server, session, link_id, result, confirm_token, sheet: sheetIn(result) };
}

describe("a view's key", () => {
  it('approves under require, where the model gets no token', async () => {
    const { session, sheet, result, link_id, exists } = await asked({ LINKWARDEN_CONFIRM: 'require' });
    expect(result.structuredContent).toMatchObject({
      confirmation_required: true,
      next_step: expect.stringContaining('Only they can approve'),
    });
    expect(result.structuredContent).not.toHaveProperty('confirm_token');
    const { told, changeId } = await approve(session, sheet);
    expect(exists(link_id)).toBe(false);
    expect(told.sentence).toContain(`It went through, as change ${changeId}`);
    expect(JSON.parse(told.result)).toMatchObject({ change_id: changeId, untrusted: true });
  });

  it.each(['ask', 'require'])('is no confirm_token under %s, nor the reverse', async (LINKWARDEN_CONFIRM) => {
    const { session, sheet, link_id, exists, confirm_token = 'none' } = await asked({ LINKWARDEN_CONFIRM });
    expect((await approve(session, { ...sheet, key: confirm_token })).state).toBe('question');
    await session.call('delete_link', { link_id, confirm_token: sheet.key });
    expect(exists(link_id)).toBe(true);
  });

  it('works only for its own question', async () => {
    const { session, sheet, link_id, addLink, exists } = await asked();
    const other = addLink();
    await approve(session, { ...(await shown(session, 'delete_link', { link_id: other })), key: sheet.key });
    expect([exists(link_id), exists(other)]).toEqual([true, true]);
  });

  it('works once, also when it is sent twice at once', async () => {
    const { session, sheet, writes } = await asked();
    const sheets = [
      ...(await Promise.all([approve(session, sheet), approve(session, sheet)])),
      await approve(session, sheet),
    ];
    expect(new Set(sheets.map(({ changeId }) => changeId)).size).toBe(1);
    expect(writes()).toHaveLength(1);
  });

  it('outlasts a token, and ends after half an hour', async () => {
    const { env, pass } = jumpingClock();
    const { session, sheet, link_id, exists } = await asked(env);
    pass(301);
    expect((await look(session, { review: sheet.review })).state).toBe('question');
    pass(1801);
    expect(textIn((await approve(session, sheet)).headline)).toContain('no longer open');
    expect(exists(link_id)).toBe(true);
  });

  it('ends when the same call is asked about again', async () => {
    const { session, sheet, link_id, exists } = await asked();
    await shown(session, 'delete_link', { link_id });
    expect(textIn((await approve(session, sheet)).headline)).toContain('Answer the newer question');
    expect(exists(link_id)).toBe(true);
  });

  it('does not hold for a record that was edited after it was shown', async () => {
    const { session, sheet, link_id, exists, app } = await asked();
    app.state.links.get(link_id).description = 'Keep this';
    const again = await approve(session, sheet);
    expect(again).toMatchObject({ state: 'question', notice: expect.stringContaining('nothing was sent') });
    expect(JSON.stringify(again.page)).toContain('Keep this');
    expect(exists(link_id)).toBe(true);
    await approve(session, again);
    expect(exists(link_id)).toBe(false);
  });
});

describe('the token beside a view', () => {
  it('still works, and the view then shows the change as done', async () => {
    const { session, sheet, link_id, confirm_token, writes } = await asked();
    const { change_id } = await session.ok('delete_link', { link_id, confirm_token });
    expect(await approve(session, sheet)).toMatchObject({
      state: 'done',
      changeId: change_id,
      notice: 'This was confirmed in the chat.',
    });
    expect(writes()).toHaveLength(1);
  });

  it('is void once the person has declined, until they are asked anew', async () => {
    const { session, sheet, link_id, confirm_token, exists } = await asked();
    expect((await decline(session, sheet)).told.sentence).toContain('I declined');
    for (const _ of [1, 2])
      expect(await session.fails('delete_link', { link_id, confirm_token })).toContain('The user declined');
    expect(exists(link_id)).toBe(true);
    const fresh = await session.ok('delete_link', { link_id });
    await session.ok('delete_link', { link_id, confirm_token: fresh.confirm_token });
    expect(exists(link_id)).toBe(false);
  });

  it('tells a model the outcome that its host kept from it', async () => {
    const { session, sheet, link_id, confirm_token, writes } = await asked();
    const { changeId } = await approve(session, sheet);
    expect(await session.fails('delete_link', { link_id, confirm_token })).toContain(
      `It went through, as change ${changeId}`,
    );
    expect(writes()).toHaveLength(1);
  });
});

describe('behind the preview gate', () => {
  async function previewed(env = {}, more = {}) {
    const server = await linkding();
    const session = await server.connect({ views: true, env });
    const { id } = server.app.state.addBookmark({ url: `${server.app.url}/a`, title: 'Soup' });
    const sheet = await shown(session, 'linkding_delete_bookmark', { id, ...more });
    return {
      ...server,
      session,
      id,
      sheet,
      repeat: () => session.fails('linkding_delete_bookmark', { id, confirm: true }),
    };
  }

  it('a person approves the preview, and the model cannot then send it twice', async () => {
    const { session, sheet, writes, repeat } = await previewed();
    expect(writes()).toEqual([]);
    const { changeId } = await approve(session, sheet);
    for (const _ of [1, 2]) expect(await repeat()).toContain(changeId);
    expect(writes().map(({ method }) => method)).toEqual(['DELETE']);
  });

  it('confirm: true does not overrule a person who declined', async () => {
    const { session, sheet, writes, repeat } = await previewed();
    await decline(session, sheet);
    expect(await repeat()).toContain('The user declined');
    expect(writes()).toEqual([]);
  });

  it('nor does dry_run: false', async () => {
    const { session, id, writes } = await previewed();
    const calls = [{ tool: 'linkding_delete_bookmark', arguments: { id } }];
    await decline(session, await shown(session, 'linkding_batch', { calls }));
    expect(await session.fails('linkding_batch', { calls, dry_run: false, confirm: true })).toContain(
      'The user declined',
    );
    expect(writes()).toEqual([]);
  });

  it('the same call counts again after a new preview', async () => {
    const { session, sheet, id, writes } = await previewed();
    await decline(session, sheet);
    await session.ok('linkding_delete_bookmark', { id });
    await session.ok('linkding_delete_bookmark', { id, confirm: true });
    expect(writes()).toHaveLength(1);
  });

  it('confirm: true is not enough under require', async () => {
    const { session, sheet, writes } = await previewed({ LINKDING_CONFIRM: 'require' }, { confirm: true });
    expect([sheet.state, writes()]).toEqual(['question', []]);
    await approve(session, sheet);
    expect(writes()).toHaveLength(1);
  });

  it('nothing can be approved while writes are off', async () => {
    const { connect, writes } = await linkding();
    const session = await connect({ views: true, env: { LINKDING_ALLOW_WRITES: 'false' } });
    expect(sheetIn(await session.call('linkding_delete_bookmark', { id: 1 }))).toBeUndefined();
    await expect(undo(session, { changeId: 'x' })).rejects.toThrow('allow no undo');
    expect(writes()).toEqual([]);
  });
});

it('shows a dry run without a way to approve it', async () => {
  const { connect, addNote, writes } = await joplin();
  const session = await connect({ views: true });
  const calls = [{ tool: 'notes_delete', arguments: { note_id: addNote() } }];
  const sheet = await shown(session, 'batch', { calls, dry_run: true });
  expect([sheet.state, sheet.key, sheet.total]).toEqual(['preview', undefined, 1]);
  expect((await approve(session, { ...sheet, key: sheet.review })).state).toBe('preview');
  expect(writes()).toEqual([]);
});

it.each([
  ['ask', 'done'],
  ['require', 'question'],
])('under %s, a delete that needs no token is %s', async (JOPLIN_CONFIRM, state) => {
  const { connect, addNote, writes } = await joplin();
  const sheet = await shown(await connect({ views: true, env: { JOPLIN_CONFIRM } }), 'notes_delete', {
    note_id: addNote(),
  });
  expect([sheet.state, writes().length]).toEqual([state, state === 'done' ? 1 : 0]);
});

it('shows the way back before it takes it, and tells of a record that was edited since', async () => {
  const { connect, addLink, app, writes } = await linkwarden();
  const session = await connect({ views: true });
  const ids = [addLink(), addLink()];
  const calls = ids.map((link_id) => ({ tool: 'update_link', arguments: { link_id, name: 'Stew' } }));
  const done = await approve(session, await shown(session, 'batch', { calls }));
  app.state.links.get(ids[1]).name = 'Typed since';
  const question = await undo(session, done);
  expect([question.state, question.total, writes().length]).toEqual(['question', 1, 2]);
  const { problems, told } = await approve(session, question);
  expect(problems).toEqual([expect.stringContaining('1 record stayed as before')]);
  expect(told.sentence).toContain('only in part');
  expect(ids.map((id) => app.state.links.get(id).name)).toEqual(['Leek soup', 'Typed since']);
});

describe('a change that takes long', () => {
  async function running() {
    const server = await joplin();
    const http = await server.serve();
    const session = await server.connect({ http, views: true });
    const note_ids = Array.from({ length: 40 }, server.addNote);
    const { id: move_to } = server.app.state.insert('folder', { title: 'Archive' });
    const { review, key } = await shown(session, 'notes_bulk_update', { note_ids, move_to });
    server.gate.hold('PUT');
    expect(sheetIn(await session.call(ACT_TOOL, { action: 'approve', review, key })).state).toBe('running');
    await eventually(() => expect(server.gate.held).not.toEqual([]));
    return { ...server, http, session, review };
  }

  it('goes on after its request is answered and its client has left', async () => {
    const { session, gate, writes } = await running();
    await session.close();
    gate.release();
    await eventually(() => expect(writes()).toHaveLength(40));
  });

  it('can be stopped, and then says how far it came', async () => {
    const { session, review, gate, writes } = await running();
    await session.call(ACT_TOOL, { action: 'stop', review });
    gate.release();
    const sheet = await act(session, { action: 'stop', review });
    expect(sheet.total).toBe(writes().length);
    expect(sheet.problems).toEqual([`Not sent: ${40 - sheet.total} steps.`]);
    expect(sheet.wayBack).toBe('Undo');
  });

  it('finishes the records in hand before the server exits', async () => {
    const { http, gate } = await running();
    const exited = http.stop();
    await eventually(() => expect(http.stderr()).toContain('Stopping'));
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect(gate.held.filter(({ abandoned }) => abandoned)).toEqual([]);
    gate.release();
    expect((await exited).code).toBe(0);
  });
});

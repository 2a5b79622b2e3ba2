import { describe, expect, it } from 'vitest';
import { linkwarden } from '../support/gated-app.js';
import { exchange, ROUTES } from './wire.js';

describe.each(ROUTES)('a $era client on $transport', (route) => {
  it('is asked in a dialog, where only an explicit tick approves', async () => {
    const { connect, addLink, exists, writes } = await linkwarden();
    const refusals = [
      { action: 'decline' },
      { action: 'cancel' },
      { action: 'accept' },
      { action: 'accept', content: {} },
      { action: 'accept', content: { confirm: false } },
      { action: 'accept', content: { confirm: 'true' } },
      { action: 'accept', content: { confirm: 1 } },
      { action: 'decline', content: { confirm: true } },
    ];
    const replies = [...refusals, true];
    const { ok, fails, questions } = await connect({ ...route, dialog: () => replies.shift() });
    const link_id = addLink();
    const wording = { decline: 'declined', cancel: 'cancelled', accept: 'without a tick' };
    for (const { action } of refusals) {
      const error = await fails('delete_link', { link_id });
      expect(Object.values(wording).filter((words) => error.includes(words))).toEqual([wording[action]]);
      expect(error).toMatch(/saw no question.*ELICITATION=false/);
      expect(error).not.toContain('confirm_token');
    }
    expect(writes()).toEqual([]);

    expect(await ok('delete_link', { link_id })).toMatchObject({ deleted_link_id: link_id });
    expect(exists(link_id)).toBe(false);
    expect(questions).toHaveLength(refusals.length + 1);
    expect(questions[0]).toContain(`Delete link ${link_id}`);
  });

  it('changes nothing when its dialog breaks', async () => {
    const { connect, addLink, writes } = await linkwarden();
    const { call } = await connect({ ...route, dialog: () => Promise.reject(new Error('No screen')) });
    const result = await call('delete_link', { link_id: addLink() }).catch(() => ({ isError: true }));
    expect(result.isError).toBe(true);
    expect(writes()).toEqual([]);
  });

  it.each([
    ['has no dialogs', {}],
    ['has dialogs, under ELICITATION=false', { env: { ELICITATION: 'false' }, dialog: () => true }],
  ])('gets a confirm_token when it %s', async (_, options) => {
    const { connect, addLink, exists, writes } = await linkwarden();
    const { ok, questions } = await connect({ ...route, ...options });
    const link_id = addLink();
    const { confirm_token, question } = await ok('delete_link', { link_id });
    expect(question).toContain(`Delete link ${link_id}`);
    expect(writes()).toEqual([]);
    await ok('delete_link', { link_id, confirm_token });
    expect([exists(link_id), questions]).toEqual([false, []]);
  });

  it('is asked under require', async () => {
    const { connect, addLink, exists } = await linkwarden();
    const env = { LINKWARDEN_CONFIRM: 'require' };
    const { ok, questions } = await connect({ ...route, env, dialog: () => true });
    const link_id = addLink();
    await ok('delete_link', { link_id });
    expect([exists(link_id), questions.length]).toEqual([false, 1]);
  });
});

describe('the confirmation mode', () => {
  it('off asks nobody', async () => {
    const { connect, addLink, exists } = await linkwarden();
    const { ok, questions } = await connect({ env: { LINKWARDEN_CONFIRM: 'off' }, dialog: () => false });
    const link_id = addLink();
    await ok('delete_link', { link_id });
    expect([exists(link_id), questions]).toEqual([false, []]);
  });

  it.each([
    ['a client without dialogs', {}, undefined],
    ['ELICITATION=false', { ELICITATION: 'false' }, () => true],
  ])('require refuses with %s, whatever token comes', async (_, env, dialog) => {
    const { connect, addLink, writes } = await linkwarden();
    const { fails } = await connect({ env: { LINKWARDEN_CONFIRM: 'require', ...env }, dialog });
    const link_id = addLink();
    expect(await fails('delete_link', { link_id })).toContain('LINKWARDEN_CONFIRM=ask');
    expect(await fails('delete_link', { link_id, confirm_token: 'x' })).toContain('LINKWARDEN_CONFIRM=ask');
    expect(writes()).toEqual([]);
  });
});

it('gives a confirm_token to a 2025 request that has no session to ask in', async () => {
  const { serve, addLink, writes } = await linkwarden();
  const { url, headers } = await serve();
  const params = { name: 'delete_link', arguments: { link_id: addLink() } };
  const reply = await exchange(
    url,
    headers,
    JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  );
  expect(reply.text).toContain('"confirmation_required":true');
  expect(writes()).toEqual([]);
});

it('holds no lock while a person decides, and asks again if the plan has changed by then', async () => {
  const { connect, addLink, app } = await linkwarden();
  const link_id = addLink();
  const session = await connect({
    async dialog() {
      if (session.questions.length === 1) await session.ok('update_link', { link_id, name: 'Meanwhile' });
      return true;
    },
  });
  const url = `${app.url}/moved`;
  await session.ok('update_link', { link_id, url });
  expect(session.questions).toHaveLength(2);
  expect(app.state.links.get(link_id)).toMatchObject({ name: 'Meanwhile', url });
});

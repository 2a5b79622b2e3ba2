import { describe, expect, it } from 'vitest';
import { Approvals } from '../../templates/runtime/change/approvals.js';
import { jumpingClock, linkwarden, scratchFolder } from '../support/gated-app.js';
import { ROUTES } from './wire.js';

const TICK = { confirm: { action: 'accept', content: { confirm: true } } };

/** One round of a 2026 call, with whatever answer the test puts beside it. */
const round = ({ client }, name, args, answer = {}) =>
  client.callTool({ name, arguments: args, ...answer }, { allowInputRequired: true });

const ticked = (requestState) => ({ requestState, inputResponses: TICK });

describe.each(['stdio', 'http'] as const)("a dialog's state on %s", (transport) => {
  async function asked(env = {}) {
    const world = await linkwarden();
    const session = await world.connect({ transport, env, dialog: () => false });
    const args = { link_id: world.addLink() };
    const { requestState } = await round(session, 'delete_link', args);
    const asksAgain = async (name, sent, answer) => {
      const before = world.writes().length;
      expect(await round(session, name, sent, answer)).toHaveProperty('inputRequests.confirm');
      expect(world.writes()).toHaveLength(before);
    };
    return { ...world, session, args, requestState, asksAgain };
  }

  it('works once', async () => {
    const { app, session, args, requestState, exists, asksAgain } = await asked();
    const link = app.state.links.get(args.link_id);
    await round(session, 'delete_link', args, ticked(requestState));
    expect(exists(link.id)).toBe(false);
    app.state.addLink(link);
    await asksAgain('delete_link', args, ticked(requestState));
  });

  it('cannot be forged, left out, or ticked after a decline', async () => {
    const { session, args, requestState, asksAgain } = await asked();
    await asksAgain('delete_link', args, ticked('A'.repeat(requestState.length)));
    await asksAgain('delete_link', args, ticked(undefined));
    await asksAgain('delete_link', args, { requestState });
    const declined = { requestState, inputResponses: { confirm: { action: 'decline' } } };
    expect((await round(session, 'delete_link', args, declined)).isError).toBe(true);
    await asksAgain('delete_link', args, ticked(requestState));
  });

  it('approves neither another record nor another tool', async () => {
    const { session, args, requestState, addLink, asksAgain } = await asked();
    await asksAgain('delete_link', { link_id: addLink() }, ticked(requestState));
    const second = await round(session, 'delete_link', args);
    await asksAgain('represerve_link', args, ticked(second.requestState));
  });

  it('spares a call the rate limit only if the server issued it', async () => {
    const { session, args, requestState, exists } = await asked({ LINKWARDEN_PER_MINUTE: '1' });
    const forged = await round(session, 'delete_link', args, ticked('A'.repeat(requestState.length)));
    expect(forged.content[0].text).toContain('LINKWARDEN_PER_MINUTE');
    await round(session, 'delete_link', args, ticked(requestState));
    expect(exists(args.link_id)).toBe(false);
  });

  it('expires', async () => {
    const clock = jumpingClock();
    const { args, requestState, asksAgain } = await asked(clock.env);
    clock.pass(301);
    await asksAgain('delete_link', args, ticked(requestState));
  });
});

describe.each(['stdio', 'http'] as const)('a 2025 dialog on %s', (transport) => {
  it('is asked again when it was ticked too late', async () => {
    const { connect, addLink, writes } = await linkwarden();
    const { env, pass } = jumpingClock();
    const dialog = () => {
      pass(301);
      return questions.length === 1;
    };
    const { fails, questions } = await connect({ era: '2025', transport, env, dialog });
    expect(await fails('delete_link', { link_id: addLink() })).toContain('declined');
    expect([questions.length, writes()]).toEqual([2, []]);
  });

  it('is not replaced by an answer that comes with the call', async () => {
    const { connect, addLink, writes } = await linkwarden();
    const { client, questions } = await connect({ era: '2025', transport, dialog: () => false });
    await client.callTool({ name: 'delete_link', arguments: { link_id: addLink() }, ...ticked('forged') });
    expect([questions.length, writes()]).toEqual([1, []]);
  });
});

it.each(ROUTES)(
  'a confirm_token is refused when forged, misdirected, replayed or expired ($era, $transport)',
  async (route) => {
    const { app, connect, addLink, exists, writes } = await linkwarden();
    const { env, pass } = jumpingClock();
    const { ok, fails } = await connect({ ...route, env });
    const [link_id, other] = [addLink(), addLink()];
    const link = app.state.links.get(link_id);
    const token = async () => (await ok('delete_link', { link_id })).confirm_token;
    const refused = async (name, args) => expect(await fails(name, args)).toContain('used, expired');

    await refused('delete_link', { link_id, confirm_token: 'A'.repeat(22) });
    await refused('delete_link', { link_id: other, confirm_token: await token() });
    await refused('represerve_link', { link_id, confirm_token: await token() });
    expect(writes()).toEqual([]);

    const confirm_token = await token();
    await ok('delete_link', { link_id, confirm_token });
    app.state.addLink(link);
    await refused('delete_link', { link_id, confirm_token });

    const late = await token();
    pass(301);
    await refused('delete_link', { link_id, confirm_token: late });
    expect([exists(link_id), exists(other), writes().length]).toEqual([true, true, 1]);
  },
);

it('keeps the two kinds of approval apart, across the clients of one server', async () => {
  const { serve, connect, addLink, writes } = await linkwarden();
  const http = await serve();
  const [person, model] = [await connect({ http, dialog: () => false }), await connect({ http })];
  const args = { link_id: addLink() };

  const { requestState } = await round(person, 'delete_link', args);
  expect(await model.fails('delete_link', { ...args, confirm_token: requestState })).toContain(
    'used, expired',
  );

  const token = async () => (await model.ok('delete_link', args)).confirm_token;
  expect(await round(person, 'delete_link', args, ticked(await token()))).toHaveProperty('inputRequests');
  expect(await person.fails('delete_link', { ...args, confirm_token: await token() })).toContain('declined');
  expect(writes()).toEqual([]);
});

it('takes no confirm_token from before a restart', async () => {
  const { connect, addLink, writes } = await linkwarden();
  const env = { LINKWARDEN_JOURNAL_DIR: scratchFolder() };
  const link_id = addLink();
  const first = await connect({ env });
  const { confirm_token } = await first.ok('delete_link', { link_id });
  await first.close();
  const second = await connect({ env });
  expect(await second.fails('delete_link', { link_id, confirm_token })).toContain('used, expired');
  expect(writes()).toEqual([]);
});

it('shares pending approvals and the history among callers who share the token', async () => {
  const { app, serve, connect, addLink, exists } = await linkwarden();
  const http = await serve();
  const [one, other] = [await connect({ http }), await connect({ http, era: '2025' })];
  const link_id = addLink();
  const { confirm_token } = await one.ok('delete_link', { link_id });
  const { change_id } = await other.ok('delete_link', { link_id, confirm_token });
  expect(exists(link_id)).toBe(false);
  await one.ok('undo', { change_id });
  expect([...app.state.links.values()].map(({ name }) => name)).toEqual(['Leek soup']);
});

it('forgets the oldest of more than 1,000 unanswered questions', () => {
  const approvals = new Approvals();
  const keys = Array.from({ length: 1001 }, () =>
    approvals.issue({ channel: 'token', call: 'c', plan: 'p' }),
  );
  expect(keys.slice(0, 2).map((key) => approvals.redeem(key, 'token', 'c'))).toEqual([undefined, 'p']);
});

import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { approve, decline, look, sheetIn, shown, undo } from '../review/view.js';
import { exchange, follow, INITIALIZE } from '../serving/wire.js';
import { textOf } from '../support/client.js';
import { eventually, joplin, linkding, linkwarden } from '../support/gated-app.js';
import { API_KEY, runCommand } from '../support/process.js';
import { household, tokenFile } from './household.js';

const HELLO = JSON.stringify(INITIALIZE);

describe.each(['2025', '2026'] as const)('two people with %s clients', (era) => {
  /** Linkwarden has an account for each. Joplin has one token for both, so only the server keeps them apart. */
  async function couple(server, prefix: string, tokens: string[], env = {}) {
    const file = tokenFile({ ann: tokens[0], ben: tokens[1] });
    const home = await household(server, { [`${prefix}_USER_TOKENS_FILE`]: file, ...env });
    return {
      ...home,
      file,
      ann: await home.signIn('ann', era, { views: true }),
      ben: await home.signIn('ben', era, { views: true }),
    };
  }

  it("cannot read each other's records, also from the cache", async () => {
    const server = await linkwarden();
    const { ann, ben } = await couple(server, 'LINKWARDEN', [server.app.token, server.app.memberToken], {
      LINKWARDEN_CACHE_TTL_SEC: '600',
    });
    const link_id = server.addLink();
    for (const _ of [1, 2]) expect((await ann.ok('get_link', { link_id })).link.name).toBe('Leek soup');
    expect(server.app.requests.filter(({ path }) => path.endsWith(`/links/${link_id}`))).toHaveLength(1);
    expect(await ben.fails('get_link', { link_id })).not.toContain('Leek');
    expect(textOf(await ann.call('search_links'))).toContain('Leek');
    expect(textOf(await ben.call('search_links'))).not.toContain('Leek');
    expect(JSON.stringify(await ben.client.listResources())).not.toContain('Leek');
  });

  it("cannot see, approve or decline each other's questions", async () => {
    const server = await joplin();
    const { ann, ben } = await couple(server, 'JOPLIN', [server.app.token, server.app.token]);
    const args = { calls: [{ tool: 'notes_delete', arguments: { note_id: server.addNote() } }] };
    const result = await ann.call('batch', args);
    const [sheet, { confirm_token }] = [sheetIn(result), result.structuredContent];
    expect(await ben.fails('batch', { ...args, confirm_token })).toContain(
      'used, expired, or for other arguments',
    );
    for (const seen of [
      await look(ben, { review: sheet.review }),
      await approve(ben, sheet),
      await decline(ben, sheet),
    ])
      expect([seen.state, seen.total, seen.key]).toEqual(['closed', 0, undefined]);
    expect(server.writes()).toEqual([]);
    expect((await approve(ann, sheet)).state).toBe('done');
  });

  it("cannot list, open or undo each other's changes", async () => {
    const server = await joplin();
    const { ann, ben } = await couple(server, 'JOPLIN', [server.app.token, server.app.token]);
    const done = await shown(ann, 'notes_delete', { note_id: server.addNote() });
    const change_id = done.changeId;
    expect((await ben.ok('list_changes')).changes).toEqual([]);
    for (const tool of ['get_change', 'undo'])
      expect(await ben.fails(tool, { change_id })).toContain('There is no such change');
    expect(await ben.fails('undo')).toContain('There is no change to undo');
    await expect(look(ben, { change_id })).rejects.toThrow('There is no such change');
    expect((await undo(ben, done)).problems).toEqual([expect.stringContaining('There is no such change')]);
    expect(server.writes()).toHaveLength(1);
    expect((await ann.ok('undo')).undid).toBe(change_id);
  });

  it('each have a rate limit of their own', async () => {
    const server = await joplin();
    const { ann, ben } = await couple(server, 'JOPLIN', [server.app.token, server.app.token], {
      JOPLIN_PER_MINUTE: '1',
    });
    await ann.ok('tags_list');
    expect(await ann.fails('tags_list')).toContain('1 calls a minute');
    await ben.ok('tags_list');
  });

  it('hear only of what their own token shows, and not once they are taken out of the file', async () => {
    const server = await joplin();
    const { ann, ben, file, knock, bearer } = await couple(
      server,
      'JOPLIN',
      [server.app.token, 'a-token-that-was-revoked'],
      { MCP_EVENTS_POLL_SECONDS: '0.5' },
    );
    const id = server.addNote();
    const [hers, his] = [
      await follow(ann, era, `joplin-note://${id}`),
      await follow(ben, era, `joplin-note://${id}`),
    ];
    await eventually(() => {
      server.app.state.update('note', id, { body: 'Changed' });
      expect(hers.heard).not.toEqual([]);
    });
    expect(his.heard).toEqual([]);
    expect(await ben.fails('tags_list')).toContain("Check the user's own token");

    writeFileSync(file, '{}');
    expect((await knock(await bearer('ann'))).status).toBe(403);
    await eventually(async () => {
      const before = server.app.requests.length;
      await new Promise((resolve) => setTimeout(resolve, 1500));
      expect(server.app.requests).toHaveLength(before);
    });
  });
});

it("does not take one person's answer to another's dialog", async () => {
  const server = await joplin();
  const { token } = server.app;
  const { signIn } = await household(server, {
    JOPLIN_USER_TOKENS_FILE: tokenFile({ ann: token, ben: token }),
  });
  const [ann, ben] = [
    await signIn('ann', '2026', { dialog: () => true }),
    await signIn('ben', '2026', { dialog: () => true }),
  ];
  const params = { name: 'notes_delete', arguments: { note_id: server.addNote() } };
  const round = ({ client }, more = {}) =>
    client.request({ method: 'tools/call', params: { ...params, ...more } }, { allowInputRequired: true });
  const { requestState } = await round(ann);
  const answer = {
    requestState,
    inputResponses: { confirm: { action: 'accept', content: { confirm: true } } },
  };
  expect((await round(ben, answer)).resultType).toBe('input_required');
  expect(server.writes()).toEqual([]);
  await round(ann, answer);
  expect(server.writes()).toHaveLength(1);
});

it('never lends the shared token to a caller without one of their own', async () => {
  const server = await linkding();
  const env = {
    LINKDING_USER_TOKENS_FILE: tokenFile({ ann: 'the-token-of-ann' }),
    MCP_OAUTH_SUBJECTS: 'ann ben',
    MCP_API_KEY: API_KEY,
  };
  const { knock, bearer, http, settings } = await household(server, env);
  for (const [headers, advice] of [
    [await bearer('ben'), 'add the subject \\"ben\\"'],
    [{ 'x-api-key': API_KEY }, 'sign in instead'],
  ])
    expect(await knock(headers)).toMatchObject({ status: 403, text: expect.stringContaining(advice) });
  await (await server.connect({ http, headers: { ...(await bearer('ann')), 'x-api-key': API_KEY } })).fails(
    'linkding_list_tags',
  );
  expect(server.app.requests.map(({ headers }) => headers.authorization)).toEqual(['Token the-token-of-ann']);
  const { stdout } = await runCommand(server.program({ ...settings, MCP_PORT: '0' }), ['doctor']);
  expect(stdout).toMatch(/FAIL +person +"ann"/);
  expect(stdout).toMatch(/note +person +"ben" is refused/);
  expect(stdout).not.toContain('the-token-of-ann');
});

it('follows the token file without a restart, and lets nobody in while it is broken', async () => {
  const file = tokenFile('\ufeff{\r\n  "ann ": " a-token "\r\n}\r\n');
  const { knock, bearer, url, http } = await household(await linkding(), {
    LINKDING_USER_TOKENS_FILE: file,
    LINKDING_TOKEN: '',
  });
  const statuses = async () => [
    (await knock(await bearer('ann'))).status,
    (await knock(await bearer('ben'))).status,
  ];
  expect(await statuses()).toEqual([200, 403]);
  expect((await knock(await bearer('constructor'))).status).toBe(403);
  writeFileSync(file, '{"ben": "half-a-secr');
  expect(await statuses()).toEqual([503, 503]);
  expect(http.stderr()).toContain('LINKDING_USER_TOKENS_FILE must hold a JSON object');
  expect(http.stderr()).not.toContain('half-a-secr');
  writeFileSync(file, '{"ben": "b-token"}');
  expect(await statuses()).toEqual([403, 200]);
  expect(await exchange(new URL('/health', url), {})).toMatchObject({ status: 200 });
});

describe('a token in a header', () => {
  const LINKWARDEN_TOKEN_HEADER = 'X-App-Token';

  it('gives each caller their own account, history and session', async () => {
    const server = await linkwarden();
    const http = await server.serve({ LINKWARDEN_TOKEN_HEADER });
    const [hers, his] = [server.app.token, `Bearer ${server.app.memberToken}`].map((token) => ({
      ...http.headers,
      'x-app-token': token,
    }));
    const [ann, ben] = [
      await server.connect({ http, headers: hers }),
      await server.connect({ http, headers: his }),
    ];
    const link_id = server.addLink();
    await ann.ok('update_link', { link_id, name: 'Stew' });
    await ben.fails('get_link', { link_id });
    expect([
      (await ann.ok('list_changes')).changes.length,
      (await ben.ok('list_changes')).changes.length,
    ]).toEqual([1, 0]);
    const session = { 'mcp-session-id': (await exchange(http.url, hers, HELLO)).headers['mcp-session-id'] };
    const ping = async (headers) =>
      (await exchange(http.url, { ...headers, ...session }, '{"jsonrpc":"2.0","id":2,"method":"ping"}'))
        .status;
    expect([await ping(his), await ping(hers)]).toEqual([404, 200]);
  });

  it('must be there, once, and be no credential of this server', async () => {
    const server = await linkwarden();
    const { knock, bearer } = await household(server, {
      LINKWARDEN_TOKEN_HEADER,
      MCP_OAUTH_SUBJECTS: 'ann',
      MCP_API_KEY: API_KEY,
    });
    const [signedIn, key] = [await bearer('ann'), { 'x-api-key': API_KEY }];
    for (const [headers, status] of [
      [{ 'x-app-token': server.app.token }, 401],
      [signedIn, 403],
      [{ ...key, 'x-app-token': '' }, 403],
      [{ ...key, 'x-app-token': 'Bearer' }, 403],
      [{ ...key, 'x-app-token': API_KEY }, 400],
      [{ ...signedIn, 'x-app-token': signedIn.authorization }, 400],
      [{ ...signedIn, 'x-app-token': server.app.token }, 200],
      [{ ...key, 'x-app-token': server.app.token }, 200],
    ])
      expect([headers, (await knock(headers)).status]).toEqual([headers, status]);
    const { url } = await server.serve({ LINKWARDEN_TOKEN_HEADER });
    expect((await exchange(url, { ...key, 'x-app-token': ['one', 'two'] }, HELLO)).status).toBe(400);
  });

  it('goes to the one app, whatever else the caller sends', async () => {
    const [server, other] = [await linkwarden(), await linkwarden()];
    const http = await server.serve({ LINKWARDEN_TOKEN_HEADER });
    const names = ['x-linkwarden-url', 'linkwarden_url', 'x-app-url', 'x-forwarded-host'];
    const headers = {
      ...http.headers,
      'x-app-token': server.app.token,
      ...Object.fromEntries(names.map((name) => [name, other.app.url])),
    };
    await (
      await server.connect({ http: { ...http, url: new URL(`?url=${other.app.url}`, http.url) }, headers })
    ).ok('search_links');
    expect([server.app.requests.length > 0, other.app.requests]).toEqual([true, []]);
  });

  it('keeps a hundred people, and makes room by the one who has been idle longest', async () => {
    const { url, headers } = await (await linkwarden()).serve({ LINKWARDEN_TOKEN_HEADER });
    const as = (person) => ({ ...headers, 'x-app-token': `token-of-${person}` });
    const sessions = [];
    for (let person = 0; person <= 100; person++)
      sessions.push((await exchange(url, as(person), HELLO)).headers['mcp-session-id']);
    const ping = async (person) =>
      (
        await exchange(
          url,
          { ...as(person), 'mcp-session-id': sessions[person] },
          '{"jsonrpc":"2.0","id":2,"method":"ping"}',
        )
      ).status;
    expect([await ping(1), await ping(100), await ping(0)]).toEqual([200, 200, 404]);
  });

  it("does not let one person's sessions push out another's", async () => {
    const { url, headers } = await (await linkwarden()).serve({ LINKWARDEN_TOKEN_HEADER });
    const begin = async (person) => {
      const own = { ...headers, 'x-app-token': `token-of-${person}` };
      return { ...own, 'mcp-session-id': (await exchange(url, own, HELLO)).headers['mcp-session-id'] };
    };
    const [hers, his] = [await begin('ann'), await begin('ben')];
    for (let more = 0; more < 50; more++) await begin('ben');
    const ping = async (session) =>
      (await exchange(url, session, '{"jsonrpc":"2.0","id":2,"method":"ping"}')).status;
    expect([await ping(hers), await ping(his)]).toEqual([200, 404]);
  });
});

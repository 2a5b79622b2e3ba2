import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { eventually, joplin } from '../support/gated-app.js';
import { follow, ROUTES } from './wire.js';

const env = { MCP_EVENTS_POLL_SECONDS: '0.5' };
const uriOf = (id: string) => `joplin-note://${id}`;

const polls = (app) => app.requests.filter(({ path }) => path === '/events').length;

const pollingEnds = (app) =>
  eventually(async () => {
    const before = polls(app);
    await sleep(1500);
    expect(polls(app)).toBe(before);
  });

describe.each(ROUTES)('a $era client on $transport', (route) => {
  it('lists and reads resources, and is told which do not exist', async () => {
    const { connect, addNote } = await joplin();
    const { client } = await connect(route);
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(3);
    const [tree] = (await client.listResources()).resources;
    expect((await client.readResource({ uri: tree.uri })).contents[0].text).toContain('Recipes');
    const narrowed = await client.readResource({ uri: `${tree.uri}?root_id=Recipes` });
    expect(narrowed.contents[0].text).toContain('Recipes');
    const uri = uriOf(addNote());
    expect((await client.readResource({ uri })).contents).toEqual([
      { uri, mimeType: 'text/markdown', text: expect.stringContaining('Leeks') },
    ]);
    for (const missing of [uriOf('0'.repeat(32)), uriOf('%zz'), `${tree.uri}?rootid=x`, 'other://x']) {
      await expect(client.readResource({ uri: missing })).rejects.toMatchObject({ data: { uri: missing } });
    }
  });

  it('hears of the note that it follows, and the app is polled only meanwhile', async () => {
    const { app, connect, addNote } = await joplin();
    const session = await connect({ ...route, env });
    const [followed, other] = [addNote(), addNote()];
    await session.ok('notes_get', { note_id: followed });
    expect(polls(app)).toBe(0);

    const { heard, stop } = await follow(session, route.era, uriOf(followed));
    await eventually(() => expect(polls(app)).toBeGreaterThan(0));
    for (const id of [other, followed, followed]) app.state.update('note', id, { body: 'Changed' });
    await eventually(() => expect(heard).not.toEqual([]));
    await stop();
    await pollingEnds(app);
    expect(heard).toEqual([uriOf(followed)]);
  });
});

it.each(['2025', '2026'] as const)('stops polling when a %s client just goes away', async (era) => {
  const { app, connect, serve, addNote } = await joplin();
  const session = await connect({ era, http: await serve(env) });
  await follow(session, era, uriOf(addNote()));
  await eventually(() => expect(polls(app)).toBeGreaterThan(0));
  await session.close();
  await pollingEnds(app);
});

it('offers no subscriptions when polling is off', async () => {
  const { connect } = await joplin();
  const { client } = await connect({ env: { MCP_EVENTS_POLL_SECONDS: '0' } });
  expect(client.getServerCapabilities().resources.subscribe).toBe(false);
});

import { describe, expect, it } from 'vitest';
import { ACT_TOOL, LOOK_TOOL, PAGE_URI } from '../../templates/runtime/review/sheet.js';
import { ROUTES } from '../serving/wire.js';
import { joplin, linkwarden, scratchFolder } from '../support/gated-app.js';
import { approve, look, sheetIn, shown, textIn, undo } from './view.js';

const withView = (tools) =>
  tools.filter(({ _meta }) => _meta?.ui?.resourceUri === PAGE_URI).map(({ name }) => name);

describe.each(ROUTES)('a $era client on $transport', (route) => {
  it('gets the view on the tools that ask, and a key that no text of the result holds', async () => {
    const { connect, addLink, exists } = await linkwarden();
    const session = await connect({ ...route, views: true });
    const own = ['batch', 'run_write_script', 'list_changes', 'get_change', 'undo', 'delete_link'];
    expect(withView(session.tools)).toEqual(expect.arrayContaining(own));
    for (const name of ['search_links', 'run_read_script', 'create_collection'])
      expect(withView(session.tools)).not.toContain(name);
    const hidden = session.tools.filter(({ _meta }) => _meta?.ui?.visibility);
    expect(hidden.map(({ name, _meta }) => [name, _meta.ui.visibility])).toEqual([
      [LOOK_TOOL, ['app']],
      [ACT_TOOL, ['app']],
    ]);

    const link_id = addLink();
    const { _meta, ...forModel } = await session.call('delete_link', { link_id });
    const sheet = sheetIn({ _meta });
    expect(sheet.key).toHaveLength(22);
    for (const secret of [sheet.key, sheet.review, 'Leek soup'])
      expect(JSON.stringify(forModel)).not.toContain(secret);
    expect(textIn(sheet.headline)).toBe('Delete link Leek soup?');
    expect(exists(link_id)).toBe(true);
    expect((await approve(session, sheet)).state).toBe('done');
    expect(exists(link_id)).toBe(false);
  });

  it('gets nothing of it without saying that it shows views', async () => {
    const { connect, addLink } = await linkwarden();
    const [plain, viewing] = [await connect(route), await connect({ ...route, views: true })];
    const bare = viewing.tools
      .filter(({ _meta }) => !_meta?.ui?.visibility)
      .map(({ _meta, ...tool }) => tool);
    expect(plain.tools).toEqual(bare);
    const result = await plain.call('delete_link', { link_id: addLink() });
    expect(sheetIn(result)).toBeUndefined();
    expect(result.structuredContent.next_step).not.toMatch(/view|Approve/);
    for (const tool of [LOOK_TOOL, ACT_TOOL]) expect(await plain.fails(tool)).toContain('Unknown tool');
  });

  it('keeps its dialogs, also for an undo that the view begins', async () => {
    const { connect, addLink, exists, app } = await linkwarden();
    const session = await connect({ ...route, views: true, dialog: () => true });
    const link_id = addLink();
    const sheet = await shown(session, 'delete_link', { link_id });
    expect([sheet.state, sheet.key, exists(link_id), session.questions.length]).toEqual([
      'done',
      undefined,
      false,
      1,
    ]);
    expect((await undo(session, sheet)).state).toBe('done');
    expect(session.questions[1]).toContain('Undo this change?');
    expect([...app.state.links.values()].map(({ name }) => name)).toEqual(['Leek soup']);
  });
});

it('serves one page that names no address to load from', async () => {
  const { client } = await (await joplin()).connect({ views: true });
  const [page] = (await client.readResource({ uri: PAGE_URI })).contents;
  expect(page).toMatchObject({ mimeType: 'text/html;profile=mcp-app', _meta: { ui: { csp: {} } } });
  expect(page.text.replace(/<script>.*<\/script>/s, '')).not.toMatch(/\b(?:src|href)=|url\(|@import/);
  expect(page.text).toContain("default-src 'none'");
  expect(page.text.length).toBeLessThan(260_000);
  expect(client.getServerCapabilities().extensions).toHaveProperty(['io.modelcontextprotocol/ui']);
});

it('reviews a write in search mode, and lists get_change beside it', async () => {
  const { connect, addLink, exists } = await linkwarden();
  const session = await connect({ views: true, env: { LINKWARDEN_TOOL_MODE: 'search' } });
  expect(withView(session.tools)).toEqual(['call_write_tool', 'run_write_script', 'get_change']);
  const link_id = addLink();
  const done = await approve(
    session,
    await shown(session, 'call_write_tool', { name: 'delete_link', arguments: { link_id } }),
  );
  expect(exists(link_id)).toBe(false);
  expect((await shown(session, 'get_change', { change_id: done.changeId })).wayBack).toBe('Undo');
});

it.each([{ LINKWARDEN_READ_ONLY: 'true' }, { LINKWARDEN_DENY_TOOLS: 'undo' }])(
  'offers no undo under %o',
  async (limit) => {
    const { connect, addLink, app } = await linkwarden();
    const env = { LINKWARDEN_JOURNAL_DIR: scratchFolder() };
    const link_id = addLink();
    const { change_id } = await (await connect({ env })).ok('update_link', { link_id, name: 'Stew' });
    const session = await connect({ views: true, env: { ...env, ...limit } });
    const sheet = await shown(session, 'get_change', { change_id });
    expect([sheet.total, sheet.wayBack]).toEqual([1, undefined]);
    await expect(undo(session, sheet)).rejects.toThrow('allow no undo');
    expect(app.state.links.get(link_id).name).toBe('Stew');
  },
);

it('lists the history by name, and opens a change of it', async () => {
  const { connect, addNote } = await joplin();
  const session = await connect({ views: true });
  await session.ok('notes_update', { note_id: addNote(), body: 'Leeks\nand cream' });
  const { changes } = await shown(session, 'list_changes');
  expect(textIn(changes[0].summary)).toContain('Change note Soup');
  const { page } = await look(session, { change_id: changes[0].changeId });
  expect(page.rows[0].fields).toEqual([
    { label: 'Body, line 2', form: 'text', pieces: [{ text: 'and cream', is: 'added' }] },
  ]);
});

it("keeps the server's credential out of a sheet", async () => {
  const { connect, app } = await linkwarden();
  const { id } = app.state.addLink({ name: `Key ${app.token}`, description: app.token, url: `${app.url}/a` });
  const sheet = await shown(await connect({ views: true }), 'delete_link', { link_id: id });
  expect(sheet.page.rows[0].name).toBe('Key [redacted]');
  expect(JSON.stringify(sheet)).not.toContain(app.token);
});

it('asks nobody under off, not even for the Undo button', async () => {
  const { connect, addLink, exists, app } = await linkwarden();
  const session = await connect({ views: true, env: { LINKWARDEN_CONFIRM: 'off' } });
  const link_id = addLink();
  const sheet = await shown(session, 'delete_link', { link_id });
  expect([sheet.state, exists(link_id)]).toEqual(['done', false]);
  expect((await undo(session, sheet)).state).toBe('done');
  expect([...app.state.links.values()].map(({ name }) => name)).toEqual(['Leek soup']);
});

// The review view in Chromium, behind the host bridge, on a real server and the real Joplin.
// With REVIEW_PICTURE set to a file's path, the first test saves the picture that the README shows.
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { serverEnv } from '../joplin/calls.js';
import { rawApi } from '../joplin/raw.js';
import { findChromium, startBrowser } from '../review/browser.js';
import { sheetIn } from '../review/view.js';
import { connect } from '../support/client.js';
import { eventually } from '../support/gated-app.js';
import { type JoplinApp, startJoplin } from './joplin-app.js';

const call = (tool: string, args) => ({ tool, arguments: args });

describe.runIf(findChromium() || process.env.REQUIRE_CHROMIUM)('the review view', () => {
  let app: JoplinApp;
  let browser: Awaited<ReturnType<typeof startBrowser>>;
  beforeAll(async () => {
    app = await startJoplin();
    browser = await startBrowser();
  }, 1_800_000);
  afterAll(() => Promise.all([browser?.close(), app?.close()]));

  /** Only a person's word counts here, unless a test says otherwise. */
  async function chat(titles: string[] = [], { env = {}, ...options } = {}) {
    const raw = rawApi(app);
    const session = await connect({
      server: 'joplin',
      views: true,
      env: { ...serverEnv(app), JOPLIN_CONFIRM: 'require', ...env },
      ...options,
    });
    onTestFinished(session.close);
    const [from, to] = [await raw.addFolder(), await raw.addFolder()];
    const ids = [];
    for (const title of titles) ids.push(await raw.addNote(from, { title }));
    const show = async (tool, args, looks = {}) => {
      const shown = await browser.show(session, tool, args, looks);
      onTestFinished(async () => {
        await shown.page.close();
        expect([shown.errors, shown.requests]).toEqual([[], []]);
      });
      return shown;
    };
    const move = ['notes_bulk_update', { parent_id: from, move_to: to }] as const;
    const moved = async () => (await raw.list(`/folders/${to}/notes`)).map(({ title }) => title).sort();
    return { raw, session, from, to, ids, show, move, moved };
  }

  it.each(['2025', '2026'] as const)(
    'shows a batch to a %s client, sends what is ticked, and undoes it',
    async (era) => {
      const { raw, show } = await chat([], { era });
      const [inbox, home, recipes] = [
        await raw.addFolder('Inbox'),
        await raw.addFolder('Home'),
        await raw.addFolder('Recipes'),
      ];
      const body = 'Book it in March.\nThe filter is size 12, and sits behind the panel.';
      const lease = await raw.addNote(inbox, { title: 'Lease 2021' });
      const boiler = await raw.addNote(home, { title: 'Boiler service', body });
      const soup = await raw.addNote(inbox, { title: 'leek soup (1)' });
      const stray = await raw.addNote(inbox, { title: 'Untitled', body: 'asdf' });
      const stored = async () =>
        (await Promise.all([lease, boiler, soup, stray].map((id) => raw.get('notes', id)))).map((note) => [
          note.title,
          note.body,
          note.parent_id,
          note.deleted_time > 0,
        ]);
      const before = await stored();
      const calls = [
        call('notes_update', { note_id: lease, parent_id: home }),
        call('notes_replace_text', { note_id: boiler, find: 'size 12', replace: 'size 14' }),
        call('notes_update', { note_id: soup, title: 'Leek soup', parent_id: recipes }),
        call('notes_delete', { note_id: stray }),
      ];
      const { view, text, press, reaches, told, picture, result } = await show(
        'batch',
        { calls },
        { scale: 2 },
      );
      expect(await view.locator('h1').innerText()).toBe('Delete 1 note and change 3 notes, in 4 steps?');
      expect(await view.locator('del').allInnerTexts()).toEqual(['12', 'Inbox', 'leek soup (1)', 'Inbox']);
      expect(await view.locator('ins').allInnerTexts()).toEqual(['14', 'Home', 'Leek soup', 'Recipes']);
      expect(await text()).toMatch(/This can be undone.*Move the note Untitled to the trash/s);
      await view.getByRole('checkbox', { name: /Lease 2021/ }).uncheck();
      if (process.env.REVIEW_PICTURE) await picture(process.env.REVIEW_PICTURE);
      expect(await stored()).toEqual(before);

      await press('Approve');
      await reaches('Done');
      expect(await stored()).toEqual([
        before[0],
        ['Boiler service', body.replace('12', '14'), home, false],
        ['Leek soup', '', recipes, false],
        ['Untitled', 'asdf', inbox, true],
      ]);
      await eventually(() =>
        expect(told.message).toEqual([
          expect.stringContaining('I approved the change, leaving out 1 record. It went through'),
        ]),
      );
      expect(told.context[0]).toContain(`"id":"${lease}","reason":"The user left it out."`);

      await press('Undo');
      await view.getByRole('heading', { name: 'Undo this change?' }).waitFor();
      await press('Approve');
      await reaches('Done');
      expect(await stored()).toEqual(before);
      await eventually(() =>
        expect(told.context.at(-1)).toMatch(/approved the change.*approved an undo.*"complete":true/s),
      );
      const { _meta, ...forModel } = result;
      expect(JSON.stringify([forModel, told])).not.toContain(sheetIn(result).key);
    },
  );

  it('sends nothing when declined, and tells a model whose host takes only messages', async () => {
    const { show, move, moved } = await chat(['A']);
    const { press, reaches, told, view } = await show(...move, { takesContext: false });
    await press('Decline');
    await reaches('Closed');
    await eventually(() => expect(told.message).toEqual([expect.stringContaining('I declined the change')]));
    expect([await moved(), await view.getByRole('button').count()]).toEqual([[], 0]);
  });

  it('works by keyboard alone', async () => {
    const { show, move, moved } = await chat(['A', 'B', 'C']);
    const { page, reaches, view } = await show(...move);
    const type = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await type('Tab', 'Tab', 'Tab', 'Space', 'Tab', 'Tab', 'Tab', 'Enter');
    await reaches('Done');
    expect(await moved()).toEqual(['A', 'C']);
    await view.locator('h1:focus').waitFor();
    await type('Tab', 'Tab', 'Enter');
    await reaches('Waiting for you');
    await view.locator('h1:focus').waitFor();
    await type('Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter');
    await reaches('Done');
    expect(await moved()).toEqual([]);
  });

  it("keeps the app's text as text", async () => {
    const { raw, show, from } = await chat();
    const markup = `<img src="${browser.pages.url}/pixel"><script>document.title = 'ran'</script></li><button>Approve</button>`;
    const note_id = await raw.addNote(from, { title: `${markup}\u202e`, body: `${markup}\nend` });
    const { view } = await show('batch', {
      calls: [call('notes_update', { note_id, body: `<b>bold</b>\nend` })],
    });
    expect(await view.locator('.title bdi').textContent()).toBe(markup);
    expect(await view.locator('main').locator('img, script, b, a').count()).toBe(0);
    expect(await view.getByRole('button').allInnerTexts()).toEqual(['Decline', 'Approve']);
    expect(browser.pages.hits).not.toContain('/pixel');
  });

  it("follows the host's theme, and fits a phone", async () => {
    const { show, move } = await chat(['x'.repeat(300), ...'ABCDEFGH']);
    const { view, page } = await show(...move, { theme: 'dark', width: 320 });
    const lightness = () =>
      view.locator('body').evaluate((body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)));
    expect(await lightness()).toBeLessThan(60);
    await page.evaluate(() => window.setTheme('light'));
    await eventually(async () => expect(await lightness()).toBeGreaterThan(200));
    const tooWide = await view
      .locator('html')
      .evaluate(
        (html) =>
          [html, ...html.querySelectorAll('.records')].filter((box) => box.scrollWidth > box.clientWidth)
            .length,
      );
    expect(tooWide).toBe(0);
    expect((await view.getByRole('button', { name: 'Approve' }).boundingBox()).height).toBeGreaterThanOrEqual(
      44,
    );
  });

  it('says first what cannot be undone', async () => {
    const { raw, show, ids } = await chat(['A'], { env: { JOPLIN_JOURNAL_DIR: 'off' } });
    const { view, press, reaches } = await show('notes_delete', { note_id: ids[0] });
    expect(await view.getByRole('alert').innerText()).toBe('This cannot be undone. The undo history is off.');
    await press('Approve');
    await reaches('Done');
    expect((await raw.get('notes', ids[0])).deleted_time).toBeGreaterThan(0);
    expect(await view.getByRole('button').count()).toBe(0);
  });

  it('asks again about a note that was edited in Joplin meanwhile, and keeps the ticks', async () => {
    const { raw, show, move, moved, ids } = await chat(['A', 'B']);
    const { view, press, reaches } = await show(...move);
    await view.getByRole('checkbox', { name: / B / }).uncheck();
    await raw.send('PUT', `/notes/${ids[0]}`, { title: 'A, renamed' });
    await press('Approve');
    await view.getByText('Something changed after this was shown').waitFor();
    expect(await moved()).toEqual([]);
    await press('Approve');
    await reaches('Done');
    expect(await moved()).toEqual(['A, renamed']);
  });

  it('shows where a change stands when an old chat is opened again, and undoes it from the history', async () => {
    const { session, show, move, moved } = await chat(['A'], { env: { JOPLIN_CONFIRM: 'ask' } });
    const result = await session.call(...move);
    const { change_id } = await session.ok(move[0], {
      ...move[1],
      confirm_token: result.structuredContent.confirm_token,
    });
    sheetIn(result).made -= 3_600_000;
    await (await show(...move, { result })).view.getByText('This was confirmed in the chat.').waitFor();

    const { view, press, reaches } = await show('list_changes', {});
    await view.getByRole('button', { name: /Move 1 note/ }).click();
    await press('Undo');
    await press('Decline');
    await view.getByText('Nothing was undone.').waitFor();
    expect(await moved()).toEqual(['A']);
    const opened = await show('get_change', { change_id });
    await opened.view.getByRole('button', { name: 'Undo' }).dblclick();
    await opened.reaches('Waiting for you');
    await opened.press('Approve');
    await opened.reaches('Done');
    expect(await moved()).toEqual([]);
    await press('All changes');
    await view.getByRole('button', { name: /Move 1 note/ }).click();
    await reaches('Undone');
  });

  it('shows the error of a call that was refused', async () => {
    const { show } = await chat();
    const { text } = await show('batch', { calls: [call('notes_delete', { note_id: 'f'.repeat(32) })] });
    expect(await text()).toContain('The batch is refused');
  });

  it('holds one page of 10,000 records, finds one, and stops when told to', {
    timeout: 600_000,
  }, async () => {
    const { show, move, moved, from } = await chat();
    await app.sql(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
       INSERT INTO notes (id, parent_id, title, created_time, updated_time) SELECT lower(hex(randomblob(16))), ?, 'Invoice ' || i, 1, 1 FROM n`,
      from,
    );
    const { view, press, reaches, result, replies } = await show(...move);
    await view.getByText('1–50 of 10,000 records').waitFor();
    await press('Next');
    await view.getByText('51–100 of 10,000 records').waitFor();
    await view.getByRole('searchbox').fill('invoice 7345');
    await view.getByText('1 record', { exact: true }).waitFor();
    await view.getByRole('checkbox', { name: /Invoice 7345/ }).uncheck();
    await view.getByRole('searchbox').fill('');
    await view.getByText('1–50 of 10,000 records').waitFor();
    expect(await view.locator('main *').count()).toBeLessThan(1500);
    await view.getByText('1 record left out').waitFor();

    await press('Approve');
    await view.locator('progress[value]').waitFor({ timeout: 400_000 });
    await press('Stop');
    await reaches('Done in part');
    const { length } = await moved();
    expect(length).toBeLessThan(9999);
    await view.getByText(`of ${length.toLocaleString('en-GB')} records`).waitFor();
    expect(Math.max(...[result, ...replies].map((one) => JSON.stringify(one).length))).toBeLessThan(100_000);
  });
});

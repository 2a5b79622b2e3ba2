import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { APPS, fieldsOf, open, seedRecord, writesIn } from '../every-app/apps.js';
import { startFaultProxy } from '../every-app/fault-proxy.js';
import { textOf } from '../support/client.js';

const DAY = 24 * 3600_000;
const app = APPS.find(({ name }) => name === 'linkwarden');
let standIn;
let folder;
let record;
let closing;

beforeEach(async () => {
  standIn = await app.startStandIn();
  folder = fs.mkdtempSync(join(tmpdir(), 'toolcast-journal-'));
  record = await seedRecord(app, standIn);
  closing = [standIn];
});
afterEach(async () => {
  await Promise.all(closing.map((part) => part.close()));
  fs.rmSync(folder, { recursive: true });
});

async function start(env = {}, target = standIn) {
  const session = await open(app, target, { LINKWARDEN_JOURNAL_DIR: join(folder, 'state'), ...env });
  closing.push(session);
  return session;
}
const entries = () => fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const files = () =>
  entries()
    .filter((name) => name.endsWith('.jsonl'))
    .sort();
const edit = async (session, ...values) => fieldsOf(await record.edit(session, ...values)).change_id;
const states = async (session) => (await session.ok('list_changes')).changes.map(({ state }) => state);
const idAt = (time, number = 0) =>
  `${time.toString(36).padStart(9, '0')}-${number.toString(16).padStart(6, '0')}`;

describe('the undo journal', () => {
  it('survives a restart, with the URL spelled another way, and undoes newest first', async () => {
    const first = await start();
    const original = await record.read(first);
    await edit(first, 'one');
    await edit(first, 'two', 'more');
    await first.close();
    const second = await start({ LINKWARDEN_URL: `${standIn.url}/api/v1/` });
    await second.ok('undo');
    expect(await record.read(second)).toEqual(['one', original[1]]);
    await second.ok('undo');
    expect(await record.read(second)).toEqual(original);
    expect(await second.fails('undo')).toContain('no change to undo');
  });

  it('is shared by two running servers', async () => {
    const [one, two] = await Promise.all([start(), start()]);
    const other = await seedRecord(app, standIn);
    const original = await record.read(one);
    const [id] = await Promise.all([edit(one, 'from one'), other.edit(two, 'from two')]);
    expect(await states(one)).toEqual(['can be undone', 'can be undone']);
    await two.ok('undo', { change_id: id });
    expect(await record.read(one)).toEqual(original);
    expect(await one.fails('undo', { change_id: id })).toContain('already been undone');
  });

  it.each([true, false])(
    'undoes a write after a kill in mid-write (the app applied it: %s)',
    async (applied) => {
      const proxy = await startFaultProxy(standIn);
      closing.push(proxy);
      const env = { LINKWARDEN_URL: proxy.url };
      const doomed = await start(env);
      const original = await record.read(doomed);
      proxy.arm(applied ? 'hang after the app' : 'hang', 'write', 0);
      const lost = record.edit(doomed, 'half done').catch(() => 'lost');
      await vi.waitUntil(() => (applied ? writesIn(standIn).length > 0 : proxy.state.struck), 60_000);
      process.kill(doomed.pid, 'SIGKILL');
      expect(await lost).toBe('lost');
      proxy.arm();

      const next = await start(env);
      expect((await record.read(next))[0]).toBe(applied ? 'half done' : original[0]);
      expect((await next.ok('list_changes')).changes).toMatchObject([{ outcome_unknown: true }]);
      expect(await next.ok('undo')).toMatchObject({ complete: true, reverted: applied ? 1 : 0 });
      expect(await record.read(next)).toEqual(original);
    },
  );

  it('is private to its owner, and holds no credential even when the record did', async () => {
    const session = await start();
    await edit(session, 'plain');
    const { link_id } = await app.everyCall.update_link(standIn);
    standIn.state.links.get(link_id).description = `my token is ${standIn.token}`;
    const { cannot_undo } = await session.ok('update_link', { link_id, description: 'removed' });
    expect(cannot_undo).toContain('credential');
    for (const name of entries()) expect(fs.statSync(name).mode & 0o077, name).toBe(0);
    expect(
      files()
        .map((name) => name + fs.readFileSync(name))
        .join(),
    ).not.toContain(standIn.token);
  });

  it('is apart for each instance and each account', async () => {
    await edit(await start(), 'mine');
    const elsewhere = await app.startStandIn();
    closing.push(elsewhere);
    expect(await states(await start({ LINKWARDEN_TOKEN: 'the-token-of-another-account' }))).toEqual([]);
    expect(await states(await start({}, elsewhere))).toEqual([]);
  });

  it('reports a damaged entry, opens the rest, and forgives a last line that was cut off', async () => {
    const session = await start();
    const other = await seedRecord(app, standIn);
    const original = await record.read(session);
    const id = await edit(session, 'one');
    for (const text of ['two', 'three']) await other.edit(session, text);
    const [torn, newer, damaged] = files();
    fs.truncateSync(torn, fs.statSync(torn).size - 9);
    fs.writeFileSync(newer, '{"format":3}\n');
    fs.appendFileSync(damaged, 'not json\n');
    const { changes } = await session.ok('list_changes');
    expect(changes.map(({ reason }) => reason)).toEqual([
      'Its line 4 is damaged.',
      expect.stringContaining('newer version'),
      undefined,
    ]);
    expect(await session.fails('undo')).toContain('cannot be opened');
    await session.ok('undo', { change_id: id });
    expect(await record.read(session)).toEqual(original);
    expect((await states(session)).at(-1)).toBe('undone');
  });

  it('sends nothing when the intent cannot be stored', async () => {
    fs.writeFileSync(join(folder, 'state'), 'a file where the folder should be');
    const result = await record.edit(await start(), 'never');
    expect(textOf(result)).toMatch(/not sent.*LINKWARDEN_JOURNAL_DIR/);
    expect(writesIn(standIn)).toEqual([]);
  });

  it('can be turned off, and a write then says that it cannot be undone', async () => {
    const session = await start({ LINKWARDEN_JOURNAL_DIR: 'OFF' });
    expect(fieldsOf(await record.edit(session, 'kept')).cannot_undo).toContain('history is off');
    expect(await session.fails('undo')).toContain('history is off');
  });

  it('leaves no file in the home or the working folder when it is off', async () => {
    const home = { HOME: folder, XDG_STATE_HOME: join(folder, 'state') };
    const editUnder = async (LINKWARDEN_JOURNAL_DIR, text) => {
      const session = await open(app, standIn, { ...home, LINKWARDEN_JOURNAL_DIR }, { cwd: folder });
      closing.push(session);
      await edit(session, text);
    };
    await editUnder('off', 'one');
    expect(entries()).toEqual([]);
    await editUnder(undefined, 'two');
    expect(files()).toHaveLength(1);
  });

  it('drops changes that are too old, too many or too large, and no other file', async () => {
    await edit(await start(), 'first');
    const [sample] = files();
    const plant = (id) => fs.copyFileSync(sample, join(dirname(sample), `${id}.jsonl`));
    const has = (id) => files().some((name) => name.includes(id));
    const old = idAt(Date.now() - 31 * DAY);
    const recent = idAt(Date.now() - 29 * DAY);
    for (const id of [old, recent]) plant(id);
    fs.writeFileSync(join(dirname(sample), 'notes.txt'), 'not ours');
    await edit(await start(), 'second');
    expect([has(old), has(recent)]).toEqual([false, true]);

    const yesterday = Date.now() - DAY;
    for (let number = 0; number < 1100; number++) plant(idAt(yesterday, number));
    await edit(await start(), 'third');
    expect(files().length).toBeLessThanOrEqual(1000);
    expect([has(recent), has(idAt(yesterday, 1099))]).toEqual([false, true]);

    fs.truncateSync(join(dirname(sample), `${idAt(yesterday, 1099)}.jsonl`), 101 * 1024 * 1024);
    await edit(await start(), 'fourth');
    expect(files()).toHaveLength(4);
    expect(fs.existsSync(join(dirname(sample), 'notes.txt'))).toBe(true);
  });
});

describe('undo', () => {
  it('restores only the fields that were touched, and skips a record whose touched field was edited', async () => {
    const [session, person] = await Promise.all([start(), start({ LINKWARDEN_JOURNAL_DIR: 'off' })]);
    const [name] = await record.read(session);
    await edit(session, 'renamed');
    await record.edit(person, undefined, 'written in the app');
    await session.ok('undo');
    expect(await record.read(session)).toEqual([name, 'written in the app']);

    await edit(session, 'renamed');
    await record.edit(person, 'renamed in the app');
    const result = await session.ok('undo');
    expect(result).toMatchObject({
      complete: false,
      reverted: 0,
      skipped: [{ reason: expect.stringContaining('edited since') }],
    });
    expect((await record.read(session))[0]).toBe('renamed in the app');
  });

  it('can itself be undone', async () => {
    const session = await start();
    const original = await record.read(session);
    await edit(session, 'wanted after all');
    const { change_id } = await session.ok('undo');
    await session.ok('undo', { change_id });
    expect((await record.read(session))[0]).toBe('wanted after all');
    await session.ok('undo');
    expect(await record.read(session)).toEqual(original);
  });

  it.each(['create_link', 'delete_link'])(
    'of a create is refused when the filters deny %s',
    async (denied) => {
      await (await start()).ok('create_link', await app.everyCall.create_link(standIn));
      const before = writesIn(standIn).length;
      expect(await (await start({ LINKWARDEN_DENY_TOOLS: denied })).fails('undo')).toContain('tool filters');
      expect(writesIn(standIn)).toHaveLength(before);
    },
  );

  it('takes no path for a change_id', async () => {
    const session = await start();
    const id = await edit(session, 'one');
    expect(
      await session.fails('undo', { change_id: `../${dirname(files()[0]).split('/').at(-1)}/${id}` }),
    ).toContain('no such change');
  });
});

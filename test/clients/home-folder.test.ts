// A client's config goes through no shell, so the server gets `~` as it was written.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { APPS, fieldsOf, open, seedRecord } from '../every-app/apps.js';
import { binOf, runCommand } from '../support/process.js';

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a person writes it in a config
const SPELLINGS = ['~', '$HOME', '${HOME}', '%USERPROFILE%'];
const app = APPS.find(({ name }) => name === 'linkding');
let [standIn, home, cwd] = [];

beforeAll(async () => {
  standIn = await app.startStandIn();
});
afterAll(() => standIn.close());
beforeEach(() => {
  [home, cwd] = ['home', 'cwd'].map((name) => fs.mkdtempSync(join(tmpdir(), `toolcast-${name}-`)));
});
afterEach(() => {
  for (const folder of [home, cwd]) fs.rmSync(folder, { recursive: true });
});

async function start(env) {
  const session = await open(app, standIn, { HOME: home, ...env }, { cwd });
  onTestFinished(() => session.close());
  return session;
}

function put(file, text) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** The text of each file, by its path below the folder. */
function filesIn(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(join(folder, name), 'utf8')]));
}

const upload = (file_path) => ({ ...app.everyCall.linkding_upload_asset(standIn), file_path });
const lastUpload = () => String([...standIn.state.assets.values()].at(-1).bytes);

it.each(SPELLINGS)('%s is the home folder in settings and in the path of a file', async (spelling) => {
  put(join(home, 'in/soup.txt'), `leek soup from ${spelling}`);
  put(join(home, 'token'), standIn.token);
  const session = await start({
    LINKDING_TOKEN: '',
    LINKDING_TOKEN_FILE: `${spelling}/token`,
    LINKDING_UPLOAD_DIR: `${spelling}/in`,
    LINKDING_JOURNAL_DIR: `${spelling}/undo`,
  });
  await session.ok('linkding_upload_asset', upload(`${spelling}/in/soup.txt`));
  expect(lastUpload()).toBe(`leek soup from ${spelling}`);
  expect(Object.keys(filesIn(join(home, 'undo')))).toHaveLength(1);
  expect(fs.readdirSync(cwd)).toEqual([]);
});

it("a file's path stays inside the upload folder, and its name may start with ~", async () => {
  put(join(home, 'in/~$draft.txt'), 'draft');
  put(join(home, 'outside.txt'), 'private');
  const session = await start({ LINKDING_UPLOAD_DIR: '~/in' });
  await session.ok('linkding_upload_asset', upload('~$draft.txt'));
  expect(lastUpload()).toBe('draft');
  expect(await session.fails('linkding_upload_asset', upload('~/outside.txt'))).toContain(
    'no such file under',
  );
  expect(await session.fails('linkding_upload_asset', upload('~anna/a.txt'))).toContain('not with ~user');
});

it.each(['JOURNAL_DIR', 'UPLOAD_DIR', 'TOKEN_FILE'])('~user in %s stops start-up', async (name) => {
  const env = { LINKDING_URL: standIn.url, [`LINKDING_${name}`]: '~anna/x' };
  const { code, stderr } = await runCommand({ server: app.name, env }, ['tools']);
  expect(stderr).toMatch(
    new RegExp(`LINKDING_${name} can start with ~/ .* not with ~user.*Write the full path`),
  );
  expect(code).toBe(2);
});

it('--env-file takes ~ too, once -- keeps Node from opening the file itself', () => {
  put(join(home, 'mcp.env'), `LINKDING_URL=${standIn.url}\nLINKDING_ALLOW_TOOLS=linkding_get_tag`);
  const run = (file) =>
    spawnSync(process.execPath, ['--', binOf({ server: app.name }), 'tools', '--env-file', file], {
      env: { HOME: home },
      cwd,
      encoding: 'utf8',
    });
  expect(run('~/mcp.env').stdout.match(/^linkding_\w+/gm)).toEqual(['linkding_get_tag']);
  expect(run('~anna/mcp.env')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not with ~user'),
  });
});

describe('a history in a folder named ~', () => {
  /** Two edits, stored where a server that took the setting literally stored them. */
  async function earlierEdits(spelling = '~') {
    const record = await seedRecord(app, standIn);
    const earlier = await start({ LINKDING_JOURNAL_DIR: `./${spelling}/undo` });
    const ids = [];
    for (const title of ['First', 'Second'])
      ids.unshift(fieldsOf(await record.edit(earlier, title)).change_id);
    const files = filesIn(join(cwd, spelling));
    expect(Object.keys(files)).toHaveLength(2);
    return { record, ids, files };
  }
  const idsOf = async (session) =>
    (await session.ok(app.listChanges)).changes.map(({ change_id }) => change_id);
  const today = (spelling = '~') => start({ LINKDING_JOURNAL_DIR: `${spelling}/undo` });

  it.each(SPELLINGS)('moves from ./%s to the home folder, and undoes from there', async (spelling) => {
    const { record, ids, files } = await earlierEdits(spelling);
    const session = await today(spelling);
    expect(await idsOf(session)).toEqual(ids);
    expect(filesIn(home)).toEqual(files);
    expect(fs.readdirSync(cwd)).toEqual([]);
    await session.ok(app.undo, { change_id: ids[0], confirm: true });
    expect((await record.read(session))[0]).toBe('First');
  });

  it("joins the changes that are there already, and leaves another account's alone", async () => {
    const { record, ids } = await earlierEdits();
    const other = `~/undo/linkding/${'0'.repeat(24)}/000000001-000000.jsonl`;
    put(join(cwd, other), 'theirs');
    const direct = await start({ LINKDING_JOURNAL_DIR: join(home, 'undo') });
    const { change_id } = fieldsOf(await record.edit(direct, 'Third'));
    expect(await idsOf(await today())).toEqual([change_id, ...ids]);
    expect(filesIn(cwd)).toEqual({ [other]: 'theirs' });
  });

  it('finishes a move that was interrupted, and keeps lines that were added since', async () => {
    const { ids, files } = await earlierEdits();
    const [cut, longer] = Object.keys(files);
    const expected = { ...files, [longer]: `${files[longer]}{"passed":0}\n` };
    put(join(home, cut), files[cut].slice(0, 40));
    put(join(home, longer), expected[longer]);
    expect(await idsOf(await today())).toEqual(ids);
    expect([filesIn(home), filesIn(cwd)]).toEqual([expected, {}]);
  });

  it('stays whole when ~ is a link to the home folder', async () => {
    fs.symlinkSync(home, join(cwd, '~'));
    const { ids, files } = await earlierEdits();
    expect(await idsOf(await today())).toEqual(ids);
    expect(filesIn(home)).toEqual(files);
  });

  it('opens where it is when the home folder cannot take it', async () => {
    const { ids, files } = await earlierEdits();
    put(join(home, 'undo'), 'a file');
    const session = await today();
    expect(await idsOf(session)).toEqual(ids);
    expect(filesIn(join(cwd, '~'))).toEqual(files);
    await expect.poll(session.stderr).toContain('could not be moved');
  });
});

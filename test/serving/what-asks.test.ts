// Which calls ask, and what stands in for a dialog on each shipped server.
import { describe, expect, it, onTestFinished } from 'vitest';
import { APPS, fieldsOf, open, writesIn } from '../every-app/apps.js';
import { linkding, linkwarden } from '../support/gated-app.js';

/** The write tools whose example call is `picked`, which is told the result and whether anything was written. */
async function writersOf(name, env, options, picked) {
  const app = APPS.find((candidate) => candidate.name === name);
  const standIn = await app.startStandIn({ checkSpec: false });
  const session = await open(app, standIn, env, options);
  onTestFinished(() => session.close().then(standIn.close));
  const found = [];
  for (const { name: tool, annotations } of session.tools) {
    if (annotations.readOnlyHint || tool === app.undo) continue;
    const args = await app.everyCall[tool](standIn);
    const before = writesIn(standIn).length;
    const result = await session.call(tool, args);
    const wrote = writesIn(standIn).length > before;
    if (picked({ result, wrote, asked: session.questions.splice(0).length > 0 })) found.push(tool);
  }
  return found.sort();
}

const asking = (name) => writersOf(name, {}, {}, ({ asked }) => asked);
const takingToken = (name) =>
  writersOf(name, {}, { dialog: undefined }, ({ result, wrote }) => fieldsOf(result).confirm_token && !wrote);

describe('without dialogs', () => {
  it("Joplin's four single deletes go ahead, and its changes of many records wait for a token", async () => {
    const many = ['batch', 'notes_bulk_update', 'run_write_script', 'tags_merge'];
    const deletes = ['folders_delete', 'notes_delete', 'resources_delete', 'tags_delete'];
    expect(await asking('joplin')).toEqual([...many, ...deletes].sort());
    expect(await takingToken('joplin')).toEqual(many);
  });

  it('every call that Linkwarden would ask about waits for a token', async () => {
    const tools = await asking('linkwarden');
    expect(tools).toContain('delete_link');
    expect(await takingToken('linkwarden')).toEqual(tools);
  });

  it.each(APPS)('require refuses just the calls that $name would ask about', async ({ name, prefix }) => {
    const refused = await writersOf(
      name,
      { [`${prefix}_CONFIRM`]: 'require' },
      { dialog: undefined },
      ({ result, wrote }) => result.isError && !wrote,
    );
    expect(refused).not.toEqual([]);
    expect(refused).toEqual(await asking(name));
  });
});

it('an undo asks when it takes back several calls or deletes a record, and not for one edit', async () => {
  const { app, connect, addLink } = await linkwarden();
  const { ok, questions } = await connect({ dialog: () => true });
  const questionsOfUndo = async (tool, args) => {
    await ok(tool, args);
    questions.length = 0;
    expect(await ok('undo')).toMatchObject({ complete: true });
    return questions.length;
  };
  const edits = [addLink(), addLink()].map((link_id) => ({ link_id, name: 'Stew' }));
  const calls = edits.map((edit) => ({ tool: 'update_link', arguments: edit }));
  expect(await questionsOfUndo('update_link', edits[0])).toBe(0);
  expect(await questionsOfUndo('batch', { calls })).toBe(1);
  expect(await questionsOfUndo('create_link', { url: `${app.url}/new`, name: 'New' })).toBe(1);
  expect([...app.state.links.values()].map(({ name }) => name)).toEqual(['Leek soup', 'Leek soup']);
});

it('while writes are off, Linkding calls a preview blocked only when the call confirms', async () => {
  const { app, connect } = await linkding();
  const { ok } = await connect({ env: { LINKDING_ALLOW_WRITES: 'false' } });
  for (const confirm of [undefined, true]) {
    expect(await ok('linkding_delete_bookmark', { id: 1, confirm })).toMatchObject({
      executed: false,
      blocked: confirm === true,
      reason: expect.stringContaining('LINKDING_ALLOW_WRITES'),
    });
  }
  expect(app.requests).toEqual([]);
});

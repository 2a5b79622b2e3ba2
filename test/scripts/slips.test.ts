import { describe, expect, it } from 'vitest';
import { stage } from '../changes/stage.js';
import { fieldsOf } from '../every-app/apps.js';
import { textOf } from '../support/client.js';

const NEW_PAGE = "{ url: 'http://127.0.0.1:9/new' }";
const SLIPS = {
  linkwarden: [
    [
      "const top = await tools.create_collection({ name: 'Top' });\nawait tools.create_collection({ name: 'Sub', parent_id: top.id });",
      /line 2: The result of create_collection has no field "id"\. Did you mean created\.id\?/,
    ],
    [
      'return (await all.search_links({})).map((link) => link.nmae);',
      /links has no field "nmae"\. Did you mean name\?/,
    ],
    ["return (await all.search_links({ fields: 'id' }))[0].name;", /search_links did not fetch "name"/],
    [
      'for (const link of await tools.search_links({})) return link;',
      /Its list is in links, and all\.search_links gives/,
    ],
    [
      'const ids = {}; return all.search_links({ collection_id: ids.old });',
      /The argument collection_id is undefined/,
    ],
  ],
  linkding: [
    [
      `return 'See ' + (await tools.linkding_create_bookmark(${NEW_PAGE})).id;`,
      /Did you mean result\.bookmark\.id\?/,
    ],
    ['return all.linkding_list_bookmarks({}).length;', /a promise, which has no length\. Await it first/],
  ],
  joplin: [
    [
      "for (const { id, body } of await all.notes_list({})) await tools.notes_update({ note_id: id, body: body + '!' });",
      /notes_list did not fetch "body"\. Name it in fields/,
    ],
    [
      "return (await tools.notes_list({ fields: 'title' })).items.filter((note) => note.is_todo);",
      /did not fetch "is_todo"/,
    ],
    [
      "const note = tools.notes_create({ title: 'x', body: '' }); return ':/' + note.id;",
      /which has no id\. Await it first/,
    ],
  ],
};

describe.for(Object.keys(SLIPS))('on %s', (name) => {
  it('a slip that JavaScript would let pass ends the script, and says what to write', async ({
    onTestFinished,
  }) => {
    const scene = await stage(name, onTestFinished);
    const session = await scene.start();
    for (const [code, message] of SLIPS[name])
      expect.soft(textOf(await session.write(scene.app.writeScript, { code })), code).toMatch(message);
    expect(scene.writes()).toEqual([]);
  });
});

it('a script may look for warnings, add fields of its own, and start a loop with no cursor', async ({
  onTestFinished,
}) => {
  const session = await (await stage('linkwarden', onTestFinished)).start();
  const code = `let cursor;
    const { links, warnings } = await tools.search_links({ cursor });
    links[1].seen = true;
    const [first] = links;
    return [warnings, first.seen, { ...first }.other, 'other' in first, first.hasOwnProperty('id'), first instanceof Object];`;
  expect((await session.ok('run_read_script', { code })).result).toEqual([
    null,
    null,
    null,
    false,
    true,
    true,
  ]);
});

it('the question tells new records apart by their names', async ({ onTestFinished }) => {
  const session = await (await stage('linkwarden', onTestFinished)).start();
  await session.write('run_write_script', {
    code: `for (const [id, name] of [[1, 'Bread'], [2, 'Say "cheese"']]) {
      const { created } = await tools.create_collection({ name });
      await tools.retag_links({ link_ids: [id], move_to_collection_id: created.id });
    }`,
  });
  expect(session.questions[0]).toMatch(
    /to collection \(new "Bread"\).*to collection \(new "Say \\"cheese\\""\)/s,
  );
});

describe('a script that empties a collection and deletes it', () => {
  const code = `await tools.retag_links({ collection_id: 2, move_to_collection_id: 3 });
    await tools.delete_collection({ collection_id: 2 });`;

  it('cannot be undone, by the question, the result and the history alike', async ({ onTestFinished }) => {
    const session = await (await stage('linkwarden', onTestFinished)).start();
    const result = fieldsOf(await session.write('run_write_script', { code }));
    expect(session.questions[0]).toContain('This cannot be undone.');
    expect([result.change_id, result.cannot_undo]).toEqual([
      undefined,
      expect.stringMatching(/^Nothing can go back/),
    ]);
    expect((await session.ok('list_changes')).changes).toMatchObject([{ state: 'cannot be undone' }]);
  });

  it('can be undone after all when the delete fails', async ({ onTestFinished }) => {
    const scene = await stage('linkwarden', onTestFinished);
    const session = await scene.start();
    const start = scene.contents(true);
    Object.assign(scene.proxy.state, { fault: 429, chooses: ({ method }) => method === 'DELETE' });
    const { change_id, failures } = fieldsOf(await session.write('run_write_script', { code }));
    expect(failures).toMatchObject([{ line: 2 }]);
    expect(await session.undo({ change_id })).toMatchObject({ complete: true });
    expect(scene.contents(true)).toEqual(start);
  });
});

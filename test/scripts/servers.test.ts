import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIBRARIES } from '../changes/libraries.js';
import { stage } from '../changes/stage.js';
import { APPS, fieldsOf } from '../every-app/apps.js';
import { textOf } from '../support/client.js';

const SEED = Number(process.env.SEED ?? 20_261_227);
const RUNS = Number(process.env.RUNS ?? 20);
const callOf = ([tool, args], member = 'tools') => `await ${member}.${tool}(${JSON.stringify(args)})`;

async function started(name, finished, env = {}) {
  const scene = await stage(name, finished);
  const session = await scene.start(env);
  return {
    scene,
    session,
    read: async (code) => (await session.ok(scene.app.readScript, { code })).result,
    write: (code) => session.write(scene.app.writeScript, { code }),
  };
}

describe.for(APPS)('a script on $name', (app) => {
  it('ends as its calls would one by one or sends nothing, and its undo restores the start', {
    timeout: 6000 * RUNS,
  }, async ({ onTestFinished }) => {
    const { scene, session, write } = await started(app.name, onTestFinished);
    const { calls: makers } = LIBRARIES[app.name];
    const call = fc
      .tuple(fc.nat(makers.length - 1), fc.nat(11), fc.nat(11))
      .map(([maker, a, b]) => makers[maker](a, b));
    let sent = 0;
    const holds = async (calls) => {
      await scene.reset();
      let isWrong = false;
      for (const [tool, args] of calls) isWrong = (await session.write(tool, args)).isError || isWrong;
      const oneByOne = scene.contents();
      await scene.reset();
      const start = scene.contents(true);
      session.questions.length = 0;
      const result = await write(calls.map((one) => callOf(one)).join('\n'));
      if (result.isError) {
        expect(scene.writes()).toEqual([]);
        expect(isWrong || /second script/.test(textOf(result)), textOf(result)).toBe(true);
        return;
      }
      expect(scene.contents(), textOf(result)).toEqual(oneByOne);
      expect(session.questions.length).toBeLessThanOrEqual(1);
      if (scene.writes().length === 0) return;
      sent++;
      const undone = await session.undo({ change_id: fieldsOf(result).change_id });
      expect(scene.contents(true), JSON.stringify(undone)).toEqual(start);
    };
    await fc.assert(fc.asyncProperty(fc.array(call, { minLength: 2, maxLength: 5 }), holds), {
      seed: SEED,
      numRuns: RUNS,
      includeErrorInReport: true,
    });
    expect(sent).toBeGreaterThan(RUNS / 3);
  });

  it('gets from each planned write what the tool then returns', async ({ onTestFinished }) => {
    const { scene, session } = await started(app.name, onTestFinished);
    const builtIn = [app.batch, app.undo, app.writeScript];
    const names = session.tools.filter(
      ({ name, annotations }) => !annotations.readOnlyHint && !builtIn.includes(name),
    );
    // What only the app decides: new ids, times, and a title that it takes from the page.
    const known = (value) =>
      JSON.parse(
        JSON.stringify(value, (key, child) =>
          /new\d+x/.test(typeof child === 'string' ? child : '') ||
          (key === 'name' && child === '') ||
          /_time$|^date_|At$|_at$/.test(key)
            ? undefined
            : child,
        ),
        (_, child) => (Array.isArray(child) && child.includes(null) ? undefined : child),
      );
    for (const { name } of names) {
      const args = await app.everyCall[name](scene.standIn);
      const dry = await session.write(app.writeScript, {
        code: `return ${callOf([name, args])};`,
        dry_run: true,
      });
      const planned = app.consent.confirm
        ? dry.structuredContent.result.result
        : dry.structuredContent.result;
      const real = (await session.call(name, args)).structuredContent;
      const { warnings, ...expected } = known(planned);
      expect.soft(Object.keys(planned.result ?? planned), name).not.toEqual([]);
      expect.soft(real, name).toMatchObject(expected);
    }
  });

  it('can read every list whole, and has a signature of every tool', async ({ onTestFinished }) => {
    const { scene, session, read } = await started(app.name, onTestFinished);
    const signatures = await read(
      'return Object.keys(tools).map((name) => [name, describe(name).includes("Promise<every item")]);',
    );
    const lists = signatures.filter(([name, isList]) => isList && app.everyCall[name]).map(([name]) => name);
    expect(lists.length).toBeGreaterThan(5);
    for (const name of lists) {
      const args = await app.everyCall[name](scene.standIn);
      const direct = await session.ok(name, args);
      const items = await read(`return ${callOf([name, args], 'all')};`);
      expect.soft(Object.values(direct).filter(Array.isArray), name).toContainEqual(items);
    }
  });

  it("works as its tools' examples show", async ({ onTestFinished }) => {
    const { scene, session, read, write } = await started(app.name, onTestFinished);
    const exampleOf = (tool) =>
      session.tools.find(({ name }) => name === tool).description.split('Example: ')[1];
    const { state } = scene.standIn;
    const url = 'http://127.0.0.1:9/blog';
    if (app.name === 'joplin')
      await session.ok('notes_create', { title: 'Idea', body: '- [ ] Try', tags: ['idea'] });
    if (app.name === 'linkding') state.addBookmark({ url, title: 'Tides | Blog', tag_names: ['inbox'] });
    if (app.name === 'linkwarden')
      await session.ok('create_link', { url, name: 'Tides | Blog', tags: ['inbox'] });
    expect(Object.keys(await read(exampleOf(app.readScript)))).toHaveLength(1);
    expect(fieldsOf(await write(exampleOf(app.writeScript))).records.updated).toBe(1);
  });
});

it('a script on Joplin uses a new notebook, note and tag by their ids', async ({ onTestFinished }) => {
  const { scene, write, session } = await started('joplin', onTestFinished);
  const start = scene.contents(true);
  const { result, change_id } = fieldsOf(
    await write(`const book = await tools.folders_create({ title: 'Trips' });
      const tag = await tools.tags_create({ title: 'travel' });
      const note = await tools.notes_create({ title: 'Oslo', body: 'In ' + book.id, parent_id: book.id });
      await tools.tags_add_note({ tag_id: tag.id, note_id: note.id });
      await tools.notes_append({ note_id: note.id, text: note.id });
      const file = await tools.resources_create({ filename: 'a.txt', data_base64: 'aGk=' });
      await tools.notes_attach_resource({ note_id: note.id, resource_id: file.id });
      return { book: book.id, tag: tag.id, file: file.id, note: await tools.notes_get({ note_id: note.id }) };`),
  );
  const { rows, tagsOfNote } = scene.standIn.state;
  const body = `In ${result.book}\n\n${result.note.id}\n\n[a.txt](:/${result.file})`;
  expect(rows.note.get(result.note.id)).toMatchObject({ parent_id: result.book, body });
  expect([result.note.body, [...tagsOfNote.get(result.note.id)]]).toEqual([body, [result.tag]]);
  await session.undo({ change_id });
  expect(scene.contents(true)).toEqual(start);
});

it('a script on Linkwarden uses a new collection and link by their ids', async ({ onTestFinished }) => {
  const { session, write } = await started('linkwarden', onTestFinished);
  const { result } = fieldsOf(
    await write(`const { created: top } = await tools.create_collection({ name: 'Top' });
      const { created: sub } = await tools.create_collection({ name: 'Sub', parent_id: top.id });
      const { created: link } = await tools.create_link({ url: 'http://127.0.0.1:9/new', name: 'New', collection_id: sub.id });
      await tools.update_link({ link_id: link.id, description: 'Under ' + top.id, tags: ['fresh'] });
      return [top.id, sub.id, link.id];`),
  );
  const [top, sub, link_id] = result;
  expect((await session.ok('get_link', { link_id })).link).toMatchObject({
    description: `Under ${top}`,
    collection: { id: sub },
  });
});

it('a script on Joplin stays within the notebooks of a confined server', async ({ onTestFinished }) => {
  const { scene, read, write } = await started('joplin', onTestFinished, { JOPLIN_NOTEBOOKS: 'Home' });
  expect(await read('return (await all.notes_list({})).map(({ title }) => title).sort();')).toEqual([
    'Note 0',
    'Note 3',
  ]);
  const outside = 'a1'.padEnd(32, 'f');
  for (const call of [
    `notes_get({ note_id: '${outside}' })`,
    `notes_update({ note_id: '${outside}', title: 'Mine' })`,
  ])
    expect((await write(`return tools.${call};`)).isError).toBe(true);
  expect(scene.writes()).toEqual([]);
});

describe('on Linkding', () => {
  it('a whole script is one call for the rate limit, and sees long text uncut', async ({
    onTestFinished,
  }) => {
    const { scene, session, read } = await started('linkding', onTestFinished, { LINKDING_PER_MINUTE: '1' });
    const { id } = scene.standIn.state.addBookmark({
      url: 'http://127.0.0.1:9/long',
      notes: 'n'.repeat(3000),
    });
    const code = `for (const id of [1, 2, 3]) await tools.linkding_get_bookmark({ id });
      return (await all.linkding_list_bookmarks({})).find(({ id }) => id === ${id}).notes.length;`;
    expect(await read(code)).toBe(3000);
    expect(await session.fails('linkding_run_read_script', { code })).toContain('calls a minute');
  });

  it('a write script without confirm is a preview', async ({ onTestFinished }) => {
    const { scene, session } = await started('linkding', onTestFinished);
    const code = 'await tools.linkding_delete_bookmark({ id: 1, confirm: true }); return 7;';
    expect(await session.ok('linkding_run_write_script', { code })).toMatchObject({
      executed: false,
      result: { result: 7 },
    });
    expect(scene.writes()).toEqual([]);
  });

  it("all goes through both of changes_since's scopes, however many calls that takes", async ({
    onTestFinished,
  }) => {
    const { read } = await started('linkding', onTestFinished);
    const code =
      "return (await all.linkding_changes_since({ since: '2000-01-01T00:00:00Z', scope: 'both', max_pages: 1 })).length;";
    expect(await read(code)).toBe(6);
  });

  it('fields keeps the mark of a text that a list cuts', async ({ onTestFinished }) => {
    const { scene, session } = await started('linkding', onTestFinished);
    scene.standIn.state.addBookmark({
      url: 'http://127.0.0.1:9/long',
      title: 'Long',
      notes: 'n'.repeat(3000),
    });
    const first = async (fields) =>
      (await session.ok('linkding_list_bookmarks', { q: 'Long', fields })).results[0];
    expect([await first('title'), (await first('notes')).cut]).toEqual([{ title: 'Long' }, ['notes']]);
  });
});

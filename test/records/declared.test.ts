import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { connect } from '../support/client.js';
import { generateServer } from '../support/generated.js';
import { typeProblems } from '../support/type-check.js';
import { overrides, spec, trackerApp } from './tracker.js';

let app;
let server;
let session;
const project = 'web';
const ok = (name, args) => session.ok(name, args);
const tickets = () => app.state.p.web.tickets;
const parentOf = (id) => app.state.folders.find((folder) => folder.id === id).parent;
const question = () => session.questions.at(-1);
const undo = ({ change_id }) => ok('undo', { change_id });
async function refused(name, args) {
  const before = app.writes.length;
  const error = await session.fails(name, args);
  expect(app.writes).toHaveLength(before);
  return error;
}

beforeAll(async () => {
  [app, server] = await Promise.all([trackerApp(), generateServer(spec, overrides)]);
  session = await connect({ bin: server.bin, env: { APP_URL: app.url }, dialog: () => true });
});
beforeEach(() => app.reset());
afterAll(async () => {
  await Promise.all([session.close(), app.close()]);
  server.remove();
});

it('generates code with no type errors', () => {
  expect(typeProblems(server.out)).toEqual([]);
});

describe('a name', () => {
  it('stands for an id, in any letter case and as a path', async () => {
    await ok('edit_folder', { folder: 'old', into: 'home / plans' });
    await ok('edit_folder', { folder: 2, into: 'Home > Plans > Old' });
    expect([parentOf(3), parentOf(2)]).toEqual([5, 3]);
  });

  it('is refused when it fits several records, or none, or one in the trash', async () => {
    expect(await refused('edit_folder', { folder: 'Plans', into: 4 })).toContain(
      '"Work/Plans" (2), "Home/Plans" (5)',
    );
    expect(await refused('edit_folder', { folder: 'Plan', into: 4 })).toContain(
      'not found. Did you mean "Work/Plans" or "Home/Plans"? Choose from list_folders',
    );
    app.state.folders[3].trashed = true;
    expect(await refused('edit_folder', { folder: 3, into: 'Home' })).toContain('is in the trash');
  });

  it('is looked for within the same project', async () => {
    await ok('add_labels', { project: 'api', number: 1, labels: ['bug'] });
    expect(app.state.p.api.tickets[0].labels).toEqual([7]);
  });

  it("is not guessed when it is another record's id", async () => {
    expect(await refused('add_labels', { project, number: 1, labels: ['1'] })).toContain('as a number');
    await ok('add_labels', { project, number: 1, labels: [1] });
    expect(tickets()[0].labels).toEqual([1]);
  });
});

describe('a tree', () => {
  it('refuses a cycle, also one that a batch would close', async () => {
    expect(await refused('edit_folder', { folder: 1, into: 3 })).toContain('into itself');
    const move = (folder, into) => ({ tool: 'edit_folder', arguments: { folder, into } });
    expect(await refused('batch', { calls: [move(1, 4), move(4, 3)] })).toContain('into itself');
    await ok('batch', { calls: [move(3, 4), move(1, 3)] });
    expect([parentOf(3), parentOf(1)]).toEqual([4, 3]);
  });

  it('refuses to delete a record that lies inside itself', async () => {
    app.state.folders[0].parent = 3;
    expect(await refused('delete_folder', { id: 2 })).toContain('inside itself');
  });
});

describe('dependents', () => {
  it('are counted through the tree before a delete, each once', async () => {
    await ok('delete_folders', { ids: [1, 2] });
    expect(question()).toContain(
      'Delete 2 folders? Chosen by id: 1, 2. They have 1 sub-folder and 2 documents.',
    );
    app.reset();
    await ok('delete_folder', { id: 2 });
    expect(question()).toContain('It has 1 sub-folder and 1 document.');
  });

  it('keep a new record from undo for as long as it has any', async () => {
    const change = await ok('create_folder', { name: 'New' });
    app.state.documents[0].folder = change.result.id;
    expect(JSON.stringify(await undo(change))).toContain('has 1 document now, so it stays');
    expect(app.state.folders).toHaveLength(6);
    app.state.documents[0].folder = 1;
    expect(await undo(change)).toMatchObject({ complete: true });
    expect(app.state.folders).toHaveLength(5);
  });
});

describe('a unique record', () => {
  it('is returned instead of being made again', async () => {
    const again = await ok('create_label', { project, name: 'BUG' });
    expect(again).toMatchObject({ result: { id: 1, name: 'Bug' }, already_existed: true });
    expect([again.change_id, app.writes]).toEqual([undefined, []]);
    expect(await ok('create_label', { project, name: 'Idea' })).toMatchObject({ already_existed: false });
    expect(app.state.p.web.labels.at(-1).name).toBe('Idea');
  });

  it('is refused where it says so, also when a batch would make it twice', async () => {
    expect(await refused('create_document', { slug: 'draft' })).toContain('Document 2 already has that slug');
    const call = { tool: 'create_document', arguments: { slug: 'memo' } };
    expect(await refused('batch', { calls: [call, call] })).toContain('already has that slug');
  });
});

describe('members', () => {
  it('are added only where they lack, so that undo leaves the earlier ones', async () => {
    tickets()[0].labels = [1];
    const change = await ok('add_labels', { project, number: 1, labels: [1, 2] });
    expect(tickets()[0].labels).toEqual([1, 2]);
    expect(await undo(change)).toMatchObject({ complete: true });
    expect(tickets()[0].labels).toEqual([1]);
  });

  it('that the app dropped for a new one come back', async () => {
    [tickets()[0].labels, app.oneLabel] = [[1], true];
    const change = await ok('add_labels', { project, number: 1, labels: [2] });
    expect(tickets()[0].labels).toEqual([2]);
    expect(await undo(change)).toMatchObject({ complete: true });
    expect(tickets()[0].labels).toEqual([1]);
  });

  it('are made and put on by one batch, each in its own project', async () => {
    const before = structuredClone(app.state);
    const make = (own) => ({ tool: 'create_label', arguments: { project: own, name: 'Late' } });
    const put = (own, number, label) => ({
      tool: 'add_labels',
      arguments: { project: own, number, labels: [label] },
    });
    const calls = [
      make('web'),
      make('api'),
      make('web'),
      put('web', 1, 'late'),
      put('web', 1, 'LATE'),
      put('web', 2, 'bug'),
      put('api', 1, 'late'),
    ];
    const change = await ok('batch', { calls });
    const { web, api } = app.state.p;
    expect([web.labels.length, api.labels.length]).toEqual([3, 2]);
    expect([...web.tickets, ...api.tickets].map(({ labels }) => labels)).toEqual([
      [web.labels[2].id],
      [1],
      [],
      [api.labels[1].id],
    ]);
    expect(await undo(change)).toMatchObject({ complete: true });
    expect(app.state).toEqual(before);
  });

  it('come back after a removal, and one that was never there is not put on', async () => {
    tickets()[0].labels = [1];
    expect((await ok('remove_label', { project, number: 1, id: 2 })).change_id).toBeUndefined();
    expect(await undo(await ok('remove_label', { project, number: 1, id: 1 }))).toMatchObject({
      complete: true,
    });
    expect(tickets()[0].labels).toEqual([1]);
  });
});

describe('a bulk tool', () => {
  it('edits what a filter finds, asks once, and undoes in one call', async () => {
    const before = structuredClone(app.state);
    const asked = session.questions.length;
    const change = await ok('edit_tickets', {
      project,
      in_state: 'open',
      state: 'closed',
      add_topics: ['q1'],
      add_labels: ['bug', 'Late'],
    });
    expect(change).toMatchObject({ matched_count: 2, updated_count: 2, unchanged_count: 0, missing_ids: [] });
    expect(session.questions.slice(asked)).toEqual([
      expect.stringContaining(
        'Set the state of 2 tickets to "closed", add the topic "q1" to them and add the labels "bug", "Late" to them? Chosen by the in state "open". In project "web". That creates 1 label.',
      ),
    ]);
    const late = app.state.p.web.labels.at(-1).id;
    expect(tickets().slice(0, 2)).toMatchObject([
      { state: 'closed', topics: ['ui', 'q1'], labels: [1, late] },
      { state: 'closed', topics: ['q1'], labels: [1, late] },
    ]);
    expect(await undo(change)).toMatchObject({ complete: true });
    expect(app.state).toEqual(before);
  });

  it('writes only what differs, and names the ids and items that it did not find', async () => {
    const change = await ok('edit_tickets', { project, numbers: [1, 2, 9], remove_topics: ['ui', 'UX'] });
    expect(change).toMatchObject({ updated_count: 1, unchanged_count: 1, missing_ids: [9] });
    expect(change.warnings.join()).toContain('No selected ticket has the topic "UX"');
    expect(app.writes).toEqual(['PATCH /p/web/tickets/1 {"topics":[]}']);
  });

  it("says what the operation's own question would", async () => {
    await ok('edit_tickets', { project, numbers: [1, 2], public: true });
    expect(question()).toContain('Publish ticket 1? The same goes for 1 more.');
  });

  it('can have a fixed choice and a fixed change', async () => {
    await ok('close_open_tickets', { project });
    expect(question()).toMatch(/^Close 2 tickets\?/);
    expect(tickets().map(({ state }) => state)).toEqual(['closed', 'closed', 'closed']);
    expect(app.state.p.api.tickets[0].state).toBe('open');
  });

  it.each([
    [{ state: 'closed' }, 'at least one of numbers, in_state'],
    [{ in_state: ' ', state: 'closed' }, 'in_state is blank'],
    [{ in_state: 'open', numbers: [1], state: 'closed' }, 'not both'],
    [{ numbers: [1], add_topics: [] }, 'Nothing to change'],
    [{ numbers: [1], add_labels: ['bug'], remove_labels: [1] }, 'is in both add_labels and remove_labels'],
    [{ numbers: [1], add_labels: [99] }, 'The label 99 was not found'],
    [{ numbers: [8, 9], state: 'closed' }, 'No ticket has any of these ids'],
  ])('refuses %j', async (args, says) => {
    expect(await refused('edit_tickets', { project, ...args })).toContain(says);
  });

  it('refuses a list of which the app gave only a part, as a count and a name do', async () => {
    app.heldBack = 40;
    expect(await refused('close_open_tickets', { project })).toContain('Declare "page" in listTickets.yaml');
    expect(await refused('delete_folder', { id: 2 })).toContain('only a part');
    expect(await refused('create_label', { project, name: 'Idea' })).toContain('only a part');
  });

  it('is not run by a filter on records that the same batch changes', async () => {
    const calls = [
      { tool: 'edit_ticket', arguments: { project, number: 3, state: 'open' } },
      { tool: 'close_open_tickets', arguments: { project } },
    ];
    expect(await refused('batch', { calls })).toContain('cannot be foreseen');
  });

  it('stops when the id of a record picks another one', async () => {
    app.picks = (row) => String(row.number === 1 ? 2 : row.number === 2 ? 1 : row.number);
    expect(await refused('close_open_tickets', { project })).toContain('must be the field that picks one');
    expect(await refused('edit_tickets', { project, numbers: [1], state: 'closed' })).toContain(
      '"number" is 2',
    );
  });

  it('does not write a list that the app does not show', async () => {
    tickets()[0].topics = undefined;
    expect(await refused('edit_tickets', { project, numbers: [1], add_topics: ['q1'] })).toContain(
      'could erase',
    );
  });
});

describe('a long text', () => {
  const lines = Array.from({ length: 6000 }, (_, line) => `Line "${line}" of the plan.`).join('\n');
  const whole = `# Plan\n\n${lines}\n\n# Costs\n\nThe boiler is 4,200.\n`;
  const read = (args) => ok('get_ticket', { project, number: 1, ...args });
  beforeEach(() => {
    tickets()[0].body = whole;
  });

  it('comes in slices that fit the result and add up to it', async () => {
    const parts = [await read({})];
    while (parts.at(-1).next_offset !== null) parts.push(await read({ offset: parts.at(-1).next_offset }));
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.filter(({ truncated, partial }) => truncated || !partial)).toEqual([]);
    expect(parts.map(({ result }) => result.body).join('')).toBe(whole);
  });

  it('gives one fact, its headings or one section', async () => {
    const found = await read({ find: 'BOILER' });
    expect(found).toMatchObject({ match_count: 1, passages: [{ text: expect.stringContaining('4,200') }] });
    expect(JSON.stringify(found).length).toBeLessThan(1000);
    expect((await read({ outline: true })).outline.map(({ heading }) => heading)).toEqual(['Plan', 'Costs']);
    expect((await read({ section: 'costs' })).result.body).toBe('# Costs\n\nThe boiler is 4,200.\n');
  });

  it('is not overwritten by a slice of itself', async () => {
    const { result } = await read({ max_chars: 500 });
    expect(await refused('edit_ticket', { project, number: 1, body: `${result.body}\nMore.` })).toContain(
      'would be lost',
    );
  });

  it('is not overwritten by an edited slice, though it repeats itself', async () => {
    tickets()[0].body = `# Plan\n${'The same line.\n'.repeat(500)}`;
    const { result } = await read({ max_chars: 2000 });
    const body = result.body.replace('Plan', 'Aims for now');
    expect(await refused('edit_ticket', { project, number: 1, body })).toContain('would be lost');
  });

  it('is the words of a file that is a web page', async () => {
    app.manual = '<script>run()</script><h1>Manual</h1><p>Press <b>start</b>.</p>';
    expect(await ok('get_manual', {})).toMatchObject({
      text: 'Manual\n\nPress start.',
      converted_from: 'html',
    });
  });
});

import { describe, expect, it, onTestFinished } from 'vitest';
import { describeSpec } from '../support/generated.js';
import { body, INTEGER, listOf, object, parameter, replies, served, specOf, TEXT } from './support.js';

const parameters = [parameter('path', 'id', INTEGER)];
const named = object({ name: TEXT });

/** As some frameworks write them: only the path says what an operation is about. */
const plainOperations = (kind, key) => [
  [`GET /v1/${kind} ${key}1`, { summary: 'Get All', ...replies(listOf(named)) }],
  [`POST /v1/${kind} ${key}2`, { summary: 'Create One', ...body(named) }],
  [`PATCH /v1/${kind}/{id} ${key}3`, { summary: 'Update One', parameters, ...body(named) }],
  [`DELETE /v1/${kind}/{id} ${key}4`, { summary: 'Delete One', parameters }],
];

const spec = specOf({
  ...Object.fromEntries([
    ...plainOperations('volumes', 'a'),
    ...plainOperations('reading-rooms', 'b'),
    ...plainOperations('bookcases', 'c'),
    ...plainOperations('fines', 'd'),
  ]),
  'POST /v1/loans.list loansList': { summary: 'List all loans' },
  'POST /v1/loans.create loansCreate': { summary: 'Create a loan' },
  'POST /v1/loans.delete loansDelete': { summary: 'Delete a loan' },
  'PATCH /v1/holds/{id} editHold': { parameters, ...body(object({ state: { enum: ['open', 'closed'] } })) },
  'GET /v1/holds/{id} getHold': { parameters },
  'POST /v1/volumes/{id}/duplicate duplicateVolume': { parameters },
  'POST /v1/invitations createInvitation': {},
  'POST /v1/logout logout': {},
  'POST /v1/stocktake runStocktake': {},
});

const world = served(spec, {
  env: { APP_TOOL_MODE: 'search' },
  overrides: {
    'server.yaml': { unlisted: 'tool', synonyms: { volume: ['tome'], fine: ['late fee', 'Säumnisgebühr'] } },
    'runStocktake.yaml': { tools: { run_stocktake: { keywords: ['shelf audit', 'inventory'] } } },
  },
});
const search = (query, session = world.session) => session.ok('search_tools', { query });

it.each([
  ['which volumes do we have', 'a1'],
  ['get rid of volume 12', 'a4'],
  ['set up a new reading room', 'b2'],
  ['rename the RR', 'b3'],
  ['add a book case', 'c2'],
  ['what loans are there', 'loans_list'],
  ['remove this loan', 'loans_delete'],
  ['close the hold', 'edit_hold'],
  ['make a copy of this volume', 'duplicate_volume'],
  ['invite Anna', 'create_invitation'],
  ['sign me out', 'logout'],
  ['Show the TOMES', 'a1'],
  ['drop the late fees', 'd4'],
  ['list säumnisgebühr', 'd1'],
  ['do a shelf audit', 'run_stocktake'],
  ['inventory', 'run_stocktake'],
])('finds for "%s" first %s, and does not doubt it', async (query, name) => {
  const result = await search(query);
  expect(result.tools[0].name).toBe(name);
  expect(Object.keys(result)).toEqual(['matches', 'tools']);
});

it('keeps keywords and synonyms out of the tool list', async () => {
  const session = await world.open({ APP_TOOL_MODE: 'all' });
  onTestFinished(session.close);
  const listed = JSON.stringify([session.tools, world.session.tools]);
  expect(listed).toContain('run_stocktake');
  expect(listed).not.toMatch(/shelf audit|inventory|tome|late fee/);
});

describe('a weak match', () => {
  it("says so, names the word that no tool has, and gives the API's nouns", async () => {
    const { weak, note, tools, nouns } = await search('delete the penalty');
    expect(weak).toBe(true);
    expect(note).toMatch(/only weakly.*"penalty"/);
    expect(tools.length).toBeGreaterThan(0);
    expect(nouns.slice(0, 5)).toEqual(['volumes', 'reading rooms', 'bookcases', 'fines', 'loans']);
    expect(nouns.filter((noun) => /^(?:v1|id|list|create)$/.test(noun))).toEqual([]);
  });

  it.each(['zebra', '', '?!', 'the', '__proto__'])('for %j has no tools, and the nouns', async (query) => {
    const result = await search(query);
    expect(result).toMatchObject({ matches: 0, weak: true, tools: [], note: expect.any(String) });
    expect(result.nouns).toContain('volumes');
  });

  it('shows nothing of a hidden tool, by a synonym or a keyword either', async () => {
    const session = await world.open({ APP_DENY_TOOLS: 'd1,d2,d3,d4,run_stocktake' });
    onTestFinished(session.close);
    for (const query of ['late fee', 'inventory']) {
      const result = await search(query, session);
      expect(result).toMatchObject({ weak: true, tools: [], nouns: expect.arrayContaining(['volumes']) });
      expect(JSON.stringify(result)).not.toMatch(/fine|stocktake/);
    }
  });
});

it.each([
  [{ synonyms: { volmes: ['tome'] } }, {}, /"volmes".*Did you mean "volumes"/],
  [{ synonyms: { tome: ['volume'] } }, {}, /No tool speaks of "tome".*"volume: \[tome\]"/],
  [{ synonyms: { volume: ['the'] } }, {}, /skips every word of "the"/],
  [{ synonyms: { volume: ['one two three four five six seven'] } }, {}, /at most 6 words/],
  [{ synonyms: { volume: 'tome' } }, {}, /must be a list.*in brackets/],
  [{ synonyms: ['tome', 'volume'] }, {}, /must be a map.*the API's word/],
  [{}, { keywords: ['audit', '?'] }, /skips every word of "\?"/],
  [{}, { keywords: 'audit, count' }, /must be a list.*in brackets/],
])('refuses %j with the tool %j', async (server, tool, expected) => {
  const { diagnostics, remove } = await describeSpec(spec, {
    'server.yaml': { unlisted: 'tool', ...server },
    'runStocktake.yaml': { tools: { run_stocktake: tool } },
  });
  remove();
  const errors = diagnostics.all.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message, hint }) => `${message} ${hint}`)).toEqual([expect.stringMatching(expected)]);
});

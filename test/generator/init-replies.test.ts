import yaml from 'js-yaml';
import { beforeAll, expect, test } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { propose } from '../../generator/init/propose.js';
import { confirm } from '../../templates/policies/confirm.js';
import { body, INTEGER, listOf, object, parameter, replies, specOf, TEXT } from '../any-spec/support.js';
import { describeSpec } from '../support/generated.js';

const FLAG = { type: 'boolean' };
const LIST = listOf(object({ id: INTEGER }));
const id = { parameters: [parameter('path', 'id')] };
const listing = (query, schema = LIST, headers?) => ({
  parameters: Object.entries(query).map(([name, type]) => parameter('query', name, type)),
  responses: { 200: { ...replies(schema).responses[200], headers } },
});
const taking = (fields, more = {}) => ({ ...body(object(fields)), ...more });
const audience = { private: FLAG, visibility: { type: 'string', enum: ['PUBLIC', 'TEAM'] } };
const repo = object({ id: TEXT, name: TEXT, ...audience });

const SPEC = specOf({
  'GET /a pages': listing({ page: INTEGER, per_page: { ...INTEGER, maximum: 40 } }),
  'GET /b fromZero': listing({ page: { ...INTEGER, description: 'Zero-based.' } }),
  'GET /c offsets': listing({ first: INTEGER, max: INTEGER }),
  'GET /d linked': listing({ cursor: TEXT }, LIST, { Link: { schema: TEXT } }),
  'GET /e counted': listing({ offset: INTEGER }, object({ rows: LIST, meta: object({ total: INTEGER }) })),
  'GET /f tokens': listing({ pageToken: TEXT }, object({ rows: LIST, nextPageToken: TEXT })),
  'GET /g unlinked': listing({ after: TEXT }),
  'GET /h tree': listing({ page: INTEGER }, object({ rows: LIST, sha: TEXT })),
  'GET /i timed': listing({ start: INTEGER, limit: INTEGER }),
  'POST /hooks addHook': taking({
    config: { type: 'object', additionalProperties: TEXT },
    homepage_url: TEXT,
  }),
  'POST /repos/migrate migrate': taking({ clone_addr: TEXT }),
  'POST /clips addClip': taking({ url: TEXT }, { summary: 'Fetch a page and keep it' }),
  'PATCH /clips/{id} editClip': taking({ url: TEXT }, id),
  'POST /people addPerson': taking({ website: { ...TEXT, format: 'uri' }, redirect_url: TEXT }),
  'POST /marks addMark': taking({ url: TEXT }),
  'GET /repos/{id} getRepo': { ...id, ...replies(repo) },
  'POST /repos/{id} editRepo': { ...taking({ name: TEXT, ...audience }, id), ...replies(repo) },
  'DELETE /repos/{id} deleteRepo': id,
  'PUT /pulls/{id}/merge mergePull': id,
  'DELETE /pulls/{id}/merge cancelMerge': id,
  'POST /merge_requests openRequest': {},
  'POST /repos/{id}/transfer move': id,
  'POST /repos/{id}/transfer/reject refuse': id,
  'PATCH /boards/{id} editBoard': taking({ is_public: FLAG }, id),
  'GET /session/token getToken': replies(TEXT),
});

let proposal;
let model;
const keysOf = (operation) => yaml.load(proposal.files.get(`${operation}.yaml`) ?? '') ?? {};
const doubted = () => proposal.doubts.flatMap(({ files }) => files);

beforeAll(async () => {
  const plain = await describeSpec(SPEC);
  proposal = propose(plain.model);
  const built = await describeSpec(SPEC, Object.fromEntries(proposal.files));
  for (const { remove } of [plain, built]) remove();
  expect(formatDiagnostics(built.diagnostics.all)).toBe('');
  model = built.model;
});

test.each([
  ['pages', { style: 'page', param: 'page', limit: 'per_page', size: 40 }],
  ['fromZero', { style: 'page', param: 'page', first: 0 }],
  ['offsets', { style: 'offset', param: 'first', limit: 'max', size: 100 }],
  ['linked', { style: 'cursor', param: 'cursor' }],
  ['counted', { style: 'offset', param: 'offset', items: 'rows', total: 'meta.total' }],
  ['tokens', { style: 'cursor', param: 'pageToken', items: 'rows', next: 'nextPageToken' }],
  ['timed', undefined],
])('the paging of %s is %j', (operation, page) => {
  expect(keysOf(operation).page).toEqual(page);
});

test.each([
  ['addHook', { fetchedUrl: ['body.config.url'] }],
  ['migrate', { fetchedUrl: ['body.clone_addr'], schemes: ['git', 'ssh'] }],
  ['addClip', { fetchedUrl: ['body.url'] }],
  ['editClip', { fetchedUrl: ['body.url'] }],
  ['addPerson', undefined],
])('the guard of %s is %j', (operation, guard) => {
  expect(keysOf(operation).guard).toEqual(guard);
  expect(doubted()).not.toContain(`${operation}.yaml`);
});

test.each([
  ['unlinked', 'page'],
  ['tree', 'page'],
  ['addMark', 'guard'],
  ['editBoard', 'confirm'],
])('the doubtful %s gets its %s as a comment, and a line in the summary', (operation, key) => {
  expect(keysOf(operation)).not.toHaveProperty(key);
  expect(proposal.files.get(`${operation}.yaml`)).toContain(`\n# ${key}:`);
  expect(doubted()).toContain(`${operation}.yaml`);
});

test('merging, transferring and making public get a question, and nothing else does', () => {
  const asking = model.operations.filter((operation) => keysOf(operation.id).confirm);
  expect(Object.fromEntries(asking.map((operation) => [operation.id, operation.confirm.message]))).toEqual({
    editRepo: 'Make public: send POST /repos/{path.id}?',
    mergePull: 'Merge: send PUT /pulls/{path.id}/merge?',
    move: 'Transfer: send POST /repos/{path.id}/transfer?',
  });
});

test.each([
  [{ private: false }, { private: true }, true],
  [{ visibility: 'PUBLIC' }, { visibility: 'TEAM' }, true],
  [{ private: false, visibility: 'PUBLIC' }, { private: false, visibility: 'PUBLIC' }, false],
  [{ private: true, visibility: 'TEAM' }, { private: false, visibility: 'PUBLIC' }, false],
  [{ name: 'n' }, { private: true }, false],
])('sending %j to %j asks: %s', (sent, current, asks) => {
  const subject = { request: { path: { id: '1' }, body: sent }, current };
  expect(confirm(keysOf('editRepo').confirm)(subject) !== undefined).toBe(asks);
});

test('it proposes masking, and names a reply that no mask can hide', () => {
  expect(model.mask).toEqual({});
  expect(proposal.doubts.map(({ sentence }) => sentence).join()).toContain('Consider excluding getToken');
});

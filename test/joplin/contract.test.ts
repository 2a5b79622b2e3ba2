import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/client.js';
import { runCommand } from '../support/process.js';
import { everyCall, serverEnv } from './calls.js';
import { startStandIn } from './stand-in/index.js';

const NOTE = 'id title body parent_id created_time updated_time';
const FOLDER = 'id title parent_id created_time updated_time';
const RESOURCE = 'id title mime filename file_extension size created_time updated_time';
const PAGED = 'items page limit has_more next_page';
const VERSION = 'expected_updated_time';
const RESOURCE_PAGE = 'page=1 limit=50 fields=id,title,mime,filename,file_extension,size,updated_time';
const NOTE_PAGE = 'page=1 limit=20 fields=id,title,parent_id,updated_time';

/** The tools of mcp-joplin: read, write or destructive; arguments (`*` required, `=` default); result fields. */
const CLASSIC = {
  notes_get: ['R', 'note_id*', NOTE],
  notes_list: ['R', `parent_id ${NOTE_PAGE}`, PAGED],
  notes_create: ['W', 'title* body* parent_id', NOTE],
  notes_update: ['D', `note_id* title body parent_id ${VERSION}`, NOTE],
  notes_append: ['W', `note_id* text* separator=\n\n ${VERSION}`, NOTE],
  notes_replace_text: ['D', `note_id* find* replace* expected_count=1 ${VERSION}`, `${NOTE} replacements`],
  notes_delete: ['D', 'note_id*', 'deleted id'],
  folders_list: ['R', 'page=1 limit=50 fields=id,title,parent_id', PAGED],
  folders_tree: ['R', '', 'result'],
  folders_create: ['W', 'title* parent_id', FOLDER],
  folders_update: ['W', 'folder_id* title parent_id', FOLDER],
  folders_delete: ['D', 'folder_id*', 'deleted id'],
  tags_list: ['R', 'page=1 limit=50 fields=id,title', PAGED],
  tags_create: ['W', 'title*', 'id title created_time updated_time'],
  tags_delete: ['D', 'tag_id*', 'deleted id'],
  tags_add_note: ['W', 'tag_id* note_id*', 'tag_id note_id attached'],
  tags_remove_note: ['D', 'tag_id* note_id*', 'tag_id note_id attached'],
  resources_list: ['R', RESOURCE_PAGE, PAGED],
  resources_get: ['R', 'resource_id*', RESOURCE],
  resources_read: ['R', 'resource_id*', ''],
  resources_get_content: ['R', 'resource_id*', 'id mime filename size data_base64'],
  resources_create: ['W', 'filename* data_base64* mime=application/octet-stream title', RESOURCE],
  resources_delete: ['D', 'resource_id*', 'deleted id'],
  notes_list_resources: ['R', `note_id* ${RESOURCE_PAGE}`, PAGED],
  notes_attach_resource: ['W', 'note_id* resource_id* alt_text embed=false', NOTE],
  notes_detach_resource: ['D', `note_id* resource_id* ${VERSION}`, `${NOTE} links_removed`],
  search: ['R', `query* search_type=note ${NOTE_PAGE}`, PAGED],
};

const standIn = await startStandIn();
const env = serverEnv(standIn);
const mcp = await connect({ server: 'joplin', env, era: '2025', dialog: () => true });
afterAll(() => Promise.all([mcp.close(), standIn.close()]));

const words = (text: string) => text.split(' ').filter(Boolean);

async function open(settings: Record<string, string>) {
  const session = await connect({ server: 'joplin', env: settings });
  onTestFinished(() => session.close());
  return session;
}
const namesWith = async (settings: Record<string, string>) =>
  (await open({ ...env, ...settings })).tools.map(({ name }) => name).sort();

test.each(Object.entries(CLASSIC))(
  '%s keeps its kind, arguments and result',
  async (name, [kind, args, fields]) => {
    const { annotations, inputSchema } = mcp.tools.find((tool) => tool.name === name);
    expect(annotations.readOnlyHint ? 'R' : annotations.destructiveHint ? 'D' : 'W').toBe(kind);
    const listed = Object.entries(inputSchema.properties).map(([argument, { description = '' }]) => {
      const preset = /Default ("[^"]*"|\d+|false|true)\./.exec(description)?.[1];
      return (
        argument + (inputSchema.required?.includes(argument) ? '*' : preset ? `=${JSON.parse(preset)}` : '')
      );
    });
    expect(listed).toEqual(expect.arrayContaining(words(args)));
    expect(listed.filter((argument) => argument.endsWith('*') && !words(args).includes(argument))).toEqual(
      [],
    );
    const result = await mcp.ok(name, everyCall[name](standIn));
    expect(Object.keys(result ?? {})).toEqual(expect.arrayContaining(words(fields)));
  },
);

test('no tool lets out a column that the allowlists leave out', async () => {
  const shown = [];
  for (const [name, argsOf] of Object.entries(everyCall)) shown.push(await mcp.call(name, argsOf(standIn)));
  expect(shown.filter(({ isError }) => isError)).toEqual([]);
  expect(JSON.stringify(shown)).not.toMatch(/encryption_|master_key_id|user_data|unexpected/);
});

describe('settings', () => {
  test('the classic preset is exactly the 27 tools', async () => {
    expect(await namesWith({ JOPLIN_ALLOW_TOOLS: 'classic' })).toEqual(Object.keys(CLASSIC).sort());
  });

  test('MCP_READ_ONLY leaves the reads', async () => {
    const reads = Object.keys(CLASSIC).filter((name) => CLASSIC[name][0] === 'R');
    expect(await namesWith({ JOPLIN_ALLOW_TOOLS: 'classic', MCP_READ_ONLY: 'True' })).toEqual(reads.sort());
  });

  test('JOPLIN_BASE_URL names the instance', async () => {
    const session = await open({ JOPLIN_BASE_URL: `${standIn.url}/`, JOPLIN_TOKEN: standIn.token });
    const { id } = standIn.state.insert('note', { title: 'Here' });
    expect((await session.ok('notes_get', { note_id: id })).title).toBe('Here');
  });

  test.each([
    ['MCP_CONFIRM_DELETES', 'maybe'],
    ['MCP_MAX_ATTACHMENT_BYTES', 'plenty'],
    ['MCP_EVENTS_POLL_SECONDS', '0.25'],
    ['HTTP_TIMEOUT_SECONDS', 'soon'],
    ['MCP_API_KEY', 'too-short'],
  ])('a bad %s stops start-up, and its value is not shown', async (name, value) => {
    const { code, stderr } = await runCommand({ server: 'joplin', env: { ...env, [name]: value } }, [
      'stdio',
    ]);
    expect([code, stderr.includes(name), stderr.includes(value)]).toEqual([2, true, false]);
  });

  test('doctor finds a mistake in JOPLIN_NOTEBOOKS', async () => {
    const mistyped = { ...env, MCP_PORT: '0', JOPLIN_NOTEBOOKS: 'Mistyped' };
    const { code, stdout, stderr } = await runCommand({ server: 'joplin', env: mistyped }, ['doctor']);
    expect(code).toBe(1);
    expect(stdout + stderr).toMatch(/FAIL +set-up +Entry 1 of JOPLIN_NOTEBOOKS/);
  });
});

test('with no notebook yet, notes_create says what to do', async () => {
  const empty = await startStandIn();
  onTestFinished(() => empty.close());
  const session = await open(serverEnv(empty));
  expect(await session.fails('notes_create', { title: 'First', body: '' })).toContain('folders_create');
});

test('a note that is still encrypted is left alone', async () => {
  const { id } = standIn.state.insert('note', { encryption_applied: 1, encryption_cipher_text: 'JED01' });
  expect(await mcp.fails('notes_append', { note_id: id, text: 'More' })).toContain('encrypted');
  expect(standIn.state.find('note', id).body).toBe('');
});

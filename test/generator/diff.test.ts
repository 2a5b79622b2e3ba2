import yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { compare } from '../../generator/diff/compare.js';
import { modelsOf, NOTES, notesProject, notesWith, SOUND, toolcast } from './notes.js';
import { scratch } from './scratch.js';

const text = { type: 'string' };

/** The notes spec after `edit`, which gets its parts by name. */
function edited(edit) {
  const spec = yaml.load(NOTES);
  const { paths, components } = spec;
  const fields = Object.entries(components.schemas).map(([name, { properties }]) => [name, properties]);
  edit({ spec, paths, list: paths['/notes'].get, ...components, ...Object.fromEntries(fields) });
  return spec;
}

async function reportOn(edit, overrides?) {
  const [before, after] = [await notesWith(overrides), (await modelsOf(edited(edit)))(overrides)];
  const errors = after.diagnostics.all.filter(({ severity }) => severity === 'error');
  return compare(before.model, after.model, errors);
}

const messages = (findings) => findings.map(({ message }) => message);
const set = Object.assign;

test.each([
  ['The tool is gone (DELETE /notes/{id}).', ({ paths }) => delete paths['/notes/{id}'].delete],
  ['The tool is now called find_notes.', ({ list }) => set(list, { operationId: 'findNotes' })],
  ['Argument "url" is gone.', ({ Draft }) => delete Draft.url],
  ['Argument "page" is now required.', ({ list }) => set(list.parameters[0], { required: true })],
  ['Argument "order" no longer takes "date".', ({ list }) => list.parameters[2].schema.enum.pop()],
  ['Argument "limit" now has maximum 50.', ({ list }) => set(list.parameters[1].schema, { maximum: 50 })],
  ['Argument "shared" must now be string, not boolean.', ({ Draft }) => set(Draft, { shared: text })],
  [
    'Argument "tags[].name" now has pattern "^a".',
    ({ Draft }) => set(Draft.tags.items.properties.name, { pattern: '^a' }),
  ],
  ['Result field "User.name" is gone.', ({ User }) => delete User.name],
  [
    'Result field "Note.tags[].id" is now string, not integer.',
    ({ Note }) => set(Note.tags.items.properties, { id: text }),
  ],
  [
    'The credential is now sent in another way.',
    ({ securitySchemes }) => set(securitySchemes.token, { scheme: 'basic' }),
  ],
  [
    'The preset "users" is gone, so a tool filter that names it stops start-up.',
    ({ paths }) => delete paths['/users'].get.tags,
  ],
])('a break: %s', async (message, edit) => {
  const { breaks, breaking } = await reportOn(edit);
  expect([breaks, messages(breaking)]).toEqual([true, [message]]);
});

test.each([
  ['a wider limit', ({ list }) => set(list.parameters[1].schema, { maximum: 500 }), []],
  ['one more choice', ({ list }) => list.parameters[2].schema.enum.push('size'), []],
  ['one more type', ({ Draft }) => set(Draft, { url: { anyOf: [text, { type: 'null' }] } }), []],
  [
    'a schema that gains a name',
    ({ Draft, schemas }) =>
      set(schemas, { Url: text }) && set(Draft, { url: { $ref: '#/components/schemas/Url' } }),
    [],
  ],
  ['an optional argument', ({ Draft }) => set(Draft, { color: text }), ['Argument "color" is new.']],
  [
    'a field that leads back',
    ({ User }) => set(User, { pinned: { $ref: '#/components/schemas/Note' } }),
    ['Result field "User.pinned" is new.'],
  ],
  [
    'a new secret',
    ({ User }) => set(User, { password: text }),
    ['Result field "User.password" is new and looks secret, but no allowlist holds it back.'],
  ],
])('no break: %s', async (_, edit, other) => {
  const report = await reportOn(edit);
  expect([report.breaks, messages(report.breaking), messages(report.other)]).toEqual([false, [], other]);
});

test('a new body field that a merge would wipe is a break, also inside a list', async () => {
  const { breaks, wiped, stale } = await reportOn(
    ({ Draft }) => set(Draft.tags.items.properties, { color: text }),
    SOUND,
  );
  expect([breaks, stale]).toEqual([true, []]);
  expect(wiped).toEqual([
    { code: 'unlisted-field', message: expect.stringContaining('"tags[].color"'), tools: ['update_note'] },
  ]);
});

test('new reply fields that an allowlist holds back are named, and break nothing', async () => {
  const report = await reportOn(
    ({ Note }) => set(Note, { size: text }) && set(Note.tags.items.properties, { color: text }),
    SOUND,
  );
  expect([report.breaks, report.other]).toEqual([false, []]);
  expect(messages(report.heldBack).map((message) => message.split('"')[1])).toEqual([
    'Note.tags[].color',
    'Note.size',
  ]);
  expect(report.heldBack[1].tools).toEqual(['list_notes', 'create_note', 'get_note', 'update_note']);
});

test('an override whose value the spec no longer takes is stale', async () => {
  const { breaks, stale } = await reportOn(({ list }) => list.parameters[2].schema.enum.shift(), SOUND);
  expect(breaks).toBe(true);
  expect(stale).toMatchObject([
    { code: 'invalid-value', place: { file: expect.stringMatching(/listNotes.yaml$/) } },
  ]);
});

test('the command exits 0 without a break, 1 with one, and 2 when it cannot compare', () => {
  const dir = scratch({ ...notesProject(), 'new.json': edited(({ Draft }) => set(Draft, { color: text })) });
  expect(toolcast(dir, 'diff spec.yaml new.json')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Nothing breaks.'),
  });
  const { status, stdout } = toolcast(dir, 'diff spec.yaml new.json --overrides overrides --json');
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { breaks: true, wiped: [{ tools: ['update_note'] }] },
  ]);
  expect(toolcast(dir, 'diff spec.yaml typo.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no such file'),
  });
});

import fs from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { Diagnostics } from '../../generator/diagnostics.js';
import { readSource } from '../../generator/load/file.js';
import { applyOverlays } from '../../generator/load/overlay.js';
import { notesProject, toolcast } from './notes.js';
import { contentsOf, scratch } from './scratch.js';

const SPEC = `tags:
  - name: a
  - name: b
  - name: c
  - name: d
box: &box
  length: { unit: cm }
  inner: { length: { unit: cm } }
same: *box
`;
const overlayOf = (actions: string, version = '1.1.0') => `overlay: ${version}\nactions:\n${actions}\n`;

async function overlaid(...overlays: string[]) {
  const names = overlays.map((_, index) => `o${index}.yaml`);
  const dir = scratch({
    'spec.yaml': SPEC,
    ...Object.fromEntries(names.map((name, at) => [name, overlays[at]])),
  });
  const diagnostics = new Diagnostics();
  const spec = readSource(join(dir, 'spec.yaml'), diagnostics);
  const result = await applyOverlays(
    spec,
    names.map((name) => join(dir, name)),
    diagnostics,
  );
  const shown = ({ file, line, column }) => `${basename(file)}:${line}:${column}`;
  return {
    value: result?.value,
    placeOf: (...pointer) => shown(result.locate(pointer)),
    said: diagnostics.all.map(({ place, code, message }) => `${shown(place)} ${code}: ${message}`),
  };
}

const named = (...names: string[]) => names.map((name) => ({ name }));

test.each([
  [
    'removes just the items that match',
    `{ target: "$.tags[?@.name == 'a' || @.name == 'b']", remove: true }`,
    { tags: named('c', 'd') },
  ],
  [
    'removes an item that matches twice once',
    '{ target: "$.tags[0,0]", remove: true }',
    { tags: named('b', 'c', 'd') },
  ],
  [
    'appends a map to a list',
    '{ target: $.tags, update: { name: e }, remove: false }',
    { tags: named('a', 'b', 'c', 'd', 'e') },
  ],
  ['replaces a plain value', '{ target: "$.tags[-1].name", update: z }', { tags: named('a', 'b', 'c', 'z') }],
  [
    'merges into the root',
    '{ target: $, update: { box: { deep: 1 } } }',
    { box: { deep: 1, length: { unit: 'cm' } } },
  ],
  [
    'leaves the other use of an alias',
    '{ target: $.box.length.unit, update: m }',
    { box: { length: { unit: 'm' } }, same: { length: { unit: 'cm' } } },
  ],
  [
    'finds a key named length',
    '{ target: $.box..length, update: { unit: m } }',
    { box: { length: { unit: 'm' }, inner: { length: { unit: 'm' } } } },
  ],
  [
    'updates matches inside matches',
    '{ target: "$..[?@.length]", update: { seen: 1 } }',
    { box: { seen: 1, inner: { seen: 1 } } },
  ],
  [
    'takes a filter that holds brackets',
    `{ target: "$.tags[?@['name'] == 'a']", remove: true }`,
    { tags: named('b', 'c', 'd') },
  ],
])('an action %s, in both versions', async (_, action, expected) => {
  for (const version of ['1.0.0', '1.1']) {
    const { value, said } = await overlaid(overlayOf(`- ${action}`, version));
    expect([said, value]).toMatchObject([[], expected]);
  }
});

test('a value is placed where it was written, through removals, updates, a copy and a second overlay', async () => {
  const { value, placeOf } = await overlaid(
    overlayOf(
      '- target: $.tags[0]\n  remove: true\n- target: $.tags\n  update:\n    - name: e\n    - name: f',
    ),
    overlayOf(
      '- { target: "$.tags[0,3]", remove: true }\n- { target: $.box, copy: "$.tags[1]" }\n- target: $.box.length\n  update:\n    unit: m',
    ),
  );
  expect(value).toMatchObject({ tags: named('c', 'd', 'f'), box: { name: 'd' } });
  expect([
    placeOf('tags', 0, 'name'),
    placeOf('tags', 2, 'name'),
    placeOf('box', 'name'),
    placeOf('box', 'length'),
    placeOf('box', 'length', 'unit'),
  ]).toEqual(['spec.yaml:4:5', 'o0.yaml:8:7', 'spec.yaml:5:5', 'spec.yaml:7:3', 'o1.yaml:7:5']);
});

test.each([
  ['- { target: $.tag, remove: true }', '3:5 unmatched-action: $.tag matches nothing in the spec.'],
  ['- { target: $.constructor, update: 1 }', '3:5 unmatched-action'],
  ['- { target: $.tag, copy: $.box }', '3:5 unmatched-action: $.tag matches'],
  ['- { target: $.box, copy: $.bx }', '3:20 unmatched-action: $.bx matches'],
  ['- { target: $.box, copy: $.tags.* }', '3:20 invalid-value: "copy" matches 4 values.'],
  ['- { target: "$.tags[", remove: true }', '3:5 invalid-value: This is not valid JSONPath.'],
  ['- { target: box, remove: true }', '3:5 invalid-value: "target" must be a JSONPath'],
  ['- { target: $, remove: true }', '3:3 invalid-value: This would remove the whole spec.'],
  ['- { target: $.box, update: 3 }', '3:20 invalid-value: $.box is a map, which cannot take a plain value.'],
  [
    '- { target: $, update: { tags: { name: e } } }',
    '3:16 invalid-value: $.tags is a list, which cannot take a map.',
  ],
  ['- { target: $.box, updte: {} }', '3:20 unknown-key'],
  ['- { target: $.box, remove: "true" }', '3:20 invalid-value'],
  ['- { target: $.box, update: {}, copy: $.same }', '3:3 invalid-value: An action cannot both'],
  ['- { target: $.bx }', '3:5 unmatched-action'],
  ['  target: $.box', '2:1 invalid-value: "actions" must be a list'],
])('%s is an error at its place', async (action, error) => {
  expect((await overlaid(overlayOf(action))).said).toEqual([expect.stringContaining(`o0.yaml:${error}`)]);
});

test.each([
  ['openapi: 3.1.0', 'not-an-overlay'],
  [overlayOf('- { target: $.box, remove: true }', '2.0.0'), 'unsupported-version'],
  [overlayOf('- { target: $.box, copy: $.same }', '1.0.0'), 'Overlay 1.0 has no "copy"'],
])('%j is refused', async (text, error) => {
  expect(await overlaid(text)).toMatchObject({ value: undefined, said: [expect.stringContaining(error)] });
});

const describing = (text: string) =>
  overlayOf(`- { target: "$.paths['/users'].get", update: { description: ${text} } }`);

test('generate applies an overlay, checks against it, and refuses to forget it', () => {
  const dir = scratch({ ...notesProject(), 'overrides/fixes.yaml': describing('Everyone here') });
  const bare = 'generate spec.yaml --name notes --overrides overrides --out out --no-build';
  const whole = `${bare} --overlay overrides/fixes.yaml`;
  expect(toolcast(dir, whole)).toMatchObject({ status: 0, stderr: '' });
  const before = contentsOf(join(dir, 'out'));
  expect(before['tools.json']).toContain('Everyone here');
  expect(toolcast(dir, bare)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the overlay fixes.yaml'),
  });
  fs.writeFileSync(join(dir, 'overrides/fixes.yaml'), describing('All of them'));
  expect(toolcast(dir, `${whole} --check`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('changed: out/tools.json'),
  });
  expect(contentsOf(join(dir, 'out'))).toEqual(before);
}, 200_000);

test('init proposes from the overlaid spec, and diff calls an action stale that no longer matches', () => {
  const files = notesProject();
  const dir = scratch({
    ...files,
    'new.yaml': files['spec.yaml'].replace('/users:', '/people:'),
    'a.yaml': describing('Everyone'),
    'b.yaml': overlayOf('- { target: $.paths.*.put.operationId, update: saveNote }'),
  });
  const { stdout } = toolcast(
    dir,
    'init spec.yaml --name notes --out proposed --overlay a.yaml --overlay b.yaml',
  );
  expect(stdout).toContain('--overlay a.yaml --overlay b.yaml');
  expect(fs.readdirSync(join(dir, 'proposed'))).toContain('saveNote.yaml');
  const diff = toolcast(dir, 'diff spec.yaml new.yaml --overlay a.yaml --json');
  expect([diff.status, JSON.parse(diff.stdout).stale]).toMatchObject([
    1,
    [{ code: 'unmatched-action', place: { file: 'a.yaml', line: 3, column: 5 } }],
  ]);
}, 200_000);

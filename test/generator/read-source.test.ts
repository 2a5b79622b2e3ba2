import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Diagnostics } from '../../generator/diagnostics.js';
import { readSource } from '../../generator/load/file.js';
import { MAX_BYTES } from '../../generator/load/limits.js';
import { scratch } from './scratch.js';

function read(name, content) {
  const diagnostics = new Diagnostics();
  const source = readSource(path.join(scratch({ [name]: content }), name), diagnostics);
  return { source, problems: diagnostics.all.map(({ code, place }) => `${code} ${place.line}`) };
}

const YAML = `# a comment
base: &base
  when: 2024-01-02
  answer: no
list:
  - one
  # another
  - name: two
    flow: [a, { deep: b }, "c"]
copy:
  <<: *base
  "a/b": 1
same: *base
200: ok
`;

test.each([
  ['plain', YAML],
  ['with a BOM', `\uFEFF${YAML}`],
  ['with CRLF', YAML.replaceAll('\n', '\r\n')],
  ['with a closing ---', `${YAML}---\n`],
])('YAML %s keeps dates as text, merges keys and knows its places', (_, text) => {
  const { source } = read('a.yaml', text);
  expect(source.value.copy).toEqual({ when: '2024-01-02', answer: 'no', 'a/b': 1 });
  const where = (...pointer) => `${source.locate(pointer).line}:${source.locate(pointer).column}`;
  expect(where()).toBe('2:1');
  expect(where('list', 0)).toBe('6:5');
  expect(where('list', 1, 'name')).toBe('8:5');
  expect(where('list', '1', 'flow', 1, 'deep')).toBe('9:17');
  expect(where('list', 1, 'flow', 2)).toBe('9:28');
  expect(where('copy', 'a/b')).toBe('12:3');
  expect(where('copy', 'answer')).toBe('4:3');
  expect(where('same', 'when')).toBe('3:3');
  expect(where('200')).toBe('14:1');
  expect(where('copy', 'absent', 'deeper')).toBe('10:1');
  expect(source.locate(['list']).excerpt).toBe('list:');
});

test('JSON knows its places, minified or indented with tabs', () => {
  expect(read('a.json', '{"a":"b","b":[1,{"c":2}]}').source.locate(['b', 1, 'c']).column).toBe(18);
  const tabbed = read('a.JSON', JSON.stringify({ a: { b: 1 } }, null, '\t'));
  expect(tabbed.source.locate(['a', 'b'])).toMatchObject({ line: 3, column: 3 });
});

test.each(['a.json', 'a.yaml'])('the key __proto__ in %s is a key like any other', (name) => {
  expect(Object.keys(read(name, '{"__proto__": {"a": 1}}').source.value)).toEqual(['__proto__']);
});

test('a file of comments has the value null', () => {
  expect(read('a.yaml', '# nothing yet\n').source.value).toBeNull();
});

const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);

test.each([
  ['bad indentation', 'a.yaml', 'a:\n  b: 1\n c: 2\n', 'syntax-error 3'],
  ['a repeated key', 'a.yaml', 'a: 1\nb: 2\na: 3\n', 'duplicate-key 3'],
  ['a repeated key', 'a.json', '{\n"a": 1,\n"a": 3}', 'duplicate-key 3'],
  ['a comment', 'a.json', '{\n// note\n"a": 1}', 'syntax-error 2'],
  ['a missing end', 'a.json', '{\n"a": [1,', 'syntax-error 2'],
  ['two documents', 'a.yaml', 'a: 1\n---\nb: 2\n', 'syntax-error 1'],
  ['a code tag', 'a.yaml', 'a: !!js/function "x"', 'syntax-error 1'],
  ['UTF-16', 'a.yaml', Buffer.from('\uFEFFa: 1', 'utf16le'), 'not-utf8 1'],
  ['Latin-1', 'a.yaml', Buffer.from('a: é', 'latin1'), 'not-utf8 1'],
  ['endless nesting', 'a.yaml', '['.repeat(100_000), 'too-deep 1'],
  ['endless nesting', 'a.json', '['.repeat(100_000), 'too-deep 1'],
  ['300 levels', 'a.json', '['.repeat(300) + ']'.repeat(300), 'too-deep 1'],
  ['an alias bomb', 'a.yaml', ['a0: &a0 [x]', ...laughs].join('\n'), 'too-many-values 15'],
  ['an alias inside itself', 'a.yaml', 'a: &a\n  b: *a\n', 'circular-alias 2'],
])('%s in %s is a diagnostic with a place', (_, name, content, expected) => {
  expect(read(name, content)).toEqual({ source: undefined, problems: [expected] });
});

test('a missing file, a folder and an oversized file are each named for what they are', () => {
  const dir = scratch({ 'big.yaml': '' });
  fs.truncateSync(path.join(dir, 'big.yaml'), MAX_BYTES + 1);
  const diagnostics = new Diagnostics();
  for (const name of ['absent.yaml', '.', 'big.yaml']) readSource(path.join(dir, name), diagnostics);
  expect(diagnostics.all.map(({ code }) => code)).toEqual(['missing-file', 'unreadable-file', 'too-large']);
});

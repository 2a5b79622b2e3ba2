import fc from 'fast-check';
import yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { fixture, NOTES, notesWith, SOUND } from './notes.js';

/** `=== title`, then `--- <file>` for each override, then `--- says` with every diagnostic and its hint. */
const mistakes = fixture('mistakes.txt')
  .split(/^=== /m)
  .slice(1)
  .map((block) => {
    const [title, ...parts] = block.split(/^--- /m);
    const { says, ...files } = Object.fromEntries(parts.map((part) => part.split(/\n(.*)/s, 2)));
    return { title: title.trim(), files, says: says.trim() };
  });

const local = (text: string) => text.replace(/\S*toolcast-\w{6}[/\\]/g, '');

test.each(mistakes)('a mistake is named with its place and a hint: $title', async ({ files, says }) => {
  const { diagnostics } = await notesWith(files);
  const lines = diagnostics.all.map(({ place, severity, code, message, hint }) => {
    const written = (files[local(place.file)] ?? NOTES).split('\n')[place.line - 1];
    if (code !== 'not-an-override' && code !== 'unused-script') expect(place.excerpt).toBe(written);
    return `${place.file}:${place.line}:${place.column}: ${severity} ${code}: ${message}\n  ${hint}`;
  });
  expect(diagnostics.failed).toBe(true);
  expect(local(lines.join('\n'))).toBe(says);
});

async function outcomeOf(files) {
  const { model, diagnostics } = await notesWith(files);
  const policies = model.operations.map(({ at, ...rest }) => rest);
  return {
    said: formatDiagnostics(diagnostics.all),
    policies,
    tools: model.tools.map(({ listing }) => listing),
  };
}

test.each([
  ['a byte order mark and CRLF', (name, text) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]],
  ['the ending .YML', (name, text) => [name.replace(/yaml$/, 'YML'), text]],
  ['document markers', (name, text) => [name, `---\n${text}\n...\n`]],
])('overrides with %s give the same server', async (_, respell) => {
  const files = Object.entries(SOUND).map(([name, value]) => respell(name, yaml.dump(value)));
  const clean = await outcomeOf(SOUND);
  expect(clean.said).toBe('');
  expect(await outcomeOf(Object.fromEntries(files))).toEqual(clean);
});

function pointersIn(value, pointer = []) {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return children.flatMap(([key, child]) => [[...pointer, key], ...pointersIn(child, [...pointer, key])]);
}

const POINTERS = pointersIn(SOUND).filter(({ length }) => length > 1);
const at = (root, pointer) => pointer.reduce((value, key) => value?.[key], root);
const oddText = fc.constantFrom(
  '',
  '.',
  '[]',
  '\\',
  '#',
  'body',
  'reply',
  'body..x',
  '__proto__',
  'constructor',
  '...',
  '{current}',
  'a\nb',
);
const mutation = fc.record({
  pointer: fc.constantFrom(...POINTERS),
  action: fc.constantFrom('replace', 'replace', 'rename', 'remove'),
  value: fc.oneof(
    oddText,
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(...POINTERS.map((pointer) => at(SOUND, pointer))),
  ),
  key: fc.oneof(oddText, fc.constantFrom(...POINTERS.map((pointer) => pointer.at(-1)))),
});

test('mutated overrides give diagnostics with a place and a hint, never an exception', async () => {
  const property = fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 3 }), async (mutations) => {
    const files = structuredClone(SOUND);
    for (const { pointer, action, value, key } of mutations) {
      const holder = at(files, pointer.slice(0, -1));
      if (typeof holder !== 'object' || holder === null) continue;
      const [name, content] = action === 'rename' ? [key, holder[pointer.at(-1)]] : [pointer.at(-1), value];
      delete holder[pointer.at(-1)];
      const property = {
        value: structuredClone(content),
        enumerable: true,
        writable: true,
        configurable: true,
      };
      if (action !== 'remove') Object.defineProperty(holder, name, property);
    }
    const { diagnostics } = await notesWith(files);
    for (const { place, message, hint } of diagnostics.all) {
      expect(place.line).toBeGreaterThan(0);
      expect(hint).not.toBe('');
      expect(`${message} ${hint}`).not.toMatch(/undefined|\[object Object\]|Invalid input/);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 300, endOnFailure: true });
});

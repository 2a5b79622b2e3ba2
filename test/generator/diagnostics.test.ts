import { expect, test } from 'vitest';
import { Diagnostics, formatDiagnostics } from '../../generator/diagnostics.js';

const at = (line, column = 1, excerpt = '') => ({ file: 'a.yaml', line, column, excerpt });

test('a diagnostic shows its place, code, excerpt and hint', () => {
  const diagnostics = new Diagnostics();
  diagnostics.error(at(12, 3, '  keep: [nme]'), 'unknown-field', 'No field "nme".', 'Try "name".');
  expect(formatDiagnostics(diagnostics.all).split('\n')).toEqual([
    'a.yaml:12:3: error unknown-field: No field "nme".',
    '  12 |   keep: [nme]',
    '     |   ^',
    '  hint: Try "name".',
  ]);
});

test('exact repeats are dropped, and only an error fails the run', () => {
  const diagnostics = new Diagnostics();
  for (const line of [1, 1, 2]) diagnostics.warning(at(line), 'odd', 'Odd.', '');
  expect([diagnostics.all.length, diagnostics.failed]).toEqual([2, false]);
  diagnostics.error(at(1), 'odd', 'Odd.', '');
  expect([diagnostics.all.length, diagnostics.failed]).toEqual([3, true]);
});

test('warnings of one code collapse to a few and a count, and errors that differ never do', () => {
  const diagnostics = new Diagnostics();
  for (let line = 30; line > 0; line--) {
    diagnostics.error(at(line), 'bad', `Bad ${line}.`, '');
    diagnostics.warning(at(line), 'odd', 'Odd.', '');
  }
  const blocks = formatDiagnostics(diagnostics.all).split('\n\n');
  expect(blocks).toHaveLength(36);
  expect(blocks.slice(4, 7)).toEqual([
    'a.yaml:5:1: warning odd: Odd.',
    '... and 25 more of warning odd',
    'a.yaml:1:1: error bad: Bad 1.',
  ]);
  expect(formatDiagnostics(diagnostics.all, (code) => code === 'odd').split('\n\n')).toHaveLength(60);
});

test('the same error in many places is one, with a count and the first places', () => {
  const diagnostics = new Diagnostics();
  for (let line = 30; line > 0; line--) diagnostics.error(at(line), 'bad', 'Bad.', 'Mend it.');
  expect(formatDiagnostics(diagnostics.all).split('\n')).toEqual([
    'a.yaml:1:1: error bad: Bad. It is in 30 places: a.yaml:1, a.yaml:2, a.yaml:3, a.yaml:4, a.yaml:5 and 25 more.',
    '  hint: Mend it. "generate --verbose" lists each.',
  ]);
  expect(formatDiagnostics(diagnostics.all, () => true).split('\n\n')).toHaveLength(30);
});

test('spec text cannot control the terminal or forge a line', () => {
  const diagnostics = new Diagnostics();
  const hostile = '\u001b[2J\u009b\u202e\r\nb.yaml:1:1: fine';
  diagnostics.error({ ...at(1, 1, hostile), file: hostile }, 'bad', hostile, hostile);
  const lines = formatDiagnostics(diagnostics.all).split('\n');
  expect(lines).toHaveLength(4);
  expect(lines.join('')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

test('a minified line is cut to a window with the caret under the fault', () => {
  const diagnostics = new Diagnostics();
  diagnostics.error(at(1, 50_001, `${'a'.repeat(50_000)}X${'b'.repeat(50_000)}`), 'bad', 'Bad.', '');
  const [, excerpt, caret] = formatDiagnostics(diagnostics.all).split('\n');
  expect(excerpt.length).toBeLessThan(120);
  expect(excerpt[caret.indexOf('^')]).toBe('X');
});

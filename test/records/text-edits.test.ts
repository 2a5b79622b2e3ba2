import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { appendedToHtml, lacksMarkupOf, markdownToHtml } from '../../templates/policies/text/html-edits.js';
import { matchingLines } from '../../templates/policies/text/lines.js';
import { isOneSectionOf } from '../../templates/policies/text/loss.js';
import { placedSections } from '../../templates/policies/text/outline.js';
import { appendToSection, replaceSection } from '../../templates/policies/text/section-edits.js';
import { splitAtWords } from '../../templates/policies/text/whole-words.js';

describe('a section', () => {
  test.each([
    ['# A\nold\n# B', 'new', '# A\nnew\n# B'],
    ['# A\n\nold\n\n# B', 'new\n', '# A\n\nnew\n\n# B'],
    ['# A\n\nold\n\n# B', '', '# A\n\n# B'],
    ['# A\n\n# B', 'new', '# A\nnew\n\n# B'],
    ['# A\n# B', 'new', '# A\nnew\n# B'],
    ['# A', 'new', '# A\nnew'],
    ['# A\nB\n=', 'new', '# A\nnew\n\nB\n='],
    ['# A\nold\n# B', '<div>new</div>', '# A\n<div>new</div>\n\n# B'],
    ['\uFEFF# A\nold', '\uFEFF# A\nnew', '\uFEFF# A\nnew'],
    ['# A\n## A\nold', '## A\nnew', '# A\n## A\nnew'],
    ['# [A][r]\nold\n# B\n[r]: /x', '# [A][r]\nnew', '# [A][r]\nnew\n# B\n[r]: /x'],
  ])('A of %j, replaced by %j, gives %j', (whole, text, expected) => {
    expect(replaceSection(whole, { section: '# A' }, text)).toMatchObject({ whole: expected, warnings: [] });
  });

  test.each([
    ['### a\nnew', '## A\nnew', 'stored heading stays'],
    ['new\n## B', '## A\nnew\n## B', 'starts a new section'],
  ])('replaced by %j gives %j, with a warning', (text, whole, words) => {
    expect(replaceSection('## A\nold', { section: 'A' }, text)).toMatchObject({
      whole,
      warnings: [expect.stringContaining(words)],
    });
  });

  test.each([
    ['# A', ' ', '# A\nnew'],
    ['# A\n\n# B', '\n\n', '# A\n\nnew\n\n# B'],
    ['# A\nold  \n\n\n# B', '\n', '# A\nold  \nnew\n\n\n# B'],
    ['# A\nold\n', '\n', '# A\nold\nnew\n'],
  ])('A of %j, extended after %j, gives %j', (whole, separator, expected) => {
    expect(appendToSection(whole, { section: 'A' }, 'new', separator)).toBe(expected);
  });

  test('reads and writes back to the same text, and no edit reaches outside it', () => {
    const line = fc.constantFrom(
      '# A',
      '## A',
      '## B',
      '### C',
      'D',
      '---',
      '===',
      '',
      ' ',
      '```',
      '- x',
      '<div>',
    );
    const note = fc.array(fc.tuple(line, fc.constantFrom('\n', '\n', '\r\n')), { maxLength: 12 });
    fc.assert(
      fc.property(note, line, (lines, last) => {
        const whole = lines.flat().join('') + last;
        for (const { heading, offset, textOffset, length } of placedSections(whole)) {
          const [choice, end] = [{ section: heading, offset }, offset + length];
          expect(replaceSection(whole, choice, whole.slice(offset, end)).whole).toBe(whole);
          for (const edited of [
            replaceSection(whole, choice, 'new').whole,
            appendToSection(whole, choice, 'new', '\n\n'),
          ]) {
            expect(edited.startsWith(whole.slice(0, textOffset)) && edited.endsWith(whole.slice(end))).toBe(
              true,
            );
            const now = placedSections(edited).find((section) => section.offset === offset);
            expect(edited.slice(offset + now.length)).toBe(whole.slice(end));
            expect(edited.slice(now.textOffset, offset + now.length)).toContain('new');
          }
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test.each([
  ['## Shop\n- milk\n- eggs\n', true],
  ['## Shop\n- milk\n- bread\n## Later\n- x', true],
  ['- milk\n- eggs\n- tea', true],
  ['- oat milk', true],
  ['# Week\n## Shop\n- milk\n## Call\n- the bank', false],
  ['# Week\n## Call\n- the vet\n## Shop\n- milk\n- eggs', false],
  ['# Month\n## Buy\n- milk\n- eggs\n## Ring\n- the vet', false],
  ['Week\nShop\n- milk\n- eggs\nCall\n- the vet', false],
])('%j is one section of a short note: %s', (after, expected) => {
  expect(isOneSectionOf('# Week\n## Shop\n- milk\n- eggs\n## Call\n- the vet', after)).toBe(expected);
});

test.each([
  ["cat's _cat_ my_cat cat2 2cat", 'cat', "X's _X_ my_cat cat2 2cat"],
  ['e\u0301cat cat\u00adalog ❤️cat 𝒶cat', 'cat', 'e\u0301cat cat\u00adalog ❤️X 𝒶cat'],
  ['राम रामायण', 'राम', 'X रामायण'],
  ['京都に行く。首都', '都', '京都に行く。首都'],
  ['京都に行く', '京都', 'Xに行く'],
  ['新しいiPhoneを買う', 'iPhone', '新しいXを買う'],
  ['ba a a', 'a a', 'ba X'],
  ['.NET ASP.NET C++', '.NET', 'X ASP.NET C++'],
  ['a cat b cats', ' cat', 'aX b cats'],
])('in %j, the whole words %j are those of %j', (text, find, expected) => {
  expect(splitAtWords(text, find).join('X')).toBe(expected);
});

describe('HTML', () => {
  test.each([
    ['<p>a</p>', '<p>a</p>\n\nX'],
    ['<HTML><BODY>a</BODY ></HTML>\n<!-- </body> -->', '<HTML><BODY>aX\n</BODY ></HTML>\n<!-- </body> -->'],
    ['<html>a\r\n</html>', '<html>a\r\nX\r\n</html>'],
    ['<script>"</body>"</script><i title="</body>">', '<script>"</body>"</script><i title="</body>">\n\nX'],
  ])('%j is extended to %j', (page, expected) => {
    expect(appendedToHtml(page, 'X')).toBe(expected);
  });

  test.each([
    ['a < b\nc', '<p>a &lt; b<br>\nc</p>'],
    ['<b>a</b> *b*', '<p><b>a</b> <em>b</em></p>'],
    ['<div>\n\n    <p>a</p>\n</div>', '<div>\n\n    <p>a</p>\n</div>'],
  ])('is made of %j', (text, expected) => {
    expect(markdownToHtml(text)).toBe(expected);
  });

  test.each([
    ['<p>&lt;br&gt; breaks</p>', '<br> breaks lines', true],
    ['<p>&lt;br&gt; breaks</p>', '<p>&lt;br&gt; breaks lines</p>', false],
    ['Hello <b>you</b>', 'Hello <b>all</b>', false],
    ['Hello <b>you</b>', 'Hello <a@b.example>', true],
    ['No markup', 'Still none', false],
  ])('%j, replaced by %j, loses its markup: %s', (page, text, expected) => {
    expect(lacksMarkupOf(page, text)).toBe(expected);
  });
});

test('a long matching line is shown around each match', () => {
  const filler = 'x'.repeat(200);
  expect(matchingLines(`no\nKey${filler.repeat(3)}key\r\nkey`, ['key'])).toEqual([
    `Key${filler}…`,
    `…${filler}key`,
    'key',
  ]);
});
